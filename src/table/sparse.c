#include "table/sparse.h"

bool sparse_expand(const Layout *layout, Record *record)
{
    Span rest = span_trim((Span){record->start, record->cells[record->count - 1].text.end});
    if (!span_take(&rest, "{") || !span_take_last(&rest, "}"))
        return false;
    record->count = 0;
    for (rest = span_trim(rest); rest.start < rest.end; rest = span_trim(rest)) {
        size_t index;
        if (!span_take_index(&rest, layout->columns, &index) || index < record->count ||
            index == layout->columns || !span_take(&rest, " "))
            return false;
        while (record->count < index)
            record_add(record, layout->absent[record->count]);
        Cell cell;
        rest.start = cell_scan(&layout->dialect, rest, &cell);
        record_add(record, cell);
        span_take(&rest, ",");
    }
    while (record->count < layout->columns)
        record_add(record, layout->absent[record->count]);
    return true;
}

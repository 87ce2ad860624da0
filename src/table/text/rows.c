#include "table/text/rows.h"

#include <math.h>

bool chunk_read_number(Chunk *chunk, Span text, const Dialect *dialect, const char *unit,
                       double *value)
{
    CellValue cell = dialect_read(dialect, text);
    *value = cell.number;
    chunk->has_missing |= cell.kind == CELL_MISSING;
    return cell.kind == CELL_MISSING ||
           (cell.kind == CELL_NUMBER && g_strcmp0(cell.unit, unit) == 0);
}

void chunk_finish_row(Chunk *chunk, const Plan *plan, const Cell *cells)
{
    const GArray *naming = plan->roles->naming;
    if (plan->roles->label != NO_COLUMN)
        text_block_add(&chunk->labels, cells, &plan->roles->label, 1);
    if (naming->len > 0)
        text_block_add(&chunk->names, cells, &g_array_index(naming, size_t, 0), naming->len);
    for (size_t i = 0; i < chunk->category_count; i++)
        text_block_add(&chunk->categories[i], cells, &g_array_index(plan->roles->coded, size_t, i),
                       1);
    chunk->rows++;
}

enum { FOOTER_BYTES = 1 << 10 };

static bool refuse_word(const Plan *plan, const Record *record, Span text, GError **error)
{
    const TableOptions *options = plan->reading->options;
    if (*text.start == '(' && text.end[-1] == ')')
        return fail(error, "could be a debt or a footnote; write it with a minus sign, or without "
                           "the brackets");
    if (record->start == plan->layout->body.start && !plan->survey->has_header)
        return fail(error, "is not a number; correct it, or give --header yes if this line names "
                           "the columns") ||
               fail_offering(error, "header", "yes");
    if (cell_ending(text).start)
        return layout_refuse_ending(plan->layout, text, error);
    g_autofree char *word = span_copy(text);
    g_autofree char *list = g_strjoin(",", word, options->missing, NULL);
    return fail(error, "is not a number; correct it, give it to --na if it means missing, leave "
                       "the row out with --rows, or set the column aside with --id") ||
           (!strchr(word, ',') && fail_offering(error, "na", list));
}

static bool refuse_cell(const Plan *plan, const Record *record, size_t column, GError **error)
{
    Span text = record->cells[column].text;
    CellKind kind = dialect_read(&plan->layout->dialect, text).kind;
    if (kind == CELL_WORD) {
        refuse_word(plan, record, text, error);
    } else if (kind == CELL_OTHER_DECIMAL && plan->layout->dialect.decimal == DECIMAL_EITHER) {
        cell_refuse_ambiguous(error);
    } else {
        g_set_error_literal(
            error, KREEL_ERROR, ERROR_FAILED,
            kind == CELL_NUMBER
                ? "is not in the unit of the column's first number; write them all alike"
            : kind == CELL_INFINITE
                ? "is infinite or too large; correct it, or empty the cell to mark it as missing"
                : "has the other decimal mark; correct it, or give --decimal point or comma");
    }
    g_autofree char *which = column_describe(plan->reading->table, column);
    g_prefix_error(error, "line %zu, %s: %s ", reading_line(plan->reading, text.start), which,
                   span_excerpt(text).text);
    return false;
}

static bool read_cells(Chunk *chunk, const Plan *plan, Record *record, GError **error)
{
    if (!layout_fit_record(plan->layout, record))
        return error && layout_refuse_ragged(plan->layout, plan->reading, record, error);
    g_assert(chunk->rows < chunk->most_rows);
    double *value = chunk->values + chunk->rows * plan->roles->features;
    for (size_t i = 0; i < plan->layout->columns; i++) {
        Span text = record->cells[i].text;
        chunk->surprised |= plan->uses[i] == USE_NOTHING &&
                            dialect_read(&plan->layout->dialect, text).kind != CELL_MISSING;
        if (plan->uses[i] == USE_NUMBER &&
            !chunk_read_number(chunk, text, &plan->layout->dialect, plan->survey->columns[i].unit,
                               value++))
            return error && refuse_cell(plan, record, i, error);
    }
    return true;
}

static bool read_record(Chunk *chunk, const Plan *plan, Record *record)
{
    Span rest = {chunk->stop, plan->layout->body.end};
    record_take(record, &plan->layout->dialect, &rest);
    chunk->stop = rest.start;
    chunk->comments += record->comment;
    if (record_used(record) == 0)
        return true;
    if (!read_cells(chunk, plan, record, NULL))
        return false;
    chunk_finish_row(chunk, plan, record->cells);
    return true;
}

bool row_refuse(const Plan *plan, BadRow row, GError **error)
{
    g_auto(Record) record = {0};
    record_take(&record, &plan->layout->dialect, &(Span){row.start, plan->layout->body.end});
    g_autofree double *values = g_new(double, plan->roles->features);
    read_cells(&(Chunk){.values = values, .most_rows = 1}, plan, &record, error);
    const char *usual = plan->reading->table->usual_rows;
    g_autofree char *without = g_strdup_printf("%s,-%zu", usual ? usual : "all", row.row + 1);
    g_autofree char *above = g_strdup_printf("1-%zu", row.row);
    bool is_footer = row.row > 0 && plan->layout->body.end - row.start < FOOTER_BYTES;
    return fail_offering(error, "rows", without) ||
           (is_footer && fail_offering(error, "rows", above));
}

// Keeps only its name.
static void blank_row(Chunk *chunk, const Plan *plan, Record *record)
{
    while (record->count < plan->layout->columns)
        record_add(record, (Cell){.text = span_of("")});
    for (size_t i = 0; i < plan->layout->columns; i++)
        if (plan->reading->table->columns[i].role != COLUMN_NAME)
            record->cells[i] = (Cell){.text = span_of("")};
    for (size_t i = 0; i < plan->roles->features; i++)
        chunk->values[chunk->rows * plan->roles->features + i] = NAN;
    chunk->has_missing = true;
    chunk_finish_row(chunk, plan, record->cells);
}

static void restart(Chunk *chunk, const Plan *plan)
{
    chunk_clear(chunk);
    *chunk = (Chunk){.text = chunk->text,
                     .values = chunk->values,
                     .most_rows = chunk->most_rows,
                     .stop = chunk->text.start};
    if (plan->roles->label != NO_COLUMN)
        text_block_init(&chunk->labels, chunk->most_rows);
    if (plan->roles->naming->len > 0)
        text_block_init(&chunk->names, chunk->most_rows);
    chunk->category_count = plan->roles->coded->len;
    chunk->categories = g_new(TextBlock, chunk->category_count);
    for (size_t i = 0; i < chunk->category_count; i++)
        text_block_init(&chunk->categories[i], chunk->most_rows);
}

static bool goes_on(const Chunk *chunk)
{
    return chunk->stop < chunk->text.end && !chunk->failed;
}

void chunk_read(Chunk *chunk, const Plan *plan)
{
    restart(chunk, plan);
    const RowKernels *kernels = SIMD_PICK(row_kernels);
    chunk->cells = g_new(Cell, plan->layout->columns);
    chunk->numbers = g_new(Span, plan->batch_rows * plan->roles->features + 1);
    g_auto(Record) record = {0};
    while (goes_on(chunk)) {
        if (plan->batch_rows > 0)
            kernels->read_plain_rows(chunk, plan);
        if (goes_on(chunk))
            chunk->failed = !read_record(chunk, plan, &record);
    }
    g_clear_pointer(&chunk->cells, g_free);
    g_clear_pointer(&chunk->numbers, g_free);
}

bool chunk_read_slowly(Chunk *chunk, const Plan *plan, size_t first_row, GArray *bad_rows,
                       GError **error)
{
    restart(chunk, plan);
    g_auto(Record) record = {0};
    while (goes_on(chunk)) {
        if (read_record(chunk, plan, &record))
            continue;
        BadRow bad = {first_row + chunk->rows, record.start};
        if (!plan->reading->options->rows)
            return row_refuse(plan, bad, error);
        g_array_append_val(bad_rows, bad);
        blank_row(chunk, plan, &record);
    }
    return true;
}

void chunk_clear(Chunk *chunk)
{
    text_block_clear(&chunk->labels);
    text_block_clear(&chunk->names);
    for (size_t i = 0; i < chunk->category_count; i++)
        text_block_clear(&chunk->categories[i]);
    g_free(chunk->categories);
}

#include "table/text/rows.h"

#include "util/text.h"

enum { FOOTER_BYTES = 1 << 10 };

bool chunk_read_number(Chunk *chunk, Span text, const Dialect *dialect, const char *unit,
                       double *value)
{
    CellValue cell = dialect_read(dialect, text);
    *value = cell.number;
    chunk->has_missing |= cell.kind == CELL_MISSING;
    return cell.kind == CELL_MISSING ||
           (cell.kind == CELL_NUMBER && g_strcmp0(cell.unit, unit) == 0);
}

void chunk_finish_row(Chunk *chunk, const Survey *survey, const Cell *cells)
{
    TextBlock *block = (TextBlock *)(void *)chunk->texts->data;
    for (guint i = 0; i < survey->coded->len; i++)
        text_block_add(block++, cells, &g_array_index(survey->coded, size_t, i), 1);
    if (survey->naming->len > 0)
        text_block_add(block, cells, &g_array_index(survey->naming, size_t, 0),
                       survey->naming->len);
    chunk->rows++;
}

static bool refuse_word(const Reading *reading, const Record *record, Span text, GError **error)
{
    if (*text.start == '(' && text.end[-1] == ')')
        return fail(error, "could be a debt or a footnote; write it with a minus sign, or without "
                           "the brackets");
    if (record->start == reading->body.start && !reading->survey.has_header)
        return fail(error, "is not a number; correct it, or give --header yes if this line names "
                           "the columns") ||
               fail_offering(error, "header", "yes");
    if (cell_ending(text).start)
        return layout_refuse_ending(reading, text, error);
    g_autofree char *word = span_copy(text);
    g_autofree char *list = g_strjoin(",", word, reading->options->missing, NULL);
    return fail(error, "is not a number; correct it, give it to --na if it means missing, leave "
                       "the row out with --rows, or set the column aside with --id") ||
           (!strchr(word, ',') && fail_offering(error, "na", list));
}

static bool refuse_cell(const Reading *reading, const Record *record, size_t column, GError **error)
{
    Span text = record->cells[column].text;
    CellKind kind = dialect_read(&reading->dialect, text).kind;
    if (kind == CELL_WORD) {
        refuse_word(reading, record, text, error);
    } else if (kind == CELL_OTHER_DECIMAL && reading->dialect.decimal == DECIMAL_EITHER) {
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
    g_autofree char *which = column_describe(reading->table, column);
    g_prefix_error(error, "line %zu, %s: %s ", reading_line(reading, text.start), which,
                   span_excerpt(text).text);
    return false;
}

// `error` is NULL on the threads, since finding a line's number is slow.
static bool read_cells(Chunk *chunk, const Reading *reading, Record *record, GError **error)
{
    const Dialect *dialect = &reading->dialect;
    if (!record_fit(record, dialect))
        return error && layout_refuse_ragged(reading, record, error);
    g_assert(chunk->rows < chunk->most_rows);
    double *value = chunk->values + chunk->rows * reading->survey.features;
    for (size_t i = 0; i < dialect->columns; i++) {
        const Column *column = &reading->table->columns[i];
        Span text = record->cells[i].text;
        chunk->surprised |=
            column->role == COLUMN_EMPTY && dialect_read(dialect, text).kind != CELL_MISSING;
        if (column->role == COLUMN_FEATURE &&
            !chunk_read_number(chunk, text, dialect, column->unit, value++))
            return error && refuse_cell(reading, record, i, error);
    }
    return true;
}

bool row_refuse(const Reading *reading, BadRow row, GError **error)
{
    g_auto(Record) record = {0};
    record_take(&record, &reading->dialect, &(Span){row.start, reading->body.end});
    g_autofree double *values = g_new(double, reading->survey.features);
    read_cells(&(Chunk){.values = values, .most_rows = 1}, reading, &record, error);
    const char *usual = reading->table->usual_rows;
    g_autofree char *without = g_strdup_printf("%s,-%zu", usual ? usual : "all", row.row + 1);
    bool is_footer = row.row > 0 && reading->body.end - row.start < FOOTER_BYTES;
    return fail_offering(error, "rows", without) ||
           (is_footer && fail_offering(error, "rows", text_short("1-%zu", row.row).text));
}

// Keeps only its name.
static void blank_row(Chunk *chunk, const Reading *reading, Record *record)
{
    size_t count = record->count;
    record->count = 0;
    for (size_t i = 0; i < reading->dialect.columns; i++) {
        bool kept = i < count && reading->table->columns[i].role == COLUMN_NAME;
        record_add(record, kept ? record->cells[i] : (Cell){.text = span_of("")});
    }
    read_cells(chunk, reading, record, NULL);
}

// False at a bad row that ends the reading.
static bool read_record(Chunk *chunk, const Reading *reading, Record *record)
{
    Span rest = {chunk->stop, reading->body.end};
    record_take(record, &reading->dialect, &rest);
    chunk->stop = rest.start;
    chunk->comments += record->comment;
    if (record_used(record) == 0)
        return true;
    if (!read_cells(chunk, reading, record, NULL)) {
        g_array_append_val(chunk->bad_rows, ((BadRow){chunk->rows, record->start}));
        if (!reading->options->rows)
            return false;
        blank_row(chunk, reading, record);
    }
    chunk_finish_row(chunk, &reading->survey, record->cells);
    return true;
}

void chunk_read(Chunk *chunk, const Plan *plan)
{
    const Survey *survey = &plan->reading->survey;
    g_autofree Cell *cells = g_new(Cell, survey->count);
    g_autofree Span *numbers = g_new(Span, plan->batch_rows * survey->features + 1);
    chunk_clear(chunk);
    *chunk = (Chunk){.text = chunk->text,
                     .values = chunk->values,
                     .most_rows = chunk->most_rows,
                     .texts = texts_new(),
                     .bad_rows = g_array_new(FALSE, FALSE, sizeof(BadRow)),
                     .stop = chunk->text.start,
                     .cells = cells,
                     .numbers = numbers};
    for (guint i = 0; i < survey->coded->len + (survey->naming->len > 0); i++)
        texts_add_block(chunk->texts, chunk->most_rows);
    const RowKernels *kernels = SIMD_PICK(row_kernels);
    g_auto(Record) record = {0};
    do {
        if (plan->batch_rows > 0)
            kernels->read_plain_rows(chunk, plan);
    } while (chunk->stop < chunk->text.end && !chunk->failed &&
             read_record(chunk, plan->reading, &record));
    if (chunk->failed) // only without the kernel is it known where
        chunk_read(chunk, &(Plan){.reading = plan->reading});
}

void chunk_clear(Chunk *chunk)
{
    g_clear_pointer(&chunk->texts, g_array_unref);
    g_clear_pointer(&chunk->bad_rows, g_array_unref);
}

#include "table/guess/guess.h"

enum { SAMPLE_ROWS = 200, FEWEST_ROWS = 8, ENOUGH_BYTES = 64 << 10, MOST_COMMENTS = 20000 };

static void read_values(SampleRow *row, const Dialect *dialect)
{
    row->values = g_new(CellValue, row->record.count);
    for (size_t i = 0; i < row->record.count; i++) {
        row->values[i] = dialect_read(dialect, row->record.cells[i].text);
        row->numbers += cell_is_numeric(row->values[i].kind);
        row->words += row->values[i].kind == CELL_WORD;
    }
}

// A row counts once for each of its first two numbers, so that notes above a short table do not
// outnumber it. In a table of only words, each counts once.
static size_t commonest_count(const Sample *sample, bool wordy)
{
    size_t commonest = 0;
    size_t most = 0;
    for (size_t i = 0; i < sample->count; i++) {
        size_t count = sample->rows[i].record.count;
        size_t weight = 0;
        for (size_t j = i; j < sample->count; j++)
            if (sample->rows[j].record.count == count)
                weight += wordy + MIN(sample->rows[j].numbers, 2);
        if (weight > most) {
            most = weight;
            commonest = count;
        }
    }
    return commonest;
}

// In the rows of the usual length that hold any number, a numeric column has no more words than
// numbers.
static bool is_numeric(const Sample *sample, size_t column)
{
    size_t numbers = 0;
    size_t words = 0;
    for (const SampleRow *row = sample->rows; row < sample->rows + sample->count; row++) {
        if (row->record.count == sample->cells && row->numbers > 0) {
            numbers += cell_is_numeric(row->values[column].kind);
            words += row->values[column].kind == CELL_WORD;
        }
    }
    return numbers > 0 && numbers >= words;
}

static void measure(Sample *sample)
{
    bool wordy = true;
    for (size_t i = 0; i < sample->count; i++)
        wordy &= sample->rows[i].numbers == 0;
    sample->cells = commonest_count(sample, wordy);
    sample->dialect.columns = 0;
    sample->dialect.numeric = 0;
    for (const SampleRow *row = sample->rows; row < sample->rows + sample->count; row++)
        if (row->record.count == sample->cells && (row->numbers > 0 || wordy))
            sample->dialect.columns = MAX(sample->dialect.columns, record_used(&row->record));
    sample->numeric = g_new(bool, sample->cells);
    for (size_t i = 0; i < sample->cells; i++) {
        sample->numeric[i] = is_numeric(sample, i);
        sample->numeric_count += sample->numeric[i];
        if (i < 64)
            sample->dialect.numeric |= (uint64_t)sample->numeric[i] << i;
        for (SampleRow *row = sample->rows; row < sample->rows + sample->count; row++) {
            bool counts = sample->numeric[i] && i < row->record.count;
            row->fits += counts && cell_is_numeric(row->values[i].kind);
            row->misfits += counts && row->values[i].kind == CELL_WORD;
        }
    }
}

static Sample *take_rows(Span text, Dialect dialect,
                         void (*take)(Record *, const Dialect *, Span *))
{
    Sample *sample = g_new0(Sample, 1);
    sample->dialect = dialect;
    sample->rows = g_new0(SampleRow, SAMPLE_ROWS);
    Record record = {0};
    size_t bytes = 0;
    while (text.start < text.end && sample->count < SAMPLE_ROWS &&
           sample->comments < MOST_COMMENTS &&
           (sample->count < FEWEST_ROWS || bytes < ENOUGH_BYTES)) {
        take(&record, &dialect, &text);
        if (record.comment && sample->count == 0)
            sample->last_comment = record.start;
        sample->comments += record.comment && sample->count > 0;
        if (record_used(&record) == 0)
            continue;
        bytes += (size_t)(text.start - record.start);
        SampleRow *row = &sample->rows[sample->count++];
        *row = (SampleRow){.record = record, .end = text.start};
        read_values(row, &dialect);
        record = (Record){0};
    }
    record_clear(&record);
    measure(sample);
    return sample;
}

// Telling a comment from a row that starts with # needs the table's shape. That comes from the
// other lines, unless most lines start so, as order numbers do.
Sample *sample_take(Span text, Dialect dialect)
{
    dialect.columns = 0;
    g_autoptr(Sample) plain = take_rows(text, dialect, record_take);
    if (!plain->last_comment && plain->comments == 0)
        return g_steal_pointer(&plain);
    if (plain->comments < plain->count || dialect_expects_number(&plain->dialect, 0))
        return take_rows(text, plain->dialect, record_take);
    g_autoptr(Sample) marked = take_rows(text, dialect, record_take_cells);
    return take_rows(text, marked->dialect, record_take);
}

void sample_free(Sample *sample)
{
    for (size_t i = 0; i < sample->count; i++) {
        record_clear(&sample->rows[i].record);
        g_free(sample->rows[i].values);
    }
    g_free(sample->numeric);
    g_free(sample->rows);
    g_free(sample);
}

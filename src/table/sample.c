#include "table/sample.h"

enum { SAMPLE_ROWS = 200, FEWEST_ROWS = 8, ENOUGH_BYTES = 64 << 10 };

static void read_values(SampleRow *row, Decimal decimal)
{
    row->values = g_new(CellValue, row->record.count);
    for (size_t i = 0; i < row->record.count; i++) {
        row->values[i] = cell_read(row->record.cells[i].text, decimal);
        row->numbers += cell_is_numeric(row->values[i].kind);
        row->words += row->values[i].kind == CELL_WORD;
    }
}

// A row with several numbers votes twice, so that notes above a short table do not outvote it.
static size_t commonest_count(const Sample *sample)
{
    size_t commonest = 0;
    size_t most = 0;
    for (size_t i = 0; i < sample->count; i++) {
        size_t count = sample->rows[i].record.count;
        size_t votes = 0;
        for (size_t j = i; j < sample->count; j++)
            if (sample->rows[j].record.count == count)
                votes += MIN(sample->rows[j].numbers, 2);
        if (votes > most) {
            most = votes;
            commonest = count;
        }
    }
    return commonest;
}

Sample *sample_take(Span text, Dialect dialect)
{
    Sample *sample = g_new0(Sample, 1);
    sample->dialect = dialect;
    sample->rows = g_new0(SampleRow, SAMPLE_ROWS);
    Record record = {0};
    size_t bytes = 0;
    while (text.start < text.end && sample->count < SAMPLE_ROWS &&
           (sample->count < FEWEST_ROWS || bytes < ENOUGH_BYTES)) {
        record_take(&record, &dialect, &text);
        if (record.comment && sample->count == 0)
            sample->last_comment = record.start;
        if (record_used(&record) == 0)
            continue;
        bytes += (size_t)(text.start - record.start);
        SampleRow *row = &sample->rows[sample->count++];
        *row = (SampleRow){.record = record, .end = text.start};
        read_values(row, dialect.decimal);
        record = (Record){0};
    }
    record_clear(&record);
    sample->cells = commonest_count(sample);
    return sample;
}

void sample_free(Sample *sample)
{
    for (size_t i = 0; i < sample->count; i++) {
        record_clear(&sample->rows[i].record);
        g_free(sample->rows[i].values);
    }
    g_free(sample->rows);
    g_free(sample);
}

// The text is cut at line ends, on the bet that none of those is inside quotes. Counting each
// chunk's lines then says where its rows belong, so they are written there at once. Afterwards a
// chunk that began in the middle of a record is read again, and gaps left by comments are closed.
#include "table/read/reading.h"
#include "table/selection.h"
#include "table/text/rows.h"
#include "util/memory.h"

#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
enum { CHUNK_BYTES = 200 }; // so that short inputs have seams
#else
enum { CHUNK_BYTES = 256 << 10 };
#endif

enum {
    BATCH_NUMBERS = 500,
    WHOLE_VECTORS = 8, // rows that fill them, whatever their width
};

typedef struct {
    Chunk *items;
    size_t count;
} Chunks;

static void chunks_clear(Chunks *chunks)
{
    for (size_t i = 0; i < chunks->count; i++)
        chunk_clear(&chunks->items[i]);
    g_free(chunks->items);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Chunks, chunks_clear)

static uint8_t *plan_uses(const Table *table)
{
    static const uint8_t for_role[] = {[COLUMN_FEATURE] = USE_NUMBER,
                                       [COLUMN_LABEL] = USE_TEXT,
                                       [COLUMN_NAME] = USE_TEXT,
                                       [COLUMN_TEXT] = USE_TEXT,
                                       [COLUMN_EMPTY] = USE_NOTHING};
    uint8_t *uses = g_new(uint8_t, table->column_count);
    for (size_t i = 0; i < table->column_count; i++)
        uses[i] = for_role[table->columns[i].role];
    return uses;
}

// 0 if a feature has a unit, since the kernel reads only plain numbers.
static size_t plan_batch_rows(const Table *table, const Survey *survey, size_t features)
{
    for (size_t i = 0; i < table->column_count; i++)
        if (table->columns[i].role == COLUMN_FEATURE && survey->columns[i].unit)
            return 0;
    return (BATCH_NUMBERS / WHOLE_VECTORS / MAX(features, 1) + 1) * WHOLE_VECTORS;
}

static Chunks cut_chunks(Span body)
{
    Chunks chunks = {.items = g_new0(Chunk, span_length(body) / CHUNK_BYTES + 1)};
    while (body.start < body.end) {
        const char *end = next_line(body.start + MIN(span_length(body), CHUNK_BYTES), body.end);
        chunks.items[chunks.count++].text = (Span){body.start, end};
        body.start = end;
    }
    return chunks;
}

static size_t count_rows(Chunks chunks, const Plan *plan)
{
    const RowKernels *kernels = SIMD_PICK(row_kernels);
    size_t shortest_row = plan->reading->options->rows ? 1 : plan->layout->columns;
    size_t total = 0;
#pragma omp parallel for schedule(dynamic, 8) reduction(+ : total) if (chunks.count > 1)
    for (size_t i = 0; i < chunks.count; i++) {
        Span text = chunks.items[i].text;
        if (job_cancelled(plan->reading->job))
            continue;
        size_t lines = kernels->count_lines(text) + !is_line_end(text.end[-1]);
        chunks.items[i].most_rows = MIN(lines, span_length(text) / shortest_row + 1);
        total += chunks.items[i].most_rows;
    }
    return total;
}

static void read_chunks(Chunks chunks, const Plan *plan, double *values)
{
    for (size_t i = 0; i < chunks.count; i++) {
        chunks.items[i].values = values;
        values += chunks.items[i].most_rows * plan->roles->features;
    }
    Job *job = plan->reading->job;
    atomic_size_t done = 0;
    // Long runs of chunks keep two threads from waiting for the same fresh huge page.
#pragma omp parallel for schedule(guided) if (chunks.count > 1)
    for (size_t i = 0; i < chunks.count; i++) {
        if (job_cancelled(job))
            continue;
        // A copy, because neighbours share cache lines.
        Chunk chunk = chunks.items[i];
        chunk_read(&chunk, plan);
        chunks.items[i] = chunk;
        job_report(job, ++done, chunks.count);
    }
}

static bool join_chunks(Chunks chunks, const Plan *plan, Matrix *matrix, GArray *bad_rows,
                        GError **error)
{
    const char *stop = plan->layout->body.start;
    for (Chunk *chunk = chunks.items; chunk < chunks.items + chunks.count; chunk++) {
        if (!job_continues(plan->reading->job, error))
            return false;
        if (chunk->text.start != stop) {
            chunk->text.start = stop;
            chunk_read(chunk, plan);
        }
        if (chunk->failed && !chunk_read_slowly(chunk, plan, matrix->rows, bad_rows, error))
            return false;
        double *place = matrix_row(*matrix, matrix->rows);
        if (place != chunk->values)
            memmove(place, chunk->values, chunk->rows * matrix->columns * sizeof *place);
        matrix->rows += chunk->rows;
        stop = chunk->stop;
    }
    return true;
}

static void collect(Chunks chunks, Reading *reading, Texts *labels, bool *surprised)
{
    Table *table = reading->table;
    size_t comments = 0;
    table->complete = true;
    for (Chunk *chunk = chunks.items; chunk < chunks.items + chunks.count; chunk++) {
        if (labels)
            texts_take_block(labels, &chunk->labels);
        if (table->row_names)
            texts_take_block(table->row_names, &chunk->names);
        table->complete &= !chunk->has_missing;
        *surprised |= chunk->surprised;
        comments += chunk->comments;
    }
    reading_report_comments(reading, comments);
}

static bool code_categories(Chunks chunks, Reading *reading, const Plan *plan, GError **error)
{
    const GArray *coded = plan->roles->coded;
    for (guint i = 0; i < coded->len; i++) {
        g_autoptr(Texts) texts = texts_new();
        for (Chunk *chunk = chunks.items; chunk < chunks.items + chunks.count; chunk++)
            texts_take_block(texts, &chunk->categories[i]);
        Column *column = &reading->table->columns[g_array_index(coded, size_t, i)];
        if (!categories_find(&column->categories, reading, texts, plan->layout->dialect.decimal,
                             error))
            return false;
    }
    return true;
}

static bool check_left_out(const Plan *plan, const GArray *bad_rows, GError **error)
{
    const Table *table = plan->reading->table;
    if (bad_rows->len == 0)
        return true;
    g_autofree bool *chosen = selection_of_rows(table, "--rows", table->usual_rows, error);
    for (guint i = 0; chosen && i < bad_rows->len; i++)
        if (chosen[g_array_index(bad_rows, BadRow, i).row])
            return row_refuse(plan, g_array_index(bad_rows, BadRow, i), error);
    return chosen;
}

bool body_read(const TextLayout *layout, Reading *reading, const Survey *survey, const Roles *roles,
               Texts **labels, bool *surprised, GError **error)
{
    Table *table = reading->table;
    g_autofree uint8_t *uses = plan_uses(table);
    Plan plan = {reading, layout, survey,
                 roles,   uses,   plan_batch_rows(table, survey, roles->features)};
    g_auto(Chunks) chunks = cut_chunks(layout->body);
    size_t most_rows = count_rows(chunks, &plan);
    if (!job_continues(reading->job, error) ||
        !reading_check_size(most_rows, layout->columns, error))
        return false;
    table->values = (Matrix){.values = memory_new(double, most_rows * roles->features, error),
                             .columns = roles->features};
    if (!table->values.values)
        return false;

    read_chunks(chunks, &plan, table->values.values);
    g_autoptr(GArray) bad_rows = g_array_new(FALSE, FALSE, sizeof(BadRow));
    if (!join_chunks(chunks, &plan, &table->values, bad_rows, error) ||
        !reading_check_size(table->values.rows, layout->columns, error) ||
        !code_categories(chunks, reading, &plan, error))
        return false;
    *labels = roles->label != NO_COLUMN ? texts_new() : NULL;
    table->row_names = roles->naming->len > 0 ? texts_new() : NULL;
    collect(chunks, reading, *labels, surprised);
    reading_mark_missing(reading); // the kernel does not look for the numbers that --na lists
    return check_left_out(&plan, bad_rows, error);
}

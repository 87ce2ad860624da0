// The text is cut at line ends, on the bet that none of those is inside quotes. Counting each
// chunk's lines then says where its rows belong, so they are written there at once. Afterwards a
// chunk that began in the middle of a record is read again, and gaps left by comments are closed.
#include "table/text/rows.h"
#include "util/memory.h"

#include <math.h>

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

static size_t count_rows(Chunks chunks, const Reading *reading)
{
    const RowKernels *kernels = SIMD_PICK(row_kernels);
    size_t shortest_row = reading->options->rows ? 1 : reading->dialect.columns;
    size_t total = 0;
#pragma omp parallel for schedule(dynamic, 8) reduction(+ : total) if (chunks.count > 1)
    for (size_t i = 0; i < chunks.count; i++) {
        Span text = chunks.items[i].text;
        if (job_cancelled(reading->job))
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
        values += chunks.items[i].most_rows * plan->reading->survey.features;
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

static bool join_chunks(Chunks chunks, const Plan *plan, Reading *reading, bool *surprised,
                        GError **error)
{
    Table *table = reading->table;
    const char *stop = reading->body.start;
    size_t comments = 0;
    table->complete = true;
    for (Chunk *chunk = chunks.items; chunk < chunks.items + chunks.count; chunk++) {
        if (!job_continues(reading->job, error))
            return false;
        if (chunk->text.start != stop) {
            chunk->text.start = stop;
            chunk_read(chunk, plan);
        }
        for (guint i = 0; i < chunk->bad_rows->len; i++)
            g_array_index(chunk->bad_rows, BadRow, i).row += table->values.rows;
        if (chunk->bad_rows->len > 0 && !reading->options->rows)
            return row_refuse(reading, g_array_index(chunk->bad_rows, BadRow, 0), error);
        double *place = matrix_row(table->values, table->values.rows);
        if (place != chunk->values)
            memmove(place, chunk->values, chunk->rows * table->values.columns * sizeof *place);
        table->values.rows += chunk->rows;
        table->complete &= !chunk->has_missing;
        *surprised |= chunk->surprised;
        comments += chunk->comments;
        stop = chunk->stop;
    }
    reading_report_comments(reading, comments);
    return reading_check_size(table->values.rows, table->column_count, error);
}

// Takes the block in that place from each chunk.
static Texts *join_texts(Chunks chunks, guint place)
{
    Texts *texts = texts_new();
    for (size_t i = 0; i < chunks.count; i++)
        texts_take_block(texts, &g_array_index(chunks.items[i].texts, TextBlock, place));
    return texts;
}

static bool check_left_out(Chunks chunks, const Reading *reading, GError **error)
{
    const Table *table = reading->table;
    g_autofree bool *chosen = NULL;
    for (Chunk *chunk = chunks.items; chunk < chunks.items + chunks.count; chunk++) {
        for (guint i = 0; i < chunk->bad_rows->len; i++) {
            BadRow bad = g_array_index(chunk->bad_rows, BadRow, i);
            if (!chosen && !(chosen = selection_of_rows(table, "--rows", table->usual_rows, error)))
                return false;
            if (chosen[bad.row])
                return row_refuse(reading, bad, error);
        }
    }
    return true;
}

// Whether the label would have been guessed from all its classes too.
static bool label_guess_holds(const Table *table, const Survey *survey)
{
    bool holds = table->class_count <= survey->most_classes;
    for (size_t i = 0;
         profile_is_integers(&survey->columns[survey->label]) && i < table->class_count; i++)
        holds &= fmod(cell_read(span_of(table->class_names[i]), DECIMAL_POINT).number, 1) == 0;
    return holds;
}

static bool read_texts(Chunks chunks, Reading *reading, bool *surprised, GError **error)
{
    const Survey *survey = &reading->survey;
    if (survey->naming->len > 0)
        reading->table->row_names = join_texts(chunks, survey->coded->len);
    if (!check_left_out(chunks, reading, error))
        return false;
    bool done = true;
    for (guint i = 0; done && i < survey->coded->len; i++)
        done = column_code(reading, g_array_index(survey->coded, size_t, i), join_texts(chunks, i),
                           error);
    if (survey->most_classes > 0 && !reading->class_from)
        *surprised |= !done || !label_guess_holds(reading->table, survey);
    return done;
}

bool body_read(Reading *reading, bool *surprised, GError **error)
{
    Table *table = reading->table;
    size_t features = reading->survey.features;
    g_autofree uint8_t *roles = g_new(uint8_t, table->column_count);
    Plan plan = {reading, roles,
                 (BATCH_NUMBERS / WHOLE_VECTORS / MAX(features, 1) + 1) * WHOLE_VECTORS};
    for (size_t i = 0; i < table->column_count; i++) {
        roles[i] = table->columns[i].role;
        if (roles[i] == COLUMN_FEATURE && table->columns[i].unit)
            plan.batch_rows = 0; // the kernel reads only plain numbers
    }
    g_auto(Chunks) chunks = cut_chunks(reading->body);
    size_t most_rows = count_rows(chunks, reading);
    if (!job_continues(reading->job, error) ||
        !reading_check_size(most_rows, table->column_count, error))
        return false;
    table->values = (Matrix){memory_new(double, most_rows *features, error), .columns = features};
    if (!table->values.values)
        return false;
    read_chunks(chunks, &plan, table->values.values);
    if (!join_chunks(chunks, &plan, reading, surprised, error))
        return false;
    reading_mark_missing(reading); // the kernel does not look for the numbers that --na lists
    return read_texts(chunks, reading, surprised, error);
}

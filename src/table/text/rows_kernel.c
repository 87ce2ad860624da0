// Finds cells from bit masks of 64 bytes at a time, and reads their numbers in batches. A row of
// any unusual shape is left to the byte-by-byte reader.
#include "table/text/rows.h"
#include "util/vector.h"

#include <math.h>

enum { BLOCK = 64 };

// The separators and line ends still to come in the block at `base`.
typedef struct {
    const char *base;
    const char *limit; // no block starts here or later, so the byte after each can be read
    uint64_t bits;
    char separator;
} Breaks;

ALWAYS_INLINE uint64_t find_either(const char *block, char one, char other)
{
    uint64_t bits = 0;
    for (int i = 0; i < BLOCK; i += VECTOR_BYTES) {
        Bytes bytes = *(const Bytes *)(block + i);
        bits |= (bytes_bits(bytes == (int8_t)one) | bytes_bits(bytes == (int8_t)other)) << i;
    }
    return bits;
}

static size_t count_lines(Span text)
{
    size_t lines = 0;
    uint64_t after_end = 1;
    const char *at = text.start;
    for (; text.end - at >= BLOCK; at += BLOCK) {
        uint64_t ends = find_either(at, '\n', '\r');
        lines += (size_t)__builtin_popcountll(ends & ~(ends << 1 | after_end));
        after_end = ends >> (BLOCK - 1);
    }
    for (; at < text.end; at++) {
        lines += is_line_end(*at) && !after_end;
        after_end = is_line_end(*at);
    }
    return lines;
}

ALWAYS_INLINE bool breaks_seek(Breaks *breaks, const char *at, bool runs)
{
    if (at >= breaks->limit)
        return false;
    breaks->base = at;
    breaks->bits = find_either(at, '\n', '\r') |
                   find_either(at, breaks->separator, runs ? '\t' : breaks->separator);
    return true;
}

// False near the end of the file.
ALWAYS_INLINE bool breaks_next(Breaks *breaks, bool runs, const char **next)
{
    while (!breaks->bits)
        if (!breaks_seek(breaks, breaks->base + BLOCK, runs))
            return false;
    *next = breaks->base + __builtin_ctzll(breaks->bits);
    breaks->bits &= breaks->bits - 1;
    return true;
}

// `stop` is the next break. Returns the cell's true end, which is later if quotes hold that break.
ALWAYS_INLINE const char *read_text(const Reading *reading, const char *at, const char *stop,
                                    Cell *cell)
{
    if (*at == '"' || *at == '\'' || is_blank(*at) || is_blank(stop[-1]))
        return cell_scan(&reading->dialect, (Span){at, reading->body.end}, cell);
    *cell = (Cell){.text = {at, stop}};
    return stop;
}

// Skips trailing separators and line ends. Returns where the next row starts, or NULL.
ALWAYS_INLINE const char *end_row(Breaks *breaks, const char *stop, bool runs)
{
    while (!is_line_end(*stop) || is_line_end(stop[1])) {
        const char *wanted = stop + 1;
        if (!breaks_next(breaks, runs, &stop) || stop != wanted)
            return NULL;
    }
    return stop + 1;
}

// Puts the features' text in `numbers`. Returns where the next row starts, or NULL if this one is
// not ordinary.
ALWAYS_INLINE const char *split_row(Chunk *chunk, const Plan *plan, Breaks *breaks, Span *numbers,
                                    bool runs)
{
    const uint8_t *roles = plan->roles;
    const size_t columns = plan->reading->dialect.columns;
    const char *stop = NULL;
    size_t column = 0;
    size_t empty = 0;
    for (const char *at = chunk->stop; breaks_next(breaks, runs, &stop); at = stop + 1) {
        if (runs && stop == at && !is_line_end(*stop))
            continue;
        if (G_LIKELY(roles[column] == COLUMN_FEATURE && *at >= '-' && *at <= '9')) {
            *numbers++ = (Span){at, stop};
        } else {
            Cell *cell = &chunk->cells[column];
            const char *end = read_text(plan->reading, at, stop, cell);
            if ((runs && stop == at) || (column == 0 && may_open_comment(cell->text)) ||
                (end != stop && (end >= breaks->limit || span_has_line_end((Span){at, end}) ||
                                 !breaks_seek(breaks, end + 1, runs))))
                return NULL;
            stop = end;
            empty += span_length(cell->text) == 0;
            if (roles[column] == COLUMN_FEATURE)
                *numbers++ = cell->text;
            else if (roles[column] == COLUMN_EMPTY && !cell_is_missing(cell->text))
                return NULL;
        }
        if (++column == columns)
            return empty < columns ? end_row(breaks, stop, runs) : NULL;
        if (runs ? is_line_end(*stop) : *stop != breaks->separator)
            return NULL;
    }
    return NULL;
}

ALWAYS_INLINE bool is_long(Span text)
{
    return span_length(text) > SHORT_NUMBER;
}

// Each way to read a number is slower than the last, and takes more forms.
static void read_numbers(Chunk *chunk, const Dialect *dialect, size_t count, double *values)
{
    char point = dialect->decimal == DECIMAL_COMMA ? ',' : '.';
    bool mostly_long =
        count == 0 || (is_long(chunk->numbers[0]) && is_long(chunk->numbers[count / 2]) &&
                       is_long(chunk->numbers[count - 1]));
    if (!mostly_long &&
        SIMD_NAME(digit_kernels).read_short_numbers(chunk->numbers, count, point, values))
        return;
    for (size_t i = 0; i < count; i++) {
        Span text = chunk->numbers[i];
        if (!mostly_long && !isnan(values[i]))
            continue;
        if (!number_parse(text.start, text.end, point, &values[i]) || isinf(values[i]) ||
            text.end[-1] == ',')
            chunk->failed |= !chunk_read_number(chunk, span_trim(text), dialect, NULL, &values[i]);
    }
}

// False once it meets a row that it leaves.
ALWAYS_INLINE bool read_batch(Chunk *chunk, const Plan *plan, Breaks *breaks, bool runs)
{
    size_t features = plan->reading->survey.features;
    size_t first = chunk->rows;
    size_t end = MIN(first + plan->batch_rows, chunk->most_rows);
    while (chunk->rows < end && chunk->stop < chunk->text.end) {
        Span *numbers = chunk->numbers + (chunk->rows - first) * features;
        const char *next = split_row(chunk, plan, breaks, numbers, runs);
        if (!next)
            break;
        chunk_finish_row(chunk, &plan->reading->survey, chunk->cells);
        chunk->stop = next;
    }
    read_numbers(chunk, &plan->reading->dialect, (chunk->rows - first) * features,
                 chunk->values + first * features);
    return chunk->rows - first == plan->batch_rows && !chunk->failed;
}

static void read_plain_rows(Chunk *chunk, const Plan *plan)
{
    Span body = plan->reading->body;
    if (chunk->stop - body.start < SHORT_NUMBER || body.end - chunk->stop <= BLOCK)
        return;
    Breaks breaks = {.limit = body.end - BLOCK, .separator = plan->reading->dialect.separator};
    bool runs = breaks.separator == RUNS_OF_BLANKS;
    bool more = breaks_seek(&breaks, chunk->stop, runs);
    while (more)
        more =
            runs ? read_batch(chunk, plan, &breaks, true) : read_batch(chunk, plan, &breaks, false);
}

const RowKernels SIMD_NAME(row_kernels) = {count_lines, read_plain_rows};

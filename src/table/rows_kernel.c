// Cell boundaries come from bit masks, 64 bytes at a time, so reading one number never waits for
// the one before it. Anything unusual is left to the byte-by-byte reader.
#include "table/number.h"
#include "table/rows.h"
#include "util/vector.h"

#include <math.h>

enum { BLOCK = 64, SHORT_NUMBER = 16 };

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

ALWAYS_INLINE Bytes16 first_bytes(size_t count)
{
    static const int8_t window[2 * SHORT_NUMBER] = {-1, -1, -1, -1, -1, -1, -1, -1,
                                                    -1, -1, -1, -1, -1, -1, -1, -1};
    return *(const Bytes16 *)(window + SHORT_NUMBER - count);
}

// Up to 16 digits and a point, with no branch on how they are arranged. Looks at the 17 bytes
// before `end`. With a point the digits are below 2^53, so the one division rounds correctly.
ALWAYS_INLINE bool read_short_number(const char *start, const char *end, char point, double *value)
{
    static const double scales[2][SHORT_NUMBER] = {
        {1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15},
        {-1e0, -1e1, -1e2, -1e3, -1e4, -1e5, -1e6, -1e7, -1e8, -1e9, -1e10, -1e11, -1e12, -1e13,
         -1e14, -1e15}};
    size_t negative = *start == '-';
    size_t length = (size_t)(end - start) - negative;
    if (length > SHORT_NUMBER)
        return false;
    Bytes16 text = *(const Bytes16 *)(end - SHORT_NUMBER);
    uint32_t inside = (0xFFFF0000 >> length) & 0xFFFF;
    uint32_t points = bytes16_bits(text == (int8_t)point) & inside;
    uint32_t digits = bytes16_bits((text >= '0') & (text <= '9')) & inside;
    if ((inside ^ digits ^ points) | (points & (points - 1)) | !(digits >> (SHORT_NUMBER - 1)))
        return false;

    // What comes before the point moves up one byte, over it.
    size_t through_point = 31 - (size_t)__builtin_clz(points << 1 | 1);
    Bytes16 moved = first_bytes(through_point);
    text = (*(const Bytes16 *)(end - SHORT_NUMBER - 1) & moved) | (text & ~moved);
    Longs2 halves = (Longs2)(text & 0x0F & ~first_bytes(SHORT_NUMBER - length + (points != 0)));
    uint64_t mantissa = number_from_eight_digits(GUINT64_FROM_LE(halves[0])) * 100000000 +
                        number_from_eight_digits(GUINT64_FROM_LE(halves[1]));
    *value = (double)(int64_t)mantissa / scales[negative][-through_point % SHORT_NUMBER];
    return true;
}

ALWAYS_INLINE bool read_number(const char *start, const char *end, char point, double *value)
{
    return read_short_number(start, end, point, value) ||
           (number_parse(start, end, point, value) && isfinite(*value) && end[-1] != ',');
}

// `stop` is the next break. Returns the cell's true end, which is later if quotes hold that break.
ALWAYS_INLINE const char *read_text(const Layout *layout, const char *at, const char *stop,
                                    Cell *cell)
{
    if (*at == '"' || *at == '\'' || is_blank(*at) || is_blank(stop[-1]))
        return cell_scan(&layout->dialect, (Span){at, layout->body.end}, cell);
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

// Returns where the next row starts, or NULL if this one is not ordinary.
ALWAYS_INLINE const char *read_row(Chunk *chunk, const Plan *plan, Breaks *breaks, Cell *cells,
                                   bool runs)
{
    const Layout *layout = plan->layout;
    const uint8_t *uses = plan->uses;
    const size_t columns = layout->columns;
    const char point = layout->dialect.decimal == DECIMAL_COMMA ? ',' : '.';
    double *value = chunk->values + chunk->rows * plan->roles->features;
    const char *at = chunk->stop;
    const char *stop = NULL;
    size_t empty = 0;
    for (size_t column = 0;; at = stop + 1) {
        if (!breaks_next(breaks, runs, &stop))
            return NULL;
        if (runs && stop == at) {
            if (is_line_end(*stop))
                return NULL;
            continue;
        }
        if (G_LIKELY(uses[column] == USE_NUMBER && read_number(at, stop, point, value))) {
            value++;
        } else {
            const char *end = read_text(layout, at, stop, &cells[column]);
            Span text = cells[column].text;
            double *next_value = value;
            empty += text.start == text.end;
            if ((end != stop && (end >= breaks->limit || !breaks_seek(breaks, end + 1, runs))) ||
                (column == 0 && may_open_comment(*text.start)) ||
                (uses[column] != USE_TEXT &&
                 !chunk_store_cell(chunk, plan, column, text, &next_value)))
                return NULL;
            value = next_value;
            stop = end;
        }
        if (++column == columns)
            return empty < columns ? end_row(breaks, stop, runs) : NULL;
        if (runs ? is_line_end(*stop) : *stop != breaks->separator)
            return NULL;
    }
}

ALWAYS_INLINE void read_rows(Chunk *chunk, const Plan *plan, Cell *cells, bool runs)
{
    Span body = plan->layout->body;
    if (chunk->stop - body.start <= SHORT_NUMBER || body.end - chunk->stop <= BLOCK)
        return;
    Breaks breaks = {.limit = body.end - BLOCK, .separator = plan->layout->dialect.separator};
    breaks_seek(&breaks, chunk->stop, runs);
    while (chunk->stop < chunk->text.end && chunk->rows < chunk->most_rows) {
        const char *next = read_row(chunk, plan, &breaks, cells, runs);
        if (!next)
            return;
        chunk_finish_row(chunk, plan, cells);
        chunk->stop = next;
    }
}

static void read_plain_rows(Chunk *chunk, const Plan *plan, Cell *cells)
{
    if (plan->layout->dialect.separator == RUNS_OF_BLANKS)
        read_rows(chunk, plan, cells, true);
    else
        read_rows(chunk, plan, cells, false);
}

const RowKernels SIMD_NAME(row_kernels) = {count_lines, read_plain_rows};

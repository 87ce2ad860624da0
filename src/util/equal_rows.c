#include "util/equal_rows.h"

#include <stdbool.h>

enum { LOOKAHEAD = 16 };

static const uint64_t GOLDEN_RATIO = 0x9E3779B97F4A7C15U; // of 2^64

static uint32_t hash_row(const double *point, size_t columns)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < columns; i++) {
        double value = point[i] + 0.0; // turns -0 into 0
        uint64_t bits = 0;
        memcpy(&bits, &value, sizeof bits);
        hash = (hash ^ bits) * GOLDEN_RATIO;
        hash ^= hash >> 32;
    }
    return (uint32_t)(hash * GOLDEN_RATIO >> 32);
}

static bool rows_are_equal(Matrix points, size_t a, size_t b)
{
    for (size_t i = 0; i < points.columns; i++)
        if (matrix_row(points, a)[i] != matrix_row(points, b)[i])
            return false;
    return true;
}

size_t equal_rows_find(Matrix points, uint32_t *set_of, uint32_t *first_rows)
{
    g_autofree uint32_t *hashes = g_new0(uint32_t, points.rows + LOOKAHEAD);
    for (size_t row = 0; row < points.rows; row++)
        hashes[row] = hash_row(matrix_row(points, row), points.columns);

    // Open addressing, at most half full. An entry is a row plus 1.
    size_t mask = ((size_t)2 << g_bit_storage(points.rows)) - 1;
    g_autofree uint32_t *table = g_new0(uint32_t, mask + 1);
    uint32_t sets = 0;
    for (uint32_t row = 0; row < points.rows; row++) {
        __builtin_prefetch(&table[hashes[row + LOOKAHEAD] & mask]);
        size_t at = hashes[row] & mask;
        while (table[at] && !(hashes[table[at] - 1] == hashes[row] &&
                              rows_are_equal(points, table[at] - 1, row)))
            at = (at + 1) & mask;
        if (table[at]) {
            set_of[row] = set_of[table[at] - 1];
        } else {
            table[at] = row + 1;
            first_rows[sets] = row;
            set_of[row] = sets++;
        }
    }
    return sets;
}

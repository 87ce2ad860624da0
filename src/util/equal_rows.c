#include "util/equal_rows.h"

enum { LOOKAHEAD = 16 };

static const uint64_t GOLDEN_RATIO = 0x9E3779B97F4A7C15U; // of 2^64

// Any larger value differs from its neighbours by enough for the square not to underflow.
static const double NEGLIGIBLE = 1e-145;

static uint64_t value_key(double value)
{
    uint64_t key;
    memcpy(&key, &value, sizeof key);
    return fabs(value) < NEGLIGIBLE ? 0 : key;
}

static uint32_t hash_point(const double *point, size_t columns)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < columns; i++) {
        hash = (hash ^ value_key(point[i])) * GOLDEN_RATIO;
        hash ^= hash >> 32;
    }
    return (uint32_t)(hash * GOLDEN_RATIO >> 32);
}

static bool points_equal(const double *a, const double *b, size_t columns)
{
    for (size_t i = 0; i < columns; i++)
        if (value_key(a[i]) != value_key(b[i]))
            return false;
    return true;
}

size_t equal_rows_find(Matrix points, uint32_t *set_of, uint32_t *first_rows)
{
    g_autofree uint32_t *hashes = g_new0(uint32_t, points.rows + LOOKAHEAD);
    for (size_t row = 0; row < points.rows; row++)
        hashes[row] = hash_point(matrix_row(points, row), points.columns);

    // Open addressing, at most half full. An entry is a row plus 1.
    size_t mask = ((size_t)2 << g_bit_storage(points.rows)) - 1;
    g_autofree uint32_t *table = g_new0(uint32_t, mask + 1);
    uint32_t sets = 0;
    for (uint32_t row = 0; row < points.rows; row++) {
        __builtin_prefetch(&table[hashes[row + LOOKAHEAD] & mask]);
        size_t at = hashes[row] & mask;
        while (table[at] && !(hashes[table[at] - 1] == hashes[row] &&
                              points_equal(matrix_row(points, table[at] - 1),
                                           matrix_row(points, row), points.columns)))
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

// GHashTable has no way to tell its callbacks how long a point is.
void point_set_init(PointSet *set, size_t capacity, size_t dimensions)
{
    size_t slots = (size_t)2 << g_bit_storage(capacity);
    *set = (PointSet){g_new0(const double *, slots), slots - 1, dimensions, 0};
}

void point_set_clear(PointSet *set)
{
    g_free((void *)set->slots);
}

bool point_set_add(PointSet *set, const double *point)
{
    size_t slot = hash_point(point, set->dimensions) & set->mask;
    for (; set->slots[slot]; slot = (slot + 1) & set->mask)
        if (points_equal(set->slots[slot], point, set->dimensions))
            return false;
    set->slots[slot] = point;
    set->count++;
    return true;
}

size_t distinct_rows(Matrix points, size_t enough, const Job *job)
{
    g_auto(PointSet) set;
    point_set_init(&set, MIN(enough, points.rows), points.columns);
    for (size_t row = 0; row < points.rows && set.count < enough && !job_cancelled(job); row++)
        point_set_add(&set, matrix_row(points, row));
    return set.count;
}

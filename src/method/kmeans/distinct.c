#include "method/kmeans/distinct.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

// Any larger value differs from its neighbours by enough for the square not to underflow.
static const double NEGLIGIBLE = 1e-145;
static const uint64_t GOLDEN_RATIO = 0x9e3779b97f4a7c15;

static uint64_t value_key(double value)
{
    uint64_t key;
    memcpy(&key, &value, sizeof key);
    return fabs(value) < NEGLIGIBLE ? 0 : key;
}

static uint64_t point_hash(const double *point, size_t dimensions)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < dimensions; i++) {
        hash ^= value_key(point[i]);
        hash = (hash ^ hash >> 32) * GOLDEN_RATIO;
    }
    return hash >> 32;
}

static bool points_equal(const double *a, const double *b, size_t dimensions)
{
    for (size_t i = 0; i < dimensions; i++)
        if (value_key(a[i]) != value_key(b[i]))
            return false;
    return true;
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
    size_t slot = point_hash(point, set->dimensions) & set->mask;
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

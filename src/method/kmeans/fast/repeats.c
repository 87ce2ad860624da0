#include "method/kmeans/fast/partition.h"

#include "util/memory.h"

enum { MOST_COLUMNS = 3, FEWEST_ROWS = 200000, FIRST_LOOK = 1024, LOOK_AHEAD = 32 };

static const uint32_t NO_KEY = UINT32_MAX;

// A row's bytes, side by side.
static inline uint32_t key_of(const double *point, size_t columns)
{
    uint32_t key = 0;
    for (size_t i = 0; i < columns; i++) {
        if (!(point[i] >= 0 && point[i] <= UINT8_MAX) || point[i] != (int)point[i])
            return NO_KEY;
        key = key << CHAR_BIT | (uint32_t)point[i];
    }
    return key;
}

static void point_of(uint32_t key, double *point, size_t columns)
{
    for (size_t i = columns; i-- > 0; key >>= CHAR_BIT)
        point[i] = key & UINT8_MAX;
}

static size_t key_count(size_t columns)
{
    return (size_t)1 << CHAR_BIT * columns;
}

static bool may_repeat(Matrix points)
{
    bool bytes = points.columns <= MOST_COLUMNS && points.rows >= FEWEST_ROWS;
    for (size_t row = 0; bytes && row < FIRST_LOOK; row++)
        bytes = key_of(matrix_row(points, row), points.columns) != NO_KEY;
    return bytes;
}

static bool find_keys(Matrix points, uint32_t *keys)
{
    bool bytes = true;
#pragma omp parallel for schedule(static) reduction(& : bytes)
    for (size_t row = 0; row < points.rows; row++) {
        keys[row] = key_of(matrix_row(points, row), points.columns);
        bytes &= keys[row] != NO_KEY;
    }
    return bytes;
}

// Leaves each key's count in the table, and returns how many keys there are.
static size_t count_keys(const Repeats *repeats, size_t columns)
{
    uint32_t *table = memset(repeats->table, 0, key_count(columns) * sizeof *table);
    const uint32_t *keys = repeats->keys;
    size_t distinct = 0;
    for (size_t row = 0, rows = repeats->rows; row < rows; row++) {
        __builtin_prefetch(&table[keys[MIN(row + LOOK_AHEAD, rows - 1)]]);
        distinct += table[keys[row]]++ == 0;
    }
    return distinct;
}

static bool list_distinct(Repeats *repeats, size_t columns)
{
    size_t count = count_keys(repeats, columns);
    if (count > repeats->rows / 2)
        return false;
    repeats->distinct = matrix_alloc(count, columns, NULL);
    repeats->counts = memory_new(uint32_t, count, NULL);
    if (!repeats->distinct.values || !repeats->counts)
        return false;
    for (uint32_t key = 0, listed = 0; listed < count; key++) {
        if (repeats->table[key] > 0) {
            point_of(key, matrix_row(repeats->distinct, listed), columns);
            repeats->counts[listed++] = repeats->table[key];
        }
    }
    return true;
}

void repeats_find(Repeats *repeats, Matrix points)
{
    *repeats = (Repeats){0};
    if (!may_repeat(points))
        return;
    repeats->rows = points.rows;
    repeats->keys = memory_new(uint32_t, points.rows, NULL);
    repeats->table = memory_new(uint32_t, key_count(points.columns), NULL);
    if (!repeats->keys || !repeats->table || !find_keys(points, repeats->keys) ||
        !list_distinct(repeats, points.columns))
        repeats_clear(repeats);
}

void repeats_clear(Repeats *repeats)
{
    memory_free(repeats->distinct.values);
    memory_free(repeats->counts);
    memory_free(repeats->keys);
    memory_free(repeats->table);
    *repeats = (Repeats){0};
}

uint32_t *repeats_take_labels(Repeats *repeats, const uint32_t *labels)
{
    Matrix distinct = repeats->distinct;
    uint32_t *table = repeats->table;
    for (size_t row = 0; row < distinct.rows; row++)
        table[key_of(matrix_row(distinct, row), distinct.columns)] = labels[row];
    uint32_t *keys = g_steal_pointer(&repeats->keys);
#pragma omp parallel for schedule(static)
    for (size_t row = 0; row < repeats->rows; row++)
        keys[row] = table[keys[row]];
    return keys;
}

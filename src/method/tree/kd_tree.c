#include "method/tree/kd_tree.h"

#include <glib.h>

enum { SAMPLE = 32 };

static const uint64_t KNUTH_MULTIPLIER = 6364136223846793005U; // of a congruential generator

typedef struct {
    double value;
    uint32_t row;
} Keyed;

// Hoare's selection: leaves no greater value before `place`, and no smaller one after it.
static void select_place(Keyed *items, ptrdiff_t count, ptrdiff_t place)
{
    uint64_t scramble = 1; // pivots in no pattern, because data often has one
    ptrdiff_t low = 0;
    ptrdiff_t high = count - 1;
    while (low < high) {
        scramble = scramble * KNUTH_MULTIPLIER + 1;
        double pivot = items[low + (ptrdiff_t)(scramble >> 33) % (high - low + 1)].value;
        ptrdiff_t up = low;
        ptrdiff_t down = high;
        while (up <= down) {
            while (items[up].value < pivot)
                up++;
            while (items[down].value > pivot)
                down--;
            if (up <= down) {
                Keyed swapped = items[up];
                items[up++] = items[down];
                items[down--] = swapped;
            }
        }
        if (down < place)
            low = up;
        if (place < up)
            high = down;
    }
}

static double sampled(Matrix points, const uint32_t *rows, size_t count, size_t i, size_t column)
{
    return matrix_row(points, rows[i * count / SAMPLE])[column];
}

static size_t widest_column(Matrix points, const uint32_t *rows, size_t count)
{
    size_t widest = 0;
    double widest_spread = 0;
    for (size_t column = 0; column < points.columns; column++) {
        double first = sampled(points, rows, count, 0, column);
        double sum = 0;
        double squares = 0;
        for (size_t i = 1; i < SAMPLE; i++) {
            double offset = sampled(points, rows, count, i, column) - first;
            sum += offset;
            squares += offset * offset;
        }
        double spread = squares - sum * sum / SAMPLE;
        if (spread > widest_spread) {
            widest_spread = spread;
            widest = column;
        }
    }
    return widest;
}

static void split(Matrix points, uint32_t *rows, size_t count, size_t place, Keyed *items)
{
    size_t column = widest_column(points, rows, count);
    for (size_t i = 0; i < count; i++)
        items[i] = (Keyed){matrix_row(points, rows[i])[column], rows[i]};
    select_place(items, (ptrdiff_t)count, (ptrdiff_t)place);
    for (size_t i = 0; i < count; i++)
        rows[i] = items[i].row;
}

void kd_tree_sort(Matrix points, uint32_t *rows, size_t count, size_t cell)
{
    g_autofree Keyed *items = g_new0(Keyed, count);
    size_t half = cell;
    while (2 * half < count)
        half *= 2;
    for (; half >= cell; half /= 2)
        for (size_t start = 0; start + half < count; start += 2 * half)
            split(points, rows + start, MIN(2 * half, count - start), half, items);
}

void kd_tree_middle(Matrix points, const uint32_t *rows, size_t count, double *middle)
{
    for (size_t column = 0; column < points.columns; column++) {
        Keyed items[SAMPLE];
        for (size_t i = 0; i < SAMPLE; i++)
            items[i] = (Keyed){.value = sampled(points, rows, count, i, column)};
        select_place(items, SAMPLE, SAMPLE / 2);
        middle[column] = items[SAMPLE / 2].value;
    }
}

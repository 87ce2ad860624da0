#include "method/neighbours/kd_tree.h"

#include "util/keyed.h"

enum { SAMPLE = 32, THREADED_ROWS = 1 << 12 };

static double sampled(Matrix points, const Keyed *items, size_t count, size_t i, size_t column)
{
    return matrix_row(points, items[i * count / SAMPLE].index)[column];
}

static size_t widest_column(Matrix points, const Keyed *items, size_t count)
{
    size_t widest = 0;
    double widest_spread = 0;
    for (size_t column = 0; column < points.columns; column++) {
        double first = sampled(points, items, count, 0, column);
        double sum = 0;
        double squares = 0;
        for (size_t i = 1; i < SAMPLE; i++) {
            double offset = sampled(points, items, count, i, column) - first;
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

static void split(Matrix points, Keyed *items, size_t count, size_t cell)
{
    if (count <= cell)
        return;
    size_t half = cell;
    while (2 * half < count)
        half *= 2;
    size_t column = widest_column(points, items, count);
    for (size_t i = 0; i < count; i++)
        items[i].value = matrix_row(points, items[i].index)[column];
    keyed_select(items, count, half);

    if (half < THREADED_ROWS) {
        split(points, items, half, cell);
    } else {
#pragma omp task
        split(points, items, half, cell);
    }
    split(points, items + half, count - half, cell);
}

void kd_order_sort(Matrix points, uint32_t *rows, size_t count, size_t cell)
{
    g_autofree Keyed *items = g_new(Keyed, count);
    for (size_t i = 0; i < count; i++)
        items[i] = (Keyed){.index = rows[i]};
#pragma omp parallel if (count > 4 * THREADED_ROWS)
#pragma omp single
    split(points, items, count, cell);
    for (size_t i = 0; i < count; i++)
        rows[i] = items[i].index;
}

void kd_order_middle(Matrix points, const uint32_t *rows, size_t count, double *middle)
{
    for (size_t column = 0; column < points.columns; column++) {
        Keyed items[SAMPLE];
        for (size_t i = 0; i < SAMPLE; i++)
            items[i] = (Keyed){.value = matrix_row(points, rows[i * count / SAMPLE])[column]};
        middle[column] = keyed_select(items, SAMPLE, SAMPLE / 2);
    }
}

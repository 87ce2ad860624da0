#include "util/keyed.h"

#include <glib.h>
#include <stdbool.h>
#include <stdlib.h>

enum { FEW = 8, THREADED_ITEMS = 1 << 14 };

static const uint64_t KNUTH_MULTIPLIER = 6364136223846793005U; // of a congruential generator

// The items before `low` are less than those from there to `high`, which are equal, or none. Those
// after are no less.
typedef struct {
    size_t low, high;
} Pivoting;

// The median of three, from places in no pattern, because data often has one.
static double choose_pivot(const Keyed *items, size_t count)
{
    double values[3];
    uint64_t scramble = count;
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        scramble = scramble * KNUTH_MULTIPLIER + 1;
        values[i] = items[(scramble >> 32) * count >> 32].value;
    }
    return CLAMP(values[2], MIN(values[0], values[1]), MAX(values[0], values[1]));
}

// Lomuto's partition, with no branch to mispredict. Returns how many went to the front.
static inline size_t move_forward(Keyed *items, size_t count, double pivot, bool equal_too)
{
    size_t front = 0;
    for (size_t i = 0; i < count; i++) {
        Keyed item = items[i];
        items[i] = items[front];
        items[front] = item;
        front += equal_too ? item.value <= pivot : item.value < pivot;
    }
    return front;
}

static Pivoting partition(Keyed *items, size_t count)
{
    double pivot = choose_pivot(items, count);
    size_t low = move_forward(items, count, pivot, false);
    return (Pivoting){low, low > 0 ? low : move_forward(items, count, pivot, true)};
}

static void sort_few(Keyed *items, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        Keyed item = items[i];
        size_t hole = i;
        for (; hole > 0 && items[hole - 1].value > item.value; hole--)
            items[hole] = items[hole - 1];
        items[hole] = item;
    }
}

double keyed_select(Keyed *items, size_t count, size_t place)
{
    while (count > 1) {
        Pivoting split = partition(items, count);
        if (place < split.low) {
            count = split.low;
        } else if (place < split.high) {
            break;
        } else {
            items += split.high;
            count -= split.high;
            place -= split.high;
        }
    }
    return items[place].value;
}

static void sort(Keyed *items, size_t count)
{
    while (count > FEW) {
        Pivoting split = partition(items, count);
        if (split.low < THREADED_ITEMS) {
            sort(items, split.low);
        } else {
#pragma omp task
            sort(items, split.low);
        }
        items += split.high;
        count -= split.high;
    }
    sort_few(items, count);
}

void keyed_sort(Keyed *items, size_t count)
{
    if (count < THREADED_ITEMS) {
        sort(items, count);
        return;
    }
#pragma omp parallel
#pragma omp single
    sort(items, count);
}

static int by_value_and_index(const void *first, const void *second)
{
    const Keyed *a = first;
    const Keyed *b = second;
    if (a->value != b->value)
        return a->value < b->value ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

void keyed_rank(Keyed *items, size_t count)
{
    if (count > 1)
        qsort(items, count, sizeof *items, by_value_and_index);
}

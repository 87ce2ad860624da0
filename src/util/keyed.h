// Sorting and selecting by a number, several times as fast as qsort. No value may be NaN.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    double value;
    uint32_t index;
} Keyed;

// Leaves no greater value before `place`, and no smaller one after it. Gives the value there.
double keyed_select(Keyed *items, size_t count, size_t place);

// By rising value. Equal ones come in no stated order, but always in the same.
void keyed_sort(Keyed *items, size_t count);

// Slower, but equal values come by rising index.
void keyed_rank(Keyed *items, size_t count);

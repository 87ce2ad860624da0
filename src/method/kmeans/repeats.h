// Rows that repeat, as the colours of a photograph do. Equal rows go to the same centre, so k-means
// can take each once, with its count as a weight, and still reach the same answer.
#pragma once

#include "util/matrix.h"

#include <stdint.h>

typedef struct {
    Matrix distinct;
    uint32_t *counts; // of each distinct row
    size_t rows;
    uint32_t *keys;  // of each row
    uint32_t *table; // with an entry for every key
} Repeats;

// It looks only among many rows of up to three whole numbers from 0 to 255, where that takes a pass
// and no hashing. It leaves zeros if too few repeat or there is not the memory.
void repeats_find(Repeats *repeats, Matrix points);
void repeats_clear(Repeats *repeats);

// For memory_free: a label for each row, from those of the distinct rows. It can be called once.
uint32_t *repeats_take_labels(Repeats *repeats, const uint32_t *labels);

// Seeded samples of rows, the same on every run.
#pragma once

#include <stddef.h>
#include <stdint.h>

// For g_free: `count` of the numbers below `rows`, rising. One comes from each of `count` equal
// stretches, so that a sorted file is sampled fairly. With count == rows, that is all of them.
uint32_t *sample_rows(size_t rows, size_t count);

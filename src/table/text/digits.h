// Many short numbers at once.
#pragma once

#include "table/span.h"
#include "util/simd.h"

enum { SHORT_NUMBER = 16 };

typedef struct {
    // Reads each text that is an optional minus and up to SHORT_NUMBER digits around one `point`,
    // correctly rounded. Others may give NaN; returns false if any does. The SHORT_NUMBER bytes
    // before each text's end, and the byte at its start, must be readable.
    bool (*read_short_numbers)(const Span *texts, size_t count, char point, double *values);
} DigitKernels;

SIMD_DECLARE(DigitKernels, digit_kernels);

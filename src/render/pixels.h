// Vectors of pixels, for kernels.
#pragma once

#include "util/vector.h"

typedef uint16_t Channels VECTOR;

enum { FULL_SHARE = 256 };

// Every channel goes `share` / FULL_SHARE of the way from `from` to `to`.
static inline Uints pixels_mix(Uints from, Uints to, Uints share)
{
    Channels given = (Channels)(share | share << 16);
    Channels kept = FULL_SHARE - given;
    Channels even = ((Channels)from & 255) * kept + ((Channels)to & 255) * given + 128;
    Channels odd = ((Channels)from >> 8) * kept + ((Channels)to >> 8) * given + 128;
    return (Uints)(even >> 8 | (odd & 0xFF00));
}

static inline Uints uints_all(uint32_t value)
{
    return value + (Uints){0};
}

static inline Ints lane_numbers(void)
{
    static const int32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return *(const Ints *)numbers;
}

// NaN gives 0.
static inline Floats floats_saturate(Floats value)
{
    return floats_min(floats_max(value, floats_all(0)), floats_all(1));
}

static inline Uints floats_truncate(Floats value)
{
    return (Uints) __builtin_convertvector(value, Ints);
}

// Of values below 2^31.
static inline Floats floats_of(Uints value)
{
    return __builtin_convertvector((Ints)value, Floats);
}

static inline Floats floats_abs(Floats value)
{
    return (Floats)((Ints)value & INT32_MAX);
}

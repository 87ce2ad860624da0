// exp and log of vectors, for kernels. They use only operations that every processor rounds alike,
// and are within a few units in the last place.
#pragma once

#include "util/vector.h"

#include <glib.h>

typedef uint64_t DoubleBits VECTOR;

enum { MANTISSA_BITS = 52, EXPONENT_BIAS = 1023 };

// ln 2 in two parts, of which the first has so few bits that its multiples are exact.
static const double LN2_HIGH = 0x1.62e42feep-1;
static const double LN2_LOW = 0x1.a39ef35793c76p-33;

// Adding this rounds a small number to a whole one, and leaves that in the low bits.
static const double ROUNDER = 0x1.8p52;

// The sum of coefficients[i] x^i. Its even and odd terms are two chains, which run side by side.
ALWAYS_INLINE Doubles doubles_polynomial(Doubles x, const double *coefficients, size_t even_count)
{
    Doubles square = x * x;
    Doubles even = doubles_all(coefficients[even_count - 2]);
    Doubles odd = doubles_all(coefficients[even_count - 1]);
    for (size_t i = even_count - 2; i > 0; i -= 2) {
        even = even * square + coefficients[i - 2];
        odd = odd * square + coefficients[i - 1];
    }
    return even + odd * x;
}

// For x within 708 of zero. e^x = 2^n e^r, where r is small enough for Taylor's series.
ALWAYS_INLINE Doubles doubles_exp(Doubles x)
{
    static const double series[] = {
        1,
        1,
        1. / 2,
        1. / 6,
        1. / 24,
        1. / 120,
        1. / 720,
        1. / 5040,
        1. / 40320,
        1. / 362880,
        1. / 3628800,
        1. / 39916800,
        1. / 479001600,
        1. / 6227020800,
    };
    Doubles rounded = x * (1 / G_LN2) + ROUNDER;
    Doubles n = rounded - ROUNDER;
    Doubles r = x - n * LN2_HIGH - n * LN2_LOW;
    Doubles power = doubles_polynomial(r, series, G_N_ELEMENTS(series));
    return (Doubles)((DoubleBits)power + ((DoubleBits)rounded << MANTISSA_BITS));
}

// For positive, normal x = 2^n m, with m within a factor of sqrt 2 of 1.
// ln m = 2 atanh s = 2 (s + s^3 / 3 + ...), where s = (m - 1) / (m + 1).
ALWAYS_INLINE Doubles doubles_log(Doubles x)
{
    static const double series[] = {2,       2. / 3,  2. / 5,  2. / 7,  2. / 9,
                                    2. / 11, 2. / 13, 2. / 15, 2. / 17, 2. / 19};
    DoubleBits carry = (DoubleBits)doubles_all(1) - (DoubleBits)doubles_all(G_SQRT2 / 2);
    DoubleBits exponent = (((DoubleBits)x + carry) >> MANTISSA_BITS) - EXPONENT_BIAS;
    Doubles m = (Doubles)((DoubleBits)x - (exponent << MANTISSA_BITS));
    Doubles n = (Doubles)((DoubleBits)doubles_all(ROUNDER) + exponent) - ROUNDER;
    Doubles s = (m - 1) / (m + 1);
    Doubles log_m = s * doubles_polynomial(s * s, series, G_N_ELEMENTS(series));
    return n * LN2_HIGH + (n * LN2_LOW + log_m);
}

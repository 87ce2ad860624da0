// Decimal text to the nearest double, whatever the locale.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

// The number that eight bytes of 0 to 9 spell, the lowest byte first. Each multiplication joins
// neighbours: digits into pairs, pairs into fours, fours into the whole.
static inline uint64_t number_from_eight_digits(uint64_t digits)
{
    uint64_t pairs = (digits * (1 + (10 << 8)) >> 8) & 0x00FF00FF00FF00FF;
    uint64_t fours = (pairs * (1 + (100 << 16)) >> 16) & 0x0000FFFF0000FFFF;
    return fours * (1 + (10000ULL << 32)) >> 32;
}

// True if all of [start, end) is a sign, digits around one `point`, and an exponent, such as +1,
// .28 or 1e-3. The value is infinite when it is too large for a double.
bool number_parse(const char *start, const char *end, char point, double *value);

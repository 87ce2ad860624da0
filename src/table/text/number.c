// Decimal text to the nearest double, whatever the locale.
#include "table/text/cell.h"

#include <stdint.h>

typedef unsigned __int128 Wide;

enum {
    MOST_DIGITS = 19,      // that always fit in 64 bits
    MOST_FIVES = 27,       // likewise
    HUGE_EXPONENT = 99999, // beyond any double
};

static inline uint64_t power_of_five(int exponent)
{
#define FIVES(base) (base), (base)*5, (base)*25, (base)*125
    static const uint64_t powers[MOST_FIVES + 1] = {FIVES(1ULL),
                                                    FIVES(625ULL),
                                                    FIVES(390625ULL),
                                                    FIVES(244140625ULL),
                                                    FIVES(152587890625ULL),
                                                    FIVES(95367431640625ULL),
                                                    FIVES(59604644775390625ULL)};
#undef FIVES
    return powers[exponent];
}

// The number that eight bytes of 0 to 9 spell, the lowest byte first. Each multiplication joins
// neighbours: digits into pairs, pairs into fours, fours into the whole.
static inline uint64_t join_eight_digits(uint64_t digits)
{
    uint64_t pairs = (digits * (1 + (10 << 8)) >> 8) & 0x00FF00FF00FF00FF;
    uint64_t fours = (pairs * (1 + (100 << 16)) >> 16) & 0x0000FFFF0000FFFF;
    return fours * (1 + (10000ULL << 32)) >> 32;
}

static inline bool is_digit(char character)
{
    return (unsigned char)(character - '0') <= 9;
}

static inline const char *take_digits(const char *at, const char *end, uint64_t *mantissa)
{
    for (; at < end && is_digit(*at); at++)
        *mantissa = *mantissa * 10 + (uint64_t)(*at - '0');
    return at;
}

// Takes the last `count` of the eight bytes before `end`, if they are all digits.
static inline bool take_word(const char *end, int count, uint64_t *mantissa)
{
    const uint64_t each_byte = 0x0101010101010101;
    uint64_t digits;
    memcpy(&digits, end - sizeof digits, sizeof digits);
    digits = (GUINT64_FROM_LE(digits) ^ '0' * each_byte) & UINT64_MAX << (64 - 8 * count);
    if ((digits | (digits + (0x80 - 10) * each_byte)) & 0x80 * each_byte)
        return false;
    *mantissa = *mantissa * (power_of_five(count) << count) + join_eight_digits(digits);
    return true;
}

static inline const char *take_many_digits(const char *at, const char *end, uint64_t *mantissa)
{
    const char *start = at;
    while (end - at > 8 && take_word(at + 8, 8, mantissa))
        at += 8;
    if (at > start && end - at <= 8 && take_word(end, (int)(end - at), mantissa))
        return end;
    return take_digits(at, end, mantissa);
}

static bool take_exponent(const char *at, const char *end, int64_t *exponent)
{
    if (*at != 'e' && *at != 'E')
        return false;
    at++;
    bool negative = at < end && *at == '-';
    at += at < end && (*at == '-' || *at == '+');
    const char *first = at;
    int64_t size = 0;
    for (; at < end && is_digit(*at); at++)
        size = MIN(size * 10 + (*at - '0'), HUGE_EXPONENT);
    *exponent += negative ? -size : size;
    return at == end && at > first;
}

static inline double power_of_two(int exponent)
{
    uint64_t bits = (uint64_t)(exponent + 1023) << 52;
    double power;
    memcpy(&power, &bits, sizeof power);
    return power;
}

// mantissa x 10^exponent, as mantissa x 5^exponent x 2^exponent. Integer arithmetic gives its top
// 62 bits or so exactly; setting the lowest when anything is left over makes the one rounding, in
// the conversion, fall on the right side.
static inline double scale_exactly(uint64_t mantissa, int exponent)
{
    uint64_t fives = power_of_five(ABS(exponent));
    int mantissa_shift = __builtin_clzll(mantissa);
    int fives_shift = __builtin_clzll(fives);
    mantissa <<= mantissa_shift;
    fives <<= fives_shift;
    if (exponent >= 0) {
        Wide product = (Wide)mantissa * fives;
        int64_t top = (int64_t)(product >> 65) | (product << 63 != 0);
        return (double)top * power_of_two(exponent + 65 - mantissa_shift - fives_shift);
    }
    Wide dividend = (Wide)mantissa << 62;
    uint64_t quotient = (uint64_t)(dividend / fives);
    int64_t top = (int64_t)quotient | (quotient * fives != (uint64_t)dividend);
    return (double)top * power_of_two(exponent - 62 - mantissa_shift + fives_shift);
}

static size_t count_leading_zeros(const char *at, const char *end, char point)
{
    size_t zeros = 0;
    for (; at < end && (*at == '0' || *at == point); at++)
        zeros += *at == '0';
    return zeros;
}

G_GNUC_NO_INLINE static double parse_slowly(const char *start, const char *end, char point)
{
    g_autofree char *text = g_strndup(start, (size_t)(end - start));
    return g_ascii_strtod(g_strdelimit(text, (char[]){point, 0}, '.'), NULL);
}

bool number_parse(const char *start, const char *end, char point, double *value)
{
    if (start == end)
        return false;
    static const double signs[] = {1, -1}; // a branch would be mispredicted half the time
    double sign = signs[*start == '-'];
    start += (*start == '-') | (*start == '+');

    uint64_t mantissa = 0;
    int64_t exponent = 0;
    const char *at = take_digits(start, end, &mantissa);
    size_t digits = (size_t)(at - start);
    if (at < end && *at == point) {
        const char *fraction = at + 1;
        at = take_many_digits(fraction, end, &mantissa);
        digits += (size_t)(at - fraction);
        exponent = fraction - at;
    }
    if (digits == 0 || (at < end && !take_exponent(at, end, &exponent)))
        return false;

    bool overflowed =
        digits > MOST_DIGITS && (digits >= HUGE_EXPONENT / 2 ||
                                 digits - count_leading_zeros(start, end, point) > MOST_DIGITS);
    if (overflowed || ABS(exponent) > MOST_FIVES)
        *value = sign * parse_slowly(start, end, point);
    else
        *value = sign * (mantissa == 0 ? 0 : scale_exactly(mantissa, (int)exponent));
    return true;
}

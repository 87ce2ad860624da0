// Each lane holds one number, as its last sixteen characters in two words, the leftmost character
// in the lowest byte. Nothing branches on how a number is written.
#include "table/text/rows.h"
#include "util/vector.h"

#include <math.h>

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

enum { GROUP = 64 };

typedef uint8_t Characters VECTOR;
typedef uint16_t Pairs VECTOR;
typedef uint64_t Words VECTOR;
typedef uint64_t OneNumber __attribute__((vector_size(SHORT_NUMBER), aligned(1), may_alias));

typedef struct {
    uint64_t left[GROUP]; // digits are 0 to 9 here, and so is everything before the number
    uint64_t right[GROUP];
    double signs[GROUP]; // 1, -1, or NaN if it is empty or too long
} DigitGroup;

ALWAYS_INLINE void gather(DigitGroup *group, size_t place, Span text)
{
    static const double signs[] = {NAN, NAN, 1, -1};
    static const uint64_t window[] = {0, 0, UINT64_MAX, UINT64_MAX};
    size_t negative = *text.start == '-';
    size_t last = span_length(text) - negative - 1;
    OneNumber inside = *(const OneNumber *)((const char *)window + 1 + last % SHORT_NUMBER);
    OneNumber digits =
        (*(const OneNumber *)(text.end - SHORT_NUMBER) ^ 0x3030303030303030) & inside;
    group->left[place] = digits[0];
    group->right[place] = digits[1];
    group->signs[place] = signs[(size_t)(last < SHORT_NUMBER) * 2 + negative];
}

// Exact below 2^52: there the bits of 2^52 + n end in those of n.
ALWAYS_INLINE Doubles to_doubles(Words integers)
{
    return (Doubles)(integers | (Words)doubles_all(0x1p52)) - 0x1p52;
}

ALWAYS_INLINE Words join_into_fours(Words digits)
{
    Pairs pairs = (Pairs)digits * (1 + (10 << 8)) >> 8;
    return (Words)((Uints)pairs * (1 + (100 << 16)) >> 16);
}

// The number that sixteen digits spell. Only the last addition can round.
ALWAYS_INLINE Doubles join_digits(Words left, Words right)
{
    const uint64_t low_half = UINT32_MAX;
    left = join_into_fours(left);
    right = join_into_fours(right);
    Words eights = (Words)((Uints)((left & low_half) | right << 32) * 10000 +
                           (Uints)(left >> 32 | (right & ~low_half)));
    return to_doubles(eights & low_half) * 1e8 + to_doubles(eights >> 32);
}

// 1 in each byte that is the point.
ALWAYS_INLINE Words find_point(Words digits, char point)
{
    return (Words)(((Characters)digits == (uint8_t)(point ^ '0')) & 1);
}

// With a point there are at most fifteen digits, which a double holds exactly, as it does the power
// of ten; so the division rounds correctly.
ALWAYS_INLINE Doubles read_lanes(const DigitGroup *group, size_t place, char point)
{
    Words left = *(const Words *)(group->left + place);
    Words right = *(const Words *)(group->right + place);
    Words left_point = find_point(left, point);
    Words right_point = find_point(right, point);

    // What is before the point moves one place to the right, over it. A second point stays.
    Words in_left = (Words)(left_point != 0);
    Words in_right = (Words)(right_point != 0);
    right ^= (right ^ (right << 8 | left >> 56)) & ((right_point << 8) + in_right);
    left ^= (left ^ left << 8) & (((left_point << 8) + in_left) | in_right);
    Words faults = (Words)(((Characters)left > 9) | ((Characters)right > 9)) | right_point >> 56;

    // Read as a digit 1 among zeros, the point is the power of ten to divide by.
    Doubles scale = doubles_max(join_digits(left_point, right_point), doubles_all(1));
    Doubles values = join_digits(left, right) / scale * *(const Doubles *)(group->signs + place);
    const Words all_ones_is_nan = (Words)(faults != 0);
    return (Doubles)((Words)values | all_ones_is_nan);
}

static bool read_short_numbers(const Span *texts, size_t count, char point, double *values)
{
    size_t whole = count - count % DOUBLE_LANES;
    Longs failed = {0};
    for (size_t first = 0; first < whole; first += GROUP) {
        DigitGroup group;
        size_t size = MIN(GROUP, whole - first);
        for (size_t i = 0; i < size; i++)
            gather(&group, i, texts[first + i]);
        for (size_t i = 0; i < size; i += DOUBLE_LANES) {
            Doubles numbers = read_lanes(&group, i, point);
            *(Doubles *)(values + first + i) = numbers;
            failed |= numbers != numbers; // NOLINT(misc-redundant-expression)
        }
    }
    for (size_t i = whole; i < count; i++)
        values[i] = NAN;
    return whole == count && ints_bits((Ints)failed) == 0;
}

const DigitKernels SIMD_NAME(digit_kernels) = {read_short_numbers};

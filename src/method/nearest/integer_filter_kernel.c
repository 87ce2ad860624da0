// Each lane of a vector holds a different centre, so any rows can be measured together.
#include "method/nearest/integer_filter.h"

#include "util/vector.h"

enum { PARTS = 4 }; // sums kept apart, to hide the latency of adding

typedef int16_t Shorts __attribute__((vector_size(VECTOR_BYTES / 4), aligned(1), may_alias));
typedef int32_t HalfInts __attribute__((vector_size(VECTOR_BYTES / 2)));
typedef uint32_t Pair __attribute__((aligned(1), may_alias));

static const double WHOLE = 0x1.8p52; // adding it rounds to a whole number
static const float MARGIN = 0.05F;    // for the rounding of the floats that hold distances

static double doubles_total(Doubles values)
{
    double total = 0;
    for (size_t lane = 0; lane < DOUBLE_LANES; lane++)
        total += values[lane];
    return total;
}

static double estimate(const double *a, const double *b, size_t dimensions)
{
    Doubles sums[PARTS] = {0};
    size_t column = 0;
    while (column + PARTS * DOUBLE_LANES <= dimensions) {
        for (size_t part = 0; part < PARTS; part++, column += DOUBLE_LANES) {
            Doubles step = *(const Doubles *)&a[column] - *(const Doubles *)&b[column];
            sums[part] += step * step;
        }
    }
    return doubles_total(sums[0] + sums[1] + sums[2] + sums[3]) +
           squared_distance(a + column, b + column, dimensions - column);
}

// Drawing two points in towards the origin's ball never makes them farther apart, so lower bounds
// need not allow for the excess.
static Rounding round_point(const IntegerFilter *filter, const double *point, int16_t *rounded)
{
    const double *origin = filter->frame->origin;
    size_t dimensions = filter->points.columns;
    double length = sqrt(estimate(point, origin, dimensions));
    double factor = length * filter->scale > REACH ? REACH / length : filter->scale;
    Doubles squares = {0};
    Doubles errors = {0};
    size_t column = 0;
    for (; column + DOUBLE_LANES <= dimensions; column += DOUBLE_LANES) {
        Doubles exact =
            (*(const Doubles *)&point[column] - *(const Doubles *)&origin[column]) * factor;
        Doubles whole = exact + WHOLE - WHOLE;
        squares += whole * whole;
        errors += (exact - whole) * (exact - whole);
        *(Shorts *)&rounded[column] =
            __builtin_convertvector(__builtin_convertvector(whole, HalfInts), Shorts);
    }
    for (; column < 2 * filter->pairs; column++) {
        double exact = column < dimensions ? (point[column] - origin[column]) * factor : 0;
        double whole = exact + WHOLE - WHOLE;
        squares[0] += whole * whole;
        errors[0] += (exact - whole) * (exact - whole);
        rounded[column] = (int16_t)whole;
    }
    return (Rounding){
        .square = (uint32_t)doubles_total(squares),
        .error = (float)sqrt(doubles_total(errors)) + MARGIN,
        .excess = (float)(length * (filter->scale - factor) * (1 + 0x1p-20)),
    };
}

// The products may wrap round, since the squares that they make do not. Rows are too short for the
// processor to see them coming, so those that follow in the list are fetched meanwhile.
ALWAYS_INLINE void multiply(const Pair *const *rows, const uint32_t *centres, size_t pairs,
                            Uints *products)
{
    Uints sums[ROWS_AT_ONCE] = {0};
    for (size_t pair = 0; pair < pairs; pair++) {
        Uints column = *(const Uints *)&centres[pair * GROUP];
        __builtin_prefetch(&rows[ROWS_AT_ONCE + pair % ROWS_AT_ONCE][pair]);
#pragma GCC unroll 8
        for (size_t i = 0; i < ROWS_AT_ONCE; i++)
            sums[i] += (Uints)ints_dot_halves(column, rows[i][pair] + (Uints){0});
    }
    memcpy(products, sums, sizeof sums);
}

static void measure(const IntegerFilter *filter, size_t group, size_t first, const uint16_t *rows,
                    size_t count, GroupSquares *found, uint32_t *leasts)
{
    size_t pairs = filter->pairs;
    GroupSquares own;
    for (size_t slot = 0; slot < GROUP; slot++)
        own.squares[slot] = filter->slot_roundings[group * GROUP + slot].square;
    for (const uint16_t *row = rows; row < rows + count; row += ROWS_AT_ONCE) {
        const Pair *starts[2 * ROWS_AT_ONCE];
        for (size_t i = 0; i < 2 * ROWS_AT_ONCE; i++)
            starts[i] = (const Pair *)filter->rows + (first + row[i]) * pairs;
        for (size_t slot = 0; slot < GROUP; slot += FLOAT_LANES) {
            Uints products[ROWS_AT_ONCE];
            multiply(starts, filter->packed + group * pairs * GROUP + slot, pairs, products);
            for (size_t i = 0; i < ROWS_AT_ONCE; i++)
                *(Uints *)&found[row[i]].squares[slot] =
                    *(const Uints *)&own.squares[slot] +
                    filter->row_roundings[first + row[i]].square - 2 * products[i];
        }
        for (size_t i = 0; i < ROWS_AT_ONCE; i++) {
            uint32_t least = UINT32_MAX;
            for (size_t slot = 0; slot < GROUP; slot++)
                least = MIN(least, found[row[i]].squares[slot]);
            leasts[row[i]] = least;
        }
    }
}

static uint32_t *groups_within(const IntegerFilter *filter, const float *lowers, float upper,
                               uint32_t *groups, float *beyond)
{
    Ints lanes;
    for (int lane = 0; lane < FLOAT_LANES; lane++)
        lanes[lane] = lane;
    Floats least = floats_all(FLT_MAX);
    for (uint32_t first = 0; first < filter->groups; first += FLOAT_LANES) {
        Floats lower =
            *(const Floats *)&lowers[first] * BELOW - *(const Floats *)&filter->drifts[first];
        Ints present = lanes < (int32_t)(filter->groups - first);
        Ints outside = lower > upper;
        least = floats_min(least, floats_select(present & outside, lower, least));
        for (uint32_t bits = ints_bits(present & ~outside); bits; bits &= bits - 1)
            *groups++ = first + (uint32_t)__builtin_ctz(bits);
    }
    float nearest = FLT_MAX;
#pragma omp simd reduction(min : nearest)
    for (int lane = 0; lane < FLOAT_LANES; lane++)
        nearest = MIN(nearest, least[lane]);
    *beyond = nearest;
    return groups;
}

const IntegerKernels SIMD_NAME(integer_kernels) = {
    .round = round_point, .measure = measure, .groups_within = groups_within, .estimate = estimate};

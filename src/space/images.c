#include "space/space.h"

#include "space/sample.h"

enum {
    SHORTEST_SIDE = 6,
    LONGEST_SIDE = 256,
    FEWEST_ROWS = 8,
    SAMPLE_ROWS = 256,
    SHORTEST_SERIES = 12
};

// The mean squared difference of neighbours is below this part of that of distant pixels.
static const double likeness = 0.8;
static const double series_likeness = 0.45; // stricter, since related columns often stand together

// Each feature less its mean, so that features of like size do not pass for neighbours.
static Matrix centred_sample(Matrix values, ImageRows *images)
{
    Matrix sample = matrix_new(MIN(values.rows, SAMPLE_ROWS), values.columns);
    g_autofree uint32_t *rows = sample_rows(values.rows, sample.rows);
    g_autofree double *means = g_new0(double, sample.columns);
    matrix_gather(sample, values, rows);
    for (size_t i = 0; i < matrix_size(sample); i++) {
        means[i % sample.columns] += sample.values[i] / (double)sample.rows;
        images->low = MIN(images->low, sample.values[i]);
        images->high = MAX(images->high, sample.values[i]);
    }
    for (size_t i = 0; i < matrix_size(sample); i++)
        sample.values[i] -= means[i % sample.columns];
    return sample;
}

// Between pixels so far apart, beside their own variance: 1 if they are unrelated, 0 if equal.
static double unlikeness(Matrix sample, size_t side, size_t across, size_t down)
{
    double differences = 0;
    double squares = 0;
    for (size_t row = 0; row < sample.rows; row++) {
        for (size_t y = 0; y + down < sample.columns / side; y++) {
            for (size_t x = 0; x + across < side; x++) {
                double own = matrix_row(sample, row)[y * side + x];
                double other = matrix_row(sample, row)[(y + down) * side + x + across];
                differences += (own - other) * (own - other);
                squares += own * own + other * other;
            }
        }
    }
    return differences / squares;
}

ImageRows image_rows_find(Matrix values)
{
    size_t side = (size_t)sqrt((double)values.columns);
    if (side * side != values.columns || side < SHORTEST_SIDE || side > LONGEST_SIDE ||
        values.rows < FEWEST_ROWS)
        return (ImageRows){0};
    ImageRows images = {.side = side, .low = INFINITY, .high = -INFINITY};
    g_auto(Matrix) sample = centred_sample(values, &images);
    double near = fmax(unlikeness(sample, side, 1, 0), unlikeness(sample, side, 0, 1));
    double far = fmin(unlikeness(sample, side, side / 2, 0), unlikeness(sample, side, 0, side / 2));
    return near < likeness * fmin(far, 1) ? images : (ImageRows){0};
}

// A series is an image of one line.
bool rows_are_series(Matrix values)
{
    size_t length = values.columns;
    if (length < SHORTEST_SERIES || values.rows < FEWEST_ROWS)
        return false;
    g_auto(Matrix) sample = centred_sample(values, &(ImageRows){0});
    double far =
        fmax(unlikeness(sample, length, length / 2, 0), unlikeness(sample, length, length / 3, 0));
    return unlikeness(sample, length, 1, 0) < series_likeness * fmin(far, 1);
}

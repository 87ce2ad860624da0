#include "scene/mixture/bells.h"

// The palette has each cluster's own colour, and then for each ordered pair the steps from there to
// half and half. With more clusters than MOST_BLENDED, a blend would look like a third cluster.
enum { BLEND_STEPS = 8, MOST_BLENDED = 64, SLICE_ROWS = 1 << 16 };

static size_t blend_place(size_t k, size_t first, size_t second, size_t step)
{
    return step == 0 || k > MOST_BLENDED ? first
                                         : k + (first * k + second) * BLEND_STEPS + step - 1;
}

uint32_t *blends_of_rows(const Mixture *mixture, Matrix points)
{
    uint32_t *places = labels_new(points.rows);
    g_autofree TopShares *tops = g_new(TopShares, MIN(points.rows, SLICE_ROWS));
    for (size_t first = 0; first < points.rows; first += SLICE_ROWS) {
        Matrix slice = matrix_slice_at_most(points, first, SLICE_ROWS);
        mixture_top_shares(mixture, slice, tops);
        for (size_t row = 0; row < slice.rows; row++) {
            const TopShares *top = &tops[row];
            float lesser = confine(top->shares[1] / (top->shares[0] + top->shares[1]), 0, 0.5F);
            size_t step = (size_t)lrintf(2 * BLEND_STEPS * lesser);
            places[first + row] = (uint32_t)blend_place(mixture->means.rows, top->clusters[0],
                                                        top->clusters[1], step);
        }
    }
    return places;
}

CloudColours blends_for_cloud(const IterationPicture *picture, const uint32_t *blends)
{
    const Colour *palette = picture->palette;
    size_t k = picture->k;
    if (k > MOST_BLENDED)
        return (CloudColours){blends, palette, k};
    size_t size = k + k * k * BLEND_STEPS;
    Colour *mixed = draw_list_alloc(picture->canvas->list, size * sizeof *mixed);
    for (size_t first = 0; first < k; first++)
        for (size_t second = 0; second < k; second++)
            for (size_t step = 0; step <= BLEND_STEPS; step++)
                mixed[blend_place(k, first, second, step)] =
                    colour_mix(palette[first], palette[second], (float)step / (2 * BLEND_STEPS));
    return (CloudColours){blends, mixed, size};
}

#include "render/cloud.h"

#include <math.h>

enum { SAMPLES = 8192, BINS = 64, SWELL_POWER = 8 };

static const double GOLDEN_FRACTION = 0.6180339887498949;

static Pixel *palette_pixels(const CloudColours *colours)
{
    Pixel *pixels = g_new0(Pixel, colours->palette_size + MAX_LANES);
    for (size_t i = 0; i < colours->palette_size; i++)
        pixels[i] = pixel_of(colours->palette[i]);
    return pixels;
}

static void lay_grid(CloudPlan *plan)
{
    int width = plan->clip.right - plan->clip.left;
    int height = plan->clip.bottom - plan->clip.top;
    int least_size = (int)ceilf(sqrtf((float)width * (float)height / MOST_CELLS));
    plan->cell_size = MAX((int)plan->cloud->stroke, least_size);

    // Cells keep their places while the swell, and so the margin, changes.
    int margin = (int)ceilf(cross_reach(plan->shapes[plan->swell > 1]) / (float)plan->cell_size);
    plan->corner = (Point){(float)(plan->clip.left - margin * plan->cell_size),
                           (float)(plan->clip.top - margin * plan->cell_size)};
    plan->columns = (width - 1) / plan->cell_size + 1 + 2 * margin;
    plan->rows = (height - 1) / plan->cell_size + 1 + 2 * margin;
}

// Counts a sample of the points in a coarse histogram of the grid. Steps of the golden ratio keep
// in time with no order or period of the rows.
static void bin_sample(const CloudPlan *plan, uint16_t bins[BINS * BINS])
{
    const Cloud *cloud = plan->cloud;
    float across = BINS / (float)(plan->columns * plan->cell_size);
    float down = BINS / (float)(plan->rows * plan->cell_size);
    for (int i = 0; i < SAMPLES; i++) {
        double turns = i * GOLDEN_FRACTION;
        size_t row = (size_t)((turns - (int)turns) * (double)cloud->count);
        float position[] = {cloud->x[row], cloud->y[row], cloud->z[row]};
        Point at = project(&cloud->projection, position);
        Point bin = {(at.x - plan->corner.x) * across, (at.y - plan->corner.y) * down};
        if (projection_row(cloud->projection.divisor, position) > 0 &&
            rect_contains((Rect){0, 0, BINS, BINS}, bin))
            bins[(int)bin.y * BINS + (int)bin.x]++;
    }
}

static void survey(CloudPlan *plan)
{
    uint16_t bins[BINS * BINS] = {0};
    bin_sample(plan, bins);

    // A mean of square roots, so that one pile of equal rows does not wash out all the rest.
    float seen = 0;
    float roots = 0;
    for (int bin = 0; bin < BINS * BINS; bin++) {
        seen += (float)bins[bin];
        roots += (float)bins[bin] * sqrtf((float)MAX(bins[bin] - 1, 0));
    }
    float root = roots / MAX(seen, 1);
    float points_per_sample = (float)plan->cloud->count / SAMPLES;
    float cells_per_bin = (float)plan->columns * (float)plan->rows / (BINS * BINS);
    plan->usual_density = MAX(root * root, 1) * points_per_sample / cells_per_bin;

    float crowding = sqrtf(seen * points_per_sample / MODEST_COUNT);
    plan->density_share =
        confine((crowding - 1) / (sqrtf((float)DENSE_COUNT / MODEST_COUNT) - 1), 0, 1);
}

CloudPlan cloud_plan(const Item *item)
{
    const Cloud *cloud = item->cloud;
    bool can_change = cloud->before.index && cloud->after.index;
    float swell = can_change ? cloud->swell : 1;
    CloudPlan plan = {
        .cloud = cloud,
        .clip = item->clip,
        .before = palette_pixels(&cloud->before),
        .after = palette_pixels(&cloud->after),
        .shapes = {{cloud->radius, nib_of_width(cloud->stroke)},
                   {cloud->radius * swell, nib_of_width(cloud->stroke * swell)}},
        .can_change = can_change,
        .swell = swell,
        .changed_weight = powf(MAX(swell, 1), SWELL_POWER),
        .shade = cloud->backdrop.green < 128 ? 0xFFFFFFFF : ALPHA_MASK,
    };
    lay_grid(&plan);
    if (cloud->count > MODEST_COUNT)
        survey(&plan);
    return plan;
}

void cloud_plan_clear(CloudPlan *plan)
{
    g_free(plan->before);
    g_free(plan->after);
}

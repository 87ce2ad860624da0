#include "scene/iteration/parts.h"

#include "util/memory.h"

// The seeds so far, and which is nearest to each row.
typedef struct {
    Matrix points, seeds;
    uint32_t *nearest;
    double total; // of the weights
} Weights;

static double weight_of(const Weights *weights, size_t row)
{
    return squared_distance(matrix_row(weights->points, row),
                            matrix_row(weights->seeds, weights->nearest[row]),
                            weights->points.columns);
}

// The caller frees `nearest`.
static Weights weigh_rows(const Scene *scene, size_t picked)
{
    Weights weights = {.points = scene->plot->space->points,
                       .seeds = matrix_slice(scene_step(scene, 0).from, 0, picked),
                       .nearest = labels_new(scene->plot->rows)};
    assign_nearest(weights.points, weights.seeds, weights.nearest);
    for (size_t row = 0; row < weights.points.rows; row++)
        weights.total += weight_of(&weights, row);
    return weights;
}

double seeds_chance_of_row(const Scene *scene, size_t picked, size_t row)
{
    Weights weights = weigh_rows(scene, picked);
    double chance = weight_of(&weights, row) / weights.total;
    memory_free(weights.nearest);
    return chance;
}

static void *shade_by_chance(void *scene, size_t picked)
{
    Weights weights = weigh_rows(scene, picked);
    double full = FULL_SHADE_CHANCE * weights.total / (double)weights.points.rows;
    uint32_t *shades = weights.nearest;
    for (size_t row = 0; row < weights.points.rows; row++)
        shades[row] =
            (uint32_t)lround(fmin(weight_of(&weights, row) / full, 1) * (CHANCE_SHADES - 1));
    return shades;
}

static CloudColours shades_after(const IterationPicture *picture, size_t picked)
{
    static const MemoType type = {shade_by_chance, memory_free};
    const Theme *theme = picture->canvas->theme;
    Colour palest = colour_mix(theme->faint, theme->pane, 0.45F);
    Colour *palette = draw_list_alloc(picture->canvas->list, CHANCE_SHADES * sizeof *palette);
    for (int shade = 0; shade < CHANCE_SHADES; shade++)
        palette[shade] = colour_mix(palest, theme->ink, (float)shade / (CHANCE_SHADES - 1));
    return (CloudColours){scene_recall(picture->canvas, picture->scene, &type, picked), palette,
                          CHANCE_SHADES};
}

// A seed appears among the shades that it was drawn by, and then they change. Before the first and
// after the last, the rows are plain.
void seeds_shade_rows(const IterationPicture *picture, Cloud *cloud)
{
    size_t picked = picture->moment.seeds;
    cloud->blend = ease(picture->moment.seeding, 0.2F, 0.5F);
    if (picked > 1 && cloud->blend < 1)
        cloud->before = shades_after(picture, picked - 1);
    if (picked < picture->k)
        cloud->after = shades_after(picture, picked);
}

#include "scene/iteration/parts.h"

#include "util/memory.h"

// A new reference to the rows, each with the nearest of the seeds so far.
static Clustering *cluster_by_seeds(const Scene *scene, size_t picked)
{
    return iteration_trial(scene, 0, matrix_slice(scene_step(scene, 0).from, 0, picked));
}

// The row's share of their sum of squares.
static double chance_of(const Clustering *seeded, Matrix points, size_t row)
{
    const double *seed = matrix_row(seeded->centres, seeded->labels[row]);
    return squared_distance(matrix_row(points, row), seed, points.columns) / seeded->sse;
}

double seeds_chance_of_row(const Scene *scene, size_t picked, size_t row)
{
    g_autoptr(Clustering) seeded = cluster_by_seeds(scene, picked);
    return chance_of(seeded, scene->plot->space->points, row);
}

static void *shade_by_chance(void *scene, size_t picked)
{
    Matrix points = ((const Scene *)scene)->plot->space->points;
    g_autoptr(Clustering) seeded = cluster_by_seeds(scene, picked);
    double full = FULL_SHADE_CHANCE / (double)points.rows;
    uint32_t *shades = labels_new(points.rows);
    for (size_t row = 0; row < points.rows; row++)
        shades[row] =
            (uint32_t)lround(fmin(chance_of(seeded, points, row) / full, 1) * (CHANCE_SHADES - 1));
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

#include "scene/dbscan/shading.h"

#include "method/dbscan/dbscan.h"
#include "util/memory.h"

enum { NOISE_ALPHA = 110 }; // under half, so that noise never hides a cluster

static const float border_paleness = 0.5F;

// Takes over the labels, in which k marks a row that is in no cluster.
static Shading *shading_new(const Fit *fit, uint32_t *labels, size_t k, double eps)
{
    const Density *density = ((const DbscanCourse *)fit->state)->density;
    Shading *shading = g_new(Shading, 1);
    *shading = (Shading){
        .k = k,
        .index = labels,
        .sizes = g_new0(size_t, k + 1),
        .class_counts = cluster_class_counts(space_observations(fit->space), labels, k),
    };
    for (size_t row = 0; row < density->rows; row++) {
        uint32_t label = labels[row];
        bool core = density_core_distance(density, row) <= eps;
        Shade shade = label < k ? (core ? SHADE_CORE : SHADE_BORDER)
                      : core    ? SHADE_WAITING_CORE
                                : SHADE_LOOSE;
        shading->sizes[label]++;
        shading->counts[shade]++;
        shading->index[row] = shade + (label < k ? 2 * label : 0);
    }
    return shading;
}

static void *shading_of_step(void *scene, size_t step)
{
    const Fit *fit = &((Scene *)scene)->analysis->fit;
    const DbscanCourse *course = fit->state;
    return shading_new(fit, dbscan_labels_at(course, step), course->dbscan->k, course->dbscan->eps);
}

Shading *shading_of_trial(const Fit *fit, double eps, const Clustering *trial)
{
    size_t rows = fit->space->points.rows;
    uint32_t *labels = labels_new(rows);
    for (size_t row = 0; row < rows; row++)
        labels[row] = trial ? trial->labels[row] : 0;
    return shading_new(fit, labels, trial ? trial->k : 0, eps);
}

void shading_free(void *data)
{
    Shading *shading = data;
    memory_free(shading->index);
    g_free(shading->sizes);
    g_free(shading->class_counts);
    g_free(shading);
}

const MemoType step_shadings = {shading_of_step, shading_free};

Colour shade_colour(const Theme *theme, Shade shade, Colour cluster)
{
    Colour paper = theme->background;
    paper.alpha = cluster.alpha;
    Colour noise = theme->muted;
    noise.alpha = NOISE_ALPHA;
    const Colour colours[] = {
        [SHADE_LOOSE] = noise,
        [SHADE_WAITING_CORE] = colour_mix(theme->muted, theme->ink, 0.15F),
        [SHADE_CORE] = cluster,
        [SHADE_BORDER] = colour_mix(cluster, paper, border_paleness),
    };
    return colours[shade];
}

CloudColours shading_colours(const Canvas *canvas, const Shading *shading, const Colour *clusters)
{
    size_t size = SHADE_CORE + 2 * shading->k;
    Colour *palette = draw_list_alloc(canvas->list, size * sizeof *palette);
    for (Shade shade = 0; shade < SHADE_CORE; shade++)
        palette[shade] = shade_colour(canvas->theme, shade, canvas->theme->ink);
    for (size_t cluster = 0; cluster < shading->k; cluster++)
        for (Shade shade = SHADE_CORE; shade <= SHADE_BORDER; shade++)
            palette[shade + 2 * cluster] = shade_colour(canvas->theme, shade, clusters[cluster]);
    return (CloudColours){.index = shading->index, .palette = palette, .palette_size = size};
}

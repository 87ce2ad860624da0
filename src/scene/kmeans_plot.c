#include "scene/kmeans_plot.h"

#include "scene/axes.h"
#include "scene/marks.h"
#include "scene/regions.h"

#include <math.h>

enum { MOST_TRAIL_STEPS = 3000, MOST_SWOLLEN = 2000 };

// What the layers of one plot share.
typedef struct {
    const Stage *stage;
    const Lens *lens;
    const KmeansShot *shot;
    const Moment *moment;
    size_t k;
    const Colour *palette;
    Spot *centres;
} Picture;

typedef enum { LAYER_HALO, LAYER_INK } Layer;

Matrix moment_centres(const Moment *moment, double *values)
{
    const Iteration *now = moment->now;
    bool jumping = moment->before && moment->arrived < 1;
    Matrix from = jumping ? moment->before->centres : now->from;
    Matrix to = jumping ? now->from : now->centres;
    double amount = jumping ? moment->arrived : moment->moved;
    for (size_t i = 0; i < to.rows * to.columns; i++)
        values[i] =
            amount < 1 ? from.values[i] + amount * (to.values[i] - from.values[i]) : to.values[i];
    return (Matrix){values, to.rows, to.columns};
}

static CloudColours colours_of(const Picture *picture, size_t index)
{
    g_autoptr(Assignment) assignment = kmeans_scene_assignment(picture->shot->scene, index);
    return assignment_colours(assignment, picture->stage, picture->palette);
}

// How much larger the rows that changed are drawn. When many did, they stand out with less; and in
// a box, thousands drawn over the rest would hide the clusters in front of them.
static float swell_of(const Picture *picture, size_t index, float amount)
{
    const Plot *plot = picture->lens->plot;
    size_t moved = run_iteration(picture->shot->scene->run, index)->moved;
    if (plot->axes == VIEW_AXES && moved > MOST_SWOLLEN)
        return 1;
    return 1 + amount * mix(0.8F, 0.3F, ease((float)moved / (float)plot->rows, 0.05F, 0.3F));
}

// The rows go from one iteration's colours to the next's. Just before, those that changed last
// time shrink back.
static void colour_by_cluster(const Picture *picture, Cloud *cloud)
{
    const Moment *moment = picture->moment;
    bool settling = moment->before && moment->settled < 1;
    size_t index = moment->index - settling;
    if (index > 0) {
        cloud->before = colours_of(picture, index - 1);
        cloud->swell = swell_of(picture, index, settling ? 1 - moment->settled : moment->assigned);
    }
    cloud->after = colours_of(picture, index);
    cloud->blend = settling ? 1 : moment->assigned;
}

static void draw_spokes(const Picture *picture, const Cloud *cloud)
{
    const Lens *lens = picture->lens;
    const CloudColours *colours = cloud->blend > 0.5F ? &cloud->after : &cloud->before;
    size_t stride = (lens->plot->rows + MOST_SPOKES - 1) / MOST_SPOKES;
    float opacity = lens->plot->rows < 100 ? 0.5F : 0.22F;
    for (size_t row = 0; colours->index && row < lens->plot->rows; row += stride) {
        uint32_t cluster = colours->index[row];
        draw_line(picture->stage->list, lens_project(lens, plot_row_spot(lens->plot, row)),
                  lens_project(lens, picture->centres[cluster]), px(picture->stage, 1),
                  colour_fade(picture->palette[cluster], opacity));
    }
}

static void draw_rows(const Picture *picture)
{
    const KmeansShot *shot = picture->shot;
    Cloud cloud = marks_cloud(picture->stage, picture->lens);
    if (shot->trial)
        cloud.before = cloud.after =
            assignment_colours(shot->trial->assignment, picture->stage, picture->palette);
    else
        colour_by_cluster(picture, &cloud);
    if (shot->view.spokes)
        draw_spokes(picture, &cloud);
    if (shot->view.by_class && shot->scene->plot->classes)
        cloud.before = cloud.after = marks_class_colours(picture->stage, shot->scene->plot);
    draw_cloud(picture->stage->list, &cloud);
}

// Extends a trail from *at, unless the step is too short to see. A jump is dashed.
static void extend_trail(const Picture *picture, Layer layer, Point *at, Spot spot, bool jump)
{
    const Stage *stage = picture->stage;
    float width = fmaxf(marks_centre_radius(stage, picture->k) / 7, 0.8F);
    Point to = lens_project(picture->lens, spot);
    if (point_distance(*at, to) < 3.5F * width)
        return;
    if (layer == LAYER_HALO) {
        draw_line(stage->list, *at, to, 2.8F * width, colour_fade(stage->theme->background, 0.85F));
    } else {
        if (jump)
            stage_dashes(stage, *at, to, width, stage->theme->ink);
        else
            draw_line(stage->list, *at, to, width, stage->theme->ink);
        draw_disc(stage->list, *at, 1.45F * width, stage->theme->ink);
    }
    *at = to;
}

static void draw_trail(const Picture *picture, Layer layer, size_t cluster)
{
    const Plot *plot = picture->lens->plot;
    const Run *run = picture->shot->scene->run;
    const Moment *moment = picture->moment;
    size_t first = moment->index - MIN(moment->index, MOST_TRAIL_STEPS / picture->k);
    Point at = lens_project(
        picture->lens, plot_point_spot(plot, matrix_row(run_iteration(run, first)->from, cluster)));
    for (size_t i = first; i <= moment->index; i++) {
        const Iteration *step = run_iteration(run, i);
        bool past = i < moment->index;
        if (step->arrival != ARRIVAL_MEANS && (past || moment->arrived == 1))
            extend_trail(picture, layer, &at,
                         plot_point_spot(plot, matrix_row(step->from, cluster)), true);
        if (past || moment->moved == 1)
            extend_trail(picture, layer, &at,
                         plot_point_spot(plot, matrix_row(step->centres, cluster)), false);
    }
    extend_trail(picture, layer, &at, picture->centres[cluster],
                 moment->arrived < 1 || picture->shot->trial);
}

static void draw_trails(const Picture *picture)
{
    for (Layer layer = LAYER_HALO; layer <= LAYER_INK; layer++)
        for (size_t cluster = 0; cluster < picture->k; cluster++)
            if (picture->palette[cluster].alpha == 255)
                draw_trail(picture, layer, cluster);
}

// A ring spreads from each seed as it appears.
static void draw_ripples(const Picture *picture)
{
    float amount = ease((float)picture->moment->phase, -0.05F, PLAYHEAD_SEEDED);
    float radius = marks_centre_radius(picture->stage, picture->k);
    for (size_t cluster = 0; cluster < picture->k && amount < 1; cluster++)
        draw_ring(picture->stage->list, lens_project(picture->lens, picture->centres[cluster]),
                  radius * (1 + 3 * amount), radius / 4,
                  colour_fade(picture->palette[cluster], 1 - amount));
}

void kmeans_plot_draw(const Stage *stage, const Lens *lens, const KmeansShot *shot,
                      const Moment *moment)
{
    size_t k = moment->now->from.rows;
    double *values = draw_list_alloc(stage->list, k * moment->now->from.columns * sizeof *values);
    Matrix centres = shot->trial ? shot->trial->centres : moment_centres(moment, values);
    Picture picture = {stage,
                       lens,
                       shot,
                       moment,
                       k,
                       marks_palette(stage, k, shot->view.only_cluster),
                       draw_list_alloc(stage->list, k * sizeof(Spot))};
    for (size_t cluster = 0; cluster < k; cluster++)
        picture.centres[cluster] = plot_point_spot(lens->plot, matrix_row(centres, cluster));

    bool seeding = !moment->before;
    axes_draw(stage, lens);
    regions_draw(stage, lens, centres, picture.palette,
                 seeding && !shot->trial ? moment->assigned : 1);
    draw_rows(&picture);
    // Every centre is then inside the frame, but its rim may not be.
    if (lens->whole)
        draw_clip(stage->list, lens->area);
    marks_names(stage, lens);
    if (shot->view.trails)
        draw_trails(&picture);
    if (shot->view.loadings)
        marks_loadings(stage, lens);
    if (seeding)
        draw_ripples(&picture);
    marks_centres(stage, lens, picture.centres, picture.palette, k,
                  seeding ? mix(0.45F, 1, moment->arrived) : 1);
    draw_unclip(stage->list);
}

#include "scene/kmeans/plot.h"

#include "scene/plot/axes.h"
#include "scene/plot/marks.h"
#include "scene/plot/regions.h"

#include <math.h>

enum { MOST_TRAIL_STEPS = 3000, MOST_SWOLLEN = 2000 };

// What the layers of one plot share.
typedef struct {
    const Canvas *canvas;
    const Viewport *viewport;
    const Frame *frame;
    const Moment *moment;
    size_t k;
    const Colour *palette;
    Spot *centres;
} Picture;

typedef enum { LAYER_HALO, LAYER_INK } Layer;

static CloudColours colours_of(const Picture *picture, size_t index)
{
    g_autoptr(Clustering) clustering = analysis_clustering(picture->frame->scene->analysis, index);
    return marks_cluster_colours(picture->canvas, clustering, picture->palette);
}

// How much larger the rows that changed are drawn. When many did, they stand out with less; and in
// a box, thousands drawn over the rest would hide the clusters in front of them.
static float swell_of(const Picture *picture, size_t index, float amount)
{
    const Plot *plot = picture->viewport->plot;
    size_t moved = run_iteration(scene_run(picture->frame->scene), index)->moved;
    if (plot->axes == VIEW_AXES && moved > MOST_SWOLLEN)
        return 1;
    return 1 + amount * mix(0.8F, 0.3F, ease((float)moved / (float)plot->rows, 0.05F, 0.3F));
}

// The rows go from one iteration's colours to the next's. Just before, those that changed last
// time shrink back.
static void colour_by_cluster(const Picture *picture, Cloud *cloud)
{
    const Moment *moment = picture->moment;
    bool shrinking = moment->before && moment->shrunk < 1;
    size_t index = moment->index - shrinking;
    if (index > 0) {
        cloud->before = colours_of(picture, index - 1);
        cloud->swell = swell_of(picture, index, shrinking ? 1 - moment->shrunk : moment->assigned);
    }
    cloud->after = colours_of(picture, index);
    cloud->blend = shrinking ? 1 : moment->assigned;
}

static void draw_spokes(const Picture *picture, const Cloud *cloud)
{
    const Viewport *viewport = picture->viewport;
    const CloudColours *colours = cloud->blend > 0.5F ? &cloud->after : &cloud->before;
    size_t stride = (viewport->plot->rows + MOST_SPOKES - 1) / MOST_SPOKES;
    float opacity = viewport->plot->rows < 100 ? 0.5F : 0.22F;
    for (size_t row = 0; colours->index && row < viewport->plot->rows; row += stride) {
        uint32_t cluster = colours->index[row];
        draw_line(picture->canvas->list,
                  viewport_project(viewport, plot_row_spot(viewport->plot, row)),
                  viewport_project(viewport, picture->centres[cluster]), px(picture->canvas, 1),
                  colour_fade(picture->palette[cluster], opacity));
    }
}

static void draw_rows(const Picture *picture)
{
    const Frame *frame = picture->frame;
    Cloud cloud = marks_cloud(picture->canvas, picture->viewport);
    if (frame->drag.trial)
        cloud.before = cloud.after =
            marks_cluster_colours(picture->canvas, frame->drag.trial, picture->palette);
    else
        colour_by_cluster(picture, &cloud);
    if (frame->view.spokes)
        draw_spokes(picture, &cloud);
    if (frame->view.by_class && frame->scene->plot->classes)
        cloud.before = cloud.after = marks_class_colours(picture->canvas, frame->scene->plot);
    draw_cloud(picture->canvas->list, &cloud);
}

// Extends a trail from *at, unless the step is too short to see. A jump is dashed.
static void extend_trail(const Picture *picture, Layer layer, Point *at, Spot spot, bool jump)
{
    const Canvas *canvas = picture->canvas;
    float width = fmaxf(marks_centre_radius(canvas, picture->k) / 7, 0.8F);
    Point to = viewport_project(picture->viewport, spot);
    if (point_distance(*at, to) < 3.5F * width)
        return;
    if (layer == LAYER_HALO) {
        draw_line(canvas->list, *at, to, 2.8F * width,
                  colour_fade(canvas->theme->background, 0.85F));
    } else {
        if (jump)
            canvas_dashes(canvas, *at, to, width, canvas->theme->ink);
        else
            draw_line(canvas->list, *at, to, width, canvas->theme->ink);
        draw_disc(canvas->list, *at, 1.45F * width, canvas->theme->ink);
    }
    *at = to;
}

static void draw_trail(const Picture *picture, Layer layer, size_t cluster)
{
    const Plot *plot = picture->viewport->plot;
    const Run *run = scene_run(picture->frame->scene);
    const Moment *moment = picture->moment;
    size_t first = moment->index - MIN(moment->index, MOST_TRAIL_STEPS / picture->k);
    Point at = viewport_project(
        picture->viewport,
        plot_point_spot(plot, matrix_row(run_iteration(run, first)->from, cluster)));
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
                 moment->arrived < 1 || picture->frame->drag.trial);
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
    float radius = marks_centre_radius(picture->canvas, picture->k);
    for (size_t cluster = 0; cluster < picture->k && amount < 1; cluster++)
        draw_ring(picture->canvas->list,
                  viewport_project(picture->viewport, picture->centres[cluster]),
                  radius * (1 + 3 * amount), radius / 4,
                  colour_fade(picture->palette[cluster], 1 - amount));
}

void kmeans_plot_draw(const Canvas *canvas, const Viewport *viewport, const Frame *frame,
                      const Moment *moment)
{
    size_t k = moment->now->from.rows;
    g_auto(Matrix) own = moment_centres(moment);
    Matrix centres = frame->drag.trial ? frame->drag.trial->centres : own;
    Picture picture = {
        .canvas = canvas,
        .viewport = viewport,
        .frame = frame,
        .moment = moment,
        .k = k,
        .palette = marks_palette(canvas, k, frame->view.only_cluster),
        .centres = marks_spots(canvas, viewport->plot, centres),
    };

    bool seeding = !moment->before;
    axes_draw(canvas, viewport);
    regions_draw(canvas, viewport, centres, picture.palette,
                 seeding && !frame->drag.trial ? moment->assigned : 1);
    draw_rows(&picture);
    // Every centre is then inside the frame, but its rim may not be.
    if (viewport->whole)
        draw_clip(canvas->list, viewport->area);
    marks_names(canvas, viewport);
    if (frame->view.trails)
        draw_trails(&picture);
    if (frame->view.loadings)
        marks_loadings(canvas, viewport);
    if (seeding)
        draw_ripples(&picture);
    marks_centres(canvas, viewport, picture.centres, picture.palette, k,
                  seeding ? mix(0.45F, 1, moment->arrived) : 1);
    draw_unclip(canvas->list);
}

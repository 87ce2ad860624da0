#include "scene/iteration/parts.h"

#include "scene/plot/axes.h"
#include "scene/plot/marks.h"

#include <math.h>

enum { MOST_TRAIL_STEPS = 3000 };

typedef enum { LAYER_HALO, LAYER_INK } Layer;

static void draw_spokes(const IterationPicture *picture)
{
    const Viewport *viewport = picture->viewport;
    const Clustering *clustering = iteration_clustering(picture);
    size_t stride = (viewport->plot->rows + MOST_SPOKES - 1) / MOST_SPOKES;
    float opacity = viewport->plot->rows < 100 ? 0.5F : 0.22F;
    for (size_t row = 0; clustering && row < viewport->plot->rows; row += stride) {
        uint32_t cluster = clustering->labels[row];
        draw_line(picture->canvas->list, viewport_row(viewport, row),
                  viewport_project(viewport, picture->spots[cluster]), px(picture->canvas, 1),
                  colour_fade(picture->palette[cluster], opacity));
    }
}

static bool has_clusters(const IterationPicture *picture)
{
    return picture->moment.joined > 0 || picture->dragged;
}

static void draw_rows(const IterationPicture *picture)
{
    const Plot *plot = picture->scene->plot;
    Cloud cloud = marks_cloud(picture->canvas, picture->viewport);
    bool plain = !marks_by_class(picture->canvas, plot);
    if (space_is_picture(plot->space))
        cloud = photograph_cloud(picture);
    else if (plain && has_clusters(picture))
        picture->type->colour_rows(picture, &cloud);
    else if (plain && scene_picks_seeds(picture->scene))
        seeds_shade_rows(picture, &cloud);
    draw_cloud(picture->canvas->list, &cloud);
}

static Point centre_pixel(const IterationPicture *picture, Matrix centres, size_t cluster)
{
    return viewport_project(picture->viewport,
                            plot_point_spot(picture->scene->plot, matrix_row(centres, cluster)));
}

// Extends a trail from *at, unless the step is too short to see. A jump is dashed.
static void extend_trail(const IterationPicture *picture, Layer layer, Point *at, Point to,
                         bool jump)
{
    const Canvas *canvas = picture->canvas;
    float width = fmaxf(marks_centre_radius(canvas, picture->k) / 7, 0.8F);
    if (point_distance(*at, to) < 3.5F * width)
        return;
    if (layer == LAYER_HALO) {
        draw_line(canvas->list, *at, to, 2.8F * width,
                  colour_fade(canvas->theme->background, 0.85F));
    } else {
        if (jump)
            draw_dashes(canvas->list, *at, to, width, canvas->theme->ink);
        else
            draw_line(canvas->list, *at, to, width, canvas->theme->ink);
        draw_disc(canvas->list, *at, 1.45F * width, canvas->theme->ink);
    }
    *at = to;
}

static void draw_trail(const IterationPicture *picture, Layer layer, size_t cluster)
{
    const Moment *moment = &picture->moment;
    size_t first = moment->index - MIN(moment->index, MOST_TRAIL_STEPS / picture->k);
    Point at = centre_pixel(picture, scene_step(picture->scene, first).from, cluster);
    for (size_t i = first; i <= moment->index; i++) {
        Iteration step = scene_step(picture->scene, i);
        bool past = i < moment->index;
        if (step.arrival != ARRIVAL_MEANS && (past || moment->arrived == 1))
            extend_trail(picture, layer, &at, centre_pixel(picture, step.from, cluster), true);
        if (past || moment->moved == 1)
            extend_trail(picture, layer, &at, centre_pixel(picture, step.centres, cluster), false);
    }
    extend_trail(picture, layer, &at, centre_pixel(picture, picture->centres, cluster),
                 moment->arrived < 1 || picture->dragged);
}

static void draw_trails(const IterationPicture *picture)
{
    for (Layer layer = LAYER_HALO; layer <= LAYER_INK; layer++)
        for (size_t cluster = 0; cluster < picture->k; cluster++)
            if (picture->palette[cluster].alpha == 255)
                draw_trail(picture, layer, cluster);
}

// A ring spreads from each seed, from `first` on, as it appears.
static void draw_ripples(const IterationPicture *picture, size_t first)
{
    float amount = ease(picture->moment.seeding, -0.2F, 0.95F);
    float radius = marks_centre_radius(picture->canvas, picture->k);
    for (size_t cluster = first; cluster < picture->moment.seeds && amount < 1; cluster++)
        draw_ring(picture->canvas->list,
                  viewport_project(picture->viewport, picture->spots[cluster]),
                  radius * (1 + 3 * amount), radius / 4,
                  colour_fade(picture->palette[cluster], 1 - amount));
}

// Seeds that come together grow. Those that come in turn have the size that they will keep.
static void draw_centres(const IterationPicture *picture)
{
    const Canvas *canvas = picture->canvas;
    const Moment *moment = &picture->moment;
    float size =
        marks_centre_radius(canvas, picture->k) / marks_centre_radius(canvas, moment->seeds);
    if (moment->index == 0) {
        bool in_turn = scene_picks_seeds(picture->scene);
        draw_ripples(picture, in_turn ? moment->seeds - 1 : 0);
        size *= in_turn ? 1 : mix(0.45F, 1, moment->arrived);
    }
    marks_centres(canvas, picture->viewport, picture->spots, picture->palette, moment->seeds, size);
}

void iteration_plot_draw(const IterationPicture *picture)
{
    const Canvas *canvas = picture->canvas;
    const Viewport *viewport = picture->viewport;
    axes_draw(canvas, viewport);
    if (has_clusters(picture))
        picture->type->draw_behind(picture);
    if (picture->frame->view.spokes)
        draw_spokes(picture);
    draw_rows(picture);
    if (picture->type->draw_in_front)
        picture->type->draw_in_front(picture);
    axes_widen_clip(canvas, viewport);
    if (picture->frame->view.trails)
        draw_trails(picture);
    draw_centres(picture);
    marks_labels(canvas, viewport);
    draw_unclip(canvas->list);
}

#include "scene/plot/marks.h"

#include "scene/plot/axes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FADED_ALPHA = 45, NOISE_ALPHA = 100, MOST_KEPT_IN_SIGHT = 100, LEAST_NUMBERED_RADIUS = 6 };
enum { LEAST_RIM = 2 };

static const float halo = 1.24F; // a centre with its rims, in its own radius

Cloud marks_cloud(const Canvas *canvas, const Viewport *viewport)
{
    const Plot *plot = viewport->plot;
    float room = viewport->zoom * viewport->area.height / px(canvas, 590);
    float crowd = (float)plot->rows / fminf(room * room, 100);
    float radius = CLAMP(3.3F * powf(768 / crowd, 0.135F), 1.25F, 5.5F);
    float crowded = ease(log10f(crowd), 3.3F, 4.5F);
    CloudColours plain = {.palette = &canvas->theme->faint, .palette_size = 1};
    return (Cloud){
        .x = plot->spots[0],
        .y = plot->spots[1],
        .z = plot->spots[2],
        .count = plot->rows,
        .id = plot->spots_id,
        .projection = viewport->projection,
        .radius = fmaxf(px(canvas, radius), 1),
        .stroke = fmaxf(px(canvas, 0.35F + 0.4F * radius), 0.7F),
        .haze = viewport->axes == VIEW_AXES ? mix(0.36F, 0.25F, crowded) : 0,
        .grain = 0.3F * crowded,
        .backdrop = canvas->theme->pane,
        .before = plain,
        .after = plain,
        .swell = 1,
    };
}

const Colour *marks_palette(const Canvas *canvas, size_t k, size_t only)
{
    Colour *palette = draw_list_alloc(canvas->list, (k + 1) * sizeof *palette);
    palette[k] = canvas->theme->faint;
    for (size_t cluster = 0; cluster < k; cluster++) {
        palette[cluster] = theme_cluster(canvas->theme, cluster);
        if (only > 0 && only <= k && cluster != only - 1)
            palette[cluster].alpha = FADED_ALPHA;
    }
    return palette;
}

CloudColours marks_cluster_colours(const Canvas *canvas, Clustering *clustering,
                                   const Colour *palette)
{
    draw_list_keep(canvas->list, clustering_ref(clustering), (GDestroyNotify)clustering_unref);
    if (clustering->noise > 0) {
        size_t bytes = (clustering->k + 1) * sizeof *palette;
        Colour *with_noise = memcpy(draw_list_alloc(canvas->list, bytes), palette, bytes);
        with_noise[clustering->k] = canvas->theme->muted;
        with_noise[clustering->k].alpha = NOISE_ALPHA;
        palette = with_noise;
    }
    return (CloudColours){.index = clustering->labels,
                          .id = clustering->id,
                          .palette = palette,
                          .palette_size = clustering->k + (clustering->noise > 0)};
}

CloudColours marks_class_colours(const Canvas *canvas, const Plot *plot)
{
    size_t count = plot->space->dataset->table->class_count;
    Colour *palette = draw_list_alloc(canvas->list, (count + 1) * sizeof *palette);
    for (size_t kind = 0; kind < count; kind++)
        palette[kind] = theme_class(canvas->theme, kind);
    palette[count] = canvas->theme->faint;
    return (CloudColours){.index = plot->classes,
                          .id = plot->classes_id,
                          .palette = palette,
                          .palette_size = count + 1};
}

Spot *marks_spots(const Canvas *canvas, const Plot *plot, Matrix points)
{
    Spot *spots = draw_list_alloc(canvas->list, points.rows * sizeof *spots);
    for (size_t i = 0; i < points.rows; i++)
        spots[i] = plot_point_spot(plot, matrix_row(points, i));
    return spots;
}

float marks_centre_radius(const Canvas *canvas, size_t k)
{
    return px(canvas, CLAMP(k < 100 ? 17 * powf((float)k, -0.17F) : 50 / sqrtf((float)k), 3, 14));
}

typedef struct {
    float key;
    size_t index;
} Ranked;

static int by_falling_key(const void *a, const void *b)
{
    const Ranked *first = a;
    const Ranked *second = b;
    if (first->key != second->key)
        return first->key > second->key ? -1 : 1;
    return first->index < second->index ? -1 : 1;
}

typedef struct {
    Point at;
    float radius;
} Disc;

// A centre behind another grows, until a crescent of it shows.
static void keep_in_sight(Disc *discs, size_t count)
{
    for (size_t far = count; count <= MOST_KEPT_IN_SIGHT && far-- > 0;) {
        float own = discs[far].radius;
        for (size_t near = far + 1; near < count; near++) {
            float needed =
                halo * discs[near].radius + own / 2 - point_distance(discs[far].at, discs[near].at);
            discs[far].radius = CLAMP(needed, discs[far].radius, 2.6F * own);
        }
    }
}

static float nominal_radius(const Canvas *canvas, const Viewport *viewport, size_t k, float size)
{
    float room = viewport->labelled ? CLAMP(viewport->area.height / px(canvas, 520), 0.7F, 1) : 1;
    return size * room * marks_centre_radius(canvas, k);
}

// Two rims, one dark and one light, set a centre off from any cloud around it.
static void draw_centre(const Canvas *canvas, Disc disc, float rim, Colour colour, size_t number)
{
    Colour paper = canvas->theme->background;
    float presence = colour.alpha == 255 ? 1 : 0.3F;
    colour.alpha = 255;
    rim = fmaxf(rim, px(canvas, LEAST_RIM));
    draw_disc(canvas->list, disc.at, disc.radius + rim, colour_fade(paper, presence));
    draw_disc(canvas->list, disc.at, disc.radius + rim / 2,
              colour_mix(paper, canvas->theme->ink, presence));
    bool legible = disc.radius >= px(canvas, LEAST_NUMBERED_RADIUS);
    canvas_badge(canvas, disc.at, disc.radius, colour_mix(paper, colour, presence),
                 legible ? number : 0);
}

// Whether a nearer centre lies over this one's number.
static bool is_covered(const Disc *discs, size_t count, size_t index)
{
    for (size_t near = index + 1; count <= MOST_KEPT_IN_SIGHT && near < count; near++)
        if (point_distance(discs[index].at, discs[near].at) <
            halo * discs[near].radius + 0.55F * discs[index].radius)
            return true;
    return false;
}

void marks_centres(const Canvas *canvas, const Viewport *viewport, const Spot *spots,
                   const Colour *palette, size_t k, float size)
{
    if (k == 0)
        return;
    Ranked *order = draw_list_alloc(canvas->list, k * sizeof *order);
    for (size_t i = 0; i < k; i++)
        order[i] = (Ranked){viewport_depth(viewport, spots[i]), i};
    qsort(order, k, sizeof *order, by_falling_key);

    float nominal = nominal_radius(canvas, viewport, k, size);
    Disc *discs = draw_list_alloc(canvas->list, k * sizeof *discs);
    for (size_t i = 0; i < k; i++)
        discs[i] = (Disc){viewport_project(viewport, spots[order[i].index]),
                          nominal * (1 - 0.12F * order[i].key)};
    keep_in_sight(discs, k);

    for (size_t i = 0; i < k; i++) {
        size_t cluster = order[i].index;
        bool numbered = rect_contains(viewport->frame, discs[i].at) && !is_covered(discs, k, i);
        outlier_mark(canvas, viewport, spots[cluster], halo * discs[i].radius);
        draw_centre(canvas, discs[i], (halo - 1) * nominal, palette[cluster],
                    numbered ? cluster + 1 : 0);
    }
}

void marks_centre(const Canvas *canvas, const Viewport *viewport, Spot spot, Colour colour,
                  size_t number, float size)
{
    float radius = nominal_radius(canvas, viewport, 1, size);
    Disc disc = {viewport_project(viewport, spot),
                 radius * (1 - 0.12F * viewport_depth(viewport, spot))};
    outlier_mark(canvas, viewport, spot, halo * disc.radius);
    draw_centre(canvas, disc, (halo - 1) * radius, colour, number);
}

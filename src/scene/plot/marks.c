#include "scene/plot/marks.h"

#include "scene/plot/axes.h"
#include "util/keyed.h"

enum { FADED_ALPHA = 45, NOISE_ALPHA = 100, MOST_KEPT_IN_SIGHT = 100, LEAST_NUMBERED_RADIUS = 6 };
enum { MOST_NUMBERED_BESIDE = 24, LEAST_RADIUS = 3, MOST_UNCOVERED_ROWS = 1000 };

static const float halo = 1.24F; // a centre with its rims, in its own radius

static CloudColours class_colours(const Canvas *canvas, const Plot *plot)
{
    size_t count = plot->class_count;
    Colour *palette = draw_list_alloc(canvas->list, (count + 1) * sizeof *palette);
    for (size_t kind = 0; kind < count; kind++)
        palette[kind] = theme_class(canvas->theme, kind);
    palette[count] = canvas->theme->faint;
    return (CloudColours){.index = plot->classes, .palette = palette, .palette_size = count + 1};
}

Cloud marks_cloud(const Canvas *canvas, const Viewport *viewport)
{
    const Plot *plot = viewport->plot;
    float room = viewport->zoom * viewport->area.height / px(canvas, 590);
    float crowd = (float)plot->rows / fminf(room * room, 100);
    float radius = CLAMP(3.3F * powf(768 / crowd, 0.135F), 1.25F, 5.5F);
    float crowded = ease(log10f(crowd), 3.3F, 4.5F);
    CloudColours colours =
        marks_by_class(canvas, plot)
            ? class_colours(canvas, plot)
            : (CloudColours){.palette = &canvas->theme->faint, .palette_size = 1};
    return (Cloud){
        .x = plot->spots[0],
        .y = plot->spots[1],
        .z = plot->spots[2],
        .count = plot->rows,
        .projection = viewport->projection,
        .radius = fmaxf(px(canvas, radius), 1),
        .stroke = fmaxf(px(canvas, 0.35F + 0.4F * radius), 0.7F),
        .haze = viewport->axes == VIEW_AXES ? mix(0.36F, 0.25F, crowded) : 0,
        .grain = 0.3F * crowded,
        .backdrop = canvas->theme->pane,
        .before = colours,
        .after = colours,
        .swell = 1,
    };
}

void marks_rows(const Canvas *canvas, const Viewport *viewport, CloudColours colours)
{
    Cloud cloud = marks_cloud(canvas, viewport);
    if (!marks_by_class(canvas, viewport->plot))
        cloud.before = cloud.after = colours;
    draw_cloud(canvas->list, &cloud);
}

Colour *marks_palette(const Canvas *canvas, size_t k, size_t only)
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
        Colour *with_noise =
            draw_list_copy(canvas->list, palette, (clustering->k + 1) * sizeof *palette);
        with_noise[clustering->k] = canvas->theme->muted;
        with_noise[clustering->k].alpha = NOISE_ALPHA;
        palette = with_noise;
    }
    return (CloudColours){.index = clustering->labels,
                          .palette = palette,
                          .palette_size = clustering->k + (clustering->noise > 0)};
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
    return px(canvas, CLAMP(k < 100 ? 13 * powf((float)k, -0.11F) : 50 / sqrtf((float)k), 3, 12));
}

typedef struct {
    Spot spot;
    Point at;
    float radius;
    size_t cluster;
    float rows, spread; // of the rows nearest to it: their number, and their distances' sum
} Disc;

// A centre shrinks until most of its cluster shows round it, unless that is one row.
static void uncover_rows(const Canvas *canvas, const Viewport *viewport, Disc *discs, size_t count)
{
    for (size_t row = 0; row < viewport->plot->rows; row++) {
        Point at = viewport_row(viewport, row);
        Disc *nearest = discs;
        for (Disc *disc = discs + 1; disc < discs + count; disc++)
            if (point_distance(at, disc->at) < point_distance(at, nearest->at))
                nearest = disc;
        nearest->rows++;
        nearest->spread += point_distance(at, nearest->at);
    }
    for (Disc *disc = discs; disc < discs + count; disc++)
        if (disc->rows > 1)
            disc->radius = fminf(disc->radius,
                                 fmaxf(0.5F * disc->spread / disc->rows, px(canvas, LEAST_RADIUS)));
}

// A centre behind another grows, until a crescent of it shows.
static void keep_in_sight(Disc *discs, size_t count)
{
    for (size_t far = count; far-- > 0;) {
        float own = discs[far].radius;
        for (size_t near = far + 1; near < count; near++) {
            float needed =
                halo * discs[near].radius + own / 2 - point_distance(discs[far].at, discs[near].at);
            discs[far].radius = CLAMP(needed, discs[far].radius, 2.6F * own);
        }
    }
}

// `size` is its radius in a full plot.
static Disc disc_at(const Canvas *canvas, const Viewport *viewport, Spot spot, float size)
{
    float room = viewport->labelled ? CLAMP(viewport->area.height / px(canvas, 520), 0.7F, 1) : 1;
    return (Disc){.spot = spot,
                  .at = viewport_project(viewport, spot),
                  .radius = size * room * (1 - 0.12F * viewport_depth(viewport, spot))};
}

// Two rims, one dark and one light, set a centre off from any cloud around it.
static void draw_centre(const Canvas *canvas, const Viewport *viewport, Disc disc, Colour colour,
                        size_t number)
{
    Colour paper = canvas->theme->background;
    float presence = colour.alpha == 255 ? 1 : 0.3F;
    float rim = CLAMP((halo - 1) * disc.radius, px(canvas, 1.2F), px(canvas, 3));
    colour.alpha = 255;
    axes_mark_far(canvas, viewport, disc.spot, disc.radius + rim);
    draw_disc(canvas->list, disc.at, disc.radius + rim, colour_fade(paper, presence));
    draw_disc(canvas->list, disc.at, disc.radius + rim / 2,
              colour_mix(paper, canvas->theme->ink, presence));
    bool legible = disc.radius >= px(canvas, LEAST_NUMBERED_RADIUS);
    canvas_badge(canvas, disc.at, disc.radius, colour_mix(paper, colour, presence),
                 legible ? number : 0);
}

// Whether its number can be read on it.
static bool holds_number(const Canvas *canvas, const Disc *disc, const Disc *end)
{
    for (const Disc *near = disc + 1; near < end; near++)
        if (point_distance(disc->at, near->at) < halo * near->radius + 0.55F * disc->radius)
            return false;
    return disc->radius >= px(canvas, LEAST_NUMBERED_RADIUS);
}

void marks_centres(const Canvas *canvas, const Viewport *viewport, const Spot *spots,
                   const Colour *palette, size_t k, float size)
{
    if (k == 0)
        return;
    Keyed *farthest = draw_list_alloc(canvas->list, k * sizeof *farthest);
    for (uint32_t i = 0; i < k; i++)
        farthest[i] = (Keyed){-viewport_depth(viewport, spots[i]), i};
    keyed_rank(farthest, k);
    Disc *discs = draw_list_alloc(canvas->list, k * sizeof *discs);
    for (size_t i = 0; i < k; i++) {
        discs[i] = disc_at(canvas, viewport, spots[farthest[i].index],
                           size * marks_centre_radius(canvas, k));
        discs[i].cluster = farthest[i].index;
    }
    bool few = k <= MOST_KEPT_IN_SIGHT;
    if (few && viewport->plot->rows <= MOST_UNCOVERED_ROWS)
        uncover_rows(canvas, viewport, discs, k);
    if (few)
        keep_in_sight(discs, k);

    for (const Disc *disc = discs; disc < discs + k; disc++) {
        bool numbered = few && rect_contains(viewport->frame, disc->at) &&
                        holds_number(canvas, disc, discs + k);
        draw_centre(canvas, viewport, *disc, palette[disc->cluster],
                    numbered ? disc->cluster + 1 : 0);
    }
    for (const Disc *disc = discs; k <= MOST_NUMBERED_BESIDE && disc < discs + k; disc++)
        if (!holds_number(canvas, disc, discs + k) && palette[disc->cluster].alpha == 255)
            marks_number(canvas, viewport, disc->at, disc->radius, disc->cluster + 1);
}

void marks_centre(const Canvas *canvas, const Viewport *viewport, Spot spot, Colour colour,
                  size_t number, float size)
{
    draw_centre(canvas, viewport,
                disc_at(canvas, viewport, spot, size * marks_centre_radius(canvas, 1)), colour,
                number);
}

#include "scene/plot/marks.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_NAMED_ROWS = 40, MOST_ARROWS = 10, LONGEST_LABEL = 110, FADED_ALPHA = 45 };
enum { MOST_KEPT_IN_SIGHT = 100 };

static const float halo = 1.28F; // a centre with its rims, in its own radius

Cloud marks_cloud(const Canvas *canvas, const Viewport *viewport)
{
    const Plot *plot = viewport->plot;
    float room = viewport->zoom * viewport->area.height / px(canvas, 590);
    float crowd = (float)plot->rows / fminf(room * room, 100);
    float radius = CLAMP(3.0F * powf(768 / crowd, 0.135F), 1.25F, 5.5F);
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
        .haze = plot->axes == VIEW_AXES ? mix(0.4F, 0.25F, crowded) : 0,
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
    return px(canvas, CLAMP(17 * powf((float)k, -0.22F), 3, 11));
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

void marks_centres(const Canvas *canvas, const Viewport *viewport, const Spot *spots,
                   const Colour *palette, size_t k, float size)
{
    Ranked *order = draw_list_alloc(canvas->list, k * sizeof *order);
    for (size_t i = 0; i < k; i++)
        order[i] = (Ranked){viewport_depth(viewport, spots[i]), i};
    qsort(order, k, sizeof *order, by_falling_key);

    float room = viewport->labelled ? fminf(viewport->area.height / px(canvas, 520), 1) : 1;
    float nominal = size * room * marks_centre_radius(canvas, k);
    Disc *discs = draw_list_alloc(canvas->list, k * sizeof *discs);
    for (size_t i = 0; i < k; i++)
        discs[i] = (Disc){viewport_project(viewport, spots[order[i].index]),
                          nominal * (1 - 0.12F * order[i].key)};
    keep_in_sight(discs, k);

    // Two rims, one dark and one light, set a centre off from any cloud around it.
    Colour paper = canvas->theme->background;
    for (size_t i = 0; i < k; i++) {
        Colour colour = palette[order[i].index];
        float presence = colour.alpha == 255 ? 1 : 0.3F;
        colour.alpha = 255;
        float rim = (halo - 1) * nominal;
        draw_disc(canvas->list, discs[i].at, discs[i].radius + rim, colour_fade(paper, presence));
        draw_disc(canvas->list, discs[i].at, discs[i].radius + rim / 2,
                  colour_mix(paper, canvas->theme->ink, presence));
        draw_disc(canvas->list, discs[i].at, discs[i].radius, colour_mix(paper, colour, presence));
    }
}

// A label beside a point. A negative offset puts it on the left.
typedef struct {
    Point at, offset;
    char *text;
    float width;
} Tag;

static int by_height(const void *a, const void *b)
{
    const Tag *first = a;
    const Tag *second = b;
    float gap = (first->at.y + first->offset.y) - (second->at.y + second->offset.y);
    return (gap > 0) - (gap < 0);
}

// Keeps them in the frame, lets each slide down from under those above it, and frees their texts.
static void draw_tags(const Canvas *canvas, const Viewport *viewport, Tag *tags, size_t count,
                      TextStyle style)
{
    Rect frame = rect_inset(viewport->frame, 2);
    style.keeps_end = true;
    style.max_width = px(canvas, LONGEST_LABEL);
    qsort(tags, count, sizeof *tags, by_height);
    for (Tag *tag = tags; tag < tags + count; tag++) {
        tag->width = font_width(tag->text, style);
        Point at = {tag->at.x + tag->offset.x - (tag->offset.x < 0 ? tag->width : 0),
                    tag->at.y + tag->offset.y};
        if (rect_contains(frame, tag->at))
            at.x = fmaxf(fminf(at.x, frame.x + frame.width - tag->width), frame.x);
        for (const Tag *above = tags; above < tag; above++) {
            float overlap =
                fminf(at.x + tag->width - above->at.x, above->at.x + above->width - at.x);
            at.y =
                mix(at.y, fmaxf(at.y, above->at.y + style.size), ease(overlap, -style.size / 2, 0));
        }
        tag->at = at;
        Rect backing = {at.x - 2, at.y - 0.55F * style.size, tag->width + 4, 1.1F * style.size};
        if (style.bold)
            draw_rect(canvas->list, backing, style.size / 4,
                      colour_fade(canvas->theme->background, 0.75F));
        draw_text(canvas->list, at, style, tag->text);
        g_free(tag->text);
    }
}

void marks_names(const Canvas *canvas, const Viewport *viewport)
{
    const Plot *plot = viewport->plot;
    const Dataset *dataset = plot->space->dataset;
    if (!dataset->table->row_names || plot->rows > MOST_NAMED_ROWS || !viewport->labelled)
        return;
    Tag tags[MOST_NAMED_ROWS];
    for (size_t row = 0; row < plot->rows; row++) {
        GString *name = g_string_new(NULL);
        table_append_row_name(dataset->table, dataset_table_row(dataset, row), name);
        tags[row] = (Tag){.at = viewport_project(viewport, plot_row_spot(plot, row)),
                          .offset = {px(canvas, 11), px(canvas, -10)},
                          .text = g_string_free(name, FALSE)};
    }
    draw_tags(canvas, viewport, tags, plot->rows, canvas_note(canvas, ALIGN_LEFT));
}

static void draw_arrow(const Canvas *canvas, Point from, Point to, Colour colour)
{
    float length = point_distance(from, to);
    if (length < 1)
        return;
    Point neck = point_mix(to, from, fminf(px(canvas, 9) / length, 1));
    Point wing = {0.45F * (to.y - neck.y), 0.45F * (neck.x - to.x)};
    Point head[] = {to, {neck.x + wing.x, neck.y + wing.y}, {neck.x - wing.x, neck.y - wing.y}};
    draw_line(canvas->list, from, neck, px(canvas, 3.5F),
              colour_fade(canvas->theme->background, 0.7F));
    draw_line(canvas->list, from, neck, px(canvas, 1.5F), colour);
    draw_polygon(canvas->list, head, G_N_ELEMENTS(head), colour);
}

void marks_loadings(const Canvas *canvas, const Viewport *viewport)
{
    const Plot *plot = viewport->plot;
    const double *loadings = plot->space->loadings;
    size_t features = plot->space->dataset->values.columns;
    if (!loadings)
        return;

    // One length for all, which takes the first arrow to reach a wall almost there.
    double length = INFINITY;
    Ranked *order = draw_list_alloc(canvas->list, features * sizeof *order);
    for (size_t feature = 0; feature < features; feature++) {
        order[feature] = (Ranked){0, feature};
        for (size_t axis = 0; axis < VIEW_AXES; axis++) {
            double weight = loadings[axis * features + feature];
            Range range = plot->ranges[axis];
            order[feature].key += (float)(weight * weight);
            if (weight != 0)
                length = fmin(length, 0.95 * (weight > 0 ? range.high : range.low) / weight);
        }
    }
    qsort(order, features, sizeof *order, by_falling_key);

    Tag tags[MOST_ARROWS];
    for (size_t i = 0; i < MIN(features, MOST_ARROWS); i++) {
        Spot tail;
        Spot tip;
        for (size_t axis = 0; axis < VIEW_AXES; axis++) {
            tail.at[axis] = plot_place(plot, axis, 0);
            tip.at[axis] =
                plot_place(plot, axis, length * loadings[axis * features + order[i].index]);
        }
        Point from = viewport_project(viewport, tail);
        Point to = viewport_project(viewport, tip);
        draw_arrow(canvas, from, to, canvas->theme->ink);
        Point offset = {copysignf(px(canvas, 5), to.x - from.x),
                        copysignf(px(canvas, 6), to.y - from.y)};
        tags[i] =
            (Tag){.at = to,
                  .offset = offset,
                  .text = g_strdup(dataset_feature_name(plot->space->dataset, order[i].index))};
    }
    TextStyle style = canvas_strong(canvas, ALIGN_LEFT);
    style.size = px(canvas, TEXT_SMALL);
    draw_tags(canvas, viewport, tags, MIN(features, MOST_ARROWS), style);
}

void marks_labels(const Canvas *canvas, const Viewport *viewport, G_GNUC_UNUSED const Spot *centres,
                  G_GNUC_UNUSED size_t k)
{
    marks_names(canvas, viewport);
    if (canvas->view.loadings)
        marks_loadings(canvas, viewport);
}

// A sweep as a scene: the elbow and silhouette curves, beside a small plot of each k.
#include "scene/scene.h"
#include "method/sweep/sweep.h"
#include "scene/panel/chart.h"
#include "scene/panel/heading.h"
#include "scene/plot/axes.h"
#include "scene/plot/marks.h"

#include <math.h>

enum { MARGIN = 36, GAP = 30, TILE_GAP = 5, TILE_TITLE = 26, MOST_TILES = 20 };

typedef struct {
    Rect heading, caption, curves, tiles;
    size_t first, count; // the entries that get a tile
    size_t columns, rows;
} Layout;

typedef struct {
    const Plot *plot;
    const Sweep *sweep;
    Camera camera;
    size_t hovered_k; // 0 for none
} Picture;

// Of a long sweep, the entries around the suggested one get the tiles.
static size_t first_tile(const Sweep *sweep)
{
    size_t first = 0;
    while (first + MOST_TILES < sweep->count &&
           sweep->entries[first + MOST_TILES / 2].k < sweep->suggested_k)
        first++;
    return first;
}

static Layout lay_out(const Canvas *canvas, const Sweep *sweep, Rect area)
{
    Layout layout = {.first = first_tile(sweep), .count = MIN(sweep->count, MOST_TILES)};
    layout.heading = rect_cut_top(&area, px(canvas, HEADING_HEIGHT + 12));
    layout.caption = rect_cut_bottom(&area, px(canvas, CAPTION_HEIGHT));
    rect_cut_bottom(&area, px(canvas, 8));
    rect_cut_left(&area, px(canvas, MARGIN));
    rect_cut_right(&area, px(canvas, MARGIN));
    layout.curves = rect_cut_left(&area, 0.29F * area.width);
    rect_cut_left(&area, px(canvas, GAP));
    layout.tiles = area;

    float largest = -INFINITY;
    for (size_t columns = 1; columns <= layout.count; columns++) {
        size_t rows = (layout.count + columns - 1) / columns;
        float size = fminf(area.width / (float)columns / 1.1F, area.height / (float)rows);
        if (size > largest) {
            largest = size;
            layout.columns = columns;
            layout.rows = rows;
        }
    }
    return layout;
}

static Rect tile_rect(const Canvas *canvas, const Layout *layout, size_t tile)
{
    size_t row = tile / layout->columns;
    float width = layout->tiles.width / (float)layout->columns;
    float height = layout->tiles.height / (float)layout->rows;
    Rect cell = {layout->tiles.x + width * (float)(tile % layout->columns),
                 layout->tiles.y + height * (float)row, width, height};
    return rect_inset(cell, px(canvas, TILE_GAP));
}

static void draw_clustering(const Canvas *canvas, const Picture *picture, size_t index, Rect area)
{
    Clustering *result = picture->sweep->entries[index].clustering;
    size_t k = result->k;
    Camera camera = {
        .azimuth = picture->camera.azimuth, .elevation = picture->camera.elevation, .zoom = 1};
    Viewport viewport = viewport_new(canvas, picture->plot, area, camera);
    const Colour *palette = marks_palette(canvas, k, 0);

    axes_draw(canvas, &viewport);
    Cloud cloud = marks_cloud(canvas, &viewport);
    cloud.before = cloud.after = marks_cluster_colours(canvas, result, palette);
    draw_cloud(canvas->list, &cloud);
    const Spot *spots = marks_spots(canvas, picture->plot, result->centres);
    marks_centres(canvas, &viewport, spots, palette, k, viewport.labelled ? 0.8F : 0.4F);
    draw_unclip(canvas->list);
}

static void draw_tile(const Canvas *canvas, const Picture *picture, size_t index, Rect tile)
{
    const SweepEntry *entry = &picture->sweep->entries[index];
    const Theme *theme = canvas->theme;
    bool suggested = entry->k == picture->sweep->suggested_k;
    Colour edge = entry->k == picture->hovered_k ? theme->ink
                  : suggested                    ? theme_cluster(theme, 1)
                                                 : theme->grid;
    float border = px(canvas, suggested ? 2 : 1);
    draw_rect(canvas->list, tile, px(canvas, 8), edge);
    draw_rect(canvas->list, rect_inset(tile, border), px(canvas, 8) - border, theme->background);

    Rect title = rect_inset(rect_cut_top(&tile, px(canvas, TILE_TITLE + 4)), px(canvas, 9));
    draw_textf(canvas->list, rect_anchor(title, ALIGN_LEFT), canvas_strong(canvas, ALIGN_LEFT),
               "k = %zu", entry->k);
    if (suggested && title.width > px(canvas, 125))
        draw_text(canvas->list, rect_anchor(title, ALIGN_RIGHT), canvas_note(canvas, ALIGN_RIGHT),
                  "suggested");
    tile.y -= px(canvas, 6);
    tile.height += px(canvas, 6);
    draw_clustering(canvas, picture, index, rect_inset(tile, px(canvas, 7)));
}

static void draw_curves(const Canvas *canvas, const Picture *picture, Rect area)
{
    const Sweep *sweep = picture->sweep;
    double *ks = draw_list_alloc(canvas->list, 3 * sweep->count * sizeof *ks);
    double *sse = ks + sweep->count;
    double *silhouette = sse + sweep->count;
    size_t measured = 0;
    for (size_t i = 0; i < sweep->count; i++) {
        ks[i] = (double)sweep->entries[i].k;
        sse[i] = sweep->entries[i].clustering->sse;
        silhouette[i] = sweep->entries[i].scores.silhouette;
        measured =
            MAX(measured, isnan(silhouette[i]) ? 0 : sweep->entries[i].scores.silhouette_rows);
    }

    Chart chart = {
        .title = "Sum of squared distances",
        .reading = "by k",
        .series = {.x = ks, .y = sse, .count = sweep->count},
        .drawn_to = INFINITY,
        .dotted = true,
        .ringed = (double)(picture->hovered_k ? picture->hovered_k : sweep->suggested_k),
    };
    rect_cut_top(&area, px(canvas, TILE_GAP));
    chart_draw(canvas, &chart, rect_cut_top(&area, (area.height - px(canvas, GAP)) / 2));
    rect_cut_top(&area, px(canvas, GAP));

    g_autofree char *sampled = g_strdup_printf("sample of %s", text_count(measured).text);
    chart.title = "Silhouette";
    chart.reading = measured > 0 && measured < picture->plot->rows ? sampled : "higher is better";
    chart.series.y = silhouette;
    chart_draw(canvas, &chart, area);
}

// NULL if no small plot is there.
static const SweepEntry *entry_at(const Canvas *canvas, const Sweep *sweep, Rect area, Point point)
{
    Layout layout = lay_out(canvas, sweep, area);
    for (size_t tile = 0; tile < layout.count; tile++)
        if (rect_contains(tile_rect(canvas, &layout, tile), point))
            return &sweep->entries[layout.first + tile];
    return NULL;
}

static void draw(const Canvas *canvas, const Frame *frame, Rect area)
{
    const Sweep *sweep = frame->scene->analysis->fit.state;
    const SweepEntry *hovered =
        frame->hovering ? entry_at(canvas, sweep, area, frame->pointer) : NULL;
    const Picture *picture = &(Picture){
        .plot = frame->scene->plot,
        .sweep = sweep,
        .camera = frame->view.camera,
        .hovered_k = hovered ? hovered->k : 0,
    };
    Layout layout = lay_out(canvas, sweep, area);
    g_autofree char *title = sweep->suggested_k
                                 ? g_strdup_printf("Suggested k = %zu", sweep->suggested_k)
                                 : g_strdup("No clear k");
    g_autofree char *method = g_strdup_printf("k from %zu to %zu", sweep->entries[0].k,
                                              sweep->entries[sweep->count - 1].k);
    g_autofree char *subtitle = heading_describe(picture->plot->space, method);
    heading_draw(canvas, &layout.heading, title, subtitle);
    caption_draw(canvas, &layout.caption, "Why", sweep->reason);

    draw_curves(canvas, picture, layout.curves);
    for (size_t tile = 0; tile < layout.count; tile++)
        draw_tile(canvas, picture, layout.first + tile, tile_rect(canvas, &layout, tile));
}

static ShortText title(G_GNUC_UNUSED const Frame *frame)
{
    return (ShortText){"Which k?"};
}

// A click on a small plot opens that very clustering, at its end.
static Response gesture(const Canvas *canvas, Frame *frame, Rect area, Gesture gesture)
{
    const Analysis *analysis = frame->scene->analysis;
    const SweepEntry *entry = entry_at(canvas, analysis->fit.state, area, gesture.at);
    if (!entry || gesture.kind != GESTURE_PRESS || gesture.panning)
        return (Response){0};
    Recipe recipe = analysis_recipe(analysis);
    method_options_clear(&recipe.options);
    recipe.options = method_options_copy(run_options(entry->run));
    return (Response){.asks = true, .recipe = recipe, .playhead = INFINITY};
}

const SceneType sweep_scene = {
    .method = &sweep_method, .draw = draw, .title = title, .gesture = gesture};

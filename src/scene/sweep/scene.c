// A sweep as a scene: the elbow and silhouette curves, beside a small plot of each k.
#include "scene/scene.h"
#include "scene/panel/chart.h"
#include "scene/panel/heading.h"
#include "scene/panel/tiles.h"
#include "scene/plot/axes.h"
#include "scene/plot/marks.h"
#include "task/sweep/sweep.h"

#include <math.h>

enum { GAP = 26, MOST_TILES = 20 };

static const float curves_share = 0.27F;

typedef struct {
    TilePage page;
    Rect curves[2];
    TileGrid tiles;
    size_t first; // the entry of the first tile
} SweepLayout;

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
           sweep->entries[first + MOST_TILES / 2].k < sweep->best_k)
        first++;
    return first;
}

// The curves come first: on the left, or at the top of a narrow frame.
static void lay_out_curves(const Canvas *canvas, Rect *area, SweepLayout *layout)
{
    float gap = px(canvas, GAP);
    if (rect_is_narrow(*area)) {
        Rect band = rect_cut_top(area, curves_share * area->height);
        layout->curves[0] = rect_cut_left(&band, band.width / 2 - gap);
        layout->curves[1] = rect_cut_right(&band, layout->curves[0].width);
        rect_cut_top(area, gap / 2);
    } else {
        Rect column = rect_cut_left(area, curves_share * area->width);
        layout->curves[0] = rect_cut_top(&column, (column.height - gap) / 2);
        layout->curves[1] = rect_cut_bottom(&column, layout->curves[0].height);
        rect_cut_left(area, gap);
    }
}

static SweepLayout lay_out(const Canvas *canvas, const Sweep *sweep, Rect area)
{
    SweepLayout layout = {.page = tile_page_lay_out(canvas, area), .first = first_tile(sweep)};
    area = layout.page.body;
    lay_out_curves(canvas, &area, &layout);
    layout.tiles = tile_grid_new(area, MIN(sweep->count, MOST_TILES));
    return layout;
}

static void draw_clustering(const Canvas *canvas, const Picture *picture, size_t index, Rect area)
{
    Clustering *result = picture->sweep->entries[index].clustering;
    size_t k = result->k;
    Viewport viewport = tile_viewport(canvas, picture->plot, area, picture->camera, false);
    const Colour *palette = marks_palette(canvas, k, 0);

    axes_draw(canvas, &viewport);
    Cloud cloud = marks_cloud(canvas, &viewport);
    cloud.before = cloud.after = marks_cluster_colours(canvas, result, palette);
    draw_cloud(canvas->list, &cloud);
    draw_unclip(canvas->list);
    const Spot *spots = marks_spots(canvas, picture->plot, result->centres);
    marks_centres(canvas, &viewport, spots, palette, k, tile_centre_size(canvas, &viewport));
}

static void draw_tile(const Canvas *canvas, const Picture *picture, size_t index, Rect rect)
{
    const SweepEntry *entry = &picture->sweep->entries[index];
    bool suggested = entry->k == picture->sweep->suggested_k;
    g_autofree char *title = g_strdup_printf("k = %zu", entry->k);
    Tile tile = {.title = title,
                 .note = suggested ? "suggested" : NULL,
                 .favoured = suggested,
                 .hovered = entry->k == picture->hovered_k};
    draw_clustering(canvas, picture, index, tile_draw(canvas, &tile, rect));
}

static void draw_curves(const Canvas *canvas, const Picture *picture, const Rect areas[2])
{
    const Sweep *sweep = picture->sweep;
    const char *criterion = sweep->method->criterion;
    double *ks = draw_list_alloc(canvas->list, 3 * sweep->count * sizeof *ks);
    double *fit = ks + sweep->count;
    double *silhouette = fit + sweep->count;
    size_t measured = 0;
    for (size_t i = 0; i < sweep->count; i++) {
        const SweepEntry *entry = &sweep->entries[i];
        ks[i] = (double)entry->k;
        fit[i] = criterion ? entry->criterion : entry->clustering->sse;
        silhouette[i] = entry->scores.silhouette;
        measured = MAX(measured, isnan(silhouette[i]) ? 0 : entry->scores.silhouette_rows);
    }

    g_autofree char *capitals = g_ascii_strup(criterion ? criterion : "", -1);
    Chart charts[2] = {{
        .title = criterion ? capitals : "Sum of squares",
        .reading = criterion ? (ShortText){"lower is better"} : (ShortText){"by k"},
        .series = {.x = ks, .y = fit, .count = sweep->count},
        .drawn_to = INFINITY,
        .dotted = true,
        .ringed = (double)(picture->hovered_k ? picture->hovered_k : sweep->suggested_k),
    }};

    const Space *space = picture->plot->space;
    g_autofree char *full = g_strdup_printf("measured in all %s features",
                                            text_count(space->dataset->values.columns).text);
    charts[1] = charts[0];
    charts[1].title = "Silhouette";
    charts[1].note = space->reduced ? full : NULL;
    charts[1].series.y = silhouette;
    charts[1].reading = (ShortText){"higher is better"};
    if (measured > 0 && measured < picture->plot->rows)
        g_snprintf(charts[1].reading.text, sizeof(ShortText), "sample of %s",
                   text_count(measured).text);
    charts_draw(canvas, charts, areas, 2);
}

// The caller frees it.
static char *verdict(const Sweep *sweep)
{
    if (sweep->confidence == CONFIDENCE_NONE)
        return g_strdup("No clear k");
    return g_strdup_printf("Suggested k = %zu    Evidence: %s", sweep->suggested_k,
                           CONFIDENCE_NAMES[sweep->confidence]);
}

// 0 if no small plot is there.
static size_t k_at(const Canvas *canvas, const Sweep *sweep, Rect area, Point point)
{
    SweepLayout layout = lay_out(canvas, sweep, area);
    size_t tile = tile_grid_pick(canvas, &layout.tiles, point);
    return tile < layout.tiles.count ? sweep->entries[layout.first + tile].k : 0;
}

static void draw(const Canvas *canvas, const Frame *frame, Rect area)
{
    const Sweep *sweep = frame->scene->study->findings;
    const Picture *picture = &(Picture){
        .plot = frame->scene->plot,
        .sweep = sweep,
        .camera = frame->view.camera,
        .hovered_k = frame->hovering ? k_at(canvas, sweep, area, frame->pointer) : 0,
    };
    SweepLayout layout = lay_out(canvas, sweep, area);
    g_autofree char *title = verdict(sweep);
    g_autofree char *method = g_strdup_printf("k from %zu to %zu", sweep->entries[0].k,
                                              sweep->entries[sweep->count - 1].k);
    heading_draw(canvas, layout.page.heading, title,
                 heading_describe(canvas, picture->plot->space, method, true));
    caption_draw(canvas, layout.page.caption, "Why", sweep->reason);

    draw_curves(canvas, picture, layout.curves);
    g_autofree char *shortcuts = sweep_shortcuts(sweep);
    tile_remarks_draw(canvas, picture->plot, picture->camera, shortcuts, layout.page.remarks);
    for (size_t tile = 0; tile < layout.tiles.count; tile++)
        draw_tile(canvas, picture, layout.first + tile,
                  tile_grid_rect(canvas, &layout.tiles, tile));
}

static ShortText title(G_GNUC_UNUSED const Frame *frame)
{
    return (ShortText){"Which k?"};
}

// All the small plots are seen from one side, so that they can be compared.
static Camera aim(const Frame *frame)
{
    const Sweep *sweep = frame->scene->study->findings;
    const SweepEntry *entry = sweep->entries;
    while (entry->k < MAX(sweep->best_k, 2) && entry + 1 < sweep->entries + sweep->count)
        entry++;
    return frame_camera_parting(frame, entry->clustering);
}

// A click on a small plot opens that very clustering, at its end.
static Response gesture(const Canvas *canvas, Frame *frame, Rect area, Gesture gesture)
{
    const Analysis *analysis = frame->scene->analysis;
    size_t k = k_at(canvas, frame->scene->study->findings, area, gesture.at);
    if (k == 0 || gesture.kind != GESTURE_PRESS || gesture.panning)
        return (Response){0};
    g_auto(Recipe) swept = analysis_recipe(analysis);
    Recipe trial = trial_recipe(&swept, k);
    return (Response){.asks = true, .recipe = recipe_copy(&trial), .playhead = INFINITY};
}

const SceneType sweep_scene = {
    .aim = aim,
    .draw = draw,
    .title = title,
    .gesture = gesture,
};

// A sweep as a scene: the elbow and silhouette curves, beside a small plot of each k.
#include "scene/scene.h"
#include "method/sweep/sweep.h"
#include "scene/panel/chart.h"
#include "scene/panel/heading.h"
#include "scene/panel/layout.h"
#include "scene/plot/axes.h"
#include "scene/plot/marks.h"

#include <math.h>

enum { MARGIN = 32, GAP = 26, TILE_GAP = 5, TILE_TITLE = 26, MOST_TILES = 20 };
enum { REASON_HEIGHT = 30, REMARK_HEIGHT = 22 };

static const float curves_share = 0.27F;

typedef struct {
    Rect heading, caption, remarks, curves[2], tiles;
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
           sweep->entries[first + MOST_TILES / 2].k < sweep->best_k)
        first++;
    return first;
}

// The curves come first: on the left, or at the top of a portrait frame.
static void lay_out_curves(const Canvas *canvas, Rect *area, Layout *layout)
{
    float gap = px(canvas, GAP);
    if (rect_is_portrait(*area)) {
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

static Layout lay_out(const Canvas *canvas, const Sweep *sweep, Rect area)
{
    FrameLayout frame = layout_frame_shared(canvas, area, 0);
    Layout layout = {.columns = 1,
                     .rows = 1,
                     .heading = frame.heading,
                     .caption = frame.caption,
                     .first = first_tile(sweep),
                     .count = MIN(sweep->count, MOST_TILES)};
    area = frame.plot;
    // The reason is longer than a step's caption.
    float more = rect_cut_bottom(&area, canvas->view.bare ? 0 : px(canvas, REASON_HEIGHT)).height;
    layout.caption.y -= more;
    layout.caption.height += more;
    rect_cut_top(&area, px(canvas, 2 * TILE_GAP));
    rect_cut_left(&area, px(canvas, MARGIN));
    rect_cut_right(&area, px(canvas, MARGIN));
    layout.remarks = rect_cut_bottom(&area, px(canvas, REMARK_HEIGHT));
    lay_out_curves(canvas, &area, &layout);
    layout.tiles = area;

    float largest = -INFINITY;
    for (size_t columns = 1; columns <= layout.count; columns++) {
        size_t rows = (layout.count + columns - 1) / columns;
        float size = fminf(area.width / (float)columns / 1.15F, area.height / (float)rows);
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
    Viewport viewport = viewport_thumbnail(canvas, picture->plot, area, camera);
    if (viewport.axes == VIEW_AXES) {
        camera.zoom = viewport_closest_zoom(&viewport);
        viewport = viewport_thumbnail(canvas, picture->plot, area, camera);
    }
    const Colour *palette = marks_palette(canvas, k, 0);

    axes_draw(canvas, &viewport);
    Cloud cloud = marks_cloud(canvas, &viewport);
    cloud.before = cloud.after = marks_cluster_colours(canvas, result, palette);
    draw_cloud(canvas->list, &cloud);
    const Spot *spots = marks_spots(canvas, picture->plot, result->centres);
    marks_centres(canvas, &viewport, spots, palette, k,
                  CLAMP(area.height / px(canvas, 420), 0.35F, 0.8F));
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
    if (suggested && title.width > px(canvas, 130))
        draw_text(canvas->list, rect_anchor(title, ALIGN_RIGHT), canvas_note(canvas, ALIGN_RIGHT),
                  "suggested");
    tile.y -= px(canvas, 6);
    tile.height += px(canvas, 6);
    draw_clustering(canvas, picture, index, rect_inset(tile, px(canvas, 7)));
}

static void draw_curves(const Canvas *canvas, const Picture *picture, const Rect areas[2])
{
    const Sweep *sweep = picture->sweep;
    const char *criterion = sweep->method->criterion_name;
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
    Chart chart = {
        .title = criterion ? capitals : "Sum of squared distances",
        .reading = criterion ? "lower is better" : "by k",
        .series = {.x = ks, .y = fit, .count = sweep->count},
        .drawn_to = INFINITY,
        .dotted = true,
        .ringed = (double)(picture->hovered_k ? picture->hovered_k : sweep->suggested_k),
    };
    chart_draw(canvas, &chart, areas[0]);

    g_autofree char *sampled = g_strdup_printf("sample of %s", text_count(measured).text);
    chart.title = "Silhouette";
    chart.reading = measured > 0 && measured < picture->plot->rows ? sampled : "higher is better";
    chart.series.y = silhouette;
    chart_draw(canvas, &chart, areas[1]);
}

// What holds for all the small plots is said once, under them.
static void draw_remarks(const Canvas *canvas, const Picture *picture, Rect area)
{
    Viewport viewport = viewport_thumbnail(canvas, picture->plot, area, picture->camera);
    g_autofree char *remarks = axes_remarks(canvas, &viewport);
    g_autofree char *shortcuts = sweep_shortcuts(picture->sweep);
    TextStyle style = canvas_note(canvas, ALIGN_RIGHT);
    style.max_width = area.width - px(canvas, TILE_GAP);
    rect_cut_right(&area, px(canvas, TILE_GAP));
    draw_textf(canvas->list, rect_anchor(area, ALIGN_RIGHT), style, "%s%s%s",
               shortcuts ? shortcuts : "", shortcuts && *remarks ? " " : "", remarks);
}

// The caller frees it.
static char *verdict(const Sweep *sweep)
{
    if (sweep->confidence == CONFIDENCE_NONE)
        return g_strdup("No clear k");
    return g_strdup_printf("Suggested k = %zu    Evidence: %s", sweep->suggested_k,
                           CONFIDENCE_NAMES[sweep->confidence]);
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
    g_autofree char *title = verdict(sweep);
    g_autofree char *method = g_strdup_printf("k from %zu to %zu", sweep->entries[0].k,
                                              sweep->entries[sweep->count - 1].k);
    g_autofree char *subtitle = heading_describe(picture->plot->space, method);
    heading_draw(canvas, &layout.heading, title, subtitle);
    caption_draw(canvas, &layout.caption, "Why", sweep->reason);

    draw_curves(canvas, picture, layout.curves);
    draw_remarks(canvas, picture, layout.remarks);
    for (size_t tile = 0; tile < layout.count; tile++)
        draw_tile(canvas, picture, layout.first + tile, tile_rect(canvas, &layout, tile));
}

static ShortText title(G_GNUC_UNUSED const Frame *frame)
{
    return (ShortText){"Which k?"};
}

// All the small plots are seen from one side, so that they can be compared.
static Clustering *subject(const Frame *frame)
{
    const Sweep *sweep = frame->scene->analysis->fit.state;
    const SweepEntry *entry = sweep->entries;
    while (entry->k < MAX(sweep->best_k, 2) && entry + 1 < sweep->entries + sweep->count)
        entry++;
    return clustering_ref(entry->clustering);
}

// A click on a small plot opens that very clustering, at its end.
static Response gesture(const Canvas *canvas, Frame *frame, Rect area, Gesture gesture)
{
    const Analysis *analysis = frame->scene->analysis;
    const SweepEntry *entry = entry_at(canvas, analysis->fit.state, area, gesture.at);
    if (!entry || gesture.kind != GESTURE_PRESS || gesture.panning)
        return (Response){0};
    g_auto(Recipe) swept = analysis_recipe(analysis);
    Recipe recipe = sweep_recipe(&swept, entry->k);
    return (Response){.asks = true, .recipe = recipe, .playhead = INFINITY};
}

const SceneType sweep_scene = {
    .method = &sweep_method,
    .subject = subject,
    .draw = draw,
    .title = title,
    .gesture = gesture,
};

#include "scene/sweep_scene.h"

#include "scene/axes.h"
#include "scene/chart.h"
#include "scene/films.h"
#include "scene/heading.h"
#include "scene/marks.h"

#include <math.h>

enum { MARGIN = 36, GAP = 30, TILE_GAP = 5, TILE_TITLE = 26, MOST_TILES = 20 };

typedef struct {
    Rect heading, caption, curves, tiles;
    size_t first, count; // the entries that get a tile
    size_t columns, rows;
} Layout;

uint64_t *sweep_label_ids(const Sweep *sweep)
{
    uint64_t *ids = g_new(uint64_t, sweep->count);
    for (size_t i = 0; i < sweep->count; i++)
        ids[i] = draw_new_id();
    return ids;
}

// Of a long sweep, the entries around the suggested one get the tiles.
static size_t first_tile(const Sweep *sweep)
{
    size_t first = 0;
    while (first + MOST_TILES < sweep->count &&
           sweep->entries[first + MOST_TILES / 2].k < sweep->suggested_k)
        first++;
    return first;
}

static Layout lay_out(const Stage *stage, const Sweep *sweep, Rect area)
{
    Layout layout = {.first = first_tile(sweep), .count = MIN(sweep->count, MOST_TILES)};
    layout.heading = rect_cut_top(&area, px(stage, HEADING_HEIGHT + 12));
    layout.caption = rect_cut_bottom(&area, px(stage, CAPTION_HEIGHT));
    rect_cut_bottom(&area, px(stage, 8));
    rect_cut_left(&area, px(stage, MARGIN));
    rect_cut_right(&area, px(stage, MARGIN));
    layout.curves = rect_cut_left(&area, 0.29F * area.width);
    rect_cut_left(&area, px(stage, GAP));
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

static Rect tile_rect(const Stage *stage, const Layout *layout, size_t tile)
{
    size_t row = tile / layout->columns;
    float width = layout->tiles.width / (float)layout->columns;
    float height = layout->tiles.height / (float)layout->rows;
    Rect cell = {layout->tiles.x + width * (float)(tile % layout->columns),
                 layout->tiles.y + height * (float)row, width, height};
    return rect_inset(cell, px(stage, TILE_GAP));
}

static void draw_clustering(const Stage *stage, const SweepShot *shot, size_t index, Rect area)
{
    const RunResult *result = run_result(shot->sweep->entries[index].run);
    size_t k = result->centres.rows;
    Camera camera = {
        .azimuth = shot->camera.azimuth, .elevation = shot->camera.elevation, .zoom = 1};
    Lens lens = lens_new(stage, shot->plot, area, camera);
    const Colour *palette = marks_palette(stage, k, 0);

    axes_draw(stage, &lens);
    Cloud cloud = marks_cloud(stage, &lens);
    cloud.before = cloud.after = (CloudColours){result->labels, shot->label_ids[index], palette, k};
    draw_cloud(stage->list, &cloud);
    Spot *spots = draw_list_alloc(stage->list, k * sizeof *spots);
    for (size_t cluster = 0; cluster < k; cluster++)
        spots[cluster] = plot_point_spot(shot->plot, matrix_row(result->centres, cluster));
    marks_centres(stage, &lens, spots, palette, k, lens.labelled ? 0.8F : 0.4F);
    draw_unclip(stage->list);
}

static void draw_tile(const Stage *stage, const SweepShot *shot, size_t index, Rect tile)
{
    const SweepEntry *entry = &shot->sweep->entries[index];
    const Theme *theme = stage->theme;
    bool suggested = entry->k == shot->sweep->suggested_k;
    Colour edge = entry->k == shot->hovered_k ? theme->ink
                  : suggested                 ? theme_cluster(theme, 1)
                                              : theme->grid;
    float border = px(stage, suggested ? 2 : 1);
    draw_rect(stage->list, tile, px(stage, 8), edge);
    draw_rect(stage->list, rect_inset(tile, border), px(stage, 8) - border, theme->background);

    Rect title = rect_inset(rect_cut_top(&tile, px(stage, TILE_TITLE + 4)), px(stage, 9));
    draw_textf(stage->list, rect_anchor(title, ALIGN_LEFT), stage_strong(stage, ALIGN_LEFT),
               "k = %zu", entry->k);
    if (suggested && title.width > px(stage, 125))
        draw_text(stage->list, rect_anchor(title, ALIGN_RIGHT), stage_note(stage, ALIGN_RIGHT),
                  "suggested");
    tile.y -= px(stage, 6);
    tile.height += px(stage, 6);
    draw_clustering(stage, shot, index, rect_inset(tile, px(stage, 7)));
}

static void draw_curves(const Stage *stage, const SweepShot *shot, Rect area)
{
    const Sweep *sweep = shot->sweep;
    double *ks = draw_list_alloc(stage->list, 3 * sweep->count * sizeof *ks);
    double *sse = ks + sweep->count;
    double *silhouette = sse + sweep->count;
    size_t measured = 0;
    for (size_t i = 0; i < sweep->count; i++) {
        ks[i] = (double)sweep->entries[i].k;
        sse[i] = run_result(sweep->entries[i].run)->sse;
        silhouette[i] = sweep->entries[i].scores.silhouette;
        measured =
            MAX(measured, isnan(silhouette[i]) ? 0 : sweep->entries[i].scores.silhouette_rows);
    }

    Chart chart = {
        .title = "Sum of squared distances",
        .reading = "by k",
        .series = {ks, sse, sweep->count},
        .drawn_to = INFINITY,
        .dotted = true,
        .ringed = (double)(shot->hovered_k ? shot->hovered_k : sweep->suggested_k),
    };
    rect_cut_top(&area, px(stage, TILE_GAP));
    chart_draw(stage, &chart, rect_cut_top(&area, (area.height - px(stage, GAP)) / 2));
    rect_cut_top(&area, px(stage, GAP));

    g_autofree char *sampled = g_strdup_printf("sample of %s", text_count(measured).text);
    chart.title = "Silhouette";
    chart.reading = measured > 0 && measured < shot->plot->rows ? sampled : "higher is better";
    chart.series.y = silhouette;
    chart_draw(stage, &chart, area);
}

void sweep_shot_draw(const Stage *stage, const SweepShot *shot, Rect area)
{
    const Sweep *sweep = shot->sweep;
    Layout layout = lay_out(stage, sweep, area);
    g_autofree char *title = sweep->suggested_k
                                 ? g_strdup_printf("Suggested k = %zu", sweep->suggested_k)
                                 : g_strdup("No clear k");
    g_autofree char *method = g_strdup_printf("k from %zu to %zu", sweep->entries[0].k,
                                              sweep->entries[sweep->count - 1].k);
    g_autofree char *subtitle = heading_describe(shot->plot->space, method);
    heading_draw(stage, &layout.heading, title, subtitle);
    caption_draw(stage, &layout.caption, "Why", sweep->reason);

    draw_curves(stage, shot, layout.curves);
    for (size_t tile = 0; tile < layout.count; tile++)
        draw_tile(stage, shot, layout.first + tile, tile_rect(stage, &layout, tile));
}

const SweepEntry *sweep_shot_pick(const Stage *stage, const SweepShot *shot, Rect area, Point point)
{
    Layout layout = lay_out(stage, shot->sweep, area);
    for (size_t tile = 0; tile < layout.count; tile++)
        if (rect_contains(tile_rect(stage, &layout, tile), point))
            return &shot->sweep->entries[layout.first + tile];
    return NULL;
}

typedef struct {
    Film film;
    Plot *plot;
    Sweep *sweep;
    uint64_t *label_ids;
    View view;
} SweepStill;

static void compose(const Film *base, G_GNUC_UNUSED size_t frame, DrawList *list)
{
    const SweepStill *still = (const SweepStill *)base;
    Stage stage = stage_begin(list, base->format.width, base->format.height, still->view.theme);
    SweepShot shot = {still->plot, still->sweep, still->label_ids, still->view.camera, 0};
    sweep_shot_draw(&stage, &shot, stage_bounds(&stage));
}

static void clear(Film *base)
{
    SweepStill *still = (SweepStill *)base;
    g_free(still->label_ids);
    sweep_unref(still->sweep);
    plot_unref(still->plot);
}

Film *sweep_still_new(Space *space, Sweep *sweep, const View *view, FilmFormat format,
                      GError **error)
{
    Plot *plot = plot_new(space, error);
    if (!plot)
        return NULL;
    SweepStill *still = g_new(SweepStill, 1);
    *still = (SweepStill){
        {format, 1, 1, compose, clear}, plot, sweep_ref(sweep), sweep_label_ids(sweep), *view};
    return &still->film;
}

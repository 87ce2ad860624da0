// A sweep as a scene: the elbow and silhouette curves, beside a small plot of each k.
#include "scene/panel/chart.h"
#include "scene/panel/tiles.h"
#include "scene/plot/axes.h"
#include "scene/plot/marks.h"
#include "task/sweep/sweep.h"

enum { GAP = 26, MOST_TILES = 20 };

static const float curves_share = 0.27F;

// Of a long sweep, the entries around the suggested one get the tiles.
static const SweepEntry *first_tile(const Sweep *sweep)
{
    size_t first = 0;
    while (first + MOST_TILES < sweep->count &&
           sweep->entries[first + MOST_TILES / 2].k < sweep->best_k)
        first++;
    return &sweep->entries[first];
}

static void draw_tile(const Canvas *canvas, const Plot *plot, const Sweep *sweep,
                      const TileGrid *grid, size_t index)
{
    Clustering *result = first_tile(sweep)[index].clustering;
    size_t k = first_tile(sweep)[index].k;
    Tile tile = {.title = canvas_printf(canvas, "k = %zu", k),
                 .note = k == sweep->suggested_k ? "suggested" : NULL,
                 .favoured = k == sweep->suggested_k,
                 .opens = true};
    Viewport viewport = tile_viewport(canvas, plot, tile_draw(canvas, grid, index, &tile), false);
    const Colour *palette = marks_palette(canvas, result->k, 0);
    axes_draw(canvas, &viewport);
    Cloud cloud = marks_cloud(canvas, &viewport);
    cloud.before = cloud.after = marks_cluster_colours(canvas, result, palette);
    draw_cloud(canvas->list, &cloud);
    draw_unclip(canvas->list);
    marks_centres(canvas, &viewport, marks_spots(canvas, plot, result->centres), palette, result->k,
                  tile_centre_size(canvas, &viewport));
}

static void draw_curves(const Canvas *canvas, const Plot *plot, const Sweep *sweep, size_t ringed,
                        const Rect areas[2])
{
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
        .ringed = (double)ringed,
    }};

    charts[1] = charts[0];
    charts[1].title = "Silhouette";
    if (plot->space->reduced)
        charts[1].note = canvas_printf(canvas, "measured in all %s features",
                                       text_count(plot->space->dataset->values.columns).text);
    charts[1].series.y = silhouette;
    charts[1].reading = measured > 0 && measured < plot->rows
                            ? text_short("sample of %s", text_count(measured).text)
                            : (ShortText){"higher is better"};
    charts_draw(canvas, charts, areas, 2);
}

// The curves come first: on the left, or at the top of a narrow frame.
static void draw(const Canvas *canvas, const Frame *frame, Rect area)
{
    const Sweep *sweep = frame->scene->study->findings;
    const Plot *plot = frame->scene->plot;
    g_autofree char *shortcuts = sweep_shortcuts(sweep);
    TilePage page = {
        .title = sweep->confidence == CONFIDENCE_NONE
                     ? "No clear k"
                     : canvas_printf(canvas, "Suggested k = %zu    Evidence: %s",
                                     sweep->suggested_k, CONFIDENCE_NAMES[sweep->confidence]),
        .method = canvas_printf(canvas, "k from %zu to %zu", sweep->entries[0].k,
                                sweep->entries[sweep->count - 1].k),
        .lead = "Why",
        .sentence = sweep->reason,
        .remark = shortcuts,
    };
    area = tile_page_draw(canvas, plot, &page, area);
    float gap = px(canvas, GAP);
    bool narrow = rect_is_narrow(area);
    Rect band = narrow ? rect_cut_top(&area, curves_share * area.height)
                       : rect_cut_left(&area, curves_share * area.width);
    Rect curves[2];
    for (size_t i = 0; i < G_N_ELEMENTS(curves); i++)
        curves[i] = narrow ? rect_column(band, i, 2, 2 * gap) : rect_row(band, i, 2, gap);
    rect_cut_top(&area, narrow ? gap / 2 : 0);
    rect_cut_left(&area, narrow ? 0 : gap);

    TileGrid grid = tile_grid_new(canvas, frame, area, MIN(sweep->count, MOST_TILES));
    draw_curves(canvas, plot, sweep,
                grid.hovered < grid.count ? first_tile(sweep)[grid.hovered].k : sweep->suggested_k,
                curves);
    for (size_t tile = 0; tile < grid.count; tile++)
        draw_tile(canvas, plot, sweep, &grid, tile);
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

static Recipe run_of_tile(const Frame *frame, size_t tile)
{
    g_auto(Recipe) swept = analysis_recipe(frame->scene->analysis);
    Recipe trial = trial_recipe(&swept, first_tile(frame->scene->study->findings)[tile].k);
    return recipe_copy(&trial);
}

const SceneType sweep_scene = {
    .aim = aim,
    .draw = draw,
    .run_of_tile = run_of_tile,
};

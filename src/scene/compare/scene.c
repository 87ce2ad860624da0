// A comparison as a scene: a small plot for each panel, all running at once and seen from one side.
// They take the same time, whatever steps they have.
#include "report/text_table.h"
#include "scene/panel/heading.h"
#include "scene/panel/tiles.h"
#include "scene/plot/axes.h"
#include "scene/plot/marks.h"
#include "task/compare/comparison.h"

enum { STEPS = 24, FAILURE_MARGIN = 14 };

static const double seconds_per_step = 0.5;
static const float patch_strength = 0.42F;

// One panel's way to its result.
typedef struct {
    const Panel *panel;
    Scene *scene;
} Track;

typedef struct {
    Scene scene;
    Track tracks[MOST_PANELS];
} CompareScene;

static void init(Scene *scene)
{
    const Comparison *comparison = scene->study->findings;
    for (size_t i = 0; i < comparison->count; i++)
        ((CompareScene *)scene)->tracks[i] = (Track){&comparison->panels[i], scene};
}

static size_t length(G_GNUC_UNUSED const Scene *scene)
{
    return STEPS;
}

static double played(G_GNUC_UNUSED const Scene *scene, double playhead, double seconds)
{
    return fmin(playhead + seconds / seconds_per_step, STEPS);
}

static const Comparison *comparison_of(const Frame *frame)
{
    return frame->scene->study->findings;
}

static void open_frame(Frame *frame, G_GNUC_UNUSED bool playing)
{
    frame->k = frame->k > 0 ? frame->k : comparison_of(frame)->k;
}

static const Miniature *miniature_of(const Panel *panel)
{
    return scene_type_of(NULL, panel->analysis->recipe.method)->miniature;
}

static double position_of(const Panel *panel, double progress)
{
    return miniature_of(panel)->position(panel->analysis, progress);
}

// A panel with another scaling has other points, so its centres become the means of its rows.
static void *make_state(void *subject, size_t state)
{
    const Track *track = subject;
    Analysis *analysis = track->panel->analysis;
    const Miniature *miniature = miniature_of(track->panel);
    g_autoptr(Clustering) own =
        state == (size_t)position_of(track->panel, 1) ? clustering_ref(analysis->result)
        : miniature->clustering                       ? miniature->clustering(analysis, state)
                                : analysis_clustering(analysis, MAX(state, 1) - 1);
    if (analysis->fit.space == track->scene->plot->space)
        return g_steal_pointer(&own);
    Matrix points = track->scene->plot->space->points;
    uint32_t *labels = memcpy(labels_new(points.rows), own->labels, points.rows * sizeof *labels);
    return clustering_of_labels((Observations){.points = points}, labels, own->k, NULL);
}

// A new reference, with centres in the plot's space.
static Clustering *state_of(const Frame *frame, const Panel *panel, double position)
{
    static const MemoType type = {make_state, (GDestroyNotify)clustering_unref};
    Track *track = &((CompareScene *)frame->scene)->tracks[panel - comparison_of(frame)->panels];
    g_autoptr(MemoEntry) entry = memo_get(&frame->scene->memo, &type, track, (size_t)position);
    return clustering_ref(entry->value);
}

static CloudColours colours_of(const Canvas *canvas, const Panel *panel, Clustering *state)
{
    const Theme *theme = canvas->theme;
    Colour *palette = draw_list_alloc(canvas->list, (state->k + 1) * sizeof *palette);
    for (size_t i = 0; i < state->k; i++)
        palette[i] = i < panel_result(panel)->k
                         ? theme_cluster(theme, panel->numbers[i])
                         : colour_mix(theme->pane, theme_cluster(theme, i), patch_strength);
    palette[state->k] = theme->faint;
    return marks_cluster_colours(canvas, state, palette);
}

static void draw_run(const Canvas *canvas, const Frame *frame, const Panel *panel, Rect room)
{
    const Plot *plot = frame->scene->plot;
    Viewport viewport = tile_viewport(canvas, plot, room, frame_turns(frame) && !frame->overview);
    bool ended = frame->playhead >= STEPS;
    double position = position_of(panel, frame->playhead / STEPS);
    float amount = ease((float)(position - floor(position)), 0, 1);
    g_autoptr(Clustering) from = state_of(frame, panel, position);
    g_autoptr(Clustering) to = state_of(frame, panel, ceil(position));

    axes_draw(canvas, &viewport);
    Cloud cloud = marks_cloud(canvas, &viewport);
    if (!marks_by_class(canvas, plot) && (position > 0 || ended)) {
        cloud.before = position < 1 && !ended ? cloud.before : colours_of(canvas, panel, from);
        cloud.after = colours_of(canvas, panel, to);
        cloud.blend = amount;
    }
    draw_cloud(canvas->list, &cloud);
    draw_unclip(canvas->list);
    if (!(panel->analysis->recipe.method->has & HAS_CENTRES))
        return;
    float size = tile_centre_size(canvas, &viewport) * marks_centre_radius(canvas, MAX(to->k, 4)) /
                 marks_centre_radius(canvas, 1);
    for (size_t cluster = 0; cluster < to->k; cluster++) {
        const double *start = matrix_row(from->centres, cluster);
        const double *end = matrix_row(to->centres, cluster);
        if (!isnan(*start + *end))
            marks_centre(canvas, &viewport,
                         spot_mix(plot_point_spot(plot, start), plot_point_spot(plot, end), amount),
                         theme_cluster(canvas->theme, panel->numbers[cluster]), 0, size);
    }
}

// Without classes, it is how far a panel agrees with the rest, or with the one under the pointer.
static const char *score(const Canvas *canvas, const Comparison *comparison, size_t index,
                         size_t hovered)
{
    const Panel *panel = &comparison->panels[index];
    bool classes = !isnan(panel->adjusted_rand);
    if (comparison->vary == VARY_SEED || (comparison_has_costs(comparison) && !classes))
        return canvas_printf(canvas, "%s %s", panel_cost_name(panel),
                             text_number(panel_cost(panel), COST_DIGITS).text);
    if (classes)
        return canvas_printf(canvas, "adjusted Rand %s", cell_fixed(panel->adjusted_rand, 2).text);
    if (hovered < comparison->count && hovered != index && !comparison->panels[hovered].failure)
        return canvas_printf(canvas, "with %s %s", comparison->panels[hovered].title.text,
                             cell_fixed(comparison->agreements[index][hovered], 2).text);
    if (isnan(panel->agreement))
        return NULL;
    return canvas_printf(canvas, "mean agreement %s", cell_fixed(panel->agreement, 2).text);
}

static const char *footnote(const Canvas *canvas, const Comparison *comparison, const Panel *panel)
{
    const Clustering *result = panel_result(panel);
    if (!result->converged)
        return "did not converge";
    if (comparison->vary == VARY_SEED)
        return canvas_printf(canvas, "%zu of %d starts", panel->starts, SEEDS_TRIED);
    if (panel->analysis->recipe.method->uses & USES_K)
        return "";
    return canvas_printf(canvas, "%s; %s row%s noise", text_counted(result->k, "cluster").text,
                         result->noise > 0 ? text_count(result->noise).text : "no",
                         result->noise > 1 ? "s are" : " is");
}

static Rect draw_words(const Canvas *canvas, const Frame *frame, Rect area)
{
    const Comparison *comparison = comparison_of(frame);
    bool ended = frame->playhead >= STEPS;
    g_autofree char *title = comparison_title(comparison);
    g_autofree char *setting = comparison_setting(comparison);
    g_autofree char *finding = comparison_finding(comparison);
    g_autofree char *sampling = comparison_sampling(comparison);
    TilePage page = {
        .title = title,
        .method = setting,
        .lead = ended ? "Result" : "Running",
        .sentence = ended ? finding
                          : "Each panel keeps its own pace, so that all of them end together. "
                            "Clusters that end alike share a colour.",
        .remark = sampling || comparison->vary != VARY_SCALE
                      ? sampling
                      : "Whatever its scaling, each result is drawn on the same axes.",
    };
    return tile_page_draw(canvas, frame->scene->plot, &page, area);
}

static void draw(const Canvas *canvas, const Frame *frame, Rect area)
{
    const Comparison *comparison = comparison_of(frame);
    TileGrid grid =
        tile_grid_new(canvas, frame, draw_words(canvas, frame, area), comparison->count);
    // Every plot gives up the room for a footnote if any has one, so that they are all of one size.
    bool footnotes = false;
    for (const Panel *panel = comparison->panels; panel < comparison->panels + grid.count; panel++)
        footnotes |= !panel->failure && *footnote(canvas, comparison, panel);

    for (size_t i = 0; i < grid.count; i++) {
        const Panel *panel = &comparison->panels[i];
        Tile tile = {.title = panel->title.text, .note = "no result"};
        if (panel->failure) {
            Rect room = rect_inset(tile_draw(canvas, &grid, i, &tile), px(canvas, FAILURE_MARGIN));
            paragraph_draw(canvas, room, canvas_note(canvas, ALIGN_CENTRE), panel->failure);
            continue;
        }
        bool ended = frame->playhead >= STEPS;
        size_t state = (size_t)ceil(position_of(panel, frame->playhead / STEPS));
        tile.note = ended ? score(canvas, comparison, i, grid.hovered)
                          : canvas_printf(canvas, "%s",
                                          miniature_of(panel)->status(panel->analysis, state).text);
        tile.footnote = !footnotes ? NULL : ended ? footnote(canvas, comparison, panel) : "";
        tile.favoured = ended && comparison_favours(comparison, panel);
        tile.opens = true;
        draw_run(canvas, frame, panel, tile_draw(canvas, &grid, i, &tile));
    }
}

static Camera aim(const Frame *frame)
{
    const Panel *lead = comparison_lead(comparison_of(frame));
    g_autoptr(Clustering) result = state_of(frame, lead, position_of(lead, 1));
    return frame_camera_parting(frame, result);
}

static Recipe run_of_tile(const Frame *frame, size_t tile)
{
    return analysis_recipe(comparison_of(frame)->panels[tile].analysis);
}

const SceneType compare_scene = {
    .size = sizeof(CompareScene),
    .init = init,
    .timeline = &(const Timeline){.length = length, .played = played, .hold_seconds = 4},
    .open = open_frame,
    .aim = aim,
    .draw = draw,
    .run_of_tile = run_of_tile,
};

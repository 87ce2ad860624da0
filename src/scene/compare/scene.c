// A comparison as a scene: a small plot for each panel, all running at once and seen from one side.
#include "scene/scene.h"
#include "report/text_table.h"
#include "scene/compare/track.h"
#include "scene/panel/heading.h"
#include "scene/panel/tiles.h"

enum { STEPS = 24, FAILURE_MARGIN = 14 };

static const double seconds_per_step = 0.5;

typedef struct {
    Scene scene;
    const Comparison *comparison;
    Track tracks[MOST_PANELS]; // of the panels that have a result
} CompareScene;

static void init(Scene *scene)
{
    CompareScene *own = (CompareScene *)scene;
    const Comparison *comparison = own->comparison = scene->study->findings;
    for (size_t i = 0; i < comparison->count; i++)
        if (!comparison->panels[i].failure)
            track_init(&own->tracks[i], &comparison->panels[i], scene);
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
    return ((const CompareScene *)frame->scene)->comparison;
}

static void open_frame(Frame *frame, G_GNUC_UNUSED bool playing)
{
    frame->k = frame->k > 0 ? frame->k : comparison_of(frame)->k;
}

static TileGrid grid_of(const Canvas *canvas, const Frame *frame, Rect area)
{
    return tile_grid_new(tile_page_lay_out(canvas, area).body, comparison_of(frame)->count);
}

// Without classes, it is how far a panel agrees with the rest, or with the one under the pointer.
static char *score(const Comparison *comparison, size_t index, size_t hovered)
{
    const Panel *panel = &comparison->panels[index];
    bool classes = !isnan(panel->adjusted_rand);
    if (comparison->vary == VARY_SEED || (comparison_has_costs(comparison) && !classes))
        return g_strdup_printf("%s %s", panel_cost_name(panel),
                               text_number(panel_cost(panel), COST_DIGITS).text);
    if (classes)
        return g_strdup_printf("adjusted Rand %s", cell_fixed(panel->adjusted_rand, 2).text);
    if (hovered < comparison->count && hovered != index && !comparison->panels[hovered].failure)
        return g_strdup_printf("with %s %s", comparison->panels[hovered].title.text,
                               cell_fixed(comparison->agreements[index][hovered], 2).text);
    return isnan(panel->agreement)
               ? NULL
               : g_strdup_printf("mean agreement %s", cell_fixed(panel->agreement, 2).text);
}

static char *footnote(const Comparison *comparison, const Panel *panel)
{
    const Clustering *result = panel_result(panel);
    if (!result->converged)
        return g_strdup("did not converge");
    if (comparison->vary == VARY_SEED)
        return g_strdup_printf("%zu of %d starts", panel->starts, SEEDS_TRIED);
    if (panel->analysis->recipe.method->uses & USES_K)
        return g_strdup("");
    return g_strdup_printf("%s cluster%s; %s row%s noise", text_count(result->k).text,
                           text_plural(result->k),
                           result->noise > 0 ? text_count(result->noise).text : "no",
                           result->noise > 1 ? "s are" : " is");
}

// Every plot gives up the room for a footnote if any has one, so that they are all of one size.
static bool has_footnotes(const Comparison *comparison)
{
    for (size_t i = 0; i < comparison->count; i++) {
        const Panel *panel = &comparison->panels[i];
        g_autofree char *text = panel->failure ? NULL : footnote(comparison, panel);
        if (text && *text)
            return true;
    }
    return false;
}

static void draw_failure(const Canvas *canvas, const Panel *panel, Rect rect)
{
    Rect room = tile_draw(canvas, &(Tile){.title = panel->title.text, .note = "no result"}, rect);
    paragraph_draw(canvas, rect_inset(room, px(canvas, FAILURE_MARGIN)),
                   canvas_note(canvas, ALIGN_CENTRE), panel->failure);
}

static void draw_panel(const Canvas *canvas, const Frame *frame, size_t index, size_t hovered,
                       Rect rect)
{
    const Comparison *comparison = comparison_of(frame);
    const Panel *panel = &comparison->panels[index];
    Track *track = &((CompareScene *)frame->scene)->tracks[index];
    double progress = frame->playhead / STEPS;
    bool ended = progress >= 1;
    ShortText status = track_status(track, progress);
    g_autofree char *note = ended ? score(comparison, index, hovered) : g_strdup(status.text);
    g_autofree char *below = ended ? footnote(comparison, panel) : g_strdup("");
    Tile tile = {
        .title = panel->title.text,
        .note = note,
        .footnote = has_footnotes(comparison) ? below : NULL,
        .favoured = ended && comparison_favours(comparison, panel),
        .hovered = index == hovered,
    };
    Viewport viewport = tile_viewport(canvas, frame->scene->plot, tile_draw(canvas, &tile, rect),
                                      frame->view.camera, frame_turns(frame) && !frame->overview);
    track_draw(canvas, track, &viewport, progress);
}

static void draw_words(const Canvas *canvas, const Frame *frame, Rect area)
{
    const Comparison *comparison = comparison_of(frame);
    const Plot *plot = frame->scene->plot;
    TilePage page = tile_page_lay_out(canvas, area);
    g_autofree char *title = comparison_title(comparison);
    g_autofree char *setting = comparison_setting(comparison);
    g_autofree char *finding = comparison_finding(comparison);
    heading_draw(canvas, page.heading, title, heading_describe(canvas, plot->space, setting, true));
    if (frame->playhead >= STEPS)
        caption_draw(canvas, page.caption, "Result", finding);
    else
        caption_draw(canvas, page.caption, "Running",
                     "Each panel keeps its own pace, so that all of them end together. Clusters "
                     "that end alike share a colour.");
    g_autofree char *sampling = comparison_sampling(comparison);
    bool rescaled = comparison->vary == VARY_SCALE;
    tile_remarks_draw(canvas, plot, frame->view.camera,
                      sampling   ? sampling
                      : rescaled ? "Whatever its scaling, each result is drawn on the same axes."
                                 : NULL,
                      page.remarks);
}

static void draw(const Canvas *canvas, const Frame *frame, Rect area)
{
    const Comparison *comparison = comparison_of(frame);
    TileGrid grid = grid_of(canvas, frame, area);
    size_t hovered = frame->hovering ? tile_grid_pick(canvas, &grid, frame->pointer) : grid.count;
    draw_words(canvas, frame, area);
    for (size_t i = 0; i < grid.count; i++) {
        Rect rect = tile_grid_rect(canvas, &grid, i);
        if (comparison->panels[i].failure)
            draw_failure(canvas, &comparison->panels[i], rect);
        else
            draw_panel(canvas, frame, i, hovered, rect);
    }
}

static ShortText title(const Frame *frame)
{
    return text_short("Compare: %s", vary_names[comparison_of(frame)->vary]);
}

static Camera aim(const Frame *frame)
{
    const Comparison *comparison = comparison_of(frame);
    Track *track =
        &((CompareScene *)frame->scene)->tracks[comparison_lead(comparison) - comparison->panels];
    g_autoptr(Clustering) result = track_state(track, track->last_state);
    return frame_camera_parting(frame, result);
}

// A click on a panel opens its run, at the end.
static Response gesture(const Canvas *canvas, Frame *frame, Rect area, Gesture gesture)
{
    TileGrid grid = grid_of(canvas, frame, area);
    size_t index = tile_grid_pick(canvas, &grid, gesture.at);
    if (index == grid.count || gesture.kind != GESTURE_PRESS || gesture.panning)
        return (Response){0};
    const Panel *panel = &comparison_of(frame)->panels[index];
    if (panel->failure)
        return (Response){0};
    return (Response){
        .asks = true, .recipe = analysis_recipe(panel->analysis), .playhead = INFINITY};
}

const SceneType compare_scene = {
    .size = sizeof(CompareScene),
    .init = init,
    .timeline = &(const Timeline){.length = length, .played = played, .hold_seconds = 4},
    .open = open_frame,
    .aim = aim,
    .draw = draw,
    .title = title,
    .gesture = gesture,
};

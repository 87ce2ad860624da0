#include "scene/films.h"
#include "window/app.h"
#include "window/tooltip.h"

static TreeState state_of(const Sheet *sheet)
{
    return (TreeState){.merges = sheet->playhead, .k = sheet->cut, .leaves = sheet->leaves};
}

static TreeCanvas canvas_of(const App *app)
{
    return (TreeCanvas){app_page_area(app), app_stage(app).scale};
}

static size_t length(const Sheet *sheet)
{
    return sheet->study->plot->rows - 1;
}

static void settle(Sheet *sheet, bool playing)
{
    TreeState start =
        tree_scene_start(sheet->study->tree, MIN(sheet->cut, sheet->study->plot->rows));
    sheet->cut = start.k;
    sheet->leaves = start.leaves;
    sheet->playhead = MIN(playing ? 0 : MAX(sheet->playhead, 1), (double)length(sheet));
}

static double played(const Sheet *sheet, double seconds)
{
    const TreeScene *scene = sheet->study->tree;
    return tree_scene_merges_at(scene, tree_scene_time_of(scene, sheet->playhead) + seconds);
}

static Lens lens(const Stage *stage, const Sheet *sheet, Rect area)
{
    Rect plot = tree_scene_plot_area((TreeCanvas){area, stage->scale});
    return lens_new(stage, sheet->study->plot, plot, sheet->view.camera);
}

static void draw(const Stage *stage, const Sheet *sheet, const App *app, Rect area)
{
    tree_scene_draw(sheet->study->tree, stage->list, (TreeCanvas){area, stage->scale}, &sheet->view,
                    state_of(sheet));
    if (app && app_is_hovering(app)) {
        Lens seen = lens(stage, sheet, area);
        tooltip_row(stage, &seen, app->pointer, NULL);
    }
}

static ShortText title(const Sheet *sheet)
{
    ShortText text;
    g_snprintf(text.text, sizeof text.text, "Merge %zu    k = %zu", sheet_step(sheet), sheet->cut);
    return text;
}

// In the dendrogram, a drag moves the cut, and one that pans moves along the leaves.
static void press(App *app, Point at, bool panning)
{
    if (!rect_contains(tree_scene_dendrogram_area(canvas_of(app)), at))
        return;
    app->grip = panning ? GRIP_LEAVES : GRIP_CUT;
    if (!panning) {
        app_pause(app);
        app->sheet.playhead = (double)length(&app->sheet);
    }
    tree_page_drag(app, at);
}

void tree_page_drag(App *app, Point to)
{
    Sheet *sheet = &app->sheet;
    if (app->grip == GRIP_CUT)
        sheet->cut = tree_scene_cut_at(sheet->study->tree, canvas_of(app), state_of(sheet), to);
    else
        sheet->leaves = tree_scene_scroll(sheet->study->tree, canvas_of(app), state_of(sheet),
                                          app->pointer, to);
}

bool tree_page_wheel(App *app, Point at, float factor)
{
    Sheet *sheet = &app->sheet;
    if (!rect_contains(tree_scene_dendrogram_area(canvas_of(app)), at))
        return false;
    sheet->leaves =
        tree_scene_zoom(sheet->study->tree, canvas_of(app), state_of(sheet), at, factor);
    return true;
}

static Film *film(const Sheet *sheet, FilmFormat format, GError **error)
{
    return tree_film_new(sheet->study->plot->space, sheet->study->merges, sheet->cut, &sheet->view,
                         format, error);
}

static char *file_name(G_GNUC_UNUSED const Sheet *sheet)
{
    return g_strdup("tree.avi");
}

const PageKind tree_page = {
    .settle = settle,
    .length = length,
    .played = played,
    .draw = draw,
    .title = title,
    .press = press,
    .lens = lens,
    .film = film,
    .file_name = file_name,
};

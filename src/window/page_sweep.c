#include "scene/films.h"
#include "window/app.h"
#include "window/requests.h"

static SweepShot shot_of(const Sheet *sheet)
{
    const Study *study = sheet->study;
    return (SweepShot){study->plot, study->sweep, study->sweep_ids, sheet->view.camera, 0};
}

static size_t length(G_GNUC_UNUSED const Sheet *sheet)
{
    return 0;
}

static void draw(const Stage *stage, const Sheet *sheet, const App *app, Rect area)
{
    SweepShot shot = shot_of(sheet);
    const SweepEntry *entry =
        app && app_is_hovering(app) ? sweep_shot_pick(stage, &shot, area, app->pointer) : NULL;
    shot.hovered_k = entry ? entry->k : 0;
    sweep_shot_draw(stage, &shot, area);
}

static ShortText title(G_GNUC_UNUSED const Sheet *sheet)
{
    return (ShortText){"Which k?"};
}

// A click on a small plot opens that very clustering, at its end.
static void press(App *app, Point at, bool panning)
{
    Stage stage = app_stage(app);
    SweepShot shot = shot_of(&app->sheet);
    const SweepEntry *entry = sweep_shot_pick(&stage, &shot, app_page_area(app), at);
    if (!entry || panning)
        return;
    g_auto(Recipe) recipe = recipe_copy(&app->sheet.study->recipe);
    app_forget_start(app, &recipe);
    kmeans_options_clear(&recipe.kmeans);
    recipe.kmeans = kmeans_options_copy(run_options(entry->run));
    app_request(app, &recipe, PAGE_KMEANS)->playhead = (double)run_length(entry->run);
}

static Film *film(const Sheet *sheet, FilmFormat format, GError **error)
{
    return sweep_still_new(sheet->study->plot->space, sheet->study->sweep, &sheet->view, format,
                           error);
}

static char *file_name(G_GNUC_UNUSED const Sheet *sheet)
{
    return g_strdup("sweep.png");
}

const PageKind sweep_page = {
    .length = length,
    .draw = draw,
    .title = title,
    .press = press,
    .film = film,
    .file_name = file_name,
};

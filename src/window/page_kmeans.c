#include "scene/films.h"
#include "scene/kmeans_words.h"
#include "window/hand.h"
#include "window/tooltip.h"

#include <math.h>

static KmeansShot shot_of(const Sheet *sheet)
{
    return (KmeansShot){sheet->study->kmeans, sheet->view, sheet->playhead, sheet->earlier, NULL};
}

static size_t length(const Sheet *sheet)
{
    return run_length(sheet->study->kmeans->run);
}

static void settle(Sheet *sheet, bool playing)
{
    if (!playing && sheet->playhead == 0)
        sheet->playhead = 1;
    sheet->playhead = fmin(sheet->playhead, (double)length(sheet));
}

static double played(const Sheet *sheet, double seconds)
{
    size_t index = MIN((size_t)sheet->playhead, length(sheet) - 1);
    return sheet->playhead + seconds / iteration_seconds(sheet->study->kmeans->run, index);
}

static Lens lens(const Stage *stage, const Sheet *sheet, Rect area)
{
    KmeansShot shot = shot_of(sheet);
    return kmeans_shot_lens(stage, &shot, area);
}

static void draw_hover(const Stage *stage, const App *app, Rect area)
{
    const Sheet *sheet = &app->sheet;
    Moment moment = moment_at(sheet->study->kmeans->run, sheet->playhead);
    g_autoptr(Assignment) assignment = kmeans_scene_assignment(sheet->study->kmeans, moment.index);
    bool assigned = moment.before || moment.assigned > 0;
    const uint32_t *labels = assigned ? assignment_labels(assignment) : NULL;

    Lens seen = lens(stage, sheet, area);
    size_t cluster = hand_pick(app, app->pointer);
    if (cluster > 0)
        tooltip_cluster(stage, &seen, app->pointer, moment.now, cluster - 1, labels);
    else
        tooltip_row(stage, &seen, app->pointer, labels);
}

static void draw(const Stage *stage, const Sheet *sheet, const App *app, Rect area)
{
    KmeansShot shot = shot_of(sheet);
    if (app && app->hand.trial.assignment)
        shot.trial = &app->hand.trial;
    kmeans_shot_draw(stage, &shot, area);
    if (app && app_is_hovering(app) && !shot.trial)
        draw_hover(stage, app, area);
}

static ShortText title(const Sheet *sheet)
{
    Moment moment = moment_at(sheet->study->kmeans->run, sheet->playhead);
    return kmeans_title(&moment);
}

static void press(App *app, Point at, bool panning)
{
    if (panning)
        return;
    Stage stage = app_stage(app);
    KmeansShot shot = shot_of(&app->sheet);
    View *view = &app->sheet.view;
    size_t entry = kmeans_shot_pick_entry(&stage, &shot, app_page_area(app), at);
    size_t centre = hand_pick(app, at);
    if (entry > 0) {
        view->only_cluster = view->only_cluster == entry ? 0 : entry;
        view->by_class = false;
    } else if (centre > 0) {
        hand_grab(app, centre - 1, at);
    }
}

static Film *film(const Sheet *sheet, FilmFormat format, GError **error)
{
    return kmeans_film_new(sheet->study->plot->space, sheet->study->kmeans->run, &sheet->view,
                           format, error);
}

static char *file_name(const Sheet *sheet)
{
    return result_file_name(sheet->study->plot->space->dataset, sheet->study->recipe.kmeans.k,
                            "avi");
}

const PageKind kmeans_page = {
    .start = 1,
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

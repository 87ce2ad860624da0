#include "window/chrome.h"

#include "window/actions.h"
#include "window/bar.h"
#include "window/help.h"
#include "window/picker.h"
#include "window/saving.h"
#include "window/widgets.h"

#include <math.h>

enum {
    LINE = 22,
    PADDING = 14,
    GAP = 10,
    WIDEST_NOTICE = 720,
    MOST_LINES = 6,
    PROGRESS_WIDTH = 380
};

// Quick work is over before a progress bar would help.
static const double progress_delay = 0.15;

// A card at the bottom middle of `area`, whose room is taken off. Returns its inside.
static Rect stack_card(const Stage *stage, Rect *area, float width, float height)
{
    float padding = px(stage, PADDING);
    rect_cut_bottom(area, px(stage, GAP));
    Rect card = rect_cut_bottom(area, height + 2 * padding);
    card.x += (card.width - width) / 2 - padding;
    card.width = width + 2 * padding;
    widget_card(stage, card);
    return rect_inset(card, padding);
}

static void draw_notice(const Stage *stage, const Notice *notice, Rect *area)
{
    TextStyle style = stage_body(stage, ALIGN_LEFT);
    style.colour = notice->alarming ? stage->theme->alarm : style.colour;
    g_auto(GStrv) lines = widget_wrap(notice->text, style, px(stage, WIDEST_NOTICE), MOST_LINES);
    style.max_width = px(stage, WIDEST_NOTICE);
    float width = 0;
    for (char **line = lines; *line; line++)
        width = fmaxf(width, font_width(*line, style));

    Rect inside = stack_card(stage, area, width, px(stage, LINE) * (float)g_strv_length(lines));
    for (char **line = lines; *line; line++)
        draw_text(stage->list, rect_anchor(rect_cut_top(&inside, px(stage, LINE)), ALIGN_LEFT),
                  style, *line);
}

static void draw_progress(const Stage *stage, App *app, const char *label, const Job *job,
                          Rect *area)
{
    Rect inside = stack_card(stage, area, px(stage, PROGRESS_WIDTH), px(stage, LINE + 14));
    Rect row = rect_cut_top(&inside, px(stage, LINE + 2));
    Button cancel = {"Esc", "cancel", act_escape, 0};
    if (app->sheet.study)
        widget_choices(stage, app, &cancel, 1, row);
    TextStyle style = stage_body(stage, ALIGN_LEFT);
    style.max_width = row.width - widget_button_width(stage, &cancel) - px(stage, GAP);
    draw_text(stage->list, rect_anchor(row, ALIGN_LEFT), style, label);

    // Work that cannot tell how far it is shows a runner.
    Rect track = rect_cut_bottom(&inside, px(stage, 4));
    float progress = job->progress;
    Rect done = {track.x, track.y, track.width * progress, track.height};
    if (progress <= 0) {
        done.width = track.width / 4;
        done.x += (track.width - done.width) * (float)(1 - cos(3 * app->now)) / 2;
    }
    draw_rect(stage->list, track, track.height / 2, stage->theme->grid);
    draw_rect(stage->list, done, track.height / 2, theme_cluster(stage->theme, 0));
}

static void draw_status(const Stage *stage, App *app, Rect area)
{
    rect_cut_bottom(&area, app->sheet.study ? px(stage, 34) : area.height / 2.5F);
    const Study *pending = app->pending.study;
    if (pending && (!app->sheet.study || app->now > app->requested_at + progress_delay))
        draw_progress(stage, app, study_activity(pending), &pending->job, &area);
    if (saving_is_running(app->saving)) {
        g_autofree char *label = g_strconcat("Writing ", saving_name(app->saving), NULL);
        draw_progress(stage, app, label, saving_job(app->saving), &area);
    }
    if (app->notice.text)
        draw_notice(stage, &app->notice, &area);
}

static void draw_question(const Stage *stage, App *app)
{
    static const Button choices[] = {{"N", "keep it", act_answer, false},
                                     {"Y", "replace it", act_answer, true}};
    Rect inside = widget_dialog(stage, app, 420, 96);
    TextStyle style = stage_body(stage, ALIGN_LEFT);
    style.max_width = inside.width;
    draw_text(stage->list, rect_anchor(rect_cut_top(&inside, px(stage, LINE)), ALIGN_LEFT),
              stage_strong(stage, ALIGN_LEFT), "This file exists already");
    draw_text(stage->list, rect_anchor(rect_cut_top(&inside, px(stage, LINE + 6)), ALIGN_LEFT),
              style, saving_name(app->saving));
    widget_choices(stage, app, choices, G_N_ELEMENTS(choices),
                   rect_cut_bottom(&inside, px(stage, 30)));
}

void chrome_draw(App *app, DrawList *list)
{
    static void (*const overlays[])(const Stage *, App *) = {
        [OVERLAY_HELP] = help_draw,
        [OVERLAY_PICKER] = picker_draw,
        [OVERLAY_QUESTION] = draw_question,
    };
    Stage stage = app_stage(app);
    stage.list = list;
    draw_list_begin(list, app->width, app->height, stage.theme->background);
    g_array_set_size(app->hotspots, 0);
    app->timeline = (Rect){0};

    Rect bar = stage_bounds(&stage);
    Rect page = rect_cut_top(&bar, app_page_area(app).height);
    if (app->sheet.study) {
        bar_draw(&stage, app, bar);
        page_kind(&app->sheet)->draw(&stage, &app->sheet, app, page);
    }
    draw_status(&stage, app, page);
    if (app->overlay != OVERLAY_NONE)
        overlays[app->overlay](&stage, app);
    app->stale = false;
}

char *chrome_title(const App *app)
{
    const Sheet *sheet = &app->sheet;
    if (!sheet->study)
        return g_strdup("kreel");
    // Outside a UTF-8 locale, SDL on X11 drops a title that is not ASCII.
    g_autofree char *printable = text_printable(sheet->study->table->title);
    g_autofree char *file = g_str_to_ascii(printable, "C");
    return g_strdup_printf("%s - %s - kreel", page_kind(sheet)->title(sheet).text, file);
}

#include "window/controls/controls.h"

#include "window/actions.h"
#include "window/controls/menu.h"
#include "window/controls/widgets.h"
#include "window/dialogs/dialogs.h"
#include "window/paint/painting.h"

#include <math.h>

enum {
    LINE = 22,
    PADDING = 14,
    GAP = 10,
    WIDEST_NOTICE = 720,
    MOST_LINES = 6,
    PROGRESS_WIDTH = 380
};

// Notices keep clear of a caption of two lines.
enum { CAPTION_ROOM = 64 };

// Quick work is over before a progress bar would help.
static const double progress_delay = 0.15;

// A card at the bottom middle of `area`, whose room is taken off. Returns its inside.
static Rect stack_card(const Canvas *canvas, Rect *area, float width, float height)
{
    float padding = px(canvas, PADDING);
    rect_cut_bottom(area, px(canvas, GAP));
    Rect card = rect_cut_bottom(area, height + 2 * padding);
    card.x += (card.width - width) / 2 - padding;
    card.width = width + 2 * padding;
    canvas_card(canvas, card);
    return rect_inset(card, padding);
}

static void draw_notice(const Canvas *canvas, const Notice *notice, Rect *area)
{
    TextStyle style = canvas_body(canvas, ALIGN_LEFT);
    style.colour = notice->alarming ? canvas->theme->alarm : style.colour;
    g_auto(GStrv) lines = widget_wrap(notice->text, style, px(canvas, WIDEST_NOTICE), MOST_LINES);
    style.max_width = px(canvas, WIDEST_NOTICE);
    float width = 0;
    for (char **line = lines; *line; line++)
        width = fmaxf(width, font_width(*line, style));

    Rect inside = stack_card(canvas, area, width, px(canvas, LINE) * (float)g_strv_length(lines));
    for (char **line = lines; *line; line++)
        draw_text(canvas->list, rect_anchor(rect_cut_top(&inside, px(canvas, LINE)), ALIGN_LEFT),
                  style, *line);
}

static void draw_progress(const Canvas *canvas, App *app, const char *label, const Job *job,
                          Rect *area)
{
    Rect inside = stack_card(canvas, area, px(canvas, PROGRESS_WIDTH), px(canvas, LINE + 14));
    Rect row = rect_cut_top(&inside, px(canvas, LINE + 2));
    Button cancel = {.key = "Esc", .label = "cancel", .action = act_escape};
    if (app->shown.computation)
        widget_choices(canvas, app, &cancel, 1, row);
    TextStyle style = canvas_body(canvas, ALIGN_LEFT);
    style.max_width = row.width - widget_button_width(canvas, &cancel) - px(canvas, GAP);
    ShortText left = job_time_left(job, g_get_monotonic_time());
    g_autofree char *line =
        g_strconcat(label ? label : "", *left.text ? " · " : "", left.text, NULL);
    draw_text(canvas->list, rect_anchor(row, ALIGN_LEFT), style, line);

    // Work that cannot tell how far it is shows a runner.
    Rect track = rect_cut_bottom(&inside, px(canvas, 4));
    float progress = job->progress;
    Rect done = {track.x, track.y, track.width * progress, track.height};
    if (progress <= 0) {
        done.width = track.width / 4;
        done.x += (track.width - done.width) * (float)(1 - cos(3 * app->now)) / 2;
    }
    draw_rect(canvas->list, track, track.height / 2, canvas->theme->grid);
    draw_rect(canvas->list, done, track.height / 2, theme_cluster(canvas->theme, 0));
}

static void draw_status(const Canvas *canvas, App *app, Rect area)
{
    rect_cut_bottom(&area, app->shown.computation ? px(canvas, CAPTION_ROOM) : area.height / 2.5F);
    const Computation *pending = app->pending.computation;
    if (pending && app->grip != GRIP_PAINT &&
        (!app->shown.computation || app->now > app->requested_at + progress_delay))
        draw_progress(canvas, app, pending->job.activity, &pending->job, &area);
    if (saving_is_running(app->saving)) {
        g_autofree char *label = g_strconcat("Writing ", saving_name(app->saving), NULL);
        draw_progress(canvas, app, label, saving_job(app->saving), &area);
    }
    if (app->notice.text)
        draw_notice(canvas, &app->notice, &area);
}

static void draw_question(const Canvas *canvas, App *app, const char *title, const char *detail,
                          const char *no, const char *yes)
{
    Button choices[] = {{.key = "N", .label = no, .action = act_answer, .argument = false},
                        {.key = "Y", .label = yes, .action = act_answer, .argument = true}};
    Rect inside = widget_dialog(canvas, app, 420, 96);
    TextStyle style = canvas_body(canvas, ALIGN_LEFT);
    style.max_width = inside.width;
    draw_text(canvas->list, rect_anchor(rect_cut_top(&inside, px(canvas, LINE)), ALIGN_LEFT),
              canvas_strong(canvas, ALIGN_LEFT), title);
    draw_text(canvas->list, rect_anchor(rect_cut_top(&inside, px(canvas, LINE + 6)), ALIGN_LEFT),
              style, detail);
    widget_choices(canvas, app, choices, G_N_ELEMENTS(choices),
                   rect_cut_bottom(&inside, px(canvas, 30)));
}

// For g_free: what a remedy does, for someone who gives no options.
static char *remedy_words(Remedy remedy)
{
    // The first that fits. A value that does not matter is NULL, and is then said at the end.
    static const char *const words[][3] = {
        {"rows", "all", "Keep every row"},           {"rows", NULL, "Leave out "},
        {"features", "all", "Cluster it as it is"},  {"features", NULL, "Cluster "},
        {"header", "yes", "It names the columns"},   {"header", "no", "It is data"},
        {"missing", "mean", "Fill gaps with means"}, {"missing", "zero", "Fill gaps with zeros"},
        {"strip", NULL, "After numbers, ignore "},   {"na", NULL, "Take as missing: "},
    };
    const char *dropped = strstr(remedy.value, ",-");
    g_auto(GStrv) parts = g_strsplit(dropped ? dropped + 2 : remedy.value, ",-", -1);
    g_autofree char *value = g_strjoinv(", ", parts);
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (g_str_equal(words[i][0], remedy.option) &&
            (!words[i][1] || g_str_equal(words[i][1], remedy.value)))
            return g_strconcat(words[i][2], words[i][1] ? "" : value, NULL);
    return g_strdup_printf("Read with %s %s", remedy.option, remedy.value);
}

static void offer_remedies(const Canvas *window_canvas, App *app)
{
    enum { WIDTH = 560, CHOICE = 36 };
    const Remedy *remedies = error_remedies(app->refusal.error);
    g_autofree char *message = message_without_options(app->refusal.error->message);
    g_auto(GStrv) lines = widget_wrap(message, canvas_body(window_canvas, ALIGN_LEFT),
                                      px(window_canvas, WIDTH), MOST_LINES);
    int count = 0;
    while (remedies[count].option)
        count++;
    float height = (float)(LINE * ((int)g_strv_length(lines) + 1) + GAP + CHOICE * (count + 1));
    Canvas canvas = widget_dialog_canvas(window_canvas, WIDTH, height);
    Rect inside = widget_dialog(&canvas, app, WIDTH, height);
    canvas_text(&canvas, rect_cut_top(&inside, px(&canvas, LINE)),
                canvas_strong(&canvas, ALIGN_LEFT), "How should this be read?");
    for (char **line = lines; *line; line++)
        canvas_text(&canvas, rect_cut_top(&inside, px(&canvas, LINE)),
                    canvas_body(&canvas, ALIGN_LEFT), *line);
    rect_cut_top(&inside, px(&canvas, GAP));
    for (int i = 0; i <= count; i++) {
        g_autofree char *label = i < count ? remedy_words(remedies[i]) : g_strdup("cancel");
        ShortText key = i < count ? text_count((size_t)i + 1) : (ShortText){"Esc"};
        Button button = {key.text, label, i < count ? act_remedy : act_escape, i};
        widget_button(&canvas, app, &button,
                      rect_inset(rect_cut_top(&inside, px(&canvas, CHOICE)), px(&canvas, 3)));
    }
}

static void ask_to_replace(const Canvas *canvas, App *app)
{
    draw_question(canvas, app, "This file exists already", saving_name(app->saving), "keep it",
                  "replace it");
}

static void ask_to_quit(const Canvas *canvas, App *app)
{
    if (saving_is_running(app->saving))
        draw_question(canvas, app, "An export is still being written",
                      "Wait, and kreel will quit when it is done.", "do not quit",
                      "drop it and quit");
    else
        draw_question(canvas, app, "Some painted rows are not saved",
                      "They are in the Data menu, and Export saves them.", "do not quit",
                      "drop them and quit");
}

static void draw_page(const Canvas *canvas, App *app, Rect page)
{
    Rect rest = canvas_bounds(canvas);
    app->shown.frame.hovering = app_is_hovering(app);
    app->shown.frame.pointer = app->pointer;
    bar_draw(canvas, app, rect_cut_bottom(&rest, roundf(px(canvas, BAR_HEIGHT))));
    if (painting_is_blank(app))
        painting_draw_blank(canvas, app, page);
    else
        frame_draw(canvas, &app->shown.frame, page);
    if (app_shows_strip(app))
        strip_draw(canvas, app, rect_cut_top(&rest, roundf(px(canvas, STRIP_HEIGHT))));
    if (app->painting) {
        painting_draw_brush(canvas, app);
        painting_draw_tools(canvas, app, rect_cut_top(&rest, page.y - rest.y));
    }
}

void controls_draw(App *app, DrawList *list)
{
    static void (*const overlays[])(const Canvas *, App *) = {
        [OVERLAY_HELP] = help_draw,        [OVERLAY_MENU] = menu_draw,
        [OVERLAY_REMEDY] = offer_remedies, [OVERLAY_REPLACE] = ask_to_replace,
        [OVERLAY_QUIT] = ask_to_quit,
    };
    Canvas canvas = app_canvas(app);
    canvas.list = list;
    draw_list_begin(list, app->width, app->height, canvas.theme->background);
    g_array_set_size(app->hotspots, 0);
    app->timeline = (Rect){0};
    memset(app->menu.buttons, 0, sizeof app->menu.buttons);

    Rect page = app_page_area(app);
    if (app->shown.computation)
        draw_page(&canvas, app, page);
    draw_status(&canvas, app, page);
    if (app->overlay == OVERLAY_LIST)
        app->list.type->draw(&canvas, app);
    else if (app->overlay != OVERLAY_NONE)
        overlays[app->overlay](&canvas, app);
    app->stale = false;
}

char *controls_title(const App *app)
{
    const Scene *scene = app_scene(app);
    if (!scene)
        return g_strdup("kreel");
    if (painting_is_blank(app))
        return g_strdup("Empty plot - kreel");
    // Outside a UTF-8 locale, SDL on X11 drops a title that is not ASCII.
    g_autofree char *printable = text_printable(scene->analysis->table->title);
    g_autofree char *file = g_str_to_ascii(printable, "C");
    return g_strdup_printf("%s - %s - kreel", frame_title(&app->shown.frame).text, file);
}

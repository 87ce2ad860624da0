#include "window/controls/controls.h"

#include "scene/panel/heading.h"
#include "window/actions.h"
#include "window/controls/menu.h"
#include "window/controls/widgets.h"
#include "window/dialogs/dialogs.h"
#include "window/paint/painting.h"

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
    g_auto(GStrv) lines =
        paragraph_lines(notice->text, style, px(canvas, WIDEST_NOTICE), MOST_LINES);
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
    if (app->shown.computation)
        widget_add(canvas, app, (Button){"Esc", "cancel", .action = act_escape}, &row, ALIGN_RIGHT);
    ShortText left = job_time_left(job, g_get_monotonic_time());
    g_autofree char *line =
        g_strconcat(label ? label : "", *left.text ? " · " : "", left.text, NULL);
    canvas_text(canvas, row, canvas_body(canvas, ALIGN_LEFT), line);

    Rect track = rect_cut_bottom(&inside, px(canvas, 4));
    Rect done = {track.x, track.y, track.width * job->progress, track.height};
    draw_rect(canvas->list, track, track.height / 2, canvas->theme->grid);
    draw_rect(canvas->list, done, track.height / 2, theme_cluster(canvas->theme, 0));
}

static void draw_work(const Canvas *canvas, App *app, Rect *area)
{
    const Computation *pending = app->pending.computation;
    if (pending && app->grip != GRIP_PAINT &&
        (!app->shown.computation || app->now > app->requested_at + progress_delay))
        draw_progress(canvas, app, pending->job.activity, &pending->job, area);
    if (saving_is_running(app->saving)) {
        g_autofree char *label = g_strconcat("Writing ", app->saving->name, NULL);
        draw_progress(canvas, app, label, &app->saving->job, area);
    }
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
    Canvas canvas = app_canvas(app);
    canvas.list = list;
    draw_list_begin(list, app->width, app->height, canvas.theme->background);
    g_array_set_size(app->hotspots, 0);
    app->timeline = (Rect){0};
    memset(app->menu.buttons, 0, sizeof app->menu.buttons);

    Rect page = app_page_area(app);
    if (app->shown.computation)
        draw_page(&canvas, app, page);
    rect_cut_bottom(&page, app->shown.computation ? px(&canvas, CAPTION_ROOM) : page.height / 2.5F);
    draw_work(&canvas, app, &page);
    Canvas over = canvas; // which may shrink
    if (app->overlay == OVERLAY_LIST)
        app->list.type->draw(&over, app);
    else if (app->overlay == OVERLAY_HELP)
        help_draw(&over, app);
    else if (app->overlay == OVERLAY_MENU)
        menu_draw(&over, app);
    else if (app->overlay != OVERLAY_NONE)
        question_draw(&over, app);
    widget_tint(&canvas, app);
    if (app->notice.text)
        draw_notice(&canvas, &app->notice, &page);
    app->stale = false;
}

char *controls_title(const App *app, const DrawList *list)
{
    const Scene *scene = app_scene(app);
    if (!scene || !list->words[WORDS_TITLE])
        return g_strdup("kreel");
    if (painting_is_blank(app))
        return g_strdup("Empty plot - kreel");
    // Outside a UTF-8 locale, SDL on X11 drops a title that is not ASCII.
    g_autofree char *file = text_printable(scene->analysis->table->title);
    g_autofree char *title = g_strdup_printf("%s - %s - kreel", list->words[WORDS_TITLE], file);
    return g_str_to_ascii(title, "C");
}

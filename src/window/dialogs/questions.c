// What the window asks: whether to replace a file, whether to quit, and how to read a refused file.
#include "scene/panel/heading.h"
#include "window/dialogs/dialogs.h"

enum { WIDTH = 520, LINE = 22, MOST_LINES = 6, GAP = 10, ANSWER = 36 };

// The answers stand one under another.
static void ask(Canvas *canvas, App *app, const char *title, const char *detail,
                const Button *answers, size_t count)
{
    g_auto(GStrv) lines =
        paragraph_lines(detail, canvas_body(canvas, ALIGN_LEFT), px(canvas, WIDTH), MOST_LINES);
    float height = (float)((size_t)LINE * (g_strv_length(lines) + 1) + GAP + ANSWER * count);
    Rect inside = widget_dialog(canvas, app, WIDTH, height);
    canvas_text(canvas, rect_cut_top(&inside, px(canvas, LINE)), canvas_strong(canvas, ALIGN_LEFT),
                title);
    for (char **line = lines; *line; line++)
        canvas_text(canvas, rect_cut_top(&inside, px(canvas, LINE)),
                    canvas_body(canvas, ALIGN_LEFT), *line);
    rect_cut_top(&inside, px(canvas, GAP));
    for (size_t i = 0; i < count; i++)
        widget_button(canvas, app, answers[i],
                      rect_inset(rect_cut_top(&inside, px(canvas, ANSWER)), px(canvas, 3)));
}

static void ask_yes_or_no(Canvas *canvas, App *app, const char *title, const char *detail,
                          const char *no, const char *yes)
{
    Button answers[] = {{"N", no, act_answer, .argument = false},
                        {"Y", yes, act_answer, .argument = true}};
    ask(canvas, app, title, detail, answers, G_N_ELEMENTS(answers));
}

// For g_free: what a remedy does, for someone who gives no options.
static char *remedy_words(Remedy remedy)
{
    // The first that fits. A value that does not matter is NULL, and is then said at the end.
    static const char *const words[][3] = {
        {"rows", "all", "Keep every row"},
        {"rows", NULL, "Keep only rows "},
        {"features", "all", "Cluster it as it is"},
        {"features", "*", "Cluster its words"},
        {"header", "yes", "That line names the columns"},
        {"header", "no", "That line is data"},
        {"header", NULL, "Lines of headings: "},
        {"separator", "comma", "Commas separate the columns"},
        {"decimal", NULL, "The decimal mark is a "},
        {"missing", "mean", "Fill gaps with means"},
        {"missing", "zero", "Fill gaps with zeros"},
        {"strip", NULL, "After a number, ignore "},
        {"na", NULL, "Take as missing: "},
    };
    const char *dropped = strstr(remedy.value, ",-");
    if (dropped && g_str_equal(remedy.option, "rows")) {
        g_auto(GStrv) rows = g_strsplit(dropped + 2, ",-", -1);
        g_autofree char *list = g_strjoinv(", ", rows);
        return g_strdup_printf("Leave out row%s %s", text_plural(g_strv_length(rows)), list);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (g_str_equal(words[i][0], remedy.option) &&
            (!words[i][1] || g_str_equal(words[i][1], remedy.value)))
            return g_strconcat(words[i][2], words[i][1] ? "" : remedy.value, NULL);
    return g_strdup_printf("Read it with %s %s", remedy.option, remedy.value);
}

static void offer_remedies(Canvas *canvas, App *app)
{
    static const char *const keys[MOST_REMEDIES] = {"1", "2", "3"};
    const GError *error = app->refused.computation->error;
    const Remedy *remedies = error_remedies(error);
    g_auto(GStrv) labels = g_new0(char *, MOST_REMEDIES + 1);
    Button answers[MOST_REMEDIES + 1];
    int count = 0;
    for (; count < MOST_REMEDIES && remedies[count].option; count++) {
        labels[count] = remedy_words(remedies[count]);
        answers[count] = (Button){keys[count], labels[count], act_remedy, .argument = count};
    }
    answers[count] = (Button){"Esc", "Cancel", .action = act_escape};
    g_autofree char *message = message_without_options(error->message);
    ask(canvas, app, "How should this be read?", message, answers, (size_t)count + 1);
}

void question_draw(Canvas *canvas, App *app)
{
    if (app->overlay == OVERLAY_REMEDY)
        offer_remedies(canvas, app);
    else if (app->overlay == OVERLAY_REPLACE)
        ask_yes_or_no(canvas, app, "This file exists already", app->saving->name, "Keep it",
                      "Replace it");
    else if (saving_is_running(app->saving))
        ask_yes_or_no(canvas, app, "An export is still being written",
                      "Wait, and kreel will quit when it is done.", "Do not quit",
                      "Drop it and quit");
    else
        ask_yes_or_no(canvas, app, "Some painted rows are not saved",
                      "They are in the Data menu, and Export saves them.", "Do not quit",
                      "Drop them and quit");
}

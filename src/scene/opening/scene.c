// The opening's frame, and its words.
#include "scene/opening/steps.h"
#include "scene/panel/heading.h"
#include "scene/panel/layout.h"
#include "scene/plot/axes.h"
#include "scene/plot/marks.h"
#include "util/memory.h"

static const struct {
    const char *title, *lead;
    const char *sentence; // NULL where it depends on the data
} words[] = {
    [OPENING_STANDARDISE] = {"Standardising", "Scale",
                             "Each feature loses its mean, and is divided by its deviation."},
    [OPENING_IDEA] = {"The idea of PCA", "Turn",
                      "PCA looks for the axis along which the rows spread most."},
    [OPENING_ROTATE] = {"Jacobi's rotations", "Rotate", NULL},
    [OPENING_FINISH] = {"Principal components", "Finish", NULL},
    [OPENING_SCREE] = {"Principal components", "Keep", NULL},
    [OPENING_MAP_START] = {"The first two components", "Start",
                           "A map starts from PCA. Each row has the colour of where it will end."},
    [OPENING_MAP_GATHER] = {NULL, "Gather", "Each row pulls hard on its nearest neighbours."},
    [OPENING_MAP_SPREAD] = {NULL, "Spread",
                            "The pull is eased, and all rows push each other apart."},
    [OPENING_MAP_SETTLE] = {NULL, "Map",
                            "Rows that are alike lie together. The gaps and sizes of the groups "
                            "mean little."},
};

// The hand-over keeps the words of the step before it.
static OpeningMoment spoken_moment(const Frame *frame)
{
    Frame held = *frame;
    held.playhead = fmin(frame->playhead, -1);
    return opening_moment(&held);
}

static bool is_untouched(const OpeningMoment *moment)
{
    return moment->step.kind == OPENING_STANDARDISE && moment->amount == 0;
}

ShortText opening_title(const Frame *frame)
{
    OpeningMoment moment = spoken_moment(frame);
    const char *fixed =
        is_untouched(&moment) ? "The file's own units" : words[moment.step.kind].title;
    ShortText title;
    if (fixed)
        g_strlcpy(title.text, fixed, sizeof title.text);
    else
        g_snprintf(title.text, sizeof title.text, "t-SNE, step %.0f", unfolding_step(&moment));
    return title;
}

static char *say_peak(const OpeningMoment *moment)
{
    const double *spreads = moment->opening->spreads;
    return g_strdup_printf("This is the first principal component%s. It has %s of their variance.",
                           moment->space->loadings ? " of these three features"
                                                   : " of the features",
                           text_percent(spreads[0] / (spreads[0] + spreads[1] + spreads[2])).text);
}

static char *say_rotation(const OpeningMoment *moment)
{
    size_t earlier = moment->step.rotations - 1;
    Rotation turn = g_array_index(moment->opening->rotations, Rotation, earlier);
    g_autofree char *first = opening_axis_name(moment, turn.p, earlier);
    g_autofree char *second = opening_axis_name(moment, turn.q, earlier);
    return g_strdup_printf("Turning %s and %s by %s° makes their covariance zero.", first, second,
                           text_fixed(fabs(asin(turn.sine)) * 180 / G_PI, 1).text);
}

static char *say_finish(const OpeningMoment *moment)
{
    const GArray *rotations = moment->opening->rotations;
    if (!rotations)
        return g_strdup_printf(
            "Lanczos's method finds the three widest axes through all %s features.",
            text_count(moment->space->preparation.features).text);
    size_t more = rotations->len - moment->step.rotations;
    return g_strdup_printf("%s more rotation%s, at once, and the axes are sorted by variance.",
                           text_count(more).text, text_plural(more));
}

static char *say_kept(const Space *space)
{
    double kept = space->explained[0] + space->explained[1] + space->explained[2];
    return g_strdup_printf("Three components keep %s of the variance. %s", text_percent(kept).text,
                           space->reduced ? "The rest is left out."
                                          : "They are the view; every feature is clustered.");
}

static char *say(const OpeningMoment *moment)
{
    OpeningKind kind = moment->step.kind;
    if (is_untouched(moment))
        return g_strdup("As they stand, the feature with the widest spread decides distances.");
    if (kind == OPENING_IDEA && moment->amount == 1)
        return say_peak(moment);
    if (words[kind].sentence)
        return g_strdup(words[kind].sentence);
    return kind == OPENING_ROTATE   ? say_rotation(moment)
           : kind == OPENING_FINISH ? say_finish(moment)
                                    : say_kept(moment->space);
}

static void draw_words(const Canvas *canvas, const Frame *frame, FrameLayout layout)
{
    OpeningMoment moment = spoken_moment(frame);
    size_t shown = moment.opening->shown;
    g_autofree char *sample = shown < moment.space->points.rows
                                  ? g_strdup_printf("%s shown", text_count(shown).text)
                                  : g_strdup("before clustering");
    g_autofree char *subtitle = heading_describe(moment.space, sample);
    heading_draw(canvas, &layout.heading, opening_title(frame).text, subtitle);
    g_autofree char *sentence = say(&moment);
    caption_draw(canvas, &layout.caption, words[moment.step.kind].lead, sentence);
}

static void draw_panel(const Canvas *canvas, const Frame *frame, float handed_over, Rect area)
{
    OpeningMoment moment = spoken_moment(frame);
    if (space_is_map(moment.space))
        unfolding_panel_draw(canvas, &moment, frame->scene->plot, area);
    else
        (moment.step.kind == OPENING_IDEA ? idea_panel_draw : opening_panel_draw)(canvas, &moment,
                                                                                  area);
    if (handed_over > 0)
        draw_rect(canvas->list, rect_inset(area, -px(canvas, 2)), 0,
                  colour_fade(canvas->theme->background, handed_over));
}

// The rows where they have got to, in the list's memory.
static const Plot *plot_at(const Canvas *canvas, const OpeningMoment *moment, const Plot *last)
{
    if (moment->step.kind == OPENING_HAND_OVER)
        return last;
    Plot *plot = plot_draft(canvas->list, last, moment->opening->shown);
    if (space_is_map(moment->space))
        unfolding_place_rows(moment, plot, last);
    else
        opening_place_rows(canvas, moment, plot, last);
    return plot;
}

static CloudColours class_colours(const Canvas *canvas, const Plot *last, const uint32_t *rows,
                                  size_t count)
{
    CloudColours colours = marks_class_colours(canvas, last);
    uint32_t *classes = labels_new(count);
    draw_list_keep(canvas->list, classes, memory_free);
    for (size_t i = 0; i < count; i++)
        classes[i] = last->classes[rows ? rows[i] : i];
    return (CloudColours){classes, colours.palette, colours.palette_size};
}

static void draw_rows(const Canvas *canvas, const OpeningMoment *moment, const Viewport *viewport,
                      const Plot *last)
{
    Cloud cloud = marks_cloud(canvas, viewport);
    const uint32_t *rows = viewport->plot == last ? NULL : moment->opening->rows;
    Colour *colour = draw_list_alloc(canvas->list, sizeof *colour);
    *colour = colour_mix(canvas->theme->muted, canvas->theme->faint,
                         opening_progress(moment, OPENING_HAND_OVER));
    cloud.before.palette = colour;
    if (canvas->view.by_class && last->classes)
        cloud.before = class_colours(canvas, last, rows, cloud.count);
    else if (space_is_map(moment->space))
        cloud.before = unfolding_colours(canvas, moment, last, rows, cloud.count);
    cloud.after = cloud.before;
    draw_cloud(canvas->list, &cloud);
}

static Rect rect_mix(Rect from, Rect to, float amount)
{
    return (Rect){mix(from.x, to.x, amount), mix(from.y, to.y, amount),
                  mix(from.width, to.width, amount), mix(from.height, to.height, amount)};
}

// In the last step the panel fades, and the plot goes to where the method's scene has it.
void opening_draw(const Canvas *canvas, const Frame *frame, Rect area)
{
    const Scene *scene = frame->scene;
    OpeningMoment moment = opening_moment(frame);
    FrameLayout layout = layout_frame(canvas, area);
    draw_words(canvas, frame, layout);
    float handed_over = opening_progress(&moment, OPENING_HAND_OVER);
    if (!rect_is_empty(layout.panel))
        draw_panel(canvas, frame, handed_over, layout.panel);

    Rect last = scene->type->plot_area ? scene->type->plot_area(canvas, scene, area) : layout.plot;
    Viewport viewport = viewport_new(canvas, plot_at(canvas, &moment, scene->plot),
                                     rect_mix(layout.plot, last, handed_over), frame->view.camera);
    // What a map keeps is not so until it has formed.
    viewport.labelled &= !space_is_map(moment.space) || handed_over > 0;
    axes_draw(canvas, &viewport);
    draw_rows(canvas, &moment, &viewport, scene->plot);
    if (moment.step.kind == OPENING_IDEA)
        idea_axis_draw(canvas, &moment, &viewport);
    draw_unclip(canvas->list);
}

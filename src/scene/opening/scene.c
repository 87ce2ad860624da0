// The opening's frame, and its words.
#include "scene/opening/steps.h"
#include "scene/panel/heading.h"
#include "scene/panel/layout.h"
#include "scene/plot/axes.h"
#include "scene/plot/marks.h"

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

static bool is_untouched(const OpeningMoment *moment)
{
    return moment->kind == OPENING_STANDARDISE && moment->amount == 0;
}

static ShortText title_of(const OpeningMoment *moment)
{
    const char *fixed = is_untouched(moment) ? "The file's own units" : words[moment->kind].title;
    return fixed ? text_short("%s", fixed) : text_short("t-SNE, step %.0f", unfolding_step(moment));
}

static const char *say_peak(const Canvas *canvas, const OpeningMoment *moment)
{
    const double *spreads = moment->opening->spreads;
    return canvas_printf(canvas,
                         "This is the first principal component%s. It has %s of their variance.",
                         moment->space->loadings ? " of these three features" : " of the features",
                         text_percent(spreads[0] / (spreads[0] + spreads[1] + spreads[2])).text);
}

static const char *say_rotation(const Canvas *canvas, const OpeningMoment *moment)
{
    size_t earlier = moment->rotations - 1;
    Rotation turn = g_array_index(moment->opening->rotations, Rotation, earlier);
    return canvas_printf(canvas, "Turning %s and %s by %s° makes their covariance zero.",
                         opening_axis_name(canvas, moment, turn.p, earlier),
                         opening_axis_name(canvas, moment, turn.q, earlier),
                         text_fixed(fabs(asin(turn.sine)) * 180 / G_PI, 1).text);
}

static const char *say_finish(const Canvas *canvas, const OpeningMoment *moment)
{
    const GArray *rotations = moment->opening->rotations;
    if (!rotations)
        return canvas_printf(
            canvas, "Lanczos's method finds the three widest axes through all %s features.",
            text_count(moment->space->preparation.features).text);
    size_t more = rotations->len - moment->rotations;
    return canvas_printf(canvas, "%s, at once, and the axes are sorted by variance.",
                         text_counted(more, "more rotation").text);
}

static const char *say_kept(const Canvas *canvas, const Space *space)
{
    double kept = space->explained[0] + space->explained[1] + space->explained[2];
    return canvas_printf(canvas, "Three components keep %s of the variance. %s",
                         text_percent(kept).text,
                         space->reduced ? "The rest is left out."
                                        : "They are the view; every feature is clustered.");
}

static const char *say(const Canvas *canvas, const OpeningMoment *moment)
{
    OpeningKind kind = moment->kind;
    if (is_untouched(moment))
        return "As they stand, the feature with the widest spread decides distances.";
    if (kind == OPENING_IDEA && moment->amount == 1)
        return say_peak(canvas, moment);
    if (words[kind].sentence)
        return words[kind].sentence;
    return kind == OPENING_ROTATE   ? say_rotation(canvas, moment)
           : kind == OPENING_FINISH ? say_finish(canvas, moment)
                                    : say_kept(canvas, moment->space);
}

// The words and the panel. Those of the step before stay, and the panel fades, as it is
// `handed_over`.
static void draw_surroundings(const Canvas *canvas, const Frame *frame, FrameLayout layout,
                              float handed_over)
{
    OpeningMoment moment = opening_moment(frame->scene, fmin(frame->playhead, -1));
    size_t shown = moment.opening->shown;
    ShortText sample = shown < moment.space->points.rows
                           ? text_short("%s shown", text_count(shown).text)
                           : (ShortText){"before clustering"};
    heading_draw(canvas, layout.heading, title_of(&moment).text,
                 heading_describe(canvas, moment.space, sample.text, true));
    caption_draw(canvas, layout.caption, words[moment.kind].lead, say(canvas, &moment));
    if (rect_is_empty(layout.panel))
        return;
    if (space_is_map(moment.space))
        unfolding_panel_draw(canvas, &moment, frame->scene->plot, layout.panel);
    else if (moment.kind == OPENING_IDEA)
        idea_panel_draw(canvas, &moment, layout.panel);
    else
        opening_panel_draw(canvas, &moment, layout.panel);
    draw_rect(canvas->list, rect_inset(layout.panel, -px(canvas, 2)), 0,
              colour_fade(canvas->theme->background, handed_over));
}

static CloudColours plain_colours(const Canvas *canvas, float handed_over)
{
    Colour colour = colour_mix(canvas->theme->muted, canvas->theme->faint, handed_over);
    return (CloudColours){NULL, draw_list_copy(canvas->list, &colour, sizeof colour), 1};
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
    OpeningMoment moment = opening_moment(frame->scene, frame->playhead);
    FrameLayout layout = layout_frame(canvas, area);
    float handed_over = opening_progress(&moment, OPENING_HAND_OVER);
    draw_surroundings(canvas, frame, layout, handed_over);

    bool map = space_is_map(moment.space);
    const Plot *plot = scene->plot;
    if (moment.kind != OPENING_HAND_OVER)
        plot = (map ? unfolding_plot : opening_plot)(canvas, &moment, scene->plot);
    Rect last = scene->type->plot_area ? scene->type->plot_area(canvas, scene, area) : layout.plot;
    Viewport viewport =
        viewport_new(canvas, plot, rect_mix(layout.plot, last, handed_over), frame->view.camera);
    viewport.labelled &= !map || handed_over > 0; // what a map keeps is not so until it has formed
    axes_draw(canvas, &viewport);
    marks_rows(canvas, &viewport,
               map ? unfolding_colours(canvas, &moment, scene->plot)
                   : plain_colours(canvas, handed_over));
    if (moment.kind == OPENING_IDEA)
        idea_axis_draw(canvas, &moment, &viewport);
    draw_unclip(canvas->list);
}

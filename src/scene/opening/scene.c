// The opening's frame, and its words.
#include "scene/opening/steps.h"
#include "scene/panel/heading.h"
#include "scene/panel/layout.h"
#include "scene/plot/axes.h"
#include "scene/plot/marks.h"

static ShortText title_of(const OpeningMoment *moment)
{
    OpeningStep step = moment->step;
    size_t made = step.done + (size_t)ceilf(moment->amount * (float)(step.end - step.done));
    ShortText title;
    if (step.kind == OPENING_STANDARDISE || !moment->space->loadings)
        g_strlcpy(title.text,
                  moment->amount == 0 && step.kind == OPENING_STANDARDISE ? "The file's own units"
                                                                          : "Standardising",
                  sizeof title.text);
    else if (step.kind <= OPENING_SWEEP)
        g_snprintf(title.text, sizeof title.text, "Jacobi rotation %s of %s",
                   text_count(MAX(made, step.done + 1)).text,
                   text_count(moment->opening->course.solved).text);
    else
        g_strlcpy(title.text, "Principal components", sizeof title.text);
    return title;
}

ShortText opening_title(const Frame *frame)
{
    g_auto(OpeningMoment) moment = opening_moment(frame);
    return title_of(&moment);
}

static char *say_rotation(const OpeningMoment *moment)
{
    Rotation rotation =
        g_array_index(moment->opening->course.rotations, Rotation, moment->step.done);
    return g_strdup_printf("Axes %zu and %zu turn by %s°, which makes their covariance zero.",
                           rotation.p + 1, rotation.q + 1,
                           text_fixed(fabs(asin(rotation.sine)) * 180 / G_PI, 1).text);
}

static char *say_sweep(const OpeningMoment *moment)
{
    const PcaCourse *course = &moment->opening->course;
    OpeningStep step = moment->step;
    if (course->after_lanczos && step.done == 0)
        return g_strdup_printf("With %s features, Lanczos's method comes first. These rotations, "
                               "of %zu axes, are a summary.",
                               text_count(moment->space->preparation.features).text,
                               course->basis.rows);
    const char *outcome = step.end == course->solved ? "Nothing is left off the diagonal."
                          : step.sweep == 1          ? "Each pair of axes has its turn."
                                            : "Earlier zeros were disturbed, but only a little.";
    size_t count = step.end - step.done;
    return g_strdup_printf("%s more rotation%s, shown at once. %s", text_count(count).text,
                           text_plural(count), outcome);
}

static char *say_kept(const Space *space)
{
    if (!space->loadings)
        return g_strdup("Distances are now in standard units. The ticks give the file's numbers.");
    double kept = space->explained[0] + space->explained[1] + space->explained[2];
    return g_strdup_printf("Three components keep %s%% of the variance. %s",
                           text_fixed(100 * kept, 0).text,
                           space->reduced ? "The rest is left out."
                                          : "They are the view; every feature is clustered.");
}

static char *say(const OpeningMoment *moment, const char **lead)
{
    static const char *const leads[] = {
        [OPENING_STANDARDISE] = "Scale", [OPENING_ROTATE] = "Rotate", [OPENING_SWEEP] = "Sweep",
        [OPENING_SORT] = "Sort",         [OPENING_SCREE] = "Keep",    [OPENING_HAND_OVER] = "Keep",
    };
    *lead = leads[moment->step.kind];
    switch (moment->step.kind) {
    case OPENING_STANDARDISE:
        return g_strdup(moment->amount == 0
                            ? "As they stand, the feature with the widest spread decides distances."
                            : "Each feature loses its mean, and is divided by its deviation.");
    case OPENING_ROTATE:
        return say_rotation(moment);
    case OPENING_SWEEP:
        return say_sweep(moment);
    case OPENING_SORT:
        return g_strdup("The axes with most variance come first, each with its largest loading "
                        "positive.");
    default:
        return say_kept(moment->space);
    }
}

static void draw_words(const Canvas *canvas, const OpeningMoment *moment, FrameLayout layout)
{
    size_t shown = moment->opening->standard.rows;
    g_autofree char *sample = shown < moment->space->points.rows
                                  ? g_strdup_printf("%s shown", text_count(shown).text)
                                  : g_strdup("before clustering");
    g_autofree char *subtitle = heading_describe(moment->space, sample);
    heading_draw(canvas, &layout.heading, title_of(moment).text, subtitle);
    const char *lead;
    g_autofree char *sentence = say(moment, &lead);
    caption_draw(canvas, &layout.caption, lead, sentence);
}

static void draw_rows(const Canvas *canvas, const Viewport *viewport, const Space *space,
                      float handed_over)
{
    Cloud cloud = marks_cloud(canvas, viewport);
    Colour *colour = draw_list_alloc(canvas->list, sizeof *colour);
    *colour = colour_mix(canvas->theme->muted, canvas->theme->faint, handed_over);
    cloud.before.palette = cloud.after.palette = colour;
    if (canvas->view.by_class && viewport->plot->classes) {
        Plot classed = *viewport->plot;
        classed.space = (Space *)space;
        cloud.before = cloud.after = marks_class_colours(canvas, &classed);
    }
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
    g_auto(OpeningMoment) moment = opening_moment(frame);
    FrameLayout layout = layout_frame(canvas, area);
    draw_words(canvas, &moment, layout);
    opening_panel_draw(canvas, &moment, layout.panel);
    float handed_over = opening_progress(&moment, OPENING_HAND_OVER);
    if (handed_over > 0 && !rect_is_empty(layout.panel))
        draw_rect(canvas->list, rect_inset(layout.panel, -px(canvas, 2)), 0,
                  colour_fade(canvas->theme->background, handed_over));

    Rect last = scene->type->plot_area ? scene->type->plot_area(canvas, scene, area) : layout.plot;
    Viewport viewport = viewport_new(canvas, opening_plot(canvas, &moment, scene->plot),
                                     rect_mix(layout.plot, last, handed_over), frame->view.camera);
    axes_draw(canvas, &viewport);
    draw_rows(canvas, &viewport, moment.space, handed_over);
    draw_unclip(canvas->list);
}

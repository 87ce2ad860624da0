#include "scene/iteration/parts.h"

#include <math.h>

ShortText iterative_title(const Frame *frame)
{
    Moment moment = moment_of(frame);
    g_auto(Figures) figures = iteration_figures(frame, &moment);
    ShortText title;
    int length = g_snprintf(title.text, sizeof title.text, "Iteration %zu", moment.reported_number);
    if (!isnan(figures.purity))
        g_snprintf(title.text + length, sizeof title.text - (size_t)length, "    Purity = %s",
                   text_fixed(figures.purity, 5).text);
    return title;
}

char *iteration_describe(const Scene *scene)
{
    const MethodOptions *options = scene_options(scene);
    const IterativeType *type = iterative_type(scene);
    GString *method = g_string_new(NULL);
    if (type->name)
        g_string_printf(method, "%s, ", type->name(options));
    g_string_append_printf(method, "k = %zu", options->k);
    if (!start_is_random(options->start))
        return g_string_free(method, FALSE);
    if (options->start.kind == START_PLUS_PLUS)
        g_string_append(method, ", k-means++");
    if (options->seed != 0)
        g_string_append_printf(method, ", seed %u", options->seed);
    if (options->restarts > 1)
        g_string_append_printf(method, ", best of %zu starts", options->restarts);
    return g_string_free(method, FALSE);
}

Caption caption_new(const char *lead, const char *format, ...)
{
    Caption caption = {.lead = lead};
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(caption.sentence, sizeof caption.sentence, format, arguments);
    va_end(arguments);
    return caption;
}

static Caption say_arrival(const IterationPicture *picture)
{
    const Scene *scene = picture->frame->scene;
    const MethodOptions *options = scene_options(scene);
    const Moment *moment = &picture->moment;
    if (moment->now.arrival == ARRIVAL_SEARCH)
        return caption_new("Search", "A better clustering exists: the centres jump to it.");
    if (moment->now.arrival == ARRIVAL_BY_HAND && moment->index == 0 &&
        options->moves->len >= options->k)
        return caption_new("Start", "The centres start where they were put.");
    if (moment->now.arrival == ARRIVAL_BY_HAND)
        return caption_new("What if", "A centre is moved by hand, and the run goes on from there.");
    if (options->best && !(scene->analysis->recipe.method->has & HAS_JUMPS))
        return caption_new("Start",
                           "A search tried many starts, and this is the best fit that it found.");
    if (!start_is_random(options->start))
        return caption_new("Start", "The centres start where they were put.");
    if (options->k == 1)
        return caption_new("Start", "A random row becomes the centre.");
    if (!scene_picks_seeds(scene))
        return caption_new("Start", "%s random rows become the first centres.",
                           text_count(options->k).text);
    if (moment->seeds < options->k || picture->frame->speed > 0)
        return caption_new("Start", "A row's shade is its chance to be the next seed: the farther "
                                    "from the others, the likelier.");
    return caption_new("Start",
                       "k-means++ has picked %s rows that lie far apart as the first centres.",
                       text_count(options->k).text);
}

static Caption say_step(const IterationPicture *picture)
{
    const Frame *frame = picture->frame;
    const Moment *moment = &picture->moment;
    if (frame->drag.trial)
        return caption_new("What if", "Let go, and the run goes on from here.");
    if (moment->last && frame->scene->analysis->fit.result->converged)
        return picture->type->say_converged(picture);
    if (moment->last)
        return caption_new(
            "Stopped", "Not converged: the centres still move at the limit of %s iteration%s.",
            text_count(moment->reported_number).text, text_plural(moment->reported_number));
    if (moment_is_arriving(moment))
        return say_arrival(picture);
    return picture->type->say_half(picture);
}

Caption iteration_caption(const IterationPicture *picture)
{
    Caption caption = say_step(picture);
    if (picture->frame->view.spokes && picture->frame->scene->plot->rows > MOST_SPOKES)
        g_strlcat(caption.sentence, " Only some lines are drawn.", sizeof caption.sentence);
    return caption;
}

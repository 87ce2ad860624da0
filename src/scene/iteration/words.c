#include "scene/iteration/parts.h"

#include "scene/panel/heading.h"

static ShortText title_of(const IterationPicture *picture)
{
    size_t number = picture->moment.reported + 1;
    double purity = picture->figures.purity;
    return isnan(purity)
               ? text_short("Iteration %zu", number)
               : text_short("Iteration %zu    Purity = %s", number, text_fixed(purity, 5).text);
}

// The method and the start are named if they are not the usual ones.
void iteration_heading_draw(const IterationPicture *picture, Rect area)
{
    const MethodOptions *options = scene_options(picture->scene);
    bool random = start_is_random(options->start);
    g_autoptr(GString) method = g_string_new(NULL);
    if (picture->type->name)
        g_string_printf(method, "%s, ", picture->type->name(options));
    g_string_append_printf(method, "k = %zu", options->k);
    if (options->start.kind == START_PLUS_PLUS)
        g_string_append(method, ", k-means++");
    if (random && options->seed != 0)
        g_string_append_printf(method, ", seed %u", options->seed);
    if (random && options->restarts > 1)
        g_string_append_printf(method, ", best of %zu starts", options->restarts);
    heading_draw(picture->canvas, area, title_of(picture).text,
                 heading_describe(picture->canvas, picture->scene->plot->space, method->str, true));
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
    const Scene *scene = picture->scene;
    const MethodOptions *options = scene_options(scene);
    const Moment *moment = &picture->moment;
    if (moment->now.arrival == ARRIVAL_SEARCH)
        return caption_new("Search", "A better clustering exists: the centres jump to it.");
    bool by_hand = moment->now.arrival == ARRIVAL_BY_HAND;
    if (by_hand && (moment->index > 0 || options->moves->len < options->k))
        return caption_new("What if", "A centre is moved by hand, and the run goes on from there.");
    if (!by_hand && options->best && !(scene->analysis->recipe.method->has & HAS_JUMPS))
        return caption_new("Start",
                           "A search tried many starts, and this is the best fit that it found.");
    if (by_hand || !start_is_random(options->start))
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
    const Moment *moment = &picture->moment;
    if (picture->dragged)
        return caption_new("What if", "Let go, and the run goes on from here.");
    if (moment->last && picture->scene->analysis->fit.result->converged)
        return picture->type->say_converged(picture);
    if (moment->last)
        return caption_new("Stopped", "Not converged: the centres still move at the limit of %s.",
                           text_counted(moment->reported + 1, "iteration").text);
    if (moment_is_arriving(moment))
        return say_arrival(picture);
    return picture->type->say_half(picture);
}

void iteration_caption_draw(const IterationPicture *picture, Rect area)
{
    Caption caption = say_step(picture);
    if (picture->frame->view.spokes && picture->scene->plot->rows > MOST_SPOKES)
        g_strlcat(caption.sentence, " Only some lines are drawn.", sizeof caption.sentence);
    caption_draw(picture->canvas, area, caption.lead, caption.sentence);
}

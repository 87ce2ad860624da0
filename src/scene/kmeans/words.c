#include "scene/kmeans/words.h"

#include "scene/kmeans/plot.h"

#include <math.h>

ShortText kmeans_title(const Moment *moment)
{
    ShortText title;
    int length = g_snprintf(title.text, sizeof title.text, "Iteration %zu", moment->told_number);
    if (!isnan(moment->told->purity))
        g_snprintf(title.text + length, sizeof title.text - (size_t)length, "    Purity = %s",
                   text_fixed(moment->told->purity, 5).text);
    return title;
}

char *kmeans_describe(const Run *run)
{
    const MethodOptions *options = run_options(run);
    GString *method = g_string_new(NULL);
    g_string_printf(method, "k = %zu", options->k);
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

G_GNUC_PRINTF(2, 3) static Caption say(const char *lead, const char *format, ...)
{
    Caption caption = {.lead = lead};
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(caption.sentence, sizeof caption.sentence, format, arguments);
    va_end(arguments);
    return caption;
}

static ShortText search_gain(const Run *run)
{
    return text_number(100 * (1 - run_result(run)->sse / run_sse_before_search(run)), 3);
}

static Caption say_arrival(const Run *run, const Moment *moment)
{
    const MethodOptions *options = run_options(run);
    if (moment->now->arrival == ARRIVAL_SEARCH)
        return say("Search", "A better clustering exists: the centres jump to it.");
    if (moment->now->arrival == ARRIVAL_BY_HAND)
        return say("What if", "A centre is moved by hand, and the run goes on from there.");
    if (!start_is_random(options->start))
        return say("Start", "The centres start where they were put.");
    if (options->start.kind == START_PLUS_PLUS)
        return say("Start", "k-means++ picks rows that lie far apart as the first centres.");
    if (options->k == 1)
        return say("Start", "A random row becomes the centre.");
    return say("Start", "%s random rows become the first centres.", text_count(options->k).text);
}

static Caption say_end(const Run *run)
{
    const Clustering *result = run_result(run);
    ShortText count = text_count(run_length(run));
    const char *plural = text_plural(run_length(run));
    if (!result->converged)
        return say("Not converged",
                   "Stopped at the limit of %s iteration%s, with the centres still moving.",
                   count.text, plural);
    if (result->sse < run_sse_before_search(run))
        return say("Converged", "The search lowered the sum of squared distances by %s%%.",
                   search_gain(run).text);
    if (!isnan(run_sse_before_search(run)))
        return say("Converged", "The search found no better clustering than this one.");
    return say("Converged", "The centres have stopped moving, after %s iteration%s.", count.text,
               plural);
}

// "16 points changed cluster"
static ShortText changes(const Moment *moment)
{
    size_t moved = moment->now->moved;
    ShortText text = {"Every point joined a cluster"};
    if (moment->before)
        g_snprintf(text.text, sizeof text.text, "%s point%s changed cluster",
                   moved == 0 ? "No" : text_count(moved).text, moved > 1 ? "s" : "");
    return text;
}

static Caption say_step(const Frame *frame, const Moment *moment)
{
    size_t reseeded = moment->now->reseeded;
    if (frame->drag.trial)
        return say("What if", "Let go, and the run goes on from here.");
    if (moment->last)
        return say_end(scene_run(frame->scene));
    if (moment_is_arriving(moment))
        return say_arrival(scene_run(frame->scene), moment);
    if (moment->phase <= PHASE_ASSIGNED)
        return say("Assign", "%s: each takes the colour of its nearest centre.",
                   changes(moment).text);
    if (reseeded > 0)
        return say("Move", "%s empty cluster%s started again from a random row.",
                   text_count(reseeded).text, text_plural(reseeded));
    return say("Move", "%s: each centre goes to the mean of its points.", changes(moment).text);
}

Caption kmeans_caption(const Frame *frame, const Moment *moment)
{
    Caption caption = say_step(frame, moment);
    if (frame->view.spokes && frame->scene->plot->rows > MOST_SPOKES)
        g_strlcat(caption.sentence, " Lines: a sample.", sizeof caption.sentence);
    return caption;
}

#include "scene/kmeans/words.h"

#include "scene/kmeans/moves.h"

// "16 points", "1 point" or "No point"
static ShortText points(size_t count)
{
    ShortText text;
    g_snprintf(text.text, sizeof text.text, "%s point%s",
               count == 0 ? "No" : text_count(count).text, count > 1 ? "s" : "");
    return text;
}

static Caption say_assign(const Moment *moment)
{
    if (moment->index == 0)
        return caption_new("Assign", "Each point takes the colour of its nearest centre.");
    return caption_new("Assign", "Each point takes the colour of its nearest centre. %s changed.",
                       points(moment->now.moved).text);
}

// At rest after a move, some points have the wrong colour for their region, which needs a word.
static Caption say_move(const IterationPicture *picture)
{
    const Run *run = picture->frame->scene->analysis->fit.state;
    const Moment *moment = &picture->moment;
    size_t reseeded = run_iteration(run, moment->index)->reseeded;
    const Iteration *next = iteration_following(run, moment->index);
    if (reseeded > 0)
        return caption_new("Move", "%s empty cluster%s started again from a random row.",
                           text_count(reseeded).text, text_plural(reseeded));
    if (moment->phase < 1 || picture->frame->speed > 0)
        return caption_new("Move", "Each centre goes to the mean of its points.");
    if (!next)
        return caption_new(
            "Move",
            "Each centre went to the mean of its points. Some may now be nearer another centre.");
    return caption_new(
        "Move", "Each centre went to the mean of its points. %s %s now nearer another centre.",
        points(next->moved).text, next->moved > 1 ? "are" : "is");
}

Caption kmeans_say_half(const IterationPicture *picture)
{
    return picture->moment.phase <= PHASE_HALF ? say_assign(&picture->moment) : say_move(picture);
}

// An iteration that changes rows may still be the last, and the caption then says why.
Caption kmeans_say_converged(const IterationPicture *picture)
{
    const Run *run = picture->frame->scene->analysis->fit.state;
    const Iteration *last = run_iteration(run, picture->moment.index);
    double sse = run_result(run)->sse;
    double unsearched = run_sse_before_search(run);
    ShortText gain = text_number(100 * (1 - sse / unsearched), 3);
    if (sse < unsearched && last->arrival == ARRIVAL_SEARCH)
        return caption_new("Improved",
                           "The search lowered the sum of squares by %s%%. %s changed in its jump.",
                           gain.text, points(last->moved).text);
    if (sse < unsearched)
        return caption_new("Improved", "The search lowered the sum of squares by %s%%.", gain.text);
    const char *lead = last->moved == 0 ? "Converged" : "Done";
    if (!isnan(unsearched))
        return caption_new(lead, "The search found no better clustering than this one.");
    if (last->moved > 0)
        return caption_new(
            lead, last->shift == 0
                      ? "The centres were already at the means, so no more points will change."
                      : "The centres moved by less than the tolerance, so the run stops here.");
    return caption_new(lead, "The centres have stopped moving, after %s iteration%s.",
                       text_count(run_length(run)).text, text_plural(run_length(run)));
}

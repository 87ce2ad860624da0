#include "scene/mixture/bells.h"

#include "method/iterative/run.h"
#include "method/mixture/mixture.h"

static const double least_share = 0.0005; // less would read as 0.0%

const char *mixture_name(const MethodOptions *options)
{
    static const char *const names[] = {
        [COVARIANCE_FULL] = "Gaussian mixture",       [COVARIANCE_DIAGONAL] = "diagonal mixture",
        [COVARIANCE_SPHERICAL] = "spherical mixture", [COVARIANCE_TIED] = "tied mixture",
        [COVARIANCE_AUTO] = "Gaussian mixture",
    };
    return names[options->covariance];
}

Caption mixture_say_half(const IterationPicture *picture)
{
    if (frame_is_hurried(picture->frame, &picture->moment))
        return caption_new("Repeat", "The bells are fitted to the points (M-step), and the points "
                                     "are shared among the bells (E-step).");
    if (picture->moment.phase > PHASE_HALF)
        return caption_new(
            "Share",
            "The E-step: each point is shared among the bells, by how likely each makes it.");
    bool seeds = begins_with_seeds(picture->frame->scene, picture->moment.index);
    return caption_new("Fit", "The M-step: each bell takes the place, shape and weight of %s.",
                       seeds ? "the points nearest its seed" : "its shares of the points");
}

Caption mixture_say_converged(const IterationPicture *picture)
{
    static const char *const faults[] = {
        [COMPONENT_FLAT] = "is flat in some direction, which inflates the likelihood",
        [COMPONENT_EQUAL_ROWS] = "has shrunk onto equal rows, which inflates the likelihood",
        [COMPONENT_TOO_FEW_ROWS] = "rests on too few rows to have a shape",
        [COMPONENT_EMPTY] = "has no share of any point",
    };
    const Iteration *last = run_latest(picture->frame->scene->analysis->fit.state);
    for (size_t cluster = 0; cluster < picture->k; cluster++)
        if (last->states[cluster] != COMPONENT_SOUND)
            return caption_new("Converged", "But bell %zu %s.", cluster + 1,
                               faults[last->states[cluster]]);
    size_t count = picture->moment.reported_number;
    return caption_new("Converged", "The likelihood has stopped rising, after %s iteration%s.",
                       text_count(count).text, text_plural(count));
}

static void add_share(RowCard *card, const char *name, double share)
{
    g_autofree char *percent = g_strconcat(text_fixed(100 * share, 1).text, "%", NULL);
    row_card_add(card, name, percent);
}

void mixture_describe_shares(const Mixture *mixture, Matrix point, RowCard *card)
{
    TopShares top;
    mixture_top_shares(mixture, point, &top);
    for (size_t i = 0; i < G_N_ELEMENTS(top.shares) && top.shares[i] >= least_share; i++) {
        g_autofree char *name = g_strdup_printf("share in %u", top.clusters[i] + 1);
        add_share(card, name, top.shares[i]);
    }
    double rest = 1.0 - top.shares[0] - top.shares[1];
    if (rest >= least_share)
        add_share(card, "in the others", rest);
}

#include "scene/mixture/bells.h"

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
    bool seeds = begins_with_seeds(picture->scene, picture->moment.index);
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
    const Iteration *last = &picture->moment.now;
    for (size_t cluster = 0; cluster < picture->k; cluster++)
        if (last->states[cluster] != COMPONENT_SOUND)
            return caption_new("Converged", "But bell %zu %s.", cluster + 1,
                               faults[last->states[cluster]]);
    size_t count = picture->moment.index + 1;
    return caption_new("Converged", "The likelihood has stopped rising, after %s.",
                       text_counted(count, "iteration").text);
}

static void add_share(Tooltip *tooltip, const char *name, double share)
{
    if (share >= least_share)
        tooltip_add(tooltip, name, text_short("%s%%", text_fixed(100 * share, 1).text).text);
}

void mixture_describe_shares(const Mixture *mixture, Matrix point, Tooltip *tooltip)
{
    TopShares top;
    mixture_top_shares(mixture, point, &top);
    for (size_t i = 0; i < G_N_ELEMENTS(top.shares); i++)
        add_share(tooltip, text_short("share in %u", top.clusters[i] + 1).text, top.shares[i]);
    add_share(tooltip, "in the others", 1.0 - top.shares[0] - top.shares[1]);
}

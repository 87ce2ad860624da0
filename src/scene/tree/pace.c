#include "scene/tree/picture.h"

#include <math.h>

static const double seconds_per_merge = 1.5;
static const double least_seconds_to_follow = 0.2;
static const double least_seconds = 7;
static const double most_seconds = 22;

// Time is the logarithm of the ratio of the merges done to those left, with some added to each.
typedef struct {
    double merges, lead, tail;
    double seconds_per_unit;
} Pace;

static double pace_units(const Pace *pace, double merges)
{
    return log1p(merges / pace->lead) - log1p(-merges / (pace->merges + pace->tail));
}

static Pace pace_of(const Tree *tree)
{
    double merges = fmax((double)tree->rows - 1, 1);
    Pace pace = {.merges = merges, .lead = 3 + merges / 10, .tail = 3};
    pace.seconds_per_unit =
        CLAMP(seconds_per_merge * merges, least_seconds, most_seconds) / pace_units(&pace, merges);
    return pace;
}

double pace_time_of(const Tree *tree, double merges)
{
    Pace pace = pace_of(tree);
    return pace.seconds_per_unit * pace_units(&pace, merges);
}

double pace_merges_at(const Tree *tree, double seconds)
{
    double all = (double)tree->rows - 1;
    if (seconds >= pace_time_of(tree, all))
        return all;
    Pace pace = pace_of(tree);
    double growth = expm1(fmax(seconds, 0) / pace.seconds_per_unit);
    double merges = growth / (1 / pace.lead + (growth + 1) / (pace.merges + pace.tail));
    // A whole number of merges must survive the trip to seconds and back.
    return fabs(merges - round(merges)) < 1e-6 ? round(merges) : merges;
}

bool pace_is_hurried(const Tree *tree, double merges)
{
    double seconds = pace_time_of(tree, ceil(merges)) - pace_time_of(tree, floor(merges));
    return seconds > 0 && seconds < least_seconds_to_follow;
}

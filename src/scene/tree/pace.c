#include "scene/tree/picture.h"

enum { PATCH_COLOURS = 8 };

static const double seconds_per_merge = 1.5;
static const double least_seconds_to_follow = 0.2;
static const double least_seconds = 7;
static const double most_seconds = 22;

// Time is the logarithm of the ratio of the merges done to those left, with some added to each.
typedef struct {
    double merges, lead, tail;
    double seconds_per_unit;
} Pace;

static double pace_seconds(Pace pace, double merges)
{
    return pace.seconds_per_unit *
           (log1p(merges / pace.lead) - log1p(-merges / (pace.merges + pace.tail)));
}

static Pace pace_of(size_t rows)
{
    double merges = fmax((double)rows - 1, 1);
    Pace pace = {.merges = merges, .lead = 3 + merges / 10, .tail = 3, .seconds_per_unit = 1};
    pace.seconds_per_unit =
        CLAMP(seconds_per_merge * merges, least_seconds, most_seconds) / pace_seconds(pace, merges);
    return pace;
}

bool pace_is_hurried(const Tree *tree, double merges)
{
    Pace pace = pace_of(tree->rows);
    double seconds = pace_seconds(pace, ceil(merges)) - pace_seconds(pace, floor(merges));
    return seconds > 0 && seconds < least_seconds_to_follow;
}

static size_t length(const Scene *scene)
{
    return scene->plot->rows - 1;
}

static double played(const Scene *scene, double playhead, double seconds)
{
    Pace pace = pace_of(scene->plot->rows);
    seconds = fmax(seconds + pace_seconds(pace, playhead), 0);
    if (seconds >= pace_seconds(pace, (double)length(scene)))
        return (double)length(scene);
    double growth = expm1(seconds / pace.seconds_per_unit);
    double merges = growth / (1 / pace.lead + (growth + 1) / (pace.merges + pace.tail));
    // A whole number of merges must survive the trip to seconds and back.
    return fabs(merges - round(merges)) < 1e-6 ? round(merges) : merges;
}

const Timeline tree_timeline = {.length = length,
                                .played = played,
                                .lead_seconds = 1,
                                .hold_seconds = 3,
                                .skips_first_half = true};

// In a comparison, the clusters halve in equal times.
static double miniature_position(const Analysis *analysis, double progress)
{
    double leaves = (double)analysis_steps(analysis);
    double k = (double)analysis->result->k;
    return progress < 1 ? fmin(leaves - leaves * pow(k / leaves, progress), leaves - k)
                        : leaves - k;
}

static ShortText miniature_status(Analysis *analysis, size_t state)
{
    return text_counted(analysis_steps(analysis) - state, "cluster");
}

// Each group is known by its first row, so it keeps its colour as it grows. The one with the first
// row of a final cluster has that cluster's colour, the others are pale patches, and a row that is
// still alone is noise.
static Clustering *patches_at(Analysis *analysis, size_t state)
{
    const Fit *fit = &analysis->fit;
    size_t rows = fit->space->points.rows;
    size_t k = fit->result->k;
    g_autoptr(Clustering) groups = analysis_clustering(analysis, state);
    g_autofree uint32_t *colours = g_new0(uint32_t, groups->k); // from 1; 0 until it is met
    g_autofree bool *begun = g_new0(bool, k);
    uint32_t *labels = labels_new(rows);
    for (size_t row = 0; row < rows; row++) {
        size_t group = groups->labels[row];
        size_t cluster = fit->result->labels[row];
        size_t colour = groups->sizes[group] == 1 ? k + PATCH_COLOURS
                        : begun[cluster]          ? k + row % PATCH_COLOURS
                                                  : cluster;
        begun[cluster] = true;
        colours[group] = colours[group] ? colours[group] : (uint32_t)colour + 1;
        labels[row] = colours[group] - 1;
    }
    return clustering_of_labels((Observations){.points = fit->space->points}, labels,
                                k + PATCH_COLOURS, NULL);
}

const Miniature tree_miniature = {
    .position = miniature_position, .status = miniature_status, .clustering = patches_at};

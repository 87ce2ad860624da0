// What the clusters of a result are like, and how far they can be trusted.
#pragma once

#include "method/profile.h"
#include "method/scores/scores.h"
#include "task/task.h"
#include "util/keyed.h"

// Whether clusters survive resampling (Hennig, 2007). The rows are resampled and clustered again,
// and each cluster is compared with its best match there.

// Hennig's marks: from the first a cluster is stable, and up to the second it has dissolved.
#define STABLE_JACCARD 0.75
#define DISSOLVED_JACCARD 0.5

typedef struct {
    // Each cluster's mean of rows in both / rows in either. NaN if no resample held a row of it.
    double *jaccards;
    size_t resamples; // 0 where it cannot be told: with a given eps and too many rows
    size_t rows;      // that they were drawn from: all, or a seeded sample
} Stability;

// `clustering` is what the recipe's method made of the space. The effort is counted, and stops
// growing at 5,000 rows. A failure leaves nothing to clear.
bool stability_measure(Stability *stability, Space *space, const Clustering *clustering,
                       const Recipe *recipe, Job *job, GError **error);
void stability_clear(Stability *stability);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Stability, stability_clear)

// A text column with few values, or the classes: which of them each cluster's rows have.
typedef struct {
    const char *column;
    char *const *names; // of the values, as the table holds them
    size_t count;
    size_t *counts;    // (k + 1) x count
    double dependence; // on the clusters, by which mixes are listed; the classes' is infinite
} Mix;

// What best describes a cluster.
typedef enum {
    BY_MEANS,
    BY_MARKERS, // of more than MOST_MEANS_SHOWN features
    BY_CURVE,   // of a series
    BY_IMAGE,   // of pixels
} Description;

enum { MOST_MEANS_SHOWN = 20 };

// Immutable. Rows and features are the dataset's. Where there are k + 1 of anything, the last is of
// the table's rows that were left out.
typedef struct {
    Description description;
    ImageRows images; // of the table's features, for BY_IMAGE
    bool named;       // the rows have names, and those tell them apart

    Matrix table_means;   // see profile_table_means
    GArray *unclustered;  // of size_t: the table's other features
    Matrix means;         // k + 1 lines, in the file's units; the space has those of all rows
    Matrix contrasts;     // likewise: see profile_contrasts
    size_t *features;     // all of them, those that part the clusters most first
    Traits *markers;      // for each cluster
    GArray *mixes;        // of Mix
    Space *map;           // to draw the rows on, if the space's own view would show little; or NULL
    Exemplars *exemplars; // for each cluster
    RowSilhouettes silhouettes;
    Stability stability; // with no `jaccards` for fewer than two clusters
} Explanation;

// Of any study whose analysis has a result. It can take a second or two.
Explanation *explanation_new(const Study *study, Job *job, GError **error);
void explanation_free(Explanation *explanation);

// NaN where it was not measured.
static inline double explanation_jaccard(const Explanation *explanation, size_t cluster)
{
    return explanation->stability.jaccards ? explanation->stability.jaccards[cluster] : NAN;
}

// For g_free: a cluster's values, the commonest first. Each has its count, negated.
Keyed *mix_ranked(const Mix *mix, size_t cluster);

// A part is never rounded to none or all.
ShortText share_text(double share);

// For g_free: such as "k-means in all 9 features, standardised; income and gdp on a log scale".
// The names in it may hold control codes.
char *result_describe(const Analysis *analysis);

// The reports of result_task.
void result_print(const Study *study);
void result_print_groups(const Study *study); // its paragraphs
void result_print_json(const Study *study);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Explanation, explanation_free)

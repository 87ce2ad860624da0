// What the clusters of a clustering are like, and how far they can be trusted.
#pragma once

#include "method/scores/scores.h"
#include "task/solution/stability.h"
#include "task/task.h"

// Immutable. Matrices are k x features, and rows are the dataset's.
typedef struct {
    Matrix means;         // in the file's units; the space has those of all rows
    Matrix contrasts;     // see profile_contrasts, and profile_traits for the strongest
    size_t *features;     // all of them, those that part the clusters most first
    Exemplars *exemplars; // for each cluster
    RowSilhouettes silhouettes;
    Stability stability; // with no `jaccards` for fewer than two clusters
} Explanation;

// Of any analysis that has a result. It can take a second or two.
Explanation *explanation_new(const Analysis *analysis, Job *job, GError **error);
void explanation_free(Explanation *explanation);

// NaN where it was not measured.
static inline double explanation_jaccard(const Explanation *explanation, size_t cluster)
{
    return explanation->stability.jaccards ? explanation->stability.jaccards[cluster] : NAN;
}

// A text column with few values, or the classes: which of them each cluster's rows have.
typedef struct {
    const char *column;
    char *const *names; // of the values, as the table holds them
    size_t count;
    size_t *counts; // k x count
} Mix;

// A Mix for each such column, in a pass over the rows for each. The array owns the counts.
GArray *explanation_mixes(const Dataset *dataset, const Clustering *clustering);

// How many features are given as setting a cluster apart.
enum { MOST_TRAITS = 4 };

// For g_free: such as "k-means in all 9 features, standardised; income and gdp on a log scale".
// The names in it may hold control codes.
char *result_describe(const Analysis *analysis);

// The reports of result_task.
void result_print(const Study *study);
void result_print_json(const Study *study);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Explanation, explanation_free)

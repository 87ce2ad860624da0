// How a method puts new rows into clusters that it made earlier. The rows that made the clusters
// get their own again.
#pragma once

#include "method/method.h"

#include <jansson.h>

struct Classifier {
    // Adds what `load` needs to a JSON object.
    bool (*save)(const Fit *fit, json_t *json, GError **error);
    const char *rows_held; // in words, if that is a copy of rows; else NULL
    // Which those are, and how far from them all a new row is noise. NULL for all, and never.
    bool (*holds)(const Fit *fit, size_t row);
    double (*reach)(const Fit *fit);

    // For memory_free: each of the fit's rows' share in its own cluster. NULL if all are whole.
    double *(*shares)(const Fit *fit, GError **error);

    // Trusts nothing in `json`. The message need not name the file.
    void *(*load)(json_t *json, size_t k, size_t dimensions, GError **error);
    GDestroyNotify free_state;

    // Gives each point a label, or k for noise. The points are as preparation_apply makes them.
    bool (*classify)(const void *state, Matrix points, uint32_t *labels, Job *job, GError **error);
};

// A map has no formula for new rows. As in a tree, each takes the cluster of the nearest old one.
static inline const Classifier *model_classifier(const Method *method, bool of_map)
{
    return (of_map ? &tree_method : method)->classifier;
}

// The member `key` as a list of `rows` lists of `columns` numbers, for matrix_clear. With SIZE_MAX
// for `rows`, it may have any number. A number too large to be a coordinate is refused.
bool saved_matrix(json_t *json, const char *key, size_t rows, size_t columns, Matrix *matrix,
                  GError **error);

// For g_free: the member `key` as a list of `count` clusters' numbers, from 1 to k, each less 1.
// It has room for one more.
uint32_t *saved_labels(json_t *json, const char *key, size_t count, size_t k, GError **error);
json_t *labels_to_json(const uint32_t *labels, size_t count);

// Whether there is the memory to hold this many numbers as JSON.
bool saved_numbers_fit(size_t count, GError **error);

// The part of a Classifier that keeps rows, of which the nearest gives a new row its cluster.

bool saved_rows_save(const Fit *fit, json_t *json, GError **error);
// For memory_free: the fit's row that its model would put each point with, or the number of those
// rows for none.
uint32_t *saved_rows_nearest(const Fit *fit, Matrix points, Job *job, GError **error);

void *saved_rows_load(json_t *json, size_t k, size_t dimensions, GError **error);
void saved_rows_free(void *state);
bool saved_rows_classify(const void *state, Matrix points, uint32_t *labels, Job *job,
                         GError **error);

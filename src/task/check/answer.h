// The result of somebody's own k-means program, as it was saved: a cluster a row, or its centres.
#pragma once

#include "table/dataset.h"

enum { ANSWER_MOST_CLUSTERS = 1000 };

typedef struct {
    char *title; // the file's name, for display
    size_t k;
    double *numbers; // what the answer calls each cluster

    uint32_t *labels;    // from 0; NULL if it gives centres
    char *column;        // that they were read from, in words; NULL if there was no choice
    size_t rows;         // that have a label: all of the dataset's, or one fewer
    bool may_have_title; // the first label is a 0 that could as well be the name of its column

    Matrix centres; // in units that are yet to be found
    Matrix slack;   // how far rounding may have moved each of their values
} Answer;

// `k` is the number of clusters to expect, or 0. It only settles how a file is to be taken.
bool answer_read(Answer *answer, const char *path, const Dataset *dataset, size_t k, Job *job,
                 GError **error);
void answer_clear(Answer *answer);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Answer, answer_clear)

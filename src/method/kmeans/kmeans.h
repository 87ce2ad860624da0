// k-means. lloyd.c has the algorithm, and run.c its course from a start to a result. fast/ spares
// large data most of the work without changing any answer, and search/ is --best.
#pragma once

#include "method/iterative/run.h"

// A run is computed once. Its result has the rows assigned to the final centres.
bool kmeans_compute(Run *run, Job *job, GError **error);

// Converges from `centres` and mends only their large faults, in a small part of the time that
// --best takes. Sets each point's label.
bool search_briefly(Matrix points, Matrix centres, uint32_t seed, uint32_t *labels, Job *job,
                    GError **error);

// As in the table of methods.
bool kmeans_print(const Fit *fit, ReportStyle style, Job *job, GError **error);
void kmeans_print_json(const Fit *fit);
void kmeans_warn(const Fit *fit, bool printed);

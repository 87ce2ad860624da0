// The parts that the methods' reports share, on stdout.
#pragma once

#include "method/method.h"
#include "report/json.h"

enum { SUM_DIGITS = 7, PURITY_DECIMALS = 5, SCORE_DECIMALS = 4 };

// What was read, and what was done to it before clustering.
void summary_print_input(const Space *space);
json_t *summary_json_input(const Dataset *dataset);

// Sizes and profiles, clusters against classes, and the scores, which it measures.
bool summary_print_clusters(const Space *space, const Clustering *clustering, Job *job,
                            GError **error);
json_t *summary_json_clusters(const Space *space, const Clustering *clustering);

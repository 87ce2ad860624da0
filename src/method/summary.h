// The parts that the methods' reports share, on stdout.
#pragma once

#include "method/method.h"
#include "report/json.h"
#include "report/text_table.h"

enum { SUM_DIGITS = 7, PURITY_DECIMALS = 5, SCORE_DECIMALS = 4 };

// With one decimal.
ShortText summary_percentage(double share);

// What was read; and that, with what was done to it before clustering.
void summary_print_heading(const Dataset *dataset);
void summary_print_input(const Space *space);
json_t *summary_json_input(const Dataset *dataset);

// The dataset's rows as the file numbers them; null if `rows` is NULL.
json_t *summary_json_rows(const Dataset *dataset, const size_t *rows, size_t count);

// Sizes and profiles, clusters against classes, and the scores, which it measures.
bool summary_print_clusters(const Space *space, const Clustering *clustering, Job *job,
                            GError **error);
json_t *summary_json_clusters(const Space *space, const Clustering *clustering);

// Ends a k-means report with a pointer to `kreel cluster`, if a few fresh starts in all features do
// much better. It looks at a sample, and at none where even that would take noticeable time.
void advice_print(const Fit *fit, Job *job);

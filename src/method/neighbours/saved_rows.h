// The part of a Classifier that keeps rows, of which the nearest gives a new row its cluster.
#pragma once

#include "method/classifier.h"

// Adds the fit's rows for which `keep` is true, or all if it is NULL. A new row that is farther
// than `eps` from them all will be noise; that may be infinite.
bool saved_rows_save(const Fit *fit, bool (*keep)(const Fit *fit, size_t row), double eps,
                     json_t *json, GError **error);

void *saved_rows_load(json_t *json, size_t k, size_t dimensions, GError **error);
void saved_rows_free(void *state);
bool saved_rows_classify(const void *state, Matrix points, uint32_t *labels, Job *job,
                         GError **error);

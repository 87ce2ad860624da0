// Products of the standard values Z with blocks of vectors. Each is one pass over the dataset, on
// all threads, standardising a few rows at a time. A cancelled job leaves the result incomplete.
#pragma once

#include "space/block.h"
#include "space/standardise.h"

// Each row's dot products with one of `axes` for each column of `points`, times the standardiser's
// unit. A row's result depends on that row alone.
void projection_of_rows(const Standardiser *standardiser, Matrix rows, Matrix axes, Matrix points,
                        Job *job);

// Z' times each of `weights`, which have an entry for each row of Z.
void projection_back(const Standardiser *standardiser, Matrix weights, Matrix sums, Job *job);

// Z'Z times each of `vectors`.
void projection_there_and_back(const Standardiser *standardiser, Matrix vectors, Matrix products,
                               Job *job);

// The one test of whether clusters are real: do the rows thin out between them?
//
// A valley is looked for in two ways. Across a straight border, all the rows of two clusters can be
// counted, which finds shallow valleys in any number of dimensions. Along the densest path from row
// to row, clusters may have any shape. Either way a valley has a depth: the standard deviations of
// chance by which it is deeper than one that is as likely real as not. k clusters need k - 1.
#pragma once

#include "method/method.h"

typedef enum { CONFIDENCE_NONE, CONFIDENCE_WEAK, CONFIDENCE_CLEAR } Confidence;

extern const char *const CONFIDENCE_NAMES[];

typedef struct {
    size_t borders; // one fewer than the clusters
    size_t valleys; // borders at which the rows thin out by more than chance
    size_t gaps;    // valleys that are beyond doubt, and that the eye would see
    size_t empty;   // borders with next to no rows, even if the clusters have too few to be sure
    double support; // each border adds up to 1, or takes up to 1 away
    double astray;  // from 0 to 1: how far the clusters are from following those valleys
} Evidence;

// `fullness` is the border's density over that of its sparser side.
void evidence_add_border(Evidence *evidence, double depth, double fullness);

Confidence evidence_confidence(Evidence evidence);

// A sentence, which says what is in doubt.
const char *evidence_in_words(Evidence evidence);

// The peaks of density that no dense path joins.
typedef struct {
    Evidence evidence;
    // Each row's peak, from 0. It is one past the last for a row that is far from them all, and
    // negative for one that was not looked at.
    int32_t *basins;
    double eps, min_share; // with which DBSCAN would part them; the share is of the rows
} Peaks;

// Points, made ready for any number of clusterings of them to be judged. Safe from any thread.
typedef struct {
    Matrix points;
    Peaks peaks; // zeros unless `any_shape`, and there are enough rows
} Judge;

// With a `k` above 0, that many peaks are found, the most prominent. Clear it even after a failure.
bool judge_init(Judge *judge, Matrix points, bool any_shape, size_t k, Job *job, GError **error);
void judge_clear(Judge *judge);

// Of what a method made of the points.
Evidence judge_clusters(const Judge *judge, const Method *method, const Clustering *clustering);

// The two ways, for the judge.

Evidence evidence_across_borders(Matrix points, const uint32_t *labels, size_t k);
bool peaks_find(Peaks *peaks, Matrix points, size_t k, Job *job, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Judge, judge_clear)

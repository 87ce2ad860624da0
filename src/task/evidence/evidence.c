#include "task/evidence/evidence.h"

const char *const CONFIDENCE_NAMES[] = {"none", "weak", "clear"};

// Few single clouds, of any size or shape, show a border of the first depth.
static const double VALLEY_DEPTH = 1.5;
static const double GAP_DEPTH = 2;

// The eye sees a gap where the density is this much of the peaks' or less.
static const double GAP_FULLNESS = 0.5;
static const double EMPTY_FULLNESS = 0.05;

// At this depth a border earns half of what it can, and as far below 0 it loses all that it can.
static const double HALF_CREDIT_DEPTH = 2;

// Several borders that are each too shallow can add up to this, which single clouds seldom do.
static const double LEAST_SUPPORT = 0.5;

static const double MOST_ASTRAY = 0.1;

// The credit levels off, so that one more valley is worth more than a deepening of the others.
void evidence_add_border(Evidence *evidence, double depth, double fullness)
{
    evidence->borders++;
    evidence->valleys += depth > VALLEY_DEPTH;
    evidence->gaps += depth > GAP_DEPTH && fullness <= GAP_FULLNESS;
    evidence->empty += depth > 0 && fullness <= EMPTY_FULLNESS;
    evidence->support += fmax(depth / (HALF_CREDIT_DEPTH + fmax(depth, 0)), -1);
}

static bool is_all_empty(Evidence evidence)
{
    return evidence.borders > 0 && evidence.empty == evidence.borders;
}

Confidence evidence_confidence(Evidence evidence)
{
    if (evidence.valleys == 0 && evidence.support < LEAST_SUPPORT && !is_all_empty(evidence))
        return CONFIDENCE_NONE;
    return evidence.gaps == evidence.borders && evidence.astray <= MOST_ASTRAY ? CONFIDENCE_CLEAR
                                                                               : CONFIDENCE_WEAK;
}

const char *evidence_in_words(Evidence evidence)
{
    if (evidence_confidence(evidence) == CONFIDENCE_NONE)
        return "The rows thin out between the clusters no more than they would in one cloud.";
    if (evidence.astray > MOST_ASTRAY)
        return "The rows thin out in places, but these clusters follow that only in part.";
    if (evidence.gaps < evidence.borders && is_all_empty(evidence))
        return "The borders between the clusters are empty, but some have few rows.";
    if (evidence.valleys > 0 && evidence.valleys < evidence.borders)
        return "The rows thin out between some of the clusters, but others run together.";
    if (evidence.gaps < evidence.borders)
        return "The rows thin out between the clusters, but in places only a little.";
    return "The rows thin out clearly between all the clusters.";
}

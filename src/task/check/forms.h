// The forms that an answer can take, and whether one is what a run gives.
#pragma once

#include "task/check/answer.h"
#include "task/check/path.h"

typedef enum { UNITS_CLUSTERS, UNITS_FILE, UNITS_STANDARD, UNITS_COMPONENTS } Units;

// As in JSON.
extern const char *const UNITS_NAMES[];

typedef struct {
    Units units;
    // Of components, which each program has its own way:
    unsigned negated; // a bit for each
    bool reversed;    // the one with the least variance comes first
    bool uncentred;   // the rows were projected with their means left in
} Form;

// Each Form in which a variant could have given the answer's rows or columns. There may be none.
GArray *forms_possible(const Answer *answer, const Variant *variant);

// Which of those forms, if any, makes the answer of a state of the path: the rows' assignment to
// its centres, or the centres themselves. Clusters may be in any order.
const Form *forms_match(const GArray *forms, const Answer *answer, const Variant *variant,
                        const Path *path, size_t state);

// From centres as they are written to points. The variant has no label among its features.
void form_read(Form form, const Variant *variant, Matrix written, Matrix points);

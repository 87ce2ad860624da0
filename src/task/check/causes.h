// The ways in which a k-means program can depart from the procedure that it should follow.
#pragma once

#include "method/recipe.h"

// What a program decides. Those before DECISION_RNG make the points, and the rest cluster them.
typedef enum {
    DECISION_LOST_ROWS, // how many of the first
    DECISION_LABEL,     // whether the class is among the features
    DECISION_DDOF,
    DECISION_DIVISOR,
    DECISION_COMPONENTS,
    DECISION_RNG,
    DECISION_ROW_OFFSET, // of the starting rows
    DECISION_MANHATTAN,  // whether rows are assigned by that distance
    DECISION_STOPS_EARLY,
    DECISION_COUNT,
} Decision;

typedef enum { DIVISOR_DEVIATION, DIVISOR_NONE, DIVISOR_VARIANCE } Divisor;
typedef enum { COMPONENTS_LARGEST, COMPONENTS_NONE, COMPONENTS_SMALLEST } Components;

typedef struct {
    int decisions[DECISION_COUNT];
} Procedure;

// One decision, made otherwise.
typedef struct {
    const char *name; // as in JSON
    Decision decision;
    int value;
    const char *slip;   // a sentence on what the program does
    const char *remedy; // and on what to do about it
} Cause;

// The likelier come first. It ends with an entry of zeros.
extern const Cause cause_table[];

// What `kreel run` does with the recipe.
Procedure procedure_of_recipe(const Recipe *recipe);

bool procedures_share_points(const Procedure *a, const Procedure *b);

// The kinds of value that options take, each with the type of the field that it fills.
#pragma once

#include "cli/options/option.h"

enum { MOST_CLUSTERS = 100000000, MOST_K_VALUES = 1000 };

// values.c: kinds that any option may have.
extern const ValueType value_on;      // bool
extern const ValueType value_off;     // bool
extern const ValueType value_text;    // const char *
extern const ValueType value_path;    // const char *
extern const ValueType value_output;  // const char *, where - stands for STANDARD_OUTPUT
extern const ValueType value_word;    // const char *, one of the choices
extern const ValueType value_choice;  // an int or an enum: the place among the choices
extern const ValueType value_count;   // size_t, from `least` to `most`
extern const ValueType value_step;    // size_t, likewise, or EVERY_ITERATION for "all"
extern const ValueType value_count32; // uint32_t or int, likewise
extern const ValueType value_real;    // double, not negative; NaN if unset
extern const ValueType value_factor;  // double, from 1 / `most` to `most`

// values_recipe.c: each belongs to one option.
extern const ValueType value_ks;         // Arguments
extern const ValueType value_features;   // Arguments
extern const ValueType value_raw;        // Recipe
extern const ValueType value_distance;   // Recipe
extern const ValueType value_method;     // const Method *
extern const ValueType value_init;       // Start
extern const ValueType value_rows;       // Start
extern const ValueType value_start_file; // Start
extern const ValueType value_moves;      // GPtrArray *

// values_view.c: so do these.
extern const ValueType value_size;   // FilmFormat, with sides from `least` to `most`
extern const ValueType value_camera; // View
extern const ValueType value_layers; // View

// Fails, and says what form the option takes.
bool refuse_form(const Option *option, const char *text, GError **error);

bool parse_whole(const char *text, size_t least, size_t most, size_t *value, GError **error);
bool parse_real(const char *text, double *value, GError **error);
bool parse_choice(const char *text, const char *const *choices, int *place, GError **error);

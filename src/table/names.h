// What a column's name says about it, and finding a column from what the user typed.
#pragma once

#include <glib.h>
#include <stdbool.h>

// 0 unless the name is a usual one for a label, and more the surer it is.
size_t name_label_merit(const char *name);

// id, CustomerID, patient_id, or the "Unnamed: 0" of pandas.
bool name_means_id(const char *name);

// index, no, student: an ID only if its values agree.
bool name_may_mean_id(const char *name);

// age, dose, weight: a feature even if it goes 1, 2, 3.
bool name_means_measurement(const char *name);

// name, country, sample: a heading rather than one of the things named.
bool name_heads_names(const char *name);

// The place of `typed` among the names, matched exactly, or else ignoring case, or else as words
// (blood_pressure for "Blood Pressure"). `count` if it is not there.
size_t names_find(const char *const *names, size_t count, const char *typed);

// For a message about a name that is not there: "did you mean ...?", or where to see them all.
char *names_advice(const char *const *names, size_t count, const char *typed);

// Reads plain digits. A number too large for any table is SIZE_MAX.
bool name_as_number(const char *typed, size_t *number);

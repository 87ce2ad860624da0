// What a column's name says about it.
#pragma once

#include <glib.h>
#include <stdbool.h>

// 0 unless the name is a usual one for a label, and more the surer it is. From SURE_LABEL up it is
// "class" or "label".
enum { SURE_LABEL = 19 };
size_t name_label_merit(const char *name);

// id, CustomerID, patient_id, or the "Unnamed: 0" of pandas.
bool name_means_id(const char *name);

// index, no, student: an ID only if its values agree.
bool name_may_mean_id(const char *name);

// phone, Mobile No, fax.
bool name_means_telephone(const char *name);

// age, dose, weight: a feature even if it goes 1, 2, 3.
bool name_means_measurement(const char *name);

// name, country, sample: a heading rather than one of the things named.
bool name_heads_names(const char *name);

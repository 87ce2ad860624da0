// A report in JSON, on stdout. It is written as it is made, a member or an item to a line, so that
// a tree's merges are never all in memory twice. Whatever is given a value takes it over.
#pragma once

#include "util/matrix.h"

#include <jansson.h>

// JSON has no NaN, which is what a figure is where it is not defined: that becomes null.
json_t *json_of_number(double value);
json_t *json_of_count(size_t value);
json_t *json_of_counts(const size_t *values, size_t length);
json_t *json_of_numbers(const double *values, size_t length);
json_t *json_of_matrix(Matrix matrix);

void json_report_open(const char *first_key, json_t *value);
void json_report_member(const char *key, json_t *value);
void json_report_close(void);

// A member whose value is a list of `length` items, each made when its turn comes, on any thread.
void json_report_list(const char *key, size_t length,
                      json_t *(*item)(const void *source, size_t index), const void *source);

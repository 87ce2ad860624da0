// Decides which columns are features, which is the label, and which name the rows.
#pragma once

#include "table/selection.h"
#include "table/text/cell.h"

typedef struct Reading Reading;

typedef enum { DECLARED_NOTHING, DECLARED_NUMERIC, DECLARED_TEXT, DECLARED_LABEL } Declared;

// What was seen in a column.
typedef struct {
    char *name;        // from the header; NULL or empty without one
    Declared declared; // by the format
    size_t numbers, words, missing;
    size_t readings;    // words that stand for numbers, such as <0.5, (5) or 64.3 e
    size_t minus_signs; // among the missing, though beside words they are a class
    size_t zeros;
    size_t dates;             // such as 20240131
    size_t steps, skips;      // neighbouring rows that go up by 1, and those that do not
    bool padded;              // some long number is written after a 0 or a +
    bool fractional;          // some number is not whole
    bool falls;               // some number is not above the one before
    bool repeats;             // among the distinct integers
    double smallest, largest; // magnitudes
    double first, last;       // numbers
    const char *unit;         // of the first number
    Span first_word;
    // These stop growing just past the limit on classes.
    size_t distinct_integers, distinct_words;
    GHashTable *seen; // a hash of each; NULL while there is none
} Profile;

// `adjacent` says that the cell is in the row after the last one added.
void profile_add(Profile *profile, Span text, CellValue value, bool adjacent);
size_t profile_distinct(const Profile *profile);
bool profile_is_text(const Profile *profile);
bool profile_is_integers(const Profile *profile);

typedef struct {
    Profile *columns;
    size_t count;
    bool has_header;
    bool is_array; // whose columns are usually all of one kind

    // What roles_assign makes of them.
    size_t features;
    size_t label;        // or NO_COLUMN
    size_t most_classes; // more would undo the guess at the label; 0 if it is no guess
    GArray *naming;      // the columns, as size_t, whose text makes a row's name
    GArray *coded;       // likewise those that are given categories or classes
} Survey;

void survey_start(Survey *survey, size_t count); // in place of zeros or an earlier one
void survey_clear(Survey *survey);

// Makes the table's columns anew from the survey, and adds a notice for each guess.
bool roles_assign(Reading *reading, GError **error);

// 0 unless the name is a usual one for a label, and more the surer it is.
size_t name_label_merit(const char *name);

// Whether labels, of which `distinct` differ, are classes rather than names.
bool guess_are_classes(size_t distinct, size_t count);

// Whole numbers that measure nothing: dates such as 20240131, telephone numbers, padded codes.
bool guess_is_code(const Profile *profile);

// Long whole numbers, nearly all different, before far smaller ones: IDs, or perhaps prices.
bool guess_starts_with_codes(const Survey *survey);

typedef struct {
    size_t column;       // or NO_COLUMN
    size_t most_classes; // as in Survey
    const char *reason;
} LabelGuess;

// These look only at the table's columns that are still features or text.
LabelGuess guess_label(const Table *table, const Survey *survey);
bool guess_is_id(const Table *table, const Survey *survey, size_t column);
size_t guess_names(const Table *table, const Survey *survey); // or NO_COLUMN

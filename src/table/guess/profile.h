// What was seen in each column, from which its role is decided.
#pragma once

#include "table/text/cell.h"

typedef enum { DECLARED_NOTHING, DECLARED_NUMERIC, DECLARED_TEXT, DECLARED_LABEL } Declared;

typedef struct {
    char *name;        // from the header; NULL or empty without one
    Declared declared; // by the format
    size_t numbers;
    size_t words;
    size_t bounds; // words that stand for numbers, such as <0.5 or (5)
    size_t missing;
    size_t minus_signs; // among the missing, though beside words they are a class
    size_t zeros;
    size_t dates;     // such as 20240131
    size_t padded;    // long numbers written after a 0 or a +
    size_t round;     // whole thousands
    size_t steps;     // of 1 from the row above
    bool fractional;  // some number is not whole
    bool falls;       // some number is not above the one before
    bool skips;       // neighbouring rows differ by other than 1
    bool repeats;     // among the distinct integers
    double largest;   // magnitude
    double smallest;  // likewise
    double first;     // number
    double last;      // number
    const char *unit; // of the first number
    Span first_word;
    // Both stop growing just past the limit on classes, and are NULL while empty.
    GHashTable *distinct_integers;
    GHashTable *distinct_words;
} Profile;

typedef struct {
    Profile *columns;
    size_t count;
    bool has_header;
    bool is_array; // whose columns are usually all of one kind
} Survey;

// `adjacent` says that the cell is in the row after the last one added.
void profile_add(Profile *profile, Span text, CellValue value, bool adjacent);

size_t profile_distinct(const Profile *profile);
bool profile_is_text(const Profile *profile);
bool profile_is_integers(const Profile *profile);

static inline size_t profile_filled(const Profile *profile)
{
    return profile->numbers + profile->words;
}

void survey_init(Survey *survey, size_t count);

// Keeps only the names and the declarations.
void survey_forget_cells(Survey *survey);
void survey_clear(Survey *survey);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Survey, survey_clear)

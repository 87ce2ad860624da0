#include "table/guess/roles.h"

#include <math.h>

enum {
    MANY_WORDS = 10,   // different ones: too many to be slips
    STRAY_SHARE = 5,   // and more than one cell in this many
    PADDED_LENGTH = 5, // as of a postal code
    LEAST_DIALLED = 10000000,
    PLACEHOLDERS = 2, // different words, such as "x" and "none", that may outnumber the numbers
};

// Whether a value with this hash has been seen before. If not, it is counted.
static bool comes_again(Profile *profile, uint64_t hash, size_t *distinct)
{
    if (*distinct > TABLE_MOST_CLASSES)
        return false;
    profile->seen = profile->seen ? profile->seen : g_hash_table_new(NULL, NULL);
    gpointer key = GSIZE_TO_POINTER(hash ^ hash >> 32);
    bool known = g_hash_table_contains(profile->seen, key);
    *distinct += !known && g_hash_table_add(profile->seen, key);
    return known;
}

static bool is_date(double number)
{
    int digits = number > 19000000 && number < 21000000 ? (int)number : 0;
    return g_date_valid_dmy((GDateDay)(digits % 100), (GDateMonth)(digits / 100 % 100),
                            (GDateYear)(digits / 10000));
}

static void add_number(Profile *profile, CellValue value, bool adjacent)
{
    double number = value.number + 0.0; // -0 becomes 0
    if (profile->numbers++ == 0) {
        profile->first = number;
        profile->smallest = INFINITY;
        profile->unit = value.unit;
    } else {
        profile->falls |= !(number > profile->last);
        profile->skips += adjacent && number != profile->last + 1;
        profile->steps += adjacent && number == profile->last + 1;
    }
    profile->last = number;
    profile->largest = MAX(profile->largest, fabs(number));
    profile->fractional |= number != floor(number) || value.unit;
    if (profile->fractional)
        return;
    profile->smallest = MIN(profile->smallest, fabs(number));
    profile->zeros += number == 0;
    profile->dates += is_date(number);
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    profile->repeats |= comes_again(profile, bits, &profile->distinct_integers);
}

static void add_word(Profile *profile, Span text)
{
    profile->first_word = profile->words++ == 0 ? text : profile->first_word;
    profile->readings +=
        *text.start == '<' || *text.start == '>' || *text.start == '(' || cell_ending(text).start;
    comes_again(profile, cell_hash(text), &profile->distinct_words);
}

// 01234, or a telephone number after a +; but not 0.000.
static bool is_padded(Span text, double number)
{
    bool marked = span_length(text) >= PADDED_LENGTH &&
                  (*text.start == '0' || (span_take(&text, "+") && number >= LEAST_DIALLED));
    return marked && span_take_index(&text, 0, &(size_t){0}) && text.start == text.end;
}

void profile_add(Profile *profile, Span text, CellValue value, bool adjacent)
{
    if (value.kind == CELL_WORD)
        add_word(profile, text);
    else if (value.kind == CELL_MISSING)
        profile->missing++;
    else
        add_number(profile, value, adjacent);
    profile->minus_signs += span_length(text) == 1 && *text.start == '-';
    profile->padded |= value.kind == CELL_NUMBER && is_padded(text, value.number);
}

size_t profile_distinct(const Profile *profile)
{
    size_t numbers = profile->fractional ? profile->numbers : profile->distinct_integers;
    return numbers + profile->distinct_words + (profile->words && profile->minus_signs);
}

bool profile_is_text(const Profile *profile)
{
    if (profile->declared != DECLARED_NOTHING)
        return profile->declared != DECLARED_NUMERIC;
    if (profile->numbers > 0 && profile->readings == profile->words)
        return false;
    if (profile->words > profile->numbers)
        return profile->distinct_words > PLACEHOLDERS ||
               profile_distinct(profile) - profile->distinct_words <= PLACEHOLDERS;
    return profile->distinct_words >= MANY_WORDS &&
           profile->words * STRAY_SHARE > profile->words + profile->numbers;
}

bool profile_is_integers(const Profile *profile)
{
    return profile->numbers > 0 && profile->words == 0 && !profile->fractional;
}

void survey_start(Survey *survey, size_t count)
{
    survey_clear(survey);
    *survey = (Survey){.columns = g_new0(Profile, count),
                       .count = count,
                       .label = NO_COLUMN,
                       .naming = g_array_new(FALSE, FALSE, sizeof(size_t)),
                       .coded = g_array_new(FALSE, FALSE, sizeof(size_t))};
}

void survey_clear(Survey *survey)
{
    for (size_t i = 0; i < survey->count; i++) {
        g_clear_pointer(&survey->columns[i].seen, g_hash_table_unref);
        g_free(survey->columns[i].name);
    }
    g_free(survey->columns);
    g_clear_pointer(&survey->naming, g_array_unref);
    g_clear_pointer(&survey->coded, g_array_unref);
}

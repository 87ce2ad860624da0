#include "table/guess/roles.h"

#include <math.h>

enum {
    MANY_WORDS = 10,   // different ones: too many to be slips
    STRAY_SHARE = 5,   // and more than one cell in this many
    PADDED_LENGTH = 5, // as of a postal code
    LEAST_DIALLED = 10000000,
    PLACEHOLDERS = 2, // different words, such as "x" and "none", that may outnumber the numbers
};

static size_t set_size(GHashTable *set)
{
    return set ? g_hash_table_size(set) : 0;
}

static guint hash_integer(gconstpointer key)
{
    uint64_t bits;
    memcpy(&bits, key, sizeof bits);
    return (guint)(bits ^ bits >> 32);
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
    if (set_size(profile->distinct_integers) > TABLE_MOST_CLASSES)
        return;
    if (!profile->distinct_integers)
        profile->distinct_integers =
            g_hash_table_new_full(hash_integer, g_double_equal, g_free, NULL);
    if (g_hash_table_contains(profile->distinct_integers, &number))
        profile->repeats = true;
    else
        g_hash_table_add(profile->distinct_integers, g_memdup2(&number, sizeof number));
}

static void add_word(Profile *profile, Span text)
{
    if (profile->words++ == 0) {
        profile->first_word = text;
        profile->distinct_words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    }
    profile->readings +=
        *text.start == '<' || *text.start == '>' || *text.start == '(' || cell_ending(text).start;
    if (set_size(profile->distinct_words) <= TABLE_MOST_CLASSES)
        g_hash_table_add(profile->distinct_words, g_strndup(text.start, span_length(text)));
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
    size_t numbers = profile->fractional ? profile->numbers : set_size(profile->distinct_integers);
    return numbers + set_size(profile->distinct_words) + (profile->words && profile->minus_signs);
}

bool profile_is_text(const Profile *profile)
{
    if (profile->declared != DECLARED_NOTHING)
        return profile->declared != DECLARED_NUMERIC;
    size_t words = set_size(profile->distinct_words);
    if (profile->numbers > 0 && profile->readings == profile->words)
        return false;
    if (profile->words > profile->numbers)
        return words > PLACEHOLDERS || profile_distinct(profile) - words <= PLACEHOLDERS;
    return words >= MANY_WORDS && profile->words * STRAY_SHARE > profile->words + profile->numbers;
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
        g_clear_pointer(&survey->columns[i].distinct_integers, g_hash_table_unref);
        g_clear_pointer(&survey->columns[i].distinct_words, g_hash_table_unref);
        g_free(survey->columns[i].name);
    }
    g_free(survey->columns);
    g_clear_pointer(&survey->naming, g_array_unref);
    g_clear_pointer(&survey->coded, g_array_unref);
}

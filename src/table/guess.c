#include "table/guess.h"

#include "table/names.h"

enum {
    FEW_WORDS = 100, // if each is used often
    FEW = 20,
    FEW_FIRST_INTEGERS = 10, // a first column is more often a count than a label
    SURE_FIRST_COUNTER = 5,  // rows before 1, 2, 3... is more than chance
    SURE_COUNTER = 20,       // likewise in any other column
    LONG_CODE = 100000,      // six digits
    CODE_RATIO = 100,        // to the largest number in any other column
};

static const char *name_of(const Profile *profile)
{
    return profile->name ? profile->name : "";
}

static bool has_features(const Table *table, size_t wanted)
{
    for (size_t i = 0; i < table->column_count && wanted > 0; i++)
        wanted -= table->columns[i].role == COLUMN_FEATURE;
    return wanted == 0;
}

bool guess_are_classes(size_t distinct, size_t count)
{
    if (distinct > FEW)
        return distinct <= FEW_WORDS && distinct * 5 <= count;
    return distinct >= 2 && distinct * 3 <= count * 2;
}

bool guess_are_names(const Profile *profile)
{
    size_t distinct = profile_distinct(profile);
    return distinct > TABLE_MOST_CLASSES ||
           (distinct > 0 && distinct * 10 >= (profile_filled(profile) + profile->missing) * 9);
}

// 1, 2, 3... or 1001, 1002, 1003... Beside one other column, that is more likely an axis.
static bool is_counter(const Table *table, const Survey *survey, size_t column)
{
    const Profile *profile = &survey->columns[column];
    if (profile->falls || profile->skips || !has_features(table, 3) ||
        name_means_measurement(name_of(profile)))
        return false;
    bool from_one = profile->first == 0 || profile->first == 1;
    if (column > 0 || !from_one)
        return profile->numbers >= SURE_COUNTER &&
               (from_one || (column == 0 && !survey->has_header));
    // R calls its row numbers X.
    bool before_y = g_ascii_strcasecmp(name_of(profile), "x") == 0 &&
                    g_ascii_strcasecmp(name_of(profile + 1), "y") == 0;
    return profile->numbers >= SURE_FIRST_COUNTER && !before_y;
}

bool guess_starts_with_codes(const Survey *survey)
{
    const Profile *first = &survey->columns[0];
    for (size_t i = 1; i < survey->count; i++)
        if (survey->columns[i].largest * CODE_RATIO > first->largest)
            return false;
    return !survey->has_header && survey->count > 1 && profile_is_integers(first) &&
           first->largest >= LONG_CODE && guess_are_names(first);
}

bool guess_is_id(const Table *table, const Survey *survey, size_t column)
{
    const Profile *profile = &survey->columns[column];
    const char *name = name_of(profile);
    bool text = profile_is_text(profile);
    if ((profile->fractional && !text) || profile->declared == DECLARED_LABEL)
        return false;
    if (survey->has_header && column == 0 && !*name)
        return !text || !guess_are_classes(profile_distinct(profile), profile_filled(profile));
    if (name_means_id(name))
        return name_label_merit(name) == 0;
    if (text || !profile_is_integers(profile))
        return false;
    if (name_may_mean_id(name))
        return profile->falls ? !profile->repeats && profile->numbers >= SURE_COUNTER
                              : profile->numbers > 1;
    return is_counter(table, survey, column);
}

static bool is_free(const Table *table, size_t column)
{
    ColumnRole role = table->columns[column].role;
    return role == COLUMN_TEXT || (role == COLUMN_FEATURE && has_features(table, 2));
}

// Not a measurement to predict, and not a name for each row.
static bool could_be_classes(const Profile *profile)
{
    size_t distinct = profile_distinct(profile);
    return (!profile->fractional || profile->words > profile->numbers) && distinct > 0 &&
           distinct <= TABLE_MOST_CLASSES &&
           (distinct <= FEW || distinct * 3 <= profile_filled(profile));
}

static size_t find_declared(const Table *table, const Survey *survey)
{
    for (size_t i = 0; i < survey->count; i++)
        if (survey->columns[i].declared == DECLARED_LABEL && is_free(table, i))
            return i;
    return NO_COLUMN;
}

static size_t find_by_name(const Table *table, const Survey *survey)
{
    size_t best = NO_COLUMN;
    size_t best_merit = 1;
    for (size_t i = 0; survey->has_header && i < survey->count; i++) {
        const Profile *profile = &survey->columns[i];
        size_t merit = could_be_classes(profile) ? name_label_merit(name_of(profile)) : 0;
        if (merit >= best_merit && is_free(table, i)) {
            best = i;
            best_merit = merit;
        }
    }
    return best;
}

static size_t find_few_words(const Table *table, const Survey *survey)
{
    for (size_t i = survey->count; i-- > 0;) {
        const Profile *profile = &survey->columns[i];
        if (table->columns[i].role == COLUMN_TEXT &&
            guess_are_classes(profile_distinct(profile), profile_filled(profile)))
            return i;
    }
    return NO_COLUMN;
}

// Among other whole numbers, or beside one other column, the values must repeat more; and two
// columns of whole numbers are a grid of points.
static bool is_few_integers(const Table *table, const Survey *survey, size_t column, size_t few)
{
    const Profile *profile = &survey->columns[column];
    size_t distinct = profile_distinct(profile);
    if (!profile_is_integers(profile) || distinct < 2 || distinct > few || !is_free(table, column))
        return false;
    bool among_fractions = false;
    for (size_t i = 0; i < survey->count; i++)
        among_fractions |= survey->columns[i].fractional;
    int evidence = among_fractions + has_features(table, 3);
    return evidence > 0 && distinct * (evidence == 2 ? 2 : 4) <= profile->numbers;
}

static LabelGuess find_few_integers(const Table *table, const Survey *survey)
{
    size_t last = survey->count - 1;
    size_t first = table->columns[0].role == COLUMN_NAME && last > 0 ? 1 : 0;
    bool last_fits = is_few_integers(table, survey, last, FEW);
    bool first_fits = is_few_integers(table, survey, first, FEW_FIRST_INTEGERS);
    const char *reason = "it holds a few different whole numbers";
    if (first_fits && (!last_fits || profile_distinct(&survey->columns[first]) <
                                         profile_distinct(&survey->columns[last])))
        return (LabelGuess){first, FEW_FIRST_INTEGERS, reason};
    return (LabelGuess){last_fits ? last : NO_COLUMN, FEW, reason};
}

LabelGuess guess_label(const Table *table, const Survey *survey)
{
    LabelGuess guess = {find_declared(table, survey), TABLE_MOST_CLASSES, NULL};
    if (guess.column == NO_COLUMN)
        guess = (LabelGuess){find_by_name(table, survey), TABLE_MOST_CLASSES, "of its name"};
    if (guess.column == NO_COLUMN)
        guess = (LabelGuess){find_few_words(table, survey), FEW_WORDS,
                             "it holds a few different words"};
    if (guess.column == NO_COLUMN && !survey->has_header)
        guess = find_few_integers(table, survey);
    return guess;
}

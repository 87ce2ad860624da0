#include "table/guess/guess.h"

#include "table/guess/names.h"
#include "table/guess/series.h"

#include <math.h>

enum {
    FEW = 20,                // different values, for them to be classes
    FEW_WORDS = 100,         // likewise, if each is used often
    FEW_FIRST_INTEGERS = 10, // a first column is more often a count than a label
    SURE_FIRST_COUNTER = 5,  // rows before 1, 2, 3... is more than chance
    SURE_COUNTER = 20,       // likewise in any other column
    SHORT_CODE = 1000,       // four digits
    LONG_CODE = 100000,      // six digits
    SURE_CODES = 10,         // rows
    TELEPHONE = 1000000000,  // ten digits
    SURE_DIFFERENT = 100,    // rows, before small numbers that never repeat are more than chance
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

bool guess_are_names(const Profile *profile, double share)
{
    size_t distinct = profile_distinct(profile);
    return distinct > TABLE_MOST_CLASSES ||
           (distinct > 0 &&
            (double)distinct >=
                (double)(profile_filled(profile) + profile->missing) * share - 1e-9);
}

// 1, 2, 3... or 1001, 1002, 1003... Beside one other column, that is more likely an axis.
static bool is_counter(const Table *table, const Survey *survey, size_t column)
{
    const Profile *profile = &survey->columns[column];
    // Long serial numbers have gaps, but hardly change in size.
    bool serial = profile->first >= LONG_CODE &&
                  (profile->last - profile->first) * CODE_RATIO < profile->first;
    if (profile->falls || (profile->skips && !serial) || !has_features(table, 3) ||
        name_means_measurement(name_of(profile)))
        return false;
    bool from_one = profile->first == 0 || profile->first == 1;
    if (column > 0 || !from_one)
        return profile->numbers >= SURE_COUNTER &&
               (from_one || (column == 0 && !(survey->has_header && is_year(profile->first))));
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
           first->largest >= LONG_CODE && guess_are_names(first, NEARLY_ALL);
}

// Whether the column rises, or counts and starts again, or never repeats where chance would have it
// do so.
static bool is_numbering(const Profile *profile)
{
    size_t count = profile->numbers;
    if (!profile->falls || (profile->steps * 2 > count && count >= SURE_FIRST_COUNTER))
        return count > 1;
    return !profile->repeats && count >= SURE_COUNTER &&
           (count >= SURE_DIFFERENT || profile->largest <= (double)count ||
            profile->largest >= SHORT_CODE);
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
    return name_may_mean_id(name) ? is_numbering(profile) : is_counter(table, survey, column);
}

bool guess_is_code(const Profile *profile)
{
    if (!profile_is_integers(profile) || profile->numbers < 2)
        return false;
    // Amounts of that size differ in length, or are round.
    bool same_length = floor(log10(profile->smallest)) == floor(log10(profile->largest));
    bool dialled = same_length && profile->round * 2 < profile->numbers &&
                   profile->smallest >= TELEPHONE && profile->numbers >= SURE_CODES;
    return profile->dates == profile->numbers ||
           (profile->name &&
            (dialled || profile->padded > 0 ||
             (profile->smallest >= LONG_CODE && name_means_telephone(name_of(profile)))));
}

// Whether the column can be made the label, and still leave a feature.
static bool is_free(const Table *table, size_t column)
{
    ColumnRole role = table->columns[column].role;
    return role == COLUMN_TEXT || (role == COLUMN_FEATURE && has_features(table, 2));
}

// Classes are neither a measurement to predict nor a name for each row.
static bool could_be_classes(const Profile *profile)
{
    size_t distinct = profile_distinct(profile);
    return (!profile->fractional || profile->words > profile->numbers) && distinct > 0 &&
           distinct <= TABLE_MOST_CLASSES &&
           (distinct <= FEW || distinct * 3 <= profile_filled(profile));
}

// The first column, or the second if the first is an ID.
static size_t first_column(const Table *table)
{
    return table->columns[0].role == COLUMN_NAME && table->column_count > 1;
}

// The last column that is not empty.
static size_t last_column(const Table *table)
{
    size_t last = table->column_count - 1;
    while (last > 0 && table->columns[last].role == COLUMN_EMPTY)
        last--;
    return last;
}

// Whether nearly every feature is a count. In such a table of words or goods, even "class" may
// head an ordinary column.
static bool holds_counts(const Table *table, const Survey *survey)
{
    size_t features = 0;
    size_t counts = 0;
    for (size_t i = 0; i < survey->count; i++) {
        features += table->columns[i].role == COLUMN_FEATURE;
        counts += profile_is_integers(&survey->columns[i]) && survey->columns[i].zeros > 0;
    }
    return features > 2 && counts * 10 >= features * 9;
}

// What the format declares comes first. Numbers must also look like the codes of classes, and not
// like amounts.
static size_t label_merit(const Table *table, const Survey *survey, size_t column, bool counts)
{
    const Profile *profile = &survey->columns[column];
    if (profile->declared == DECLARED_LABEL)
        return SIZE_MAX - column;
    size_t merit = could_be_classes(profile) ? name_label_merit(name_of(profile)) : 0;
    if (profile_is_text(profile))
        return merit;
    bool repeats = profile_distinct(profile) * 2 <= profile->numbers;
    // Without repeats or a sure name, only 0, 1, 2... with hardly a gap are codes.
    size_t most = merit >= SURE_LABEL ? FEW : profile_distinct(profile) + 1;
    bool small = repeats ? profile->largest < SHORT_CODE || merit >= SURE_LABEL
                         : profile->largest <= (double)most;
    bool at_edge = column == first_column(table) || column == last_column(table);
    return small && (at_edge || !counts || profile->zeros == 0) ? merit : 0;
}

static size_t find_by_name(const Table *table, const Survey *survey)
{
    bool counts = holds_counts(table, survey);
    size_t best = NO_COLUMN;
    size_t best_merit = 1;
    for (size_t i = 0; i < survey->count; i++) {
        size_t merit = label_merit(table, survey, i, counts);
        if (merit >= best_merit && is_free(table, i)) {
            best = i;
            best_merit = merit;
        }
    }
    return best;
}

// Classes stand last, or in a file without a header perhaps first. Elsewhere a few words are only
// an attribute, as True and False are wherever they have a name.
static size_t find_few_words(const Table *table, const Survey *survey)
{
    const size_t places[] = {last_column(table), first_column(table)};
    for (size_t i = 0; i < (survey->has_header ? 1 : 2); i++) {
        const Profile *profile = &survey->columns[places[i]];
        bool flags = survey->has_header &&
                     span_is_one_of(profile->first_word, (const char *[]){"true", "false", NULL});
        if (table->columns[places[i]].role == COLUMN_TEXT && profile_is_text(profile) && !flags &&
            guess_are_classes(profile_distinct(profile),
                              profile_filled(profile) + profile->minus_signs))
            return places[i];
    }
    return NO_COLUMN;
}

// A few whole numbers that repeat are classes. They must repeat more if the other columns are
// whole too, or if there is only one other. If both are so, the table is a grid of points.
static bool is_few_integers(const Table *table, const Survey *survey, size_t column, size_t few)
{
    const Profile *profile = &survey->columns[column];
    size_t distinct = profile_distinct(profile);
    if (!profile_is_integers(profile) || distinct < 2 || distinct > few || !is_free(table, column))
        return false;
    size_t fractional = 0;
    for (size_t i = 0; i < survey->count; i++)
        fractional += survey->columns[i].fractional;
    // The corner of a picture is nearly always blank, or else has the range of the next pixel.
    const Profile *beside = column > 0 && column + 1 == survey->count ? profile - 1 : profile + 1;
    bool like_pixel =
        distinct > 2 &&
        (profile->zeros * 10 > profile->numbers * 9 ||
         (beside->smallest == profile->smallest && beside->largest == profile->largest));
    if (fractional > 0 ? survey->is_array && fractional * 2 < survey->count - 1
                       : survey->is_array || like_pixel)
        return false;
    int evidence = (fractional > 0) + has_features(table, 3);
    return evidence > 0 && distinct * (evidence == 2 ? 2 : 4) <= profile->numbers;
}

static LabelGuess find_few_integers(const Table *table, const Survey *survey)
{
    size_t last = survey->count - 1;
    size_t first = first_column(table);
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
    LabelGuess guess = {find_by_name(table, survey), TABLE_MOST_CLASSES, "of its name"};
    if (guess.column == NO_COLUMN)
        guess = (LabelGuess){find_few_words(table, survey), FEW_WORDS,
                             "of its place and its few different words"};
    if (guess.column == NO_COLUMN && !survey->has_header)
        guess = find_few_integers(table, survey);
    return guess;
}

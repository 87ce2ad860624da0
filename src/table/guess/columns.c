// The rules by which a column is taken for an ID or for the label when no option says.
#include "table/guess/roles.h"

enum {
    FEW = 20,                // different values, for them to be classes
    FEW_WORDS = 100,         // likewise, if each is used often
    FEW_FIRST_INTEGERS = 10, // a first column is more often a count than a label
    SHORT_COUNT = 5,         // rows before 1, 2, 3... is more than chance
    LONG_COUNT = 20,         // likewise from any number, or in any column
    SHORT_CODE = 1000,       // four digits
    LONG_CODE = 100000,      // six
    TELEPHONE = 1000000000,  // ten
    CODE_RATIO = 100,        // to the largest number in any other column
};

size_t name_label_merit(const char *name)
{
    static const char *const usual[] = {"class",     "label",    "target", "outcome",  "species",
                                        "diagnosis", "classes",  "labels", "variety",  "cultivar",
                                        "classe",    "klasse",   "clase",  "survived", "churn",
                                        "cluster",   "category", "group",  "type"};
    g_autofree char *words = name_as_words(name ? name : "");
    Span rest = span_of(words);
    span_take(&rest, "true ");
    for (const char *const *end = WORDS(" label", " name", " variable", " id"); *end; end++)
        span_take_last(&rest, *end);
    for (size_t i = 0; i < G_N_ELEMENTS(usual); i++)
        if (span_equal(rest, span_of(usual[i])))
            return G_N_ELEMENTS(usual) - i;
    return 0;
}

static bool name_ends_in(const Profile *profile, const char *const *endings)
{
    g_autofree char *words = name_as_words(profile->name ? profile->name : "");
    for (Span rest = span_of(words); *endings; endings++, rest = span_of(words))
        if (span_take_last(&rest, *endings + (**endings == '*')) &&
            (**endings == '*' || rest.end == words || rest.end[-1] == ' '))
            return true;
    return false;
}

// How many columns before `end` are still features, counting no further than three.
static size_t count_features(const Table *table, size_t end)
{
    size_t count = 0;
    for (size_t i = 0; i < end && count < 3; i++)
        count += table->columns[i].role == COLUMN_FEATURE;
    return count;
}

// 1, 2, 3... or 1001, 1002, 1003... Beside one other column, or as x before y, that is an axis.
static bool is_counter(const Table *table, const Survey *survey, size_t column)
{
    const Profile *profile = &survey->columns[column];
    if (profile->falls || count_features(table, survey->count) < 3)
        return false;
    bool from_one = profile->first == 0 || profile->first == 1;
    if (column > 0)
        return from_one && profile->skips == 0 && profile->numbers >= LONG_COUNT;
    // Long serial numbers have gaps, but hardly change in size.
    bool serial = profile->first >= LONG_CODE && profile->last < 1.01 * profile->first;
    bool counts = profile->steps >= 4 * profile->skips;
    if ((survey->has_header && is_year(profile->first)) ||
        (name_ends_in(profile, WORDS("x")) && name_ends_in(profile + 1, WORDS("y"))))
        return false;
    return profile->numbers >= LONG_COUNT
               ? counts || serial
               : counts && profile->numbers >= SHORT_COUNT && (from_one || profile->first >= 100);
}

// Whether the column rises, or counts and starts again, or never repeats where chance would have it
// do so.
static bool is_numbering(const Profile *profile)
{
    double count = (double)profile->numbers;
    return (!profile->falls && count > 1) ||
           (profile->steps > profile->skips && count >= SHORT_COUNT) ||
           (!profile->repeats && count >= LONG_COUNT &&
            (profile->largest >= SHORT_CODE || count * count >= LONG_COUNT * profile->largest));
}

bool guess_is_id(const Table *table, const Survey *survey, size_t column)
{
    const Profile *profile = &survey->columns[column];
    const char *name = profile->name ? profile->name : "";
    bool text = profile_is_text(profile);
    if ((profile->fractional && !text) || profile->declared == DECLARED_LABEL)
        return false;
    if (survey->has_header && column == 0 && !*name)
        return !text ||
               !guess_are_classes(profile_distinct(profile), profile->words + profile->numbers);
    g_autofree char *words = name_as_words(name);
    if (g_strv_contains(WORDS("#", "...1"), name) || g_str_has_prefix(words, "id ") ||
        name_ends_in(profile,
                     WORDS("id", "ids", "uuid", "identifier", "rownames", "row names", "unnamed 0",
                           "unnamed 0 1", "zip", "zip code", "zipcode", "postcode", "postal code")))
        return name_label_merit(name) == 0;
    if (text || !profile_is_integers(profile))
        return false;
    return is_counter(table, survey, column) ||
           (count_features(table, column) == 0 && count_features(table, survey->count) > 1 &&
            is_numbering(profile) &&
            name_ends_in(profile, WORDS("*id", "index", "no", "nr", "number", "code", "key")));
}

bool guess_is_code(const Profile *profile)
{
    if (!profile_is_integers(profile) || profile->numbers < 2)
        return false;
    // Amounts of ten digits differ by more than timestamps and the telephones of one place.
    bool alike = profile->smallest >= TELEPHONE && profile->largest < 1.1 * profile->smallest &&
                 profile->numbers >= LONG_COUNT;
    return profile->dates == profile->numbers || (profile->name && (alike || profile->padded)) ||
           (profile->smallest >= LONG_CODE &&
            name_ends_in(profile, WORDS("*phone", "*phone number", "*fon", "*fono", "tel", "fax",
                                        "mobile", "timestamp")));
}

static bool differs_in(const Profile *profile, size_t percent)
{
    size_t distinct = profile_distinct(profile);
    return distinct > TABLE_MOST_CLASSES ||
           distinct * 100 >= (profile->numbers + profile->words + profile->missing) * percent;
}

bool guess_starts_with_codes(const Survey *survey)
{
    const Profile *first = &survey->columns[0];
    for (size_t i = 1; i < survey->count; i++)
        if (survey->columns[i].largest * CODE_RATIO > first->largest)
            return false;
    return !survey->has_header && survey->count > 1 && profile_is_integers(first) &&
           first->largest >= LONG_CODE && differs_in(first, 90);
}

// The first text column in which nearly every row differs, or else most rows.
size_t guess_names(const Table *table, const Survey *survey)
{
    for (const size_t *percent = (const size_t[]){90, 67, 0}; *percent; percent++)
        for (size_t i = 0; i < survey->count; i++)
            if (table->columns[i].role == COLUMN_TEXT && survey->columns[i].words > 0 &&
                differs_in(&survey->columns[i], *percent))
                return i;
    return NO_COLUMN;
}

bool guess_are_classes(size_t distinct, size_t count)
{
    if (distinct > FEW)
        return distinct <= FEW_WORDS && distinct * 5 <= count;
    return distinct >= 2 && distinct * 3 <= count * 2;
}

// Whether the column can be made the label, and still leave a feature.
static bool is_free(const Table *table, size_t column)
{
    ColumnRole role = table->columns[column].role;
    return (role == COLUMN_TEXT || role == COLUMN_FEATURE) &&
           count_features(table, table->column_count) > (role == COLUMN_FEATURE);
}

static bool is_count(const Profile *profile)
{
    return profile_is_integers(profile) && profile->zeros > 0;
}

// What the format declares comes first. Otherwise classes are neither a measurement to predict nor
// a name for each row, and amid counts of words or goods even "class" heads one more count.
static size_t label_merit(const Profile *profile, bool at_edge)
{
    if (profile->declared == DECLARED_LABEL)
        return SIZE_MAX;
    size_t distinct = profile_distinct(profile);
    size_t merit = name_label_merit(profile->name);
    if (merit == 0 || (profile->fractional && profile->words <= profile->numbers) ||
        distinct > TABLE_MOST_CLASSES ||
        (distinct > FEW && distinct * 3 > profile->numbers + profile->words))
        return 0;
    if (profile_is_text(profile))
        return merit;
    bool sure = merit >= name_label_merit("label");
    bool codes = distinct * 2 <= profile->numbers
                     ? sure || profile->largest < SHORT_CODE
                     : profile->largest <= (double)(sure ? FEW : distinct + 1);
    bool amid = !at_edge && is_count(profile - 1) && is_count(profile) && is_count(profile + 1);
    return codes && !amid ? merit : 0;
}

// Under a header, True and False are only an attribute. Remarks are left blank, and classes not.
static bool is_few_words(const Table *table, const Survey *survey, size_t column)
{
    const Profile *profile = &survey->columns[column];
    return profile_is_text(profile) && is_free(table, column) &&
           (profile->missing - profile->minus_signs) * 4 <= profile->words + profile->numbers &&
           !(survey->has_header && span_is_one_of(profile->first_word, WORDS("true", "false"))) &&
           guess_are_classes(profile_distinct(profile),
                             profile->numbers + profile->words + profile->minus_signs);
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
    const Profile *beside = column + 1 < survey->count ? profile + 1 : profile - 1;
    bool like_pixel =
        distinct > 2 &&
        (profile->zeros * 10 > profile->numbers * 9 ||
         (beside->smallest == profile->smallest && beside->largest == profile->largest));
    if (survey->is_array ? fractional * 2 < survey->count - 1 : fractional == 0 && like_pixel)
        return false;
    int signs = (fractional > 0) + (count_features(table, survey->count) > 2);
    return signs > 0 && distinct * (signs == 2 ? 2 : 4) <= profile->numbers;
}

LabelGuess guess_label(const Table *table, const Survey *survey)
{
    size_t first = table->columns[0].role == COLUMN_NAME && survey->count > 1;
    size_t last = survey->count - 1;
    while (last > first && table->columns[last].role == COLUMN_EMPTY)
        last--;
    LabelGuess guess = {NO_COLUMN, TABLE_MOST_CLASSES, "of its name"};
    for (size_t i = 0, best = 1; i <= last && best < SIZE_MAX; i++) {
        size_t merit = label_merit(&survey->columns[i], i <= first || i == last);
        if (merit >= best && is_free(table, i)) {
            guess.column = i;
            best = merit;
        }
    }
    // Classes stand last, or in a file without a header perhaps first.
    const char *reason = "of its place and its few different words";
    if (guess.column == NO_COLUMN && is_few_words(table, survey, last))
        return (LabelGuess){last, FEW_WORDS, reason};
    if (guess.column != NO_COLUMN || survey->has_header)
        return guess;
    if (is_few_words(table, survey, first))
        return (LabelGuess){first, FEW_WORDS, reason};
    reason = "it holds a few different whole numbers";
    bool last_fits = is_few_integers(table, survey, last, FEW);
    if (is_few_integers(table, survey, first, FEW_FIRST_INTEGERS) &&
        (!last_fits ||
         profile_distinct(&survey->columns[first]) < profile_distinct(&survey->columns[last])))
        return (LabelGuess){first, FEW_FIRST_INTEGERS, reason};
    return (LabelGuess){last_fits ? last : NO_COLUMN, FEW, reason};
}

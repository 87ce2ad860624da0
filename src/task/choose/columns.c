// Which of a table's columns and rows are worth clustering.
#include "space/sample.h"
#include "table/selection.h"
#include "table/span.h"
#include "task/choose/choice.h"
#include "util/keyed.h"

enum { SAMPLE_ROWS = 2000, FEWEST_ROWS = 10, MOST_NAMED = 6 };
enum { MOST_COLUMNS_COMPARED = 200 }; // with each other
enum { FIRST_YEAR = 1800, LAST_YEAR = 2100 };

// A sum may be off by this part of its range, since its terms were rounded.
static const double SUM_TOLERANCE = 0.005;

// Columns with gaps go, and not their rows, once this share of the rows would be lost.
static const double MOST_ROWS_LOST = 0.25;

// The features that are still to be clustered, by their place in the table.
typedef struct {
    const Table *table;
    Matrix sample; // a row for each feature: its values in some rows of the table
    bool *kept;
    size_t kept_count;
    GPtrArray *notices;
} Features;

typedef struct {
    double low, high;
    bool whole;      // numbers, all of them
    bool two_valued; // at most
} ValueSpread;

static ValueSpread range_of(const Features *features, size_t feature)
{
    const double *values = matrix_row(features->sample, feature);
    ValueSpread range = {INFINITY, -INFINITY, true, true};
    for (size_t i = 0; i < features->sample.columns; i++) {
        range.low = fmin(range.low, values[i]);
        range.high = fmax(range.high, values[i]);
        range.whole &= !(values[i] > floor(values[i]));
    }
    for (size_t i = 0; i < features->sample.columns; i++)
        range.two_valued &= !(range.low < values[i] && values[i] < range.high);
    return range;
}

static bool is_year(const Features *features, size_t feature)
{
    ValueSpread range = range_of(features, feature);
    return range.whole && range.low >= FIRST_YEAR && range.high <= LAST_YEAR;
}

static bool is_flag(const Features *features, size_t feature)
{
    ValueSpread range = range_of(features, feature);
    return range.two_valued && range.low < range.high;
}

// Of two or more features that stand next to it, on one side.
static bool is_sum(const Features *features, size_t feature)
{
    Matrix sample = features->sample;
    const double *sums = matrix_row(sample, feature);
    for (int side = -1; side <= 1; side += 2) {
        g_autofree double *rests = g_memdup2(sums, sample.columns * sizeof(double));
        for (size_t term = feature + side, terms = 1; term < sample.rows; term += side, terms++) {
            size_t compared = 0;
            double low = INFINITY, high = -INFINITY, worst = 0;
            for (size_t i = 0; i < sample.columns; i++) {
                rests[i] -= matrix_row(sample, term)[i];
                if (isnan(rests[i]))
                    continue;
                compared++;
                low = fmin(low, sums[i]);
                high = fmax(high, sums[i]);
                worst = fmax(worst, fabs(rests[i]));
            }
            if (terms >= 2 && compared >= FEWEST_ROWS && worst < SUM_TOLERANCE * (high - low))
                return true;
        }
    }
    return false;
}

// Whether the values only rise, or only fall, from the first of the rows to the last.
static bool is_monotonic(const double *values, const Keyed *rows, size_t count)
{
    size_t rises = 0, falls = 0;
    for (size_t i = 1; i < count; i++) {
        double change = rows[i].value > rows[i - 1].value
                            ? values[rows[i].index] - values[rows[i - 1].index]
                            : 0;
        rises += change > 0;
        falls += change < 0;
    }
    return MIN(rises, falls) == 0 && 2 * MAX(rises, falls) > count;
}

// It counts the rows in the order of another feature.
static bool is_rank(const Features *features, size_t feature)
{
    Matrix sample = features->sample;
    ValueSpread range = range_of(features, feature);
    if (!range.whole || range.low < 1 || range.high > (double)features->table->values.rows)
        return false;
    g_autofree Keyed *rows = g_new(Keyed, sample.columns);
    size_t count = 0;
    for (uint32_t i = 0; i < sample.columns; i++)
        if (!isnan(matrix_row(sample, feature)[i]))
            rows[count++] = (Keyed){.value = matrix_row(sample, feature)[i], .index = i};
    keyed_sort(rows, count);
    for (size_t other = 0; other < sample.rows && count >= FEWEST_ROWS; other++)
        if (other != feature && features->kept[other] &&
            is_monotonic(matrix_row(sample, other), rows, count))
            return true;
    return false;
}

static void leave_out(Features *features, const bool *chosen, size_t count, const char *reason)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t feature = 0, named = 0; feature < features->sample.rows; feature++) {
        features->kept[feature] &= !chosen[feature];
        if (chosen[feature] && named++ < MOST_NAMED)
            g_string_append_printf(
                names, "%s%s", named > 1 ? ", " : "",
                span_excerpt(span_of(features->table->feature_names[feature])).text);
    }
    if (count > MOST_NAMED)
        g_string_append_printf(names, " and %s more", text_count(count - MOST_NAMED).text);
    features->kept_count -= count;
    g_ptr_array_add(features->notices,
                    g_strdup_printf("did not cluster %s (%s); -f all does", names->str, reason));
}

// Where they are half of the features or more, they are what the table is about.
static void leave_out_if(Features *features, bool (*test)(const Features *, size_t),
                         const char *reason)
{
    g_autofree bool *chosen = g_new0(bool, features->sample.rows);
    size_t count = 0;
    for (size_t feature = 0; feature < features->sample.rows; feature++)
        count += chosen[feature] = features->kept[feature] && test(features, feature);
    if (count > 0 && 2 * count < features->kept_count)
        leave_out(features, chosen, count, reason);
}

// Of the features in order of their gaps, as many are kept as leave the most values in whole rows.
static void leave_out_sparse(Features *features)
{
    Matrix sample = features->sample;
    g_autofree Keyed *order = g_new(Keyed, sample.rows);
    size_t count = 0;
    for (uint32_t feature = 0; feature < sample.rows; feature++) {
        order[count] = (Keyed){.index = feature};
        for (size_t i = 0; i < sample.columns; i++)
            order[count].value += isnan(matrix_row(sample, feature)[i]) != 0;
        count += features->kept[feature];
    }
    keyed_rank(order, count);
    g_autofree bool *has_gap = g_new0(bool, sample.columns);
    size_t whole = sample.columns, best = count, most_values = 0, most_whole = 0;
    for (size_t kept = 1; kept <= count; kept++) {
        for (size_t i = 0; i < sample.columns; i++)
            if (!has_gap[i] && isnan(matrix_row(sample, order[kept - 1].index)[i])) {
                has_gap[i] = true;
                whole--;
            }
        most_whole = MAX(most_whole, whole);
        best = whole * kept >= most_values ? kept : best;
        most_values = MAX(most_values, whole * kept);
    }
    if (best == count || (double)whole >= (1 - MOST_ROWS_LOST) * (double)most_whole)
        return;
    g_autofree bool *chosen = g_new0(bool, sample.rows);
    for (size_t i = best; i < count; i++)
        chosen[order[i].index] = true;
    leave_out(features, chosen, count - best, "too many gaps");
}

// By number, since a name may be missing, or come twice.
static const char *list_without(const bool *usual, const bool *kept, size_t count)
{
    g_autoptr(GString) list = g_string_new("all");
    for (size_t first = 0, end = 1; first < count; first = end++) {
        if (!usual[first] || kept[first])
            continue;
        while (end < count && !kept[end])
            end++;
        g_string_append_printf(list, ",-%zu", first + 1);
        if (end > first + 1)
            g_string_append_printf(list, "-%zu", end);
    }
    return g_intern_string(list->str);
}

// Rows that will not be clustered, such as a total, say nothing of the others.
static Matrix sample_of(const Table *table, const char *list)
{
    g_autofree bool *chosen = list ? selection_of_rows(table, "--rows", list, NULL) : NULL;
    g_autofree uint32_t *rows = g_new(uint32_t, table->values.rows);
    size_t count = 0;
    for (uint32_t row = 0; row < table->values.rows; row++)
        if (!chosen || chosen[row])
            rows[count++] = row;
    Matrix sample = matrix_new(table->values.columns, MIN(count, SAMPLE_ROWS));
    g_autofree uint32_t *places = sample_rows(count, sample.columns);
    for (size_t i = 0; i < sample.columns; i++)
        for (size_t feature = 0; feature < sample.rows; feature++)
            matrix_row(sample, feature)[i] = matrix_row(table->values, rows[places[i]])[feature];
    return sample;
}

void choose_features(DatasetOptions *options, const Table *table, GPtrArray *notices)
{
    size_t columns = table->values.columns;
    g_autoptr(GArray) all = options->features ? NULL : selection_parse(table, "-f", NULL, NULL);
    if (!all || table->picture_width > 0)
        return;
    g_autofree bool *usual = g_new0(bool, columns);
    for (guint i = 0; i < all->len; i++)
        usual[table->columns[g_array_index(all, size_t, i)].feature] = true;
    g_auto(Matrix) sample = sample_of(table, options->rows ? options->rows : table->usual_rows);
    g_autofree bool *kept = g_memdup2(usual, columns);
    Features features = {table, sample, kept, all->len, notices};
    if (columns <= MOST_COLUMNS_COMPARED) {
        leave_out_if(&features, is_rank, "a rank by another column");
        leave_out_if(&features, is_sum, "the sum of other columns");
        leave_out_if(&features, is_year, "years");
        leave_out_if(&features, is_flag, "only two values");
    }
    if (!table->complete && options->missing == MISSING_DROP)
        leave_out_sparse(&features);
    if (features.kept_count < all->len)
        options->features = list_without(usual, kept, columns);
}

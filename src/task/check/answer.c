#include "task/check/diagnosis.h"

#include "table/selection.h"
#include "util/keyed.h"

// Two right programs agree to this share of a column's largest value, whatever they print.
static const double arithmetic_slack = 1e-8;
static const double zero_slack = 1e-12;

static double cell(Matrix values, size_t row, size_t column)
{
    return matrix_row(values, row)[column];
}

// A list as Python prints it, [0, 1] or array([[0.5, 1.5], [2.5, 3.5]]), becomes a line for each
// item. Anything else is left as it is.
static GBytes *without_brackets(GBytes *bytes)
{
    size_t size = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    g_autoptr(GRegex) list =
        g_regex_new("^(\xef\xbb\xbf)?\\s*([a-z.]+\\()?(?=\\[)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GRegex) types =
        g_regex_new("\xef\xbb\xbf|dtype=[\\w.]+|[a-z][\\w.]*\\(|\\)", G_REGEX_RAW, 0, NULL);
    if (size == 0 || !g_regex_match_full(list, text, (gssize)size, 0, 0, NULL, NULL))
        return g_bytes_ref(bytes);
    g_autofree char *bare = g_regex_replace_literal(types, text, (gssize)size, 0, "", 0, NULL);
    bool nested = strchr(bare, '[') != strrchr(bare, '[');
    GString *lines = g_string_sized_new(size);
    for (const char *at = bare; *at; at++) {
        bool ends_line = nested && *at == ']';
        if (!strchr("[], \t\r\n", *at))
            g_string_append_c(lines, *at);
        else if (lines->len > 0 && (ends_line || !g_ascii_isspace(lines->str[lines->len - 1])))
            g_string_append_c(lines, ends_line || !nested ? '\n' : ' ');
    }
    return g_string_free_to_bytes(lines);
}

static Table *read_table(const char *path, Job *job, GError **error)
{
    g_autoptr(GBytes) saved = source_read(path, job, error);
    if (!saved)
        return NULL;
    g_autoptr(GBytes) bytes = without_brackets(saved);
    size_t size = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    return table_parse(size ? text : "", size, &(TableOptions){.label = "none", .id = "none"},
                       error);
}

// For g_free: the rows by their numbers, if the column has each once, from 0 or from 1; else NULL.
static size_t *order_by_numbers(Matrix values, size_t column)
{
    double first = INFINITY;
    for (size_t row = 0; row < values.rows; row++)
        first = fmin(first, cell(values, row, column));
    g_autofree size_t *order = g_new0(size_t, values.rows);
    g_autofree bool *seen = g_new0(bool, values.rows);
    for (size_t row = 0; row < values.rows; row++) {
        double place = cell(values, row, column) - first;
        if (!(place < (double)values.rows) || place != floor(place) || seen[(size_t)place])
            return NULL;
        seen[(size_t)place] = true;
        order[(size_t)place] = row;
    }
    return first == 0 || first == 1 ? g_steal_pointer(&order) : NULL;
}

static bool holds_whole_numbers(Matrix values, size_t column)
{
    for (size_t row = 0; row < values.rows; row++)
        if (cell(values, row, column) > floor(cell(values, row, column)))
            return false;
    return true;
}

static bool copies_feature(Matrix values, size_t column, Matrix features, size_t feature)
{
    for (size_t row = 0; row < values.rows; row++)
        if (cell(values, row, column) != cell(features, row, feature))
            return false;
    return true;
}

// Whether all the rows of each class have one value in the column.
static bool copies_classes(Matrix values, size_t column, const Dataset *dataset)
{
    g_autofree size_t *seen_at = g_new0(size_t, dataset->table->class_count + 1); // rows, from 1
    for (size_t row = 0; row < values.rows; row++) {
        size_t *seen = &seen_at[dataset->classes[row] + 1];
        if (*seen && cell(values, *seen - 1, column) != cell(values, row, column))
            return false;
        *seen = row + 1;
    }
    return true;
}

// How likely a column of whole numbers is to hold the clusters.
typedef enum {
    ROW_NUMBERS,
    COPY_OF_FEATURE,
    COPY_OF_CLASSES,
    UNKNOWN_COLUMN,
    NAMED_AS_CLUSTERS
} ColumnKind;

static ColumnKind column_kind(Matrix values, size_t column, const char *name,
                              const Dataset *dataset)
{
    if (g_regex_match_simple("cluster|assign|^(y_?)?pred", name, G_REGEX_CASELESS, 0))
        return NAMED_AS_CLUSTERS;
    g_autofree size_t *order = order_by_numbers(values, column);
    if (order)
        return ROW_NUMBERS;
    if (values.rows != dataset->values.rows)
        return column == 0 ? ROW_NUMBERS : UNKNOWN_COLUMN;
    for (size_t feature = 0; feature < dataset->values.columns; feature++)
        if (copies_feature(values, column, dataset->values, feature))
            return COPY_OF_FEATURE;
    return dataset->classes && copies_classes(values, column, dataset) ? COPY_OF_CLASSES
                                                                       : UNKNOWN_COLUMN;
}

// The likeliest column of whole numbers, and of those the last. Among real numbers, one that only
// counts the rows or repeats a feature is part of a checkpoint.
static size_t find_label_column(Matrix values, char *const *names, const Dataset *dataset)
{
    size_t found = NO_COLUMN;
    ColumnKind best = ROW_NUMBERS;
    bool all_whole = true;
    for (size_t column = 0; column < values.columns; column++) {
        if (!holds_whole_numbers(values, column)) {
            all_whole = false;
            continue;
        }
        ColumnKind kind = column_kind(values, column, names[column], dataset);
        found = kind >= best ? column : found;
        best = MAX(kind, best);
    }
    return all_whole || best > COPY_OF_FEATURE ? found : NO_COLUMN;
}

// The file's own column, counting those of text.
static size_t column_in_file(const Table *table, size_t feature)
{
    size_t column = 0;
    while (table->columns[column].role != COLUMN_FEATURE ||
           table->columns[column].feature != feature)
        column++;
    return column;
}

// In the order of the data's rows, and without those that are blank.
static GArray *collect_labels(Matrix values, size_t column)
{
    g_autofree size_t *order = column > 0 ? order_by_numbers(values, 0) : NULL;
    GArray *labels = g_array_new(FALSE, FALSE, sizeof(double));
    for (size_t i = 0; i < values.rows; i++) {
        double label = cell(values, order ? order[i] : i, column);
        if (!isnan(label))
            g_array_append_val(labels, label);
    }
    return labels;
}

static void number_labels(Answer *answer, const double *labels)
{
    g_autofree Keyed *sorted = g_new(Keyed, answer->rows);
    for (uint32_t row = 0; row < answer->rows; row++)
        sorted[row] = (Keyed){labels[row], row};
    keyed_sort(sorted, answer->rows);
    answer->labels = g_new(uint32_t, answer->rows);
    for (size_t i = 0; i < answer->rows; i++) {
        answer->k += i == 0 || sorted[i].value != sorted[i - 1].value;
        answer->labels[sorted[i].index] = (uint32_t)answer->k - 1;
    }
}

// pandas calls a nameless column 0, which reads as one label too many.
static bool take_labels(Answer *answer, const Table *table, const Dataset *dataset)
{
    size_t rows = dataset->values.rows;
    Matrix values = table->values;
    bool across = values.rows == 1;
    if (across)
        values = (Matrix){values.values, values.columns, 1};
    size_t column = find_label_column(values, table->feature_names, dataset);
    if (column == NO_COLUMN)
        return false;
    g_autoptr(GArray) labels = collect_labels(values, column);
    if (labels->len == 0)
        return false;
    size_t place = column_in_file(table, column);
    bool zero_first = g_array_index(labels, double, 0) == 0 && table->columns[place].unnamed;
    bool titled = zero_first && (labels->len == rows + 1 || isnan(cell(values, 0, 0)));
    size_t count = labels->len - titled;
    if (count == 0 || (count != rows && count + 1 != rows))
        return false;
    answer->rows = count;
    answer->column = values.columns > 1 ? column_describe(table, place) : NULL;
    answer->may_have_title = zero_first && !titled && answer->rows == rows;
    number_labels(answer, &g_array_index(labels, double, titled));
    return true;
}

static bool is_centre_width(size_t width, const Dataset *dataset)
{
    size_t features = dataset->values.columns;
    size_t most = features + (dataset->classes != NULL);
    return width == features || width == most || (width == VIEW_AXES && most > VIEW_AXES);
}

// With pandas's 0, 1, 2 as the names of the columns, after a blank over the numbers of the rows.
static bool counts_the_columns(Matrix values)
{
    size_t first = isnan(cell(values, 0, 0));
    for (size_t column = first; column < values.columns; column++)
        if (cell(values, 0, column) != (double)(column - first))
            return false;
    return values.rows > 1 && values.columns > 1;
}

// The powers of ten of the first and the last digit that it takes to write the value.
static void find_digits(double value, int *first, int *last)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    int decimals = -1;
    do {
        char format[sizeof "%.-2147483648e"];
        g_snprintf(format, sizeof format, "%%.%de", ++decimals);
        g_ascii_formatd(text, sizeof text, format, value);
    } while (g_ascii_strtod(text, NULL) != value);
    *first = (int)g_ascii_strtoll(strchr(text, 'e') + 1, NULL, 10);
    *last = *first - decimals;
}

// A program prints either so many decimals or so many significant digits. Zeros at the end are
// lost, so it is the most that any value has.
static Matrix measure_slack(Matrix centres)
{
    int finest = 0;
    int most_digits = 1;
    g_autofree int *firsts = g_new0(int, matrix_size(centres));
    g_autofree double *largest = g_new0(double, centres.columns);
    for (size_t i = 0; i < matrix_size(centres); i++) {
        int last = 0;
        find_digits(centres.values[i], &firsts[i], &last);
        finest = MIN(finest, last);
        most_digits = MAX(most_digits, firsts[i] - last + 1);
        largest[i % centres.columns] = fmax(largest[i % centres.columns], fabs(centres.values[i]));
    }
    Matrix slack = matrix_new(centres.rows, centres.columns);
    for (size_t i = 0; i < matrix_size(centres); i++) {
        int last = centres.values[i] == 0 ? finest : MAX(finest, firsts[i] - most_digits + 1);
        slack.values[i] =
            pow(10, last) / 2 + arithmetic_slack * largest[i % centres.columns] + zero_slack;
    }
    return slack;
}

static bool take_centres(Answer *answer, Matrix values, const Dataset *dataset, size_t k)
{
    g_autofree size_t *order = order_by_numbers(values, 0);
    size_t first = order && is_centre_width(values.columns - 1, dataset) &&
                   (values.rows > 1 || !is_centre_width(values.columns, dataset));
    size_t width = values.columns - first;
    bool across = values.rows != k && width == k && is_centre_width(values.rows, dataset);
    if (!across && !is_centre_width(width, dataset))
        return false;
    answer->k = across ? width : values.rows;
    answer->centres = matrix_new(answer->k, across ? values.rows : width);
    for (size_t centre = 0; centre < answer->k; centre++)
        for (size_t i = 0; i < answer->centres.columns; i++)
            matrix_row(answer->centres, centre)[i] =
                across ? cell(values, i, first + centre) : cell(values, centre, first + i);
    return true;
}

static bool take_checkpoint(Answer *answer, Matrix values)
{
    g_autofree size_t *order = order_by_numbers(values, 0);
    size_t first = order != NULL;
    if (holds_whole_numbers(values, values.columns - 1) && values.columns <= first + 1)
        return false;
    answer->checkpoint = matrix_new(values.rows, values.columns - first);
    for (size_t row = 0; row < values.rows; row++)
        matrix_set_row(answer->checkpoint, row,
                       matrix_row(values, order ? order[row] : row) + first);
    return true;
}

static bool refuse_shape(Matrix values, const Dataset *dataset, GError **error)
{
    size_t features = dataset->values.columns;
    return fail(
        error,
        "it has %s of %s: give a cluster for each of the %s rows, or one centre a line with %s%s",
        text_counted(values.rows, "line").text, text_counted(values.columns, "number").text,
        text_count(dataset->values.rows).text, text_counted(features, "number").text,
        features > VIEW_AXES ? " or 3 components" : "");
}

static bool interpret(Answer *answer, const Table *table, const Dataset *dataset, size_t k,
                      GError **error)
{
    Matrix values = table->values;
    size_t rows = dataset->values.rows;
    bool just_k_centres = values.rows == k && k < rows && is_centre_width(values.columns, dataset);
    if (just_k_centres || !take_labels(answer, table, dataset)) {
        if (values.rows != k && counts_the_columns(values))
            values = matrix_slice(values, 1, values.rows - 1);
        if (values.rows != k && values.rows + 1 >= rows && take_checkpoint(answer, values))
            return true;
        if (values.rows > MIN(rows, ANSWER_MOST_CLUSTERS) ||
            !take_centres(answer, values, dataset, k))
            return refuse_shape(table->values, dataset, error);
    }
    if (answer->k > ANSWER_MOST_CLUSTERS)
        return fail(error, "it has %s clusters, and at most %s can be checked",
                    text_count(answer->k).text, text_count(ANSWER_MOST_CLUSTERS).text);
    for (size_t i = 0; i < matrix_size(answer->centres); i++)
        if (isnan(answer->centres.values[i]))
            return fail(error, "centre %zu lacks a value, as the mean of an empty cluster does",
                        i / answer->centres.columns + 1);
    answer->slack = measure_slack(answer->centres);
    return true;
}

bool answer_read(Answer *answer, const char *path, const Dataset *dataset, size_t k, Job *job,
                 GError **error)
{
    bool piped = g_str_equal(path, "-");
    *answer =
        (Answer){.title = piped ? g_strdup("standard input") : g_filename_display_basename(path)};
    g_autoptr(Table) table = read_table(path, job, error);
    if (table && interpret(answer, table, dataset, k, error))
        return true;
    g_prefix_error(error, "the answer in %s: ", answer->title);
    return false;
}

void answer_clear(Answer *answer)
{
    g_free(answer->title);
    g_free(answer->column);
    g_free(answer->labels);
    matrix_clear(&answer->centres);
    matrix_clear(&answer->slack);
    matrix_clear(&answer->checkpoint);
}

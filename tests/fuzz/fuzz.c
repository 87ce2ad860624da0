#include "fuzz.h"

#include "../table/written.h"

#include <math.h>
#include <string.h>

enum { MOST_CHECKED_CELLS = 1 << 16 };

static void check_table(const Table *table)
{
    g_autoptr(GString) name = g_string_new(NULL);
    for (size_t row = 0; row < table->values.rows; row++) {
        table_append_row_name(table, row, name);
        g_assert_true(!table->classes || table->classes[row] < (int32_t)table->class_count);
        g_assert_true(!table->classes || table->classes[row] >= NO_CLASS);
    }
    g_assert_true(g_utf8_validate(name->str, (gssize)name->len, NULL));
    for (size_t i = 0; i < table->values.columns; i++)
        g_assert_true(g_utf8_validate(table->feature_names[i], -1, NULL));
    for (size_t i = 0; i < table->class_count; i++)
        g_assert_true(g_utf8_validate(table->class_names[i], -1, NULL));
}

static void count_row(size_t row, double *values, void *data)
{
    ++*(atomic_size_t *)data;
    values[0] = (double)row;
}

static void check_extended(const Table *table)
{
    atomic_size_t rows = 0;
    ExtraColumns extra = {(const char *[]){"cluster"}, 1, count_row, &rows};
    G_GNUC_UNUSED g_autoptr(GString) text = written_with(table, &extra);
    // A ragged row that --rows leaves out has no place for more cells.
    g_assert_true(rows == table->values.rows || (table->usual_rows && rows < table->values.rows));
}

// A table's features are found again in itself.
static void check_matching(const Dataset *dataset)
{
    g_autofree FeatureSpec *specs = dataset_describe(dataset);
    g_autoptr(Dataset) again =
        dataset_matching(dataset->table, specs, dataset->values.columns, MISSING_MEAN, NULL);
    g_assert_true(!again || again->values.columns == dataset->values.columns);
}

static void check_dataset(Table *table, const char *features, MissingRule missing)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Dataset) dataset =
        dataset_new(table, &(DatasetOptions){.features = features, .missing = missing}, &error);
    g_assert_true(!dataset != !error);
    if (!dataset)
        return;
    size_t cells = dataset->values.rows * dataset->values.columns;
    g_assert_cmpuint(cells, >, 0);
    for (size_t i = 0; i < MIN(cells, MOST_CHECKED_CELLS); i++)
        g_assert_true(isfinite(dataset->values.values[i]));
    check_matching(dataset);
}

void fuzz_table(const char *prefix, const uint8_t *data, size_t size, const TableOptions *options,
                const char *features)
{
    // An exact fit, so that the sanitizer sees any reading past either end.
    size_t length = strlen(prefix);
    g_autofree char *bytes = g_malloc(MAX(length + size, 1));
    memcpy(bytes + length, data, size);
    for (size_t i = 0; i < length; i++)
        bytes[i] = prefix[i];

    g_autoptr(GError) error = NULL;
    TableOptions keeping = *options;
    keeping.keep_original = size % 3 > 0; // which reads a copy of the bytes
    g_autoptr(Table) table = table_parse(bytes, length + size, &keeping, &error);
    g_assert_true(!table != !error);
    if (!table)
        return;
    check_table(table);
    if (keeping.keep_original)
        check_extended(table);
    MissingRule missing = size % 2 ? MISSING_DROP : MISSING_MEAN;
    if (options->wanted_count == 0) {
        check_dataset(table, features, missing);
        return;
    }
    g_autoptr(Dataset) dataset =
        dataset_matching(table, options->wanted, options->wanted_count, missing, &error);
    g_assert_true(!dataset != !error);
}

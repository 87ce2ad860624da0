#include "support.h"

#include <glib/gstdio.h>

Matrix noise_new(size_t rows, size_t columns)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((uint32_t)(rows + columns));
    Matrix noise = matrix_new(rows, columns);
    for (size_t i = 0; i < rows * columns; i++)
        noise.values[i] = g_rand_double_range(random, -1, 1);
    return noise;
}

// NumPy's format carries every bit, and leaves the reader nothing to guess.
static GString *npy_of(Matrix values)
{
    enum { PREFIX = 10, HEADER = 118 };
    g_autofree char *header =
        g_strdup_printf("{'descr': '<f8', 'fortran_order': False, 'shape': (%zu, %zu), }",
                        values.rows, values.columns);
    GString *file =
        g_string_new_len((char[]){'\x93', 'N', 'U', 'M', 'P', 'Y', 1, 0, HEADER, 0}, PREFIX);
    g_string_append_printf(file, "%-*s\n", HEADER - 1, header);
    return g_string_append_len(file, (const char *)values.values,
                               (gssize)(values.rows * values.columns * sizeof(double)));
}

Dataset *dataset_of(Matrix values)
{
    g_autofree char *path = NULL;
    g_close(g_file_open_tmp("kreel-XXXXXX.npy", &path, NULL), NULL);
    g_autoptr(GString) file = npy_of(values);
    g_autoptr(GError) error = NULL;
    g_file_set_contents_full(path, file->str, (gssize)file->len, G_FILE_SET_CONTENTS_NONE, 0600,
                             &error);
    g_assert_no_error(error);
    g_autoptr(Table) table =
        table_read(path, &(TableOptions){.label = "none", .id = "none"}, NULL, &error);
    g_unlink(path);
    g_assert_no_error(error);
    return dataset_new(table, &(DatasetOptions){0}, NULL);
}

Space *space_of(Matrix values, SpaceOptions options)
{
    g_autoptr(Dataset) dataset = dataset_of(values);
    g_autoptr(GError) error = NULL;
    Space *space = space_new(dataset, &options, true, NULL, &error);
    g_assert_no_error(error);
    return space;
}

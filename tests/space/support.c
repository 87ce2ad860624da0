#include "support.h"

Matrix noise_new(size_t rows, size_t columns)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((uint32_t)(rows + columns));
    Matrix noise = matrix_new(rows, columns);
    for (size_t i = 0; i < rows * columns; i++)
        noise.values[i] = g_rand_double_range(random, -1, 1);
    return noise;
}

Dataset *dataset_of(Matrix values)
{
    g_autoptr(Table) table = table_from_numbers(&(TableContents){.values = values}, NULL);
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

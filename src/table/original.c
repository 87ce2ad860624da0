#include "table/original.h"

#include "util/memory.h"

void original_keep_text(Reading *reading, const Layout *layout)
{
    if (!reading->options->keep_original)
        return;
    Original *original = reading->table->original = g_new0(Original, 1);
    original->text = g_bytes_ref(reading->bytes);
    original->layout = *layout;
    original->layout.dialect.missing = g_strdupv(reading->missing);
    original->layout.dialect.endings = g_strdupv(reading->endings);
}

bool original_keep_numbers(Reading *reading, size_t features, GError **error)
{
    Table *table = reading->table;
    if (!reading->options->keep_original)
        return true;
    Matrix others = {.rows = table->values.rows, .columns = table->column_count - features};
    double *out = others.values = memory_new(double, matrix_size(others), error);
    table->original = g_new0(Original, 1);
    table->original->others = others;
    for (size_t row = 0; out && others.columns > 0 && row < others.rows; row++)
        for (size_t i = 0; i < table->column_count; i++)
            if (table->columns[i].role != COLUMN_FEATURE)
                *out++ = matrix_row(table->values, row)[i];
    return out;
}

void original_free(Original *original)
{
    g_bytes_unref(original->text);
    g_strfreev(original->layout.dialect.missing);
    g_strfreev(original->layout.dialect.endings);
    g_free(original->encoding);
    memory_free(original->others.values);
    g_free(original);
}

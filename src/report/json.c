#include "report/json.h"

json_t *json_of_number(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

json_t *json_of_count(size_t value)
{
    return json_integer((json_int_t)value);
}

json_t *json_of_counts(const size_t *values, size_t length)
{
    json_t *array = json_array();
    for (size_t i = 0; i < length; i++)
        json_array_append_new(array, json_of_count(values[i]));
    return array;
}

json_t *json_of_numbers(const double *values, size_t length)
{
    json_t *array = json_array();
    for (size_t i = 0; i < length; i++)
        json_array_append_new(array, json_of_number(values[i]));
    return array;
}

json_t *json_of_matrix(Matrix matrix)
{
    json_t *rows = json_array();
    for (size_t i = 0; i < matrix.rows; i++)
        json_array_append_new(rows, json_of_numbers(matrix_row(matrix, i), matrix.columns));
    return rows;
}

// In ASCII, so that no name can act on a terminal.
static void put(json_t *value)
{
    json_dumpf(value, stdout, JSON_ENCODE_ANY | JSON_ENSURE_ASCII);
    json_decref(value);
}

void json_report_open(const char *first_key, json_t *value)
{
    printf("{\n  \"%s\": ", first_key);
    put(value);
}

void json_report_member(const char *key, json_t *value)
{
    printf(",\n  \"%s\": ", key);
    put(value);
}

void json_report_close(void)
{
    fputs("\n}\n", stdout);
}

void json_report_list(const char *key, size_t length,
                      json_t *(*item)(const void *source, size_t index), const void *source)
{
    printf(",\n  \"%s\": [", key);
    for (size_t i = 0; i < length; i++) {
        fputs(i ? ",\n    " : "\n    ", stdout);
        put(item(source, i));
    }
    fputs("\n  ]", stdout);
}

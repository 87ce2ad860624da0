#include "report/json.h"

enum { MOST_BATCHES = 1000, LEAST_FOR_THREADS = 16 }; // of a list's items

enum { FORM = JSON_ENCODE_ANY | JSON_ENSURE_ASCII }; // so that no name can act on a terminal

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

static int append_bytes(const char *bytes, size_t size, void *text)
{
    g_string_append_len(text, bytes, (gssize)size);
    return 0;
}

static void append(GString *text, json_t *value)
{
    json_dump_callback(value, append_bytes, text, FORM);
    json_decref(value);
}

static void put_member(char before, const char *key, json_t *value)
{
    printf("%c\n  \"%s\": ", before, key);
    json_dumpf(value, stdout, FORM);
    json_decref(value);
}

void json_report_open(const char *first_key, json_t *value)
{
    put_member('{', first_key, value);
}

void json_report_member(const char *key, json_t *value)
{
    put_member(',', key, value);
}

void json_report_close(void)
{
    fputs("\n}\n", stdout);
}

void json_report_list(const char *key, size_t length,
                      json_t *(*item)(const void *source, size_t index), const void *source)
{
    printf(",\n  \"%s\": [", key);
    size_t batch = MAX(length / MOST_BATCHES, 1);
    // One thread writes its items while the others make theirs.
#pragma omp parallel for ordered schedule(dynamic) if (length >= LEAST_FOR_THREADS)
    for (size_t first = 0; first < length; first += batch) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (size_t i = first; i < MIN(first + batch, length); i++)
            append(g_string_append(text, i ? ",\n    " : "\n    "), item(source, i));
#pragma omp ordered
        fwrite(text->str, 1, text->len, stdout);
    }
    fputs("\n  ]", stdout);
}

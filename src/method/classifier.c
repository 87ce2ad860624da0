#include "method/classifier.h"

#include "report/json.h"
#include "util/memory.h"
#include "util/text.h"

enum { BYTES_PER_NUMBER = 96 }; // in Jansson's tree, with its share of a short list

// Squares of differences between these can be summed without overflow.
static const double LARGEST_NUMBER = 1e150;

static bool is_list_of(const json_t *json, size_t length)
{
    return json_is_array(json) && json_array_size(json) == length;
}

bool saved_matrix(json_t *json, const char *key, size_t rows, size_t columns, Matrix *matrix,
                  GError **error)
{
    const json_t *list = json_object_get(json, key);
    rows = rows == SIZE_MAX ? json_array_size(list) : rows;
    bool sound = is_list_of(list, rows);
    for (size_t row = 0; sound && row < rows; row++)
        sound = is_list_of(json_array_get(list, row), columns);
    if (!sound)
        return fail(error, "\"%s\" is not %s list%s of %s number%s", key, text_count(rows).text,
                    text_plural(rows), text_count(columns).text, text_plural(columns));
    *matrix = matrix_new(rows, columns);
    for (size_t i = 0; i < rows * columns; i++) {
        const json_t *number = json_array_get(json_array_get(list, i / columns), i % columns);
        matrix->values[i] = json_number_value(number);
        if (!json_is_number(number) || fabs(matrix->values[i]) > LARGEST_NUMBER)
            return fail(error, "\"%s\" holds something that is no number, or is too large", key);
    }
    return true;
}

uint32_t *saved_labels(json_t *json, const char *key, size_t count, size_t k, GError **error)
{
    const json_t *list = json_object_get(json, key);
    bool sound = is_list_of(list, count);
    g_autofree uint32_t *labels = g_new0(uint32_t, json_array_size(list) + 1);
    for (size_t i = 0; sound && i < count; i++) {
        json_int_t number = json_integer_value(json_array_get(list, i));
        sound = number >= 1 && (size_t)number <= k;
        labels[i] = (uint32_t)number - 1;
    }
    if (sound)
        return g_steal_pointer(&labels);
    g_set_error(error, KREEL_ERROR, ERROR_FAILED,
                "\"%s\" is not a list of %s number%s from 1 to %zu", key, text_count(count).text,
                text_plural(count), k);
    return NULL;
}

json_t *labels_to_json(const uint32_t *labels, size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, json_of_count((size_t)labels[i] + 1));
    return list;
}

bool saved_numbers_fit(size_t count, GError **error)
{
    return memory_suffices((double)count * BYTES_PER_NUMBER, error);
}

// The first lines are the options' values, where an empty one is not given. The rest is the file.
#include "fuzz.h"

#include "table/span.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    TableOptions options = {.transpose = size % 4 == 0};
    const char *features = NULL;
    const char **values[] = {&features,           &options.label,   &options.id,
                             &options.header,     &options.decimal, &options.separator,
                             &options.class_from, &options.missing, &options.encoding};
    g_autoptr(GPtrArray) copies = g_ptr_array_new_with_free_func(g_free);
    Span text = {(const char *)data, (const char *)data + size};
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        Span line = span_take_line(&text);
        char *copy = g_strndup(line.start, span_length(line));
        g_ptr_array_add(copies, copy);
        *values[i] = *copy ? copy : NULL;
    }
    options.words_wanted = features != NULL;
    options.rows = size % 3 == 1 ? features : NULL;
    options.strip = size % 7 == 1 ? "e,kg" : NULL;
    const FeatureSpec wanted[] = {{.column = "y"}, {.column = "town", .category = "a"}};
    options.wanted = wanted + size % 2;
    options.wanted_count = size % 5 == 0 ? 2 - size % 2 : 0;
    fuzz_table("", (const uint8_t *)text.start, span_length(text), &options, features);
    return 0;
}

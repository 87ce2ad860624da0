#include "fuzz.h"

#include "table/text/cell.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *start = (const char *)data;
    double value;
    if (!number_parse(start, start + size, '.', &value))
        return 0;
    g_autofree char *text = g_strndup(start, size);
    char *end;
    double expected = g_ascii_strtod(text, &end);
    g_assert_true(end == text + size);
    g_assert_cmpmem(&value, sizeof value, &expected, sizeof expected);
    return 0;
}

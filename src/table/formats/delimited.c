// Delimited text, and the formats that are read by way of it.
#include "table/formats/formats.h"
#include "table/guess/guess.h"
#include "table/text/layout.h"

// `format` is NULL for text that is read as it was saved.
static bool read_cells(TextLayout *layout, Reading *reading, const char *format, GError **error)
{
    g_auto(Survey) survey = {0};
    if (!layout_find(layout, reading, &survey, error))
        return false;
    g_autofree char *dialect = dialect_describe(&layout->dialect, layout->columns);
    reading->table->format = g_strdup_printf("%s%s, %s header", format ? format : dialect,
                                             reading->options->transpose ? ", transposed" : "",
                                             survey.has_header ? "with a" : "no");
    reading_notice(reading, "read as %s (%s that)", reading->table->format,
                   format ? "--header changes" : "--separator, --decimal and --header change");
    return layout_read(layout, reading, &survey, error);
}

static bool read_either_way(TextLayout *layout, Reading *reading, const char *format,
                            GError **error)
{
    bool transpose = reading->options->transpose;
    if (transpose && !transpose_text(layout, reading, error))
        return false;
    bool done = read_cells(layout, reading, format, error);
    if (transpose && error && g_error_matches(*error, KREEL_ERROR, ERROR_FAILED))
        g_prefix_error(error, "once transposed, ");
    return done;
}

bool delimited_read(Reading *reading, GError **error)
{
    TextLayout layout = {.body = reading->text};
    if (!dialect_find(reading, &layout.body, &layout.dialect, error) ||
        !read_either_way(&layout, reading, NULL, error))
        return false;
    if (reading->table->original)
        reading->table->original->encoding = g_strdup(reading->options->encoding);
    return true;
}

bool delimited_read_converted(Reading *reading, const char *format, GError **error)
{
    TextLayout layout = {.dialect = dialect_converted(reading), .body = reading->text};
    return read_either_way(&layout, reading, format, error);
}

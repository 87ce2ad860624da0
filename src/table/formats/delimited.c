// Delimited text, and the formats that are read by way of it.
#include "table/formats/formats.h"
#include "table/guess/guess.h"
#include "table/text/layout.h"

static bool read_cells(Reading *reading, const char *format, GError **error)
{
    if (!layout_find(reading, error))
        return false;
    g_autofree char *dialect = dialect_describe(&reading->dialect);
    reading->table->format = g_strdup_printf("%s%s, %s header", format ? format : dialect,
                                             reading->options->transpose ? ", transposed" : "",
                                             reading->survey.has_header ? "with a" : "no");
    reading_notice(reading, "read as %s (%s that)", reading->table->format,
                   format ? "--header changes" : "--separator, --decimal and --header change");
    return layout_read(reading, error);
}

bool delimited_read_as(Reading *reading, const char *format, GError **error)
{
    bool transpose = reading->options->transpose;
    reading->body = reading->text;
    if ((!format && !dialect_find(reading, error)) ||
        (transpose && !transpose_text(reading, error)))
        return false;
    bool done = read_cells(reading, format, error);
    if (transpose && error && g_error_matches(*error, KREEL_ERROR, ERROR_FAILED))
        g_prefix_error(error, "once transposed, ");
    return done;
}

bool delimited_read(Reading *reading, GError **error)
{
    reading->table->original->encoding = g_strdup(reading->options->encoding);
    return delimited_read_as(reading, NULL, error);
}

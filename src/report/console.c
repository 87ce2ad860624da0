#include "report/console.h"

#include "util/system.h"

#include <errno.h>
#include <string.h>

static bool fail_to_print(GError **error)
{
    // A reader such as `head` that has had enough needs no telling.
    return fail_as(error, system_reader_has_left() ? ERROR_CANCELLED : ERROR_FAILED,
                   "cannot write to standard output: %s", g_strerror(errno));
}

bool console_open(GError **error)
{
    return system_fill_streams() || fail_to_print(error);
}

bool console_flush(GError **error)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return true;
    // An earlier write may have failed. One more brings its cause back.
    putchar('\n');
    fflush(stdout);
    return fail_to_print(error);
}

G_GNUC_PRINTF(4, 0)
static void write_line(FILE *stream, const char *before, const char *after, const char *format,
                       va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    g_autofree char *printable = text_printable(text);
    fprintf(stream, "%s%s%s\n", before, printable, after);
    if (stream == stderr)
        fflush(stderr);
}

void console_print(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_line(stdout, "", "", format, arguments);
    va_end(arguments);
}

void console_heading(const char *format, ...)
{
    bool bold = system_is_terminal(stdout) && !g_getenv("NO_COLOR") &&
                g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    va_list arguments;
    va_start(arguments, format);
    write_line(stdout, bold ? "\033[1m" : "", bold ? "\033[0m" : "", format, arguments);
    va_end(arguments);
}

void console_notice(const char *format, ...)
{
    fflush(stdout);
    va_list arguments;
    va_start(arguments, format);
    write_line(stderr, "kreel: ", "", format, arguments);
    va_end(arguments);
}

void console_error(const char *message)
{
    g_autofree char *printable = text_printable(message);
    console_notice("%s", printable);
    system_alert(printable);
}

void console_result(const char *text)
{
    if (system_is_terminal(stdout) || g_utf8_validate(text, -1, NULL) || strchr(text, '\033'))
        console_print("%s", text);
    else
        puts(text);
}

void console_wrap(const char *text, size_t indent, size_t width)
{
    g_autofree char *printable = text_printable(text);
    g_auto(GStrv) words = g_strsplit(printable, " ", -1);
    size_t column = indent;
    for (char **word = words; *word; word++) {
        size_t length = console_width(*word);
        if (word > words && column + 1 + length > width) {
            printf("\n%*s", (int)indent, "");
            column = indent;
        } else if (word > words) {
            putchar(' ');
            column++;
        }
        fputs(*word, stdout);
        column += length;
    }
    putchar('\n');
}

bool console_confirm(const char *question)
{
    if (!system_is_terminal(stdin) || !system_is_terminal(stderr))
        return false;
    g_autofree char *printable = text_printable(question);
    fflush(stdout);
    fprintf(stderr, "%s [y/N] ", printable);
    fflush(stderr);
    char answer[CONSOLE_WIDTH];
    if (!fgets(answer, sizeof answer, stdin)) {
        fputc('\n', stderr);
        return false;
    }
    g_strstrip(answer);
    return g_ascii_strcasecmp(answer, "y") == 0 || g_ascii_strcasecmp(answer, "yes") == 0;
}

size_t console_width(const char *text)
{
    size_t width = 0;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        width += g_unichar_iszerowidth(character) ? 0 : 1 + g_unichar_iswide(character);
    }
    return width;
}

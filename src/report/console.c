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

void console_line(ConsoleStyle style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *printable = text_printable(text);
    if (style == CONSOLE_NOTICE) {
        fflush(stdout);
        fprintf(stderr, "kreel: %s\n", printable);
        fflush(stderr);
    } else if (style == CONSOLE_HEADING && system_is_terminal(stdout) &&
               g_strcmp0(g_getenv("TERM"), "dumb") != 0 && !g_getenv("NO_COLOR")) {
        printf("\033[1m%s\033[0m\n", printable);
    } else {
        puts(printable);
    }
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

void console_wrap(const char *lead, const char *text)
{
    g_autofree char *printable = text_printable(text);
    g_auto(GStrv) words = g_strsplit(printable, " ", -1);
    size_t indent = console_width(lead), column = indent;
    fputs(lead, stdout);
    for (char **word = words; *word; word++) {
        size_t length = console_width(*word);
        if (word > words && column + 1 + length > CONSOLE_WIDTH) {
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

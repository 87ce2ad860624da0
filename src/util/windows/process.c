#include "util/outfile.h"
#include "util/system.h"
#include "util/windows/win32.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

// Windows allows five seconds after a console is closed.
enum { CLEANUP_MILLISECONDS = 4500, LONGEST_ALERT = 4096 };

// What Windows' callbacks need, since they take no argument.
static struct {
    void (*on_interrupt)(int);
    bool from_icon;
    HANDLE console; // NULL unless its settings were changed from these two
    DWORD console_mode;
    UINT code_page;
} process;

static void restore_console(void)
{
    if (!process.console)
        return;
    SetConsoleMode(process.console, process.console_mode);
    SetConsoleOutputCP(process.code_page);
}

static void prepare_output(FILE *stream)
{
    _setmode(_fileno(stream), _O_BINARY);
    if (!system_is_terminal(stream))
        return;
    // Unbuffered, a character's bytes would reach the console one at a time.
    setvbuf(stream, NULL, _IOFBF, BUFSIZ * 8);
    if (process.console)
        return;
    process.console = stream_handle(stream);
    process.code_page = GetConsoleOutputCP();
    GetConsoleMode(process.console, &process.console_mode);
    SetConsoleOutputCP(CP_UTF8);
    if (!SetConsoleMode(process.console, process.console_mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING))
        g_setenv("TERM", "dumb", TRUE);
}

// `argv` has lost each character that the system's code page lacks.
const char *const *system_start(char **argv G_GNUC_UNUSED)
{
    process.from_icon = !GetConsoleCP() && stream_handle(stderr) == INVALID_HANDLE_VALUE;
    system_fill_streams();
    if (!system_is_terminal(stdin)) // where Ctrl-Z ends the text
        _setmode(_fileno(stdin), _O_BINARY);
    prepare_output(stdout);
    prepare_output(stderr);
    return (const char *const *)g_win32_get_command_line();
}

static BOOL WINAPI on_console_event(DWORD event)
{
    process.on_interrupt(SIGINT);
    // After any other event, the process ends when this returns.
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
        Sleep(CLEANUP_MILLISECONDS);
    return TRUE;
}

void system_on_interrupt(void (*handler)(int))
{
    process.on_interrupt = handler;
    SetConsoleCtrlHandler(on_console_event, TRUE);
}

void system_exit_now(int status, const char *last_words)
{
    if (*last_words) // to a pipe, an empty write means its end
        WriteFile(GetStdHandle(STD_ERROR_HANDLE), last_words, strlen(last_words), &(DWORD){0},
                  NULL);
    restore_console();
    TerminateProcess(GetCurrentProcess(), status); // _Exit would still flush and unload
    _Exit(status);
}

// The linker puts this in the place of exit, and so of returning from main. Windows' own exit kills
// the idle threads and then runs the libraries' clean-up, which can wait for them for ever.
G_NORETURN void __wrap_exit(int status);
void __wrap_exit(int status)
{
    fflush(NULL);
    outfile_abandon_all();
    system_exit_now(status, "");
}

bool system_started_from_icon(void)
{
    return process.from_icon;
}

void system_alert(const char *message)
{
    if (!process.from_icon)
        return;
    // On the stack, since the error may be that memory has run out.
    WCHAR wide[LONGEST_ALERT + 1] = L"";
    MultiByteToWideChar(CP_UTF8, 0, message, MIN(strlen(message), LONGEST_ALERT), wide,
                        LONGEST_ALERT);
    MessageBoxW(NULL, wide, L"kreel", MB_ICONERROR | MB_SETFOREGROUND);
}

// The command line is read twice. cmd expands %NAME% even between quotes, so % and " go outside
// them, after its escape, ^. The program then takes backslashes before a quote for escapes.
char *system_quote(const char *word)
{
    static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "+-./:\\_";
    if (*word && !word[strspn(word, plain)])
        return g_strdup(word);
    GString *quoted = g_string_new("\"");
    for (size_t backslashes = 0;; word++) {
        bool closes = *word == '\0' || *word == '%' || *word == '"';
        for (; closes && backslashes > 0; backslashes--)
            g_string_append_c(quoted, '\\');
        if (*word == '\0')
            return g_string_free(g_string_append_c(quoted, '"'), FALSE);
        if (closes)
            g_string_append(quoted, *word == '%' ? "\"^%\"" : "\"\\^\"\"");
        else
            g_string_append_c(quoted, *word);
        backslashes = *word == '\\' ? backslashes + 1 : 0;
    }
}

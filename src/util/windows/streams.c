#include "util/system.h"
#include "util/windows/win32.h"

#include <errno.h>
#include <stdlib.h>

// A pipe holds only a few kilobytes, and the shortest sleep is 15 ms.
enum { SPIN_MICROSECONDS = 5000 };

// A program started from an icon has none of them, and so a missing stdout is no failure.
bool system_fill_streams(void)
{
    FILE *streams[] = {stdin, stdout, stderr};
    for (size_t i = 0; i < G_N_ELEMENTS(streams); i++)
        if (stream_handle(streams[i]) == INVALID_HANDLE_VALUE)
            freopen("NUL", "r+b", streams[i]);
    return true;
}

// isatty takes the null device for a terminal.
bool system_is_terminal(FILE *stream)
{
    return GetConsoleMode(stream_handle(stream), &(DWORD){0});
}

bool system_swap_stdout(FILE *stream)
{
    fflush(stdout);
    fflush(stream);
    int own = _dup(_fileno(stdout));
    return own >= 0 && _dup2(_fileno(stream), _fileno(stdout)) >= 0 &&
           _dup2(own, _fileno(stream)) >= 0 && _close(own) == 0;
}

bool system_reader_has_left(void)
{
    return errno == EPIPE || _doserrno == ERROR_NO_DATA || _doserrno == ERROR_PIPE_NOT_CONNECTED;
}

static bool is_empty_pipe(HANDLE handle)
{
    DWORD waiting = 0;
    return GetFileType(handle) == FILE_TYPE_PIPE &&
           PeekNamedPipe(handle, NULL, 0, NULL, &waiting, NULL) && waiting == 0;
}

// An anonymous pipe cannot be waited for, only looked at.
gssize system_read(FILE *stream, void *buffer, size_t size, int milliseconds)
{
    gint64 start = g_get_monotonic_time();
    while (is_empty_pipe(stream_handle(stream))) {
        gint64 waited = g_get_monotonic_time() - start;
        if (waited >= milliseconds * G_TIME_SPAN_MILLISECOND) {
            errno = EAGAIN;
            return -1;
        }
        Sleep(waited < SPIN_MICROSECONDS ? 0 : 1);
    }
    return _read(_fileno(stream), buffer, MIN(size, G_MAXINT));
}

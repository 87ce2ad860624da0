#include "util/system.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

bool system_fill_streams(void)
{
    if (fcntl(STDOUT_FILENO, F_GETFD) < 0)
        return false;
    // The lowest free descriptor is the one that open takes.
    if (fcntl(STDIN_FILENO, F_GETFD) < 0)
        open("/dev/null", O_RDONLY);
    if (fcntl(STDERR_FILENO, F_GETFD) < 0)
        open("/dev/null", O_WRONLY);
    return true;
}

bool system_is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}

bool system_swap_stdout(FILE *stream)
{
    fflush(stdout);
    fflush(stream);
    int own = dup(fileno(stdout));
    return own >= 0 && dup2(fileno(stream), fileno(stdout)) >= 0 &&
           dup2(own, fileno(stream)) >= 0 && close(own) == 0;
}

bool system_reader_has_left(void)
{
    return errno == EPIPE;
}

gssize system_read(FILE *stream, void *buffer, size_t size, int milliseconds)
{
    GPollFD source = {.fd = fileno(stream), .events = G_IO_IN};
    bool ready = g_poll(&source, 1, milliseconds) > 0;
    gssize got = ready ? read(source.fd, buffer, MIN(size, G_MAXINT)) : -1;
    if (got < 0 && (!ready || errno == EINTR))
        errno = EAGAIN;
    return got;
}

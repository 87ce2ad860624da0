// Windows' own header, with as few of its names as it allows.
#pragma once

#define NOGDI
#define NOMINMAX
#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <stdio.h>
#include <windows.h>

// INVALID_HANDLE_VALUE if the stream is closed, or the program was given none.
static inline HANDLE stream_handle(FILE *stream)
{
    intptr_t handle = _fileno(stream) < 0 ? -1 : _get_osfhandle(_fileno(stream));
    return handle <= 0 ? INVALID_HANDLE_VALUE : (HANDLE)handle;
}

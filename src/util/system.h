// All that differs between systems, and that GLib and SDL do not hide. Meson builds either posix/
// or windows/, and no other source calls the system. Paths are in GLib's encoding, which on Windows
// is UTF-8, and a function that fails leaves the cause in errno.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

// The process: process.c

// Call it first in main. It readies the standard streams for UTF-8 and for bytes, and returns the
// arguments, which last as long as the program. A terminal may then wait for fflush.
const char *const *system_start(char **argv);

// Calls `handler`, as a signal handler or on any thread, at Ctrl-C or a request to end. A closed
// pipe, or a file past its limit, becomes a failed write.
void system_on_interrupt(void (*handler)(int));

// Writes to stderr and ends the process, with no lock or allocation.
G_NORETURN void system_exit_now(int status, const char *last_words);

// Whether a desktop started the program, so that the user did not choose the current folder.
bool system_started_from_icon(void);

// Shows an error in a box, if the program was started from an icon and has nowhere to write it.
void system_alert(const char *message);

// `word` as it is typed in the system's shell.
char *system_quote(const char *word);

// The standard streams: streams.c

// Opens the null device in place of a closed stdin or stderr, which the next file would otherwise
// take. Fails if stdout is closed.
bool system_fill_streams(void);

bool system_is_terminal(FILE *stream);

// Flushes both, and has stdout and `stream` trade their files. A second call trades them back.
bool system_swap_stdout(FILE *stream);

// Whether the write that has just failed did so because nothing reads the pipe any more.
bool system_reader_has_left(void);

// Reads what has arrived, past the stream's buffer. 0 at the end, or -1 on failure, with EAGAIN if
// nothing came within `milliseconds`.
gssize system_read(FILE *stream, void *buffer, size_t size, int milliseconds);

// Files: files.c

typedef enum { FILE_REGULAR, FILE_FOLDER, FILE_STREAM, FILE_DISK } FileKind;

typedef struct {
    FileKind kind;        // a stream is a pipe, a socket, a terminal or the null device
    uint64_t identity[3]; // the same by whatever name or link the file is reached
} FileStatus;

// Follows links. /dev/stdout, /dev/stderr and /dev/null are known on every system.
bool system_path_status(const char *path, FileStatus *status);
bool system_stream_status(FILE *stream, FileStatus *status);

// Opens a path of the kind FILE_STREAM, for writing.
FILE *system_open_stream(const char *path);

// Whether the file's permissions let us write it. Fails with EBUSY if another program holds it.
bool system_may_write(const char *path);

// Makes a file for writing and reading, and fills in the XXXXXX that `path` ends with.
FILE *system_create_unique(char *path, bool is_private);

// Gives the file that `stream` has open at `path` the permissions of `older`, as far as we may.
void system_inherit_permissions(FILE *stream, const char *path, const char *older);

// Renames in one step. Without `replace`, fails with EEXIST if the name is taken.
bool system_rename(const char *from, const char *to, bool replace);

// Removes a file that we may have open. Only for a process about to end: it allocates nothing, and
// may close every file.
void system_abandon(const char *path);

// Memory: memory.c

// Bytes that this process can still be given and use.
size_t system_memory_available(void);

// NULL on failure. `alignment` is a power of two, and the least that the block will have.
void *system_allocate(size_t bytes, size_t alignment);
void system_release(void *block);

// Fonts: fonts.c

// The path of the installed font that is most likely to have `character`, or NULL, and its index
// among the faces in that file.
char *system_font_for(gunichar character, int *face_index);

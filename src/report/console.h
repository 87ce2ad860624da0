// Talking to a person. Results go to stdout, and everything else to stderr.
#pragma once

#include "util/error.h"
#include "util/job.h"
#include "util/text.h"

#include <stdio.h>

enum { CONSOLE_WIDTH = 80 };

// Fails if stdout is closed. Call it before any file is opened, which would take stdout's place.
bool console_open(GError **error);

// Fails if anything written to stdout has been lost.
bool console_flush(GError **error);

// Writes one line, made printable.
typedef enum { CONSOLE_PLAIN, CONSOLE_HEADING, CONSOLE_NOTICE } ConsoleStyle;
void console_line(ConsoleStyle style, const char *format, ...) G_GNUC_PRINTF(2, 3);
#define console_print(...) console_line(CONSOLE_PLAIN, __VA_ARGS__)
#define console_heading(...) console_line(CONSOLE_HEADING, __VA_ARGS__)
#define console_notice(...) console_line(CONSOLE_NOTICE, __VA_ARGS__)

// The notice that the program ends with. Where there is no stderr, it appears in a box.
void console_error(const char *message);

// A path, for a person or a script. Only a pipe gets bytes that are not UTF-8 as they are, and not
// even that gets a control code, since it may lead to a terminal.
void console_result(const char *text);

// Writes `lead`, and then `text` wrapped into a column beside it.
void console_wrap(const char *lead, const char *text);

// Asks a question on stderr, if somebody is there to answer. True for a yes.
bool console_confirm(const char *question);

// The terminal columns that printable text takes.
size_t console_width(const char *text);

// The bar of a whole job, on stderr, which appears once that has lasted long enough to need one.

typedef struct Progress Progress;

// NULL when stderr is not a terminal. Print nothing until it is freed: the next one goes on from
// where it stood. Any part of the job will do.
Progress *progress_new(Job *job);
void progress_free(Progress *progress);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Progress, progress_free)

// Shows a bar until the end of the enclosing block.
#define PROGRESS_SCOPE(job) G_GNUC_UNUSED g_autoptr(Progress) bar = progress_new(job)

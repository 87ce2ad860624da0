// The interactive window.
#pragma once

#include "encode/export.h"
#include "window/page.h"

typedef enum { RENDERER_AUTO, RENDERER_GL, RENDERER_CPU } RendererKind;

typedef struct WindowOptions {
    const Recipe *recipe; // a k of 0 is left to the tree's picture, or to the page's task
    TaskOptions task_options;
    View view;
    PageId page;
    bool paused;
    bool timing; // report start-up, step and frame times on stderr
    RendererKind renderer;

    FilmFormat format;  // of exports, and the window's size
    Codec codec;        // of exports
    const char *folder; // where exports go; NULL for the usual place

    // The shell command that exports the page that these options describe. The caller frees it.
    char *(*command_line)(const struct WindowOptions *options);
} WindowOptions;

// Returns when the user quits, or with ERROR_CANCELLED once `job` is. Reads the file itself, so
// that it can show progress, and fails if the first reading or clustering does.
bool window_run(const WindowOptions *options, Job *job, GError **error);

// What a command line asks for.
#pragma once

#include "window/window.h"

#define STANDARD_OUTPUT "/dev/stdout"

#define refuse(error, ...) fail_as(error, ERROR_USAGE, __VA_ARGS__)

enum { SWEEP_LAST_K = 10 }; // by default

typedef enum {
    COMMAND_WINDOW,
    COMMAND_EXPORT,
    COMMAND_RUN,
    COMMAND_TREE,
    COMMAND_SWEEP,
    COMMAND_INSPECT,
    COMMAND_COUNT,
} Command;

// Its strings are interned. Paths are bytes, in no particular encoding.
typedef struct {
    Command command;
    bool command_named;
    uint64_t given; // a bit for each option that was typed, by its place in the table

    Recipe recipe;            // with the first k and the first list of features
    GArray *ks;               // of size_t, rising
    GPtrArray *feature_lists; // one for each -f
    View view;

    const char *output; // -o
    bool output_is_folder;
    Codec codec;
    Encoding encoding;
    FilmFormat format;
    size_t iteration; // of a still, from 1; 0 for the last
    const char *assignments_path;
    const char *centres_path;
    bool force;

    bool window;
    bool paused;
    RendererKind renderer;

    bool trace, json, newick, timing;
    size_t threads; // 0 for all
    bool help, version;
} Request;

// The defaults of `command`.
Request request_new(Command command);
void request_clear(Request *request);

// Reads NULL-terminated `arguments`, of which the first is the program. Fails with ERROR_USAGE.
// Clear the request whether or not it fails.
bool request_parse(Request *request, const char *const *arguments, GError **error);

// The last step of that, once every option has been applied.
bool request_settle(Request *request, GError **error);

bool request_gives(const Request *request, const char *option_name);

// Whether a picture or a video goes to a file, and the extension that it has in a folder.
bool request_exports(const Request *request);
const char *request_extension(const Request *request);

// How many of its files go to standard output, which then carries nothing else.
int request_piped_files(const Request *request);

// Whether stdout is for a person, rather than for a program.
bool request_wants_summary(const Request *request);

// For WindowOptions: the shortest shell command that exports a page as it is.
char *request_command_line(const WindowOptions *options);

// The values of k that a sweep tries by default.
void append_usual_sweep(GArray *ks);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)

// What a command line asks for.
#pragma once

#include "model/model.h"
#include "window/window.h"

#define STANDARD_OUTPUT "/dev/stdout"

#define refuse(error, ...) fail_as(error, ERROR_USAGE, __VA_ARGS__)

typedef enum {
    COMMAND_WINDOW,
    COMMAND_CLUSTER,
    COMMAND_EXPORT,
    COMMAND_RUN,
    COMMAND_TREE,
    COMMAND_SWEEP,
    COMMAND_COMPARE,
    COMMAND_CHECK,
    COMMAND_APPLY,
    COMMAND_INSPECT,
    COMMAND_COUNT,
} Command;

// The files of data that can be written beside a report. Each has an option, and a writer in
// outputs.c.
typedef enum {
    DATA_MODEL, // first, so that clusters which no model can hold leave no other file behind
    DATA_ASSIGNMENTS,
    DATA_CENTRES,
    DATA_TABLE,
    DATA_REPAINTED,
    DATA_REPORT, // of a task; only a folder gets one
    DATA_COUNT,
    DATA_NONE = DATA_COUNT,
} DataFile;

#define EVERY_ITERATION SIZE_MAX

// Its strings are interned. Paths are bytes, in no particular encoding.
typedef struct {
    Command command;
    GHashTable *given; // from the name of each option that was typed to an array of its values

    Recipe recipe; // with the first k and the first list of features
    TaskOptions task_options;
    GArray *ks;               // of size_t, rising
    GPtrArray *feature_lists; // one for each -f
    View view;
    const char *model_path; // to apply

    const char *output; // -o
    bool output_is_folder;
    Codec codec;
    bool still; // the picture that is exported
    FilmFormat format;
    size_t iteration;  // of a still, from 1; 0 for the last; or EVERY_ITERATION
    const char *phase; // of that iteration; NULL for its end
    const char *data_paths[DATA_COUNT];
    LabelledExtras extras; // of the table
    bool force;

    bool window;
    bool paused;
    RendererKind renderer;

    bool trace, json, newick, timing;
    size_t threads; // 0 for all
    bool help, help_all, version;
} Arguments;

typedef struct {
    const char *name; // empty for the window, which is what kreel does with no command
    const char *summary;
    PageId page;      // whose analysis it makes
    const Task *task; // that it does with it; may be NULL
    bool sweeps;      // one analysis tries the whole list of -k
    bool solves;      // it chooses k, unless -k has a single number
} CommandInfo;

extern const CommandInfo command_table[COMMAND_COUNT];

// The defaults of `command`.
Arguments arguments_new(Command command);
void arguments_clear(Arguments *arguments);

// Reads NULL-terminated `words`, of which the first is the program. Fails with ERROR_USAGE.
// Clear the arguments whether or not it fails.
bool arguments_parse(Arguments *arguments, const char *const *words, GError **error);

// Ends arguments_parse: fills in what the options imply, and checks them together.
bool arguments_complete(Arguments *arguments, GError **error);

bool arguments_give(const Arguments *arguments, const char *option_name);

static inline const Task *arguments_task(const Arguments *arguments)
{
    return command_table[arguments->command].task;
}

static inline const SceneType *arguments_scene_type(const Arguments *arguments)
{
    return scene_type_of(arguments_task(arguments), arguments->recipe.method);
}

// How many analyses it makes: for export, one for each k and each list of features.
guint arguments_runs(const Arguments *arguments);

// Whether -o names a folder for the table, the model and the pictures.
bool arguments_fill_folder(const Arguments *arguments);

// Whether a picture or a video goes to a file, and how its name ends in a folder.
bool arguments_export(const Arguments *arguments);
const char *arguments_extension(const Arguments *arguments);

// How many of its files go to standard output, which then carries nothing else.
int arguments_piped_files(const Arguments *arguments);

// Whether stdout is for a person, rather than for a program.
bool arguments_want_summary(const Arguments *arguments);

// For WindowOptions: the shortest shell command that exports a page as it is.
char *reproduce_command(const WindowOptions *options);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arguments, arguments_clear)

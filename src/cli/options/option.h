// The one table behind parsing, --help, the man page, the completions and the manual.
#pragma once

#include "cli/options/arguments.h"
#include "util/text.h"

typedef struct {
    Command command;
    const char *line;
    const char *purpose;
} Example;

// What an option is useless without, in a command that takes it.
typedef enum {
    NEED_NOTHING,
    NEED_PICTURE,
    NEED_VIDEO,
    NEED_STILL,
    NEED_WINDOW,
    NEED_NO_WINDOW,
    NEED_CLUSTERS,
    NEED_TABLE,
    NEED_TREE,
} Need;

typedef struct Option Option;

// How a value goes from text into a field of the arguments, and back.
typedef struct {
    // `text` is NULL for a flag. The message need not name the option.
    bool (*parse)(const Option *option, const char *text, void *field, GError **error);

    // NULL if the field is unset, and empty for a flag that is on. The values of an option that
    // repeats go on a line each.
    char *(*format)(const Option *option, const void *field);
} ValueType;

// How some commands differ in an option. NULL leaves the option's own words.
typedef struct {
    unsigned commands;
    const char *help, *preset;
} Exception;

enum { MOST_EXCEPTIONS = 5 };

struct Option {
    const char *heading; // of the section that this option opens
    const char *name;
    char letter;
    const char *argument; // its placeholder; NULL for a flag
    const char *help;
    const char *preset; // the default, in words
    unsigned commands;  // a bit for each Command that takes it
    Exception except[MOST_EXCEPTIONS];
    bool first; // it is among the options to start with
    Need need;
    MethodUses uses; // what the method must heed for it to have an effect
    bool repeats;

    const ValueType *type;
    size_t field;               // its offset in the Arguments
    const char *const *choices; // NULL-terminated
    size_t least, most;
};

extern const char program_summary[];

// Both end with an entry of zeros. Options are applied in this order, whatever order they are
// typed in, so that one can set the default of a later one.
extern const Example example_table[];
extern const Option option_table[];

// Called `name`, or with that one letter; NULL if there is none.
const Option *option_find(const char *name);

static inline bool option_serves(const Option *option, Command command)
{
    return option->commands >> command & 1;
}

// For g_free: its meaning and [default] as `command` has them. For COMMAND_COUNT, the usual ones,
// and then a line for each group of commands that differs.
char *option_explanation(const Option *option, Command command);

// What the arguments lack for the option to have an effect, in words; NULL if nothing.
const char *option_lack(const Option *option, const Arguments *arguments);

bool option_apply(const Option *option, const char *text, Arguments *arguments, GError **error);
char *option_format(const Option *option, const Arguments *arguments);

// -k, or --seed
ShortText option_spelling(const Option *option);

// -k, --clusters N
char *option_synopsis(const Option *option);

// The help, with the choices if the synopsis lacks them.
char *option_description(const Option *option);

// "export and run" or "all but inspect", or NULL for every command.
char *command_list(unsigned commands);

// The kinds of value that options take, each with the type of the field that it fills.

enum { MOST_CLUSTERS = 100000000, MOST_K_VALUES = 1000 };

// values.c: kinds that any option may have.
extern const ValueType value_on;      // bool
extern const ValueType value_off;     // bool
extern const ValueType value_text;    // const char *
extern const ValueType value_path;    // const char *
extern const ValueType value_output;  // const char *, where - stands for STANDARD_OUTPUT
extern const ValueType value_word;    // const char *, one of the choices
extern const ValueType value_choice;  // an int or an enum: the place among the choices
extern const ValueType value_count;   // size_t, from `least` to `most`
extern const ValueType value_step;    // size_t, likewise, or EVERY_ITERATION for "all"
extern const ValueType value_count32; // uint32_t or int, likewise
extern const ValueType value_real;    // double, not negative; NaN if unset
extern const ValueType value_factor;  // double, from 1 / `most` to `most`

// values_recipe.c: each belongs to one option.
extern const ValueType value_ks;         // Arguments
extern const ValueType value_features;   // Arguments
extern const ValueType value_raw;        // Recipe
extern const ValueType value_distance;   // Recipe
extern const ValueType value_method;     // const Method *
extern const ValueType value_init;       // Start
extern const ValueType value_rows;       // Start
extern const ValueType value_start_file; // Start
extern const ValueType value_moves;      // GPtrArray *

// values_view.c: so do these.
extern const ValueType value_size;   // FilmFormat, with sides from `least` to `most`
extern const ValueType value_camera; // View
extern const ValueType value_layers; // View

// Fails, and says what form the option takes.
bool refuse_form(const Option *option, const char *text, GError **error);

bool parse_whole(const char *text, size_t least, size_t most, size_t *value, GError **error);
bool parse_real(const char *text, double *value, GError **error);
bool parse_choice(const char *text, const char *const *choices, int *place, GError **error);

// --help and --version, on stdout.

// Of one command if the arguments name one, and otherwise of all.
void help_print(const Arguments *arguments);

void version_print(void);

// The one table behind parsing, --help, the man page, the completions and the manual.
#pragma once

#include "cli/options/arguments.h"
#include "util/text.h"

typedef struct {
    Command command;
    const char *line;
    const char *purpose;
} UsageExample;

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

typedef enum {
    // Any option may have these, and names the field that it fills.
    VALUE_ON,      // bool
    VALUE_OFF,     // bool
    VALUE_TEXT,    // const char *, which is one of the choices if there are any
    VALUE_PATH,    // const char *
    VALUE_OUTPUT,  // const char *, where - stands for STANDARD_OUTPUT
    VALUE_CHOICE,  // an int or an enum: the place among the choices
    VALUE_COUNT,   // size_t, from `least` to `most`
    VALUE_STEP,    // size_t, likewise, or EVERY_ITERATION for "all"
    VALUE_COUNT32, // uint32_t or int, likewise
    VALUE_REAL,    // double, likewise if there is a `most`, and never negative; NaN if unset

    // Each of these belongs to one option.
    VALUE_FEATURES,
    VALUE_RAW,
    VALUE_DISTANCE,
    VALUE_METHOD,
    VALUE_KS,
    VALUE_START_ROWS,
    VALUE_START_FILE,
    VALUE_MOVES,
    VALUE_SIZE,
    VALUE_CAMERA,
    VALUE_LAYERS,
} ValueKind;

// How some commands differ in an option. NULL leaves the option's own words.
typedef struct {
    unsigned commands;
    const char *help, *preset;
} Exception;

enum { MOST_EXCEPTIONS = 5, MOST_CLUSTERS = 100000000 };

typedef struct {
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

    ValueKind kind;
    size_t field;               // its offset in the Arguments
    const char *const *choices; // NULL-terminated
    double least, most;
} Option;

extern const char program_summary[];

// Both end with an entry of zeros. Options are applied in this order, whatever order they are
// typed in, so that one can set the default of a later one.
extern const UsageExample example_table[];
extern const Option option_table[];

// Called `name`, or with that one letter; NULL if there is none.
const Option *option_find(const char *name);

static inline bool option_serves(const Option *option, Command command)
{
    return option->commands >> command & 1;
}

// For g_free: its meaning and [default] as `command` has them. For EVERY_COMMAND, the usual ones,
// and after a `joint` those of each group that differs. For NO_COMMAND, the usual meaning alone.
enum { EVERY_COMMAND = COMMAND_COUNT, NO_COMMAND };
char *option_explanation(const Option *option, int command, const char *joint);

// What the arguments lack for the option to have an effect, in words; NULL if nothing.
const char *option_lack(const Option *option, const Arguments *arguments);

// A flag ignores `text`.
bool option_apply(const Option *option, const char *text, Arguments *arguments, GError **error);

// -k, or --seed
ShortText option_spelling(const Option *option);

// -k, --clusters N
char *option_synopsis(const Option *option);

// "export and run" or "all but inspect", or NULL for every command.
char *command_list(unsigned commands);

// --help, of one command if the arguments name one and otherwise of all, and --version.
void help_print(const Arguments *arguments);
void version_print(void);

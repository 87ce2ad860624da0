#include "cli/options/option.h"

#include "report/console.h"
#include "util/simd.h"

#include <SDL.h>
#include <SDL_ttf.h>
#include <jansson.h>
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <string.h>

enum { OPTION_INDENT = 26, EXAMPLE_INDENT = 42, FIRST_EXAMPLES = 7 };

// A term too long for its column has a line to itself.
static void print_entry(const char *term, size_t indent, const char *text)
{
    bool fits = strlen(term) + 4 <= indent;
    if (!fits)
        printf("  %s\n", term);
    console_wrap(text_short("  %-*s", (int)indent - 2, fits ? term : "").text, text);
}

static void print_heading(const char *heading)
{
    putchar('\n');
    console_heading("%s", heading);
}

static void print_usage(const Arguments *arguments)
{
    bool general = arguments->command == COMMAND_WINDOW;
    print_heading("Examples");
    for (const UsageExample *example = example_table; example->line; example++) {
        bool wanted = example < example_table + FIRST_EXAMPLES || arguments->help_all;
        if (general ? wanted : example->command == arguments->command)
            print_entry(example->line, EXAMPLE_INDENT, example->purpose);
    }
    print_heading("Usage");
    for (Command command = 0; command < COMMAND_COUNT; command++) {
        const char *name = command_table[command].name;
        g_autofree char *usage =
            g_strdup_printf("kreel %s%s%s", name, *name ? " " : "",
                            command == COMMAND_APPLY ? "MODEL FILE" : "[FILE]");
        if (general || command == arguments->command)
            print_entry(usage, OPTION_INDENT, command_table[command].summary);
    }
    puts("\nFILE is a table, a picture, - for standard input, or a sample such as\n"
         "sample:iris. With no FILE, kreel uses its built-in diabetes data.");
}

// `command` is as for option_explanation.
static void print_option(const Option *option, int command)
{
    g_autofree char *synopsis = option_synopsis(option);
    g_autofree char *explanation = option_explanation(option, command, "\n");
    g_auto(GStrv) lines = g_strsplit(explanation, "\n", -1);
    for (char **line = lines; *line; line++)
        print_entry(line == lines ? synopsis : "", OPTION_INDENT, *line);
}

// The overview leaves out the defaults, which differ between commands.
static void print_first_options(Command command)
{
    print_heading("Options to start with");
    for (const Option *option = option_table; option->name; option++)
        if (option->first && option_serves(option, command))
            print_option(option, command == COMMAND_WINDOW ? NO_COMMAND : (int)command);
}

// Those of a command that follow its first ones, or for EVERY_COMMAND all that there are.
static void print_sections(int command)
{
    const char *heading = NULL;
    for (const Option *option = option_table; option->name; option++) {
        heading = option->heading ? option->heading : heading;
        if (command != EVERY_COMMAND && (option->first || !option_serves(option, command)))
            continue;
        if (heading)
            print_heading(g_steal_pointer(&heading));
        print_option(option, command);
    }
    puts("\nDefaults are in [brackets]. `man kreel` says which command takes each option.");
}

void help_print(const Arguments *arguments)
{
    printf("kreel: %s\n", program_summary);
    print_usage(arguments);
    bool general = arguments->command == COMMAND_WINDOW;
    if (!general || !arguments->help_all)
        print_first_options(arguments->command);
    if (!general || arguments->help_all)
        print_sections(general ? EVERY_COMMAND : (int)arguments->command);
    else
        puts("\n`kreel COMMAND --help` lists a command's options and their defaults.\n"
             "`kreel --help-all` lists every option, the window's too.");
}

static void print_version(const char *name, unsigned major, unsigned minor, unsigned patch)
{
    printf("%s %u.%u.%u\n", name, major, minor, patch);
}

static void print_ffmpeg_part(const char *name, unsigned version)
{
    print_version(name, AV_VERSION_MAJOR(version), AV_VERSION_MINOR(version),
                  AV_VERSION_MICRO(version));
}

void version_print(void)
{
    SDL_version sdl;
    SDL_GetVersion(&sdl);
    const SDL_version *ttf = TTF_Linked_Version();
    printf("kreel %s\nkernels: %s\n", KREEL_VERSION, simd_level_name(simd_level()));
    print_version("GLib", glib_major_version, glib_minor_version, glib_micro_version);
    printf("Jansson %s\n", jansson_version_str());
    print_version("SDL", sdl.major, sdl.minor, sdl.patch);
    print_version("SDL_ttf", ttf->major, ttf->minor, ttf->patch);
    printf("FFmpeg %s\n", av_version_info());
    print_ffmpeg_part("libavcodec", avcodec_version());
    print_ffmpeg_part("libavformat", avformat_version());
}

#include "cli/options/help.h"

#include "cli/options/option.h"
#include "report/console.h"
#include "util/simd.h"

#include <SDL.h>
#include <SDL_ttf.h>
#include <jansson.h>
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <string.h>

enum { OPTION_INDENT = 26, EXAMPLE_INDENT = 42 };

// A term too long for its column has a line to itself.
static void print_entry(const char *term, size_t indent, const char *text)
{
    if (strlen(term) + 4 > indent)
        printf("  %s\n%*s", term, (int)indent, "");
    else
        printf("  %-*s", (int)indent - 2, term);
    console_wrap(text, indent, CONSOLE_WIDTH);
}

static bool concerns(const Arguments *arguments, Command command)
{
    return arguments->command == COMMAND_WINDOW || command == arguments->command;
}

static void print_usage(const Arguments *arguments)
{
    console_heading("Examples");
    for (const Example *example = example_table; example->line; example++) {
        if (concerns(arguments, example->command))
            print_entry(example->line, EXAMPLE_INDENT, example->purpose);
    }
    putchar('\n');
    console_heading("Usage");
    for (Command command = 0; command < COMMAND_COUNT; command++) {
        const char *name = command_table[command].name;
        g_autofree char *usage =
            g_strdup_printf("kreel %s%s%s", name, *name ? " " : "",
                            command_table[command].applies ? "MODEL FILE" : "[FILE]");
        if (concerns(arguments, command))
            print_entry(usage, OPTION_INDENT, command_table[command].summary);
    }
    puts("\nWith no FILE, kreel uses its built-in diabetes data; - is standard input.\n"
         "sample:blobs, sample:iris and more are built in; sample: lists them.");
}

static void print_option(const Option *option)
{
    g_autofree char *synopsis = option_synopsis(option);
    g_autofree char *description = option_description(option);
    g_autofree char *text = option->preset ? g_strdup_printf("%s [%s]", description, option->preset)
                                           : g_strdup(description);
    print_entry(synopsis, OPTION_INDENT, text);
}

static void print_first_options(void)
{
    static const char *const names[] = {"clusters", "features", "method", "label", "output"};
    putchar('\n');
    console_heading("Options to start with");
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        print_option(option_find(names[i]));
}

static void print_options(const Arguments *arguments)
{
    const char *heading = NULL;
    for (const Option *option = option_table; option->name; option++) {
        heading = option->heading ? option->heading : heading;
        if (arguments->command != COMMAND_WINDOW && !option_serves(option, arguments->command))
            continue;
        if (heading) {
            putchar('\n');
            console_heading("%s", g_steal_pointer(&heading));
        }
        print_option(option);
    }
}

void help_print(const Arguments *arguments)
{
    printf("kreel: %s\n\n", program_summary);
    print_usage(arguments);
    if (arguments->command == COMMAND_WINDOW && !arguments->help_all) {
        print_first_options();
        puts("\nDefaults are in [brackets]. `kreel COMMAND --help` lists a command's options,\n"
             "and `kreel --help-all` lists them all, the window's too.");
        return;
    }
    print_options(arguments);
    puts("\nDefaults are in [brackets]. `man kreel` says which command takes each option.");
}

static void print_ffmpeg_part(const char *name, unsigned version)
{
    printf("%s %u.%u.%u\n", name, AV_VERSION_MAJOR(version), AV_VERSION_MINOR(version),
           AV_VERSION_MICRO(version));
}

static void print_sdl_part(const char *name, SDL_version version)
{
    printf("%s %d.%d.%d\n", name, version.major, version.minor, version.patch);
}

void version_print(void)
{
    printf("kreel %s\n", KREEL_VERSION);
    printf("kernels: %s\n", simd_level_name(simd_level()));
    printf("GLib %u.%u.%u\n", glib_major_version, glib_minor_version, glib_micro_version);
    printf("Jansson %s\n", jansson_version_str());
    SDL_version sdl;
    SDL_GetVersion(&sdl);
    print_sdl_part("SDL", sdl);
    print_sdl_part("SDL_ttf", *TTF_Linked_Version());
    printf("FFmpeg %s\n", av_version_info());
    print_ffmpeg_part("libavcodec", avcodec_version());
    print_ffmpeg_part("libavformat", avformat_version());
}

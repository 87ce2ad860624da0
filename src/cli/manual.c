// A build tool that writes the option table as a man page, a shell's completions, or Markdown.
#include "cli/options/option.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Prints `text` with each of `from`'s characters preceded by `escape`.
static void put_escaped(const char *text, const char *from, const char *escape)
{
    for (; *text; text++)
        printf("%s%c", strchr(from, *text) ? escape : "", *text);
}

static void put_roff(const char *before, const char *text, const char *after)
{
    fputs(before, stdout);
    put_escaped(text, "-", "\\");
    fputs(after, stdout);
}

static void write_man_option(const Option *option)
{
    g_autofree char *synopsis = option_synopsis(option);
    g_autofree char *explanation = option_explanation(option, EVERY_COMMAND, "\n.br\n");
    g_autofree char *list = command_list(option->commands);
    if (option->heading)
        printf(".SS %s\n", option->heading);
    put_roff(".TP\n\\fB", synopsis, "\\fR\n\\&");
    put_roff("", explanation, "\n");
    if (list)
        put_roff(".br\nTaken by ", list, ".\n");
}

static void write_man(void)
{
    printf(".TH KREEL 1 \"\" \"kreel %s\" \"User Commands\"\n.nh\n.ad l\n", KREEL_VERSION);
    put_roff(".SH NAME\nkreel \\- ", program_summary, "\n");
    puts(".SH SYNOPSIS\n\\fBkreel\\fR [\\fICOMMAND\\fR] [\\fIFILE\\fR] [\\fIOPTIONS\\fR]\n"
         ".SH DESCRIPTION\n"
         "kreel clusters the rows of a table, and shows how it gets there.\n"
         "\\fIFILE\\fR is delimited text, a workbook, an archive, ARFF, LIBSVM, NumPy's\n"
         "\\fI.npy\\fR, a picture, or a sample such as \\fBsample:iris\\fR.\n"
         "With none, kreel uses its built\\-in diabetes data; \\fB\\-\\fR is standard input.\n"
         "Results go to standard output; notices, progress and errors go to standard error.\n"
         "Rows, features, clusters and iterations are numbered from 1.\n"
         ".SH COMMANDS");
    for (Command command = 0; command < COMMAND_COUNT; command++) {
        printf(".TP\n\\fBkreel %s\\fR\n", command_table[command].name);
        put_roff("", command_table[command].summary, "\n");
    }
    puts(".SH OPTIONS\nDefaults are in [brackets].");
    for (const Option *option = option_table; option->name; option++)
        write_man_option(option);
    puts(".SH EXIT STATUS\n.TP\n0\ndone\n.TP\n1\nfailed\n.TP\n2\nwrong usage\n.TP\n130\n"
         "interrupted\n.SH EXAMPLES");
    for (const UsageExample *example = example_table; example->line; example++) {
        put_roff(".TP\n\\fB", example->line, "\\fR\n");
        put_roff("", example->purpose, "\n");
    }
}

static void write_markdown(void)
{
    for (const Option *option = option_table; option->name; option++) {
        g_autofree char *synopsis = option_synopsis(option);
        g_autofree char *explanation = option_explanation(option, EVERY_COMMAND, ". ");
        if (option->heading)
            printf("\n### %s\n\n", option->heading);
        printf("- `%s` %s\n", synopsis, explanation);
    }
}

static bool takes_path(const Option *option)
{
    return option->kind == VALUE_PATH || option->kind == VALUE_START_FILE ||
           option->kind == VALUE_OUTPUT;
}

// Both give words with spaces between, for g_free.
static char *choice_words(const Option *option)
{
    return option->choices ? g_strjoinv(" ", (char **)option->choices) : g_strdup("");
}

static char *command_words(unsigned mask)
{
    GString *words = g_string_new("");
    for (Command command = COMMAND_WINDOW + 1; command < COMMAND_COUNT; command++) {
        if (mask >> command & 1)
            g_string_append_printf(words, "%s%s", words->len ? " " : "",
                                   command_table[command].name);
    }
    return g_string_free(words, FALSE);
}

static void write_bash_values(void)
{
    puts("    case $previous in");
    for (const Option *option = option_table; option->name; option++) {
        if (!option->argument)
            continue;
        g_autofree char *choices = choice_words(option);
        printf("    --%s", option->name);
        if (option->letter)
            printf(" | -%c", option->letter);
        if (takes_path(option))
            puts(") files=1 ;;");
        else
            printf(") words='%s' ;;\n", choices);
    }
    puts("    *) value= ;;\n    esac");
}

static void write_bash(void)
{
    g_autofree char *names = command_words(~0U);
    puts("# shellcheck shell=bash\n_kreel() {\n"
         "    local current=$2 previous=$3 value=1 files='' words=''\n"
         "    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}");
    write_bash_values();
    puts("    if [[ ! $value && $current == -* ]]; then\n        case ${COMP_WORDS[1]} in");
    for (int command = COMMAND_COUNT - 1; command >= 0; command--) {
        printf("        %s) words='",
               command == COMMAND_WINDOW ? "*" : command_table[command].name);
        for (const Option *option = option_table; option->name; option++) {
            if (option_serves(option, command))
                printf(" --%s", option->name);
        }
        puts("' ;;");
    }
    printf("        esac\n"
           "    elif [[ ! $value ]]; then\n"
           "        files=1\n"
           "        ((COMP_CWORD == 1)) && words='%s'\n"
           "    fi\n"
           "    mapfile -t COMPREPLY < <(\n"
           "        compgen -W \"$words\" -- \"$current\"\n"
           "        [[ $files ]] && compgen -f -- \"$current\"\n"
           "    )\n"
           "}\n"
           "complete -o filenames -F _kreel kreel\n",
           names);
}

static void write_zsh_option(const Option *option)
{
    printf("            %s", option->repeats ? "'*'" : "");
    if (option->letter)
        printf("{-%c,--%s}", option->letter, option->name);
    else
        printf("--%s", option->name);
    fputs("\"[", stdout);
    put_escaped(option->help, "[]\"$`", "\\");
    g_autofree char *choices = choice_words(option);
    if (takes_path(option))
        puts("]:file:_files\"");
    else if (option->choices)
        printf("]:%s:(%s)\"\n", option->name, choices);
    else
        puts(option->argument ? "]:value: \"" : "]\"");
}

static void write_zsh(void)
{
    puts("#compdef kreel\n\nlocal -a specs\ncase $words[2] in");
    for (int command = COMMAND_COUNT - 1; command >= 0; command--) {
        printf("    %s)\n        specs=(\n",
               command == COMMAND_WINDOW ? "*" : command_table[command].name);
        for (const Option *option = option_table; option->name; option++) {
            if (option_serves(option, command))
                write_zsh_option(option);
        }
        puts("        ) ;;");
    }
    g_autofree char *names = command_words(~0U);
    printf("esac\n_arguments -S $specs \\\n"
           "    '1: :_alternative \"commands:command:(%s)\" files:file:_files' '2:file:_files'\n",
           names);
}

static void write_fish_option(const Option *option)
{
    // The window is what is left when no command is named.
    bool window = option_serves(option, COMMAND_WINDOW);
    g_autofree char *names = command_words(window ? ~option->commands : option->commands);
    g_autofree char *choices = choice_words(option);
    printf("complete -c kreel -l %s", option->name);
    if (option->letter)
        printf(" -s %c", option->letter);
    if (*names)
        printf(" -n '%s__fish_seen_subcommand_from %s'", window ? "not " : "", names);
    if (option->argument)
        fputs(takes_path(option) ? " -r" : " -x", stdout);
    if (*choices)
        printf(" -a '%s'", choices);
    fputs(" -d '", stdout);
    put_escaped(option->help, "'", "\\");
    puts("'");
}

static void write_fish(void)
{
    for (Command command = COMMAND_WINDOW + 1; command < COMMAND_COUNT; command++)
        printf("complete -c kreel -n __fish_use_subcommand -a %s -d '%s'\n",
               command_table[command].name, command_table[command].summary);
    for (const Option *option = option_table; option->name; option++)
        write_fish_option(option);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*write)(void);
    } forms[] = {{"man", write_man},
                 {"markdown", write_markdown},
                 {"bash", write_bash},
                 {"zsh", write_zsh},
                 {"fish", write_fish}};
    for (size_t i = 0; argc == 2 && i < G_N_ELEMENTS(forms); i++) {
        if (g_str_equal(argv[1], forms[i].name)) {
            forms[i].write();
            return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
        }
    }
    fputs("usage: kreel-manual man|markdown|bash|zsh|fish\n", stderr);
    return EXIT_FAILURE;
}

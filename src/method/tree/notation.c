#include "method/tree/tree.h"

#include "util/text.h"

#include <string.h>

// What a notation writes at each moment of a walk round the tree.
typedef struct {
    void (*name)(const char *name, GString *out);
    void (*open)(size_t merge, GString *out);
    const char *separator;
    bool with_lengths;
} Notation;

typedef struct {
    uint32_t node;
    uint32_t children_written;
} Visit;

static void append_length(const Tree *tree, size_t node, size_t parent, GString *out)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    double length = tree_node_height(tree, parent) - tree_node_height(tree, node);
    g_string_append_c(out, ':');
    g_string_append(out, g_ascii_dtostr(text, sizeof text, length));
}

static void append_tree(const Tree *tree, size_t top, const Notation *notation, RowNamer namer,
                        GString *out)
{
    g_autoptr(GString) name = g_string_new(NULL);
    g_autofree Visit *path = g_new(Visit, tree_node_size(tree, top));
    size_t depth = 0;
    path[depth++] = (Visit){(uint32_t)top, 0};
    while (depth > 0) {
        Visit *visit = &path[depth - 1];
        const Merge *merge = tree_merge_of(tree, visit->node);
        if (merge && visit->children_written == 0) {
            notation->open(visit->node - tree->rows, out);
            visit->children_written++;
            path[depth++] = (Visit){merge_first(merge), 0};
        } else if (merge && visit->children_written == 1) {
            g_string_append(out, notation->separator);
            visit->children_written++;
            path[depth++] = (Visit){merge_second(merge), 0};
        } else {
            if (merge) {
                g_string_append_c(out, ')');
            } else {
                namer.append(namer.source, visit->node, g_string_truncate(name, 0));
                notation->name(name->str, out);
            }
            if (--depth > 0 && notation->with_lengths)
                append_length(tree, visit->node, path[depth - 1].node, out);
        }
    }
}

static void append_python_character(gunichar character, char quote, GString *out)
{
    static const char controls[] = "\t\n\r";
    const char *control = character < ' ' ? strchr(controls, (int)character) : NULL;
    if (control)
        g_string_append_printf(out, "\\%c", "tnr"[control - controls]);
    else if (character == '\\' || character == (gunichar)quote)
        g_string_append_printf(out, "\\%c", (char)character);
    else if (character == ' ' || (g_unichar_isprint(character) && !g_unichar_isspace(character)))
        g_string_append_unichar(out, character);
    else if (character <= 0xFF)
        g_string_append_printf(out, "\\x%02x", character);
    else if (character <= 0xFFFF)
        g_string_append_printf(out, "\\u%04x", character);
    else
        g_string_append_printf(out, "\\U%08x", character);
}

static void append_python_name(const char *name, GString *out)
{
    char quote = strchr(name, '\'') && !strchr(name, '"') ? '"' : '\'';
    g_string_append_c(out, quote);
    for (const char *at = name; *at; at = g_utf8_next_char(at))
        append_python_character(g_utf8_get_char(at), quote, out);
    g_string_append_c(out, quote);
}

static void open_tuple(size_t merge, GString *out)
{
    g_string_append_printf(out, "('cl%zu', ", merge);
}

void tree_append_nested(const Tree *tree, size_t node, RowNamer namer, GString *out)
{
    static const Notation nested = {append_python_name, open_tuple, ", ", false};
    append_tree(tree, node, &nested, namer, out);
}

static void append_newick_name(const char *name, GString *out)
{
    g_autofree char *printable = text_printable(name);
    g_string_append_c(out, '\'');
    for (const char *at = printable; *at; at++) {
        if (*at == '\'')
            g_string_append_c(out, '\'');
        g_string_append_c(out, *at);
    }
    g_string_append_c(out, '\'');
}

static void open_bracket(G_GNUC_UNUSED size_t merge, GString *out)
{
    g_string_append_c(out, '(');
}

void tree_append_newick(const Tree *tree, RowNamer namer, GString *out)
{
    static const Notation newick = {append_newick_name, open_bracket, ",", true};
    append_tree(tree, tree_root(tree), &newick, namer, out);
    g_string_append_c(out, ';');
}

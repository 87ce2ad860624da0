// A parting is the first character at which two names differ. A shortened name keeps its partings
// from the other names, and its two ends, with as much around them as there is room for.
#include "util/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    char **text; // its place in the result
    long length;
    bool *partings; // for each character, and for its end. NULL if the name fits
} Name;

typedef struct {
    bool *kept;
    long length;
    long width; // of the kept characters, and an ellipsis for each gap
} KeptLetters;

static int compare_names(const void *a, const void *b)
{
    return strcmp(*((const Name *)a)->text, *((const Name *)b)->text);
}

static long shared_start(const char *a, const char *b)
{
    long count = 0;
    for (; *a && g_utf8_get_char(a) == g_utf8_get_char(b); count++) {
        a = g_utf8_next_char(a);
        b = g_utf8_next_char(b);
    }
    return count;
}

// Walks the sorted names, and notes where each parts from those already passed.
static void find_partings(Name *first, size_t count, int direction)
{
    g_autoptr(GArray) partings = g_array_new(FALSE, TRUE, sizeof(bool));
    for (Name *name = first; count > 1; count--) {
        long shared = shared_start(*name->text, *name[direction].text);
        name += direction;
        g_array_set_size(partings, shared + 1);
        g_array_index(partings, bool, shared) = true;
        for (long at = 0; name->partings && at <= shared; at++)
            name->partings[at] |= g_array_index(partings, bool, at);
    }
}

static void keep_if_room(KeptLetters *selection, long at, long longest)
{
    if (at < 0 || at >= selection->length || selection->kept[at])
        return;
    int gaps_beside = (at > 0 && !selection->kept[at - 1]) +
                      (at + 1 < selection->length && !selection->kept[at + 1]);
    // The character takes its gap's ellipsis over, and what is left on each side needs another.
    if (selection->width + gaps_beside <= longest) {
        selection->kept[at] = true;
        selection->width += gaps_beside;
    }
}

static char *spell(const char *text, const bool *kept)
{
    GString *result = g_string_new("");
    for (size_t i = 0; *text; i++, text = g_utf8_next_char(text))
        if (kept[i])
            g_string_append_unichar(result, g_utf8_get_char(text));
        else if (i == 0 || kept[i - 1])
            g_string_append(result, "…");
    return g_string_free(result, FALSE);
}

static char *shorten(const Name *name, long longest)
{
    g_autofree bool *kept = g_new0(bool, name->length);
    KeptLetters selection = {.kept = kept, .length = name->length, .width = 1};
    for (long reach = 0; reach < longest; reach++) {
        // The latest parting tells the most alike names apart.
        for (long at = name->length; at >= 0; at--)
            if (name->partings[at]) {
                keep_if_room(&selection, at + reach, longest);
                keep_if_room(&selection, at - reach, longest);
            }
        keep_if_room(&selection, reach, longest);
        keep_if_room(&selection, name->length - 1 - reach, longest);
    }
    return spell(*name->text, kept);
}

char **text_shorten(const char *const *names, size_t count, size_t longest)
{
    char **result = g_new0(char *, count + 1);
    if (count == 0)
        return result;
    g_autofree Name *sorted = g_new(Name, count);
    for (size_t i = 0; i < count; i++) {
        result[i] = text_printable(names[i]);
        sorted[i] = (Name){.text = &result[i], .length = g_utf8_strlen(result[i], -1)};
        if ((size_t)sorted[i].length > longest)
            sorted[i].partings = g_new0(bool, sorted[i].length + 1);
    }
    qsort(sorted, count, sizeof *sorted, compare_names);
    find_partings(sorted, count, 1);
    find_partings(sorted + count - 1, count, -1);
    for (Name *name = sorted; name < sorted + count; name++)
        if (name->partings) {
            char *shortened = shorten(name, (long)longest);
            g_free(*name->text);
            *name->text = shortened;
            g_free(name->partings);
        }
    return result;
}

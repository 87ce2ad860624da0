// Which of an archive's files, or of a workbook's sheets, is read.
#include "table/formats/archive.h"
#include "table/selection.h"

enum { MOST_LISTED = 8 };

static char *list_names(char **names)
{
    GString *list = g_string_new(NULL);
    for (size_t i = 0; names[i] && i <= MOST_LISTED; i++)
        g_string_append_printf(list, "%s%s", i > 0 ? ", " : "",
                               i < MOST_LISTED ? excerpt_of(names[i]).text : "...");
    return g_string_free(list, FALSE);
}

// A member may be named without its folder, and without its ending too.
static size_t find_by_stem(char **names, const char *typed)
{
    size_t place = 0;
    for (; names[place]; place++) {
        const char *slash = strrchr(names[place], '/');
        Span rest = span_of(slash ? slash + 1 : names[place]);
        if (span_take(&rest, typed) && (!*rest.start || *rest.start == '.'))
            break;
    }
    return place;
}

bool members_find(char **names, const char *typed, size_t *place, GError **error)
{
    size_t count = g_strv_length(names);
    *place = names_find((const char *const *)names, count, typed);
    if (*place == count)
        *place = find_by_stem(names, typed);
    size_t number;
    if (*place == count && name_as_number(typed, &number) && number > 0)
        *place = number - 1;
    g_autofree char *list = list_names(names);
    return *place < count || fail_as(error, ERROR_USAGE, "--sheet: there is no %s among %s",
                                     excerpt_of(typed).text, list);
}

void members_report_choice(Reading *reading, char **names, size_t place)
{
    g_autofree char *list = list_names(names);
    if (names[1])
        reading_notice(reading, "read %s, of %s (--sheet chooses another)",
                       excerpt_of(names[place]).text, list);
}

bool member_is_visible(const char *path)
{
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    return *name != '.' && !g_str_has_prefix(name, "~$") && !g_str_has_prefix(path, "__MACOSX/");
}

// 0 for documentation, and more the surer the name is a table's.
static int table_merit(const char *path)
{
    if (g_regex_match_simple("(^|/)(readme|licen[cs]e|index$)|\\.(names|md|pdf|html?|docx?)$", path,
                             G_REGEX_CASELESS, 0))
        return 0;
    return 1 + g_regex_match_simple("\\.([ct]sv|tab|data?|arff|xlsx|np[yz])(\\.\\w+)?$", path,
                                    G_REGEX_CASELESS, 0);
}

bool members_choose(Reading *reading, char **paths, size_t *place, GError **error)
{
    // Some zip archives are files of another format.
    const char *const *members = (const char *const *)paths;
    if (g_strv_contains(members, "content.xml") || g_strv_contains(members, "Index/Document.iwa"))
        return fail(error, "this is an OpenDocument or Numbers workbook; save it as .xlsx or CSV");
    if (g_strv_contains(members, "format.npy") && g_strv_contains(members, "shape.npy"))
        return fail(error, "this is a SciPy sparse matrix; save matrix.toarray() with numpy.save");
    if (!*paths)
        return fail(error, "the archive holds no file");
    // The name is for the sheet of a workbook that is the only member.
    if (reading->sheet && (paths[1] || !g_str_has_suffix(paths[0], ".xlsx")))
        return members_find(paths, g_steal_pointer(&reading->sheet), place, error);
    *place = 0;
    for (size_t i = 1; paths[i] && table_merit(paths[*place]) < 2; i++)
        *place = table_merit(paths[i]) > table_merit(paths[*place]) ? i : *place;
    members_report_choice(reading, paths, *place);
    return true;
}

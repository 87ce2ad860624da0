// kreel tree.
#include "cli/commands.h"

#include "cli/console.h"
#include "cli/json.h"
#include "cli/progress.h"
#include "cli/summary.h"
#include "method/tree/notation.h"
#include "scene/films.h"

enum { HEIGHT_DIGITS = 12 };

static void append_row_name(const void *dataset, size_t row, GString *out)
{
    table_append_row_name(((const Dataset *)dataset)->table, dataset_table_row(dataset, row), out);
}

static void print_node(const Tree *tree, size_t node, const Dataset *dataset, const char *indent)
{
    g_autoptr(GString) text = g_string_new(indent);
    tree_append_nested(tree, node, (RowNamer){append_row_name, dataset}, text);
    puts(text->str);
}

static void print_newick(const Tree *tree, const Dataset *dataset)
{
    g_autoptr(GString) text = g_string_new("");
    tree_append_newick(tree, (RowNamer){append_row_name, dataset}, text);
    puts(text->str);
}

// The clusters at the start and after each merge, the newest first.
static void print_trace(const Tree *tree, const Dataset *dataset)
{
    g_autofree bool *merged = g_new0(bool, 2 * tree->rows);
    for (size_t done = 0; done < tree->rows && !ferror(stdout); done++) {
        size_t left = tree->rows - done;
        putchar('\n');
        if (done == 0) {
            console_heading("At the start, %zu cluster%s", left, text_plural(left));
        } else {
            const Merge *merge = &tree->merges[done - 1];
            merged[merge->left] = merged[merge->right] = true;
            console_heading("Merge %zu, at height %s, leaves %zu cluster%s", done,
                            text_number(merge->height, HEIGHT_DIGITS).text, left,
                            text_plural(left));
        }
        for (size_t i = 0; i < tree->rows + done; i++) {
            size_t node = i < done ? tree->rows + done - 1 - i : i - done;
            if (!merged[node])
                print_node(tree, node, dataset, "  ");
        }
    }
}

static bool print_cut(const Tree *tree, const Grouping *cut, Job *job, GError **error)
{
    putchar('\n');
    console_heading("The %s tree, cut into %zu cluster%s", linkage_names[tree->linkage], cut->k,
                    text_plural(cut->k));
    if (cut->k > 1 && cut->k < tree->rows) {
        const Merge *next = &tree->merges[tree->rows - cut->k];
        console_print("The last merge kept is at height %s, and the next would be at %s",
                      text_number(next[-1].height, SCORE_DECIMALS).text,
                      text_number(next->height, SCORE_DECIMALS).text);
    }
    double sse = 0;
    double distance_sum = 0;
    grouping_measure(cut, &sse, &distance_sum);
    return summary_print_clusters(cut, sse, distance_sum, job, error);
}

// `cut` is NULL without -k.
static bool report_tree(const Session *session, const Space *space, const Tree *tree,
                        const Grouping *cut, GError **error)
{
    const Request *request = session->request;
    if (request->json)
        json_report_tree(session, space, tree, cut);
    if (request->newick)
        print_newick(tree, space->dataset);
    if (!request_wants_summary(request))
        return true;
    if (cut || request->trace)
        summary_print_input(space);
    else if (!request_exports(request))
        print_node(tree, tree_root(tree), space->dataset, "");
    if (request->trace)
        print_trace(tree, space->dataset);
    return !cut || print_cut(tree, cut, session->job, error);
}

static Tree *build(Session *session, const Space *space, GError **error)
{
    const Recipe *recipe = &session->request->recipe;
    if (!cut_fits(recipe->kmeans.k, space->points.rows, error))
        return NULL;
    PROGRESS_SCOPE("Merging", session->job);
    return tree_build(space->points, recipe->linkage, session->job, error);
}

static bool draw(Session *session, Space *space, Tree *tree, const char *path, GError **error)
{
    const Request *request = session->request;
    size_t k = request->recipe.kmeans.k;
    bool still = encoding_is_still(request->encoding);
    FilmFormat format = encoding_fit(request->encoding, request->format);
    if (still && !request_gives(request, "size"))
        format.width = format.height = 0;
    g_autoptr(Film) film = still ? tree_still_new(space, tree, k, &request->view, format, error)
                                 : tree_film_new(space, tree, k, &request->view, format, error);
    return film && session_write_film(session, film, path, error);
}

bool command_tree(Session *session, GError **error)
{
    const char *picture = NULL;
    g_autoptr(Space) space = session_open(session, &picture, error);
    g_autoptr(Tree) tree = space ? build(session, space, error) : NULL;
    if (!tree)
        return false;
    size_t k = session->request->recipe.kmeans.k;
    g_autofree uint32_t *labels = g_new(uint32_t, tree->rows);
    g_auto(Grouping) cut = {0};
    if (k > 0) {
        tree_cut(tree, k, labels);
        cut = grouping_of_labels(space, labels, k);
    }
    session_lap(session, STAGE_CLUSTER);

    if ((picture && !draw(session, space, tree, picture, error)) ||
        !session_write_csv(session, &cut, error) ||
        !report_tree(session, space, tree, k > 0 ? &cut : NULL, error))
        return false;
    if (picture)
        session_announce(session, picture);
    return true;
}

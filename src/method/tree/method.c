// A tree as a row of the method table. Its state is a Tree, and step i has made i merges.
#include "method/classifier.h"
#include "method/summary.h"
#include "method/tree/tree.h"
#include "method/worked.h"
#include "report/console.h"
#include "util/equal_rows.h"

enum { HEIGHT_DIGITS = 12 };

// A trace names every row after every merge, which at this size is some 50 MB.
enum { TRACE_ROW_LIMIT = 2000 };

static size_t steps(const Fit *fit)
{
    return fit->space->points.rows;
}

static Clustering *clustering(const Fit *fit, size_t step)
{
    size_t k = steps(fit) - step;
    uint32_t *labels = labels_new(fit->space->points.rows);
    tree_cut(fit->state, k, labels);
    return clustering_of_labels(space_observations(fit->space), labels, k, NULL);
}

static bool start(Fit *fit, Job *job, GError **error)
{
    const MethodOptions *options = &fit->recipe->options;
    Matrix points = fit->space->points;
    if (options->k > points.rows)
        return fail(error, "%s cannot be cut into %s clusters: choose a smaller -k",
                    text_counted(points.rows, "row").text, text_count(options->k).text);
    if (options->traced && points.rows > TRACE_ROW_LIMIT)
        return fail(error,
                    "a tree's --trace takes at most %s rows, and there are %s: "
                    "use --json, which lists each merge once",
                    text_count(TRACE_ROW_LIMIT).text, text_count(points.rows).text);
    fit->state = tree_build(points, options->linkage, job, error);
    if (fit->state && options->k > 0)
        fit->result = fit_cut(fit, options->k);
    else if (fit->state && !isnan(options->height))
        fit->result = fit_cut(fit, tree_clusters_at_height(fit->state, options->height));
    return fit->state != NULL;
}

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
static void print_trace(const Tree *tree, const Space *space)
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
                print_node(tree, node, space->dataset, "  ");
        }
        if (left > 1 && worked_suits(space, 0))
            worked_print(worked_merge(space, tree, done));
    }
}

static void print_cut(const Tree *tree, const Clustering *cut, double height)
{
    g_autofree char *where =
        isnan(height) ? g_strdup("") : g_strdup_printf(" at height %s", text_exact(height).text);
    putchar('\n');
    console_heading("The %s tree, cut%s into %zu cluster%s", linkage_names[tree->linkage], where,
                    cut->k, text_plural(cut->k));
    if (cut->k > 1 && cut->k < tree->rows) {
        const Merge *next = &tree->merges[tree->rows - cut->k];
        console_print("The last merge kept is at height %s, and the next would be at %s",
                      text_number(next[-1].height, SCORE_DECIMALS).text,
                      text_number(next->height, SCORE_DECIMALS).text);
    }
}

static bool print(const Fit *fit, ReportStyle style, Job *job, GError **error)
{
    const Tree *tree = fit->state;
    const Dataset *dataset = fit->space->dataset;
    if (style == REPORT_NEWICK) {
        print_newick(tree, dataset);
        return true;
    }
    if (fit->result || style == REPORT_TRACE)
        summary_print_input(fit->space);
    else if (style == REPORT_SUMMARY)
        print_node(tree, tree_root(tree), dataset, "");
    if (style == REPORT_TRACE)
        print_trace(tree, fit->space);
    if (!fit->result)
        return true;
    print_cut(tree, fit->result, fit->recipe->options.height);
    return summary_print_clusters(fit->space, fit->result, job, error);
}

static json_t *merge_array(const void *tree, size_t index)
{
    const Merge *merge = &((const Tree *)tree)->merges[index];
    return json_pack("[oooo]", json_of_count(merge->left), json_of_count(merge->right),
                     json_of_number(merge->height), json_of_count(merge->size));
}

static void print_json(const Fit *fit)
{
    const Tree *tree = fit->state;
    json_report_member("linkage", json_string(linkage_names[tree->linkage]));
    json_report_list("merges", tree->rows - 1, merge_array, tree);
    if (!isnan(fit->recipe->options.height))
        json_report_member("height", json_of_number(fit->recipe->options.height));
    if (fit->result) {
        json_report_member("k", json_of_count(fit->result->k));
        json_report_member("result", summary_json_clusters(fit->space, fit->result));
    }
}

static char *describe(const Fit *fit)
{
    return g_strdup_printf("a tree with %s linkage", linkage_names[fit->recipe->options.linkage]);
}

static bool save(const Fit *fit, json_t *json, GError **error)
{
    size_t k = fit->result->k;
    if (distinct_rows(fit->space->points, k, NULL) < k)
        return fail(error, "this cut parts equal rows, which no model can: choose a smaller -k");
    return saved_rows_save(fit, json, error);
}

// A new row joins the cluster of its nearest row. Centres would not do: the rows of a tree's
// cluster need not be nearest to their own.
static const Classifier classifier = {
    .save = save,
    .rows_held = "every row",
    .load = saved_rows_load,
    .free_state = saved_rows_free,
    .classify = saved_rows_classify,
};

const Method tree_method = {
    .name = "tree",
    .title = "Tree",
    .uses = USES_K | USES_LINKAGE,
    .has = HAS_EVERY_K | HAS_NEIGHBOURS,
    .start = start,
    .free_state = (GDestroyNotify)tree_free,
    .steps = steps,
    .clustering = clustering,
    .classifier = &classifier,
    .describe = describe,
    .print = print,
    .print_json = print_json,
};

#include "method/tree/tree.h"

#include "method/tree/forest.h"
#include "util/keyed.h"
#include "util/text.h"

enum { ROW_LIMIT = 500000, PAIRWISE_ROW_LIMIT = 50000 };

const char *const linkage_names[] = {"centroid", "median",  "ward",  "single",
                                     "complete", "average", "genie", NULL};

size_t tree_row_limit(Linkage linkage)
{
    return linkage_is_pairwise(linkage) ? PAIRWISE_ROW_LIMIT : ROW_LIMIT;
}

static bool check_rows(size_t rows, Linkage linkage, GError **error)
{
    size_t limit = tree_row_limit(linkage);
    return rows <= limit ||
           fail(error, "%s linkage takes at most %s rows, and there are %s: use %s",
                linkage_names[linkage], text_count(limit).text, text_count(rows).text,
                rows <= ROW_LIMIT ? "ward, centroid, median, single or genie linkage"
                                  : "k-means, or a sample of the rows");
}

// Only centroid, median and Genie have true inversions. In the others, one could come from
// rounding, and programs that read the tree would refuse it.
static bool settle_heights(Tree *tree, GError **error)
{
    bool monotonic = tree->linkage != LINKAGE_CENTROID && tree->linkage != LINKAGE_MEDIAN &&
                     tree->linkage != LINKAGE_GENIE;
    for (size_t i = 0; i + 1 < tree->rows; i++) {
        Merge *merge = &tree->merges[i];
        if (monotonic && i > 0)
            merge->height = MAX(merge->height, merge[-1].height);
        if (isinf(merge->height))
            return fail(error, "the rows are too far apart to measure: standardise them");
    }
    return true;
}

// A cluster comes before a row, the older of two clusters first, and of two rows the one farther
// from the middle of the data, so that the order of the file does not matter.
static void order_children(const Forest *forest)
{
    Tree *tree = forest->tree;
    Matrix rows = forest->rows;
    const double *middle = matrix_row(forest->centres, forest->seat_of[tree_root(tree)]);
    for (size_t i = 0; i + 1 < tree->rows; i++) {
        Merge *merge = &tree->merges[i];
        const double *left = matrix_row(rows, forest->seat_of[merge->left]);
        const double *right = matrix_row(rows, forest->seat_of[merge->right]);
        merge->right_first = merge->right >= tree->rows
                                 ? merge->left < tree->rows
                                 : squared_distance(right, middle, rows.columns) >
                                       squared_distance(left, middle, rows.columns);
    }
}

Tree *tree_build(Matrix points, Linkage linkage, Job *job, GError **error)
{
    if (!check_rows(points.rows, linkage, error))
        return NULL;
    g_autoptr(Tree) tree = g_new(Tree, 1);
    *tree =
        (Tree){.linkage = linkage, .rows = points.rows, .merges = g_new(Merge, points.rows - 1)};

    g_auto(Forest) forest = {0};
    if (!forest_init(&forest, tree, points, error))
        return NULL;
    bool merged = linkage_is_spanning(linkage) ? merge_along_spanning_tree(&forest, job, error)
                                               : agglomerate(&forest, job, error);
    if (!merged || !settle_heights(tree, error))
        return NULL;
    order_children(&forest);
    return g_steal_pointer(&tree);
}

void tree_free(Tree *tree)
{
    g_free(tree->merges);
    g_free(tree->closest);
    g_free(tree);
}

size_t tree_clusters_at_height(const Tree *tree, double height)
{
    size_t kept = 0;
    while (kept + 1 < tree->rows && tree->merges[kept].height <= height)
        kept++;
    return tree->rows - kept;
}

void tree_first_leaves(const Tree *tree, uint32_t *places)
{
    places[tree_root(tree)] = 0;
    for (size_t node = tree_root(tree); node >= tree->rows; node--) {
        const Merge *merge = tree_merge_of(tree, node);
        places[merge_first(merge)] = places[node];
        places[merge_second(merge)] = places[node] + tree_node_size(tree, merge_first(merge));
    }
}

void tree_cut(const Tree *tree, size_t k, uint32_t *labels)
{
    g_autofree uint32_t *places = g_new(uint32_t, 2 * tree->rows);
    tree_first_leaves(tree, places);

    // The clusters are the children of undone merges that are not undone themselves. Each is a run
    // of leaves: its value is minus their number, and its index is the place of the first.
    g_autofree Keyed *clusters = g_new(Keyed, k);
    clusters[0] = (Keyed){.value = -(double)tree->rows};
    size_t first_undone = tree_root(tree) + 2 - k;
    for (size_t node = first_undone, count = 0; node <= tree_root(tree); node++) {
        const uint32_t children[] = {tree_merge_of(tree, node)->left,
                                     tree_merge_of(tree, node)->right};
        for (size_t i = 0; i < G_N_ELEMENTS(children); i++)
            if (children[i] < first_undone)
                clusters[count++] = (Keyed){.value = -(double)tree_node_size(tree, children[i]),
                                            .index = places[children[i]]};
    }
    keyed_rank(clusters, k);

    g_autofree uint32_t *by_leaf = g_new(uint32_t, tree->rows);
    for (uint32_t cluster = 0; cluster < k; cluster++)
        for (size_t i = 0; i < (size_t)-clusters[cluster].value; i++)
            by_leaf[clusters[cluster].index + i] = cluster;
    for (size_t row = 0; row < tree->rows; row++)
        labels[row] = by_leaf[places[row]];
}

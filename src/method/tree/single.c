#include "method/tree/forest.h"

#include "method/neighbours/kd_search.h"

// Genie's threshold for the Gini index, as its authors advise.
static const double MOST_INEQUALITY = 0.3;

typedef struct {
    Forest *forest;
    uint32_t *parents; // by seat: disjoint sets, each led by its cluster's seat
    Edge *edges;       // between seats, shortest first. A used one has a negative gap
    size_t count;
} Spanning;

static void spanning_clear(Spanning *spanning)
{
    g_free(spanning->parents);
    g_free(spanning->edges);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Spanning, spanning_clear)

static Edge *edges_between_seats(const Forest *forest, Job *job, GError **error)
{
    g_autoptr(KdTree) index = kd_tree_new(forest->rows, error);
    if (!index)
        return NULL;
    const uint32_t *seat_at = index->first_rows;
    g_autofree uint32_t *nodes = g_new(uint32_t, index->rows);
    for (size_t slot = 0; slot < index->rows; slot++)
        nodes[slot] = forest->seats[seat_at[slot]].node;

    Edge *edges = spanning_tree_new(index, nodes, NULL, job, error);
    for (size_t i = 0; edges && i + 1 < index->rows; i++) {
        edges[i].from = seat_at[edges[i].from];
        edges[i].to = seat_at[edges[i].to];
    }
    return edges;
}

static const Seat *cluster_of(const Spanning *spanning, uint32_t seat)
{
    return &spanning->forest->seats[disjoint_sets_find(spanning->parents, seat)];
}

static void merge_along(const Spanning *spanning, Edge *edge)
{
    Forest *forest = spanning->forest;
    uint32_t a = disjoint_sets_find(spanning->parents, edge->from);
    uint32_t b = disjoint_sets_find(spanning->parents, edge->to);
    forest->tree->closest[forest->merged] =
        (RowPair){forest->first_rows[edge->from], forest->first_rows[edge->to]};
    Link link = link_between(forest->seats[a].node, forest->seats[b].node, edge->gap);
    spanning->parents[a] = spanning->parents[b] = forest_join(forest, link);
    edge->gap = -1;
}

static bool is_used(Edge edge)
{
    return edge.gap < 0;
}

static void drop_used_edges(Spanning *spanning)
{
    size_t kept = 0;
    for (size_t i = 0; i < spanning->count; i++)
        if (!is_used(spanning->edges[i]))
            spanning->edges[kept++] = spanning->edges[i];
    spanning->count = kept;
}

static bool touches(const Spanning *spanning, Edge edge, size_t size)
{
    return !is_used(edge) && (cluster_of(spanning, edge.from)->size == size ||
                              cluster_of(spanning, edge.to)->size == size);
}

// Merges until no cluster is as small as the smallest are now. None so small can be made meanwhile,
// so an edge that does not touch one is never looked at again.
static void outgrow_smallest(const Spanning *spanning, Gini *sizes)
{
    size_t smallest = sizes->smallest;
    Edge *shortest = spanning->edges;
    Edge *touching = spanning->edges;
    while (sizes->smallest == smallest && sizes->clusters > 1) {
        bool unequal = gini_index(sizes) > MOST_INEQUALITY;
        while (!unequal && is_used(*shortest))
            shortest++;
        while (unequal && !touches(spanning, *touching, smallest))
            touching++;
        Edge *edge = unequal ? touching : shortest;
        gini_merge(sizes, cluster_of(spanning, edge->from)->size,
                   cluster_of(spanning, edge->to)->size);
        merge_along(spanning, edge);
    }
}

static void merge_as_genie(Spanning *spanning)
{
    const Tree *tree = spanning->forest->tree;
    g_auto(Gini) sizes = gini_new(tree->rows);
    for (size_t i = 0; i < spanning->forest->merged; i++)
        gini_merge(&sizes, tree_node_size(tree, tree->merges[i].left),
                   tree_node_size(tree, tree->merges[i].right));
    while (spanning->count > 0) {
        outgrow_smallest(spanning, &sizes);
        drop_used_edges(spanning);
    }
}

// Equal rows are already merged, and the rows on both sides of such a merge are its seat's.
static void note_equal_rows(const Forest *forest)
{
    Tree *tree = forest->tree;
    for (size_t i = 0; i < forest->merged; i++) {
        uint32_t left = tree->merges[i].left;
        uint32_t right = tree->merges[i].right;
        tree->closest[i] = (RowPair){
            left < tree->rows ? left : tree->closest[left - tree->rows].one,
            right < tree->rows ? right : tree->closest[right - tree->rows].one,
        };
    }
}

bool merge_along_spanning_tree(Forest *forest, Job *job, GError **error)
{
    g_auto(Spanning) spanning = {
        .forest = forest,
        .parents = disjoint_sets_new(forest->rows.rows),
        .edges = edges_between_seats(forest, job, error),
        .count = forest->rows.rows - 1,
    };
    if (!spanning.edges)
        return false;
    forest->tree->closest = g_new(RowPair, forest->tree->rows);
    note_equal_rows(forest);
    if (forest->tree->linkage == LINKAGE_GENIE)
        merge_as_genie(&spanning);
    else
        for (size_t i = 0; i < spanning.count; i++)
            merge_along(&spanning, &spanning.edges[i]);
    return true;
}

// Two rows are core rows of one cluster once eps reaches the longest edge between them, in the
// spanning tree whose edges are no shorter than their ends' core distances (Campello, Moulavi and
// Sander, 2013). Equal edges are taken together, since the tree among them is not unique.
#include "method/dbscan/internal.h"

#include "method/neighbours/kd_search.h"

// Scores are summed as integers, so that the order of equal edges cannot change them.
static const double WEIGHT_ONE = 1 << 30;

typedef struct {
    double birth;   // as a gap
    int64_t weight; // what each of its rows adds to the score; known at its death
} Life;

// Connected slots. They count as a cluster, and have a life, once they are many enough.
typedef struct {
    uint32_t rows, slots;
    uint32_t life;
    uint32_t rows_noted; // the sum of its life's changes
} Component;

typedef struct {
    double gap;
    uint32_t life;
    int32_t rows; // gained
} LifeChange;

typedef struct {
    size_t rows, least_slots;
    uint32_t *parents;     // by slot
    Component *components; // by the slot that stands for one
    GArray *lives;
    GArray *changes; // by rising gap
} History;

static void history_clear(History *history)
{
    g_free(history->parents);
    g_free(history->components);
    g_array_unref(history->lives);
    g_array_unref(history->changes);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(History, history_clear)

// The life of a component in which two clusters have met at the present gap.
enum { MET = KD_NONE - 1 };

static bool is_alive(const Component *component)
{
    return component->life < MET;
}

static void note_rows(History *history, Component *component, uint32_t rows, double gap)
{
    LifeChange change = {gap, component->life, (int32_t)rows - (int32_t)component->rows_noted};
    if (change.rows != 0)
        g_array_append_val(history->changes, change);
    component->rows_noted = rows;
}

static void end_life(History *history, Component *component, double gap)
{
    if (!is_alive(component))
        return;
    Life *life = &g_array_index(history->lives, Life, component->life);
    double outside = 1 - (double)component->rows_noted / (double)history->rows;
    life->weight = (int64_t)(WEIGHT_ONE * outside * (1 - life->birth / gap));
    note_rows(history, component, 0, gap);
}

static void join(History *history, Edge edge)
{
    uint32_t a = disjoint_sets_find(history->parents, edge.from);
    uint32_t b = disjoint_sets_find(history->parents, edge.to);
    uint32_t kept = history->components[a].slots > history->components[b].slots ? a : b;
    Component *host = &history->components[kept];
    Component *guest = &history->components[kept == a ? b : a];
    history->parents[a] = history->parents[b] = kept;
    host->rows += guest->rows;
    host->slots += guest->slots;
    if (host->life == KD_NONE) {
        host->life = guest->life;
        host->rows_noted = guest->rows_noted;
    } else if (guest->life != KD_NONE) {
        end_life(history, host, edge.gap);
        end_life(history, guest, edge.gap);
        host->life = MET;
    }
}

// Once all the edges of a gap are joined.
static void take_stock(History *history, Edge edge)
{
    Component *component = &history->components[disjoint_sets_find(history->parents, edge.from)];
    if (component->slots < history->least_slots)
        return;
    if (!is_alive(component)) {
        Life life = {.birth = edge.gap};
        component->life = history->lives->len;
        g_array_append_val(history->lives, life);
    }
    note_rows(history, component, component->rows, edge.gap);
}

static void follow_edges(History *history, const Edge *edges, size_t count)
{
    for (size_t start = 0, end = 0; start < count;) {
        for (; end < count && edges[end].gap == edges[start].gap; end++)
            join(history, edges[end]);
        for (; start < end; start++)
            take_stock(history, edges[start]);
    }
}

static void tell_scores(const History *history, EpsListener *listener, void *context)
{
    const LifeChange *changes = (const LifeChange *)history->changes->data;
    size_t count = history->changes->len;
    int64_t rows = 0;
    int64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        rows += changes[i].rows;
        sum += changes[i].rows * g_array_index(history->lives, Life, changes[i].life).weight;
        EpsRange range = {
            .low = sqrt(changes[i].gap),
            .high = i + 1 < count ? sqrt(changes[i + 1].gap) : INFINITY,
            .share = (double)rows / (double)history->rows,
            .score = (double)sum / WEIGHT_ONE / (double)history->rows,
        };
        if (range.low < range.high)
            listener(context, range);
    }
}

bool score_every_eps(const Density *density, EpsListener *listener, void *context, Job *job,
                     GError **error)
{
    const KdTree *tree = density->tree;
    size_t slots = tree->points.rows;
    g_autofree Edge *edges =
        spanning_tree_new(tree, tree->first_rows, density->core_gaps, job, error);
    if (!edges)
        return false;
    g_auto(History) history = {
        .rows = tree->rows,
        .least_slots = density->min_rows,
        .parents = disjoint_sets_new(slots),
        .components = g_new(Component, slots),
        .lives = g_array_new(FALSE, FALSE, sizeof(Life)),
        .changes = g_array_new(FALSE, FALSE, sizeof(LifeChange)),
    };
    for (size_t slot = 0; slot < slots; slot++)
        history.components[slot] =
            (Component){.rows = tree->copies[slot], .slots = 1, .life = KD_NONE};
    follow_edges(&history, edges, slots - 1);
    tell_scores(&history, listener, context);
    return true;
}

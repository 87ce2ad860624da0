#include "method/mixture/split_merge.h"

#include "method/mixture/em.h"
#include "method/mixture/shares.h"

// A bell is cut across the line from its mean to one of its rows, and at right angles where it is
// whitened, so that no direction is favoured by the features' units.
static Matrix choose_cuts(const Mixture *mixture, Matrix points, const uint32_t *labels,
                          GRand *random)
{
    size_t k = mixture->means.rows;
    g_autofree int32_t *seen = g_new0(int32_t, k);
    g_autofree size_t *chosen = g_new0(size_t, k);
    for (size_t row = 0; row < points.rows; row++)
        if (g_rand_int_range(random, 0, ++seen[labels[row]]) == 0)
            chosen[labels[row]] = row;
    Matrix normals = matrix_new(k, points.columns);
    for (size_t cluster = 0; cluster < k; cluster++)
        mixture_gradient(mixture, cluster, matrix_row(points, chosen[cluster]),
                         matrix_row(normals, cluster));
    return normals;
}

// The rows of cluster c that lie beyond its cut become cluster k + c.
static void cut_clusters(const Mixture *mixture, Matrix points, uint32_t *labels, GRand *random)
{
    mixture_assign(mixture, points, labels);
    g_auto(Matrix) normals = choose_cuts(mixture, points, labels, random);
    for (size_t row = 0; row < points.rows; row++) {
        const double *mean = matrix_row(mixture->means, labels[row]);
        double along = 0;
        for (size_t i = 0; i < points.columns; i++)
            along += (matrix_row(points, row)[i] - mean[i]) * matrix_row(normals, labels[row])[i];
        labels[row] += along > 0 ? (uint32_t)mixture->means.rows : 0;
    }
}

static Mixture *split(const Mixture *mixture, Matrix points, unsigned halvings, GRand *random,
                      const Job *job, GError **error)
{
    size_t k = mixture->means.rows;
    g_auto(Em) em = {0};
    if (!em_init(&em, points, mixture->kind, 2 * k, error))
        return NULL;
    cut_clusters(mixture, points, em.labels, random);
    g_auto(Matrix) centres = matrix_new(2 * k, points.columns);
    for (size_t half = 0; half < 2 * k; half++)
        matrix_set_row(centres, half, matrix_row(mixture->means, half % k));
    g_autoptr(Mixture) halves = em_start_from_labels(&em, centres, job, error);
    if (!halves)
        return NULL;
    em_fit(&em, halves);
    if (halvings > 1)
        return split(halves, points, halvings - 1, random, job, error);
    for (size_t count = 0; count < ITERATIONS_OF_PIECES; count++) {
        if (!em_share(&em, halves, false, job, error))
            return NULL;
        em_fit(&em, halves);
    }
    return g_steal_pointer(&halves);
}

typedef struct {
    uint32_t piece;
    double loss;
} Partner;

typedef struct {
    Mixture *pieces;
    Mixture *pair; // to try a merge in, as its first component
    bool *gone;    // merged into another piece
    Partner *partners;
} Merging;

// The log-likelihood that is lost if one bell describes the rows of two (Runnalls, 2007).
static double merging_loss(const Merging *merging, size_t a, size_t b)
{
    const Mixture *pieces = merging->pieces;
    if (!mixture_merge(merging->pair, 0, pieces, a, b))
        return DBL_MAX;
    double volume = mixture_log_volume(merging->pair, 0);
    return pieces->weights[a] * (volume - mixture_log_volume(pieces, a)) +
           pieces->weights[b] * (volume - mixture_log_volume(pieces, b));
}

static void find_partner(Merging *merging, uint32_t piece)
{
    Partner best = {.piece = piece};
    for (uint32_t other = 0; other < merging->pieces->means.rows; other++) {
        if (other == piece || merging->gone[other])
            continue;
        double loss = merging_loss(merging, piece, other);
        if (best.piece == piece || loss < best.loss)
            best = (Partner){.piece = other, .loss = loss};
    }
    merging->partners[piece] = best;
}

static void merge_closest_pair(Merging *merging)
{
    uint32_t count = (uint32_t)merging->pieces->means.rows;
    const Partner *partners = merging->partners;
    uint32_t first = 0;
    for (uint32_t piece = 1; piece < count; piece++)
        if (!merging->gone[piece] && partners[piece].loss < partners[first].loss)
            first = piece;
    uint32_t kept = MIN(first, partners[first].piece);
    uint32_t gone = MAX(first, partners[first].piece);
    mixture_merge(merging->pieces, kept, merging->pieces, kept, gone);
    merging->gone[gone] = true;
    for (uint32_t piece = 0; piece < count; piece++)
        if (!merging->gone[piece] &&
            (piece == kept || partners[piece].piece == kept || partners[piece].piece == gone))
            find_partner(merging, piece);
}

static Mixture *merge(Mixture *pieces, size_t k, const Job *job, GError **error)
{
    g_autoptr(Mixture) merged = mixture_new(pieces->kind, k, pieces->means.columns, error);
    if (!merged)
        return NULL;
    uint32_t count = (uint32_t)pieces->means.rows;
    g_autofree bool *gone = g_new0(bool, count);
    g_autofree Partner *partners = g_new0(Partner, count);
    Merging merging = {.pieces = pieces, .pair = merged, .gone = gone, .partners = partners};
    for (uint32_t piece = 0; piece < count && !job_cancelled(job); piece++)
        find_partner(&merging, piece);
    for (size_t left = count; left > k && !job_cancelled(job); left--)
        merge_closest_pair(&merging);
    if (!job_continues(job, error))
        return NULL;
    for (size_t piece = 0, cluster = 0; piece < count; piece++)
        if (!gone[piece])
            mixture_copy_component(merged, cluster++, pieces, piece);
    return g_steal_pointer(&merged);
}

Mixture *split_and_merge(const Mixture *mixture, Matrix points, unsigned halvings, GRand *random,
                         const Job *job, GError **error)
{
    g_autoptr(Mixture) pieces = split(mixture, points, halvings, random, job, error);
    return pieces ? merge(pieces, mixture->means.rows, job, error) : NULL;
}

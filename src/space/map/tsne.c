// t-SNE: the affinities between points, and the descent to places that match them.
//
// Each point shares 1 among its neighbours by a bell around it, as wide as gives the shares the
// perplexity that is asked. Two points' affinity is the sum of their shares in each other, over
// twice the number of points.
#include "space/map/tsne.h"

#include "util/blocks.h"
#include "util/memory.h"

enum { MAX_TRIES = 100 };

static const double ENTROPY_TOLERANCE = 1e-4;

// The shares fall as exp(-sharpness * squared distance). Returns their entropy.
static double share_out(const double *distances, size_t count, double sharpness, float *shares)
{
    double sum = 0, exponents = 0;
    for (size_t i = 0; i < count; i++) {
        double exponent = sharpness * (distances[i] - distances[0]) * (distances[i] + distances[0]);
        shares[i] = (float)exp(-exponent);
        sum += shares[i];
        exponents += shares[i] * exponent;
    }
    // A share too small to matter would be slow to compute with.
    for (size_t i = 0; i < count; i++)
        shares[i] = shares[i] < FLT_EPSILON ? 0 : shares[i] / (float)sum;
    return (float)log(sum) + exponents / sum;
}

// By bisection. Where more neighbours than the perplexity tie for nearest, they end with equal
// shares.
static void find_shares(const double *distances, size_t count, double perplexity, float *shares)
{
    double reach = distances[(size_t)perplexity];
    double sharpness = 4 / fmax(reach * reach, ldexp(DBL_MIN, MAX_TRIES + 2));
    double low = 0, high = INFINITY;
    for (int tries = 0; tries < MAX_TRIES; tries++) {
        double surplus = share_out(distances, count, sharpness, shares) - (float)log(perplexity);
        if (fabs(surplus) < ENTROPY_TOLERANCE)
            break;
        *(surplus > 0 ? &low : &high) = sharpness;
        sharpness = isinf(high) ? 2 * low : (low + high) / 2;
    }
}

// A row's entries are its shares in its neighbours, and then others' shares in it.
bool affinities_init(Affinities *affinities, const Neighbours *neighbours, double perplexity,
                     GError **error)
{
    size_t rows = neighbours->queries, each = neighbours->each;
    double most = (double)(rows * (2 * each + LEAF_ROWS));
    if (!memory_suffices(most * (sizeof(uint32_t) + sizeof(float)), error))
        return false;
    g_autofree size_t *ends = g_new0(size_t, rows);
    for (size_t i = 0; i < rows * each; i++)
        ends[neighbours->rows[i]]++;
    size_t *starts = g_new0(size_t, rows + 1);
    for (size_t row = 0; row < rows; row++) {
        starts[row + 1] = starts[row] + round_up_to_blocks(each + ends[row], LEAF_ROWS);
        ends[row] = starts[row] + each;
    }
    uint32_t *others = g_new0(uint32_t, starts[rows]);
    float *weights = g_new0(float, starts[rows]);
#pragma omp parallel for
    for (size_t row = 0; row < rows; row++)
        find_shares(neighbours->distances + row * each, each, perplexity, weights + starts[row]);

    for (uint32_t row = 0; row < rows; row++)
        for (size_t i = 0, own = starts[row]; i < each; i++, own++) {
            others[own] = neighbours->rows[row * each + i];
            weights[own] /= (float)(2 * rows);
            size_t mirrored = ends[others[own]]++;
            others[mirrored] = row;
            weights[mirrored] = weights[own];
        }
    *affinities = (Affinities){rows, starts, others, weights};
    return true;
}

void affinities_clear(Affinities *affinities)
{
    g_free(affinities->starts);
    g_free(affinities->others);
    g_free(affinities->weights);
}

// Gradient descent with momentum, and a gain for each coordinate that grows while its slope keeps
// its sign. The rate is the number of points over the exaggeration (Belkina and others, 2019).

enum { STEPS_BETWEEN_SPLITS = 10, THREADED_ROWS = 500 };

static const float EARLY_EXAGGERATION = 12;
static const float MOMENTUM = 0.8F;
static const float GAIN_RISE = 0.2F, GAIN_FALL = 0.8F, LEAST_GAIN = 0.01F;
static const float LONGEST_MOVE = 5;

// Exaggeration can shrink a map without end. Below this size its shape evolves alike, so it is
// kept from going on to where floats would lose that shape.
static const float LEAST_SIZE = 0.01F;

void tsne_gradient(const Affinities *affinities, const BoxTree *tree, float exaggeration,
                   Repulsion *repulsions, float *gradient)
{
    const MapKernels *kernels = SIMD_PICK(map_kernels);
#pragma omp parallel if (tree->rows >= THREADED_ROWS)
    {
#pragma omp for schedule(dynamic, 16) nowait
        for (size_t node = 0; node < tree->node_count; node++)
            if (box_node_is_leaf(tree->nodes[node]))
                kernels->find_pushes(tree, node, repulsions);
#pragma omp for schedule(guided, 64) nowait
        for (size_t row = 0; row < tree->rows; row++)
            kernels->find_pull(affinities, tree->points, row, gradient + row * MAP_AXES);
    }
    double closeness = 0;
    for (size_t row = 0; row < tree->rows; row++)
        closeness += repulsions[row].closeness;
    float share = (float)(1 / closeness);
    for (size_t i = 0; i < tree->rows * MAP_AXES; i++)
        gradient[i] =
            exaggeration * gradient[i] - share * repulsions[i / MAP_AXES].push[i % MAP_AXES];
}

typedef struct {
    float velocity, gain;
} Momentum;

// Moves the places, about their mean.
static void move(const BoxTree *tree, float *places, Momentum *motions, const float *gradient,
                 float rate)
{
    NodeBox box = box_tree_box(tree, 0);
    float size = fmaxf(box.high[0] - box.low[0], box.high[1] - box.low[1]);
    float growth = size > 0 && size < LEAST_SIZE ? LEAST_SIZE / size : 1;
    for (size_t i = 0; i < tree->rows * MAP_AXES; i++) {
        Momentum *own = &motions[i];
        float change = gradient[i] * own->velocity < 0;
        own->gain += change * GAIN_RISE - (1 - change) * (1 - GAIN_FALL) * own->gain;
        own->gain = MAX(own->gain, LEAST_GAIN);
        float velocity = MOMENTUM * own->velocity - rate * own->gain * gradient[i];
        velocity = MIN(velocity, LONGEST_MOVE);
        own->velocity = MAX(velocity, -LONGEST_MOVE);
        places[i] = (places[i] - box.mean[i % MAP_AXES] + own->velocity) * growth;
    }
}

// Plain t-SNE has 1, and leaves clusters touching. More parts them, but loses neighbours within
// them, the more so the larger they are: of 70,000 rows, 1.5 would lose a third.
static float late_exaggeration(size_t rows)
{
    static const float extra = 0.5F, most_rows_for_it = 10000;
    return 1 + extra * sqrtf(fminf(most_rows_for_it / (float)rows, 1));
}

bool tsne_descend(const Affinities *affinities, float *frames, Job *job, GError **error)
{
    size_t rows = affinities->rows, count = rows * MAP_AXES;
    g_autofree float *places = g_memdup2(frames, count * sizeof *frames);
    g_autofree float *gradient = g_new0(float, count);
    g_autofree Repulsion *repulsions = g_new(Repulsion, rows);
    g_autofree Momentum *motions = g_new0(Momentum, count);
    for (size_t i = 0; i < count; i++)
        motions[i] = (Momentum){.gain = 1};
    g_auto(BoxTree) tree = box_tree_new(places, rows, MAP_AXES);

    for (size_t step = 1; step <= MAP_STEPS && !job_cancelled(job); step++) {
        float exaggeration = step <= MAP_EARLY_STEPS ? EARLY_EXAGGERATION : late_exaggeration(rows);
        tsne_gradient(affinities, &tree, exaggeration, repulsions, gradient);
        move(&tree, places, motions, gradient, (float)rows / exaggeration);
        if (step % STEPS_BETWEEN_SPLITS == 0)
            box_tree_split(&tree);
        box_tree_fit(&tree);
        if (step % MAP_FRAME_STEPS == 0)
            memcpy(frames + step / MAP_FRAME_STEPS * count, places, count * sizeof *places);
        job_report(job, step, MAP_STEPS);
    }
    return job_continues(job, error);
}

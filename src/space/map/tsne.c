// Gradient descent with momentum, and a gain for each coordinate that grows while its slope keeps
// its sign. The rate is the number of points over the exaggeration (Belkina and others, 2019).
#include "space/map/tsne.h"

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
} Motion;

// Moves the places, about their mean.
static void move(const BoxTree *tree, float *places, Motion *motions, const float *gradient,
                 float rate)
{
    NodeBox box = box_tree_box(tree, 0);
    float size = fmaxf(box.high[0] - box.low[0], box.high[1] - box.low[1]);
    float growth = size > 0 && size < LEAST_SIZE ? LEAST_SIZE / size : 1;
    for (size_t i = 0; i < tree->rows * MAP_AXES; i++) {
        Motion *own = &motions[i];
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
    g_autofree Motion *motions = g_new0(Motion, count);
    for (size_t i = 0; i < count; i++)
        motions[i] = (Motion){.gain = 1};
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

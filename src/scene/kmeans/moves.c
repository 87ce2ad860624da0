#include "scene/kmeans/moves.h"

const Iteration *iteration_following(const Run *run, size_t index)
{
    const Iteration *next = index + 1 < run_length(run) ? run_iteration(run, index + 1) : NULL;
    return next && next->arrival == ARRIVAL_MEANS ? next : NULL;
}

// A centre that goes to the mean of its n rows, a distance d away, lowers their sum by n d^2.
double sse_after_move(const Run *run, size_t index)
{
    const Iteration *iteration = run_iteration(run, index);
    double sse = iteration->sse;
    for (size_t cluster = 0; cluster < iteration->from.rows; cluster++)
        sse -= (double)iteration->sizes[cluster] *
               squared_distance(matrix_row(iteration->from, cluster),
                                matrix_row(iteration->centres, cluster), iteration->from.columns);

    // The difference loses digits after a long move. The next assignment's sum has them all: it is
    // never higher, and is the same if no row changes.
    const Iteration *next = iteration_following(run, index);
    if (!next)
        return fmax(sse, 0);
    return next->moved == 0 ? next->sse : fmax(sse, next->sse);
}

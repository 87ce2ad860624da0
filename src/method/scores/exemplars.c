#include "method/scores/scores.h"

#include "util/memory.h"

static const double OUTLIER_DEVIATIONS = 3;

// Rows that are all equally far out differ only by rounding, as a share of that distance.
static const double LEAST_DEVIATION = 1e-6;

typedef enum { NEAREST_FIRST = 1, FARTHEST_FIRST = -1 } Order;

static void list_offer(RowList *list, Order order, size_t row, double distance)
{
    size_t place = list->count;
    while (place > 0 && order * distance < order * list->distances[place - 1])
        place--;
    if (place == MOST_EXEMPLARS)
        return;
    list->count = MIN(list->count + 1, MOST_EXEMPLARS);
    for (size_t i = list->count - 1; i > place; i--) {
        list->rows[i] = list->rows[i - 1];
        list->distances[i] = list->distances[i - 1];
    }
    list->rows[place] = row;
    list->distances[place] = distance;
}

static double outlier_distance(double radius, double mean_square)
{
    double deviation = sqrt(fmax(mean_square - radius * radius, 0));
    return radius + OUTLIER_DEVIATIONS * fmax(deviation, LEAST_DEVIATION * radius);
}

bool exemplars_find(Exemplars *exemplars, const Space *space, const Clustering *clustering,
                    Job *job, GError **error)
{
    size_t k = clustering->k;
    memory_autofree double *distances = memory_new(double, space->points.rows, error);
    if (!distances)
        return false;
    g_auto(Spread) spread = spread_measure(space, clustering, distances, job);
    if (!job_continues(job, error))
        return false;

    double sse = 0;
    for (size_t cluster = 0; cluster < k; cluster++)
        sse += spread.square_sums[cluster];
    g_autofree double *limits = g_new(double, k);
    for (size_t cluster = 0; cluster < k; cluster++) {
        double size = (double)clustering->sizes[cluster];
        exemplars[cluster] = (Exemplars){.sse_share = spread.square_sums[cluster] / sse};
        limits[cluster] = outlier_distance(spread.distance_sums[cluster] / size,
                                           spread.square_sums[cluster] / size);
    }
    for (size_t row = 0; row < space->points.rows; row++) {
        uint32_t label = clustering->labels[row];
        if (label >= k)
            continue;
        if (distances[row] > limits[label]) {
            exemplars[label].outlier_count++;
            list_offer(&exemplars[label].outliers, FARTHEST_FIRST, row, distances[row]);
        } else {
            list_offer(&exemplars[label].typical, NEAREST_FIRST, row, distances[row]);
        }
    }
    return true;
}

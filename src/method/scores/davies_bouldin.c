#include "method/scores/scores.h"

#include "util/keyed.h"
#include "util/stripes.h"

// The clusters that have rows, in order along one column.
typedef struct {
    Matrix means;
    size_t column;
    double *radii;
    double largest_radius;
} Line;

static size_t widest_column(Matrix means, const size_t *sizes)
{
    size_t widest = 0;
    double most = 0;
    for (size_t column = 0; column < means.columns; column++) {
        double travelled = 0;
        for (size_t i = 1; i < means.rows; i++)
            if (sizes[i] > 0 && sizes[i - 1] > 0)
                travelled += fabs(matrix_row(means, i)[column] - matrix_row(means, i - 1)[column]);
        widest = travelled > most ? column : widest;
        most = MAX(most, travelled);
    }
    return widest;
}

// Goes one way along the line, until even the largest cluster would be too far to overlap more.
static double worst_overlap(const Line *line, size_t own, int way, double worst)
{
    const double *mean = matrix_row(line->means, own);
    for (size_t other = own + way; other < line->means.rows; other += way) {
        const double *other_mean = matrix_row(line->means, other);
        double along = fabs(mean[line->column] - other_mean[line->column]);
        double radii = line->radii[own] + line->radii[other];
        if (line->radii[own] + line->largest_radius <= worst * along)
            break;
        if (radii <= worst * along)
            continue;
        double distance = sqrt(squared_distance(mean, other_mean, line->means.columns));
        if (radii > worst * distance && distance > 0)
            worst = radii / distance;
    }
    return worst;
}

static void sum_overlaps(const void *line, size_t begin, size_t end, double *sum)
{
    for (size_t own = begin; own < end; own++)
        *sum += worst_overlap(line, own, -1, worst_overlap(line, own, 1, 0));
}

double davies_bouldin(Matrix means, const size_t *sizes, const double *distance_sums, Job *job)
{
    size_t column = widest_column(means, sizes);
    g_autofree Keyed *order = g_new(Keyed, means.rows);
    size_t count = 0;
    for (uint32_t cluster = 0; cluster < means.rows; cluster++)
        if (sizes[cluster] > 0)
            order[count++] = (Keyed){.value = matrix_row(means, cluster)[column], .index = cluster};
    keyed_sort(order, count);

    g_auto(Matrix) sorted = matrix_new(count, means.columns);
    g_autofree double *radii = g_new(double, count);
    Line line = {.means = sorted, .column = column, .radii = radii};
    for (size_t i = 0; i < count; i++) {
        matrix_set_row(sorted, i, matrix_row(means, order[i].index));
        radii[i] = distance_sums[order[i].index] / (double)sizes[order[i].index];
        line.largest_radius = MAX(line.largest_radius, radii[i]);
    }
    double sum = 0;
    Stripes stripes = {.rows = count,
                       .row_cost = matrix_size(sorted),
                       .sum_count = 1,
                       .work = sum_overlaps,
                       .context = &line};
    stripes_sum(&stripes, &sum, job);
    return sum / (double)count;
}

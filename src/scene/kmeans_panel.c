#include "scene/kmeans_panel.h"

#include "method/scores/scores.h"
#include "scene/chart.h"
#include "scene/cluster_list.h"

#include <math.h>

enum { GAP = 20, SHORTEST_CHART = 104, TALLEST_CHART = 230 };

typedef double (*Figure)(const Iteration *iteration);

static double purity_of(const Iteration *iteration)
{
    return iteration->purity;
}

static double sse_of(const Iteration *iteration)
{
    return iteration->sse;
}

static double moved_of(const Iteration *iteration)
{
    return (double)iteration->moved;
}

static Series series_of(const Stage *stage, const Run *run, Figure figure)
{
    if (!run)
        return (Series){0};
    size_t count = run_length(run);
    double *values = draw_list_alloc(stage->list, count * sizeof *values);
    for (size_t i = 0; i < count; i++)
        values[i] = figure(run_iteration(run, i));
    return (Series){.y = values, .count = count};
}

static Chart chart_of(const Stage *stage, const KmeansShot *shot, const Moment *moment,
                      Figure figure)
{
    return (Chart){
        .series = series_of(stage, shot->scene->run, figure),
        .earlier = series_of(stage, shot->earlier, figure),
        .drawn_to = (double)moment->index + moment->assigned,
    };
}

// The purity of one cluster, from counts that are already there. NaN without them.
static double baseline_purity(const Iteration *iteration, size_t classes)
{
    g_autofree uint32_t *together = g_new0(uint32_t, classes);
    for (size_t cluster = 0; iteration->class_counts && cluster < iteration->from.rows; cluster++)
        for (size_t kind = 0; kind < classes; kind++)
            together[kind] += iteration->class_counts[cluster * classes + kind];
    return purity_of_counts(together, 1, classes);
}

static void draw_purity(const Stage *stage, const KmeansShot *shot, const Moment *moment, Rect area)
{
    ShortText reading = text_fixed(moment->told->purity, 5);
    Chart chart = chart_of(stage, shot, moment, purity_of);
    chart.title = "Purity";
    chart.reading = reading.text;
    chart.baseline_value =
        baseline_purity(moment->told, shot->scene->plot->space->dataset->table->class_count);
    g_autofree char *baseline =
        g_strconcat("one cluster: ", text_fixed(chart.baseline_value, 3).text, NULL);
    chart.baseline = isnan(chart.baseline_value) ? NULL : baseline;
    chart_draw(stage, &chart, area);
}

static void draw_moved(const Stage *stage, const KmeansShot *shot, const Moment *moment, Rect area)
{
    ShortText reading = text_count(moment->told->moved);
    Chart chart = chart_of(stage, shot, moment, moved_of);
    chart.counts = true;
    chart.title = "Points that changed";
    chart.reading = reading.text;
    chart_draw(stage, &chart, area);
}

static void draw_sse(const Stage *stage, const KmeansShot *shot, const Moment *moment, Rect area)
{
    double sse = moment->told->sse;
    ShortText reading =
        sse >= 1e4 && sse < 1e9 ? text_count((size_t)round(sse)) : text_number(sse, 5);
    Chart chart = chart_of(stage, shot, moment, sse_of);
    chart.title = "Sum of squared distances";
    chart.reading = reading.text;
    chart_draw(stage, &chart, area);
}

static ClusterList clusters_of(const KmeansShot *shot, const Moment *moment)
{
    return (ClusterList){
        .k = moment->told->from.rows,
        .sizes = moment->before || moment->assigned > 0 ? moment->told->sizes : NULL,
        .class_counts = moment->told->class_counts,
        .table = shot->scene->plot->space->dataset->table,
        .view = &shot->view,
    };
}

static float list_height(const Stage *stage, Rect area)
{
    return area.height - px(stage, 2 * (GAP + SHORTEST_CHART));
}

void kmeans_panel_draw(const Stage *stage, const KmeansShot *shot, const Moment *moment, Rect area)
{
    ClusterList clusters = clusters_of(shot, moment);
    cluster_list_draw(stage, &clusters, &area, list_height(stage, area));

    float height = fminf(area.height / 2 - px(stage, GAP), px(stage, TALLEST_CHART));
    rect_cut_top(&area, px(stage, GAP));
    if (isnan(moment->told->purity))
        draw_moved(stage, shot, moment, rect_cut_top(&area, height));
    else
        draw_purity(stage, shot, moment, rect_cut_top(&area, height));
    rect_cut_top(&area, px(stage, GAP));
    draw_sse(stage, shot, moment, rect_cut_top(&area, height));
}

size_t kmeans_panel_pick(const Stage *stage, const KmeansShot *shot, const Moment *moment,
                         Rect area, Point point)
{
    ClusterList clusters = clusters_of(shot, moment);
    return cluster_list_pick(stage, &clusters, area, list_height(stage, area), point);
}

#include "scene/kmeans/panel.h"

#include "method/scores/agreement.h"
#include "scene/panel/chart.h"
#include "scene/panel/cluster_list.h"

#include <math.h>

enum { GAP = 20, SHORTEST_CHART = 104, TALLEST_CHART = 230 };

typedef enum { CURVE_PURITY, CURVE_MOVED, CURVE_SSE, CURVE_COUNT } Curve;

// One curve after another.
GArray *kmeans_curves(const Scene *scene)
{
    size_t length = run_length(scene_run(scene));
    GArray *curves =
        g_array_set_size(g_array_new(FALSE, FALSE, sizeof(double)), CURVE_COUNT * length);
    for (size_t i = 0; i < length; i++) {
        const Iteration *iteration = run_iteration(scene_run(scene), i);
        g_array_index(curves, double, CURVE_PURITY *length + i) = iteration->purity;
        g_array_index(curves, double, CURVE_MOVED *length + i) = (double)iteration->moved;
        g_array_index(curves, double, CURVE_SSE *length + i) = iteration->sse;
    }
    return curves;
}

static Series series_of(const GArray *curves, Curve curve)
{
    size_t length = curves ? curves->len / CURVE_COUNT : 0;
    return (Series){.y = curves ? &g_array_index(curves, double, curve *length) : NULL,
                    .count = length};
}

static Chart chart_of(const Canvas *canvas, const Frame *frame, const Moment *moment, Curve curve)
{
    GArray *curves = kmeans_curves(frame->scene);
    draw_list_keep(canvas->list, curves, (GDestroyNotify)g_array_unref);
    return (Chart){
        .series = series_of(curves, curve),
        .earlier = series_of(frame->earlier, curve),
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

static void draw_purity(const Canvas *canvas, const Frame *frame, const Moment *moment, Rect area)
{
    ShortText reading = text_fixed(moment->told->purity, 5);
    Chart chart = chart_of(canvas, frame, moment, CURVE_PURITY);
    chart.title = "Purity";
    chart.reading = reading.text;
    chart.baseline_value =
        baseline_purity(moment->told, frame->scene->plot->space->dataset->table->class_count);
    g_autofree char *baseline =
        g_strconcat("one cluster: ", text_fixed(chart.baseline_value, 3).text, NULL);
    chart.baseline = isnan(chart.baseline_value) ? NULL : baseline;
    chart_draw(canvas, &chart, area);
}

static void draw_moved(const Canvas *canvas, const Frame *frame, const Moment *moment, Rect area)
{
    ShortText reading = text_count(moment->told->moved);
    Chart chart = chart_of(canvas, frame, moment, CURVE_MOVED);
    chart.counts = true;
    chart.title = "Points that changed";
    chart.reading = reading.text;
    chart_draw(canvas, &chart, area);
}

static void draw_sse(const Canvas *canvas, const Frame *frame, const Moment *moment, Rect area)
{
    double sse = moment->told->sse;
    ShortText reading =
        sse >= 1e4 && sse < 1e9 ? text_count((size_t)round(sse)) : text_number(sse, 5);
    Chart chart = chart_of(canvas, frame, moment, CURVE_SSE);
    chart.title = "Sum of squared distances";
    chart.reading = reading.text;
    chart_draw(canvas, &chart, area);
}

static ClusterList clusters_of(const Frame *frame, const Moment *moment)
{
    return (ClusterList){
        .k = moment->told->from.rows,
        .sizes = moment->before || moment->assigned > 0 ? moment->told->sizes : NULL,
        .class_counts = moment->told->class_counts,
        .table = frame->scene->plot->space->dataset->table,
        .view = &frame->view,
    };
}

static float list_height(const Canvas *canvas, Rect area)
{
    return area.height - px(canvas, 2 * (GAP + SHORTEST_CHART));
}

void kmeans_panel_draw(const Canvas *canvas, const Frame *frame, const Moment *moment, Rect area)
{
    ClusterList clusters = clusters_of(frame, moment);
    cluster_list_draw(canvas, &clusters, &area, list_height(canvas, area));

    float height = fminf(area.height / 2 - px(canvas, GAP), px(canvas, TALLEST_CHART));
    rect_cut_top(&area, px(canvas, GAP));
    if (isnan(moment->told->purity))
        draw_moved(canvas, frame, moment, rect_cut_top(&area, height));
    else
        draw_purity(canvas, frame, moment, rect_cut_top(&area, height));
    rect_cut_top(&area, px(canvas, GAP));
    draw_sse(canvas, frame, moment, rect_cut_top(&area, height));
}

size_t kmeans_panel_pick(const Canvas *canvas, const Frame *frame, const Moment *moment, Rect area,
                         Point point)
{
    ClusterList clusters = clusters_of(frame, moment);
    return cluster_list_pick(canvas, &clusters, area, list_height(canvas, area), point);
}

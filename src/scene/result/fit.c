// Each row's silhouette as a bar, cluster after cluster, the best first.
#include "scene/panel/chart.h"
#include "scene/result/scene.h"

enum { CLUSTER_GAP = 8, THINNEST_CLUSTER = 3 };

// Silhouettes are drawn to the nearest of this many steps from -1 to 1.
enum { SILHOUETTE_STEPS = 400 };

// A cluster's rows at each step.
typedef uint32_t StepCounts[SILHOUETTE_STEPS + 1];

static double step_value(size_t step)
{
    return 2 * (double)step / SILHOUETTE_STEPS - 1;
}

// Counting takes one pass, where sorting a million rows would be felt.
static void *count_steps(void *scene, G_GNUC_UNUSED size_t unused)
{
    const ResultScene *result = scene;
    const double *values = result->explanation->silhouettes.values;
    const uint32_t *labels = result->clustering->labels;
    StepCounts *counts = g_new0(StepCounts, result->described);
    for (size_t row = 0; row < result->scene.plot->rows; row++)
        if (labels[row] < result->described && !isnan(values[row]))
            counts[labels[row]][lround((values[row] + 1) / 2 * SILHOUETTE_STEPS)]++;
    return counts;
}

// A column of pixels shows the row in its middle.
static void draw_cluster(const Canvas *canvas, const Graph *graph, const StepCounts counts,
                         size_t size, Colour colour, Rect room)
{
    float pitch = room.width / (float)MAX(size, 1);
    float base = roundf(graph_place(graph, 0, 0).y);
    size_t before = 0;
    for (size_t step = SILHOUETTE_STEPS + 1; step-- > 0;) {
        float left = roundf(room.x + pitch * (float)before);
        before += counts[step];
        float right = roundf(room.x + pitch * (float)before);
        float end = roundf(graph_place(graph, 0, step_value(step)).y);
        if (right > left)
            draw_rect(canvas->list, (Rect){left, fminf(base, end), right - left, fabsf(end - base)},
                      0, colour);
    }
}

static void draw_bars(const Canvas *canvas, const ResultScene *result, Rect area)
{
    static const MemoType type = {count_steps, g_free};
    StepCounts *counts = scene_recall(canvas, (Scene *)result, &type, 0);
    // Out to the next quarter above, and as far below 0 as there are rows.
    Range range = {0, 0.5};
    for (size_t cluster = 0; cluster < result->described; cluster++)
        for (size_t step = 0; step <= SILHOUETTE_STEPS; step++)
            range = range_with(range, counts[cluster][step] > 0 ? step_value(step) : 0);
    range.high = ceil(4 * range.high) / 4;
    rect_cut_top(&area, px(canvas, 4));
    rect_cut_bottom(&area, px(canvas, 4));
    Graph graph = chart_graph(canvas, area, (Range){0, 1}, range, false);
    graph_draw_levels(canvas, &graph);
    area = graph.frame;

    float count = (float)result->described;
    float gap = fminf(px(canvas, CLUSTER_GAP), area.width / count / 10);
    float least = fminf(px(canvas, THINNEST_CLUSTER), 2 * gap);
    size_t rows = 0;
    for (size_t cluster = 0; cluster < result->described; cluster++)
        rows += result->clustering->sizes[cluster];
    float pitch = (area.width - gap * (count - 1) - least * count) / (float)rows;
    for (size_t cluster = 0; cluster < result->described; cluster++) {
        size_t size = result->clustering->sizes[cluster];
        draw_cluster(canvas, &graph, counts[cluster], size, result_colour(canvas, cluster),
                     rect_cut_left(&area, least + pitch * (float)size));
        rect_cut_left(&area, gap);
    }
}

void result_draw_fit(const Canvas *canvas, const ResultScene *result, Rect area)
{
    const RowSilhouettes *silhouettes = &result->explanation->silhouettes;
    bool defined = !isnan(silhouettes->mean);
    const char *note =
        canvas_printf(canvas, "mean silhouette %s%s", text_fixed(silhouettes->mean, 2).text,
                      silhouettes->exact ? "" : ", against a sample");
    result_draw_header(canvas, &area, "How well each row fits", defined ? note : "");
    if (!defined)
        canvas_text(canvas, rect_cut_top(&area, px(canvas, TEXT_BODY)),
                    canvas_note(canvas, ALIGN_LEFT),
                    result->clustering->k > 1 ? "Each row is a cluster of its own."
                                              : "A silhouette needs a second cluster.");
    else if (area.height > px(canvas, TEXT_BODY))
        draw_bars(canvas, result, area);
}

// The clusters' means where the features have an order: as curves, or as images.
#include "scene/panel/chart.h"
#include "scene/panel/legend.h"
#include "scene/plot/marks.h"
#include "scene/result/scene.h"

enum { AXIS_LINE = 24, BADGE_RADIUS = 10, LABEL_GAP = 16, LONGEST_NAME = 12, MOST_NAMES = 24 };
enum { MOST_POINTS = 1000 };

static Point curve_point(const Graph *graph, Matrix means, size_t cluster, size_t feature)
{
    return graph_place(graph, (double)feature, matrix_row(means, cluster)[feature]);
}

// Every so many, so that they keep apart.
static void draw_feature_names(const Canvas *canvas, const Dataset *dataset, Rect line)
{
    size_t count = dataset->values.columns;
    TextStyle style = canvas_note(canvas, ALIGN_CENTRE);
    style.keeps_end = true;
    style.max_width = px(canvas, 8 * LONGEST_NAME);
    float widest = 0;
    for (size_t i = 0; i < count; i += 1 + count / MOST_NAMES)
        widest = fmaxf(widest, font_width(dataset_feature_name(dataset, i), style));
    float pitch = line.width / (float)(count - 1);
    size_t stride = (size_t)ceilf((widest + px(canvas, LABEL_GAP)) / pitch);
    for (size_t i = 0; i < count; i += stride)
        draw_text(canvas->list, (Point){line.x + pitch * (float)i, roundf(rect_middle(line).y)},
                  style, dataset_feature_name(dataset, i));
}

void result_draw_curves(const Canvas *canvas, const ResultScene *result, Rect area)
{
    Matrix means = matrix_slice(result->explanation->means, 0, result->described);
    Range range = NO_RANGE;
    for (size_t i = 0; i < matrix_size(means); i++)
        range = range_with(range, means.values[i]);
    range = range_padded(range, 0.06);
    result_draw_header(canvas, &area, "Mean curves", "in the file’s units");
    Rect names = rect_cut_bottom(&area, px(canvas, AXIS_LINE));
    rect_cut_right(&area, px(canvas, 3 * BADGE_RADIUS));
    Graph graph = chart_graph(canvas, area, (Range){0, (double)means.columns - 1}, range, false);
    if (rect_is_empty(graph.frame))
        return;
    graph_draw_levels(canvas, &graph);
    draw_feature_names(canvas, result_dataset(result),
                       (Rect){graph.frame.x, names.y, graph.frame.width, names.height});
    size_t stride = 1 + means.columns / MOST_POINTS;
    for (size_t cluster = means.rows; cluster-- > 0;)
        for (size_t i = 0; i + stride < means.columns; i += stride) {
            Point from = curve_point(&graph, means, cluster, i);
            Point to = curve_point(&graph, means, cluster, i + stride);
            if (!isnan(from.y + to.y))
                draw_line(canvas->list, from, to, px(canvas, 2.4F), result_colour(canvas, cluster));
        }
    // A curve's number stands where it is farthest from all the others.
    for (size_t cluster = 0; cluster < means.rows; cluster++) {
        size_t best = 0;
        double widest = -1;
        for (size_t i = 0; i < means.columns; i += stride) {
            double gap = INFINITY;
            for (size_t other = 0; other < means.rows; other++)
                if (other != cluster)
                    gap = fmin(gap,
                               fabs(matrix_row(means, other)[i] - matrix_row(means, cluster)[i]));
            best = gap > widest ? i : best;
            widest = fmax(widest, gap);
        }
        Point at = curve_point(&graph, means, cluster, best);
        if (!isnan(at.y))
            canvas_badge(canvas, at, px(canvas, BADGE_RADIUS), result_colour(canvas, cluster),
                         cluster + 1);
    }
}

void result_draw_images(const Canvas *canvas, const ResultScene *result, Rect area)
{
    result_draw_header(canvas, &area, "Mean images", "");
    centre_images_draw(canvas, result->explanation->images,
                       matrix_slice(result->explanation->table_means, 0, result->described),
                       marks_palette(canvas, result->clustering->k, canvas->view.only_cluster),
                       result->clustering->sizes, area);
}

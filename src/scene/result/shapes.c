// The clusters' means where the features have an order: as curves, or as images.
#include "scene/panel/chart.h"
#include "scene/panel/legend.h"
#include "scene/result/scene.h"

#include <math.h>

enum { AXIS_LINE = 24, BADGE_RADIUS = 10, LABEL_GAP = 16, LONGEST_NAME = 12, MOST_NAMES = 24 };
enum { MOST_POINTS = 1000, SIZE_LINE = 24, LARGEST_IMAGE = 170, IMAGE_GAP = 4 };

static Point curve_point(Matrix means, size_t cluster, size_t feature, Range range, Rect frame)
{
    return (Point){frame.x + frame.width * (float)feature / (float)(means.columns - 1),
                   frame.y +
                       frame.height * (1 - range_part(range, matrix_row(means, cluster)[feature]))};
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
    Range range = {INFINITY, -INFINITY};
    for (size_t i = 0; i < matrix_size(means); i++)
        range = (Range){fmin(range.low, means.values[i]), fmax(range.high, means.values[i])};
    range = range_padded(range, 0.06);
    result_draw_header(canvas, &area, "Mean curves", "in the file’s units");
    Rect names = rect_cut_bottom(&area, px(canvas, AXIS_LINE));
    Ticks levels = chart_levels(canvas, range, area.height, false);
    rect_cut_left(&area, chart_levels_width(canvas, levels));
    rect_cut_right(&area, px(canvas, 3 * BADGE_RADIUS));
    if (rect_is_empty(area))
        return;
    chart_levels_draw(canvas, levels, range, area);
    draw_feature_names(canvas, result_dataset(result),
                       (Rect){area.x, names.y, area.width, names.height});
    size_t stride = 1 + means.columns / MOST_POINTS;
    for (size_t cluster = means.rows; cluster-- > 0;)
        for (size_t i = 0; i + stride < means.columns; i += stride) {
            Point from = curve_point(means, cluster, i, range, area);
            Point to = curve_point(means, cluster, i + stride, range, area);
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
        Point at = curve_point(means, cluster, best, range, area);
        if (!isnan(at.y))
            canvas_badge(canvas, at, px(canvas, BADGE_RADIUS), result_colour(canvas, cluster),
                         cluster + 1);
    }
}

void result_draw_images(const Canvas *canvas, const ResultScene *result, Rect area)
{
    result_draw_header(canvas, &area, "Mean images", "");
    size_t count = result->described, columns = 1;
    float side = 0;
    for (size_t tried = 1; tried <= count; tried++) {
        size_t lines = (count + tried - 1) / tried;
        float own =
            fminf(area.width / (float)tried, area.height / (float)lines - px(canvas, SIZE_LINE));
        columns = own >= side ? tried : columns;
        side = fmaxf(side, own);
    }
    side = floorf(fminf(side, px(canvas, LARGEST_IMAGE)));
    Rect line = {0};
    for (size_t cluster = 0; cluster < count && side > px(canvas, 4 * IMAGE_GAP); cluster++) {
        if (cluster % columns == 0)
            line = rect_cut_top(&area, side + px(canvas, SIZE_LINE));
        Rect square = rect_cut_left(&line, side);
        size_t size = result->clustering->sizes[cluster];
        canvas_text(canvas, rect_cut_bottom(&square, px(canvas, SIZE_LINE)),
                    canvas_note(canvas, ALIGN_CENTRE), text_count(size).text);
        if (size > 0)
            centre_image_draw(canvas, result->explanation->images,
                              matrix_row(result->explanation->table_means, cluster),
                              result_colour(canvas, cluster), cluster + 1,
                              rect_inset(square, px(canvas, IMAGE_GAP)));
    }
}

// Each row's silhouette as a bar, cluster after cluster, the best first.
#include "scene/result/scene.h"

#include <math.h>

enum { AXIS_WIDTH = 36, CLUSTER_GAP = 8, THINNEST_CLUSTER = 3 };

typedef struct {
    Rect box;
    double lowest, highest; // of the silhouettes that the box spans
} Scale;

static double step_value(size_t step)
{
    return 2 * (double)step / SILHOUETTE_STEPS - 1;
}

// Counting takes one pass, where sorting a million rows would be felt.
void result_count_fits(ResultScene *result)
{
    const double *values = result->explanation->silhouettes.values;
    const uint32_t *labels = result->clustering->labels;
    result->fit_counts = g_malloc0_n(result->described, sizeof *result->fit_counts);
    for (size_t row = 0; row < result->scene.plot->rows; row++)
        if (labels[row] < result->described && !isnan(values[row]))
            result->fit_counts[labels[row]][lround((values[row] + 1) / 2 * SILHOUETTE_STEPS)]++;
}

// Out to the next half above, and as far below 0 as there are rows.
static Scale scale_of(const ResultScene *result, Rect box)
{
    Scale scale = {.box = box, .highest = 0.5};
    for (size_t cluster = 0; cluster < result->described; cluster++) {
        for (size_t step = 0; step <= SILHOUETTE_STEPS; step++) {
            double value = result->fit_counts[cluster][step] > 0 ? step_value(step) : 0;
            scale.lowest = fmin(scale.lowest, value);
            scale.highest = fmax(scale.highest, ceil(4 * value) / 4);
        }
    }
    return scale;
}

static float scale_y(const Scale *scale, double value)
{
    double part = (scale->highest - value) / (scale->highest - scale->lowest);
    return roundf(scale->box.y + scale->box.height * (float)part);
}

// A column of pixels shows the row in its middle.
static void draw_cluster(const Canvas *canvas, const ResultScene *result, const Scale *scale,
                         size_t cluster, Rect room)
{
    float pitch = room.width / (float)MAX(result->clustering->sizes[cluster], 1);
    float base = scale_y(scale, 0);
    size_t before = 0;
    for (size_t step = SILHOUETTE_STEPS + 1; step-- > 0;) {
        float left = roundf(room.x + pitch * (float)before);
        before += result->fit_counts[cluster][step];
        float right = roundf(room.x + pitch * (float)before);
        float end = scale_y(scale, step_value(step));
        if (right > left && end != base)
            draw_rect(canvas->list, (Rect){left, fminf(base, end), right - left, fabsf(end - base)},
                      0, result_colour(canvas, cluster));
    }
}

static void draw_axis(const Canvas *canvas, const Scale *scale)
{
    TextStyle style = canvas_note(canvas, ALIGN_RIGHT);
    for (int halves = -2; halves <= 2; halves++) {
        double value = halves / 2.0;
        float y = scale_y(scale, value);
        if (value < scale->lowest || value > scale->highest)
            continue;
        canvas_rule(canvas, (Point){scale->box.x, y}, scale->box.width,
                    halves == 0 ? canvas->theme->muted : canvas->theme->grid);
        if (halves % 2 == 0 || fabsf(y - scale_y(scale, 0)) >= style.size)
            draw_text(canvas->list, (Point){scale->box.x - px(canvas, 7), y}, style,
                      text_with_minus(text_exact(value)).text);
    }
}

static void draw_bars(const Canvas *canvas, const ResultScene *result, Rect area)
{
    rect_cut_left(&area, px(canvas, AXIS_WIDTH));
    rect_cut_top(&area, px(canvas, 4));
    rect_cut_bottom(&area, px(canvas, 4));
    Scale scale = scale_of(result, area);
    draw_axis(canvas, &scale);

    float count = (float)result->described;
    float gap = fminf(px(canvas, CLUSTER_GAP), area.width / count / 10);
    float least = fminf(px(canvas, THINNEST_CLUSTER), 2 * gap);
    size_t rows = 0;
    for (size_t cluster = 0; cluster < result->described; cluster++)
        rows += result->clustering->sizes[cluster];
    float pitch = (area.width - gap * (count - 1) - least * count) / (float)rows;
    for (size_t cluster = 0; cluster < result->described; cluster++) {
        float width = least + pitch * (float)result->clustering->sizes[cluster];
        draw_cluster(canvas, result, &scale, cluster, rect_cut_left(&area, width));
        rect_cut_left(&area, gap);
    }
}

void result_draw_fit(const Canvas *canvas, const ResultScene *result, Rect area)
{
    const RowSilhouettes *silhouettes = &result->explanation->silhouettes;
    bool defined = !isnan(silhouettes->mean);
    g_autofree char *note =
        defined ? g_strdup_printf("mean silhouette %s%s", text_fixed(silhouettes->mean, 2).text,
                                  silhouettes->exact ? "" : ", against a sample")
                : g_strdup("");
    result_draw_header(canvas, &area, "How well each row fits", note);
    if (defined && area.height > px(canvas, TEXT_BODY)) {
        draw_bars(canvas, result, area);
    } else if (!defined) {
        area.height = px(canvas, TEXT_BODY);
        draw_text(canvas->list, rect_anchor(area, ALIGN_LEFT), canvas_note(canvas, ALIGN_LEFT),
                  result->clustering->k > 1 ? "Each row is a cluster of its own."
                                            : "A silhouette needs a second cluster.");
    }
}

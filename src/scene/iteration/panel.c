#include "scene/iteration/parts.h"

#include <math.h>

// They follow one another in one array. The objective may have two values for each iteration.
typedef enum { CURVE_PURITY, CURVE_MOVED, CURVE_OBJECTIVE } Curve;

static const float step_width = 1.0F / 64; // of an iteration

// A chart would blow a change in the last digits up to its whole height.
static void level_rounding(double *values, size_t count)
{
    static const double rounding = 1e-10;
    for (size_t i = 1; i < count; i++)
        if (fabs(values[i] - values[i - 1]) < rounding * fabs(values[i]))
            values[i] = values[i - 1];
}

static void *measure_curves(void *subject, size_t length)
{
    const Scene *scene = subject;
    const IterativeType *type = scene->type->iterative;
    size_t halves = type->objectives_a_step;
    GArray *curves = g_array_new(FALSE, FALSE, sizeof(double));
    g_array_set_size(curves, (CURVE_OBJECTIVE + halves) * length);
    double *values = &g_array_index(curves, double, 0);
    for (size_t i = 0; i < length; i++) {
        Iteration step = scene_step(scene, i);
        values[CURVE_PURITY * length + i] = step.purity;
        values[CURVE_MOVED * length + i] = (double)step.moved;
        for (size_t half = 0; half < halves; half++)
            values[CURVE_OBJECTIVE * length + halves * i + half] =
                type->objective_after(scene, i, half);
    }
    level_rounding(values + CURVE_OBJECTIVE * length, halves * length);
    return curves;
}

GArray *iterative_curves(const Scene *scene)
{
    return measure_curves((void *)scene, scene_length(scene));
}

// An iteration's values stand at its number, so a second is a step down from the first.
static Series series_of(const IterationPicture *picture, const GArray *curves, Curve curve)
{
    if (!curves)
        return (Series){0};
    size_t halves = picture->type->objectives_a_step;
    size_t length = curves->len / (CURVE_OBJECTIVE + halves);
    size_t a_step = curve == CURVE_OBJECTIVE ? halves : 1;
    double *x = draw_list_alloc(picture->canvas->list, a_step * length * sizeof *x);
    for (size_t i = 0; i < a_step * length; i++)
        x[i] = 1 + floor((double)i / (double)a_step) + step_width * (double)(i % a_step);
    return (Series){
        .x = x, .y = &g_array_index(curves, double, curve *length), .count = a_step * length};
}

static Chart chart_of(const IterationPicture *picture, Curve curve)
{
    static const MemoType type = {measure_curves, (GDestroyNotify)g_array_unref};
    const Moment *moment = &picture->moment;
    GArray *curves =
        scene_recall(picture->canvas, picture->scene, &type, scene_length(picture->scene));
    float reached = moment->assigned;
    if (curve == CURVE_OBJECTIVE)
        reached = picture->type->moves_first
                      ? moment->moved
                      : mix(step_width, 1, moment->assigned) + step_width * moment->moved;
    bool begun = moment->joined > 0.5F;
    return (Chart){
        .series = series_of(picture, begun ? curves : NULL, curve),
        .earlier = series_of(picture, picture->frame->earlier, curve),
        .drawn_to = (double)moment->index + reached,
    };
}

// Of the purity or, without classes, of the rows that changed.
static Chart first_chart(const IterationPicture *picture)
{
    const Figures *figures = &picture->figures;
    bool classless = isnan(picture->moment.now.purity);
    Chart chart = chart_of(picture, classless ? CURVE_MOVED : CURVE_PURITY);
    chart.title = classless ? "Points that changed" : "Purity";
    chart.counts = classless;
    if (!figures->sizes)
        return chart;
    chart.reading =
        classless ? text_count(iteration_moved(picture)) : text_fixed(figures->purity, 5);
    chart.baseline_value = ((IterativeScene *)picture->scene)->baseline;
    if (!isnan(chart.baseline_value) && chart.series.count > 0)
        chart.baseline = text_short("one cluster: %s", text_fixed(chart.baseline_value, 3).text);
    return chart;
}

Chart iteration_objective(const IterationPicture *picture)
{
    const Space *space = picture->scene->plot->space;
    double value = picture->figures.sizes ? picture->type->objective_on_show(picture) : NAN;
    Chart chart = chart_of(picture, CURVE_OBJECTIVE);
    chart.title = picture->type->objective;
    if (space_shows_features(space) && space->options.scale != SCALE_NONE)
        chart.note = "in standardised units"; // and not those of the axes
    double size = fabs(value);
    if (!isnan(value))
        chart.reading = text_short(
            "%s%s", value < 0 ? "−" : "",
            (size >= 1e4 && size < 1e9 ? text_count((size_t)round(size)) : text_number(size, 5))
                .text);
    return chart;
}

void iteration_panel_draw(const IterationPicture *picture, Rect area)
{
    const Figures *figures = &picture->figures;
    ClusterList clusters = {
        .k = picture->k,
        .sizes = figures->sizes,
        .weights =
            picture->type->weights && figures->sizes ? picture->type->weights(picture) : NULL,
        .class_counts = figures->class_counts,
        .table = picture->scene->analysis->table,
    };
    Chart charts[MOST_CHARTS] = {first_chart(picture), iteration_objective(picture)};
    // The centres' images take the place of the first chart.
    bool images = centre_images_in_panel(
        picture->canvas, ((IterativeScene *)picture->scene)->images, picture->scene->plot->space,
        picture->centres, picture->palette, &area);
    panel_draw(picture->canvas, area, &clusters, charts + images, MOST_CHARTS - images);
}

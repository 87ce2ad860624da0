#include "scene/opening/steps.h"

#include "space/block.h"
#include "space/sample.h"

enum { SINGLE_ROTATIONS = 3, SINGLE_SWEEPS = 2 };
enum { FEWEST_ROWS = 2000, MOST_ROWS = 200000, MOST_VALUES = 4000000 };

static const struct {
    double seconds;
    float from, to; // the part of them in which it moves
} timings[] = {
    [OPENING_STANDARDISE] = {5, 0.36F, 0.85F}, [OPENING_ROTATE] = {2.4, 0.2F, 0.85F},
    [OPENING_SWEEP] = {2.6, 0.08F, 0.92F},     [OPENING_SORT] = {3, 0.15F, 0.9F},
    [OPENING_SCREE] = {4, 0, 0.45F},           [OPENING_HAND_OVER] = {1, 0, 1},
};

bool opening_exists(const Scene *scene)
{
    const Space *space = scene->plot->space;
    return scene->type->length && (space->loadings || space->options.scale == SCALE_Z);
}

// It begins where the last one ended.
static void add_step(GArray *steps, OpeningKind kind, size_t end, size_t sweep)
{
    size_t done = steps->len > 0 ? g_array_index(steps, OpeningStep, steps->len - 1).end : 0;
    OpeningStep step = {.kind = kind, .done = done, .end = end, .sweep = sweep};
    g_array_append_val(steps, step);
}

// A sweep takes the pairs in rising order.
static bool ends_sweep(const PcaCourse *course, size_t index)
{
    const Rotation *own = &g_array_index(course->rotations, Rotation, index);
    return index + 1 == course->solved || own[1].p < own->p ||
           (own[1].p == own->p && own[1].q <= own->q);
}

// A few rotations one by one, a few sweeps, and then all the rest, which are small.
static void add_pca_steps(GArray *steps, const PcaCourse *course)
{
    for (size_t i = 0, sweep = 1, shown = 1; i < course->solved; i++) {
        bool ends = ends_sweep(course, i);
        if (i < SINGLE_ROTATIONS && !course->after_lanczos)
            add_step(steps, OPENING_ROTATE, i + 1, sweep);
        else if ((ends && sweep <= SINGLE_SWEEPS) || i + 1 == course->solved)
            add_step(steps, OPENING_SWEEP, i + 1, shown);
        sweep += ends;
        shown = MIN(sweep, SINGLE_SWEEPS + 1);
    }
    if (course->rotations->len > course->solved)
        add_step(steps, OPENING_SORT, course->rotations->len, 0);
    add_step(steps, OPENING_SCREE, course->rotations->len, 0);
}

static void take_rows(Opening *opening, const Space *space)
{
    const Standardiser *standardiser = &space->preparation.standardiser;
    Matrix values = space->transformed;
    Matrix basis = opening->course.basis;
    size_t count = MIN(values.rows, CLAMP(MOST_VALUES / values.columns, FEWEST_ROWS, MOST_ROWS));
    opening->rows = sample_rows(values.rows, count);
    opening->standard = matrix_new(count, basis.values ? basis.rows : values.columns);
    block_autofree Matrix standard = block_new(1, values.columns);
    for (size_t i = 0; i < count; i++) {
        const double *row = matrix_row(values, opening->rows[i]);
        for (size_t feature = 0; feature < values.columns; feature++)
            standard.values[feature] =
                standardiser->unit * standard_from_value(standardiser, feature, row[feature]);
        for (size_t axis = 0; axis < opening->standard.columns; axis++)
            matrix_row(opening->standard, i)[axis] =
                opening->course.after_lanczos
                    ? vector_dot(standard.values, matrix_row(basis, axis), basis.columns)
                    : standard.values[axis];
    }
}

static Opening *opening_new(const Space *space)
{
    Opening *opening = g_new0(Opening, 1);
    opening->steps = g_array_new(FALSE, FALSE, sizeof(OpeningStep));
    opening->plain = space_of_points((Matrix){0});
    if (space->options.scale == SCALE_Z)
        add_step(opening->steps, OPENING_STANDARDISE, 0, 0);
    if (space->loadings) {
        opening->course = pca_course_new(space);
        add_pca_steps(opening->steps, &opening->course);
    }
    add_step(opening->steps, OPENING_HAND_OVER,
             space->loadings ? opening->course.rotations->len : 0, 0);
    take_rows(opening, space);
    return opening;
}

void opening_free(Opening *opening)
{
    g_array_unref(opening->steps);
    pca_course_clear(&opening->course);
    g_free(opening->rows);
    matrix_clear(&opening->standard);
    space_unref(opening->plain);
    g_free(opening);
}

static const Opening *opening_of(Scene *scene)
{
    if (g_once_init_enter(&scene->opening))
        g_once_init_leave(&scene->opening, opening_new(scene->plot->space));
    return scene->opening;
}

double opening_start(Scene *scene)
{
    return opening_exists(scene) ? -(double)opening_of(scene)->steps->len : 0;
}

// The one that begins at this whole playhead.
static OpeningStep step_from(Scene *scene, double playhead)
{
    const GArray *steps = opening_of(scene)->steps;
    return g_array_index(steps, OpeningStep, (size_t)(playhead + steps->len));
}

double opening_played(Scene *scene, double playhead, double seconds)
{
    return fmin(playhead + seconds / timings[step_from(scene, floor(playhead)).kind].seconds, 0);
}

void opening_pace_film(Scene *scene, int fps, GArray *playheads)
{
    for (int from = (int)opening_start(scene); from < 0; from++) {
        long frames = MAX(lround(timings[step_from(scene, from).kind].seconds * fps), 1);
        for (long frame = 1; frame <= frames; frame++) {
            double playhead = from + (double)frame / (double)frames;
            g_array_append_val(playheads, playhead);
        }
    }
}

OpeningMoment opening_moment(const Frame *frame)
{
    double from = fmax(ceil(frame->playhead) - 1, opening_start(frame->scene));
    OpeningStep step = step_from(frame->scene, from);
    OpeningMoment moment = {
        .opening = opening_of(frame->scene),
        .space = frame->scene->plot->space,
        .step = step,
        .amount =
            ease((float)(frame->playhead - from), timings[step.kind].from, timings[step.kind].to),
    };
    if (moment.space->loadings) {
        const PcaCourse *course = &moment.opening->course;
        moment.axes = pca_course_axes(course, step.done, step.end, moment.amount);
        moment.covariance = pca_course_covariance(course, moment.axes);
    }
    return moment;
}

void opening_moment_clear(OpeningMoment *moment)
{
    matrix_clear(&moment->axes);
    matrix_clear(&moment->covariance);
}

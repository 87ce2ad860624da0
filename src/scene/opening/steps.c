#include "scene/opening/steps.h"

#include "space/pca/pca.h"
#include "space/sample.h"
#include "util/memory.h"

enum { MOST_ROWS = 200000, MOST_VALUES = 4000000, LONGEST_NAME = 22 };

static const struct {
    double seconds;
    float from, to; // the part of them in which it moves
} timings[] = {
    [OPENING_STANDARDISE] = {5, 0.36F, 0.85F}, [OPENING_IDEA] = {7, 0.15F, 0.75F},
    [OPENING_ROTATE] = {2.4, 0.2F, 0.85F},     [OPENING_FINISH] = {3.5, 0.15F, 0.9F},
    [OPENING_SCREE] = {4, 0, 0.45F},           [OPENING_MAP_START] = {3.5, 0, 1},
    [OPENING_MAP_GATHER] = {5, 0, 1},          [OPENING_MAP_SPREAD] = {4, 0, 1},
    [OPENING_MAP_SETTLE] = {5, 0, 0.55F},      [OPENING_HAND_OVER] = {1, 0, 1},
};

bool opening_exists(const Scene *scene)
{
    const Space *space = scene->plot->space;
    return scene->type->timeline &&
           (!space_shows_features(space) || space->options.scale == SCALE_Z);
}

// It follows as many rotations as the last one, and may be one more.
static void add_step(GArray *steps, OpeningKind kind)
{
    size_t made = steps->len > 0 ? g_array_index(steps, OpeningStep, steps->len - 1).rotations : 0;
    OpeningStep step = {kind, made + (kind == OPENING_ROTATE)};
    g_array_append_val(steps, step);
}

// Of too many features for a matrix, those that weigh most in each component are in sight.
static size_t choose_features(Opening *opening, const Space *space)
{
    size_t features = space->preparation.features;
    size_t *order = opening->features = g_new(size_t, features);
    for (size_t axis = 0; axis < features; axis++)
        order[axis] = axis;
    if (features <= LANCZOS_SIZE_FLOOR)
        return features;
    for (size_t axis = 0; axis < VIEW_AXES; axis++) {
        const double *loadings = space->loadings + axis * features;
        for (size_t i = axis + 1; i < features; i++)
            if (fabs(loadings[order[i]]) > fabs(loadings[order[axis]])) {
                size_t beaten = order[axis];
                order[axis] = order[i];
                order[i] = beaten;
            }
    }
    return VIEW_AXES;
}

static void take_rows(Opening *opening, const Space *space)
{
    const Standardiser *standardiser = &space->preparation.standardiser;
    Matrix values = space->transformed;
    size_t axes = choose_features(opening, space);
    opening->shown = MIN(values.rows, MIN(MOST_VALUES / axes, MOST_ROWS));
    opening->rows = sample_rows(values.rows, opening->shown);
    opening->standard = matrix_new(opening->shown, axes);
    for (size_t i = 0; i < matrix_size(opening->standard); i++) {
        size_t feature = opening->features[i % axes];
        double value = matrix_row(values, opening->rows[i / axes])[feature];
        opening->standard.values[i] =
            standardiser->unit * standard_from_value(standardiser, feature, value);
    }
}

static void find_directions(Opening *opening, const Space *space)
{
    size_t axes = space->axes;
    double divisor = fmax((double)opening->shown - space->options.ddof, 1);
    g_auto(Matrix) covariance = matrix_new(axes, axes);
    for (size_t row = 0; row < opening->shown; row++) {
        const double *standard = matrix_row(opening->standard, row);
        for (size_t i = 0; i < axes * axes; i++)
            covariance.values[i] += standard[i / axes] * standard[i % axes] / divisor;
    }
    opening->directions = matrix_new(axes, axes);
    jacobi_solve(covariance, opening->spreads, opening->directions);
}

static void record_solver(Opening *opening, const Space *space)
{
    const Standardiser *standardiser = &space->preparation.standardiser;
    size_t size = space->preparation.features;
    Matrix product;
    g_autoptr(GError) error = NULL;
    if (!covariance_form(&product, standardiser, BETWEEN_FEATURES, NULL, &error))
        g_error("%s", error->message);
    double factor = standardiser->unit * standardiser->unit /
                    fmax((double)space->points.rows - space->options.ddof, 1);
    opening->covariance = matrix_new(size, size);
    for (size_t i = 0; i < size * size; i++)
        opening->covariance.values[i] = factor * matrix_row(product, i / size)[i % size];
    memory_free(product.values);
    opening->variances = g_new(double, size);
    opening->rotations = jacobi_rotations(opening->covariance, opening->variances);
}

static void add_linear_steps(Opening *opening, const Space *space)
{
    take_rows(opening, space);
    find_directions(opening, space);
    if (space->options.scale == SCALE_Z)
        add_step(opening->steps, OPENING_STANDARDISE);
    if (space->axes > 1 && opening->spreads[0] > 0)
        add_step(opening->steps, OPENING_IDEA);
    if (!space->loadings)
        return;
    if (space->preparation.features <= LANCZOS_SIZE_FLOOR)
        record_solver(opening, space);
    for (size_t i = 0; opening->rotations && i < MIN(opening->rotations->len, SINGLE_ROTATIONS);
         i++)
        add_step(opening->steps, OPENING_ROTATE);
    add_step(opening->steps, OPENING_FINISH);
    add_step(opening->steps, OPENING_SCREE);
}

static void add_map_steps(Opening *opening, const Map *map)
{
    opening->shown = map->mapped;
    opening->rows = g_memdup2(map->rows, map->mapped * sizeof *map->rows);
    for (OpeningKind kind = OPENING_MAP_START; kind <= OPENING_MAP_SETTLE; kind++)
        add_step(opening->steps, kind);
}

static Opening *opening_new(const Space *space)
{
    Opening *opening = g_new0(Opening, 1);
    opening->steps = g_array_new(FALSE, FALSE, sizeof(OpeningStep));
    opening->plain = space_of_points((Matrix){0});
    if (space_is_map(space))
        add_map_steps(opening, &space->map);
    else
        add_linear_steps(opening, space);
    add_step(opening->steps, OPENING_HAND_OVER);
    return opening;
}

void opening_free(Opening *opening)
{
    g_array_unref(opening->steps);
    g_free(opening->rows);
    space_unref(opening->plain);
    g_free(opening->features);
    matrix_clear(&opening->standard);
    matrix_clear(&opening->directions);
    matrix_clear(&opening->covariance);
    g_clear_pointer(&opening->rotations, g_array_unref);
    g_free(opening->variances);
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
    for (size_t i = 0; i < step.rotations; i++) {
        Rotation turn = g_array_index(moment.opening->rotations, Rotation, i);
        double amount = i + 1 < step.rotations ? 1 : opening_progress(&moment, OPENING_ROTATE);
        double angle = amount * asin(turn.sine);
        moment.turns[i] = (Rotation){turn.p, turn.q, cos(angle), sin(angle)};
    }
    return moment;
}

void opening_turn(const OpeningMoment *moment, Matrix matrix)
{
    for (size_t i = 0; i < moment->step.rotations; i++)
        rotation_apply(moment->turns[i], matrix);
}

char *opening_axis_name(const OpeningMoment *moment, size_t axis, size_t rotations)
{
    bool turned = opening_progress(moment, OPENING_FINISH) > 0;
    for (size_t i = 0; i < rotations; i++)
        turned |= moment->turns[i].sine != 0 &&
                  (moment->turns[i].p == axis || moment->turns[i].q == axis);
    if (turned)
        return g_strdup_printf(opening_progress(moment, OPENING_FINISH) < 1 ? "axis %zu" : "PC%zu",
                               axis + 1);
    const Preparation *preparation = &moment->space->preparation;
    size_t feature = moment->opening->features[axis];
    g_auto(GStrv) name =
        text_shorten((const char *const *)&preparation->names[feature], 1, LONGEST_NAME);
    return g_strconcat(name[0], log_scale_used(preparation->logs[feature]) ? " (log)" : "", NULL);
}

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

static void add_step(Opening *opening, OpeningKind kind)
{
    opening->steps[opening->length++] = kind;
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
        add_step(opening, OPENING_STANDARDISE);
    if (space->axes > 1 && opening->spreads[0] > 0)
        add_step(opening, OPENING_IDEA);
    if (!space->loadings)
        return;
    if (space->preparation.features <= LANCZOS_SIZE_FLOOR)
        record_solver(opening, space);
    for (size_t i = 0; opening->rotations && i < MIN(opening->rotations->len, SINGLE_ROTATIONS);
         i++)
        add_step(opening, OPENING_ROTATE);
    add_step(opening, OPENING_FINISH);
    add_step(opening, OPENING_SCREE);
}

static Opening *opening_new(const Space *space)
{
    Opening *opening = g_new0(Opening, 1);
    opening->plain = space_of_points((Matrix){0});
    if (space_is_map(space)) {
        opening->shown = space->map.mapped;
        for (OpeningKind kind = OPENING_MAP_START; kind <= OPENING_MAP_SETTLE; kind++)
            add_step(opening, kind);
    } else {
        add_linear_steps(opening, space);
    }
    add_step(opening, OPENING_HAND_OVER);
    return opening;
}

void opening_free(Opening *opening)
{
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
    return opening_exists(scene) ? -(double)opening_of(scene)->length : 0;
}

double opening_played(Scene *scene, double playhead, double seconds)
{
    OpeningKind kind = opening_of(scene)->steps[(size_t)(floor(playhead) - opening_start(scene))];
    return fmin(playhead + seconds / timings[kind].seconds, 0);
}

OpeningMoment opening_moment(Scene *scene, double playhead)
{
    const Opening *opening = opening_of(scene);
    double start = opening_start(scene);
    double from = fmax(ceil(playhead) - 1, start);
    size_t step = (size_t)(from - start);
    OpeningKind kind = opening->steps[step];
    OpeningMoment moment = {
        .opening = opening,
        .space = scene->plot->space,
        .kind = kind,
        .amount = ease((float)(playhead - from), timings[kind].from, timings[kind].to),
    };
    for (size_t i = 0; i <= step; i++)
        moment.rotations += opening->steps[i] == OPENING_ROTATE;
    for (size_t i = 0; i < moment.rotations; i++) {
        Rotation turn = g_array_index(moment.opening->rotations, Rotation, i);
        double amount = i + 1 < moment.rotations ? 1 : opening_progress(&moment, OPENING_ROTATE);
        double angle = amount * asin(turn.sine);
        moment.turns[i] = (Rotation){turn.p, turn.q, cos(angle), sin(angle)};
    }
    return moment;
}

void opening_turn(const OpeningMoment *moment, Matrix matrix)
{
    for (size_t i = 0; i < moment->rotations; i++)
        rotation_apply(moment->turns[i], matrix);
}

char *opening_axis_name(const Canvas *canvas, const OpeningMoment *moment, size_t axis,
                        size_t rotations)
{
    bool turned = opening_progress(moment, OPENING_FINISH) > 0;
    for (size_t i = 0; i < rotations; i++)
        turned |= moment->turns[i].sine != 0 &&
                  (moment->turns[i].p == axis || moment->turns[i].q == axis);
    if (turned)
        return canvas_printf(
            canvas, opening_progress(moment, OPENING_FINISH) < 1 ? "axis %zu" : "PC%zu", axis + 1);
    const Preparation *preparation = &moment->space->preparation;
    size_t feature = moment->opening->features[axis];
    g_auto(GStrv) name =
        text_shorten((const char *const *)&preparation->names[feature], 1, LONGEST_NAME);
    return canvas_printf(canvas, "%s%s", name[0],
                         log_scale_used(preparation->logs[feature]) ? " (log)" : "");
}

#include "space/space.h"

#include "space/pca/pca.h"
#include "space/pca/product_kernel.h"
#include "util/memory.h"

G_STATIC_ASSERT((int)VIEW_AXES == (int)COMPONENT_COUNT);

// Logs of a few features among unscaled others would vanish beside them, so auto takes none.
static SpaceOptions with_implied(SpaceOptions options)
{
    if (options.distance != DISTANCE_EUCLIDEAN)
        options.scale = SCALE_NONE;
    if (log_list_is_none(options.log) ||
        (log_list_is_auto(options.log) && options.scale == SCALE_NONE))
        options.log = NULL;
    if (options.kind != SPACE_MAP || options.perplexity == 0)
        options.perplexity = MAP_PERPLEXITY;
    return options;
}

bool space_options_equal(const SpaceOptions *a, const SpaceOptions *b)
{
    SpaceOptions first = with_implied(*a);
    SpaceOptions second = with_implied(*b);
    return first.scale == second.scale && first.kind == second.kind && first.ddof == second.ddof &&
           first.distance == second.distance && first.perplexity == second.perplexity &&
           g_strcmp0(first.log, second.log) == 0;
}

static Preparation preparation_begin(const Space *space)
{
    size_t features = space->dataset->values.columns;
    char **names = g_new0(char *, features + 1);
    for (size_t feature = 0; feature < features; feature++)
        names[feature] = g_strdup(dataset_feature_name(space->dataset, feature));
    return (Preparation){
        .features = features,
        .names = names,
        .logs = g_new0(LogScale, features),
        .distance = space->options.distance,
        .scale = space->options.scale,
        .reduced = space->reduced ? COMPONENT_COUNT : 0,
    };
}

static void tell_rows_without_direction(Space *space)
{
    Matrix rows = space->transformed;
    g_auto(Matrix) zeros = matrix_new(1, rows.columns);
    size_t count = 0;
    size_t first = 0;
    for (size_t row = 0; row < rows.rows; row++)
        if (squared_distance(matrix_row(rows, row), zeros.values, rows.columns) == 0 &&
            count++ == 0)
            first = dataset_table_row(space->dataset, row);
    if (count == 0)
        return;
    const char *kind = space->options.distance == DISTANCE_COSINE ? "zeros" : "equal values";
    g_ptr_array_add(space->notices,
                    g_strdup_printf("kept %s of %s equally far from all other rows, for want "
                                    "of a direction (%srow %s)",
                                    text_counted(count, "row").text, kind,
                                    count > 1 ? "the first is " : "", text_count(first + 1).text));
}

static bool transform_rows(Space *space, Job *job, GError **error)
{
    const Dataset *dataset = space->dataset;
    Preparation *preparation = &space->preparation;
    if (preparation->distance != DISTANCE_EUCLIDEAN && preparation->features == 1)
        return fail_as(error, ERROR_USAGE,
                       "--distance %s compares the features within a row, and there is only one",
                       DISTANCE_NAMES[preparation->distance]);
    if (!log_scales_choose(preparation->logs, dataset, space->options.log, space->notices, error))
        return false;
    if (preparation_transforms(preparation) &&
        !preparation_transform(preparation, dataset->values, dataset->table_rows,
                               &space->transformed, job, error))
        return false;
    if (preparation->distance != DISTANCE_EUCLIDEAN)
        tell_rows_without_direction(space);
    return true;
}

static bool measure_features(Space *space, Job *job, GError **error)
{
    const Dataset *dataset = space->dataset;
    Standardiser *own = &space->preparation.standardiser;
    Standardiser *of_file = preparation_transforms(&space->preparation) ? &space->of_file : own;
    int ddof = space->options.ddof;
    bool measured = standardiser_init(own, dataset, space->transformed, space->options.scale, ddof,
                                      job, error) &&
                    (of_file == own || standardiser_init(of_file, dataset, dataset->values, SCALE_Z,
                                                         ddof, job, error));
    space->means = of_file->means;
    space->deviations = of_file->deviations;
    return measured;
}

// The first three components, if the points or the view need them, and then the points.
static bool make_points(Space *space, bool with_view, Job *job, GError **error)
{
    Preparation *preparation = &space->preparation;
    size_t features = preparation->features;
    if (space->reduced || (with_view && features > VIEW_AXES)) {
        preparation->components = block_new(BLOCK_VECTORS, features);
        if (!components_find(&preparation->standardiser, preparation->components, space->explained,
                             job, error))
            return false;
        Matrix loadings = matrix_new(VIEW_AXES, features);
        matrix_gather(loadings, preparation->components, (uint32_t[]){0, 1, 2});
        space->loadings = loadings.values;
    }
    space->points = space->transformed;
    return preparation_only_transforms(preparation) ||
           preparation_project(preparation, space->transformed, &space->points, job, error);
}

static bool make_map(Space *space, Job *job, GError **error)
{
    Preparation *preparation = &space->preparation;
    if (preparation->features < MAP_AXES)
        return fail_as(error, ERROR_USAGE, "one feature is a line already, and has no map");
    preparation->reduced = MIN(preparation->features, MAP_COMPONENTS);
    preparation->components =
        leading_axes(&preparation->standardiser, preparation->reduced, job_part(job, 0, 0.05));
    if (!preparation_project(preparation, space->transformed, &space->components,
                             job_part(job, 0.05, 0.1), error) ||
        !map_init(&space->map, space->components, space->options.perplexity, MAP_MOST_ROWS,
                  job_part(job, 0.1, 1), error))
        return false;
    space->points = space->map.places;
    space->reduced = true;
    space->axes = MAP_AXES;
    if (space->map.sampled)
        g_ptr_array_add(space->notices,
                        g_strdup_printf("mapped a sample of %s rows, and placed the others beside "
                                        "their neighbours",
                                        text_count(space->map.mapped).text));
    return true;
}

Space *space_new(Dataset *dataset, const SpaceOptions *options, bool with_view, Job *job,
                 GError **error)
{
    size_t features = dataset->values.columns;
    g_autoptr(Space) space = g_atomic_rc_box_new0(Space);
    space->dataset = dataset_ref(dataset);
    space->notices = g_ptr_array_new_with_free_func(g_free);
    space->options = *options;
    if (dataset->table->picture_width > 0 && options->scale == SCALE_Z) {
        g_ptr_array_add(space->notices,
                        g_strdup("colours share one scale, so they are not standardised"));
        space->options.scale = SCALE_NONE;
    }
    space->options = with_implied(space->options);
    space->options.log = g_strdup(space->options.log);
    space->transformed = dataset->values;
    space->reduced = features > VIEW_AXES && options->kind == SPACE_PCA;
    space->axes = MIN(features, VIEW_AXES);
    space->preparation = preparation_begin(space);

    Job *scaling = job_part(job, 0, space_is_map(space) ? 0 : 1);
    bool made = transform_rows(space, scaling, error) && measure_features(space, scaling, error) &&
                (space_is_map(space) ? make_map(space, job, error)
                                     : make_points(space, with_view, job, error));
    return made ? g_steal_pointer(&space) : NULL;
}

Space *space_of_points(Matrix points)
{
    Space *space = g_atomic_rc_box_new0(Space);
    space->options = (SpaceOptions){.scale = SCALE_NONE, .kind = SPACE_FULL};
    space->notices = g_ptr_array_new();
    space->points = space->transformed = points;
    return space;
}

Space *space_ref(Space *space)
{
    return g_atomic_rc_box_acquire(space);
}

static void space_clear(void *data)
{
    Space *space = data;
    if (space->points.values != space->transformed.values && !space_is_map(space))
        memory_free(space->points.values);
    memory_free(space->components.values);
    map_clear(&space->map);
    if (!space->dataset || space->transformed.values != space->dataset->values.values)
        memory_free(space->transformed.values);
    g_free(space->loadings);
    standardiser_clear(&space->of_file);
    g_free((char *)space->options.log);
    g_ptr_array_unref(space->notices);
    preparation_clear(&space->preparation);
    g_clear_pointer(&space->dataset, dataset_unref);
}

void space_unref(Space *space)
{
    g_atomic_rc_box_release_full(space, space_clear);
}

bool space_is_picture(const Space *space)
{
    const Dataset *dataset = space->dataset;
    return dataset->table->picture_width > 0 &&
           space->points.values == dataset->table->values.values;
}

const double *space_full_point(const Space *space, size_t row, double *buffer)
{
    if (!space->reduced)
        return matrix_row(space->points, row);
    if (space->options.scale == SCALE_NONE)
        return matrix_row(space->transformed, row);
    SIMD_PICK(product_kernels)
        ->standardise(&space->preparation.standardiser, matrix_slice(space->transformed, row, 1),
                      (Matrix){buffer, 1, space->transformed.columns});
    return buffer;
}

bool space_full_points(const Space *space, const uint32_t *rows, size_t count, Matrix *points,
                       GError **error)
{
    *points = matrix_alloc(count, space->transformed.columns, error);
    for (size_t i = 0; points->values && i < count; i++)
        matrix_set_row(*points, i, space_full_point(space, rows[i], matrix_row(*points, i)));
    return points->values;
}

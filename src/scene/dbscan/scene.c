// DBSCAN as a scene. Its steps are those of its course: the count, each wave, and the noise.
#include "scene/dbscan/scene.h"
#include "scene/panel/layout.h"
#include "util/blocks.h"

static const double counting_seconds = 3.5;
static const double ending_seconds = 1.5;
static const double wave_seconds = 0.8; // where the limits below allow
static const double least_spreading_seconds = 4;
static const double most_spreading_seconds = 15;

size_t count_neighbours(Matrix points, size_t row, double eps)
{
    const double *centre = matrix_row(points, row);
    size_t count = 0;
#pragma omp parallel for reduction(+ : count) if (pass_wants_threads(matrix_size(points)))
    for (size_t other = 0; other < points.rows; other++)
        count += sqrt(squared_distance(centre, matrix_row(points, other), points.columns)) <= eps;
    return count;
}

// The first core row of the largest cluster, and the noise row that is nearest the plot's middle.
static void choose_examples(DbscanScene *scene)
{
    const Dbscan *dbscan = scene->course->dbscan;
    const Plot *plot = scene->scene.plot;
    RowKind other = dbscan->noise > 0 ? ROW_NOISE : ROW_BORDER;
    size_t rows[] = {SIZE_MAX, SIZE_MAX};
    float nearest = INFINITY;
    for (size_t row = 0; row < dbscan->rows; row++) {
        if (dbscan->kinds[row] == ROW_CORE && dbscan_step_of_row(scene->course, row) == 1)
            rows[0] = row;
        Spot spot = plot_row_spot(plot, row);
        float out = MAX(MAX(fabsf(spot.at[0]), fabsf(spot.at[1])), fabsf(spot.at[2]));
        if (dbscan->kinds[row] == other && out < nearest) {
            nearest = out;
            rows[1] = row;
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        if (rows[i] != SIZE_MAX)
            scene->examples[i] =
                (ExampleRow){rows[i], count_neighbours(plot->space->points, rows[i], dbscan->eps)};
}

static void init(Scene *base)
{
    DbscanScene *scene = (DbscanScene *)base;
    scene->course = base->analysis->fit.state;
    const Density *density = scene->course->density;
    g_autofree double *sorted = density_curve(density);
    scene->curve_points = MIN(density->rows, CURVE_POINTS);
    for (size_t i = 0; i < scene->curve_points; i++)
        scene->curve[i] = sorted[i * (density->rows - 1) / MAX(scene->curve_points - 1, 1)];
    choose_examples(scene);
}

double dbscan_step_seconds(const DbscanCourse *course, size_t step)
{
    size_t last = dbscan_last_step(course);
    if (step == 0)
        return counting_seconds + (last == 1 ? least_spreading_seconds : 0);
    if (step >= last)
        return ending_seconds;
    double waves = (double)(last - 1);
    return CLAMP(wave_seconds * waves, least_spreading_seconds, most_spreading_seconds) / waves;
}

static double played(const Scene *scene, double playhead, double seconds)
{
    const DbscanCourse *course = ((const DbscanScene *)scene)->course;
    for (size_t step = (size_t)playhead; step <= dbscan_last_step(course); step++) {
        double whole = dbscan_step_seconds(course, step);
        double left = ((double)step + 1 - playhead) * whole;
        if (seconds < left)
            return playhead + seconds / whole;
        seconds -= left;
        playhead = (double)step + 1;
    }
    return playhead;
}

static Rect plot_area(const Canvas *canvas, G_GNUC_UNUSED const Scene *scene, Rect area)
{
    return layout_frame(canvas, area).plot;
}

static void draw(const Canvas *canvas, const Frame *frame, Rect area)
{
    FrameLayout layout = layout_frame(canvas, area);
    DbscanPicture picture = dbscan_picture(canvas, frame, area);
    dbscan_heading_draw(&picture, layout.heading);
    dbscan_plot_draw(&picture);
    dbscan_panel_draw(&picture, dbscan_panel_layout(canvas, area));
    dbscan_caption_draw(&picture, layout.caption);
    if (frame->hovering && picture.part != PART_DRAG)
        dbscan_plot_describe(&picture);
}

static double miniature_position(const Analysis *analysis, double progress)
{
    return fmin(progress, 1) * (double)analysis_steps(analysis);
}

static ShortText miniature_status(Analysis *analysis, size_t state)
{
    g_autoptr(Clustering) reached = analysis_clustering(analysis, MAX(state, 1) - 1);
    return text_short("rows reached: %s",
                      text_count(analysis->fit.space->points.rows - reached->noise).text);
}

static const Timeline timeline = {.earliest = 1, .played = played, .hold_seconds = 2.5};
static const Miniature miniature = {.position = miniature_position, .status = miniature_status};

const SceneType dbscan_scene = {
    .size = sizeof(DbscanScene),
    .init = init,
    .timeline = &timeline,
    .miniature = &miniature,
    .draw = draw,
    .plot_area = plot_area,
    .gesture = dbscan_gesture,
};

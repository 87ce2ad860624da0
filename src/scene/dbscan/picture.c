#include "scene/dbscan/scene.h"

#include "util/blocks.h"

static const double briefest_step = 0.3; // seconds in which the eye can follow one

size_t count_neighbours(Matrix points, size_t row, double eps)
{
    const double *centre = matrix_row(points, row);
    size_t count = 0;
#pragma omp parallel for reduction(+ : count) if (pass_wants_threads(matrix_size(points)))
    for (size_t other = 0; other < points.rows; other++)
        count += sqrt(squared_distance(centre, matrix_row(points, other), points.columns)) <= eps;
    return count;
}

static void sample_curve(DbscanScene *scene)
{
    const Density *density = scene->course->density;
    g_autofree double *sorted = density_curve(density);
    scene->curve_points = MIN(density->rows, CURVE_POINTS);
    for (size_t i = 0; i < scene->curve_points; i++)
        scene->curve[i] = sorted[i * (density->rows - 1) / MAX(scene->curve_points - 1, 1)];
}

// The first core row of the largest cluster, and the noise row that is nearest the plot's middle.
static void choose_examples(DbscanScene *scene)
{
    const Dbscan *dbscan = scene->course->dbscan;
    const Plot *plot = scene->scene.plot;
    Matrix points = plot->space->points;
    RowKind other = dbscan->noise > 0 ? ROW_NOISE : ROW_BORDER;
    float nearest = INFINITY;
    for (size_t row = 0; row < dbscan->rows; row++) {
        if (dbscan->kinds[row] == ROW_CORE && dbscan_step_of_row(scene->course, row) == 1)
            scene->core_example = (Example){row, count_neighbours(points, row, dbscan->eps)};
        Spot spot = plot_row_spot(plot, row);
        float out = MAX(MAX(fabsf(spot.at[0]), fabsf(spot.at[1])), fabsf(spot.at[2]));
        if (dbscan->kinds[row] == other && out < nearest) {
            nearest = out;
            scene->other_example.row = row;
        }
    }
    if (isfinite(nearest))
        scene->other_example.neighbours =
            count_neighbours(points, scene->other_example.row, dbscan->eps);
}

void dbscan_scene_survey(DbscanScene *scene)
{
    sample_curve(scene);
    choose_examples(scene);
}

DbscanPicture dbscan_moment(const Frame *frame)
{
    const DbscanScene *scene = (const DbscanScene *)frame->scene;
    const DbscanCourse *course = scene->course;
    size_t step = frame_step(frame) - 1;
    DbscanPicture picture = {
        .frame = frame,
        .scene = scene,
        .dbscan = course->dbscan,
        .part = step == 0                          ? PART_COUNT
                : step == dbscan_last_step(course) ? PART_END
                                                   : PART_WAVE,
        .step = step,
        .phase = (float)(frame->playhead - (double)step),
        .hurried = dbscan_step_seconds(course, step) < briefest_step * frame->speed,
        .eps = course->dbscan->eps,
    };
    if (picture.part == PART_WAVE) {
        while (course->first_steps[picture.turn + 1] <= step)
            picture.turn++;
        picture.wave = step - course->first_steps[picture.turn];
    }
    if (frame->drag.value > 0) {
        picture.part = PART_DRAG;
        picture.eps = frame->drag.value;
    }
    if (picture.part == PART_DRAG || picture.hurried)
        picture.phase = 1;
    return picture;
}

DbscanPicture dbscan_picture(const Canvas *canvas, const Frame *frame)
{
    DbscanPicture picture = dbscan_moment(frame);
    picture.canvas = canvas;
    if (picture.part == PART_DRAG) {
        picture.shading =
            shading_of_trial(&frame->scene->analysis->fit, picture.eps, frame->drag.trial);
        draw_list_keep(canvas->list, picture.shading, shading_free);
    } else {
        picture.shading = scene_recall(canvas, frame->scene, &step_shadings, picture.step);
    }
    return picture;
}

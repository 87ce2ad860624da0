#include "scene/dbscan/scene.h"

#include "scene/panel/heading.h"

static ShortText outcome(const Clustering *clustering)
{
    ShortText title = {"No clusters    Every row is noise"};
    if (clustering->k > 0)
        title = text_short("%s cluster%s    Noise = %s", text_count(clustering->k).text,
                           text_plural(clustering->k), text_count(clustering->noise).text);
    return title;
}

// Whether several clusters spread in this turn.
static bool is_shared_turn(const DbscanPicture *picture)
{
    return picture->turn == CLUSTERS_IN_TURN && picture->dbscan->k > MOST_TURNS;
}

ShortText dbscan_title(const Frame *frame)
{
    DbscanPicture moment = dbscan_moment(frame);
    if (moment.part == PART_END || frame->drag.trial)
        return outcome(frame->drag.trial ? frame->drag.trial : frame->scene->analysis->fit.result);
    ShortText title = {"Which rows are core?"};
    if (moment.part == PART_WAVE && is_shared_turn(&moment))
        title = text_short("Clusters %zu to %s    Wave %s", moment.turn + 1,
                           text_count(moment.dbscan->k).text, text_count(moment.wave).text);
    else if (moment.part == PART_WAVE)
        title = text_short("Cluster %zu    Wave %s", moment.turn + 1, text_count(moment.wave).text);
    return title;
}

void dbscan_heading_draw(const DbscanPicture *picture, Rect area)
{
    g_autofree char *method = g_strdup_printf(
        "DBSCAN, eps = %s%s, min-rows = %zu", text_exact(picture->eps).text,
        picture->frame->scene->plot->space->options.scale == SCALE_Z ? " standard deviations" : "",
        picture->dbscan->min_rows);
    heading_draw(
        picture->canvas, area, dbscan_title(picture->frame).text,
        heading_describe(picture->canvas, picture->frame->scene->plot->space, method, true));
}

static char *say_count(const DbscanPicture *picture)
{
    size_t least = picture->dbscan->min_rows;
    return g_strdup_printf(
        "A core row has at least %zu row%s within eps, counting itself.%s", least,
        text_plural(least),
        dbscan_is_projected(picture) ? " In this projection, rows look nearer than they are." : "");
}

static char *say_wave(const DbscanPicture *picture)
{
    if (picture->wave == 0)
        return g_strdup(
            is_shared_turn(picture)
                ? "Each of the smaller clusters starts from a core row of its own."
                : "A cluster starts from a core row that no other cluster has reached.");
    size_t counts[ROW_NOISE + 1] = {0};
    for (size_t row = 0; row < picture->dbscan->rows; row++)
        counts[picture->dbscan->kinds[row]] +=
            dbscan_step_of_row(picture->scene->course, row) == picture->step;
    size_t rows = counts[ROW_CORE] + counts[ROW_BORDER];
    g_autofree char *cores =
        counts[ROW_CORE] == 0
            ? g_strdup("No core row is among them, so it goes no further")
            : g_strdup_printf("The next wave starts from %s core row%s",
                              text_count(counts[ROW_CORE]).text, text_plural(counts[ROW_CORE]));
    bool goes_on = picture->step + 1 < picture->scene->course->first_steps[picture->turn + 1];
    return g_strdup_printf("%s row%s within eps of the last wave join%s. %s.",
                           text_count(rows).text, text_plural(rows), rows == 1 ? "s" : "",
                           goes_on || counts[ROW_CORE] == 0 ? cores : "No more are within reach");
}

static const char *say_end(const Dbscan *dbscan)
{
    if (dbscan->k == 0)
        return "No row is core, so no cluster can start. A larger eps or a smaller min-rows would "
               "find some.";
    return dbscan->noise == 0
               ? "Every row is within eps of a core row, so there is no noise."
               : "The rows that are left have no core row within eps. They are noise.";
}

// Waves that take less than this cannot each be read about.
static const double reading_seconds = 1.5;

void dbscan_caption_draw(const DbscanPicture *picture, Rect area)
{
    const Canvas *canvas = picture->canvas;
    const Frame *frame = picture->frame;
    if (picture->part == PART_DRAG) {
        caption_draw(canvas, area, "What if",
                     frame->drag.trial
                         ? "The rows under the line are core. Let go to keep this eps."
                         : "The rows under the line are core. Let go to find their clusters.");
    } else if (picture->part == PART_END) {
        caption_draw(canvas, area, "Done", say_end(picture->dbscan));
    } else if (picture->part == PART_WAVE &&
               dbscan_step_seconds(picture->scene->course, picture->step) <
                   reading_seconds * frame->speed) {
        caption_draw(
            canvas, area, "Spread",
            "Each wave takes in the rows within eps of the last. Only core rows pass it on; "
            "the others are the border.");
    } else {
        bool counting = picture->part == PART_COUNT;
        g_autofree char *sentence = counting ? say_count(picture) : say_wave(picture);
        caption_draw(canvas, area,
                     counting             ? "Count"
                     : picture->wave == 0 ? "Start"
                                          : "Spread",
                     sentence);
    }
}

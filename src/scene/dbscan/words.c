#include "scene/dbscan/scene.h"

#include "scene/panel/heading.h"

// Waves that take less than this cannot each be read about.
static const double reading_seconds = 1.5;

// Whether several clusters spread in this turn.
static bool is_shared_turn(const DbscanPicture *picture)
{
    return picture->turn == CLUSTERS_IN_TURN && picture->dbscan->k > MOST_TURNS;
}

static ShortText title_of(const DbscanPicture *picture)
{
    const Frame *frame = picture->frame;
    const Clustering *outcome =
        picture->part == PART_END ? frame->scene->analysis->fit.result : frame->drag.trial;
    if (outcome && outcome->k == 0)
        return (ShortText){"No clusters    Every row is noise"};
    if (outcome)
        return text_short("%s    Noise = %s", text_counted(outcome->k, "cluster").text,
                          text_count(outcome->noise).text);
    if (picture->part != PART_WAVE)
        return (ShortText){"Which rows are core?"};
    if (is_shared_turn(picture))
        return text_short("Clusters %zu to %s    Wave %s", picture->turn + 1,
                          text_count(picture->dbscan->k).text, text_count(picture->wave).text);
    return text_short("Cluster %zu    Wave %s", picture->turn + 1, text_count(picture->wave).text);
}

void dbscan_heading_draw(const DbscanPicture *picture, Rect area)
{
    const Canvas *canvas = picture->canvas;
    const Space *space = picture->viewport.plot->space;
    const char *method = canvas_printf(
        canvas, "DBSCAN, eps = %s%s, min-rows = %zu", text_exact(picture->eps).text,
        space->options.scale == SCALE_Z ? " standard deviations" : "", picture->dbscan->min_rows);
    heading_draw(canvas, area, title_of(picture).text,
                 heading_describe(canvas, space, method, true));
}

static const char *say_count(const DbscanPicture *picture)
{
    return canvas_printf(
        picture->canvas, "A core row has at least %s within eps, counting itself.%s",
        text_counted(picture->dbscan->min_rows, "row").text,
        dbscan_is_projected(picture) ? " In this projection, rows look nearer than they are." : "");
}

static const char *say_wave(const DbscanPicture *picture)
{
    if (picture->seconds < reading_seconds)
        return "Each wave takes in the rows within eps of the last. Only core rows pass it on; "
               "the others are the border.";
    if (picture->wave == 0)
        return is_shared_turn(picture)
                   ? "Each of the smaller clusters starts from a core row of its own."
                   : "A cluster starts from a core row that no other cluster has reached.";
    const size_t *before = picture->before->counts, *after = picture->shading->counts;
    size_t cores = after[SHADE_CORE] - before[SHADE_CORE];
    size_t rows = cores + after[SHADE_BORDER] - before[SHADE_BORDER];
    bool goes_on = picture->step + 1 < picture->scene->course->first_steps[picture->turn + 1];
    const char *next = cores == 0 ? "No core row is among them, so it goes no further"
                       : goes_on  ? canvas_printf(picture->canvas, "The next wave starts from %s",
                                                  text_counted(cores, "core row").text)
                                  : "No more are within reach";
    return canvas_printf(picture->canvas, "%s within eps of the last wave join%s. %s.",
                         text_counted(rows, "row").text, rows == 1 ? "s" : "", next);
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

void dbscan_caption_draw(const DbscanPicture *picture, Rect area)
{
    const Canvas *canvas = picture->canvas;
    bool starts = picture->wave == 0 && picture->seconds >= reading_seconds;
    if (picture->part == PART_DRAG)
        caption_draw(canvas, area, "What if",
                     picture->frame->drag.trial
                         ? "The rows under the line are core. Let go to keep this eps."
                         : "The rows under the line are core. Let go to find their clusters.");
    else if (picture->part == PART_COUNT)
        caption_draw(canvas, area, "Count", say_count(picture));
    else if (picture->part == PART_WAVE)
        caption_draw(canvas, area, starts ? "Start" : "Spread", say_wave(picture));
    else
        caption_draw(canvas, area, "Done", say_end(picture->dbscan));
}

// The rows on a flat map, with names where they fit.
#include "scene/plot/axes.h"
#include "scene/plot/marks.h"
#include "scene/result/scene.h"

#include <math.h>

enum { CELL = 3, NAME_GAP = 8, NAME_MARGIN = 5, NAME_SIZE = 13, LONGEST_NAME = 20 };
enum { MOST_NAMES = 60, MOST_TRIED_ROWS = 600, MOST_SHOWN_CENTRES = 99 };

// Which cells of the map hold an x, a centre or a name.
typedef struct {
    Rect frame;
    float cell; // its side, in pixels
    int columns, lines;
    bool *taken;
} Grid;

typedef struct {
    Point at;
    float remoteness; // from its cluster's centre; infinite for noise
    uint32_t row;
} Candidate;

// Counts the cells under `rect` that are taken, and takes them all if it is to `take`.
static size_t visit(const Grid *grid, Rect rect, bool take)
{
    int left = MAX((int)((rect.x - grid->frame.x) / grid->cell), 0);
    int top = MAX((int)((rect.y - grid->frame.y) / grid->cell), 0);
    int right = MIN((int)((rect.x + rect.width - grid->frame.x) / grid->cell), grid->columns - 1);
    int bottom = MIN((int)((rect.y + rect.height - grid->frame.y) / grid->cell), grid->lines - 1);
    size_t count = 0;
    for (int y = top; y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            count += grid->taken[y * grid->columns + x];
            grid->taken[y * grid->columns + x] |= take;
        }
    }
    return count;
}

static int by_falling_remoteness(const void *a, const void *b)
{
    const Candidate *first = a;
    const Candidate *second = b;
    if (first->remoteness != second->remoteness)
        return first->remoteness > second->remoteness ? -1 : 1;
    return first->row < second->row ? -1 : 1;
}

// Takes the cell of every row in sight, and lists those that are first in theirs.
static GArray *place_rows(const Grid *grid, const ResultScene *result, const Viewport *viewport,
                          const Spot *centres)
{
    const Clustering *clustering = result->clustering;
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    for (uint32_t row = 0; row < viewport->plot->rows; row++) {
        Point at = viewport_row(viewport, row);
        if (!rect_contains(grid->frame, at) || visit(grid, rect_around(at, 0), true) > 0)
            continue;
        uint32_t label = clustering->labels[row];
        Candidate candidate = {.at = at, .row = row, .remoteness = INFINITY};
        if (label < clustering->k)
            candidate.remoteness = point_distance(at, viewport_project(viewport, centres[label]));
        g_array_append_val(candidates, candidate);
    }
    g_array_sort(candidates, by_falling_remoteness);
    return candidates;
}

// On the right of its x, or else on the left. It keeps farther from every other x, so that there is
// no doubt whose it is.
static bool draw_name(const Canvas *canvas, const Grid *grid, Point at, const char *name)
{
    TextStyle style = canvas_note(canvas, ALIGN_LEFT);
    style.size = px(canvas, NAME_SIZE);
    float width = font_width(name, style);
    float gap = px(canvas, NAME_GAP);
    float half = style.size / 2 + px(canvas, 1.5F);
    float reach = width + gap + px(canvas, NAME_MARGIN);
    for (int side = 0; side < 2; side++) {
        float left = side == 0 ? at.x + gap : at.x - gap - width;
        Rect room = {side == 0 ? at.x + grid->cell : at.x - gap - reach, at.y - half,
                     reach + gap - grid->cell, 2 * half};
        if (!rect_contains(grid->frame, (Point){left, room.y}) ||
            !rect_contains(grid->frame, (Point){left + width, room.y + room.height}) ||
            visit(grid, room, false) > 0)
            continue;
        visit(grid, room, true);
        draw_text(canvas->list, (Point){left, roundf(at.y)}, style, name);
        return true;
    }
    return false;
}

// The rows farthest from their centres go first.
static void draw_names(const Canvas *canvas, const ResultScene *result, const Viewport *viewport,
                       const Spot *centres, size_t shown)
{
    Grid grid = {.frame = viewport->frame, .cell = fmaxf(px(canvas, CELL), 1)};
    grid.columns = (int)(grid.frame.width / grid.cell) + 1;
    grid.lines = (int)(grid.frame.height / grid.cell) + 1;
    size_t cells = (size_t)grid.columns * (size_t)grid.lines;
    g_autofree bool *taken = g_new0(bool, cells);
    grid.taken = taken;
    g_autoptr(GArray) candidates = place_rows(&grid, result, viewport, centres);
    for (size_t i = 0; i < shown; i++)
        visit(&grid,
              rect_around(viewport_project(viewport, centres[i]),
                          1.2F * marks_centre_radius(canvas, shown)),
              true);

    size_t rows[MOST_TRIED_ROWS];
    size_t tried = MIN(candidates->len, MOST_TRIED_ROWS);
    for (size_t i = 0; i < tried; i++)
        rows[i] = g_array_index(candidates, Candidate, i).row;
    g_auto(GStrv) names = plot_row_names(viewport->plot, rows, tried, LONGEST_NAME);
    size_t only = canvas->view.only_cluster;
    size_t named = 0;
    for (size_t i = 0; names[i] && named < MOST_NAMES; i++) {
        const Candidate *candidate = &g_array_index(candidates, Candidate, i);
        if (only == 0 || result->clustering->labels[candidate->row] == only - 1)
            named += draw_name(canvas, &grid, candidate->at, names[i]);
    }
}

// A method that starts from no centres may find a ring, whose mean is not in it. Its clusters have
// their numbers on their most typical rows.
static const Spot *centre_spots(const Canvas *canvas, const ResultScene *result)
{
    const Plot *plot = result->scene.plot;
    Spot *spots = marks_spots(canvas, plot, result->clustering->centres);
    if (result->scene.analysis->recipe.method->has & HAS_CENTRES)
        return spots;
    for (size_t cluster = 0; cluster < result->clustering->k; cluster++) {
        const RowList *typical = &result->explanation->exemplars[cluster].typical;
        if (typical->count > 0)
            spots[cluster] = plot_row_spot(plot, typical->rows[0]);
    }
    return spots;
}

void result_draw_map(const Canvas *canvas, const ResultScene *result, const Viewport *viewport)
{
    const Plot *plot = viewport->plot;
    Clustering *clustering = result->scene.analysis->result;
    const Colour *palette = marks_palette(canvas, clustering->k, canvas->view.only_cluster);
    if (rect_is_empty(viewport->frame))
        return;
    axes_draw(canvas, viewport);
    Cloud cloud = marks_cloud(canvas, viewport);
    cloud.before = cloud.after = canvas->view.by_class && plot->classes
                                     ? marks_class_colours(canvas, plot)
                                     : marks_cluster_colours(canvas, clustering, palette);
    draw_cloud(canvas->list, &cloud);

    const Spot *centres = centre_spots(canvas, result);
    size_t shown = MIN(clustering->k, MOST_SHOWN_CENTRES);
    if (result_dataset(result)->table->row_names && !canvas->view.loadings)
        draw_names(canvas, result, viewport, centres, shown);
    axes_widen_clip(canvas, viewport);
    marks_centres(canvas, viewport, centres, palette, shown, 1);
    if (canvas->view.loadings)
        marks_labels(canvas, viewport, centres, shown);
    draw_unclip(canvas->list);
}

// The rows on a flat map, with names where they fit.
#include "scene/plot/axes.h"
#include "scene/plot/marks.h"
#include "scene/result/scene.h"

enum { MOST_TRIED_ROWS = 600, MOST_SHOWN_CENTRES = 99 };

// The rows farthest from their centres go first. Those of a long table compete for their places.
static void draw_names(const Canvas *canvas, const Clustering *clustering, const Viewport *viewport,
                       const Spot *centres)
{
    // Each has its remoteness, negated: more than 0, and infinite for noise.
    Keyed candidates[MOST_TRIED_ROWS] = {0};
    size_t only = canvas->view.only_cluster;
    for (size_t row = 0; row < viewport->plot->rows; row++) {
        Point at = viewport_row(viewport, row);
        uint32_t label = clustering->labels[row];
        if (!rect_contains(viewport->frame, at) || (only > 0 && label != only - 1))
            continue;
        float remoteness = label < clustering->k
                               ? 1 + point_distance(at, viewport_project(viewport, centres[label]))
                               : INFINITY;
        if (-remoteness < candidates[row % MOST_TRIED_ROWS].value)
            candidates[row % MOST_TRIED_ROWS] = (Keyed){-remoteness, (uint32_t)row};
    }
    keyed_rank(candidates, MOST_TRIED_ROWS);
    size_t rows[MOST_TRIED_ROWS];
    size_t count = 0;
    for (; count < MOST_TRIED_ROWS && candidates[count].value < 0; count++)
        rows[count] = candidates[count].index;
    marks_names(canvas, viewport, rows, count);
}

// A method that starts from no centres may find a ring, whose mean is not in it, and a map that
// is only for drawing has no place for a centre. There the numbers are on the most typical rows.
static const Spot *centre_spots(const Canvas *canvas, const ResultScene *result)
{
    const Plot *plot = result->scene.plot;
    const Analysis *analysis = result->scene.analysis;
    if (analysis->recipe.method->has & HAS_CENTRES && plot->space == analysis->fit.space)
        return marks_spots(canvas, plot, result->clustering->centres);
    Spot *spots = draw_list_alloc(canvas->list, result->clustering->k * sizeof *spots);
    for (size_t cluster = 0; cluster < result->clustering->k; cluster++) {
        const RowList *typical = &result->explanation->exemplars[cluster].typical;
        spots[cluster] = typical->count > 0 ? plot_row_spot(plot, typical->rows[0]) : (Spot){0};
    }
    return spots;
}

void result_draw_map(const Canvas *canvas, const ResultScene *result, const Viewport *viewport)
{
    Clustering *clustering = result->scene.analysis->result;
    const Colour *palette = marks_palette(canvas, clustering->k, canvas->view.only_cluster);
    if (rect_is_empty(viewport->frame))
        return;
    axes_draw(canvas, viewport);
    marks_rows(canvas, viewport, marks_cluster_colours(canvas, clustering, palette));

    const Spot *centres = centre_spots(canvas, result);
    size_t shown = MIN(clustering->k, MOST_SHOWN_CENTRES);
    axes_widen_clip(canvas, viewport);
    marks_centres(canvas, viewport, centres, palette, shown, 1);
    if (canvas->view.loadings)
        marks_labels(canvas, viewport);
    else if (result->explanation->named)
        draw_names(canvas, result->clustering, viewport, centres);
    draw_unclip(canvas->list);
}

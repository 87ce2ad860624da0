#include "scene/plot/plot.h"

#include "util/memory.h"

Plot *plot_draft(DrawList *list, const Plot *plot, size_t rows)
{
    Plot *draft = draw_list_alloc(list, sizeof *draft);
    *draft = *plot;
    draft->rows = rows;
    draft->classes = NULL;
    draft->outliers = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    draw_list_keep(list, draft->outliers, (GDestroyNotify)g_array_unref);
    for (size_t axis = 0; axis < VIEW_AXES; axis++) {
        g_autoptr(GError) error = NULL;
        draft->spots[axis] = memory_new(float, rows, &error);
        if (!draft->spots[axis])
            g_error("%s", error->message);
        draw_list_keep(list, draft->spots[axis], memory_free);
    }
    return draft;
}

void plot_draft_place(Plot *draft, uint32_t row, Spot spot)
{
    spot = spot_in_box(spot);
    bool at_edge = false;
    for (size_t axis = 0; axis < VIEW_AXES; axis++) {
        draft->spots[axis][row] = spot.at[axis];
        at_edge |= fabsf(spot.at[axis]) >= PLOT_EDGE;
    }
    if (at_edge)
        g_array_append_val(draft->outliers, row);
}

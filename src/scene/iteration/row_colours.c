#include "scene/iteration/iterative.h"

#include "util/id.h"
#include "util/memory.h"

RowColours *row_colours_new(uint32_t *index)
{
    RowColours *colours = g_atomic_rc_box_new(RowColours);
    colours->index = index;
    colours->id = id_new();
    return colours;
}

static void row_colours_clear(void *colours)
{
    memory_free(((RowColours *)colours)->index);
}

void row_colours_unref(void *colours)
{
    g_atomic_rc_box_release_full(colours, row_colours_clear);
}

CloudColours row_colours_for_cloud(const Canvas *canvas, RowColours *colours, const Colour *palette,
                                   size_t palette_size)
{
    draw_list_keep(canvas->list, colours, row_colours_unref);
    return (CloudColours){.index = colours->index,
                          .id = colours->id,
                          .palette = palette,
                          .palette_size = palette_size};
}

#include "render/painter.h"

void painter_init(Painter *painter, const PainterType *type)
{
    *painter = (Painter){.type = type, .edges = g_array_new(FALSE, FALSE, sizeof(Edge))};
    atlas_init(&painter->atlas);
}

void painter_clear(Painter *painter)
{
    mark_list_clear(&painter->marks);
    density_grid_clear(&painter->grid);
    raster_cache_clear(&painter->images);
    atlas_destroy(&painter->atlas);
    g_array_unref(painter->edges);
}

static void paint_text(Painter *painter, const Item *item)
{
    for (size_t i = 0; i < item->text->count; i++) {
        Figure figure;
        while (!atlas_figure(&painter->atlas, item, i, &figure)) {
            if (painter->type->flush)
                painter->type->flush(painter);
            atlas_empty(&painter->atlas);
        }
        painter->type->figure(painter, figure);
    }
}

static void paint_cloud(Painter *painter, const Item *item)
{
    g_auto(CloudPlan) plan = cloud_plan(item);
    if (plan.density_share > 0)
        painter->type->raster(painter, density_raster(&painter->grid, &plan));
    marks_from_points(&painter->marks, &plan);
    painter->type->marks(painter, &plan);
}

void painter_paint(Painter *painter, const DrawList *list)
{
    painter->images.next = 0;
    size_t count = 0;
    const Item *items = draw_list_items(list, &count);
    for (size_t i = 0; i < count; i++) {
        if (items[i].kind == ITEM_TEXT)
            paint_text(painter, &items[i]);
        else if (items[i].kind == ITEM_CLOUD)
            paint_cloud(painter, &items[i]);
        else if (items[i].kind == ITEM_IMAGE)
            painter->type->raster(painter, raster_of_image(&painter->images, &items[i]));
        else
            painter->type->figure(painter, figure_of_item(&items[i], painter->edges));
    }
}

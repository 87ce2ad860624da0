#include "render/painter.h"

enum { BATCH_EDGES = 1 << 15 }; // half of the smallest table that a graphics driver may offer

typedef struct {
    ImageItem source;
    Raster raster;
} Resampled;

static void resampled_clear(void *resampled)
{
    g_free(((Resampled *)resampled)->raster.image.pixels);
}

void painter_init(Painter *painter)
{
    painter->edges = g_array_new(FALSE, FALSE, sizeof(PolygonEdge));
    painter->images = g_array_new(FALSE, TRUE, sizeof(Resampled));
    g_array_set_clear_func(painter->images, resampled_clear);
    atlas_init(&painter->atlas);
}

void painter_clear(Painter *painter)
{
    mark_list_clear(&painter->marks);
    density_grid_clear(&painter->grid);
    atlas_destroy(&painter->atlas);
    g_array_unref(painter->images);
    g_array_unref(painter->edges);
}

static void flush(Painter *painter)
{
    if (painter->count > 0)
        painter->paint_batch(painter);
    painter->count = 0;
    g_array_set_size(painter->edges, 0);
}

static void add(Painter *painter, Figure figure)
{
    painter->figures[painter->count] = figure;
    painter->count += !pixel_box_is_empty(figure.box);
    if (painter->count == BATCH_FIGURES || figure.kind == FIGURE_RASTER ||
        painter->edges->len > BATCH_EDGES)
        flush(painter);
}

static void add_raster(Painter *painter, Raster raster)
{
    painter->raster = raster.image;
    add(painter, (Figure){raster.box, FIGURE_RASTER, .sprite = raster.sprite});
}

static void add_text(Painter *painter, const Item *item)
{
    for (size_t i = 0; i < item->text->count; i++) {
        Figure figure;
        while (!atlas_figure(&painter->atlas, item, i, &figure)) {
            flush(painter);
            atlas_empty(&painter->atlas);
        }
        add(painter, figure);
    }
}

static void add_cloud(Painter *painter, const Item *item)
{
    g_auto(CloudPlan) plan = cloud_plan(item);
    if (plan.density_share > 0)
        add_raster(painter, density_raster(&painter->grid, &plan));
    marks_from_points(&painter->marks, &plan);
    if (painter->paint_marks) {
        flush(painter);
        painter->paint_marks(painter, &plan);
        return;
    }
    for (size_t i = 0; i < painter->marks.count; i++)
        add(painter, figure_of_mark(&plan, painter->marks.marks[i]));
}

static bool same_image(ImageItem a, ImageItem b)
{
    return a.bitmap.id == b.bitmap.id && a.bitmap.width == b.bitmap.width &&
           a.bitmap.height == b.bitmap.height && a.rect.x == b.rect.x && a.rect.y == b.rect.y &&
           a.rect.width == b.rect.width && a.rect.height == b.rect.height;
}

static void add_image(Painter *painter, const Item *item, guint number)
{
    g_array_set_size(painter->images, MAX(painter->images->len, number + 1));
    Resampled *kept = &g_array_index(painter->images, Resampled, number);
    if (!same_image(kept->source, *item->image) || !pixel_box_equal(kept->raster.box, item->clip)) {
        resampled_clear(kept);
        *kept = (Resampled){*item->image, raster_of_image(item)};
    }
    add_raster(painter, kept->raster);
}

void painter_paint(Painter *painter, const DrawList *list)
{
    guint images = 0;
    size_t count = 0;
    const Item *items = draw_list_items(list, &count);
    for (size_t i = 0; i < count; i++) {
        if (items[i].kind == ITEM_TEXT)
            add_text(painter, &items[i]);
        else if (items[i].kind == ITEM_CLOUD)
            add_cloud(painter, &items[i]);
        else if (items[i].kind == ITEM_IMAGE)
            add_image(painter, &items[i], images++);
        else
            add(painter, figure_of_item(&items[i], painter->edges));
    }
    flush(painter);
}

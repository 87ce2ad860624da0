#include "draw/item.h"

#include <string.h>

// For values without padding. Bits are the right test: -0 for 0 costs a redraw and nothing more.
#define SAME(field) same_bytes(&a->field, &b->field, sizeof a->field)

static bool same_bytes(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

static bool same_polygon(const PolygonItem *a, const PolygonItem *b)
{
    return SAME(count) && SAME(width) &&
           same_bytes(a->corners, b->corners, a->count * sizeof *a->corners);
}

static bool same_text(const TextItem *a, const TextItem *b)
{
    return SAME(origin) && SAME(style.size) && SAME(style.bold) && SAME(style.upright) &&
           strcmp(a->string, b->string) == 0;
}

static bool same_colours(const CloudColours *a, const CloudColours *b)
{
    return a->index == b->index && SAME(palette_size) &&
           same_bytes(a->palette, b->palette, a->palette_size * sizeof *a->palette);
}

static bool same_cloud(const Cloud *a, const Cloud *b)
{
    return a->x == b->x && SAME(count) && SAME(projection) && SAME(radius) && SAME(stroke) &&
           SAME(haze) && SAME(grain) && SAME(backdrop) && SAME(blend) && SAME(swell) &&
           same_colours(&a->before, &b->before) && same_colours(&a->after, &b->after);
}

bool image_item_equal(const ImageItem *a, const ImageItem *b)
{
    return SAME(rect) && SAME(bitmap.id) && SAME(bitmap.width) && SAME(bitmap.height);
}

static bool same_item(const Item *a, const Item *b)
{
    if (!SAME(kind) || !SAME(colour) || !SAME(clip))
        return false;
    switch (a->kind) {
    case ITEM_PANEL:
        return SAME(panel);
    case ITEM_STROKE:
        return SAME(stroke);
    case ITEM_POLYGON:
        return same_polygon(&a->polygon, &b->polygon);
    case ITEM_TEXT:
        return same_text(a->text, b->text);
    case ITEM_IMAGE:
        return image_item_equal(a->image, b->image);
    case ITEM_CLOUD:
        return same_cloud(a->cloud, b->cloud);
    }
    g_assert_not_reached();
}

bool draw_list_equal(const DrawList *a, const DrawList *b)
{
    size_t count = 0;
    size_t other_count = 0;
    const Item *items = draw_list_items(a, &count);
    const Item *others = draw_list_items(b, &other_count);
    if (!SAME(width) || !SAME(height) || !SAME(background) || count != other_count)
        return false;
    for (size_t i = 0; i < count; i++)
        if (!same_item(&items[i], &others[i]))
            return false;
    return true;
}

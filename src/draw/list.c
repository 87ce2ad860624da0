#include "draw/list.h"

#include "draw/item.h"
#include "util/memory.h"
#include "util/text.h"

#include <math.h>
#include <string.h>

typedef struct {
    void *object;
    GDestroyNotify release;
} KeptObject;

static void kept_release(void *element)
{
    KeptObject *kept = element;
    kept->release(kept->object);
}

DrawList *draw_list_new(void)
{
    DrawList *list = g_new0(DrawList, 1);
    list->items = g_array_new(FALSE, FALSE, sizeof(Item));
    list->kept = g_array_new(FALSE, FALSE, sizeof(KeptObject));
    g_array_set_clear_func(list->kept, kept_release);
    return list;
}

void draw_list_free(DrawList *list)
{
    if (!list)
        return;
    g_array_unref(list->items);
    g_array_unref(list->kept);
    g_free(list);
}

void draw_list_begin(DrawList *list, int width, int height, Colour background)
{
    *list = (DrawList){.width = MAX(width, 0),
                       .height = MAX(height, 0),
                       .background = background,
                       .items = g_array_set_size(list->items, 0),
                       .kept = g_array_set_size(list->kept, 0)};
    draw_unclip(list);
}

void *draw_list_keep(DrawList *list, void *object, GDestroyNotify release)
{
    g_array_append_vals(list->kept, &(KeptObject){object, release}, 1);
    return object;
}

// A vector load may overhang the end.
void *draw_list_alloc(DrawList *list, size_t size)
{
    return draw_list_keep(list, g_malloc(size + CACHE_LINE), g_free);
}

void *draw_list_copy(DrawList *list, const void *source, size_t size)
{
    return memcpy(draw_list_alloc(list, size), source, size);
}

const Item *draw_list_items(const DrawList *list, size_t *count)
{
    *count = list->items->len;
    return (const Item *)list->items->data;
}

void draw_clip(DrawList *list, Rect area)
{
    PixelBox picture = {0, 0, list->width, list->height};
    list->clip = pixel_box_between(picture, (Point){area.x, area.y},
                                   (Point){area.x + area.width, area.y + area.height});
}

void draw_unclip(DrawList *list)
{
    list->clip = (PixelBox){0, 0, list->width, list->height};
}

void draw_list_say(DrawList *list, Wording part, const char *text)
{
    list->words[part] = draw_list_keep(list, text_printable(text), g_free);
}

static void add(DrawList *list, Item item)
{
    item.clip = list->clip;
    if (!pixel_box_is_empty(item.clip) && (item.colour.alpha > 0 || item.kind == ITEM_CLOUD))
        g_array_append_val(list->items, item);
}

static bool is_place(Point point)
{
    return isfinite(point.x) && isfinite(point.y);
}

static bool is_size(float size)
{
    return isfinite(size) && size > 0;
}

void draw_rect(DrawList *list, Rect rect, float corner_radius, Colour colour)
{
    PanelItem panel = {rect, confine(corner_radius, 0, MIN(rect.width, rect.height) / 2)};
    if (is_place((Point){rect.x + rect.width, rect.y + rect.height}) && is_size(rect.width) &&
        is_size(rect.height))
        add(list, (Item){ITEM_PANEL, colour, .panel = panel});
}

static void add_stroke(DrawList *list, StrokeItem stroke, Colour colour)
{
    if (is_place(stroke.from) && is_place(stroke.to) && is_size(stroke.width))
        add(list, (Item){ITEM_STROKE, colour, .stroke = stroke});
}

void draw_disc(DrawList *list, Point centre, float radius, Colour colour)
{
    add_stroke(list, (StrokeItem){centre, centre, 2 * radius, 0}, colour);
}

void draw_ring(DrawList *list, Point centre, float radius, float width, Colour colour)
{
    if (is_size(radius))
        add_stroke(list, (StrokeItem){centre, centre, width, radius}, colour);
}

void draw_line(DrawList *list, Point from, Point to, float width, Colour colour)
{
    add_stroke(list, (StrokeItem){from, to, width, 0}, colour);
}

static void add_polygon(DrawList *list, const Point *corners, size_t count, float width,
                        Colour colour)
{
    if (count < 3)
        return;
    for (size_t i = 0; i < count; i++)
        if (!is_place(corners[i]))
            return;
    PolygonItem polygon = {draw_list_copy(list, corners, count * sizeof *corners), count, width};
    add(list, (Item){ITEM_POLYGON, colour, .polygon = polygon});
}

void draw_polygon(DrawList *list, const Point *corners, size_t count, Colour colour)
{
    add_polygon(list, corners, count, 0, colour);
}

void draw_outline(DrawList *list, const Point *corners, size_t count, float width, Colour colour)
{
    if (is_size(width))
        add_polygon(list, corners, count, width, colour);
}

void draw_image(DrawList *list, Rect rect, Bitmap bitmap)
{
    Point low = {roundf(rect.x), roundf(rect.y)};
    Point high = {roundf(rect.x + rect.width), roundf(rect.y + rect.height)};
    ImageItem image = {{low.x, low.y, high.x - low.x, high.y - low.y}, bitmap};
    Item item = {ITEM_IMAGE, .clip = pixel_box_between(list->clip, low, high)};
    if (!is_size(image.rect.width) || !is_size(image.rect.height) || bitmap.width <= 0 ||
        bitmap.height <= 0 || pixel_box_is_empty(item.clip))
        return;
    item.image = draw_list_copy(list, &image, sizeof image);
    g_array_append_val(list->items, item);
}

static void text_align(TextItem *text, Point at, float width)
{
    float before = width * align_share(text->style.align);
    float size = text->style.size;

    // Rounded, so that a whole-numbered `at` gives a sharp baseline.
    float drop = roundf(size * CAPITAL_HEIGHT / 2);
    if (text->style.upright) {
        text->origin = (Point){at.x + drop, at.y + before};
        text->box = (Rect){at.x - size / 2, at.y + before - width, size, width};
    } else {
        text->origin = (Point){at.x - before, at.y + drop};
        text->box = (Rect){at.x - before, at.y - size / 2, width, size};
    }
}

void draw_text(DrawList *list, Point at, TextStyle style, const char *text)
{
    if (!is_place(at) || !is_size(style.size))
        return;
    style.size = MIN(style.size, MAX_TEXT_SIZE);
    const char *shown = draw_list_keep(list, lettering_tidy(text, style), g_free);
    size_t count = g_utf8_strlen(shown, -1);
    if (count == 0)
        return;

    Letter *letters = draw_list_alloc(list, count * sizeof *letters);
    TextItem item = {shown, style, .letters = letters};
    text_align(&item, at, lettering_place(shown, style, letters, &item.count));
    add(list, (Item){ITEM_TEXT, style.colour, .text = draw_list_copy(list, &item, sizeof item)});
}

void draw_textf(DrawList *list, Point at, TextStyle style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    draw_text(list, at, style, text);
}

void draw_cloud(DrawList *list, const Cloud *cloud)
{
    Cloud *kept = draw_list_copy(list, cloud, sizeof *cloud);
    kept->blend = confine(kept->blend, 0, 1);
    kept->haze = confine(kept->haze, 0, 1);
    kept->grain = confine(kept->grain, 0, 1 - kept->haze);
    kept->swell = is_size(kept->swell) ? MIN(kept->swell, MAX_SWELL) : 1;
    kept->radius = confine(kept->radius, 0, MAX_MARK_SIZE);
    kept->stroke = confine(kept->stroke, 0, MAX_MARK_SIZE);
    if (kept->count > 0 && kept->after.palette_size > 0 && kept->stroke > 0)
        add(list, (Item){ITEM_CLOUD, .cloud = kept});
}

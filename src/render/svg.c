#include "render/svg.h"

#include "render/cloud.h"
#include "render/density.h"
#include "render/png.h"
#include "util/text.h"

#include <math.h>
#include <string.h>

// The fall-backs are narrower than Inter, so text that fitted still does.
#define FONTS "Inter, 'Helvetica Neue', Helvetica, Arial, sans-serif"

enum { MARKS_PER_PATH = 256 }; // XML parsers refuse very long attributes

// To a hundredth, with no trailing zeros, in any locale.
static ShortText number(double value)
{
    return text_number(round(value * 100) / 100, 10);
}

static void put_number(FILE *file, const char *name, double value)
{
    fprintf(file, " %s=\"%s\"", name, number(value).text);
}

// `paint` is fill or stroke.
static void put_colour(FILE *file, const char *paint, Pixel colour)
{
    fprintf(file, " %s=\"#%06x\"", paint, colour & ~ALPHA_MASK);
    if (colour < ALPHA_MASK)
        fprintf(file, " %s-opacity=\"%s\"", paint, number((colour >> 24) / 255.0).text);
}

static void open_rect(FILE *file, Rect rect)
{
    fprintf(file, "<rect x=\"%s\" y=\"%s\" width=\"%s\" height=\"%s\"", number(rect.x).text,
            number(rect.y).text, number(rect.width).text, number(rect.height).text);
}

static void write_panel(FILE *file, PanelItem panel, Pixel colour)
{
    open_rect(file, panel.rect);
    if (panel.corner_radius > 0)
        put_number(file, "rx", panel.corner_radius);
    put_colour(file, "fill", colour);
    fputs("/>\n", file);
}

// From the figure, whose ends are near the picture however far off the item's were.
static void write_stroke(FILE *file, Capsule capsule, float width, Pixel colour)
{
    Point from = capsule.from;
    bool is_disc = capsule.length == 0 && capsule.ring_radius == 0;
    if (capsule.length > 0) {
        fprintf(file, "<path d=\"M%s %s %s %s\"", number(from.x).text, number(from.y).text,
                number(from.x + capsule.direction.x * capsule.length).text,
                number(from.y + capsule.direction.y * capsule.length).text);
    } else {
        fprintf(file, "<circle cx=\"%s\" cy=\"%s\"", number(from.x).text, number(from.y).text);
        put_number(file, "r", is_disc ? width / 2 : capsule.ring_radius);
    }
    put_colour(file, is_disc ? "fill" : "stroke", colour);
    if (!is_disc)
        put_number(file, "stroke-width", width);
    fputs("/>\n", file);
}

static void write_polygon(FILE *file, PolygonItem polygon, Pixel colour)
{
    fputs("<path d=\"", file);
    for (size_t i = 0; i < polygon.count; i++)
        fprintf(file, "%c%s %s", i == 0 ? 'M' : ' ', number(polygon.corners[i].x).text,
                number(polygon.corners[i].y).text);
    fputs("z\"", file);
    put_colour(file, polygon.width > 0 ? "stroke" : "fill", colour);
    if (polygon.width > 0)
        put_number(file, "stroke-width", polygon.width);
    fputs("/>\n", file);
}

static void write_shape(FILE *file, const Item *item)
{
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(PolygonEdge));
    Figure figure = figure_of_item(item, edges);
    if (pixel_box_is_empty(figure.box))
        return;
    if (item->kind == ITEM_PANEL)
        write_panel(file, item->panel, figure.colour);
    else if (item->kind == ITEM_STROKE)
        write_stroke(file, figure.capsule, item->stroke.width, figure.colour);
    else
        write_polygon(file, item->polygon, figure.colour);
}

// Anchored as it is aligned, so that it keeps its place in a viewer that lacks the font.
static void write_text(FILE *file, const TextItem *text)
{
    TextStyle style = text->style;
    float before = (style.upright ? text->box.height : text->box.width) * align_share(style.align);
    fputs(style.upright ? "<text transform=\"rotate(-90)\"" : "<text", file);
    put_number(file, "x", (style.upright ? -text->origin.y : text->origin.x) + before);
    put_number(file, "y", style.upright ? text->origin.x : text->origin.y);
    put_number(file, "font-size", style.size);
    put_colour(file, "fill", pixel_of(style.colour));
    if (style.align != ALIGN_LEFT)
        fprintf(file, " text-anchor=\"%s\"", style.align == ALIGN_CENTRE ? "middle" : "end");
    if (strstr(text->string, "  "))
        fputs(" xml:space=\"preserve\"", file);
    if (style.bold)
        fputs(" font-weight=\"600\"", file);
    g_autofree char *escaped = g_markup_escape_text(text->string, -1);
    fprintf(file, ">%s</text>\n", escaped);
}

// Opaque neighbours in the order of painting can share a path, if they look alike.
static bool starts_path(const MarkList *list, size_t i)
{
    if (i % MARKS_PER_PATH == 0 || i == list->count)
        return true;
    Mark mark = list->marks[i];
    Mark last = list->marks[i - 1];
    return mark.colour != last.colour || mark.colour < ALPHA_MASK ||
           (mark.rank ^ last.rank) & RANK_CHANGED;
}

// Only the pixels that show are written.
static void write_raster(FILE *file, Raster raster)
{
    int scale = raster.sprite.scale;
    Image shown = {.width = (raster.box.right - raster.box.left + scale - 1) / scale,
                   .height = (raster.box.bottom - raster.box.top + scale - 1) / scale};
    shown.pixels = raster.image.pixels + (raster.box.left + raster.sprite.x) / scale +
                   (ptrdiff_t)(raster.box.top + raster.sprite.y) / scale * raster.image.width;
    GError *error = NULL;
    g_autoptr(GBytes) png = png_encode(shown, raster.image.width, true, &error);
    if (!png)
        g_error("%s", error->message); // for lack of memory, as in g_new
    g_autofree char *text = g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
    fprintf(file,
            "<image x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" "
            "xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
            "xlink:href=\"data:image/png;base64,%s\"/>\n",
            raster.box.left, raster.box.top, shown.width * scale, shown.height * scale, text);
}

static void write_image(FILE *file, const Item *item)
{
    Raster raster = raster_of_image(item);
    write_raster(file, raster);
    g_free(raster.image.pixels);
}

static void write_cloud(FILE *file, const Item *item)
{
    g_auto(CloudPlan) plan = cloud_plan(item);
    g_auto(DensityGrid) grid = {0};
    if (plan.density_share > 0)
        write_raster(file, density_raster(&grid, &plan));
    g_auto(MarkList) list = {0};
    marks_from_points(&list, &plan);

    float stroke = item->cloud->stroke;
    fprintf(file, "<g stroke-width=\"%s\">\n", number(stroke).text);
    for (size_t i = 0; i < list.count; i++) {
        Mark mark = list.marks[i];
        if (starts_path(&list, i)) {
            fputs("<path", file);
            put_colour(file, "stroke", mark.colour);
            if (mark.rank & RANK_CHANGED && item->cloud->swell != 1)
                put_number(file, "stroke-width", stroke * item->cloud->swell);
            fputs(" d=\"", file);
        }
        float radius = plan.shapes[mark.rank & RANK_CHANGED].radius;
        ShortText side = number(2 * radius);
        fprintf(file, "M%s %sl%s %sm0-%s-%s %s", number(mark.middle.x - radius).text,
                number(mark.middle.y - radius).text, side.text, side.text, side.text, side.text,
                side.text);
        if (starts_path(&list, i + 1))
            fputs("\"/>\n", file);
    }
    fputs("</g>\n", file);
}

static Rect rect_of(PixelBox box)
{
    return (Rect){(float)box.left, (float)box.top, (float)(box.right - box.left),
                  (float)(box.bottom - box.top)};
}

// Named for its bounds too, so that pictures pasted into one page do not take each other's.
static void open_clip(FILE *file, PixelBox clip, size_t item)
{
    g_autofree char *name =
        g_strdup_printf("clip%zu-%d-%d-%d-%d", item, clip.left, clip.top, clip.right, clip.bottom);
    fprintf(file, "<clipPath id=\"%s\">", name);
    open_rect(file, rect_of(clip));
    fprintf(file, "/></clipPath>\n<g clip-path=\"url(#%s)\">\n", name);
}

void svg_write(const DrawList *list, FILE *file)
{
    fprintf(file,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
            "viewBox=\"0 0 %d %d\" fill=\"none\" stroke-linecap=\"round\" "
            "font-family=\"" FONTS "\" "
            "style=\"font-variant-numeric:tabular-nums;font-variant-ligatures:none\">\n",
            list->width, list->height, list->width, list->height);
    PixelBox picture = {0, 0, list->width, list->height};
    write_panel(file, (PanelItem){rect_of(picture), 0}, pixel_of(list->background) | ALPHA_MASK);

    size_t count = 0;
    const Item *items = draw_list_items(list, &count);
    for (size_t i = 0; i < count; i++) {
        PixelBox clip = items[i].clip;
        bool is_clipped = !pixel_box_equal(clip, picture);
        if (is_clipped && (i == 0 || !pixel_box_equal(clip, items[i - 1].clip)))
            open_clip(file, clip, i);
        if (items[i].kind == ITEM_TEXT)
            write_text(file, items[i].text);
        else if (items[i].kind == ITEM_CLOUD)
            write_cloud(file, &items[i]);
        else if (items[i].kind == ITEM_IMAGE)
            write_image(file, &items[i]);
        else
            write_shape(file, &items[i]);
        if (is_clipped && (i + 1 == count || !pixel_box_equal(clip, items[i + 1].clip)))
            fputs("</g>\n", file);
    }
    fputs("</svg>\n", file);
}

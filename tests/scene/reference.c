#include "reference.h"

#include "draw/item.h"
#include "util/text.h"

#include <math.h>

// Compilers and mathematical libraries round differently.
static const double tolerance = 1.01;

static void append_numbers(GString *text, const float *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(text, " %s", text_fixed(roundf(numbers[i]) + 0.0F, 0).text);
}

#define APPEND(text, ...) \
    append_numbers(text, (float[]){__VA_ARGS__}, sizeof((float[]){__VA_ARGS__}) / sizeof(float))

static void append_colour(GString *text, Colour colour)
{
    APPEND(text, colour.red, colour.green, colour.blue, colour.alpha);
}

static Colour colour_of_point(CloudColours colours, size_t point)
{
    return colours.palette[colours.index ? colours.index[point] : 0];
}

static void append_cloud(GString *text, const Cloud *cloud)
{
    APPEND(text, 10 * cloud->radius, 100 * cloud->swell);
    for (size_t i = 0; i < cloud->count; i++) {
        Point at = project(&cloud->projection, (float[]){cloud->x[i], cloud->y[i], cloud->z[i]});
        append_colour(g_string_append(text, "\nx"),
                      colour_mix(colour_of_point(cloud->before, i),
                                 colour_of_point(cloud->after, i), cloud->blend));
        APPEND(text, at.x, at.y);
    }
}

static void append_item(GString *text, const Item *item)
{
    if (item->kind == ITEM_CLOUD) {
        append_cloud(g_string_append(text, "cloud"), item->cloud);
    } else if (item->kind == ITEM_PANEL) {
        Rect rect = item->panel.rect;
        append_colour(g_string_append(text, "rect"), item->colour);
        APPEND(text, rect.x, rect.y, rect.width, rect.height);
    } else if (item->kind == ITEM_STROKE) {
        StrokeItem stroke = item->stroke;
        append_colour(g_string_append(text, "stroke"), item->colour);
        APPEND(text, stroke.from.x, stroke.from.y, stroke.to.x, stroke.to.y, stroke.width,
               stroke.ring_radius);
    } else if (item->kind == ITEM_POLYGON) {
        append_colour(g_string_append(text, "polygon"), item->colour);
        for (size_t i = 0; i < item->polygon.count; i++)
            APPEND(text, item->polygon.corners[i].x, item->polygon.corners[i].y);
    } else if (item->kind == ITEM_TEXT) {
        append_colour(g_string_append(text, "text"), item->colour);
        APPEND(text, item->text->origin.x, item->text->origin.y, item->text->style.size);
        g_string_append_printf(text, " '%s", item->text->string);
    } else {
        g_string_append(text, "image");
    }
    g_string_append_c(text, '\n');
}

// The kind must be the same, the numbers after it close, and the rest the same.
static bool lines_agree(const char *line, const char *other)
{
    size_t length = strcspn(line, " ");
    if (strncmp(line, other, length + 1) != 0)
        return false;
    char *end = (char *)line + length;
    char *other_end = (char *)other + length;
    do {
        line = end;
        other = other_end;
        if (fabs(g_ascii_strtod(line, &end) - g_ascii_strtod(other, &other_end)) > tolerance)
            return false;
    } while (end > line && other_end > other);
    return g_str_equal(line, other);
}

void assert_like_reference(const DrawList *list, const char *name)
{
    g_autoptr(GString) text = g_string_new("paper");
    append_colour(text, list->background);
    g_string_append_c(text, '\n');
    size_t count = 0;
    const Item *items = draw_list_items(list, &count);
    for (size_t i = 0; i < count; i++)
        append_item(text, &items[i]);

    g_autofree char *file = g_strconcat(name, ".txt", NULL);
    const char *path = g_test_get_filename(G_TEST_DIST, "tests", "scene", "pictures", file, NULL);
    if (g_getenv("KREEL_RENEW"))
        g_assert_true(g_file_set_contents(path, text->str, -1, NULL));
    g_autofree char *reference = NULL;
    g_assert_true(g_file_get_contents(path, &reference, NULL, NULL));
    g_auto(GStrv) drawn = g_strsplit(text->str, "\n", -1);
    g_auto(GStrv) wanted = g_strsplit(reference, "\n", -1);
    for (size_t i = 0; drawn[i] && wanted[i]; i++) {
        if (!lines_agree(drawn[i], wanted[i])) {
            g_test_fail_printf("%s:%zu has \"%s\", but \"%s\" is drawn. If that is meant, run "
                               "KREEL_RENEW=1 tools/test scene_pictures",
                               file, i + 1, wanted[i], drawn[i]);
            return;
        }
    }
}

#include "render/svg.h"

#include "../encode/clip.h"
#include "../util/scratch.h"
#include "pictures.h"
#include "render/cloud.h"

#include <glib/gstdio.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 100 };

static const Colour INK = RGB(0x102030);
static const Rect AREA = {0, 0, SIDE, SIDE};

static DrawList *list_new(void)
{
    DrawList *list = draw_list_new();
    draw_list_begin(list, SIDE, SIDE, (Colour)RGB(0xFFFFFF));
    return list;
}

// Also checks that it is well-formed XML.
static char *svg_of(const DrawList *list)
{
    FILE *file = g_fopen("picture.svg", "wb");
    svg_write(list, file);
    g_assert_cmpint(fclose(file), ==, 0);
    char *text = NULL;
    size_t size = 0;
    g_assert_true(g_file_get_contents("picture.svg", &text, &size, NULL));

    static const GMarkupParser no_callbacks;
    g_autoptr(GError) error = NULL;
    g_autoptr(GMarkupParseContext) parser =
        g_markup_parse_context_new(&no_callbacks, 0, NULL, NULL);
    if (g_markup_parse_context_parse(parser, text, (gssize)size, &error))
        g_markup_parse_context_end_parse(parser, &error);
    g_assert_no_error(error);
    return text;
}

static size_t occurrences(const char *text, const char *part)
{
    size_t count = 0;
    for (size_t length = strlen(part); *text; text++)
        count += strncmp(text, part, length) == 0;
    return count;
}

static void shapes_keep_their_measures_in_any_locale(void)
{
    g_autoptr(DrawList) list = list_new();
    draw_rect(list, (Rect){1.5F, 2, 30, 40}, 3, colour_fade(INK, 0.2F));
    draw_clip(list, (Rect){1, 2, 50, 60});
    draw_line(list, (Point){1, 2}, (Point){30.25F, 40}, 1.5F, INK);
    draw_disc(list, (Point){5, 6}, 7, INK);
    draw_ring(list, (Point){5, 6}, 7, 2, INK);
    draw_polygon(list, (Point[]){{0, 0}, {9, -1}, {9, 9}}, 3, INK);
    draw_outline(list, (Point[]){{0, 0}, {9, -1}, {9, 9}}, 3, 2, INK);
    g_autofree char *svg = svg_of(list);
    g_strdelimit(svg, "\"", '\'');
    g_assert_cmpstr(
        strstr(svg, "<rect x='1.5'"), ==,
        "<rect x='1.5' y='2' width='30' height='40' rx='3' fill='#102030' fill-opacity='0.2'/>\n"
        "<clipPath id='clip1-1-2-51-62'><rect x='1' y='2' width='50' height='60'/></clipPath>\n"
        "<g clip-path='url(#clip1-1-2-51-62)'>\n"
        "<path d='M1 2 30.25 40' stroke='#102030' stroke-width='1.5'/>\n"
        "<circle cx='5' cy='6' r='7' fill='#102030'/>\n"
        "<circle cx='5' cy='6' r='7' stroke='#102030' stroke-width='2'/>\n"
        "<path d='M0 0 9 -1 9 9z' fill='#102030'/>\n"
        "<path d='M0 0 9 -1 9 9z' stroke='#102030' stroke-width='2'/>\n"
        "</g>\n</svg>\n");
}

static void names_stay_text(void)
{
    g_autoptr(DrawList) list = list_new();
    draw_text(list, (Point){50, 20}, (TextStyle){.size = 11, INK, ALIGN_CENTRE},
              "</text><b>&\x01\xFF");
    g_autofree char *svg = svg_of(list);
    g_assert_nonnull(strstr(svg,
                            "<text x=\"50\" y=\"24\" font-size=\"11\" fill=\"#102030\" "
                            "text-anchor=\"middle\">&lt;/text&gt;&lt;b&gt;&amp; \uFFFD</text>"));
}

static void any_list_is_well_formed(void)
{
    g_autoptr(DrawList) list = list_new();
    draw_medley(list, 0, 120);
    draw_nonsense(list);
    g_autofree char *svg = svg_of(list);
    g_assert_false(g_regex_match_simple("\\b(nan|inf)\\b", svg, 0, 0));
}

static size_t crosses_written(const Sample *sample)
{
    g_autoptr(DrawList) list = list_new();
    draw_cloud(list, &sample->cloud);
    g_autofree char *svg = svg_of(list);
    return occurrences(svg, "m0-");
}

static void modest_cloud_has_every_row(void)
{
    g_autoptr(Sample) sample = sample_new(MODEST_COUNT, AREA);
    g_assert_cmpuint(crosses_written(sample), ==, MODEST_COUNT);
}

// The one PNG that the SVG holds, laid over white, is the CPU's picture of the list.
static void assert_embeds_the_picture(const DrawList *list)
{
    g_autofree char *svg = svg_of(list);
    g_assert_nonnull(strstr(svg, "<image x=\"0\" y=\"0\" width=\"100\" height=\"100\""));
    g_assert_cmpuint(occurrences(svg, "<path"), ==, 0);
    char *text = strstr(svg, "base64,") + strlen("base64,");
    *strchr(text, '"') = 0;
    size_t size = 0;
    const uint8_t *png = g_base64_decode_inplace(text, &size);
    write_bytes("embedded.png", png, size);
    g_autoptr(Clip) clip = clip_read("embedded.png");
    g_autoptr(CpuRenderer) renderer = cpu_renderer_new();
    Image image = cpu_render(renderer, list);
    for (int i = 0; i < SIDE * SIDE; i++) {
        Pixel pixel = clip->frames[0].pixels[i];
        Colour seen = colour_mix(list->background, (Colour)RGB(pixel), (float)(pixel >> 24) / 255);
        g_assert_cmpint(pixel_difference(pixel_of(seen), image.pixels[i]), <=, 2);
    }
}

static void crowds_and_images_are_embedded(void)
{
    g_autoptr(Sample) sample = sample_new(300000, AREA);
    g_autoptr(DrawList) crowd = list_new();
    draw_cloud(crowd, &sample->cloud);
    assert_embeds_the_picture(crowd);

    g_autoptr(DrawList) stripes = list_new();
    draw_image(stripes, AREA, (Bitmap){sample->palette, CLUSTERS, 1, 1});
    assert_embeds_the_picture(stripes);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    setlocale(LC_NUMERIC, "de_DE.UTF-8"); // with a decimal comma, where it is installed
    scratch_test_add("/svg/shapes-keep-their-measures-in-any-locale",
                     shapes_keep_their_measures_in_any_locale);
    scratch_test_add("/svg/names-stay-text", names_stay_text);
    scratch_test_add("/svg/any-list-is-well-formed", any_list_is_well_formed);
    scratch_test_add("/svg/modest-cloud-has-every-row", modest_cloud_has_every_row);
    scratch_test_add("/svg/crowds-and-images-are-embedded", crowds_and_images_are_embedded);
    return g_test_run();
}

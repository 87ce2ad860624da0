#include "pictures.h"

#include "util/id.h"
#include "util/memory.h"

#include <math.h>
#include <stdlib.h>

static float between(GRand *random, float low, float high)
{
    return (float)g_rand_double_range(random, low, high);
}

static float heaped(GRand *random, float middle)
{
    return middle + between(random, -0.25F, 0.25F) + between(random, -0.25F, 0.25F) +
           between(random, -0.2F, 0.2F);
}

Sample *sample_new(size_t count, Rect area)
{
    Sample *sample = g_new(Sample, 1);
    *sample = (Sample){
        memory_new(float, count, NULL), memory_new(float, count, NULL),
        memory_new(float, count, NULL), g_new(uint32_t, count),
        g_new(uint32_t, count),         .palette = {RGB(0x0072B2), RGB(0xD55E00), RGB(0x009E73)}};
    g_autoptr(GRand) random = g_rand_new_with_seed(count);
    for (size_t i = 0; i < count; i++) {
        uint32_t cluster = i % CLUSTERS;
        sample->x[i] = heaped(random, 0.3F * ((float)cluster - 1));
        sample->y[i] = heaped(random, cluster == 1 ? -0.25F : 0.2F);
        sample->z[i] = heaped(random, 0);
        sample->after[i] = cluster;
        sample->before[i] = i % 50 == 49 ? (cluster + 1) % CLUSTERS : cluster;
    }
    sample->cloud = (Cloud){
        sample->x,
        sample->y,
        sample->z,
        count,
        .projection = {.across = {area.width / 2, 0, 0, area.x + area.width / 2},
                       .down = {0, area.height / 2, 0, area.y + area.height / 2},
                       .depth = {0, 0, 1, 0},
                       .divisor = {0, 0, 0, 1}},
        .radius = 3.2F,
        .stroke = 1.5F,
        .backdrop = RGB(0xFFFFFF),
        .before = {sample->before, sample->palette, CLUSTERS},
        .after = {sample->after, sample->palette, CLUSTERS},
        .blend = 1,
        .swell = 1,
    };
    return sample;
}

void sample_use_every_effect(Sample *sample)
{
    sample->cloud.projection.divisor[2] = 0.2F;
    sample->cloud.haze = 0.4F;
    sample->cloud.grain = 0.3F;
    sample->cloud.blend = 0.7F;
    sample->cloud.swell = 1.6F;
    sample->palette[2].alpha = 60;
}

void sample_free(Sample *sample)
{
    memory_free(sample->x);
    memory_free(sample->y);
    memory_free(sample->z);
    g_free(sample->before);
    g_free(sample->after);
    g_free(sample);
}

Point random_place(GRand *random, const DrawList *list)
{
    float x = between(random, -20, (float)list->width + 20);
    return (Point){x, between(random, -20, (float)list->height + 20)};
}

static Bitmap noise_bitmap(DrawList *list, GRand *random)
{
    enum { WIDE = 19, HIGH = 5 };
    Colour *pixels = draw_list_alloc(list, sizeof *pixels * WIDE * HIGH);
    for (int i = 0; i < WIDE * HIGH; i++) {
        uint32_t bits = g_rand_int(random);
        pixels[i] = colour_fade((Colour)RGB(bits), bits >> 30 ? 1 : 0.5F);
    }
    return (Bitmap){pixels, WIDE, HIGH, id_new()};
}

static void draw_anything(DrawList *list, GRand *random, int kind)
{
    uint32_t bits = g_rand_int(random);
    Colour colour = colour_fade((Colour)RGB(bits), bits >> 30 ? 1 : 0.5F);
    Point a = random_place(random, list);
    Point b = random_place(random, list);
    float size = between(random, 8, 40);
    float width = between(random, 0.5F, 4);
    TextStyle style = {size, colour, bits % 3, .bold = bits & 16, .upright = bits & 32};
    Point kite[] = {a, {a.x + size, a.y - width}, {a.x + 3 * size, a.y + size}, {a.x, a.y + size}};
    switch (kind) {
    case 0:
        draw_rect(list, (Rect){a.x, a.y, 2 * size, size}, bits & 1 ? 3 * width : 0, colour);
        break;
    case 1:
        draw_disc(list, a, size / 2, colour);
        break;
    case 2:
        draw_ring(list, a, size, width, colour);
        break;
    case 3:
        draw_line(list, a, b, width, colour);
        break;
    case 4:
        draw_polygon(list, kite, G_N_ELEMENTS(kite), colour);
        break;
    case 5:
        draw_ellipse(list, (Ellipse){a, 2 * size, 5 * width, b.x}, colour_fade(colour, 0.3F), width,
                     colour);
        break;
    case 6:
        draw_dashes(list, a, b, width, colour);
        break;
    case 7:
        draw_image(list, (Rect){a.x, a.y, size, 3 * width}, noise_bitmap(list, random));
        break;
    default:
        draw_text(list, a, style, "Type \u22121.5 <&>");
    }
}

void draw_medley(DrawList *list, uint32_t seed, int count)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    for (int i = 0; i < count; i++) {
        if (i == count * 2 / 3)
            draw_clip(list,
                      rect_inset((Rect){0, 0, (float)list->width, (float)list->height}, 30.3F));
        draw_anything(list, random, i % 9);
    }
    draw_unclip(list);
}

void draw_nonsense(DrawList *list)
{
    const float wild[] = {NAN, INFINITY, -INFINITY, 3e38F, -3e38F, 1e20F, -1e10F, 1e6F};
    const Colour red = RGB(0xFF0000);
    const Point here = {20, 20};
    for (size_t i = 0; i < G_N_ELEMENTS(wild); i++) {
        Point far = {wild[i], 20};
        Point farther = {wild[i], wild[i]};
        draw_line(list, far, farther, 2, red);
        draw_disc(list, far, 5, red);
        draw_ring(list, farther, 5, 1, red);
        draw_ring(list, here, wild[i], 1, red);
        draw_rect(list, (Rect){wild[i], 0, 10, 10}, wild[i], red);
        draw_polygon(list, (Point[]){far, farther, {2 * wild[i], 0}}, 3, red);
        draw_ellipse(list, (Ellipse){farther, 9, 5, wild[i]}, red, 1, red);
        draw_dashes(list, far, farther, 2, red);
        draw_image(list, (Rect){wild[i], 0, 10, 10}, (Bitmap){&red, 1, 1, id_new()});
        draw_text(list, far, (TextStyle){.size = 14, red}, "far");
        draw_text(list, farther, (TextStyle){.size = wild[i], red, .upright = true}, "far");
    }
    draw_line(list, here, here, 0, red);
    draw_disc(list, here, NAN, red);
    draw_rect(list, (Rect){20, 20, -5, 5}, 0, red);
    draw_polygon(list, (Point[]){here, here, here}, 3, red);
    draw_polygon(list, (Point[]){here, {30, 30}, {40, 40}}, 3, red);
    draw_polygon(list, NULL, 0, red);
    draw_text(list, here, (TextStyle){.size = 14, red}, "");
    draw_text(list, here, (TextStyle){.size = 1e-30F, red}, "small");
    draw_text(list, here, (TextStyle){.size = 14, red, .max_width = 1}, "no room");
    draw_ellipse(list, (Ellipse){here, NAN, 5, 0}, red, 1, red);
    draw_image(list, (Rect){0, 0, 10, 10}, (Bitmap){0});
    draw_cloud(list, &(Cloud){0});
    draw_clip(list, (Rect){NAN, NAN, NAN, NAN});
    draw_disc(list, here, 5, red);
    draw_unclip(list);
}

float segment_distance(Point point, Point from, Point to)
{
    Point whole = {to.x - from.x, to.y - from.y};
    float along = ((point.x - from.x) * whole.x + (point.y - from.y) * whole.y) /
                  fmaxf(whole.x * whole.x + whole.y * whole.y, 1e-9F);
    along = CLAMP(along, 0, 1);
    return hypotf(point.x - mix(from.x, to.x, along), point.y - mix(from.y, to.y, along));
}

int pixel_difference(uint32_t a, uint32_t b)
{
    int most = 0;
    for (int shift = 0; shift < 24; shift += 8)
        most = MAX(most, abs((int)(a >> shift & 255) - (int)(b >> shift & 255)));
    return most;
}

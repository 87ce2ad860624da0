#include "scene/tree/picture.h"

#include "scene/panel/legend.h"
#include "util/id.h"

#include <math.h>

enum { MOST_LINES = 600, MOST_COLUMNS = 500, THEMES = 2 };

static size_t feature_count(const HeatMap *heat_map)
{
    return heat_map->outline->space->transformed.columns;
}

// One line of pixels, from the leaves `from` up to `to`.
static void paint_line(const HeatMap *heat_map, const Theme *theme, size_t from, size_t to,
                       Colour *pixels, size_t width)
{
    const Outline *outline = heat_map->outline;
    const Standardiser *overall = &outline->space->preparation.standardiser;
    size_t features = feature_count(heat_map);
    g_autofree double *sums = g_new0(double, features);
    for (size_t leaf = from; leaf < to; leaf++) {
        const double *values = matrix_row(outline->space->transformed, outline->rows[leaf]);
        for (size_t feature = 0; feature < features; feature++)
            sums[feature] += values[feature] - overall->means[feature];
    }
    for (size_t x = 0; x < width; x++) {
        size_t first = x * features / width;
        size_t end = (x + 1) * features / width;
        double deviations = 0;
        for (const size_t *at = heat_map->features + first; at < heat_map->features + end; at++) {
            double part = sums[*at] / overall->deviations[*at];
            deviations += isfinite(part) ? part : 0;
        }
        pixels[x] = heat_colour(theme, deviations / (double)((to - from) * (end - first)));
    }
}

// The key holds the theme and both ends of the leaves.
static void *make_bitmap(void *subject, size_t key)
{
    const HeatMap *heat_map = subject;
    size_t ends = heat_map->outline->tree->rows + 1;
    size_t from = key / THEMES / ends;
    size_t count = key / THEMES % ends - from;
    size_t height = MIN(count, MOST_LINES);
    size_t width = MIN(feature_count(heat_map), MOST_COLUMNS);
    Colour *pixels = g_new(Colour, width * height);
    for (size_t y = 0; y < height; y++)
        paint_line(heat_map, theme_get(key % THEMES), from + y * count / height,
                   from + (y + 1) * count / height, pixels + y * width, width);
    Bitmap *bitmap = g_atomic_rc_box_new(Bitmap);
    *bitmap = (Bitmap){pixels, (int)width, (int)height, id_new()};
    return bitmap;
}

static void free_pixels(void *bitmap)
{
    g_free((void *)((Bitmap *)bitmap)->pixels);
}

static void unref_bitmap(void *bitmap)
{
    g_atomic_rc_box_release_full(bitmap, free_pixels);
}

// Features that rise together have loading arrows that point the same way.
static int by_angle_of_loading(const void *a, const void *b, void *data)
{
    const Space *space = data;
    const double *across = matrix_row(space->preparation.components, 0);
    const double *up = matrix_row(space->preparation.components, 1);
    size_t one = *(const size_t *)a;
    size_t other = *(const size_t *)b;
    double gap = atan2(across[one], up[one]) - atan2(across[other], up[other]);
    return (gap > 0) - (gap < 0);
}

void heat_map_init(HeatMap *heat_map, const Outline *outline)
{
    static const MemoType bitmaps = {
        .make = make_bitmap, .ref = g_atomic_rc_box_acquire, .unref = unref_bitmap};
    heat_map->outline = outline;
    size_t count = feature_count(heat_map);
    heat_map->features = g_new(size_t, count);
    for (size_t feature = 0; feature < count; feature++)
        heat_map->features[feature] = feature;
    if (count > MOST_NAMED_FEATURES)
        g_qsort_with_data(heat_map->features, (int)count, sizeof(size_t), by_angle_of_loading,
                          (void *)outline->space);
    memo_init(&heat_map->images, &bitmaps, heat_map);
}

void heat_map_clear(HeatMap *heat_map)
{
    memo_clear(&heat_map->images);
    g_free(heat_map->features);
}

Bitmap heat_map_bitmap(HeatMap *heat_map, const Canvas *canvas, size_t from, size_t to)
{
    size_t leaves = from * (heat_map->outline->tree->rows + 1) + to;
    Bitmap *bitmap = memo_get(&heat_map->images, leaves * THEMES + canvas->view.theme);
    draw_list_keep(canvas->list, bitmap, unref_bitmap);
    return *bitmap;
}

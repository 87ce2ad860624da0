// Clouds on the CPU, against a painter that sorts every point and draws each x in full, and
// crowds against the densities that they were drawn from.
#include "render/cloud.h"
#include "../util/baseline.h"
#include "pictures.h"

#include <math.h>
#include <stdlib.h>

enum {
    WIDTH = 203,
    HEIGHT = 150,
    PIXELS = WIDTH * HEIGHT,
    MODEST = 301,
    DENSE = 2 * DENSE_COUNT + 11
};

static const Rect AREA = {0, 0, WIDTH, HEIGHT};
static const Colour PAPER = RGB(0xFFFFFF);

static Image render(CpuRenderer *renderer, const Cloud *cloud)
{
    g_autoptr(DrawList) list = draw_list_new();
    draw_list_begin(list, WIDTH, HEIGHT, cloud->backdrop);
    draw_cloud(list, cloud);
    return cpu_render(renderer, list);
}

typedef struct {
    Point middle;
    Colour colour;
    float scale, order;
} Dab;

static Dab dab_of(const Cloud *cloud, size_t row)
{
    float position[] = {cloud->x[row], cloud->y[row], cloud->z[row]};
    float depth = projection_row(cloud->projection.depth, position);
    uint32_t before = cloud->before.index[row];
    uint32_t after = cloud->after.index[row];
    Colour plain =
        colour_mix(cloud->before.palette[before], cloud->after.palette[after], cloud->blend);
    float speck = (float)((uint32_t)row * LOT_FACTOR >> 8 & 255) / 256;
    Colour hazed =
        colour_mix(plain, cloud->backdrop, cloud->haze * (depth + 1) / 2 + cloud->grain * speck);
    hazed.alpha = plain.alpha;
    float scale = before == after ? 1 : cloud->swell;
    return (Dab){project(&cloud->projection, position), hazed, scale,
                 (plain.alpha < 128 ? 0.0F : 8.0F) + (scale > 1 ? 4.0F : 0.0F) - depth};
}

static int compare_dabs(const void *a, const void *b)
{
    float difference = ((const Dab *)a)->order - ((const Dab *)b)->order;
    return (difference > 0) - (difference < 0);
}

static void paint_dab(Colour *picture, const Cloud *cloud, Dab dab)
{
    float radius = cloud->radius * dab.scale;
    Point low = {dab.middle.x - radius, dab.middle.y - radius};
    Point high = {dab.middle.x + radius, dab.middle.y + radius};
    for (int y = MAX((int)low.y - 4, 0); y < MIN((int)high.y + 4, HEIGHT); y++) {
        for (int x = MAX((int)low.x - 4, 0); x < MIN((int)high.x + 4, WIDTH); x++) {
            Point at = {(float)x + 0.5F, (float)y + 0.5F};
            float distance =
                fminf(segment_distance(at, low, high),
                      segment_distance(at, (Point){low.x, high.y}, (Point){high.x, low.y}));
            float covered = confine(cloud->stroke * dab.scale / 2 + 0.5F - distance, 0, 1);
            Colour *pixel = &picture[y * WIDTH + x];
            *pixel = colour_mix(*pixel, dab.colour, covered * (float)dab.colour.alpha / 255);
        }
    }
}

static int pixels_unlike_painter(const Cloud *cloud, int tolerance)
{
    g_autofree Dab *dabs = g_new(Dab, cloud->count);
    for (size_t row = 0; row < cloud->count; row++)
        dabs[row] = dab_of(cloud, row);
    qsort(dabs, cloud->count, sizeof *dabs, compare_dabs);
    g_autofree Colour *picture = g_new(Colour, PIXELS);
    for (int i = 0; i < PIXELS; i++)
        picture[i] = PAPER;
    for (size_t row = 0; row < cloud->count; row++)
        paint_dab(picture, cloud, dabs[row]);

    g_autoptr(CpuRenderer) renderer = cpu_renderer_new();
    Image image = render(renderer, cloud);
    int count = 0;
    for (int i = 0; i < PIXELS; i++)
        count += pixel_difference(image.pixels[i], pixel_of(picture[i])) > tolerance;
    return count;
}

static void modest_cloud_is_painted_back_to_front(void)
{
    g_autoptr(Sample) sample = sample_new(MODEST, rect_inset(AREA, -40));
    sample_use_every_effect(sample);
    g_assert_cmpint(pixels_unlike_painter(&sample->cloud, 3), ==, 0);
}

static void palette_may_be_long(void)
{
    g_autoptr(Sample) sample = sample_new(MODEST, AREA);
    Colour palette[MODEST];
    for (uint32_t row = 0; row < MODEST; row++) {
        palette[row] = (Colour)RGB(row * 54321);
        sample->after[row] = row;
    }
    sample->cloud.after.palette = palette;
    sample->cloud.after.palette_size = MODEST;
    g_assert_cmpint(pixels_unlike_painter(&sample->cloud, 3), ==, 0);
}

static void pile_up(Sample *sample, float x)
{
    for (size_t row = 0; row < sample->cloud.count; row++) {
        sample->x[row] = x;
        sample->y[row] = sample->z[row] = 0;
        sample->before[row] = sample->after[row] = 0;
    }
    sample->cloud.stroke = 3;
}

static void assert_middle_is(const Sample *sample, Colour colour)
{
    g_autoptr(CpuRenderer) renderer = cpu_renderer_new();
    Image image = render(renderer, &sample->cloud);
    g_assert_cmphex(image.pixels[HEIGHT / 2 * WIDTH + WIDTH / 2], ==, pixel_of(colour));
}

static Pixel pixel_at(const Sample *sample, int x, int y)
{
    g_autoptr(CpuRenderer) renderer = cpu_renderer_new();
    return render(renderer, &sample->cloud).pixels[y * WIDTH + x];
}

static void a_lone_row_of_a_dense_cloud_shows(void)
{
    g_autoptr(Sample) sample = sample_new(DENSE, AREA);
    const size_t rows[] = {0, 4097, DENSE - 1};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        pile_up(sample, -0.5F);
        sample->x[rows[i]] = 0;
        Pixel lone = pixel_at(sample, WIDTH / 2, HEIGHT / 2);
        g_assert_cmpint(pixel_difference(lone, pixel_of(PAPER)), >, 50);
    }
}

// The mean of one channel over some columns of the picture, in its middle rows.
static double mean_channel(Image image, int left, int right, int shift)
{
    enum { ROWS = 40 };
    double sum = 0;
    for (int y = (HEIGHT - ROWS) / 2; y < (HEIGHT + ROWS) / 2; y++)
        for (int x = left; x < right; x++)
            sum += image.pixels[y * WIDTH + x] >> shift & 255;
    return sum / (ROWS * (right - left));
}

// One flat cluster, in stripes that each have twice the rows of the one before.
static void denser_parts_stand_out_more_in_either_theme(void)
{
    enum { STRIPES = 7, STRIPE_WIDTH = WIDTH / STRIPES };
    g_autoptr(Sample) sample = sample_new(1000000, AREA);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    pile_up(sample, 0);
    for (size_t row = 0; row < sample->cloud.count; row++) {
        guint stripe = g_bit_storage(g_rand_int_range(random, 1, 1 << STRIPES)) - 1;
        sample->x[row] = (float)(2 * (stripe + g_rand_double(random)) / STRIPES - 1);
        sample->y[row] = (float)g_rand_double_range(random, -1, 1);
    }
    g_autoptr(CpuRenderer) renderer = cpu_renderer_new();
    for (int paper = 0; paper <= 255; paper += 255) {
        sample->cloud.backdrop = (Colour){paper, paper, paper, 255};
        Image image = render(renderer, &sample->cloud);
        double last = 0;
        for (int left = 0; left < STRIPES * STRIPE_WIDTH; left += STRIPE_WIDTH) {
            double apart = fabs(mean_channel(image, left + 6, left + STRIPE_WIDTH - 6, 8) - paper);
            g_assert_cmpfloat(apart, >, last + 3);
            last = apart;
        }
    }
}

static void a_near_crowd_veils_a_far_one_without_hiding_it(void)
{
    g_autoptr(Sample) sample = sample_new(DENSE, AREA);
    sample->palette[0] = (Colour)RGB(0xFF0000);
    sample->palette[1] = (Colour)RGB(0x0000FF);
    pile_up(sample, 0);
    for (size_t row = 0; row < DENSE; row++) {
        sample->before[row] = sample->after[row] = row % 2;
        sample->z[row] = row % 2 ? 0.15F : -0.15F;
    }
    Pixel mixed = pixel_at(sample, WIDTH / 2, HEIGHT / 2);
    uint32_t paper = mixed >> 8 & 255, red = (mixed >> 16 & 255) - paper,
             blue = (mixed & 255) - paper;
    g_assert_cmpuint(red, >, 3 * blue);
    g_assert_cmpuint(red, <, 12 * blue);
}

static void more_rows_never_make_the_picture_jump(void)
{
    g_autoptr(Sample) sample = sample_new(DENSE, AREA);
    sample->cloud.radius = 1.8F;
    sample->cloud.stroke = 1;
    g_autoptr(CpuRenderer) fewer = cpu_renderer_new();
    g_autoptr(CpuRenderer) more = cpu_renderer_new();
    for (size_t count = MODEST_COUNT * 9 / 10; count < DENSE_COUNT * 11 / 10;) {
        sample->cloud.count = count;
        Image before = render(fewer, &sample->cloud);
        sample->cloud.count = count += count / 30;
        Image after = render(more, &sample->cloud);
        double change = 0;
        for (int i = 0; i < PIXELS; i++)
            change += pixel_difference(before.pixels[i], after.pixels[i]);
        g_assert_cmpfloat(change / PIXELS, <, 7); // of 255
    }
}

static void zooming_into_a_crowd_brings_the_crosses_back(void)
{
    g_autoptr(Sample) sample = sample_new(DENSE, rect_inset(AREA, -3000));
    g_assert_cmpint(pixels_unlike_painter(&sample->cloud, 32), <, PIXELS / 200);
}

// As a mixture colours its rows, each by its own blend.
static void a_crowd_may_have_thousands_of_colours(void)
{
    enum { COLOURS = 5000 };
    g_autoptr(Sample) sample = sample_new(DENSE, AREA);
    g_autofree Colour *palette = g_new(Colour, COLOURS);
    for (int i = 0; i < COLOURS; i++)
        palette[i] = colour_mix((Colour)RGB(0xFF0000), (Colour)RGB(0x0000FF), (float)i / COLOURS);
    for (size_t row = 0; row < DENSE; row++)
        sample->after[row] = (uint32_t)((sample->x[row] + 1) / 2 * COLOURS);
    sample->cloud.after.palette = palette;
    sample->cloud.after.palette_size = COLOURS;
    g_autoptr(CpuRenderer) renderer = cpu_renderer_new();
    Image image = render(renderer, &sample->cloud);
    for (int x = WIDTH * 3 / 10; x < WIDTH * 7 / 10; x++) {
        double green = mean_channel(image, x, x + 1, 8); // the paper's alone
        double red = mean_channel(image, x, x + 1, 16) - green;
        double blue = mean_channel(image, x, x + 1, 0) - green;
        g_assert_cmpfloat_with_epsilon(blue / (red + blue), (x + 0.5) / WIDTH, 0.02);
    }
}

static void changed_points_rise_and_backdrops_sink(void)
{
    g_autoptr(Sample) sample = sample_new(MODEST, AREA);
    pile_up(sample, 0);
    sample->z[7] = 1;
    sample->after[7] = 1;
    assert_middle_is(sample, sample->palette[0]);
    sample->cloud.swell = 1.1F;
    assert_middle_is(sample, sample->palette[1]);
    sample->cloud.swell = 1;
    sample->palette[0].alpha = 127;
    assert_middle_is(sample, sample->palette[1]);
}

static bool middle_is_red(const Sample *sample)
{
    Pixel middle = pixel_at(sample, WIDTH / 2, HEIGHT / 2);
    return (middle >> 16 & 255) > 2 * (middle & 255);
}

static void changed_points_and_backdrops_in_a_crowd(void)
{
    g_autoptr(Sample) sample = sample_new(DENSE, AREA);
    pile_up(sample, 0);
    for (size_t row = 0; row < DENSE; row += 8)
        sample->after[row] = 1;
    g_assert_false(middle_is_red(sample));
    sample->cloud.swell = 1.7F;
    g_assert_true(middle_is_red(sample));

    pile_up(sample, 0);
    sample->cloud.swell = 1;
    sample->z[7] = 1;
    sample->after[7] = 1;
    sample->palette[0].alpha = 127;
    g_assert_true(middle_is_red(sample));
}

static void unplaceable_points_are_skipped(void)
{
    for (int dense = 0; dense < 2; dense++) {
        g_autoptr(Sample) sample = sample_new(dense ? DENSE : MODEST, AREA);
        pile_up(sample, NAN);
        assert_middle_is(sample, PAPER);

        // Behind the eye, where the signs cancel and they would land in the middle.
        pile_up(sample, 0);
        sample->cloud.projection.across[3] *= -1;
        sample->cloud.projection.down[3] *= -1;
        sample->cloud.projection.divisor[3] *= -1;
        assert_middle_is(sample, PAPER);
    }
}

static void equal_depths_favour_no_cluster(void)
{
    const size_t counts[] = {MODEST_COUNT, 300000};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        g_autoptr(Sample) sample = sample_new(counts[i], rect_inset(AREA, -60));
        sample->palette[0] = (Colour)RGB(0xFF0000);
        sample->palette[1] = (Colour)RGB(0x0000FF);
        for (size_t row = 0; row < counts[i]; row++) {
            sample->z[row] = 0;
            sample->before[row] = sample->after[row] = row < counts[i] / 2;
        }
        g_autoptr(CpuRenderer) renderer = cpu_renderer_new();
        Image image = render(renderer, &sample->cloud);
        double red_over_blue = 0;
        for (int pixel = 0; pixel < PIXELS; pixel++)
            red_over_blue +=
                (int)(image.pixels[pixel] >> 16 & 255) - (int)(image.pixels[pixel] & 255);
        g_assert_cmpfloat_with_epsilon(red_over_blue / PIXELS / 255, 0, 0.08);
    }
}

static char *checksum_of_busy_picture(void)
{
    g_autoptr(Sample) sample = sample_new(800000, rect_inset(AREA, -60));
    sample_use_every_effect(sample);
    g_autoptr(DrawList) list = draw_list_new();
    draw_list_begin(list, WIDTH, HEIGHT, PAPER);
    draw_cloud(list, &sample->cloud);
    draw_medley(list, 0, 60);
    g_autoptr(CpuRenderer) renderer = cpu_renderer_new();
    return g_compute_checksum_for_data(G_CHECKSUM_MD5, (uint8_t *)cpu_render(renderer, list).pixels,
                                       PIXELS * sizeof(Pixel));
}

static void threads_and_instruction_sets_change_no_pixel(void)
{
    assert_same_on_the_baseline(checksum_of_busy_picture);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cloud/modest-cloud-is-painted-back-to-front",
                    modest_cloud_is_painted_back_to_front);
    g_test_add_func("/cloud/palette-may-be-long", palette_may_be_long);
    g_test_add_func("/cloud/denser-parts-stand-out-more-in-either-theme",
                    denser_parts_stand_out_more_in_either_theme);
    g_test_add_func("/cloud/a-near-crowd-veils-a-far-one-without-hiding-it",
                    a_near_crowd_veils_a_far_one_without_hiding_it);
    g_test_add_func("/cloud/more-rows-never-make-the-picture-jump",
                    more_rows_never_make_the_picture_jump);
    g_test_add_func("/cloud/zooming-into-a-crowd-brings-the-crosses-back",
                    zooming_into_a_crowd_brings_the_crosses_back);
    g_test_add_func("/cloud/a-crowd-may-have-thousands-of-colours",
                    a_crowd_may_have_thousands_of_colours);
    g_test_add_func("/cloud/changed-points-and-backdrops-in-a-crowd",
                    changed_points_and_backdrops_in_a_crowd);
    g_test_add_func("/cloud/a-lone-row-of-a-dense-cloud-shows", a_lone_row_of_a_dense_cloud_shows);
    g_test_add_func("/cloud/changed-points-rise-and-backdrops-sink",
                    changed_points_rise_and_backdrops_sink);
    g_test_add_func("/cloud/unplaceable-points-are-skipped", unplaceable_points_are_skipped);
    g_test_add_func("/cloud/equal-depths-favour-no-cluster", equal_depths_favour_no_cluster);
    g_test_add_func("/cloud/threads-and-instruction-sets-change-no-pixel",
                    threads_and_instruction_sets_change_no_pixel);
    return g_test_run();
}

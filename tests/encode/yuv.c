#include "encode/video.h"

enum { WIDEST = 300, UNTOUCHED = 77 };

typedef struct {
    double y, cb, cr;
} Yuv;

// As Recommendation BT.601 defines it.
static Yuv reference(uint32_t pixel, bool full_range)
{
    double red = (pixel >> 16 & 255) / 255.0, green = (pixel >> 8 & 255) / 255.0,
           blue = (pixel & 255) / 255.0;
    double y = 0.299 * red + 0.587 * green + 0.114 * blue;
    double span = full_range ? 255 : 224;
    return (Yuv){full_range ? 255 * y : 16 + 219 * y, 128 + span * (blue - y) / 1.772,
                 128 + span * (red - y) / 1.402};
}

static void assert_converts(uint32_t *pixels, int width, bool full_range)
{
    const double rounding = 0.56;
    uint8_t y[2][WIDEST + 1], cb[WIDEST], cr[WIDEST];
    y[1][width] = cb[width / 2] = cr[width / 2] = UNTOUCHED;
    SIMD_PICK(yuv_kernels)
        ->convert((Image){pixels, width, 2}, full_range, (uint8_t *[]){(uint8_t *)y, cb, cr},
                  (int[]){WIDEST + 1, WIDEST, WIDEST});
    for (int square = 0; square < width / 2; square++) {
        Yuv sum = {0};
        for (int corner = 0; corner < 4; corner++) {
            int row = corner / 2, column = 2 * square + corner % 2;
            Yuv exact = reference(pixels[row * width + column], full_range);
            g_assert_cmpfloat_with_epsilon(y[row][column], exact.y, rounding);
            sum.cb += exact.cb;
            sum.cr += exact.cr;
        }
        g_assert_cmpfloat_with_epsilon(cb[square], sum.cb / 4, rounding);
        g_assert_cmpfloat_with_epsilon(cr[square], sum.cr / 4, rounding);
    }
    g_assert_true(y[1][width] == UNTOUCHED && cb[width / 2] == UNTOUCHED &&
                  cr[width / 2] == UNTOUCHED);
}

static void test_random_rows_of_every_width(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int width = 2; width <= WIDEST; width += 2) {
        g_autofree uint32_t *pixels = g_new(uint32_t, 2 * width);
        for (int i = 0; i < 2 * width; i++)
            pixels[i] = g_rand_int(random) | 0xFF000000;
        assert_converts(pixels, width, true);
        assert_converts(pixels, width, false);
    }
}

static void test_pure_colours_do_not_overflow(void)
{
    uint32_t pixels[2 * WIDEST];
    for (int corner = 0; corner < 8; corner++) {
        for (int i = 0; i < 2 * WIDEST; i++)
            pixels[i] = 0xFF000000 | (corner & 4 ? 0xFF0000 : 0) | (corner & 2 ? 0xFF00 : 0) |
                        (corner & 1 ? 0xFF : 0);
        assert_converts(pixels, WIDEST, true);
        assert_converts(pixels, WIDEST, false);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/yuv/random-rows-of-every-width", test_random_rows_of_every_width);
    g_test_add_func("/yuv/pure-colours-do-not-overflow", test_pure_colours_do_not_overflow);
    return g_test_run();
}

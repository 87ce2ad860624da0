// The rasteriser's shapes and text, against geometry.
#include "pictures.h"

#include <math.h>

enum { SIDE = 64, SAMPLES = 8 };

static const Colour BLACK = RGB(0x000000);
static const Colour WHITE = RGB(0xFFFFFF);

// White on black, so that a pixel's value is its coverage.
static DrawList *list_new(int width, int height)
{
    DrawList *list = draw_list_new();
    draw_list_begin(list, width, height, BLACK);
    return list;
}

static double coverage(Image image, int x, int y)
{
    return (image.pixels[y * image.width + x] & 255) / 255.0;
}

typedef struct {
    double area, x, y; // and the centre of that area
} Blot;

static Blot blot_of(const DrawList *list)
{
    g_autoptr(CpuRenderer) renderer = cpu_renderer_new();
    Image image = cpu_render(renderer, list);
    Blot sum = {0};
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++) {
            double ink = coverage(image, x, y);
            sum = (Blot){sum.area + ink, sum.x + ink * (x + 0.5), sum.y + ink * (y + 0.5)};
        }
    }
    return (Blot){sum.area, sum.x / sum.area, sum.y / sum.area};
}

typedef struct {
    Point a, b, c;
    float size;
} Shape;

typedef bool Contains(Shape shape, Point point);

static bool line_contains(Shape shape, Point point)
{
    return segment_distance(point, shape.a, shape.b) < shape.size / 2;
}

static bool ring_contains(Shape shape, Point point)
{
    return fabsf(segment_distance(point, shape.a, shape.a) - 20) < shape.size / 2;
}

static bool rect_of_shape_contains(Shape shape, Point point)
{
    Point core = {CLAMP(point.x, shape.a.x, shape.a.x + 20),
                  CLAMP(point.y, shape.a.y, shape.a.y + 9)};
    return segment_distance(point, core, core) < shape.size;
}

static bool is_left_of(Point point, Point from, Point to)
{
    return (to.x - from.x) * (point.y - from.y) < (to.y - from.y) * (point.x - from.x);
}

static bool triangle_contains(Shape shape, Point point)
{
    bool side = is_left_of(point, shape.a, shape.b);
    return is_left_of(point, shape.b, shape.c) == side &&
           is_left_of(point, shape.c, shape.a) == side;
}

// Compares each pixel with the share of its samples that are inside, and starts a new picture.
static void assert_covers(DrawList *list, Shape shape, Contains *contains, double tolerance)
{
    g_autoptr(CpuRenderer) renderer = cpu_renderer_new();
    Image image = cpu_render(renderer, list);
    for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
        int x = pixel % SIDE;
        int y = pixel / SIDE;
        double inside = 0;
        for (int row = 0; row < SAMPLES; row++)
            for (int column = 0; column < SAMPLES; column++)
                inside += contains(shape, (Point){(float)x + ((float)column + 0.5F) / SAMPLES,
                                                  (float)y + ((float)row + 0.5F) / SAMPLES});
        g_assert_cmpfloat_with_epsilon(coverage(image, x, y), inside / SAMPLES / SAMPLES,
                                       tolerance);
    }
    draw_list_begin(list, SIDE, SIDE, BLACK);
}

static void shapes_cover_their_areas(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(DrawList) list = list_new(SIDE, SIDE);
    for (int round = 0; round < 20; round++) {
        Shape shape = {random_place(random, list), random_place(random, list),
                       random_place(random, list), (float)g_rand_double_range(random, 1.5, 9)};
        draw_line(list, shape.a, shape.b, shape.size, WHITE);
        assert_covers(list, shape, line_contains, 0.13);
        draw_ring(list, shape.a, 20, shape.size, WHITE);
        assert_covers(list, shape, ring_contains, 0.13);
        draw_rect(list, rect_inset((Rect){shape.a.x, shape.a.y, 20, 9}, -shape.size), shape.size,
                  WHITE);
        assert_covers(list, shape, rect_of_shape_contains, 0.13);
        draw_polygon(list, (Point[]){shape.a, shape.b, shape.c}, 3, WHITE);
        assert_covers(list, shape, triangle_contains, 0.3); // a corner's pixel is only estimated
        shape.b = shape.a;
        draw_line(list, shape.a, shape.b, shape.size, WHITE);
        assert_covers(list, shape, line_contains, 0.13);
    }
}

static void thin_shapes_fade_as_their_areas_do(void)
{
    g_autoptr(DrawList) line = list_new(SIDE, SIDE);
    draw_line(line, (Point){-9, 10.3F}, (Point){99, 10.3F}, 0.25F, WHITE);
    g_autoptr(DrawList) bar = list_new(SIDE, SIDE);
    draw_rect(bar, (Rect){20.9F, 0, 0.25F, SIDE}, 0, WHITE);
    g_autoptr(DrawList) sliver = list_new(SIDE, SIDE);
    draw_polygon(sliver, (Point[]){{0, 5}, {SIDE, 9}, {SIDE, 9.25F}, {0, 5.25F}}, 4, WHITE);
    g_assert_cmpfloat_with_epsilon(blot_of(line).area, SIDE * 0.25, 0.5);
    g_assert_cmpfloat_with_epsilon(blot_of(bar).area, SIDE * 0.25, 0.5);
    g_assert_cmpfloat_with_epsilon(blot_of(sliver).area, SIDE * 0.25, 0.5);
}

static void far_ends_do_not_move_what_shows(void)
{
    g_autoptr(DrawList) list = list_new(SIDE, SIDE);
    Shape shape = {{-99, -99}, {99, 99}, {-99, 99}, 3};
    draw_line(list, (Point){-1e9F, -1e9F}, (Point){1e9F, 1e9F}, shape.size, WHITE);
    assert_covers(list, shape, line_contains, 0.13);
    draw_polygon(list, (Point[]){{-1e9F, -1e9F}, {1e9F, 1e9F}, {-1e9F, 1e9F}}, 3, WHITE);
    assert_covers(list, shape, triangle_contains, 0.13);
}

static void nonsense_draws_nothing(void)
{
    g_autoptr(DrawList) list = list_new(SIDE, SIDE);
    draw_list_begin(list, SIDE, SIDE, WHITE);
    draw_nonsense(list);
    g_assert_cmpfloat(blot_of(list).area, ==, SIDE * SIDE);
}

static void translucent_paint_stays_within_the_clip(void)
{
    g_autoptr(DrawList) list = list_new(SIDE, SIDE);
    draw_clip(list, (Rect){3, 5, 41, 20});
    draw_rect(list, (Rect){-1e30F, -1e30F, 2e30F, 2e30F}, 0, (Colour){255, 0, 100, 51});
    g_autoptr(CpuRenderer) renderer = cpu_renderer_new();
    Image image = cpu_render(renderer, list);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            g_assert_cmphex(image.pixels[y * SIDE + x], ==,
                            x >= 3 && x < 44 && y >= 5 && y < 25 ? 0xFF330014 : 0xFF000000);
}

static Blot text_blot(Point at, TextStyle style, const char *text)
{
    g_autoptr(DrawList) list = list_new(200, 200);
    style.colour = WHITE;
    draw_text(list, at, style, text);
    return blot_of(list);
}

static void text_glides_without_changing_weight(void)
{
    for (int upright = 0; upright < 2; upright++) {
        TextStyle style = {.size = 13.3F, .align = ALIGN_CENTRE, .upright = upright};
        Blot still = text_blot((Point){100, 100}, style, "PC1 26%");
        for (int step = 1; step < 20; step++) {
            float shift = (float)step * 0.07F;
            Blot moved = text_blot((Point){100 + shift, 100 - shift}, style, "PC1 26%");
            g_assert_cmpfloat_with_epsilon(moved.x - still.x, shift, 0.27);
            g_assert_cmpfloat_with_epsilon(still.y - moved.y, shift, 0.27);
            g_assert_cmpfloat_with_epsilon(moved.area / still.area, 1, 0.01);
        }
    }
}

static void a_capital_is_centred_at_any_size(void)
{
    const float sizes[] = {9, 14.5F, 90, 180};
    double area_of_one_em = text_blot((Point){50, 50}, (TextStyle){.size = 50}, "H").area / 50 / 50;
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(sizes); i++) {
        TextStyle style = {.size = sizes[i / 2], .align = ALIGN_CENTRE, .upright = i % 2};
        Blot blot = text_blot((Point){100, 100}, style, "H");
        g_assert_cmpfloat_with_epsilon(blot.x, 100, 0.6);
        g_assert_cmpfloat_with_epsilon(blot.y, 100, 0.6);
        g_assert_cmpfloat_with_epsilon(blot.area / style.size / style.size / area_of_one_em, 1,
                                       0.01);
    }
}

// The text sizes fill the atlas several times over, as resizing a window does.
static void earlier_frames_leave_no_trace(void)
{
    g_autoptr(CpuRenderer) used = cpu_renderer_new();
    g_autoptr(DrawList) list = draw_list_new();
    for (int frame = 0; frame < 60; frame++) {
        draw_list_begin(list, frame * 37 % 200, frame * 53 % 150, BLACK);
        draw_medley(list, frame, 30);
        draw_text(list, (Point){-50, 50}, (TextStyle){.size = 600 + (float)frame, WHITE}, "W");
        g_autoptr(CpuRenderer) fresh = cpu_renderer_new();
        Image image = cpu_render(used, list);
        Image expected = cpu_render(fresh, list);
        size_t size = sizeof *image.pixels * list->width * list->height;
        g_assert_cmpmem(image.pixels, size, expected.pixels, size);
    }
}

static void ellipses_have_their_areas_and_even_outlines(void)
{
    Ellipse ellipse = {{31.3F, 32.6F}, 25, 10, (float)G_PI / 4};
    g_autoptr(DrawList) filled = list_new(SIDE, SIDE);
    draw_ellipse(filled, ellipse, WHITE, 0, WHITE);
    g_assert_cmpfloat_with_epsilon(blot_of(filled).area, G_PI * 25 * 10, 8);
    g_autoptr(CpuRenderer) renderer = cpu_renderer_new();
    g_assert_cmpfloat(coverage(cpu_render(renderer, filled), 46, 47), ==, 1);

    g_autoptr(DrawList) outlined = list_new(SIDE, SIDE);
    draw_ellipse(outlined, ellipse, (Colour){0}, 3, colour_fade(WHITE, 0.5F));
    double perimeter = G_PI * (3 * (25 + 10) - sqrt((3 * 25 + 10) * (25 + 3 * 10))); // Ramanujan's
    Blot blot = blot_of(outlined);
    g_assert_cmpfloat_with_epsilon(blot.area, perimeter * 3 / 2, 2);
    g_assert_cmpfloat_with_epsilon(blot.x, ellipse.centre.x, 0.05);
    Image image = cpu_render(renderer, outlined);
    for (int i = 0; i < SIDE * SIDE; i++)
        g_assert_cmpuint(image.pixels[i] & 255, <=, 129);

    g_autoptr(DrawList) flattened = list_new(SIDE, SIDE);
    ellipse.minor = 0;
    draw_ellipse(flattened, ellipse, (Colour){0}, 2, WHITE);
    g_assert_cmpfloat_with_epsilon(blot_of(flattened).area, 50 * 2.4, 10);
}

static void dashes_are_half_the_line(void)
{
    g_autoptr(DrawList) list = list_new(SIDE, SIDE);
    draw_dashes(list, (Point){4, 20}, (Point){59, 20}, 2, WHITE);
    g_assert_cmpfloat_with_epsilon(blot_of(list).area, 55 + 5 * G_PI, 3); // with round ends
}

static void images_enlarge_to_squares_and_reduce_to_means(void)
{
    enum { SQUARES = 4 };
    Colour board[SQUARES * SQUARES];
    for (int i = 0; i < SQUARES * SQUARES; i++)
        board[i] = (i / SQUARES + i) % 2 ? WHITE : BLACK;
    Bitmap bitmap = {board, SQUARES, SQUARES, 1};
    g_autoptr(CpuRenderer) renderer = cpu_renderer_new();
    g_autoptr(DrawList) large = list_new(SIDE, SIDE);
    draw_image(large, (Rect){-10, 0, 80, 80}, bitmap);
    Image image = cpu_render(renderer, large);
    for (int i = 0; i < SIDE * SIDE; i++)
        g_assert_cmpfloat(coverage(image, i % SIDE, i / SIDE), ==,
                          ((i % SIDE + 10) / 20 + i / SIDE / 20) % 2);

    g_autoptr(DrawList) small = list_new(SIDE, SIDE);
    draw_image(small, (Rect){3, 3, 2, 2}, bitmap);
    g_assert_cmpfloat_with_epsilon(coverage(cpu_render(renderer, small), 4, 4), 0.5, 0.01);

    // The same place, and new pixels.
    board[SQUARES * SQUARES - 1] = WHITE;
    bitmap.id++;
    g_autoptr(DrawList) changed = list_new(SIDE, SIDE);
    draw_image(changed, (Rect){3, 3, 2, 2}, bitmap);
    g_assert_cmpfloat_with_epsilon(coverage(cpu_render(renderer, changed), 4, 4), 0.75, 0.01);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cpu/shapes-cover-their-areas", shapes_cover_their_areas);
    g_test_add_func("/cpu/thin-shapes-fade-as-their-areas-do", thin_shapes_fade_as_their_areas_do);
    g_test_add_func("/cpu/far-ends-do-not-move-what-shows", far_ends_do_not_move_what_shows);
    g_test_add_func("/cpu/nonsense-draws-nothing", nonsense_draws_nothing);
    g_test_add_func("/cpu/translucent-paint-stays-within-the-clip",
                    translucent_paint_stays_within_the_clip);
    g_test_add_func("/cpu/text-glides-without-changing-weight",
                    text_glides_without_changing_weight);
    g_test_add_func("/cpu/a-capital-is-centred-at-any-size", a_capital_is_centred_at_any_size);
    g_test_add_func("/cpu/earlier-frames-leave-no-trace", earlier_frames_leave_no_trace);
    g_test_add_func("/cpu/ellipses-have-their-areas-and-even-outlines",
                    ellipses_have_their_areas_and_even_outlines);
    g_test_add_func("/cpu/dashes-are-half-the-line", dashes_are_half_the_line);
    g_test_add_func("/cpu/images-enlarge-to-squares-and-reduce-to-means",
                    images_enlarge_to_squares_and_reduce_to_means);
    return g_test_run();
}

// Pictures as data, and rows that are pictures.
#include "fixture.h"
#include "reference.h"
#include "render/png.h"

enum { WIDTH = 8, HEIGHT = 5, K = 3, SIDE = 8, FEATURES = SIDE * SIDE, IMAGES = 60 };

static Scene *photograph_scene(const Method *method)
{
    uint32_t pixels[WIDTH * HEIGHT];
    for (uint32_t i = 0; i < WIDTH * HEIGHT; i++)
        pixels[i] = 0xFF000000 | (i % WIDTH * 35) << 16 | (i / WIDTH * 50) << 8 | (i * i % 97);
    g_autoptr(GBytes) png = png_encode((Image){pixels, WIDTH, HEIGHT}, WIDTH, false, NULL);
    write_bytes("small.png", g_bytes_get_data(png, NULL), g_bytes_get_size(png));
    return fixture_scene(fixture_recipe("small.png", K), method);
}

static void assert_has_levels(Colour colour, const double *levels)
{
    g_assert_cmpint(colour.red, ==, lround(levels[0]));
    g_assert_cmpint(colour.green, ==, lround(levels[1]));
    g_assert_cmpint(colour.blue, ==, lround(levels[2]));
}

static void test_pixels_have_their_centres_colours(void)
{
    for (const Method *const *method = (const Method *[]){&kmeans_method, &gmm_method, NULL};
         *method; method++) {
        g_autoptr(Scene) scene = photograph_scene(*method);
        g_auto(Frame) frame = fixture_frame(scene);
        g_autoptr(DrawList) list = fixture_draw(&frame);
        Bitmap bitmap = find_item(list, ITEM_IMAGE)->image->bitmap;
        const CloudColours *own = &find_item(list, ITEM_CLOUD)->cloud->after;
        const Clustering *result = scene->analysis->fit.result;
        g_assert_true(bitmap.width == WIDTH && bitmap.height == HEIGHT);
        for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++) {
            assert_has_levels(bitmap.pixels[i], matrix_row(result->centres, result->labels[i]));
            assert_has_levels(own->palette[own->index[i]],
                              matrix_row(scene->analysis->table->values, i));
        }
    }
}

static void test_the_original_stands_beside_the_repainted_picture(void)
{
    g_autoptr(Scene) scene = photograph_scene(&kmeans_method);
    g_auto(Frame) frame = fixture_frame(scene);
    g_autoptr(DrawList) list = fixture_draw(&frame);
    const Item *repainted = find_item(list, ITEM_IMAGE);
    const ImageItem *original = repainted[1].image;
    g_assert_cmpint(repainted[1].kind, ==, ITEM_IMAGE);
    g_assert_cmpfloat(original->rect.x + original->rect.width, <, repainted->image->rect.x);
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++)
        assert_has_levels(original->bitmap.pixels[i],
                          matrix_row(scene->analysis->table->values, i));
}

static void test_picture_is_its_own_at_the_start(void)
{
    g_autoptr(Scene) scene = photograph_scene(&kmeans_method);
    g_auto(Frame) frame = fixture_frame(scene);
    frame.playhead = scene_earliest(scene);
    g_autoptr(DrawList) list = fixture_draw(&frame);
    Bitmap bitmap = find_item(list, ITEM_IMAGE)->image->bitmap;
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++)
        assert_has_levels(bitmap.pixels[i], matrix_row(scene->analysis->table->values, i));
}

typedef enum { ROWS_SPOTS, ROWS_NOISE, ROWS_SPECTRA, ROWS_ONE_FACTOR, ROWS_SEASONS } RowKind;

static double row_value(RowKind kind, int feature, Point lot, GRand *random)
{
    int line = feature / SIDE;
    Point at = {(float)(feature % SIDE), (float)line};
    double noise = g_rand_double_range(random, 0, 0.1);
    switch (kind) {
    case ROWS_SPOTS:
        return noise + exp(-pow(point_distance(at, lot), 2) / 4);
    case ROWS_SPECTRA:
        return noise + exp(-pow(feature - SIDE * lot.x, 2) / 400);
    case ROWS_ONE_FACTOR:
        return noise + lot.x + feature;
    case ROWS_SEASONS:
        return noise + sin(lot.x + at.x * G_PI / 4);
    default:
        return noise;
    }
}

static Scene *rows_scene(RowKind kind)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(kind);
    g_auto(Matrix) values = matrix_new(IMAGES, FEATURES);
    for (size_t row = 0; row < IMAGES; row++) {
        Point lot = {(float)g_rand_double_range(random, 0, SIDE),
                     (float)g_rand_double_range(random, 0, SIDE)};
        for (int feature = 0; feature < FEATURES; feature++)
            matrix_row(values, row)[feature] = row_value(kind, feature, lot, random);
    }
    Recipe recipe = fixture_recipe(NULL, K);
    recipe.source.table =
        table_from_numbers(&(TableContents){.title = "rows", .values = values}, NULL);
    recipe.space.kind = SPACE_FULL;
    return fixture_scene(recipe, &kmeans_method);
}

static void test_only_images_are_taken_for_images(void)
{
    for (RowKind kind = ROWS_SPOTS; kind <= ROWS_SEASONS; kind++) {
        g_autoptr(Scene) scene = rows_scene(kind);
        g_assert_cmpuint(image_rows_find(scene->analysis->dataset->values).side, ==,
                         kind == ROWS_SPOTS ? SIDE : 0);
    }
}

static void test_a_centres_image_is_its_mean_row(void)
{
    g_autoptr(Scene) scene = rows_scene(ROWS_SPOTS);
    g_auto(Frame) frame = fixture_frame(scene);
    g_autoptr(DrawList) list = fixture_draw(&frame);
    Bitmap bitmap = find_item(list, ITEM_IMAGE)->image->bitmap;
    const Analysis *analysis = scene->analysis;
    g_auto(Matrix) means = cluster_means(analysis->table->values, analysis->fit.result->labels, K);
    ImageRows images = image_rows_find(analysis->dataset->values);
    for (size_t i = 0; i < FEATURES; i++)
        g_assert_cmpfloat_with_epsilon(
            bitmap.pixels[i].red, 255 * (means.values[i] - images.low) / (images.high - images.low),
            1);
}

static void test_pictures_are_as_they_were(void)
{
    g_autoptr(Scene) scene = photograph_scene(&kmeans_method);
    for (ThemeKind theme = THEME_LIGHT; theme <= THEME_DARK; theme++) {
        g_auto(Frame) frame = fixture_frame(scene);
        frame.view.theme = theme;
        g_autoptr(DrawList) list = fixture_draw(&frame);
        assert_like_reference(list, theme == THEME_DARK ? "photograph-dark" : "photograph");
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    scratch_test_add("/photograph/pixels-have-their-centres-colours",
                     test_pixels_have_their_centres_colours);
    scratch_test_add("/photograph/is-its-own-at-the-start", test_picture_is_its_own_at_the_start);
    scratch_test_add("/photograph/only-images-are-taken-for-images",
                     test_only_images_are_taken_for_images);
    scratch_test_add("/photograph/a-centres-image-is-its-mean-row",
                     test_a_centres_image_is_its_mean_row);
    scratch_test_add("/photograph/pictures-are-as-they-were", test_pictures_are_as_they_were);
    scratch_test_add("/photograph/original", test_the_original_stands_beside_the_repainted_picture);
    return g_test_run();
}

#include "fixture.h"

#include "scene/result/scene.h"

#include <math.h>

static const Rect area = {0, 0, 1280, 720};

// Three rows about 2 and 20,000, and two about 11 and 50,000.
static const char towns[] = "town,size,income\n"
                            "Ash,1,19000\nBeech,2,20000\nCedar,3,21000\n"
                            "Oak,10,49000\nPine,12,51000\n";

static Frame result_of(Recipe recipe)
{
    recipe.space.kind = SPACE_FULL;
    g_autoptr(Scene) scene = fixture_study(recipe, &result_task, (TaskOptions){0});
    return fixture_frame(scene);
}

static Frame result_of_text(const char *text, size_t k)
{
    write_text("result.csv", text);
    return result_of(fixture_recipe("result.csv", k));
}

static Point row_point(const Frame *frame, size_t row)
{
    Viewport viewport = frame_viewport(&(Canvas){.scale = 1}, frame, area);
    return viewport_project(&viewport, plot_row_spot(viewport.plot, row));
}

// The last one, since the map's ticks come first.
static const TextItem *find_text(const DrawList *list, const char *string)
{
    size_t count = 0;
    const Item *items = draw_list_items(list, &count);
    for (size_t i = count; i-- > 0;)
        if (items[i].kind == ITEM_TEXT && g_str_equal(items[i].text->string, string))
            return items[i].text;
    g_error("nothing says \"%s\"", string);
}

// Of the last panel that lies under the text.
static Colour colour_under(const DrawList *list, const char *string)
{
    Point at = rect_middle(find_text(list, string)->box);
    Colour colour = list->background;
    size_t count = 0;
    const Item *items = draw_list_items(list, &count);
    for (const Item *item = items; item < items + count; item++)
        if (item->kind == ITEM_PANEL && rect_contains(item->panel.rect, at))
            colour = item->colour;
    return colour;
}

static void test_the_profile_gives_means_in_the_files_units(void)
{
    g_auto(Frame) frame = result_of_text(towns, 2);
    g_autoptr(DrawList) list = fixture_draw(&frame);
    assert_says(list, "2 clusters of 5 rows");
    assert_says(list, "2.0\n11.0\n5.6\n");
    assert_says(list, "20,000\n50,000\n32,000\n");
    Colour low = colour_under(list, "20,000");
    Colour high = colour_under(list, "50,000");
    g_assert_cmpint(low.blue, >, low.red);
    g_assert_cmpint(high.red, >, high.blue);
    g_assert_cmpfloat(rect_middle(find_text(list, "income")->box).y, ==,
                      rect_middle(find_text(list, "50,000")->box).y);
    assert_says(list, "Beech, ");
}

static void test_the_map_is_flat_and_true_to_scale(void)
{
    // Two features are constant, so the map loses no distance.
    write_text("result.csv", "a,b,c,d\n0,0,1,1\n30,0,1,1\n0,4,1,1\n30,4.5,1,1\n11,3,1,1\n");
    Recipe recipe = fixture_recipe("result.csv", 2);
    recipe.space.scale = SCALE_NONE;
    g_auto(Frame) frame = result_of(recipe);
    float along = point_distance(row_point(&frame, 0), row_point(&frame, 1));
    float across = point_distance(row_point(&frame, 0), row_point(&frame, 2));
    g_assert_cmpfloat_with_epsilon(along / across, 30.0 / 4, 0.01);
    g_autoptr(DrawList) list = fixture_draw(&frame);
    const Cloud *cloud = find_item(list, ITEM_CLOUD)->cloud;
    Point drawn = project(&cloud->projection, (float[]){cloud->x[3], cloud->y[3], cloud->z[3]});
    g_assert_cmpfloat(point_distance(drawn, row_point(&frame, 3)), <, 0.01);
}

static void test_a_name_stands_beside_its_own_row_and_over_none(void)
{
    enum { ROWS = 150 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) text = g_string_new("name,x,y\n");
    for (int row = 0; row < ROWS; row++)
        g_string_append_printf(text, "place_%d,%s,%d\n", row,
                               text_fixed(g_rand_double(random), 4).text,
                               g_rand_int_range(random, 0, 1000));
    g_auto(Frame) frame = result_of_text(text->str, 3);
    frame.view.bare = true;
    g_autoptr(DrawList) list = fixture_draw(&frame);
    size_t named = 0;
    size_t count = 0;
    const Item *items = draw_list_items(list, &count);
    for (const Item *item = items; item < items + count; item++) {
        if (item->kind != ITEM_TEXT || !g_str_has_prefix(item->text->string, "place_"))
            continue;
        size_t own = g_ascii_strtoull(item->text->string + strlen("place_"), NULL, 10);
        g_assert_true(rect_contains(rect_inset(item->text->box, -12), row_point(&frame, own)));
        for (size_t row = 0; row < ROWS; row++)
            g_assert_false(rect_contains(item->text->box, row_point(&frame, row)));
        named++;
    }
    g_assert_cmpuint(named, >, 15);
}

static void test_each_bar_is_as_tall_as_its_rows_silhouette(void)
{
    // From 0, 1 and 4, the rest of the cluster is 2.5, 2 and 3.5 away, and 20.5 is the other's
    // mean.
    static const double silhouettes[] = {1 - 2 / 19.5, 1 - 2.5 / 20.5, 1 - 3.5 / 16.5};
    g_auto(Frame) frame = result_of_text("x\n0.0\n1.0\n4.0\n20.0\n21.0\n", 2);
    g_autoptr(DrawList) list = fixture_draw(&frame);
    Rect title = find_text(list, "How well each row fits")->box;
    Colour first = theme_cluster(theme_get(THEME_LIGHT), 0);
    float heights[G_N_ELEMENTS(silhouettes)] = {0};
    size_t bars = 0;
    size_t count = 0;
    const Item *items = draw_list_items(list, &count);
    for (const Item *item = items; item < items + count; item++) {
        if (item->kind == ITEM_PANEL && item->panel.rect.y > title.y &&
            memcmp(&item->colour, &first, sizeof first) == 0) {
            g_assert_cmpuint(bars, <, G_N_ELEMENTS(heights));
            heights[bars++] = item->panel.rect.height;
        }
    }
    g_assert_cmpuint(bars, ==, G_N_ELEMENTS(heights));
    for (size_t i = 1; i < bars; i++)
        g_assert_cmpfloat_with_epsilon(heights[i] / heights[0], silhouettes[i] / silhouettes[0],
                                       0.015);
}

static void test_a_row_is_described_when_hovered_or_found(void)
{
    g_auto(Frame) frame = result_of_text(towns, 2);
    frame.found_row = 4;
    g_autoptr(DrawList) found = fixture_draw(&frame);
    assert_says(found, "Row 4\nname\nOak\ncluster\n2\nsilhouette\n");
    frame.found_row = 0;
    frame.hovering = true;
    frame.pointer = row_point(&frame, 2);
    g_autoptr(DrawList) hovered = fixture_draw(&frame);
    assert_says(hovered, "Row 3\nname\nCedar\ncluster\n1\n");
}

static bool overlap(Rect a, Rect b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

// Of all but the numbers of centres, which may cover one another.
static void assert_legible(const DrawList *list)
{
    size_t count = 0;
    const Item *items = draw_list_items(list, &count);
    for (const Item *item = items; item < items + count; item++) {
        if (item->kind != ITEM_TEXT || item->text->style.bold)
            continue;
        Rect box = rect_inset(item->text->box, 1);
        g_assert_true(box.x >= 0 && box.x + box.width <= (float)list->width);
        g_assert_true(box.y >= 0 && box.y + box.height <= (float)list->height);
        for (const Item *other = items; other < item; other++)
            if (other->kind == ITEM_TEXT && overlap(box, other->text->box))
                g_error("\"%s\" lies over \"%s\" at %d x %d", item->text->string,
                        other->text->string, list->width, list->height);
    }
}

static void test_no_text_covers_another_whatever_the_shape(void)
{
    static const struct {
        size_t features, k;
    } shapes[] = {{1, 1}, {2, 3}, {9, 8}, {500, 4}, {12, 20}, {5, 40}};
    static const int sizes[][2] = {{1280, 720}, {720, 1280}, {1000, 1000}, {3840, 2160}};
    g_autoptr(DrawList) list = draw_list_new();
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        Blobs blobs = {
            .rows = 120, .features = shapes[i].features, .stem = "a_long_name_", .seed = 2};
        g_auto(Frame) frame = result_of(fixture_recipe(blobs_write(blobs), shapes[i].k));
        for (size_t j = 0; j < G_N_ELEMENTS(sizes); j++) {
            Canvas canvas = canvas_begin(list, sizes[j][0], sizes[j][1], THEME_LIGHT);
            frame_draw(&canvas, &frame, canvas_bounds(&canvas));
            assert_legible(list);
        }
    }
}

// Two kinds of row, in turn. `value` gives a feature's mean in each, and noise is added.
static Frame result_of_kinds(size_t rows, int features,
                             double (*value)(int kind, int feature, double own))
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < features; i++)
        g_string_append_printf(text, "f%d%c", i, i + 1 < features ? ',' : '\n');
    for (size_t row = 0; row < rows; row++) {
        double own = g_rand_double(random);
        for (int i = 0; i < features; i++)
            g_string_append_printf(
                text, "%s%c", text_fixed(value(row % 2, i, own) + g_rand_double(random), 3).text,
                i + 1 < features ? ',' : '\n');
    }
    return result_of_text(text->str, 2);
}

static double wave(int kind, int time, double own)
{
    return 9 * sin(0.2 * time + 2 * kind + own);
}

static double blot(int kind, int pixel, double own)
{
    return 90 * exp(-(pow(pixel % 8 - 2 - 3 * kind - own, 2) +
                      pow(floor(pixel / 8.0) - 2 - 3 * kind, 2)) /
                    4);
}

// Ten genes are high in one kind, and one, less so, in the other.
static double gene(int kind, int gene, G_GNUC_UNUSED double own)
{
    return kind == 0 && gene % 4 == 0 ? 9 : kind == 1 && gene == 91 ? 0.5 : 0;
}

static void test_the_means_are_shown_as_the_features_suit(void)
{
    g_auto(Frame) series = result_of_kinds(40, 30, wave);
    g_autoptr(DrawList) curves = fixture_draw(&series);
    const Explanation *explanation = series.scene->study->findings;
    assert_says(curves, "Mean curves");
    assert_charts(curves, area, matrix_row(explanation->means, 0), 30);

    g_auto(Frame) pixels = result_of_kinds(40, 64, blot);
    g_autoptr(DrawList) images = fixture_draw(&pixels);
    assert_says(images, "Mean images");
    g_assert_nonnull(find_item(images, ITEM_IMAGE));

    g_auto(Frame) genes = result_of_kinds(120, 99, gene);
    g_autoptr(DrawList) markers = fixture_draw(&genes);
    assert_says(markers, "\nf91\n");
    assert_says(markers, "drawn on a t-SNE map");
}

// The first row is left out, so the others have one number in the table and another in the plot.
static void test_typical_rows_and_mixes_are_of_the_rows_that_are_clustered(void)
{
    g_auto(Frame) frame =
        result_of_text("town,size,income,coast,class\nGap,,5,west,b\n"
                       "Ash,1,19000,east,a\nBeech,2,20000,east,a\nCedar,3,21000,east,a\n"
                       "Oak,10,49000,west,b\nPine,12,51000,west,b\n",
                       2);
    frame.view.by_class = true;
    g_autoptr(DrawList) list = fixture_draw(&frame);
    assert_says(list, "Beech, ");
    assert_says(list, "east: 100%\nwest: 100%");
    assert_says(list, "class a\nclass b");
}

static void test_noise_is_counted_and_may_be_all_there_is(void)
{
    static const struct {
        double eps;
        const char *title;
    } cases[] = {{1.5, "2 clusters of 7 rows, on weak evidence, with 1 left as noise"},
                 {0.1, "No cluster among 7 rows"}};
    write_text("result.csv", "x\n0.5\n1.5\n2.5\n10.5\n11.5\n12.5\n15.5\n");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Recipe recipe = fixture_recipe("result.csv", 0);
        recipe.method = &dbscan_method;
        recipe.space.scale = SCALE_NONE;
        recipe.options.eps = cases[i].eps;
        recipe.options.min_rows = 2;
        g_auto(Frame) frame = result_of(recipe);
        g_autoptr(DrawList) list = fixture_draw(&frame);
        assert_says(list, cases[i].title);
        assert_legible(list);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    scratch_test_add("/result_scene/the-profile-gives-means-in-the-files-units",
                     test_the_profile_gives_means_in_the_files_units);
    scratch_test_add("/result_scene/the-map-is-flat-and-true-to-scale",
                     test_the_map_is_flat_and_true_to_scale);
    scratch_test_add("/result_scene/a-name-stands-beside-its-own-row-and-over-none",
                     test_a_name_stands_beside_its_own_row_and_over_none);
    scratch_test_add("/result_scene/each-bar-is-as-tall-as-its-rows-silhouette",
                     test_each_bar_is_as_tall_as_its_rows_silhouette);
    scratch_test_add("/result_scene/a-row-is-described-when-hovered-or-found",
                     test_a_row_is_described_when_hovered_or_found);
    scratch_test_add("/result_scene/no-text-covers-another-whatever-the-shape",
                     test_no_text_covers_another_whatever_the_shape);
    scratch_test_add("/result_scene/the-means-are-shown-as-the-features-suit",
                     test_the_means_are_shown_as_the_features_suit);
    scratch_test_add("/result_scene/typical-rows-and-mixes-are-of-the-rows-that-are-clustered",
                     test_typical_rows_and_mixes_are_of_the_rows_that_are_clustered);
    scratch_test_add("/result_scene/noise-is-counted-and-may-be-all-there-is",
                     test_noise_is_counted_and_may_be_all_there_is);
    return g_test_run();
}

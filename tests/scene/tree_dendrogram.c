// The dendrogram: its branches, names, cut and heat map.
#include "trees.h"

#include "scene/panel/legend.h"

static void test_an_inversion_is_drawn_lower_than_its_child(void)
{
    g_auto(Frame) frame = tree_of_text("x,y\n0,0\n1,0\n0.5,0.9\n", LINKAGE_CENTROID);
    frame.k = 1;
    g_autoptr(DrawList) list = fixture_draw(&frame);
    g_autoptr(CpuRenderer) renderer = cpu_renderer_new();
    Image image = cpu_render(renderer, list);

    Canvas canvas = measuring();
    Dendrogram dendrogram =
        dendrogram_lay_out(&canvas, outline_of(&frame), frame.leaves,
                           tree_scene_dendrogram_area(&canvas, frame.scene, tree_area));
    static const struct {
        double height, leaf;
        size_t pixels;
    } probes[] = {{1, 0.75, 2}, {0.9, 0.75, 0}, {0.9, 2, 2}, {1, 2, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(probes); i++) {
        Rect across = {dendrogram_x(&dendrogram, probes[i].height) - 3,
                       dendrogram_y(&dendrogram, probes[i].leaf), 6, 1};
        g_assert_cmpuint(count_pixels(image, across, theme_cluster(canvas.theme, 0)), ==,
                         probes[i].pixels);
    }
}

static void test_a_frame_stays_small_however_large_or_deep_the_tree(void)
{
    enum { ROWS = 30000 };
    static const LeafRange sights[] = {{0, ROWS}, {0, 40}, {9000, 12000}, {ROWS - 300, ROWS}};
    for (Linkage linkage = LINKAGE_WARD; linkage <= LINKAGE_SINGLE; linkage++) {
        g_auto(Frame) frame = tree_of_chain(ROWS, linkage);
        for (size_t i = 0; i < G_N_ELEMENTS(sights); i++) {
            frame.playhead = ROWS / 2.0 + 0.5;
            frame.k = 5;
            frame.leaves = sights[i];
            g_autoptr(DrawList) list = fixture_draw(&frame);
            size_t items = 0;
            draw_list_items(list, &items);
            g_assert_cmpuint(items, <, 4000);
        }
    }
}

static void test_the_still_has_room_for_every_digit_name(void)
{
    g_auto(Frame) frame = tree_of_sample("digits.hiddens", "[0-9]");
    FilmFormat format = {.fps = 1};
    frame.overview = true;
    frame.scene->type->overview_size(&frame, &format.width, &format.height);
    g_autoptr(Film) still = film_of_frame(&frame, format);
    g_autoptr(DrawList) list = draw_list_new();
    still->compose(still, 0, list);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    size_t count = 0;
    const Item *items = draw_list_items(list, &count);
    float free_from = 0;
    for (size_t i = 0; i < count; i++) {
        const TextItem *text = items[i].kind == ITEM_TEXT ? items[i].text : NULL;
        if (!text || !g_regex_match_simple("^[0-9][a-z]$", text->string, 0, 0))
            continue;
        g_assert_cmpfloat(text->style.size, >=, 12);
        g_assert_cmpfloat(text->box.y, >=, free_from);
        free_from = text->box.y + text->box.height;
        g_hash_table_add(seen, (char *)text->string);
    }
    g_assert_cmpfloat(free_from, <, (float)still->format.height);
    g_assert_cmpuint(g_hash_table_size(seen), ==, 260);
}

static void test_a_class_is_matched_with_its_best_branch(void)
{
    g_auto(Frame) frame =
        tree_of_text("x,class\n0.5,a\n1,a\n2,a\n10,b\n11,a\n13,b\n", LINKAGE_SINGLE);
    ClassMatch a = class_match(outline_of(&frame), 0), b = class_match(outline_of(&frame), 1);
    g_assert_true(a.both == 3 && a.either == 4);
    g_assert_true(b.both == 2 && b.either == 3);
}

static void test_a_genie_tree_is_drawn_without_inversions(void)
{
    g_auto(Frame) frame = tree_of_file(
        blobs_write((Blobs){.rows = 200, .features = 2, .stem = "x"}), NULL, LINKAGE_GENIE);
    const Outline *outline = outline_of(&frame);
    size_t inversions = 0;
    for (size_t node = 201; node <= tree_root(outline->tree); node++) {
        inversions +=
            tree_node_height(outline->tree, node) < tree_node_height(outline->tree, node - 1);
        g_assert_cmpfloat(outline_reach(outline, node), >, outline_reach(outline, node - 1));
    }
    g_assert_cmpuint(inversions, >, 0);
    g_autoptr(DrawList) list = fixture_draw(&frame);
    assert_says(list, "Clusters left");
}

static void test_the_heat_map_shows_each_value_beside_its_leaf(void)
{
    // Each column has a mean of 2 and a deviation of 1.
    static const double deviations[3][2] = {{-1, 0}, {1, -1}, {0, 1}};
    g_auto(Frame) frame = tree_of_text("id,x,y\na,1,2\nb,3,1\nc,2,3\n", LINKAGE_WARD);
    frame.view.heat_map = true;
    g_autoptr(DrawList) list = fixture_draw(&frame);
    g_autoptr(CpuRenderer) renderer = cpu_renderer_new();
    Image image = cpu_render(renderer, list);
    Dendrogram dendrogram = dendrogram_of(&frame);
    for (size_t row = 0; row < 3; row++) {
        for (size_t column = 0; column < 2; column++) {
            Rect cell = {dendrogram.heat.x + dendrogram.heat.width * ((float)column + 0.5F) / 2,
                         dendrogram_y(&dendrogram, outline_of(&frame)->middles[row]), 1, 1};
            Colour expected = heat_colour(measuring().theme, deviations[row][column]);
            g_assert_cmpuint(count_pixels(image, cell, expected), ==, 1);
        }
    }
}

static void test_a_cut_by_height_is_drawn_there(void)
{
    write_text("tree.csv", two_pairs);
    Recipe recipe = fixture_recipe("tree.csv", 0);
    recipe.space.scale = SCALE_NONE;
    recipe.options.linkage = LINKAGE_SINGLE;
    recipe.options.height = 2;
    g_autoptr(Scene) scene = fixture_scene(recipe, &tree_method);
    g_auto(Frame) frame = fixture_frame(scene);
    g_autoptr(DrawList) list = fixture_draw(&frame);
    assert_says(list, "Cut at height 2 into 4 clusters");
    Canvas canvas = measuring();
    canvas.list = list;
    TreePicture picture = tree_picture_new(&canvas, &frame, tree_area);
    g_assert_cmpfloat(dendrogram_cut_x(&picture.dendrogram, frame.k, picture.cut_height), ==,
                      dendrogram_x(&picture.dendrogram, 2));
}

static void test_long_names_keep_what_tells_them_apart(void)
{
    g_autoptr(GString) text = g_string_new("name,x\n");
    for (int row = 0; row < 3; row++)
        g_string_append_printf(text, "survey_of_the_northern_%s_valley_households_2019,%d.5\n",
                               (const char *[]){"oak", "elm", "fir"}[row], row * row);
    g_auto(Frame) frame = tree_of_text(text->str, LINKAGE_WARD);
    g_autoptr(DrawList) list = fixture_draw(&frame);
    Rect names = rect_inset(dendrogram_of(&frame).names, -8);
    g_autoptr(GString) seen = g_string_new(NULL);
    size_t count = 0;
    const Item *items = draw_list_items(list, &count);
    for (const Item *item = items; item < items + count; item++)
        if (item->kind == ITEM_TEXT && rect_contains(names, rect_middle(item->text->box)))
            g_string_append(seen, item->text->string);
    g_assert_true(strstr(seen->str, "oak") && strstr(seen->str, "elm") && strstr(seen->str, "fir"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    scratch_test_add("/tree_dendrogram/an-inversion-is-drawn-lower-than-its-child",
                     test_an_inversion_is_drawn_lower_than_its_child);
    scratch_test_add("/tree_dendrogram/a-frame-stays-small-however-large-or-deep-the-tree",
                     test_a_frame_stays_small_however_large_or_deep_the_tree);
    scratch_test_add("/tree_dendrogram/the-still-has-room-for-every-digit-name",
                     test_the_still_has_room_for_every_digit_name);
    scratch_test_add("/tree_dendrogram/a-class-is-matched-with-its-best-branch",
                     test_a_class_is_matched_with_its_best_branch);
    scratch_test_add("/tree_dendrogram/a-genie-tree-is-drawn-without-inversions",
                     test_a_genie_tree_is_drawn_without_inversions);
    scratch_test_add("/tree_dendrogram/the-heat-map-shows-each-value-beside-its-leaf",
                     test_the_heat_map_shows_each_value_beside_its_leaf);
    scratch_test_add("/tree_dendrogram/a-cut-by-height-is-drawn-there",
                     test_a_cut_by_height_is_drawn_there);
    scratch_test_add("/tree_dendrogram/long-names-keep-what-tells-them-apart",
                     test_long_names_keep_what_tells_them_apart);
    return g_test_run();
}

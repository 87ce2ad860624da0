#include "fixture.h"

#include "render/cpu.h"
#include "scene/panel/heat.h"
#include "scene/tree/classes.h"
#include "scene/tree/dendrogram.h"
#include "scene/tree/numbering.h"
#include "scene/tree/pace.h"
#include "scene/tree/scene.h"

#include <math.h>

static const Rect area = {0, 0, 1280, 720};

static Frame tree_of_file(const char *path, const char *class_from, Linkage linkage)
{
    Recipe recipe = fixture_recipe(path, 0);
    recipe.source.options.class_from = class_from;
    recipe.space.scale = SCALE_NONE;
    recipe.space.kind = SPACE_FULL;
    recipe.options.linkage = linkage;
    g_autoptr(Scene) scene = fixture_scene(recipe, &tree_method);
    return fixture_frame(scene);
}

static Frame tree_of_sample(const char *name, const char *class_from)
{
    return tree_of_file(g_test_get_filename(G_TEST_DIST, "data", name, NULL), class_from,
                        LINKAGE_CENTROID);
}

static Frame tree_of_text(const char *text, Linkage linkage)
{
    write_text("tree.csv", text);
    return tree_of_file("tree.csv", NULL, linkage);
}

static const Outline *outline_of(const Frame *frame)
{
    return &((const TreeScene *)frame->scene)->outline;
}

static Canvas measuring(void)
{
    return (Canvas){.theme = theme_get(THEME_LIGHT), .scale = 1};
}

static void offer(Frame *frame, Gesture gesture)
{
    Canvas canvas = measuring();
    g_assert_true(frame->scene->type->gesture(&canvas, frame, area, gesture).taken);
}

// Ever wider gaps, so that single linkage adds one row at a time.
static Frame tree_of_chain(size_t rows, Linkage linkage)
{
    g_autoptr(GString) text = g_string_new("length,class\n");
    for (size_t row = 0; row < rows; row++)
        g_string_append_printf(text, "%zu.5,%c\n", row * row, "ab"[row % 2]);
    return tree_of_text(text->str, linkage);
}

static size_t count_pixels(Image image, Rect part, Colour colour)
{
    size_t count = 0;
    for (int y = (int)part.y; y < (int)(part.y + part.height); y++) {
        for (int x = (int)part.x; x < (int)(part.x + part.width); x++) {
            uint32_t pixel = image.pixels[y * image.width + x];
            count += (pixel >> 16 & 255) == colour.red && (pixel >> 8 & 255) == colour.green &&
                     (pixel & 255) == colour.blue;
        }
    }
    return count;
}

static void test_clusters_take_the_same_colours_in_plot_and_dendrogram(void)
{
    g_auto(Frame) frame = tree_of_sample("small.points", NULL);
    g_autoptr(CpuRenderer) renderer = cpu_renderer_new();
    // The a's merge first and the b's second. The largest clusters are the c's, the a's, the b's.
    static const size_t first_merge[] = {3, 1, 2};
    Canvas canvas = measuring();
    g_assert_cmpuint(frame.k, ==, 4);
    for (size_t merges = 0; merges <= 8; merges++) {
        frame.playhead = (double)merges;
        g_autoptr(DrawList) list = fixture_draw(&frame);
        Image image = cpu_render(renderer, list);
        for (size_t cluster = 0; cluster < G_N_ELEMENTS(first_merge); cluster++) {
            Colour colour = theme_cluster(theme_get(THEME_LIGHT), cluster);
            bool begun = merges >= first_merge[cluster];
            g_assert_cmpint(
                count_pixels(image, frame_viewport(&canvas, &frame, area).area, colour) > 0, ==,
                begun);
            g_assert_cmpint(count_pixels(image,
                                         tree_scene_dendrogram_area(&canvas, frame.scene, area),
                                         colour) > 0,
                            ==, begun);
        }
    }
}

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
                           tree_scene_dendrogram_area(&canvas, frame.scene, area));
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
    g_assert_cmpfloat(class_match(outline_of(&frame), 0).overlap, ==, 3.0 / 4);
    g_assert_cmpfloat(class_match(outline_of(&frame), 1).overlap, ==, 2.0 / 3);
}

static void test_films_last_ten_to_thirty_seconds_at_a_pace_that_inverts(void)
{
    static const size_t sizes[] = {1, 2, 9, 250, 5000};
    g_autoptr(DrawList) list = draw_list_new();
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_auto(Frame) frame = tree_of_chain(sizes[i], LINKAGE_WARD);
        g_autoptr(Film) film = film_of_scene(&frame, (FilmFormat){640, 360, 10});
        g_assert_cmpuint(film->frames, >=, sizes[i] > 1 ? 100 : 1);
        g_assert_cmpuint(film->frames, <=, 300);
        for (size_t number = 0; number < film->frames; number++)
            film->compose(film, number, list);
        for (size_t merges = 0; merges < sizes[i]; merges++) {
            double seconds = pace_time_of(outline_of(&frame)->tree, (double)merges);
            g_assert_cmpfloat(pace_merges_at(outline_of(&frame)->tree, seconds), ==,
                              (double)merges);
        }
    }
}

static void test_dragging_the_cut_passes_through_every_k(void)
{
    g_auto(Frame) frame = tree_of_chain(8, LINKAGE_SINGLE);
    size_t k = 8;
    for (int x = 0; x < 1280; x++) {
        offer(&frame, (Gesture){.kind = GESTURE_DRAG, .at = {(float)x, 400}});
        g_assert_true(frame.k == k || frame.k == k - 1);
        k = frame.k;
    }
    g_assert_cmpuint(k, ==, 1);
}

static void test_zooming_and_scrolling_stay_within_the_leaves(void)
{
    g_auto(Frame) frame = tree_of_chain(1000, LINKAGE_WARD);
    Point at = {1000, 300};
    offer(&frame, (Gesture){.kind = GESTURE_WHEEL, .at = at, .factor = 10});
    g_assert_cmpfloat_with_epsilon(frame.leaves.to - frame.leaves.from, 100, 1e-9);
    offer(&frame, (Gesture){.kind = GESTURE_WHEEL, .at = at, .factor = 0.1F});
    g_assert_cmpfloat_with_epsilon(frame.leaves.from, 0, 1e-3);
    offer(&frame, (Gesture){.kind = GESTURE_WHEEL, .at = at, .factor = 10});
    offer(&frame, (Gesture){.kind = GESTURE_DRAG, .from = at, .at = {1000, 1e6F}, .panning = true});
    g_assert_cmpfloat(frame.leaves.from, ==, 0);
    offer(&frame,
          (Gesture){.kind = GESTURE_DRAG, .from = at, .at = {1000, -1e6F}, .panning = true});
    g_assert_cmpfloat_with_epsilon(frame.leaves.to, 1000, 1e-9);
    offer(&frame, (Gesture){.kind = GESTURE_WHEEL, .at = at, .factor = 1e9F});
    g_assert_cmpfloat(frame.leaves.to - frame.leaves.from, >, 2);
}

static Point row_point(const Frame *frame, size_t row)
{
    Canvas canvas = measuring();
    Viewport viewport = frame_viewport(&canvas, frame, area);
    return viewport_project(&viewport, plot_row_spot(viewport.plot, row));
}

static Dendrogram dendrogram_of(const Frame *frame)
{
    Canvas window = measuring();
    Canvas canvas = frame_canvas(&window, frame, area);
    return dendrogram_lay_out(&canvas, outline_of(frame), frame->leaves,
                              tree_scene_dendrogram_area(&canvas, frame->scene, area));
}

static bool has_stroke(const DrawList *list, Point from, Point to)
{
    size_t count = 0;
    const Item *items = draw_list_items(list, &count);
    for (const Item *item = items; item < items + count; item++)
        if (item->kind == ITEM_STROKE &&
            fminf(point_distance(item->stroke.from, from) + point_distance(item->stroke.to, to),
                  point_distance(item->stroke.from, to) + point_distance(item->stroke.to, from)) <
                0.1F)
            return true;
    return false;
}

// Rows 0 and 1 are one cluster and rows 2 and 3 another, and the third merge joins those.
static const char two_pairs[] = "x,y\n0,0\n1,1\n4,1.5\n6,0.5\n8,14\n";

static void test_each_linkage_draws_what_it_measures(void)
{
    static const struct {
        Linkage linkage;
        bool pairs[2][2]; // between row i and row 2 + j
        bool means;
    } cases[] = {
        {LINKAGE_SINGLE, .pairs[1][0] = true},
        {LINKAGE_COMPLETE, .pairs[0][1] = true},
        {LINKAGE_AVERAGE, .pairs = {{true, true}, {true, true}}},
        {LINKAGE_CENTROID, .means = true},
        {LINKAGE_WARD, .means = true},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Frame) frame = tree_of_text(two_pairs, cases[i].linkage);
        frame.playhead = 3;
        g_autoptr(DrawList) list = fixture_draw(&frame);
        for (size_t pair = 0; pair < 4; pair++) {
            Point from = row_point(&frame, pair / 2);
            Point middle = point_mix(from, row_point(&frame, 2 + pair % 2), 0.5F);
            g_assert_cmpint(has_stroke(list, from, middle), ==, cases[i].pairs[pair / 2][pair % 2]);
        }
        g_assert_cmpint(has_stroke(list,
                                   point_mix(row_point(&frame, 0), row_point(&frame, 1), 0.5F),
                                   point_mix(row_point(&frame, 2), row_point(&frame, 3), 0.5F)),
                        ==, cases[i].means);
        assert_says(list, "Clusters of 2 and 2 rows");
    }
}

static void test_a_caption_names_a_row_only_if_its_name_is_in_sight(void)
{
    g_auto(Frame) frame = tree_of_chain(300, LINKAGE_SINGLE);
    frame.playhead = 2;
    g_autoptr(DrawList) whole = fixture_draw(&frame);
    assert_says(whole, "A cluster of 2 and a single row");
    double leaf = outline_of(&frame)->first_leaves[2];
    frame.leaves = (LeafRange){fmax(leaf - 5, 0), fmax(leaf - 5, 0) + 6};
    g_autoptr(DrawList) near = fixture_draw(&frame);
    assert_says(near, "A cluster of 2 and row 3");
}

static void test_a_branch_lights_its_rows_and_a_row_its_leaf(void)
{
    g_auto(Frame) frame = tree_of_text(two_pairs, LINKAGE_SINGLE);
    const Outline *outline = outline_of(&frame);
    Dendrogram dendrogram = dendrogram_of(&frame);
    frame.hovering = true;
    // On the stem of rows 2 and 3, which are the root of 5 apart.
    frame.pointer =
        (Point){dendrogram_x(&dendrogram, 2.5),
                dendrogram_y(&dendrogram, (outline->middles[2] + outline->middles[3]) / 2)};
    g_autoptr(DrawList) branch = fixture_draw(&frame);
    const CloudColours *colours = &find_item(branch, ITEM_CLOUD)->cloud->after;
    for (size_t row = 0; row < 5; row++)
        g_assert_cmpint(colours->palette[colours->index[row]].alpha == 255, ==,
                        row == 2 || row == 3);
    assert_says(branch, "2.236");

    g_autoptr(CpuRenderer) renderer = cpu_renderer_new();
    for (size_t hovered = 0; hovered < 5; hovered++) {
        frame.pointer = row_point(&frame, hovered);
        g_autoptr(DrawList) list = fixture_draw(&frame);
        Image image = cpu_render(renderer, list);
        for (size_t row = 0; row < 5; row++) {
            Rect beside = {dendrogram.branches.x - 4,
                           dendrogram_y(&dendrogram, outline->middles[row] + 0.3), 1, 1};
            g_assert_cmpint(count_pixels(image, beside, measuring().theme->background) == 0, ==,
                            row == hovered);
        }
    }
}

static void test_picking_agrees_with_the_cut(void)
{
    g_auto(Frame) frame = tree_of_sample("digits.hiddens", "[0-9]");
    const Outline *outline = outline_of(&frame);
    uint32_t labels[260];
    for (size_t k = 1; k <= 260; k += 7) {
        tree_cut(outline->tree, k, labels);
        for (size_t leaf = 0; leaf < 260; leaf++) {
            LeafRange branch = outline_leaves(outline, outline_branch_at(outline, leaf, k));
            for (size_t other = 0; other < 260; other++)
                g_assert_cmpint(labels[outline->rows[other]] == labels[outline->rows[leaf]], ==,
                                (double)other >= branch.from && (double)other < branch.to);
        }
    }
}

static void test_clusters_keep_their_colours_under_another_linkage(void)
{
    // Single linkage gives the row at 5.2 to the left, and Ward's to the right.
    static const char text[] = "x\n0.5\n1.9\n3.2\n5.2\n7.3\n7.4\n7.5\n";
    g_auto(Frame) single = tree_of_text(text, LINKAGE_SINGLE);
    g_auto(Frame) ward = tree_of_text(text, LINKAGE_WARD);
    single.k = ward.k = 2;
    for (int follows = 0; follows < 2; follows++) {
        ward.earlier = follows ? numbering_sample(&single) : NULL;
        g_autoptr(DrawList) list = fixture_draw(&ward);
        const CloudColours *colours = &find_item(list, ITEM_CLOUD)->cloud->after;
        Colour expected = theme_cluster(measuring().theme, follows ? 0 : 1);
        g_assert_cmpmem(&colours->palette[colours->index[0]], sizeof(Colour), &expected,
                        sizeof(Colour));
    }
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
    TreePicture picture = tree_picture_new(&canvas, &frame);
    Dendrogram dendrogram = dendrogram_of(&frame);
    g_assert_cmpfloat(dendrogram_cut_x(&dendrogram, &picture), ==, dendrogram_x(&dendrogram, 2));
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
    scratch_test_add("/tree_scene/clusters-take-the-same-colours-in-plot-and-dendrogram",
                     test_clusters_take_the_same_colours_in_plot_and_dendrogram);
    scratch_test_add("/tree_scene/an-inversion-is-drawn-lower-than-its-child",
                     test_an_inversion_is_drawn_lower_than_its_child);
    scratch_test_add("/tree_scene/a-frame-stays-small-however-large-or-deep-the-tree",
                     test_a_frame_stays_small_however_large_or_deep_the_tree);
    scratch_test_add("/tree_scene/the-still-has-room-for-every-digit-name",
                     test_the_still_has_room_for_every_digit_name);
    scratch_test_add("/tree_scene/a-class-is-matched-with-its-best-branch",
                     test_a_class_is_matched_with_its_best_branch);
    scratch_test_add("/tree_scene/films-last-ten-to-thirty-seconds-at-a-pace-that-inverts",
                     test_films_last_ten_to_thirty_seconds_at_a_pace_that_inverts);
    scratch_test_add("/tree_scene/dragging-the-cut-passes-through-every-k",
                     test_dragging_the_cut_passes_through_every_k);
    scratch_test_add("/tree_scene/zooming-and-scrolling-stay-within-the-leaves",
                     test_zooming_and_scrolling_stay_within_the_leaves);
    scratch_test_add("/tree_scene/each-linkage-draws-what-it-measures",
                     test_each_linkage_draws_what_it_measures);
    scratch_test_add("/tree_scene/a-caption-names-a-row-only-if-its-name-is-in-sight",
                     test_a_caption_names_a_row_only_if_its_name_is_in_sight);
    scratch_test_add("/tree_scene/a-branch-lights-its-rows-and-a-row-its-leaf",
                     test_a_branch_lights_its_rows_and_a_row_its_leaf);
    scratch_test_add("/tree_scene/picking-agrees-with-the-cut", test_picking_agrees_with_the_cut);
    scratch_test_add("/tree_scene/clusters-keep-their-colours-under-another-linkage",
                     test_clusters_keep_their_colours_under_another_linkage);
    scratch_test_add("/tree_scene/a-genie-tree-is-drawn-without-inversions",
                     test_a_genie_tree_is_drawn_without_inversions);
    scratch_test_add("/tree_scene/the-heat-map-shows-each-value-beside-its-leaf",
                     test_the_heat_map_shows_each_value_beside_its_leaf);
    scratch_test_add("/tree_scene/a-cut-by-height-is-drawn-there",
                     test_a_cut_by_height_is_drawn_there);
    scratch_test_add("/tree_scene/long-names-keep-what-tells-them-apart",
                     test_long_names_keep_what_tells_them_apart);
    return g_test_run();
}

#include "scene/tree_scene.h"

#include "draw/item.h"
#include "render/cpu.h"
#include "scene/dendrogram.h"
#include "scene/films.h"
#include "scene/tree_classes.h"

#include <glib/gstdio.h>
#include <math.h>
#include <unistd.h>

static const TreeCanvas canvas = {{0, 0, 1280, 720}, 1};

typedef struct {
    Space *space;
    Tree *tree;
    TreeScene *scene;
} Study;

static void study_clear(Study *study)
{
    tree_scene_unref(study->scene);
    tree_unref(study->tree);
    space_unref(study->space);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Study, study_clear)

static Study study_file(const char *path, const char *class_from, Linkage linkage)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Table) table =
        table_read(path, &(TableOptions){.class_from = class_from}, NULL, &error);
    g_assert_no_error(error);
    g_autoptr(Dataset) dataset = dataset_new(table, &(DatasetOptions){0}, NULL);
    Space *space = space_new(dataset, &(SpaceOptions){SCALE_NONE, SPACE_FULL, 1}, true, NULL, NULL);
    Tree *tree = tree_build(space->points, linkage, NULL, NULL);
    g_autoptr(Plot) plot = plot_new(space, NULL);
    return (Study){space, tree, tree_scene_new(plot, tree)};
}

static Study study_sample(const char *name, const char *class_from)
{
    return study_file(g_test_get_filename(G_TEST_DIST, "data", name, NULL), class_from,
                      LINKAGE_CENTROID);
}

static Study study_text(const char *text, Linkage linkage)
{
    g_autofree char *path = NULL;
    close(g_file_open_tmp("tree-XXXXXX.csv", &path, NULL));
    g_assert_true(g_file_set_contents(path, text, -1, NULL));
    Study study = study_file(path, NULL, linkage);
    g_remove(path);
    return study;
}

// Ever wider gaps, so that single linkage adds one row at a time.
static Study study_chain(size_t rows, Linkage linkage)
{
    g_autoptr(GString) text = g_string_new("length,class\n");
    for (size_t row = 0; row < rows; row++)
        g_string_append_printf(text, "%zu.5,%c\n", row * row, "ab"[row % 2]);
    return study_text(text->str, linkage);
}

static DrawList *draw(const Study *study, TreeState state)
{
    View view = view_default();
    DrawList *list = draw_list_new();
    stage_begin(list, 1280, 720, view.theme);
    tree_scene_draw(study->scene, list, canvas, &view, state);
    return list;
}

static size_t count_pixels(Image image, Rect area, Colour colour)
{
    size_t count = 0;
    for (int y = (int)area.y; y < (int)(area.y + area.height); y++) {
        for (int x = (int)area.x; x < (int)(area.x + area.width); x++) {
            uint32_t pixel = image.pixels[y * image.width + x];
            count += (pixel >> 16 & 255) == colour.red && (pixel >> 8 & 255) == colour.green &&
                     (pixel & 255) == colour.blue;
        }
    }
    return count;
}

static void test_clusters_take_the_same_colours_in_plot_and_dendrogram(void)
{
    g_auto(Study) study = study_sample("small.points", NULL);
    g_autoptr(CpuRenderer) renderer = cpu_renderer_new();
    // The a's merge first and the b's second. The largest clusters are the c's, the a's, the b's.
    static const size_t first_merge[] = {3, 1, 2};
    TreeState state = tree_scene_start(study.scene, 0);
    g_assert_cmpuint(state.k, ==, 4);
    for (size_t merges = 0; merges <= 8; merges++) {
        state.merges = (double)merges;
        g_autoptr(DrawList) list = draw(&study, state);
        Image image = cpu_render(renderer, list);
        for (size_t cluster = 0; cluster < G_N_ELEMENTS(first_merge); cluster++) {
            Colour colour = theme_cluster(theme_get(THEME_LIGHT), cluster);
            bool begun = merges >= first_merge[cluster];
            g_assert_cmpint(count_pixels(image, tree_scene_plot_area(canvas), colour) > 0, ==,
                            begun);
            g_assert_cmpint(count_pixels(image, tree_scene_dendrogram_area(canvas), colour) > 0, ==,
                            begun);
        }
    }
}

static void test_an_inversion_is_drawn_lower_than_its_child(void)
{
    g_auto(Study) study = study_text("x,y\n0,0\n1,0\n0.5,0.9\n", LINKAGE_CENTROID);
    TreeState state = tree_scene_start(study.scene, 1);
    state.merges = 2;
    g_autoptr(DrawList) list = draw(&study, state);
    g_autoptr(CpuRenderer) renderer = cpu_renderer_new();
    Image image = cpu_render(renderer, list);

    Outline outline;
    outline_init(&outline, study.space, study.tree);
    Stage stage = {list, theme_get(THEME_LIGHT), 1};
    Dendrogram dendrogram =
        dendrogram_lay_out(&stage, &outline, state.leaves, tree_scene_dendrogram_area(canvas));
    static const struct {
        double height, leaf;
        size_t pixels;
    } probes[] = {{1, 0.75, 2}, {0.9, 0.75, 0}, {0.9, 2, 2}, {1, 2, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(probes); i++) {
        Rect across = {dendrogram_x(&dendrogram, probes[i].height) - 3,
                       dendrogram_y(&dendrogram, probes[i].leaf), 6, 1};
        g_assert_cmpuint(count_pixels(image, across, theme_cluster(stage.theme, 0)), ==,
                         probes[i].pixels);
    }
    outline_clear(&outline);
}

static void test_a_frame_stays_small_however_large_or_deep_the_tree(void)
{
    enum { ROWS = 30000 };
    static const LeafRange sights[] = {{0, ROWS}, {0, 40}, {9000, 12000}, {ROWS - 300, ROWS}};
    for (Linkage linkage = LINKAGE_WARD; linkage <= LINKAGE_SINGLE; linkage++) {
        g_auto(Study) study = study_chain(ROWS, linkage);
        for (size_t i = 0; i < G_N_ELEMENTS(sights); i++) {
            g_autoptr(DrawList) list = draw(&study, (TreeState){ROWS / 2.0 + 0.5, 5, sights[i], 0});
            size_t items = 0;
            draw_list_items(list, &items);
            g_assert_cmpuint(items, <, 4000);
        }
    }
}

static void test_the_still_has_room_for_every_digit_name(void)
{
    g_auto(Study) study = study_sample("digits.hiddens", "[0-9]");
    View view = view_default();
    g_autoptr(Film) still =
        tree_still_new(study.space, study.tree, 0, &view, (FilmFormat){0}, NULL);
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
    g_auto(Study) study =
        study_text("x,class\n0.5,a\n1,a\n2,a\n10,b\n11,a\n13,b\n", LINKAGE_SINGLE);
    Outline outline;
    outline_init(&outline, study.space, study.tree);
    g_assert_cmpfloat(class_match(&outline, 0).overlap, ==, 3.0 / 4);
    g_assert_cmpfloat(class_match(&outline, 1).overlap, ==, 2.0 / 3);
    outline_clear(&outline);
}

static void test_films_last_ten_to_thirty_seconds_at_a_pace_that_inverts(void)
{
    static const size_t sizes[] = {1, 2, 9, 250, 5000};
    View view = view_default();
    g_autoptr(DrawList) list = draw_list_new();
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_auto(Study) study = study_chain(sizes[i], LINKAGE_WARD);
        g_autoptr(Film) film =
            tree_film_new(study.space, study.tree, 0, &view, (FilmFormat){640, 360, 10}, NULL);
        g_assert_cmpuint(film->frames, >=, sizes[i] > 1 ? 100 : 1);
        g_assert_cmpuint(film->frames, <=, 300);
        for (size_t frame = 0; frame < film->frames; frame++)
            film->compose(film, frame, list);
        for (size_t merges = 0; merges < sizes[i]; merges++) {
            double seconds = tree_scene_time_of(study.scene, (double)merges);
            g_assert_cmpfloat(tree_scene_merges_at(study.scene, seconds), ==, (double)merges);
        }
    }
}

static void test_dragging_the_cut_passes_through_every_k(void)
{
    g_auto(Study) study = study_chain(8, LINKAGE_SINGLE);
    TreeState state = tree_scene_start(study.scene, 0);
    size_t k = 8;
    for (int x = 0; x < 1280; x++) {
        size_t found = tree_scene_cut_at(study.scene, canvas, state, (Point){(float)x, 400});
        g_assert_true(found == k || found == k - 1);
        k = found;
    }
    g_assert_cmpuint(k, ==, 1);
}

static void test_zooming_and_scrolling_stay_within_the_leaves(void)
{
    g_auto(Study) study = study_chain(1000, LINKAGE_WARD);
    TreeState state = tree_scene_start(study.scene, 0);
    Point at = {1000, 300};
    state.leaves = tree_scene_zoom(study.scene, canvas, state, at, 10);
    g_assert_cmpfloat_with_epsilon(state.leaves.to - state.leaves.from, 100, 1e-9);

    LeafRange back = tree_scene_zoom(study.scene, canvas, state, at, 0.1);
    g_assert_cmpfloat_with_epsilon(back.from, 0, 1e-3);
    LeafRange top = tree_scene_scroll(study.scene, canvas, state, at, (Point){1000, 1e6F});
    g_assert_cmpfloat(top.from, ==, 0);
    LeafRange bottom = tree_scene_scroll(study.scene, canvas, state, at, (Point){1000, -1e6F});
    g_assert_cmpfloat_with_epsilon(bottom.to, 1000, 1e-9);
    LeafRange closest = tree_scene_zoom(study.scene, canvas, state, at, 1e9);
    g_assert_cmpfloat(closest.to - closest.from, >, 2);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/tree_scene/clusters-take-the-same-colours-in-plot-and-dendrogram",
                    test_clusters_take_the_same_colours_in_plot_and_dendrogram);
    g_test_add_func("/tree_scene/an-inversion-is-drawn-lower-than-its-child",
                    test_an_inversion_is_drawn_lower_than_its_child);
    g_test_add_func("/tree_scene/a-frame-stays-small-however-large-or-deep-the-tree",
                    test_a_frame_stays_small_however_large_or_deep_the_tree);
    g_test_add_func("/tree_scene/the-still-has-room-for-every-digit-name",
                    test_the_still_has_room_for_every_digit_name);
    g_test_add_func("/tree_scene/a-class-is-matched-with-its-best-branch",
                    test_a_class_is_matched_with_its_best_branch);
    g_test_add_func("/tree_scene/films-last-ten-to-thirty-seconds-at-a-pace-that-inverts",
                    test_films_last_ten_to_thirty_seconds_at_a_pace_that_inverts);
    g_test_add_func("/tree_scene/dragging-the-cut-passes-through-every-k",
                    test_dragging_the_cut_passes_through_every_k);
    g_test_add_func("/tree_scene/zooming-and-scrolling-stay-within-the-leaves",
                    test_zooming_and_scrolling_stay_within_the_leaves);
    return g_test_run();
}

// The merges of a tree: their colours, lines, captions and pace.
#include "trees.h"

#include <math.h>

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
                count_pixels(image, frame_viewport(&canvas, &frame, tree_area).area, colour) > 0,
                ==, begun);
            g_assert_cmpint(
                count_pixels(image, tree_scene_dendrogram_area(&canvas, frame.scene, tree_area),
                             colour) > 0,
                ==, begun);
        }
    }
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
        for (size_t merges = 0; merges < sizes[i]; merges++)
            g_assert_cmpfloat(scene_played(frame.scene, (double)merges, 0), ==, (double)merges);
    }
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
        Point one = point_mix(row_point(&frame, 0), row_point(&frame, 1), 0.5F);
        Point other = point_mix(row_point(&frame, 2), row_point(&frame, 3), 0.5F);
        g_assert_cmpint(has_stroke(list, one, point_mix(one, other, 0.5F)), ==, cases[i].means);
        assert_says(list, "Clusters of 2 and 2 rows");
    }
}

static void test_a_caption_names_the_row_that_joins(void)
{
    g_auto(Frame) frame = tree_of_chain(300, LINKAGE_SINGLE);
    frame.playhead = 2;
    g_autoptr(DrawList) whole = fixture_draw(&frame);
    assert_says(whole, "A cluster of 2 and row 3");
}

// The third merge joins two pairs.
static void test_a_caption_says_what_its_linkage_measures(void)
{
    static const char *const measures[] = {
        [LINKAGE_CENTROID] = "closest means", [LINKAGE_MEDIAN] = "closest centres",
        [LINKAGE_WARD] = "sum of squares",    [LINKAGE_SINGLE] = "nearest",
        [LINKAGE_COMPLETE] = "farthest",      [LINKAGE_AVERAGE] = "mean of 4 distances"};
    for (Linkage linkage = 0; linkage < G_N_ELEMENTS(measures); linkage++) {
        g_auto(Frame) frame = tree_of_text("x\n0.5\n1.5\n10.5\n12.5\n90.5\n", linkage);
        frame.playhead = 3;
        g_autoptr(DrawList) list = fixture_draw(&frame);
        for (Linkage other = 0; other < G_N_ELEMENTS(measures); other++)
            g_assert_cmpint(strstr(list->words[WORDS_SENTENCE], measures[other]) != NULL, ==,
                            other == linkage);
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
        ward.earlier = follows ? tree_frame_inherit(&ward, &single) : NULL;
        g_autoptr(DrawList) list = fixture_draw(&ward);
        const CloudColours *colours = &find_item(list, ITEM_CLOUD)->cloud->after;
        Colour expected = theme_cluster(measuring().theme, follows ? 0 : 1);
        g_assert_cmpmem(&colours->palette[colours->index[0]], sizeof(Colour), &expected,
                        sizeof(Colour));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    scratch_test_add("/tree_scene/clusters-take-the-same-colours-in-plot-and-dendrogram",
                     test_clusters_take_the_same_colours_in_plot_and_dendrogram);
    scratch_test_add("/tree_scene/films-last-ten-to-thirty-seconds-at-a-pace-that-inverts",
                     test_films_last_ten_to_thirty_seconds_at_a_pace_that_inverts);
    scratch_test_add("/tree_scene/each-linkage-draws-what-it-measures",
                     test_each_linkage_draws_what_it_measures);
    scratch_test_add("/tree_scene/a-caption-names-the-row-that-joins",
                     test_a_caption_names_the_row_that_joins);
    scratch_test_add("/tree_scene/clusters-keep-their-colours-under-another-linkage",
                     test_clusters_keep_their_colours_under_another_linkage);
    scratch_test_add("/tree_scene/a-caption-says-what-its-linkage-measures",
                     test_a_caption_says_what_its_linkage_measures);
    return g_test_run();
}

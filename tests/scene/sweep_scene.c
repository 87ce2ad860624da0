#include "fixture.h"

#include "task/sweep/sweep.h"

enum { LAST_K = 6 };

static Frame sweep_of_three_blobs(void)
{
    Recipe recipe =
        fixture_recipe(blobs_write((Blobs){.rows = 300, .features = 2, .stem = "x", .seed = 1}), 2);
    g_autoptr(GArray) ks = ks_up_to(LAST_K);
    g_autoptr(Scene) scene = fixture_study(recipe, &sweep_task, (TaskOptions){.ks = ks});
    return fixture_frame(scene);
}

static void test_each_small_plot_shows_its_own_clustering(void)
{
    g_auto(Frame) frame = sweep_of_three_blobs();
    const Sweep *sweep = frame.scene->study->findings;
    g_autoptr(DrawList) list = fixture_draw(&frame);
    size_t count = 0;
    const Item *items = draw_list_items(list, &count);
    size_t k = 0;
    size_t plots = 0;
    for (const Item *item = items; item < items + count; item++) {
        if (item->kind == ITEM_TEXT && g_str_has_prefix(item->text->string, "k = "))
            k = (size_t)g_ascii_strtoull(item->text->string + strlen("k = "), NULL, 10);
        if (item->kind != ITEM_CLOUD)
            continue;
        g_assert_cmpuint(k, ==, ++plots);
        g_assert_true(item->cloud->after.index == sweep->entries[k - 1].clustering->labels);
    }
    g_assert_cmpuint(plots, ==, LAST_K);
}

static void test_the_curves_rise_where_their_numbers_do(void)
{
    g_auto(Frame) frame = sweep_of_three_blobs();
    const Sweep *sweep = frame.scene->study->findings;
    double sse[LAST_K];
    double silhouette[LAST_K];
    for (size_t i = 0; i < LAST_K; i++) {
        sse[i] = sweep->entries[i].clustering->sse;
        silhouette[i] = sweep->entries[i].scores.silhouette;
    }
    g_autoptr(DrawList) list = fixture_draw(&frame);
    Rect left = {0, 0, 420, 720};
    assert_charts(list, left, sse, LAST_K);
    assert_charts(list, left, silhouette + 1, LAST_K - 1);
}

static void test_the_title_gives_the_confidence(void)
{
    g_auto(Frame) frame = sweep_of_three_blobs();
    const Sweep *sweep = frame.scene->study->findings;
    g_assert_cmpint(sweep->confidence, !=, CONFIDENCE_NONE);
    g_autoptr(DrawList) list = fixture_draw(&frame);
    g_autofree char *title = g_strdup_printf("Suggested k = %zu    Evidence: %s", sweep->best_k,
                                             CONFIDENCE_NAMES[sweep->confidence]);
    assert_says(list, title);
}

static void test_a_silhouette_of_more_than_is_clustered_says_so(void)
{
    g_autoptr(GArray) ks = ks_up_to(3);
    g_autoptr(Scene) scene =
        fixture_study(fixture_recipe(NULL, 2), &sweep_task, (TaskOptions){.ks = ks});
    g_auto(Frame) frame = fixture_frame(scene);
    g_autoptr(DrawList) list = fixture_draw(&frame);
    assert_says(list, "reduced to 3 by PCA");
    assert_says(list, "measured in all 8 features");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    scratch_test_add("/sweep-scene/plots", test_each_small_plot_shows_its_own_clustering);
    scratch_test_add("/sweep-scene/curves", test_the_curves_rise_where_their_numbers_do);
    scratch_test_add("/sweep-scene/title", test_the_title_gives_the_confidence);
    scratch_test_add("/sweep/silhouette", test_a_silhouette_of_more_than_is_clustered_says_so);
    return g_test_run();
}

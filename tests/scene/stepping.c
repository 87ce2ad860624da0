// The film that a web page steps through.
#include "fixture.h"

static Film *steps_of(Scene *scene, bool intro)
{
    g_auto(Frame) frame = fixture_frame(scene);
    frame.view.intro = intro;
    return film_of_steps(&frame, (FilmFormat){1280, 720, 30});
}

static size_t first_frame(const Film *film, size_t stop)
{
    return stop * (film->frames - film->hold) / (film->stops - 1);
}

static void assert_titled(const Film *film, size_t stop, const char *start)
{
    g_autoptr(DrawList) list = draw_list_new();
    film->compose(film, first_frame(film, stop), list);
    if (!g_str_has_prefix(list->words[WORDS_TITLE], start))
        g_error("stop %zu is \"%s\", not \"%s\"", stop, list->words[WORDS_TITLE], start);
}

static void test_it_holds_still_at_each_stop_and_moves_between(void)
{
    g_autoptr(Scene) scene = fixture_scene(fixture_recipe(NULL, 2), &kmeans_method);
    g_autoptr(Film) film = steps_of(scene, false);
    g_assert_cmpuint(film->stops, ==, 1 + 2 * 16);
    g_autoptr(DrawList) first = draw_list_new();
    g_autoptr(DrawList) later = draw_list_new();
    for (size_t stop = 0; stop < 5; stop++) {
        film->compose(film, first_frame(film, stop), first);
        film->compose(film, first_frame(film, stop) + film->hold - 1, later);
        g_assert_true(same_pixels(first, later));
        film->compose(film, (first_frame(film, stop) + first_frame(film, stop + 1)) / 2, later);
        g_assert_false(same_pixels(first, later));
    }
}

static void test_the_opening_comes_first_if_it_is_asked_for(void)
{
    g_autoptr(Scene) scene = fixture_scene(fixture_recipe(NULL, 2), &kmeans_method);
    g_autoptr(Film) plain = steps_of(scene, false);
    g_autoptr(Film) opened = steps_of(scene, true);
    assert_titled(plain, 0, "Iteration 1");
    assert_titled(opened, 1, "Standardising");
    assert_titled(opened, opened->stops - plain->stops - 1, "Principal components");
    assert_titled(opened, opened->stops - plain->stops, "Iteration 1");
}

static void test_a_long_run_keeps_both_its_ends(void)
{
    const char *path = blobs_write((Blobs){1500, 2, 0, "x", 1});
    g_autoptr(Scene) scene = fixture_scene(fixture_recipe(path, 3), &tree_method);
    g_autoptr(Film) film = steps_of(scene, false);
    g_assert_cmpuint(film->stops, ==, 1000);
    g_assert_cmpuint(film->frames, <=, 2500);
    assert_titled(film, 499, "Merge 499 ");
    assert_titled(film, 500, "Merge 1,000 ");
    assert_titled(film, 999, "Cut into 3");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    scratch_test_add("/stepping/holds", test_it_holds_still_at_each_stop_and_moves_between);
    scratch_test_add("/stepping/opening", test_the_opening_comes_first_if_it_is_asked_for);
    scratch_test_add("/stepping/long", test_a_long_run_keeps_both_its_ends);
    return g_test_run();
}

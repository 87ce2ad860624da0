#include "fixture.h"

#include "scene/iteration/iterative.h"

#include <math.h>

static const FilmFormat usual = {1280, 720, 30};

static Film *film_of(const char *path, size_t k, size_t max_iterations, FilmFormat format)
{
    Recipe recipe = fixture_recipe(path, k);
    recipe.options.max_iterations = max_iterations;
    g_autoptr(Scene) scene = fixture_scene(recipe, &kmeans_method);
    g_auto(Frame) frame = fixture_frame(scene);
    return film_of_scene(&frame, format);
}

static void test_every_iteration_appears_in_order_with_the_published_purities(void)
{
    g_autoptr(Film) film = film_of(NULL, 2, 1000, usual);
    g_autoptr(DrawList) list = draw_list_new();
    gint64 shown = 0;
    for (size_t frame = 0; frame < film->frames; frame++) {
        film->compose(film, frame, list);
        const char *title = find_item(list, ITEM_TEXT)->text->string;
        const Cloud *cloud = find_item(list, ITEM_CLOUD)->cloud;
        if (!cloud->before.index && cloud->blend <= 0.5F) {
            g_assert_cmpstr(title, ==, "Iteration 1"); // grey rows have no purity
            continue;
        }
        g_assert_true(g_pattern_match_simple("Iteration *Purity = 0.?????", title));
        gint64 number = g_ascii_strtoll(title + strlen("Iteration "), NULL, 10);
        g_assert_true(number == shown || number == shown + 1);
        shown = number;
        if (number == 1 || number == 15)
            g_assert_true(g_str_has_suffix(title, number == 1 ? "0.67448" : "0.69792"));
    }
    g_assert_cmpint(shown, ==, 16);
    assert_says(list, "Converged");
}

static void test_short_and_long_runs_last_ten_to_about_thirty_seconds(void)
{
    const char *large = blobs_write((Blobs){20000, 3, 0, "x", 1});
    g_autoptr(Film) brief = film_of(NULL, 1, 1000, usual);
    g_autoptr(Film) lengthy = film_of(large, 40, 1000, usual);
    g_assert_cmpuint(brief->frames, >=, 300);
    g_assert_cmpuint(lengthy->frames, >, brief->frames);
    g_assert_cmpuint(lengthy->frames, <=, 1000);
}

static void test_the_last_frames_are_one_picture(void)
{
    g_autoptr(Film) film = film_of(NULL, 3, 1000, usual);
    g_autoptr(DrawList) first = draw_list_new();
    g_autoptr(DrawList) last = draw_list_new();
    film->compose(film, film->frames - film->hold, first);
    film->compose(film, film->frames - 1, last);
    g_assert_cmpuint(film->hold, >=, 60);
    g_assert_true(same_pixels(first, last));
}

static void test_a_run_cut_short_says_so_and_has_no_purity_without_classes(void)
{
    g_autoptr(Film) film = film_of(blobs_write((Blobs){300, 2, 0, "x", 2}), 4, 1, usual);
    g_autoptr(DrawList) list = draw_list_new();
    film->compose(film, film->frames - 1, list);
    g_assert_cmpstr(find_item(list, ITEM_TEXT)->text->string, ==, "Iteration 1");
    assert_says(list, "Not converged");
}

static void test_the_colours_drawn_add_up_to_the_sizes_reported(void)
{
    enum { K = 5 };
    g_autoptr(Scene) scene = fixture_scene(fixture_recipe(NULL, K), &kmeans_method);
    const Run *run = scene->analysis->fit.state;
    g_auto(Frame) frame = fixture_frame(scene);
    for (size_t i = 0; i < run_length(run); i++) {
        frame.playhead = (double)i + PHASE_HALF;
        g_autoptr(DrawList) list = fixture_draw(&frame);
        const Cloud *cloud = find_item(list, ITEM_CLOUD)->cloud;
        size_t sizes[K] = {0};
        size_t changed = 0;
        for (size_t row = 0; row < cloud->count; row++) {
            sizes[cloud->after.index[row]]++;
            changed += !cloud->before.index || cloud->before.index[row] != cloud->after.index[row];
        }
        g_assert_cmpfloat(cloud->blend, ==, 1);
        g_assert_cmpmem(sizes, sizeof sizes, run_iteration(run, i)->sizes, sizeof sizes);
        g_assert_cmpuint(changed, ==, run_iteration(run, i)->moved);
    }
}

static void test_the_box_never_jumps(void)
{
    g_autoptr(Film) film = film_of(NULL, 2, 1000, usual);
    g_autoptr(DrawList) list = draw_list_new();
    Point before = {0};
    float travelled = 0;
    for (size_t frame = 0; frame < film->frames; frame++) {
        film->compose(film, frame, list);
        Point corner = project(&find_item(list, ITEM_CLOUD)->cloud->projection, (float[]){1, 1, 1});
        float step = frame ? hypotf(corner.x - before.x, corner.y - before.y) : 0;
        g_assert_cmpfloat(step, <, 2);
        travelled += step;
        before = corner;
    }
    g_assert_cmpfloat(travelled, >, 100);
}

// Boxes are an em thick, so neighbours may touch a little without their letters meeting.
static bool texts_meet(const TextItem *a, const TextItem *b)
{
    Rect one = rect_inset(a->box, 0.12F * a->style.size);
    Rect other = rect_inset(b->box, 0.12F * b->style.size);
    return one.x < other.x + other.width && other.x < one.x + one.width &&
           one.y < other.y + other.height && other.y < one.y + one.height;
}

static void assert_legible(const DrawList *list)
{
    size_t count = 0;
    const Item *items = draw_list_items(list, &count);
    for (const Item *item = items; item < items + count; item++) {
        if (item->kind != ITEM_TEXT || item->colour.alpha < 128)
            continue;
        Rect box = item->text->box;
        if (box.x < item->clip.left - 1 || box.y < item->clip.top - 1 ||
            box.x + box.width > item->clip.right + 1 || box.y + box.height > item->clip.bottom + 1)
            g_error("\"%s\" is cut off at %dx%d", item->text->string, list->width, list->height);
        for (const Item *other = items; other < item; other++)
            if (other->kind == ITEM_TEXT && other->colour.alpha >= 128 &&
                texts_meet(item->text, other->text))
                g_error("\"%s\" meets \"%s\" at %dx%d", item->text->string, other->text->string,
                        list->width, list->height);
    }
}

static void test_no_text_is_cut_off_or_overlaps(void)
{
    static const FilmFormat formats[] = {
        {640, 360, 4}, {1280, 720, 4}, {3840, 2160, 1}, {720, 1280, 1}};
    static const char *const stems[] = {"x", "a very long name for a thing that was measured "};
    static const size_t ks[] = {2, 7, 12, 50};
    g_autoptr(DrawList) list = draw_list_new();
    for (uint32_t seed = 0; seed < 16; seed++) {
        Blobs blobs = {600, 1 + seed % 4, (size_t[]){0, 2, 10}[seed % 3], stems[seed % 5 % 2],
                       seed};
        const char *path = blobs_write(blobs);
        for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
            g_autoptr(Film) film = film_of(path, ks[seed / 4], 1000, formats[i]);
            for (size_t frame = 0; frame < film->frames; frame++) {
                film->compose(film, frame, list);
                assert_legible(list);
            }
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    scratch_test_add("/film/every-iteration",
                     test_every_iteration_appears_in_order_with_the_published_purities);
    scratch_test_add("/film/length", test_short_and_long_runs_last_ten_to_about_thirty_seconds);
    scratch_test_add("/film/hold", test_the_last_frames_are_one_picture);
    scratch_test_add("/film/cut-short",
                     test_a_run_cut_short_says_so_and_has_no_purity_without_classes);
    scratch_test_add("/film/colours", test_the_colours_drawn_add_up_to_the_sizes_reported);
    scratch_test_add("/film/smooth", test_the_box_never_jumps);
    scratch_test_add("/film/legible", test_no_text_is_cut_off_or_overlaps);
    return g_test_run();
}

// The frames of a small example, whose every mark can be worked out by hand.
#include "fixture.h"

static const Rect area = {0, 0, 1280, 720};

// k-means from A1, A4 and A7. One more row has a gap.
static Recipe exam(void)
{
    write_text("exam.csv", "name,x,y\nA1,2,10\nA2,2,5\nA3,8,4\nA4,5,8\nA5,7,5\nA6,6,4\nA7,1,2\n"
                           "A8,4,9\nA9,,3\n");
    Recipe recipe = fixture_recipe("exam.csv", 3);
    recipe.space.scale = SCALE_NONE;
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(size_t));
    recipe.options.start =
        (Start){.kind = START_ROWS, .values = g_array_append_vals(rows, (size_t[]){0, 3, 6}, 3)};
    return recipe;
}

// The distances that stand on a solid mark, and so are in the colour of the paper.
static char *solid_distances(const DrawList *list)
{
    GString *found = g_string_new(NULL);
    size_t count = 0;
    const Item *items = draw_list_items(list, &count);
    for (const Item *item = items; item < items + count; item++)
        if (item->kind == ITEM_TEXT && strchr(item->text->string, '.') &&
            pixel_of(item->colour) == pixel_of(list->background))
            g_string_append(found, item->text->string);
    return g_string_free(found, FALSE);
}

static void test_only_a_row_that_changes_cluster_has_a_solid_mark(void)
{
    static const char *const wanted[] = {"", "2.24", "2.50", ""}; // A8, and then A4
    g_autoptr(Scene) scene = fixture_scene(exam(), &kmeans_method);
    g_auto(Frame) frame = fixture_frame(scene);
    for (size_t i = 0; i < G_N_ELEMENTS(wanted); i++) {
        frame.playhead = (double)i + 0.5;
        g_autoptr(DrawList) list = fixture_draw(&frame);
        g_autofree char *found = solid_distances(list);
        g_assert_cmpstr(found, ==, wanted[i]);
        assert_says(list, "8 rows (1 left out)");
    }
}

// How much of the way between two points has ink on it.
static float inked_share(const Frame *frame, const double *one, const double *other)
{
    g_autoptr(DrawList) list = fixture_draw(frame);
    Viewport viewport = frame_viewport(&(Canvas){.scale = 1}, frame, area);
    Point from = viewport_project(&viewport, plot_point_spot(viewport.plot, one));
    Point to = viewport_project(&viewport, plot_point_spot(viewport.plot, other));
    float length = point_distance(from, to);
    float inked = 0;
    size_t count = 0;
    const Item *items = draw_list_items(list, &count);
    for (const Item *item = items; item < items + count; item++) {
        if (item->kind != ITEM_STROKE ||
            pixel_of(item->colour) != pixel_of(theme_get(THEME_LIGHT)->ink))
            continue;
        float own = point_distance(item->stroke.from, item->stroke.to);
        if (point_distance(from, item->stroke.from) + own + point_distance(item->stroke.to, to) <
            length + 0.01F)
            inked += own;
    }
    return inked / length;
}

static void test_a_trail_is_solid_for_a_move_and_dashed_for_a_jump(void)
{
    const double seed[] = {5, 8};
    const double mean[] = {6, 6};
    const double put[] = {8, 8};
    Recipe recipe = exam();
    CentreMove *move = g_malloc(sizeof *move + sizeof put);
    *move = (CentreMove){.iteration = 1, .cluster = 1, .dimensions = 2};
    memcpy(move->position, put, sizeof put);
    recipe.options.moves = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(recipe.options.moves, move);
    g_autoptr(Scene) scene = fixture_scene(recipe, &kmeans_method);
    g_auto(Frame) frame = fixture_frame(scene);
    g_assert_cmpfloat_with_epsilon(inked_share(&frame, seed, mean), 1, 0.01);
    g_assert_cmpfloat_with_epsilon(inked_share(&frame, mean, put), 0.5, 0.01);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    scratch_test_add("/worked/solid-marks", test_only_a_row_that_changes_cluster_has_a_solid_mark);
    scratch_test_add("/worked/trail", test_a_trail_is_solid_for_a_move_and_dashed_for_a_jump);
    return g_test_run();
}

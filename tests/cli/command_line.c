// The command line that the window copies leads back to the same recipe and view.
#include "cli/options/option.h"

#include <string.h>

static Arguments parse_line(const char *line)
{
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) words = NULL;
    g_shell_parse_argv(line, NULL, &words, &error);
    g_assert_no_error(error);
    Arguments arguments;
    arguments_parse(&arguments, (const char *const *)words, &error);
    g_assert_no_error(error);
    return arguments;
}

static char *line_of(PageId page, const Arguments *arguments)
{
    return reproduce_command(&(WindowOptions){
        .recipe = &arguments->recipe,
        .task_options = arguments->task_options,
        .view = arguments->view,
        .page = page,
        .format = arguments->format,
        .codec = arguments->codec,
    });
}

static void assert_line(PageId page, const char *typed, const char *expected)
{
    g_auto(Arguments) arguments = parse_line(typed);
    g_autofree char *line = line_of(page, &arguments);
    g_assert_cmpstr(line, ==, expected);
}

static void test_defaults_are_left_out(void)
{
    assert_line(PAGE_RUN, "kreel -k 2 --seed 0 -f all --scale z", "kreel export");
    assert_line(PAGE_RUN, "kreel tree", "kreel tree -o tree.avi");
    assert_line(PAGE_SWEEP, "kreel -k 4", "kreel sweep --log none --space pca -o sweep.png");
    assert_line(PAGE_SWEEP, "kreel sweep", "kreel sweep -o sweep.png");
    assert_line(PAGE_RUN, "kreel --scale none --space full", "kreel export --raw");
    assert_line(PAGE_RUN, "kreel --camera 30,20,1,0,0", "kreel export --camera 30,20");
    assert_line(PAGE_RUN, "kreel --codec h264 --size 640x360",
                "kreel export --size 640x360 --codec h264");
    assert_line(PAGE_SWEEP, "kreel sweep --window -k 2,5 --size 800x600",
                "kreel sweep -k 2,5 --size 800x600 -o sweep.png");
}

static void test_each_page_takes_its_own_options(void)
{
    const char *typed = "kreel -k 3 --seed 5 --linkage single --no-trails --theme dark";
    assert_line(PAGE_RUN, typed, "kreel export -k 3 --seed 5 --theme dark --no-trails");
    assert_line(
        PAGE_RUN, "kreel --method tree -k 3 --linkage single --no-trails --theme dark",
        "kreel tree --space pca -k 3 --linkage single --theme dark --no-trails -o tree.avi");
    assert_line(PAGE_SWEEP, typed,
                "kreel sweep --log none --space pca --seed 5 --theme dark -o sweep.png");
}

static void test_a_height_stands_in_for_k(void)
{
    assert_line(PAGE_RUN, "kreel --method tree --height 8",
                "kreel tree --space pca --height 8 -o tree.avi");
}

static void test_only_raw_implies_the_labs_linkage(void)
{
    assert_line(PAGE_RUN, "kreel --raw --method tree", "kreel tree --raw -k 2 -o tree.avi");
    assert_line(PAGE_RUN, "kreel --method tree --scale none --space full",
                "kreel tree --raw -k 2 --linkage ward -o tree.avi");
}

static void test_words_are_quoted_for_a_shell(void)
{
    assert_line(PAGE_RUN, "kreel \"it's \\$1.csv\" -f 'a b' --class-from [0-9]",
                "kreel export 'it'\\''s $1.csv' --class-from '[0-9]' -f 'a b'");
    assert_line(PAGE_RUN, "kreel -- -k.csv", "kreel export ./-k.csv");
}

static GPtrArray *random_moves(GRand *random, size_t k)
{
    GPtrArray *moves = g_ptr_array_new_with_free_func(g_free);
    for (int i = g_rand_int_range(random, 1, 4); i > 0; i--) {
        CentreMove *move = g_malloc(sizeof *move + 2 * sizeof(double));
        move->iteration = moves->len / 2;
        move->cluster = g_rand_int(random) % k;
        move->dimensions = 2;
        move->position[0] = g_rand_double_range(random, -3, 3);
        move->position[1] = g_rand_double(random) * 1e-200;
        g_ptr_array_add(moves, move);
    }
    return moves;
}

static Recipe random_recipe(GRand *random)
{
    Recipe recipe = recipe_default();
    recipe.source.path = g_rand_boolean(random) ? NULL : "caf\xe9 \"1\".csv";
    recipe.source.options.label = g_rand_boolean(random) ? NULL : "--json";
    recipe.dataset = (DatasetOptions){"2,6", g_rand_boolean(random), "all,-3"};
    recipe.space.scale = g_rand_boolean(random);
    recipe.space.kind = g_rand_boolean(random);
    recipe.space.ddof = g_rand_boolean(random);
    recipe.options.start.kind = g_rand_int(random) % (START_TREE + 1);
    if (recipe.options.start.kind == START_TREE)
        recipe.options.linkage = g_rand_int(random) % (LINKAGE_AVERAGE + 1);

    recipe.options.k = 1 + g_rand_int(random) % 9;
    recipe.options.seed = g_rand_int(random);
    recipe.options.rng = g_rand_int(random) % (RNG_PYTHON + 1);
    recipe.options.best = g_rand_boolean(random);
    recipe.options.max_iterations = g_rand_int(random) % 3;
    if (g_rand_boolean(random))
        recipe.options.tolerance = g_rand_boolean(random) ? 0 : g_rand_double(random);
    recipe.options.moves = random_moves(random, recipe.options.k);
    return recipe;
}

static View random_view(GRand *random)
{
    View view = view_default();
    view.theme = g_rand_boolean(random);
    view.camera.azimuth = (float)g_rand_double_range(random, -720, 720);
    view.camera.elevation = (float)g_rand_double_range(random, -90, 90);
    view.camera.zoom = g_rand_boolean(random) ? 1 : (float)g_rand_double_range(random, 0.2, 50);
    view.camera.pan_y = g_rand_boolean(random) ? 0 : (float)g_rand_double_range(random, -1, 1);
    view.camera_given = true;
    view.kind = g_rand_boolean(random);
    view.title = g_rand_boolean(random) ? NULL : "--it's a title";
    view.text_size = g_rand_boolean(random) ? 1 : g_rand_double_range(random, 0.5, 2);
    bool *switches[] = {&view.stretch, &view.bare,   &view.turning, &view.by_class,
                        &view.spokes,  &view.trails, &view.loadings};
    for (size_t i = 0; i < G_N_ELEMENTS(switches); i++)
        *switches[i] = g_rand_boolean(random);
    view.only_cluster = g_rand_boolean(random);
    return view;
}

static void assert_same_kmeans(const MethodOptions *a, const MethodOptions *b)
{
    g_assert_true(a->k == b->k && a->seed == b->seed && a->rng == b->rng &&
                  a->start.kind == b->start.kind);
    g_assert_cmpmem(&a->tolerance, sizeof(double), &b->tolerance, sizeof(double));
    g_assert_true(a->max_iterations == b->max_iterations);
    g_assert_true(a->best == b->best);
    g_assert_cmpuint(a->moves->len, ==, b->moves->len);
    size_t size = sizeof(CentreMove) + 2 * sizeof(double);
    for (guint i = 0; i < a->moves->len; i++)
        g_assert_cmpmem(a->moves->pdata[i], size, b->moves->pdata[i], size);
}

static void assert_same_recipe(const Recipe *a, const Recipe *b)
{
    g_assert_cmpstr(a->source.path, ==, b->source.path);
    g_assert_cmpstr(a->source.options.label, ==, b->source.options.label);
    g_assert_cmpstr(a->dataset.features, ==, b->dataset.features);
    g_assert_true(a->dataset.missing == b->dataset.missing);
    g_assert_cmpmem(&a->space, sizeof a->space, &b->space, sizeof b->space);
    g_assert_true(a->options.linkage == b->options.linkage);
    assert_same_kmeans(&a->options, &b->options);
}

static void assert_same_view(const View *a, const View *b)
{
    g_assert_cmpmem(&a->camera, sizeof a->camera, &b->camera, sizeof b->camera);
    g_assert_true(a->theme == b->theme && a->turning == b->turning && a->trails == b->trails);
    g_assert_true(a->camera_given == b->camera_given && a->kind == b->kind);
    g_assert_true(a->stretch == b->stretch && a->bare == b->bare && a->text_size == b->text_size);
    g_assert_cmpstr(a->title, ==, b->title);
    g_assert_true(a->by_class == b->by_class && a->spokes == b->spokes);
    g_assert_true(a->loadings == b->loadings && a->only_cluster == b->only_cluster);
}

static void test_any_state_makes_the_round_trip(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int trial = 0; trial < 500; trial++) {
        g_auto(Arguments) shown = arguments_new(COMMAND_WINDOW);
        recipe_clear(&shown.recipe);
        shown.recipe = random_recipe(random);
        shown.view = random_view(random);
        g_autofree char *line = line_of(PAGE_RUN, &shown);
        g_auto(Arguments) arguments = parse_line(line);
        if (shown.recipe.options.start.kind != START_TREE)
            shown.recipe.options.linkage = arguments.recipe.options.linkage; // it has no effect
        assert_same_recipe(&arguments.recipe, &shown.recipe);
        assert_same_view(&arguments.view, &shown.view);

        for (PageId page = PAGE_RUN; page < PAGE_COUNT; page++) {
            g_autofree char *other = line_of(page, &shown);
            assert_line(page, other, other);
        }
    }
}

static void test_the_help_s_examples_parse(void)
{
    for (const UsageExample *example = example_table; example->line; example++) {
        g_auto(Arguments) arguments = parse_line(example->line);
        g_assert_cmpint(arguments.command, ==, example->command);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/command-line/defaults-are-left-out", test_defaults_are_left_out);
    g_test_add_func("/command-line/each-page-takes-its-own-options",
                    test_each_page_takes_its_own_options);
    g_test_add_func("/command-line/only-raw-implies-the-labs-linkage",
                    test_only_raw_implies_the_labs_linkage);
    g_test_add_func("/command-line/a-height-stands-in-for-k", test_a_height_stands_in_for_k);
    g_test_add_func("/command-line/words-are-quoted-for-a-shell",
                    test_words_are_quoted_for_a_shell);
    g_test_add_func("/command-line/any-state-makes-the-round-trip",
                    test_any_state_makes_the_round_trip);
    g_test_add_func("/command-line/the-help's-examples-parse", test_the_help_s_examples_parse);
    return g_test_run();
}

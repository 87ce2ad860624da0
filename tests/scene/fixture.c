#include "fixture.h"

#include "draw/item.h"
#include "util/text.h"

const char *blobs_write(Blobs blobs)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(blobs.seed);
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t feature = 0; feature < blobs.features; feature++)
        g_string_append_printf(text, "%s%s%zu", feature ? "," : "", blobs.stem, feature);
    g_string_append(text, blobs.classes ? ",class\n" : "\n");
    for (size_t row = 0; row < blobs.rows; row++) {
        size_t blob = row % MAX(blobs.classes, 3);
        for (size_t feature = 0; feature < blobs.features; feature++) {
            double middle = (double)(blob * (feature + 2) % 5);
            double value = middle + g_rand_double_range(random, -1, 1) + g_rand_double(random);
            g_string_append_printf(text, "%s%s", feature ? "," : "", text_fixed(value, 5).text);
        }
        if (blobs.classes)
            g_string_append_printf(text, ",%s%zu", blobs.stem, blob);
        g_string_append_c(text, '\n');
    }
    g_autofree char *name = g_strdup_printf("blobs_%zu_%u.csv", blobs.features, blobs.seed);
    write_text(name, text->str);
    return g_intern_string(name);
}

Space *fixture_space(const char *path)
{
    g_auto(Recipe) recipe = recipe_default();
    g_autoptr(GError) error = NULL;
    g_autoptr(Table) table = table_read(path, &recipe.table, NULL, &error);
    g_assert_no_error(error);
    Space *space = recipe_prepare(&recipe, table, true, NULL, &error);
    g_assert_no_error(error);
    return space;
}

Run *fixture_run(const Space *space, size_t k, size_t max_iterations)
{
    g_auto(Recipe) recipe = recipe_default();
    recipe.kmeans.k = k;
    recipe.kmeans.max_iterations = max_iterations;
    Run *run = run_new(space_observations(space), &recipe.kmeans);
    g_assert_true(run_compute(run, NULL, NULL));
    return run;
}

char *list_words(const DrawList *list)
{
    GString *words = g_string_new(NULL);
    size_t count = 0;
    const Item *items = draw_list_items(list, &count);
    for (size_t i = 0; i < count; i++)
        if (items[i].kind == ITEM_TEXT)
            g_string_append_printf(words, "%s\n", items[i].text->string);
    return g_string_free(words, FALSE);
}

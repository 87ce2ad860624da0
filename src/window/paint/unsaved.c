#include "window/actions.h"
#include "window/navigation.h"
#include "window/paint/painting.h"

GArray *unsaved_new(void)
{
    GArray *unsaved = g_array_new(FALSE, FALSE, sizeof(Recipe));
    g_array_set_clear_func(unsaved, (GDestroyNotify)recipe_clear);
    return unsaved;
}

void unsaved_forget(App *app, const Table *table)
{
    for (guint i = app->unsaved->len; i-- > 0;)
        if (g_str_equal(unsaved_table(app, i)->title, table->title))
            g_array_remove_index(app->unsaved, i);
}

void unsaved_keep(App *app, const Recipe *recipe)
{
    unsaved_forget(app, recipe->source.table);
    Recipe kept = recipe_copy(recipe);
    g_array_append_val(app->unsaved, kept);
}

void act_open_unsaved(App *app, int index)
{
    navigation_request(app, &g_array_index(app->unsaved, Recipe, index), PAGE_RUN);
}

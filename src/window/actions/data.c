// Other rows to cluster.
#include "table/samples.h"
#include "window/actions.h"
#include "window/navigation.h"

void act_open_sample(App *app, int index)
{
    const BuiltinSample *sample = &builtin_samples[index];
    g_autofree char *path = g_strconcat(SAMPLE_PREFIX, sample->name, NULL);
    navigation_open(app, (Source){.path = g_intern_string(path)}, sample->k);
}

void act_paste(App *app, G_GNUC_UNUSED int unused)
{
    app->wants_paste = true;
}

void open_pasted(App *app, const char *text)
{
    g_autoptr(GError) error = NULL;
    Table *table = table_parse(text, strlen(text), &(TableOptions){.keep_original = true}, &error);
    if (!table) {
        g_prefix_error(&error, "Copy some cells of numbers, and paste again. In what was pasted, ");
        app_alarm(app, error);
        return;
    }
    g_free(table->title);
    table->title = g_strdup("pasted");
    navigation_open(app, (Source){.kind = SOURCE_PASTED, .table = table}, 0);
}

// kreel apply: new rows into the clusters of a model, with nothing fitted again.
#include "cli/commands/commands.h"

#include "method/summary.h"
#include "model/model.h"
#include "report/console.h"
#include "util/memory.h"

enum { MOST_CLUSTERS_LISTED = 40 };

// Beside the shares that the clusters had, so that a drift shows.
static void print_sizes(const Model *model, const Dataset *dataset, const uint32_t *labels)
{
    size_t count = dataset->values.rows;
    g_autofree size_t *sizes = g_new0(size_t, model->k + 1);
    for (size_t row = 0; row < count; row++)
        sizes[labels[row]]++;
    double fitted = 0;
    for (size_t i = 0; i <= model->k; i++)
        fitted += (double)model->sizes[i];

    g_autoptr(TextTable) table = text_table_new("r");
    text_table_row(table, "Cluster", "Rows", "Share", "In the model", NULL);
    for (size_t i = 0; i <= model->k; i++) {
        if (i < model->k ? i < MOST_CLUSTERS_LISTED : sizes[i] + model->sizes[i] > 0)
            text_table_row(table, i < model->k ? text_count(i + 1).text : "noise",
                           text_count(sizes[i]).text,
                           summary_percentage((double)sizes[i] / (double)count).text,
                           summary_percentage((double)model->sizes[i] / fitted).text, NULL);
        else if (i == MOST_CLUSTERS_LISTED && i < model->k)
            text_table_row(table, "...", NULL);
    }
    summary_print_heading(dataset);
    putchar('\n');
    text_table_print(table);
}

static Dataset *read_rows(CommandContext *context, const Model *model, GError **error)
{
    const Arguments *arguments = context->arguments;
    g_auto(Recipe) recipe = recipe_copy(&arguments->recipe);
    recipe.source.options = model_table_options(model, recipe.source.options);
    g_autoptr(Analysis) analysis = context_open(context, &recipe, error);
    MissingRule rule =
        arguments_give(arguments, "missing") ? recipe.dataset.missing : model->missing;
    Dataset *dataset = analysis ? model_dataset(model, analysis->table, rule, error) : NULL;
    if (dataset)
        context_say(context, dataset->notices);
    context_lap(context, LAP_PREPARE);
    return dataset;
}

static uint32_t *classify(CommandContext *context, const Model *model, const Dataset *dataset,
                          GError **error)
{
    Job *job = job_stage(&context->work, PREPARED_SHARE, 1, "Placing the rows");
    PROGRESS_SCOPE(job);
    uint32_t *labels = model_classify(model, dataset, job, error);
    context_lap(context, LAP_CLUSTER);
    return labels;
}

bool command_apply(CommandContext *context, GError **error)
{
    const Arguments *arguments = context->arguments;
    g_autoptr(Model) model = model_read(arguments->model_path, job_part(context->job, 0, 0), error);
    g_autoptr(Dataset) dataset = model ? read_rows(context, model, error) : NULL;
    memory_autofree uint32_t *labels = dataset ? classify(context, model, dataset, error) : NULL;
    g_autofree char *far_rows = labels ? model_describe_far_rows(model, dataset) : NULL;
    if (far_rows)
        console_notice("%s", far_rows);
    if (!labels || !output_write_labels(context, dataset, labels, model->k, error) ||
        !output_place(context, error))
        return false;
    if (arguments_want_summary(arguments))
        print_sizes(model, dataset, labels);
    return true;
}

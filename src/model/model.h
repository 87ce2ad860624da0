// What is taken away from a clustering: the labelled table, and the model that places new rows.
#pragma once

#include "analysis/analysis.h"
#include "method/classifier.h"

#include <stdio.h>

// The labelled table is the input again, with each row's cluster beside it. Noise is cluster 0, and
// a row that was left out has empty cells. The table was read with `keep_original`. A write that
// fails shows in `stream`.

// The columns that may follow `cluster`.
typedef struct {
    bool components; // needs an analysis with a view; with three features or fewer there are none
    bool silhouette;
} LabelledExtras;

// Of an analysis that has a result.
bool labelled_write(const Analysis *analysis, LabelledExtras extras, FILE *stream, Job *job,
                    GError **error);

// With a label for each row of the dataset.
bool labelled_write_labels(const Dataset *dataset, const uint32_t *labels, size_t k, FILE *stream,
                           const Job *job, GError **error);

// For g_free: `name`, or if the table has such a column already, the first free of name_2,
// name_3...
char *labelled_column_name(const Table *table, const char *name);

// Version 2 adds maps. Any other model is still written as version 1.
enum { MODEL_VERSION = 2 };

// Immutable. docs/model.md has the format.
typedef struct {
    json_t *input;        // which holds the text of these options
    TableOptions options; // the features that are wanted, and --na, --strip and --transpose
    MissingRule missing;
    Preparation preparation;

    const Method *method;
    bool of_map;
    void *classifier; // the state of model_classifier's
    size_t k;
    uint32_t *numbers; // k + 1: the cluster that each of the classifier's labels stands for
    size_t *sizes;     // k + 1: how many rows made each cluster, and then the noise
} Model;

// Of an analysis that has a result. A write that fails shows in `stream`.
bool model_write(const Analysis *analysis, FILE *stream, GError **error);

// Which of its rows that model has a copy of, in words; NULL for none.
const char *model_rows_held(const Analysis *analysis);

// Nothing in the file is trusted.
Model *model_read(const char *path, const Job *job, GError **error);

// The same for its contents. The message is to follow the file's name.
Model *model_parse(const char *bytes, size_t size, GError **error);
void model_free(Model *model);

// `given`, with what the model needs of a file of new rows. It borrows from the model.
TableOptions model_table_options(const Model *model, TableOptions given);

// The model's features, from a table that was read with those options.
Dataset *model_dataset(const Model *model, Table *table, MissingRule missing, GError **error);

// For memory_free: the cluster of each row of such a dataset, or k for noise.
uint32_t *model_classify(const Model *model, const Dataset *dataset, Job *job, GError **error);

// For g_free: a line on the rows of such a dataset that lie far from every cluster, since a value
// of theirs is far from all that the model has seen. NULL if none does.
char *model_describe_far_rows(const Model *model, const Dataset *dataset);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Model, model_free)

// What every model's "format" says, and the words of its "missing", by MissingRule.
#define MODEL_FORMAT "kreel model"
extern const char *const MISSING_RULE_NAMES[];

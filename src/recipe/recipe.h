// Everything that decides a result. The command line and the window both follow one.
#pragma once

#include "method/kmeans/run.h"
#include "method/tree/tree.h"
#include "space/space.h"

// Its strings are borrowed for the life of the program: intern any that you make.
typedef struct {
    const char *path; // as for table_read
    TableOptions table;
    DatasetOptions dataset;
    SpaceOptions space;
    KmeansOptions kmeans;     // its initial rows are the table's, counting those left out
    const char *centres_path; // start from the centres in this file, which are in the file's units
    bool start_from_tree;     // start from the means of the tree's cut into k
    Linkage linkage;
} Recipe;

// The assignment's settings.
Recipe recipe_default(void);
Recipe recipe_copy(const Recipe *recipe);
void recipe_clear(Recipe *recipe);

// Chooses the features and rows of `table`, then standardises and projects them.
Space *recipe_prepare(const Recipe *recipe, Table *table, bool with_view, Job *job, GError **error);

// A run that is ready for run_compute. `space` must outlive it.
Run *recipe_start(const Recipe *recipe, const Space *space, Job *job, GError **error);

Observations space_observations(const Space *space);

// The first of the dataset's rows that is not before `table_row`.
size_t first_row_from(const Dataset *dataset, size_t table_row);

// Whether a tree of `rows` can be cut into k clusters.
bool cut_fits(size_t k, size_t rows, GError **error);

// K_3_F_2_6.avi for the extension "avi". A long list of features is shortened to a legal name.
char *result_file_name(const Dataset *dataset, size_t k, const char *extension);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Recipe, recipe_clear)

// Everything that decides a result. The command line and the window both follow one.
#pragma once

#include "method/options.h"
#include "space/space.h"

typedef struct Method Method;

// Rows that were pasted or painted have no path.
typedef enum { SOURCE_PATH, SOURCE_PASTED, SOURCE_PAINTED } SourceKind;

typedef struct {
    SourceKind kind;
    Table *table;     // a reference; NULL for a file that is yet to be read
    const char *path; // as for table_read
    const char *text; // that was pasted
    TableOptions options;
} Source;

// Its strings are borrowed for the life of the program: intern any that you make.
typedef struct {
    Source source;
    DatasetOptions dataset;
    SpaceOptions space;
    const Method *method;
    MethodOptions options; // the rows of its start are the table's, counting those left out
    bool by_size;          // the result's clusters are numbered from the largest
} Recipe;

// The assignment's settings.
enum { USUAL_K = 2, USUAL_MAX_ITERATIONS = 1000 };
#define USUAL_METHOD (&kmeans_method)
#define USUAL_TOLERANCE 0x1p-23
Recipe recipe_default(void);
Recipe recipe_copy(const Recipe *recipe);
void recipe_clear(Recipe *recipe);

// Reads the source's path or text.
Table *recipe_read_table(const Recipe *recipe, Job *job, GError **error);

// Sets the option that a refusal offered, and lets go of the table if it must be read again.
void recipe_apply_remedy(Recipe *recipe, Remedy remedy);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Recipe, recipe_clear)

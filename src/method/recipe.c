#include "method/recipe.h"

#include "method/method.h"

enum { USUAL_LAST_K = 10 };

Recipe recipe_default(void)
{
    GArray *ks = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t k = 1; k <= USUAL_LAST_K; k++)
        g_array_append_val(ks, k);
    return (Recipe){
        .space = {.scale = SCALE_Z, .kind = SPACE_PCA, .ddof = 1, .log = "none"},
        .method = &kmeans_method,
        .options = {.k = USUAL_K,
                    .ks = ks,
                    .tolerance = NAN,
                    .max_iterations = USUAL_MAX_ITERATIONS,
                    .linkage = LINKAGE_WARD,
                    .eps = NAN,
                    .height = NAN},
    };
}

Recipe recipe_copy(const Recipe *recipe)
{
    Recipe copy = *recipe;
    if (copy.source.table)
        table_ref(copy.source.table);
    copy.options = method_options_copy(&recipe->options);
    return copy;
}

void recipe_clear(Recipe *recipe)
{
    g_clear_pointer(&recipe->source.table, table_unref);
    method_options_clear(&recipe->options);
}

#include "scene/repaint.h"

#include "util/memory.h"

uint32_t *repaint_picture(const Analysis *analysis, GError **error)
{
    const Clustering *result = analysis->result;
    Matrix own = analysis->table->values;
    uint32_t *pixels = memory_new(uint32_t, own.rows, error);
    if (!pixels)
        return NULL;
    bool plain = space_is_picture(analysis->fit.space);
    g_auto(Matrix) means = plain ? (Matrix){0} : cluster_means(own, result->labels, result->k);
    g_autofree uint32_t *palette = g_new0(uint32_t, result->k);
    for (size_t cluster = 0; cluster < result->k; cluster++)
        if (result->sizes[cluster] > 0)
            palette[cluster] =
                pixel_of(colour_of_levels(matrix_row(plain ? result->centres : means, cluster)));
    for (size_t row = 0; row < own.rows; row++) {
        uint32_t label = result->labels[row];
        pixels[row] =
            label < result->k ? palette[label] : pixel_of(colour_of_levels(matrix_row(own, row)));
    }
    return pixels;
}

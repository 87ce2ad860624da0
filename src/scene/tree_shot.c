#include "scene/tree_shot.h"

#include "method/scores/scores.h"
#include "recipe/recipe.h"

#include <math.h>

enum { MOST_CLASS_COUNTS = 1 << 24 };

static void find_tops(Cut *cut, const Outline *outline)
{
    const Tree *tree = outline->tree;
    // A later node holds the earlier ones of its cluster.
    for (uint32_t node = 0; node + cut->k <= tree_root(tree) + 1; node++) {
        uint32_t cluster = cut->labels[outline->rows[outline->first_leaves[node]]];
        cut->tops[cluster] = node;
        cut->sizes[cluster] = tree_node_size(tree, node);
    }
}

Cut *cut_new(const Outline *outline, size_t k)
{
    Cut *cut = g_atomic_rc_box_new(Cut);
    *cut = (Cut){
        .k = k,
        .labels = g_new(uint32_t, outline->tree->rows),
        .labels_id = draw_new_id(),
        .tops = g_new(uint32_t, k),
        .sizes = g_new(size_t, k),
        .purity = NAN,
    };
    tree_cut(outline->tree, k, cut->labels);
    find_tops(cut, outline);

    size_t classes = outline_table(outline)->class_count;
    if (classes > 0 && k * classes <= MOST_CLASS_COUNTS) {
        cut->class_counts = g_new(uint32_t, k * classes);
        cluster_class_counts(space_observations(outline->space), cut->labels, k, cut->class_counts);
        cut->purity = purity_of_counts(cut->class_counts, k, classes);
    }
    return cut;
}

Cut *cut_ref(Cut *cut)
{
    return g_atomic_rc_box_acquire(cut);
}

static void cut_clear(void *data)
{
    Cut *cut = data;
    g_free(cut->labels);
    g_free(cut->tops);
    g_free(cut->sizes);
    g_free(cut->class_counts);
}

void cut_unref(Cut *cut)
{
    g_atomic_rc_box_release_full(cut, cut_clear);
}

Colour shot_colour(const TreeShot *shot, size_t node)
{
    const Outline *outline = shot->outline;
    if (shot_undoes(shot, node))
        return shot->stage->theme->muted;
    return shot->palette[shot->cut->labels[outline->rows[outline->first_leaves[node]]]];
}

float shot_progress(const TreeShot *shot, size_t node)
{
    double progress = shot->state.merges + (double)shot->outline->tree->rows - (double)node;
    return (float)CLAMP(progress, 0, 1);
}

#include "scene/tree/picture.h"

#include "scene/plot/marks.h"
#include "scene/tree/pace.h"

static uint32_t node_cluster(const TreePicture *picture, size_t node)
{
    const Outline *outline = picture->outline;
    return picture->cut->labels[outline->rows[outline->first_leaves[node]]];
}

// Each is the root, or a child of a merge that the cut undoes.
static const uint32_t *find_tops(const TreePicture *picture)
{
    const Tree *tree = picture->outline->tree;
    uint32_t *tops = draw_list_alloc(picture->canvas->list, picture->cut->k * sizeof *tops);
    tops[0] = (uint32_t)tree_root(tree);
    for (size_t node = tree_root(tree); node_is_undone(picture, node); node--) {
        const Merge *merge = tree_merge_of(tree, node);
        if (!node_is_undone(picture, merge->left))
            tops[node_cluster(picture, merge->left)] = merge->left;
        if (!node_is_undone(picture, merge->right))
            tops[node_cluster(picture, merge->right)] = merge->right;
    }
    return tops;
}

TreePicture tree_picture_new(const Canvas *canvas, const Frame *frame, const Outline *outline)
{
    TreePicture picture = {
        .canvas = canvas,
        .view = &frame->view,
        .outline = outline,
        .cut = analysis_clustering(frame->scene->analysis, outline->tree->rows - frame->k),
        .palette = marks_palette(canvas, frame->k, frame->view.only_cluster),
        .merges = frame->playhead,
        .leaves = frame->leaves,
        .hurried = pace_is_hurried(outline->tree, frame->playhead),
    };
    draw_list_keep(canvas->list, picture.cut, (GDestroyNotify)clustering_unref);
    picture.tops = find_tops(&picture);
    return picture;
}

Colour node_colour(const TreePicture *picture, size_t node)
{
    if (node_is_undone(picture, node))
        return picture->canvas->theme->muted;
    return picture->palette[node_cluster(picture, node)];
}

float node_progress(const TreePicture *picture, size_t node)
{
    double progress = picture->merges + (double)picture->outline->tree->rows - (double)node;
    return (float)CLAMP(progress, 0, 1);
}

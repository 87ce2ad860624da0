#include "scene/tree/picture.h"

#include "scene/plot/marks.h"
#include "scene/tree/scene.h"

#include <math.h>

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

static const Colour *numbered_palette(const TreePicture *picture)
{
    size_t k = picture->cut->k;
    const Colour *usual = marks_palette(picture->canvas, k, picture->canvas->view.only_cluster);
    Colour *palette = draw_list_alloc(picture->canvas->list, (k + 1) * sizeof *palette);
    for (size_t cluster = 0; cluster <= k; cluster++)
        palette[cluster] = usual[cluster < k ? picture->numbers[cluster] : k];
    return palette;
}

// The caption describes a merge while it is made, and at rest until the next begins. The last
// gives way to the cut.
static void choose_captioned(TreePicture *picture, bool at_rest)
{
    const Tree *tree = picture->outline->tree;
    picture->captioned = NO_NODE;
    if (picture->merges <= 0 || picture->merges >= (double)tree->rows - 1 || picture->hurried)
        return;
    picture->captioned = (uint32_t)(tree->rows + (size_t)ceil(picture->merges) - 1);
    float progress = node_progress(picture, picture->captioned);
    picture->emphasis = ease(progress, 0, 0.1F) * (at_rest ? 1 : 1 - ease(progress, 0.85F, 1));
}

static double given_height(const Frame *frame, const Tree *tree)
{
    double height = frame->scene->analysis->recipe.options.height;
    return !isnan(height) && tree_clusters_at_height(tree, height) == frame->k ? height : NAN;
}

TreePicture tree_picture_new(const Canvas *canvas, const Frame *frame)
{
    TreeScene *scene = (TreeScene *)frame->scene;
    const Tree *tree = scene->outline.tree;
    TreePicture picture = {
        .canvas = canvas,
        .outline = &scene->outline,
        .heat_map = &scene->heat_map,
        .cut = analysis_clustering(frame->scene->analysis, tree->rows - frame->k),
        .cut_height = given_height(frame, tree),
        .merges = frame->playhead,
        .leaves = frame->leaves,
        .hurried = pace_is_hurried(tree, frame->playhead),
        .lit = NO_NODE,
    };
    draw_list_keep(canvas->list, picture.cut, (GDestroyNotify)clustering_unref);
    uint32_t *numbers = draw_list_alloc(canvas->list, frame->k * sizeof *numbers);
    numbering_follow(picture.cut, tree->rows, frame->earlier, numbers);
    picture.numbers = numbers;
    picture.palette = numbered_palette(&picture);
    picture.tops = find_tops(&picture);
    choose_captioned(&picture, frame->speed == 0);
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

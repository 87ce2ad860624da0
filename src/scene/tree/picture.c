#include "scene/tree/picture.h"

#include "method/scores/scores.h"
#include "scene/plot/marks.h"

Clustering *tree_frame_cut(const Frame *frame)
{
    return analysis_clustering(frame->scene->analysis, frame->scene->plot->rows - frame->k);
}

static size_t *inherited_numbers(const Frame *frame)
{
    const GArray *numbers = frame->earlier;
    return numbers && numbers->len == frame->k ? &g_array_index(numbers, size_t, 0) : NULL;
}

GArray *tree_frame_inherit(const Frame *frame, const Frame *before)
{
    g_autoptr(Clustering) cut = tree_frame_cut(frame);
    g_autoptr(Clustering) old = tree_frame_cut(before);
    g_autofree size_t *numbers =
        overlap_number(cut, &(const Clustering *){old}, &(size_t *){inherited_numbers(before)}, 1,
                       frame->scene->plot->rows);
    return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof *numbers), numbers, cut->k);
}

// Each is the root, or a child of a merge that the cut undoes.
static const uint32_t *find_tops(const TreePicture *picture)
{
    uint32_t *tops = draw_list_alloc(picture->canvas->list, picture->cut->k * sizeof *tops);
    tops[0] = (uint32_t)tree_root(picture->tree);
    for (size_t node = tree_root(picture->tree); node_is_undone(picture, node); node--) {
        const Merge *merge = tree_merge_of(picture->tree, node);
        if (!node_is_undone(picture, merge->left))
            tops[node_cluster(picture, merge->left)] = merge->left;
        if (!node_is_undone(picture, merge->right))
            tops[node_cluster(picture, merge->right)] = merge->right;
    }
    return tops;
}

static Colour *numbered_palette(const TreePicture *picture)
{
    size_t k = picture->cut->k;
    const Colour *usual = marks_palette(picture->canvas, k, picture->canvas->view.only_cluster);
    Colour *palette = draw_list_alloc(picture->canvas->list, (k + 1) * sizeof *palette);
    for (size_t cluster = 0; cluster <= k; cluster++)
        palette[cluster] = usual[cluster < k ? cluster_number(picture, cluster) : k];
    return palette;
}

// The caption describes a merge while it is made, and at rest until the next begins. The last
// gives way to the cut.
static void choose_captioned(TreePicture *picture, bool at_rest)
{
    const Tree *tree = picture->tree;
    if (picture->merges <= 0 || picture->merges >= (double)tree->rows - 1 ||
        pace_is_hurried(tree, picture->merges))
        return;
    picture->captioned = (uint32_t)(tree->rows + (size_t)ceil(picture->merges) - 1);
    float progress = node_progress(picture, picture->captioned);
    picture->emphasis = ease(progress, 0, 0.1F) * (at_rest ? 1 : 1 - ease(progress, 0.85F, 1));
}

TreePicture tree_picture_new(const Canvas *canvas, const Frame *frame, Rect area)
{
    TreeScene *scene = (TreeScene *)frame->scene;
    const Tree *tree = scene->outline.tree;
    double height = frame->scene->analysis->recipe.options.height;
    bool by_height = !isnan(height) && tree_clusters_at_height(tree, height) == frame->k;
    TreePicture picture = {
        .canvas = canvas,
        .scene = scene,
        .outline = &scene->outline,
        .tree = tree,
        .dendrogram = dendrogram_lay_out(canvas, &scene->outline, frame->leaves, area),
        .cut = tree_frame_cut(frame),
        .cut_height = by_height ? height : NAN,
        .numbers = inherited_numbers(frame),
        .merges = frame->playhead,
        .captioned = NO_NODE,
        .lit = NO_NODE,
    };
    draw_list_keep(canvas->list, picture.cut, (GDestroyNotify)clustering_unref);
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
    double progress = picture->merges + (double)picture->tree->rows - (double)node;
    return (float)CLAMP(progress, 0, 1);
}

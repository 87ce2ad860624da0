#include "scene/tree/scene.h"

#include <math.h>

enum { RING_RADIUS = 9, MOST_RINGED_PAIRS = 12, CROWDED_ROWS = 2000 };

static const double golden_ratio = 1.6180339887;
static const float growth_start = 0.15F;

void measure_draw_trail(const TreePlot *tree_plot, const TreePicture *picture,
                        const Viewport *viewport, size_t node)
{
    const Canvas *canvas = picture->canvas;
    RowPair rows = tree_plot->tree->closest[node - tree_plot->tree->rows];
    Point from = viewport_row(viewport, rows.one);
    Point to = viewport_row(viewport, rows.other);
    Colour colour = node_colour(picture, node);
    if (node_is_undone(picture, node))
        draw_dashes(canvas->list, from, to, px(canvas, 1.6F), canvas->theme->ink);
    else if (tree_plot->tree->rows > CROWDED_ROWS)
        draw_line(canvas->list, from, to, px(canvas, 1.6F), canvas->theme->ink);
    else
        draw_line(canvas->list, from, to, px(canvas, 1.5F), colour_fade(colour, 0.8F));
}

// The rows of all the pairs across a merge, or of some that are spread over both of its sides.
static size_t list_pairs(const Outline *outline, size_t node, RowPair pairs[MOST_DRAWN_PAIRS])
{
    const Merge *merge = tree_merge_of(outline->tree, node);
    const uint32_t *left = outline->rows + outline->first_leaves[merge->left];
    const uint32_t *right = outline->rows + outline->first_leaves[merge->right];
    size_t lefts = tree_node_size(outline->tree, merge->left);
    size_t rights = merge->size - lefts;
    size_t count = MIN(lefts * rights, MOST_DRAWN_PAIRS);
    for (size_t i = 0; i < count; i++) {
        size_t scattered = (size_t)(fmod((double)i * golden_ratio, 1) * (double)rights);
        pairs[i] = count == lefts * rights ? (RowPair){left[i / rights], right[i % rights]}
                                           : (RowPair){left[i * lefts / count], right[scattered]};
    }
    return count;
}

void measure_draw_merge(const TreePlot *tree_plot, const TreePicture *picture,
                        const Viewport *viewport)
{
    const Canvas *canvas = picture->canvas;
    RowPair pairs[MOST_DRAWN_PAIRS];
    size_t count = 1;
    if (tree_plot->tree->linkage == LINKAGE_AVERAGE)
        count = list_pairs(picture->outline, picture->captioned, pairs);
    else
        tree_measured_rows(tree_plot->tree, tree_plot->plot->space->points,
                           picture->captioned - tree_plot->tree->rows, pairs);

    Colour ink = colour_fade(canvas->theme->ink, picture->emphasis);
    float weight = powf((float)count, -0.25F);
    float grown = ease(node_progress(picture, picture->captioned), growth_start, MEASURE_GROWN);
    for (const RowPair *pair = pairs; pair < pairs + count; pair++) {
        Point ends[] = {viewport_row(viewport, pair->one), viewport_row(viewport, pair->other)};
        for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
            if (grown > 0)
                draw_line(canvas->list, ends[i], point_mix(ends[i], ends[1 - i], grown / 2),
                          px(canvas, 2.6F * weight), colour_fade(ink, weight));
            if (count <= MOST_RINGED_PAIRS)
                draw_ring(canvas->list, ends[i], px(canvas, RING_RADIUS), px(canvas, 1.5F), ink);
        }
    }
}

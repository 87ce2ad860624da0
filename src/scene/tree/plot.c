#include "scene/tree/plot.h"

#include "scene/plot/axes.h"
#include "scene/plot/marks.h"
#include "util/id.h"

#include <math.h>

// A cluster shows its centre if it has this share of the rows. Among many rows, a merge leaves a
// trail only if both its clusters have half of that.
enum { CENTRE_SHARE = 60, MANY_ROWS = 300, FEW_CLUSTERS = 12 };

// A merge rings its two clusters, and then their centres glide together.
static const float glide_start = 0.25F;

typedef struct {
    const TreePlot *tree_plot;
    const TreePicture *picture;
    const Tree *tree;
    Viewport viewport;
    size_t next; // the first node that is not yet made
} Layers;

static Spot node_spot(const TreePlot *tree_plot, size_t node)
{
    const Plot *plot = tree_plot->plot;
    return node < plot->rows ? plot_row_spot(plot, node) : tree_plot->centres[node - plot->rows];
}

static Spot spot_mix(Spot from, Spot to, float amount)
{
    for (size_t axis = 0; axis < VIEW_AXES; axis++)
        from.at[axis] = mix(from.at[axis], to.at[axis], amount);
    return from;
}

void tree_plot_init(TreePlot *tree_plot, const Plot *plot, const Tree *tree)
{
    *tree_plot = (TreePlot){.plot = plot,
                            .centres = g_new(Spot, tree->rows),
                            .joins = g_new0(uint32_t, tree->rows),
                            .landmarks = g_array_new(FALSE, FALSE, sizeof(uint32_t))};
    for (uint32_t node = (uint32_t)tree->rows; node <= tree_root(tree); node++) {
        const Merge *merge = tree_merge_of(tree, node);
        uint32_t right = tree_node_size(tree, merge->right);
        float pull = tree->linkage == LINKAGE_MEDIAN ? 0.5F : (float)right / (float)merge->size;
        tree_plot->centres[node - tree->rows] =
            spot_mix(node_spot(tree_plot, merge->left), node_spot(tree_plot, merge->right), pull);
        if (merge->left < tree->rows)
            tree_plot->joins[merge->left] = node;
        if (merge->right < tree->rows)
            tree_plot->joins[merge->right] = node;
        size_t least = tree->rows <= MANY_ROWS ? 1 : tree->rows / CENTRE_SHARE / 2;
        if (MIN(right, merge->size - right) >= least)
            g_array_append_val(tree_plot->landmarks, node);
    }
}

void tree_plot_clear(TreePlot *tree_plot)
{
    g_free(tree_plot->centres);
    g_free(tree_plot->joins);
    g_array_unref(tree_plot->landmarks);
}

// Rows that have joined nothing have the colour of noise.
static CloudColours colours_so_far(const Layers *layers)
{
    const TreePicture *picture = layers->picture;
    const Clustering *cut = picture->cut;
    size_t rows = layers->tree->rows;
    if (layers->next > tree_root(layers->tree))
        return marks_cluster_colours(picture->canvas, picture->cut, picture->palette);

    uint32_t *index = draw_list_alloc(picture->canvas->list, rows * sizeof *index);
    uint32_t begun = (uint32_t)rows + (uint32_t)ceil(picture->merges);
    for (size_t row = 0; row < rows; row++) {
        uint32_t label = cut->labels[row];
        index[row] = layers->tree_plot->joins[row] < begun ? label : (uint32_t)cut->k;
    }
    return (CloudColours){
        .index = index, .id = id_new(), .palette = picture->palette, .palette_size = cut->k + 1};
}

// Where a child's centre is, on its way to that of its merge.
static Spot gliding_spot(const Layers *layers, size_t child, size_t node)
{
    return spot_mix(node_spot(layers->tree_plot, child), node_spot(layers->tree_plot, node),
                    ease(node_progress(layers->picture, node), glide_start, 1));
}

static void draw_trail(const Layers *layers, size_t node)
{
    const Canvas *canvas = layers->picture->canvas;
    const Merge *merge = tree_merge_of(layers->tree, node);
    Colour colour = node_colour(layers->picture, node);
    const uint32_t children[] = {merge->left, merge->right};
    for (size_t i = 0; i < G_N_ELEMENTS(children); i++) {
        float share = (float)tree_node_size(layers->tree, children[i]) / (float)layers->tree->rows;
        float width = px(canvas, mix(0.9F, 3, sqrtf(share)));
        Point from = viewport_project(&layers->viewport, node_spot(layers->tree_plot, children[i]));
        Point to = viewport_project(&layers->viewport, gliding_spot(layers, children[i], node));
        // Over a dense cloud of its own colour, a trail would be lost.
        if (layers->tree->rows > MANY_ROWS) {
            draw_line(canvas->list, from, to, width + px(canvas, 2),
                      colour_fade(canvas->theme->background, 0.7F));
            draw_line(canvas->list, from, to, width, canvas->theme->ink);
        } else {
            draw_line(canvas->list, from, to, width, colour_fade(colour, 0.7F));
        }
    }
}

static void draw_trails(const Layers *layers)
{
    const GArray *landmarks = layers->tree_plot->landmarks;
    for (size_t i = 0; i < landmarks->len; i++)
        if (node_progress(layers->picture, g_array_index(landmarks, uint32_t, i)) > glide_start)
            draw_trail(layers, g_array_index(landmarks, uint32_t, i));
}

// In marks_centre_radius. A centre's area grows with its share of the rows.
static float centre_size(const Layers *layers, size_t node)
{
    float share = (float)tree_node_size(layers->tree, node) / (float)layers->tree->rows;
    return mix(0.25F, 1, sqrtf(share));
}

static void draw_centre(const Layers *layers, size_t node, Spot spot, float size)
{
    Colour colour = node_colour(layers->picture, node);
    marks_centres(layers->picture->canvas, &layers->viewport, &spot, &colour, 1, size);
}

// Finds the larger clusters of this moment, by going down through the merges still to come.
static void draw_live_centres(const Layers *layers)
{
    const Outline *outline = layers->picture->outline;
    double least = fmax(2, (double)layers->tree->rows / CENTRE_SHARE);
    bool merging = node_progress(layers->picture, layers->next) > 0;
    g_autoptr(GArray) nodes = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_array_append_vals(nodes, &(uint32_t){(uint32_t)tree_root(layers->tree)}, 1);
    for (size_t i = 0; i < nodes->len; i++) {
        uint32_t node = g_array_index(nodes, uint32_t, i);
        LeafRange own = outline_leaves(outline, node);
        if (own.to - own.from < least)
            continue;
        if (node < layers->next) {
            draw_centre(layers, node, node_spot(layers->tree_plot, node),
                        centre_size(layers, node));
            continue;
        }
        node = outline_descend(outline, node, (LeafRange){own.from + least - 1, own.to - least + 1},
                               layers->next);
        if (node != layers->next || !merging) {
            g_array_append_val(nodes, tree_merge_of(layers->tree, node)->left);
            g_array_append_val(nodes, tree_merge_of(layers->tree, node)->right);
        }
    }
}

// The cut's clusters keep their centres while the last merges go on.
static void draw_cut_centres(const Layers *layers)
{
    const Clustering *cut = layers->picture->cut;
    if (cut_progress(layers->picture) < 1)
        return;
    for (size_t cluster = MIN(cut->k, CENTRE_SHARE); cluster-- > 0;) {
        uint32_t node = layers->picture->tops[cluster];
        if (cut->k <= FEW_CLUSTERS || cut->sizes[cluster] * CENTRE_SHARE >= layers->tree->rows)
            draw_centre(layers, node, node_spot(layers->tree_plot, node),
                        centre_size(layers, node));
    }
}

static void draw_merge(const Layers *layers, float progress)
{
    const Canvas *canvas = layers->picture->canvas;
    size_t node = layers->next;
    const Merge *merge = tree_merge_of(layers->tree, node);
    const uint32_t children[] = {merge->left, merge->right};
    float emphasis =
        layers->picture->hurried ? 0 : ease(progress, 0, 0.1F) * (1 - ease(progress, 0.85F, 1));
    for (size_t i = 0; i < G_N_ELEMENTS(children); i++) {
        Spot spot = gliding_spot(layers, children[i], node);
        float size = mix(centre_size(layers, children[i]), centre_size(layers, node),
                         ease(progress, glide_start, 1));
        draw_ring(canvas->list, viewport_project(&layers->viewport, spot),
                  1.3F * size * marks_centre_radius(canvas, 1) + px(canvas, 5), px(canvas, 1.5F),
                  colour_fade(canvas->theme->ink, emphasis));
        draw_centre(layers, progress > glide_start ? node : children[i], spot, size);
    }
}

void tree_plot_draw(const TreePlot *tree_plot, const TreePicture *picture, const Viewport *viewport)
{
    const Canvas *canvas = picture->canvas;
    const Tree *tree = picture->outline->tree;
    const View *view = picture->view;
    Layers layers = {
        .tree_plot = tree_plot,
        .picture = picture,
        .tree = tree,
        .viewport = *viewport,
        .next = tree->rows + (size_t)picture->merges,
    };
    axes_draw(canvas, &layers.viewport);
    Cloud cloud = marks_cloud(canvas, &layers.viewport);
    cloud.before = cloud.after = view->by_class && tree_plot->plot->classes
                                     ? marks_class_colours(canvas, tree_plot->plot)
                                     : colours_so_far(&layers);
    draw_cloud(canvas->list, &cloud);
    if (layers.viewport.whole)
        draw_clip(canvas->list, viewport->area);
    if (view->trails)
        draw_trails(&layers);
    if (view->loadings)
        marks_loadings(canvas, &layers.viewport);
    draw_live_centres(&layers);
    draw_cut_centres(&layers);
    if (node_progress(picture, layers.next) > 0)
        draw_merge(&layers, node_progress(picture, layers.next));
    marks_names(canvas, &layers.viewport);
    draw_unclip(canvas->list);
}

#include "scene/tree/scene.h"

#include "scene/plot/axes.h"
#include "scene/plot/marks.h"

#include <math.h>

// A cluster shows its centre if it has this share of the rows. Among many rows, a merge leaves a
// trail only if both its clusters have half of that. A spanning tree's edges never cross, so more
// of them can be drawn.
enum { CENTRE_SHARE = 60, MANY_ROWS = 300, MANY_EDGES = 2000, FEW_CLUSTERS = 12 };
enum { MOST_RINGED_ROWS = 30, LIT_RING_RADIUS = 8, UNLIT_ALPHA = 60 };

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
    return node < plot->rows ? plot_row_spot(plot, node)
                             : spot_in_box(tree_plot->centres[node - plot->rows]);
}

// Where it truly is, though that may be outside the box.
static Spot node_place(const TreePlot *tree_plot, size_t node)
{
    const Plot *plot = tree_plot->plot;
    if (node >= plot->rows)
        return tree_plot->centres[node - plot->rows];
    Spot spot = plot_row_spot(plot, node);
    bool far = false;
    for (size_t axis = 0; axis < plot->axes; axis++)
        far |= fabsf(spot.at[axis]) >= PLOT_EDGE;
    return far ? plot_point_place(plot, matrix_row(plot->space->points, node)) : spot;
}

void tree_plot_init(TreePlot *tree_plot, const Plot *plot, const Tree *tree)
{
    *tree_plot = (TreePlot){.plot = plot,
                            .tree = tree,
                            .centres = g_new(Spot, tree->rows),
                            .joins = g_new0(uint32_t, tree->rows),
                            .landmarks = g_array_new(FALSE, FALSE, sizeof(uint32_t))};
    size_t many = tree->closest ? MANY_EDGES : MANY_ROWS;
    for (uint32_t node = (uint32_t)tree->rows; node <= tree_root(tree); node++) {
        const Merge *merge = tree_merge_of(tree, node);
        uint32_t right = tree_node_size(tree, merge->right);
        float pull = tree->linkage == LINKAGE_MEDIAN ? 0.5F : (float)right / (float)merge->size;
        tree_plot->centres[node - tree->rows] =
            spot_mix(node_place(tree_plot, merge->left), node_place(tree_plot, merge->right), pull);
        if (merge->left < tree->rows)
            tree_plot->joins[merge->left] = node;
        if (merge->right < tree->rows)
            tree_plot->joins[merge->right] = node;
        size_t least = tree->rows <= many ? 1 : tree->rows / CENTRE_SHARE / 2;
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
    return (CloudColours){.index = index, .palette = picture->palette, .palette_size = cut->k + 1};
}

// The rows of the lit branch have their clusters' colours, and the rest are a backdrop.
static CloudColours lit_colours(const TreePicture *picture)
{
    const Outline *outline = picture->outline;
    DrawList *list = picture->canvas->list;
    size_t k = picture->cut->k;
    Colour *palette = draw_list_alloc(list, (k + 1) * sizeof *palette);
    memcpy(palette, picture->palette, (k + 1) * sizeof *palette);
    palette[k].alpha = UNLIT_ALPHA;
    uint32_t *index = draw_list_alloc(list, outline->tree->rows * sizeof *index);
    LeafRange lit = outline_leaves(outline, picture->lit);
    for (size_t row = 0; row < outline->tree->rows; row++) {
        double leaf = outline->first_leaves[row];
        index[row] = leaf >= lit.from && leaf < lit.to ? picture->cut->labels[row] : (uint32_t)k;
    }
    return (CloudColours){.index = index, .palette = palette, .palette_size = k + 1};
}

static bool lights_a_branch(const TreePicture *picture)
{
    return picture->lit != NO_NODE && picture->lit >= picture->outline->tree->rows;
}

static CloudColours row_colours(const Layers *layers)
{
    const TreePicture *picture = layers->picture;
    if (lights_a_branch(picture))
        return lit_colours(picture);
    if (picture->canvas->view.by_class && layers->tree_plot->plot->classes)
        return marks_class_colours(picture->canvas, layers->tree_plot->plot);
    return colours_so_far(layers);
}

// A few rows would be lost in the cloud by their colour alone.
static void ring_lit_rows(const Layers *layers)
{
    const Canvas *canvas = layers->picture->canvas;
    const Outline *outline = layers->picture->outline;
    size_t count = tree_node_size(layers->tree, layers->picture->lit);
    const uint32_t *rows = outline->rows + outline->first_leaves[layers->picture->lit];
    for (size_t i = 0; count <= MOST_RINGED_ROWS && i < count; i++)
        draw_ring(canvas->list,
                  viewport_project(&layers->viewport, node_spot(layers->tree_plot, rows[i])),
                  px(canvas, LIT_RING_RADIUS), px(canvas, 1.2F), canvas->theme->ink);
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

// Complete and average linkage leave none: their lines would soon cover the plot.
static void draw_trails(const Layers *layers)
{
    const GArray *landmarks = layers->tree_plot->landmarks;
    for (size_t i = 0; i < landmarks->len; i++) {
        uint32_t node = g_array_index(landmarks, uint32_t, i);
        float progress = node_progress(layers->picture, node);
        if (linkage_measures_centres(layers->tree->linkage) && progress > glide_start)
            draw_trail(layers, node);
        else if (layers->tree->closest && progress > MEASURE_GROWN)
            measure_draw_trail(layers->tree_plot, layers->picture, &layers->viewport, node);
    }
}

// In marks_centre_radius. A centre's area grows with its share of the rows.
static float centre_size(const Layers *layers, size_t node)
{
    float share = (float)tree_node_size(layers->tree, node) / (float)layers->tree->rows;
    return mix(0.25F, 1, sqrtf(share));
}

// Only a cluster of the cut has a number.
static void draw_centre(const Layers *layers, size_t node, Spot spot, float size)
{
    const TreePicture *picture = layers->picture;
    uint32_t cluster = node_cluster(picture, node);
    bool numbered = picture->tops[cluster] == node && cut_progress(picture) == 1;
    marks_centre(picture->canvas, &layers->viewport, spot, node_colour(picture, node),
                 numbered ? picture->numbers[cluster] + 1 : 0, size);
}

// Finds the larger clusters of this moment, by going down through the merges still to come.
static void draw_live_clusters(const Layers *layers)
{
    const Outline *outline = layers->picture->outline;
    double least = fmax(2, (double)layers->tree->rows / CENTRE_SHARE);
    bool gliding = node_progress(layers->picture, layers->next) > 0;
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
        if (node != layers->next || !gliding) {
            g_array_append_val(nodes, tree_merge_of(layers->tree, node)->left);
            g_array_append_val(nodes, tree_merge_of(layers->tree, node)->right);
        }
    }
}

// The cut's clusters keep their marks while the last merges go on. Those of a spanning tree have
// none, since a ring's centre is not in it.
static void draw_cut_clusters(const Layers *layers)
{
    const TreePicture *picture = layers->picture;
    const Clustering *cut = picture->cut;
    if (cut_progress(picture) < 1 || layers->tree->closest)
        return;
    for (size_t cluster = MIN(cut->k, CENTRE_SHARE); cluster-- > 0;) {
        uint32_t node = picture->tops[cluster];
        if (cut->k > FEW_CLUSTERS && cut->sizes[cluster] * CENTRE_SHARE < layers->tree->rows)
            continue;
        draw_centre(layers, node, node_spot(layers->tree_plot, node),
                    fmaxf(centre_size(layers, node), 0.6F));
    }
}

static void draw_gliding_centres(const Layers *layers)
{
    size_t node = layers->next;
    float progress = node_progress(layers->picture, node);
    const Merge *merge = tree_merge_of(layers->tree, node);
    const uint32_t children[] = {merge->left, merge->right};
    for (size_t i = 0; i < G_N_ELEMENTS(children); i++)
        draw_centre(layers, progress > glide_start ? node : children[i],
                    gliding_spot(layers, children[i], node),
                    mix(centre_size(layers, children[i]), centre_size(layers, node),
                        ease(progress, glide_start, 1)));
}

// Rings the two centres where they were measured, and joins them.
static void draw_measured_centres(const Layers *layers)
{
    const TreePicture *picture = layers->picture;
    const Canvas *canvas = picture->canvas;
    const Merge *merge = tree_merge_of(layers->tree, picture->captioned);
    const uint32_t children[] = {merge->left, merge->right};
    Colour ink = colour_fade(canvas->theme->ink, picture->emphasis);
    Point ends[2];
    for (size_t i = 0; i < G_N_ELEMENTS(children); i++) {
        ends[i] = viewport_project(&layers->viewport, node_spot(layers->tree_plot, children[i]));
        draw_ring(canvas->list, ends[i],
                  1.3F * centre_size(layers, children[i]) * marks_centre_radius(canvas, 1) +
                      px(canvas, 5),
                  px(canvas, 1.5F), ink);
    }
    draw_line(canvas->list, ends[0], ends[1], px(canvas, 2.6F), ink);
}

static void draw_merges(const Layers *layers)
{
    const TreePicture *picture = layers->picture;
    bool centres = linkage_measures_centres(layers->tree->linkage);
    bool done = layers->next > tree_root(layers->tree);
    if (picture->canvas->view.trails)
        draw_trails(layers);
    if (picture->captioned != NO_NODE && centres)
        draw_measured_centres(layers);
    else if (picture->captioned != NO_NODE)
        measure_draw_merge(layers->tree_plot, picture, &layers->viewport);
    if (!done && centres)
        draw_live_clusters(layers);
    if (centres && node_progress(picture, layers->next) > 0)
        draw_gliding_centres(layers);
}

void tree_plot_draw(const TreePlot *tree_plot, const TreePicture *picture, const Viewport *viewport)
{
    const Canvas *canvas = picture->canvas;
    Layers layers = {
        .tree_plot = tree_plot,
        .picture = picture,
        .tree = tree_plot->tree,
        .viewport = *viewport,
        .next = tree_plot->tree->rows + (size_t)picture->merges,
    };
    axes_draw(canvas, viewport);
    Cloud cloud = marks_cloud(canvas, viewport);
    cloud.before = cloud.after = row_colours(&layers);
    draw_cloud(canvas->list, &cloud);
    axes_widen_clip(canvas, viewport);
    if (!lights_a_branch(picture)) {
        draw_merges(&layers);
        draw_cut_clusters(&layers);
    }
    if (picture->lit != NO_NODE)
        ring_lit_rows(&layers);
    marks_labels(canvas, viewport);
    draw_unclip(canvas->list);
}

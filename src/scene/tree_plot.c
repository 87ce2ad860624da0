#include "scene/tree_plot.h"

#include "scene/axes.h"
#include "scene/marks.h"

#include <math.h>
#include <string.h>

// A cluster shows its centre if it has this share of the rows. Among many rows, a merge leaves a
// trail only if both its clusters have half of that.
enum { CENTRE_SHARE = 60, MANY_ROWS = 300, FEW_CLUSTERS = 12 };

// A merge rings its two clusters, and then their centres glide together.
static const float glide_start = 0.25F;

typedef struct {
    const TreePlot *tree_plot;
    const TreeShot *shot;
    const Tree *tree;
    Lens lens;
    size_t next; // the first node that is not yet made
} Picture;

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

void tree_plot_init(TreePlot *tree_plot, Plot *plot, const Tree *tree)
{
    *tree_plot = (TreePlot){plot, g_new(Spot, tree->rows), g_new0(uint32_t, tree->rows),
                            g_array_new(FALSE, FALSE, sizeof(uint32_t))};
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
    plot_unref(tree_plot->plot);
    g_free(tree_plot->centres);
    g_free(tree_plot->joins);
    g_array_unref(tree_plot->landmarks);
}

// Rows that have joined nothing have the colour after the clusters'.
static CloudColours colours_so_far(const Picture *picture)
{
    const TreeShot *shot = picture->shot;
    const Cut *cut = shot->cut;
    size_t rows = picture->tree->rows;
    if (picture->next > tree_root(picture->tree))
        return (CloudColours){cut->labels, cut->labels_id, shot->palette, cut->k};

    DrawList *list = shot->stage->list;
    Colour *palette = draw_list_alloc(list, (cut->k + 1) * sizeof *palette);
    memcpy(palette, shot->palette, cut->k * sizeof *palette);
    palette[cut->k] = shot->stage->theme->faint;

    uint32_t *index = draw_list_alloc(list, rows * sizeof *index);
    uint32_t begun = (uint32_t)rows + (uint32_t)ceil(shot->state.merges);
    for (size_t row = 0; row < rows; row++) {
        uint32_t label = cut->labels[row];
        index[row] = picture->tree_plot->joins[row] < begun ? label : (uint32_t)cut->k;
    }
    return (CloudColours){index, draw_new_id(), palette, cut->k + 1};
}

// Where a child's centre is, on its way to that of its merge.
static Spot gliding_spot(const Picture *picture, size_t child, size_t node)
{
    return spot_mix(node_spot(picture->tree_plot, child), node_spot(picture->tree_plot, node),
                    ease(shot_progress(picture->shot, node), glide_start, 1));
}

static void draw_trail(const Picture *picture, size_t node)
{
    const Stage *stage = picture->shot->stage;
    const Merge *merge = tree_merge_of(picture->tree, node);
    Colour colour = shot_colour(picture->shot, node);
    const uint32_t children[] = {merge->left, merge->right};
    for (size_t i = 0; i < G_N_ELEMENTS(children); i++) {
        float share =
            (float)tree_node_size(picture->tree, children[i]) / (float)picture->tree->rows;
        float width = px(stage, mix(0.9F, 3, sqrtf(share)));
        Point from = lens_project(&picture->lens, node_spot(picture->tree_plot, children[i]));
        Point to = lens_project(&picture->lens, gliding_spot(picture, children[i], node));
        // Over a dense cloud of its own colour, a trail would be lost.
        if (picture->tree->rows > MANY_ROWS) {
            draw_line(stage->list, from, to, width + px(stage, 2),
                      colour_fade(stage->theme->background, 0.7F));
            draw_line(stage->list, from, to, width, stage->theme->ink);
        } else {
            draw_line(stage->list, from, to, width, colour_fade(colour, 0.7F));
        }
    }
}

static void draw_trails(const Picture *picture)
{
    const GArray *landmarks = picture->tree_plot->landmarks;
    for (size_t i = 0; i < landmarks->len; i++)
        if (shot_progress(picture->shot, g_array_index(landmarks, uint32_t, i)) > glide_start)
            draw_trail(picture, g_array_index(landmarks, uint32_t, i));
}

// In marks_centre_radius. A centre's area grows with its share of the rows.
static float centre_size(const Picture *picture, size_t node)
{
    float share = (float)tree_node_size(picture->tree, node) / (float)picture->tree->rows;
    return mix(0.25F, 1, sqrtf(share));
}

static void draw_centre(const Picture *picture, size_t node, Spot spot, float size)
{
    Colour colour = shot_colour(picture->shot, node);
    marks_centres(picture->shot->stage, &picture->lens, &spot, &colour, 1, size);
}

// Finds the larger clusters of this moment, by going down through the merges still to come.
static void draw_live_centres(const Picture *picture)
{
    const Outline *outline = picture->shot->outline;
    double least = fmax(2, (double)picture->tree->rows / CENTRE_SHARE);
    bool merging = shot_progress(picture->shot, picture->next) > 0;
    g_autoptr(GArray) nodes = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_array_append_vals(nodes, &(uint32_t){(uint32_t)tree_root(picture->tree)}, 1);
    for (size_t i = 0; i < nodes->len; i++) {
        uint32_t node = g_array_index(nodes, uint32_t, i);
        LeafRange own = outline_leaves(outline, node);
        if (own.to - own.from < least)
            continue;
        if (node < picture->next) {
            draw_centre(picture, node, node_spot(picture->tree_plot, node),
                        centre_size(picture, node));
            continue;
        }
        node = outline_descend(outline, node, (LeafRange){own.from + least - 1, own.to - least + 1},
                               picture->next);
        if (node != picture->next || !merging) {
            g_array_append_val(nodes, tree_merge_of(picture->tree, node)->left);
            g_array_append_val(nodes, tree_merge_of(picture->tree, node)->right);
        }
    }
}

// The cut's clusters keep their centres while the last merges go on.
static void draw_cut_centres(const Picture *picture)
{
    const Cut *cut = picture->shot->cut;
    if (shot_cut_progress(picture->shot) < 1)
        return;
    for (size_t cluster = MIN(cut->k, CENTRE_SHARE); cluster-- > 0;) {
        uint32_t node = cut->tops[cluster];
        if (cut->k <= FEW_CLUSTERS || cut->sizes[cluster] * CENTRE_SHARE >= picture->tree->rows)
            draw_centre(picture, node, node_spot(picture->tree_plot, node),
                        centre_size(picture, node));
    }
}

static void draw_merge(const Picture *picture, float progress)
{
    const Stage *stage = picture->shot->stage;
    size_t node = picture->next;
    const Merge *merge = tree_merge_of(picture->tree, node);
    const uint32_t children[] = {merge->left, merge->right};
    float emphasis =
        picture->shot->hurried ? 0 : ease(progress, 0, 0.1F) * (1 - ease(progress, 0.85F, 1));
    for (size_t i = 0; i < G_N_ELEMENTS(children); i++) {
        Spot spot = gliding_spot(picture, children[i], node);
        float size = mix(centre_size(picture, children[i]), centre_size(picture, node),
                         ease(progress, glide_start, 1));
        draw_ring(stage->list, lens_project(&picture->lens, spot),
                  1.3F * size * marks_centre_radius(stage, 1) + px(stage, 5), px(stage, 1.5F),
                  colour_fade(stage->theme->ink, emphasis));
        draw_centre(picture, progress > glide_start ? node : children[i], spot, size);
    }
}

void tree_plot_draw(const TreePlot *tree_plot, const TreeShot *shot, const View *view, Rect area)
{
    const Stage *stage = shot->stage;
    const Tree *tree = shot->outline->tree;
    Picture picture = {
        tree_plot,
        shot,
        tree,
        lens_new(stage, tree_plot->plot, area, camera_turned(view, shot->state.seconds)),
        tree->rows + (size_t)shot->state.merges,
    };
    axes_draw(stage, &picture.lens);
    Cloud cloud = marks_cloud(stage, &picture.lens);
    cloud.before = cloud.after = view->by_class && tree_plot->plot->classes
                                     ? marks_class_colours(stage, tree_plot->plot)
                                     : colours_so_far(&picture);
    draw_cloud(stage->list, &cloud);
    if (picture.lens.whole)
        draw_clip(stage->list, area);
    if (view->trails)
        draw_trails(&picture);
    if (view->loadings)
        marks_loadings(stage, &picture.lens);
    draw_live_centres(&picture);
    draw_cut_centres(&picture);
    if (shot_progress(shot, picture.next) > 0)
        draw_merge(&picture, shot_progress(shot, picture.next));
    marks_names(stage, &picture.lens);
    draw_unclip(stage->list);
}

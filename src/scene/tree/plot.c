#include "scene/plot/axes.h"
#include "scene/plot/marks.h"
#include "scene/tree/picture.h"

// A cluster shows its centre if it has this share of the rows. Among many rows, a merge leaves a
// trail only if both its clusters have half of that. A spanning tree's edges never cross, so more
// of them can be drawn.
enum { CENTRE_SHARE = 60, MANY_ROWS = 300, MANY_EDGES = 2000, FEW_CLUSTERS = 12 };
enum { MOST_RINGED_ROWS = 30, MOST_RINGED_PAIRS = 12, RING_RADIUS = 9, UNLIT_ALPHA = 60 };

// How far a merge has got when lines between its rows start to grow and when they meet, and when
// its centres start to glide together.
static const float growth_start = 0.15F, growth_end = 0.7F, glide_start = 0.25F;

// Where it truly is, though that may be outside the box.
static Spot node_place(const TreeScene *scene, size_t node)
{
    const Plot *plot = scene->scene.plot;
    if (node >= plot->rows)
        return scene->centres[node - plot->rows];
    Spot spot = plot_row_spot(plot, node);
    bool far = false;
    for (size_t axis = 0; axis < plot->axes; axis++)
        far |= fabsf(spot.at[axis]) >= PLOT_EDGE;
    return far ? plot_point_place(plot, matrix_row(plot->space->points, node)) : spot;
}

void tree_trace_centres(TreeScene *scene)
{
    const Tree *tree = scene->outline.tree;
    scene->centres = g_new(Spot, tree->rows);
    scene->joins = g_new0(uint32_t, tree->rows);
    scene->landmarks = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    size_t many = tree->closest ? MANY_EDGES : MANY_ROWS;
    size_t least = tree->rows <= many ? 1 : tree->rows / CENTRE_SHARE / 2;
    for (uint32_t node = (uint32_t)tree->rows; node <= tree_root(tree); node++) {
        const Merge *merge = tree_merge_of(tree, node);
        uint32_t right = tree_node_size(tree, merge->right);
        float pull = tree->linkage == LINKAGE_MEDIAN ? 0.5F : (float)right / (float)merge->size;
        scene->centres[node - tree->rows] =
            spot_mix(node_place(scene, merge->left), node_place(scene, merge->right), pull);
        if (merge->left < tree->rows)
            scene->joins[merge->left] = node;
        if (merge->right < tree->rows)
            scene->joins[merge->right] = node;
        if (MIN(right, merge->size - right) >= least)
            g_array_append_val(scene->landmarks, node);
    }
}

static Spot node_spot(const TreePicture *picture, size_t node)
{
    return spot_in_box(node_place(picture->scene, node));
}

static Point node_point(const TreePicture *picture, size_t node)
{
    return viewport_project(&picture->viewport, node_spot(picture, node));
}

// The first node that is not yet made.
static size_t next_node(const TreePicture *picture)
{
    return picture->tree->rows + (size_t)picture->merges;
}

static bool measures_centres(const Tree *tree)
{
    return tree->linkage == LINKAGE_CENTROID || tree->linkage == LINKAGE_MEDIAN ||
           tree->linkage == LINKAGE_WARD;
}

static bool lights_a_branch(const TreePicture *picture)
{
    return picture->lit != NO_NODE && picture->lit >= picture->tree->rows;
}

// Rows have their clusters' colours once they have joined something, or if they are in the branch
// that is lit. The rest of that one's are a backdrop.
static CloudColours row_colours(const TreePicture *picture)
{
    const Canvas *canvas = picture->canvas;
    bool lights = lights_a_branch(picture);
    if (!lights && next_node(picture) > tree_root(picture->tree))
        return marks_cluster_colours(canvas, picture->cut, picture->palette);

    size_t rows = picture->tree->rows;
    uint32_t k = (uint32_t)picture->cut->k;
    LeafRange span = lights ? outline_leaves(picture->outline, picture->lit)
                            : (LeafRange){0, (double)rows + ceil(picture->merges)};
    uint32_t from = (uint32_t)span.from, to = (uint32_t)span.to;
    const uint32_t *places = lights ? picture->outline->first_leaves : picture->scene->joins;
    const uint32_t *labels = picture->cut->labels;
    uint32_t *index = draw_list_alloc(canvas->list, rows * sizeof *index);
    for (size_t row = 0; row < rows; row++)
        index[row] = places[row] >= from && places[row] < to ? labels[row] : k;
    if (lights)
        picture->palette[k].alpha = UNLIT_ALPHA;
    return (CloudColours){.index = index, .palette = picture->palette, .palette_size = k + 1};
}

// A few rows would be lost in the cloud by their colour alone.
static void ring_lit_rows(const TreePicture *picture)
{
    const Canvas *canvas = picture->canvas;
    size_t count = tree_node_size(picture->tree, picture->lit);
    const uint32_t *rows = picture->outline->rows + picture->outline->first_leaves[picture->lit];
    for (size_t i = 0; count <= MOST_RINGED_ROWS && i < count; i++)
        draw_ring(canvas->list, node_point(picture, rows[i]), px(canvas, RING_RADIUS - 1),
                  px(canvas, 1.2F), canvas->theme->ink);
}

// From 0 to 1, so that an area grows with the node's share of the rows.
static float node_weight(const TreePicture *picture, size_t node)
{
    return sqrtf((float)tree_node_size(picture->tree, node) / (float)picture->tree->rows);
}

// In marks_centre_radius.
static float centre_size(const TreePicture *picture, size_t node)
{
    return mix(0.25F, 1, node_weight(picture, node));
}

// Where a child's centre is, on its way to that of its merge.
static Spot gliding_spot(const TreePicture *picture, size_t child, size_t node)
{
    return spot_mix(node_spot(picture, child), node_spot(picture, node),
                    ease(node_progress(picture, node), glide_start, 1));
}

static void draw_path(const TreePicture *picture, size_t child, size_t node)
{
    const Canvas *canvas = picture->canvas;
    float width = px(canvas, mix(0.9F, 3, node_weight(picture, child)));
    Point from = node_point(picture, child);
    Point to = viewport_project(&picture->viewport, gliding_spot(picture, child, node));
    // Over a dense cloud of its own colour, it would be lost.
    if (picture->tree->rows > MANY_ROWS) {
        draw_line(canvas->list, from, to, width + px(canvas, 2),
                  colour_fade(canvas->theme->background, 0.7F));
        draw_line(canvas->list, from, to, width, canvas->theme->ink);
    } else {
        draw_line(canvas->list, from, to, width, colour_fade(node_colour(picture, node), 0.7F));
    }
}

static void draw_edge(const TreePicture *picture, size_t node)
{
    const Canvas *canvas = picture->canvas;
    RowPair rows = picture->tree->closest[node - picture->tree->rows];
    Point from = node_point(picture, rows.one), to = node_point(picture, rows.other);
    if (node_is_undone(picture, node))
        draw_dashes(canvas->list, from, to, px(canvas, 1.6F), canvas->theme->ink);
    else if (picture->tree->rows > MANY_EDGES)
        draw_line(canvas->list, from, to, px(canvas, 1.6F), canvas->theme->ink);
    else
        draw_line(canvas->list, from, to, px(canvas, 1.5F),
                  colour_fade(node_colour(picture, node), 0.8F));
}

// The paths of the centres, or a spanning tree's edges. Complete and average linkage leave none:
// their lines would soon cover the plot.
static void draw_trails(const TreePicture *picture)
{
    const GArray *landmarks = picture->scene->landmarks;
    for (size_t i = 0; i < landmarks->len; i++) {
        uint32_t node = g_array_index(landmarks, uint32_t, i);
        float progress = node_progress(picture, node);
        if (measures_centres(picture->tree) && progress > glide_start) {
            draw_path(picture, tree_merge_of(picture->tree, node)->left, node);
            draw_path(picture, tree_merge_of(picture->tree, node)->right, node);
        } else if (picture->tree->closest && progress > growth_end) {
            draw_edge(picture, node);
        }
    }
}

// The nodes between which a merge's height is measured, and how many pairs they are. Of the many
// pairs of average linkage, it gives some that are spread over both sides.
static size_t list_measured(const TreePicture *picture, size_t node, RowPair *pairs)
{
    static const double golden_ratio = 1.6180339887;
    const Tree *tree = picture->tree;
    const Merge *merge = tree_merge_of(tree, node);
    if (tree->linkage != LINKAGE_AVERAGE) {
        if (!tree_measured_rows(tree, picture->outline->space->points, node - tree->rows, pairs))
            *pairs = (RowPair){merge->left, merge->right};
        return 1;
    }
    const uint32_t *left = picture->outline->rows + picture->outline->first_leaves[merge->left];
    const uint32_t *right = picture->outline->rows + picture->outline->first_leaves[merge->right];
    size_t lefts = tree_node_size(tree, merge->left);
    size_t rights = merge->size - lefts;
    size_t count = MIN(lefts * rights, MOST_DRAWN_PAIRS);
    for (size_t i = 0; i < count; i++) {
        size_t scattered = (size_t)(fmod((double)i * golden_ratio, 1) * (double)rights);
        pairs[i] = count == lefts * rights ? (RowPair){left[i / rights], right[i % rights]}
                                           : (RowPair){left[i * lefts / count], right[scattered]};
    }
    return count;
}

// Lines grow from both ends, which are ringed. Between centres, they meet before those glide.
static void draw_measure(const TreePicture *picture)
{
    const Canvas *canvas = picture->canvas;
    RowPair pairs[MOST_DRAWN_PAIRS];
    size_t count = list_measured(picture, picture->captioned, pairs);
    bool centres = measures_centres(picture->tree);
    Colour ink = colour_fade(canvas->theme->ink, picture->emphasis);
    float weight = powf((float)count, -0.25F);
    float progress = node_progress(picture, picture->captioned);
    float grown =
        centres ? ease(progress, 0, glide_start) : ease(progress, growth_start, growth_end);
    for (size_t i = 0; i < 2 * count; i++) {
        uint32_t ends[] = {pairs[i / 2].one, pairs[i / 2].other};
        Point from = node_point(picture, ends[i % 2]), to = node_point(picture, ends[1 - i % 2]);
        float centre = centre_size(picture, ends[i % 2]) * marks_centre_radius(canvas, 1);
        if (grown > 0)
            draw_line(canvas->list, from, point_mix(from, to, grown / 2), px(canvas, 2.6F * weight),
                      colour_fade(ink, weight));
        if (count <= MOST_RINGED_PAIRS)
            draw_ring(canvas->list, from,
                      centres ? 1.3F * centre + px(canvas, 5) : px(canvas, RING_RADIUS),
                      px(canvas, 1.5F), ink);
    }
}

// Only a cluster of the cut has a number.
static void draw_centre(const TreePicture *picture, size_t node, Spot spot, float size)
{
    uint32_t cluster = node_cluster(picture, node);
    bool numbered = picture->tops[cluster] == node && cut_progress(picture) == 1;
    marks_centre(picture->canvas, &picture->viewport, spot, node_colour(picture, node),
                 numbered ? cluster_number(picture, cluster) + 1 : 0, size);
}

// The clusters of this moment are the children of the merges still to come. The larger ones show,
// and so do the two that are gliding together.
static void draw_live_centres(const TreePicture *picture)
{
    const Tree *tree = picture->tree;
    size_t next = next_node(picture);
    size_t least = MAX(2, (tree->rows + CENTRE_SHARE - 1) / CENTRE_SHARE);
    for (size_t node = tree_root(tree); node >= next; node--) {
        const Merge *merge = &tree->merges[node - tree->rows];
        if (merge->size <= least && node > next)
            continue;
        float progress = node_progress(picture, node);
        const uint32_t children[] = {merge->left, merge->right};
        for (size_t i = 0; i < G_N_ELEMENTS(children); i++)
            if (children[i] < next && (progress > 0 || tree_node_size(tree, children[i]) >= least))
                draw_centre(picture, progress > glide_start ? node : children[i],
                            gliding_spot(picture, children[i], node),
                            mix(centre_size(picture, children[i]), centre_size(picture, node),
                                ease(progress, glide_start, 1)));
    }
}

// The cut's clusters keep their marks while the last merges go on. Those of a spanning tree have
// none, since a ring's centre is not in it.
static void draw_cut_centres(const TreePicture *picture)
{
    const Clustering *cut = picture->cut;
    if (cut_progress(picture) < 1 || picture->tree->closest)
        return;
    for (size_t cluster = MIN(cut->k, CENTRE_SHARE); cluster-- > 0;) {
        uint32_t node = picture->tops[cluster];
        if (cut->k <= FEW_CLUSTERS || cut->sizes[cluster] * CENTRE_SHARE >= picture->tree->rows)
            draw_centre(picture, node, node_spot(picture, node),
                        fmaxf(centre_size(picture, node), 0.6F));
    }
}

void tree_draw_plot(const TreePicture *picture)
{
    const Canvas *canvas = picture->canvas;
    const Viewport *viewport = &picture->viewport;
    axes_draw(canvas, viewport);
    Cloud cloud = marks_cloud(canvas, viewport);
    if (lights_a_branch(picture) || !marks_by_class(canvas, viewport->plot))
        cloud.before = cloud.after = row_colours(picture);
    draw_cloud(canvas->list, &cloud);
    axes_widen_clip(canvas, viewport);
    if (!lights_a_branch(picture)) {
        if (canvas->view.trails)
            draw_trails(picture);
        if (picture->captioned != NO_NODE)
            draw_measure(picture);
        if (measures_centres(picture->tree))
            draw_live_centres(picture);
        draw_cut_centres(picture);
    }
    if (picture->lit != NO_NODE)
        ring_lit_rows(picture);
    marks_labels(canvas, viewport);
    draw_unclip(canvas->list);
}

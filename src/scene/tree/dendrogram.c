#include "scene/tree/dendrogram.h"

enum { ABOVE = 30, BELOW = 44, STRIP_WIDTH = 14, STRIP_GAP = 5, NAME_GAP = 7 };
enum { NATURAL_PITCH = 14, SMALLEST_TEXT = 8, FORK_REACH = 5 };
enum { MOST_BELOW = 110, HEAT_COLUMN = 24, LEAST_HEAT_WIDTH = 60 };

static const float text_per_pitch = 0.88F;
static const float least_unfolded_pitch = 1.4F;
static const float widest_names = 0.3F; // of the whole
static const float widest_heat = 0.55F; // of what the names leave
static const double headroom = 1.05;

// As the leaves are magnified, so are the heights: enough to show branches of the size in sight.
static double top_for(const Outline *outline, double leaves)
{
    double size_class = log2(2 * leaves);
    const double *tallest = &outline->tallest[(size_t)size_class];
    double top = tallest[0] + (tallest[1] - tallest[0]) * (size_class - floor(size_class));
    if (top == 0)
        top = outline->tallest[SIZE_CLASSES - 1];
    return top > 0 ? fmin(top * headroom, G_MAXDOUBLE) : 1;
}

static float names_width(const Canvas *canvas, const Outline *outline, const Dendrogram *dendrogram)
{
    if (dendrogram->folded)
        return font_width(" rows", canvas_note(canvas, ALIGN_RIGHT)) +
               font_width(text_count(outline->tree->rows / 10).text,
                          canvas_note(canvas, ALIGN_RIGHT));
    return ceilf(1.03F * outline->name_width * dendrogram->text_size);
}

static float room_below(const Outline *outline, const View *view)
{
    const Dataset *dataset = outline->space->dataset;
    size_t named = view->heat_map ? dataset->values.columns : 0;
    float room = BELOW;
    for (size_t i = 0; named <= MOST_NAMED_FEATURES && i < named; i++)
        room = fmaxf(room, 2 * NAME_GAP + font_width(dataset_feature_name(dataset, i),
                                                     (TextStyle){.size = TEXT_SMALL}));
    return fminf(room, MOST_BELOW);
}

static void lay_out_heat(const Canvas *canvas, size_t features, Dendrogram *dendrogram, Rect *area)
{
    float width = fminf(px(canvas, fmaxf(HEAT_COLUMN * (float)features, LEAST_HEAT_WIDTH)),
                        widest_heat * area->width);
    dendrogram->heat = rect_cut_left(area, roundf(width));
    rect_cut_left(area, roundf(px(canvas, STRIP_GAP)));
    float size = fminf(floorf(width / (float)features), px(canvas, TEXT_SMALL));
    if (features <= MOST_NAMED_FEATURES && size >= SMALLEST_TEXT)
        dendrogram->feature_text_size = size;
}

Dendrogram dendrogram_lay_out(const Canvas *canvas, const Outline *outline, LeafRange leaves,
                              Rect area)
{
    Dendrogram result = {.outline = outline,
                         .area = area,
                         .leaves = leaves,
                         .top = top_for(outline, leaves.to - leaves.from)};
    rect_cut_top(&area, px(canvas, ABOVE));
    rect_cut_bottom(&area, px(canvas, room_below(outline, &canvas->view)));
    area =
        (Rect){roundf(area.x), roundf(area.y), fmaxf(area.width, 1), fmaxf(roundf(area.height), 1)};

    result.pitch = area.height / (float)(leaves.to - leaves.from);
    result.folded = result.pitch < fmaxf(px(canvas, least_unfolded_pitch), 1.2F);
    result.text_size = fminf(floorf(text_per_pitch * result.pitch), px(canvas, TEXT_BODY));
    if (result.text_size < SMALLEST_TEXT)
        result.text_size = 0;

    float names = fminf(names_width(canvas, outline, &result), widest_names * area.width);
    result.names = rect_cut_left(&area, roundf(names));
    rect_cut_left(&area, roundf(px(canvas, NAME_GAP)));
    if (canvas->view.heat_map)
        lay_out_heat(canvas, outline->space->transformed.columns, &result, &area);
    if (outline->space->dataset->classes) {
        result.strip = rect_cut_left(&area, roundf(px(canvas, STRIP_WIDTH)));
        rect_cut_left(&area, roundf(px(canvas, STRIP_GAP)));
    }
    result.branches = area;
    return result;
}

float dendrogram_natural_height(const Outline *outline, const View *view)
{
    return (float)(ABOVE + NATURAL_PITCH * outline->tree->rows) + room_below(outline, view);
}

// Far outside the picture, positions are held at a distance that keeps single precision exact.
float dendrogram_x(const Dendrogram *dendrogram, double reach)
{
    return dendrogram->branches.x +
           dendrogram->branches.width * (float)fmin(reach / dendrogram->top, 2);
}

float dendrogram_y(const Dendrogram *dendrogram, double leaf)
{
    double part =
        (leaf - dendrogram->leaves.from) / (dendrogram->leaves.to - dendrogram->leaves.from);
    return dendrogram->branches.y + dendrogram->branches.height * (float)CLAMP(part, -1, 2);
}

// In a large tree, a stem midway between two children would swerve at every stray leaf.
Point dendrogram_tip(const Dendrogram *dendrogram, size_t node)
{
    const Outline *outline = dendrogram->outline;
    LeafRange leaves = outline_leaves(outline, node);
    double middle = dendrogram->folded ? (leaves.from + leaves.to) / 2 : outline->middles[node];
    return (Point){dendrogram_x(dendrogram, outline_reach(outline, node)),
                   dendrogram_y(dendrogram, middle)};
}

double dendrogram_leaf_at(const Dendrogram *dendrogram, float y)
{
    return dendrogram->leaves.from + (double)(y - dendrogram->branches.y) / dendrogram->pitch;
}

float dendrogram_cut_x(const Dendrogram *dendrogram, size_t k, double height)
{
    const Outline *outline = dendrogram->outline;
    if (k > 1 && !isnan(height) && !outline->by_order)
        return dendrogram_x(dendrogram, height);
    const double *level = &outline->levels[outline->tree->rows - k];
    return dendrogram_x(dendrogram,
                        k == 1 ? level[0] * ((1 + headroom) / 2) : level[0] / 2 + level[1] / 2);
}

size_t dendrogram_cut_at(const Dendrogram *dendrogram, float x)
{
    size_t rows = dendrogram->outline->tree->rows, k = 1;
    double part = fmax((x - dendrogram->branches.x) / dendrogram->branches.width, 0);
    while (k < rows && dendrogram->outline->levels[rows - k] > part * dendrogram->top)
        k++;
    return k;
}

uint32_t dendrogram_pick(const Dendrogram *dendrogram, Point at)
{
    const Outline *outline = dendrogram->outline;
    Rect box = dendrogram->branches;
    if (!rect_contains(dendrogram->area, at) || at.y < box.y || at.y >= box.y + box.height)
        return NO_NODE;
    size_t rows = outline->tree->rows;
    size_t leaf = MIN((size_t)dendrogram_leaf_at(dendrogram, at.y), rows - 1);
    size_t k = at.x < box.x ? rows : dendrogram_cut_at(dendrogram, at.x + FORK_REACH);
    return outline_branch_at(outline, leaf, k);
}

#include "scene/tree/dendrogram.h"

#include <math.h>

enum { ABOVE = 30, BELOW = 44, STRIP_WIDTH = 14, STRIP_GAP = 5, NAME_GAP = 7 };
enum { NATURAL_PITCH = 14, SMALLEST_TEXT = 8, FORK_REACH = 5 };
enum { MOST_BELOW = 110, HEAT_COLUMN = 24, LEAST_HEAT_WIDTH = 60, THINNEST_LIGHT = 3 };

// The largest clusters get a number.
enum { MOST_MARKED_CLUSTERS = 99 };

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
    Dendrogram result = {
        .area = area, .leaves = leaves, .top = top_for(outline, leaves.to - leaves.from)};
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
    if (outline->class_leaves) {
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
float dendrogram_stem_y(const Dendrogram *dendrogram, const Outline *outline, size_t node)
{
    LeafRange leaves = outline_leaves(outline, node);
    return dendrogram_y(dendrogram, dendrogram->folded ? (leaves.from + leaves.to) / 2
                                                       : outline->middles[node]);
}

double dendrogram_leaf_at(const Dendrogram *dendrogram, float y)
{
    return dendrogram->leaves.from + (double)(y - dendrogram->branches.y) / dendrogram->pitch;
}

float dendrogram_cut_x(const Dendrogram *dendrogram, const TreePicture *picture)
{
    const Outline *outline = picture->outline;
    size_t k = picture->cut->k;
    if (k > 1 && !isnan(picture->cut_height) && !outline->by_order)
        return dendrogram_x(dendrogram, picture->cut_height);
    const double *level = &outline->levels[outline->tree->rows - k];
    return dendrogram_x(dendrogram,
                        k == 1 ? level[0] * ((1 + headroom) / 2) : level[0] / 2 + level[1] / 2);
}

size_t dendrogram_cut_at(const Dendrogram *dendrogram, const Outline *outline, float x)
{
    double part = (x - dendrogram->branches.x) / dendrogram->branches.width;
    size_t kept = 0;
    for (size_t most = outline->tree->rows - 1; kept < most;) {
        size_t middle = (kept + most + 1) / 2;
        if (outline->levels[middle] <= fmax(part, 0) * dendrogram->top)
            kept = middle;
        else
            most = middle - 1;
    }
    return outline->tree->rows - kept;
}

uint32_t dendrogram_pick(const Dendrogram *dendrogram, const Outline *outline, Point at)
{
    Rect box = dendrogram->branches;
    if (!rect_contains(dendrogram->area, at) || at.y < box.y || at.y >= box.y + box.height)
        return NO_NODE;
    size_t rows = outline->tree->rows;
    size_t leaf = MIN((size_t)dendrogram_leaf_at(dendrogram, at.y), rows - 1);
    size_t k = at.x < box.x ? rows : dendrogram_cut_at(dendrogram, outline, at.x + FORK_REACH);
    return outline_branch_at(outline, leaf, k);
}

// Around the leaves of a node, from their names out to its fork.
static Rect node_box(const TreePicture *picture, const Dendrogram *dendrogram, uint32_t node)
{
    const Canvas *canvas = picture->canvas;
    LeafRange leaves = outline_leaves(picture->outline, node);
    float top = dendrogram_y(dendrogram, leaves.from);
    float height = dendrogram_y(dendrogram, leaves.to) - top;
    float spare = fmaxf(px(canvas, THINNEST_LIGHT) - height, 0);
    float left = dendrogram->names.x - px(canvas, FORK_REACH);
    float right = dendrogram_x(dendrogram, outline_reach(picture->outline, node));
    return (Rect){left, top - spare / 2, right + px(canvas, 2 * FORK_REACH) - left, height + spare};
}

static void draw_light(const TreePicture *picture, const Dendrogram *dendrogram)
{
    const Canvas *canvas = picture->canvas;
    Rect box = node_box(picture, dendrogram, picture->lit);
    draw_rect(canvas->list, box, 0, colour_fade(canvas->theme->ink, 0.07F));
    draw_rect_outline(canvas->list, box, px(canvas, 1.2F), canvas->theme->ink);
}

// Numbers each cluster where its stem meets the cut, unless that would cover a larger one's number.
static void draw_badges(const TreePicture *picture, const Dendrogram *dendrogram, float cut_x)
{
    const Canvas *canvas = picture->canvas;
    float radius = px(canvas, 9);
    float presence = ease(cut_progress(picture), 0.6F, 1);
    TextStyle style = canvas_strong(canvas, ALIGN_CENTRE);
    style.colour = colour_fade(canvas->theme->ink, presence);
    float taken[MOST_MARKED_CLUSTERS];
    size_t count = 0;
    for (size_t cluster = 0; cluster < MIN(picture->cut->k, MOST_MARKED_CLUSTERS) && presence > 0;
         cluster++) {
        Point at = {cut_x, dendrogram_stem_y(dendrogram, picture->outline, picture->tops[cluster])};
        bool room = rect_contains(dendrogram->branches, at) &&
                    (float)picture->cut->sizes[cluster] * dendrogram->pitch >= radius;
        for (size_t i = 0; i < count; i++)
            room &= fabsf(taken[i] - at.y) >= 1.9F * radius;
        if (!room)
            continue;
        taken[count++] = at.y;
        uint32_t number = picture->numbers[cluster] + 1;
        style.size = (number < 10 ? 1.25F : 1.05F) * radius;
        draw_disc(canvas->list, at, radius, colour_fade(canvas->theme->background, presence));
        draw_ring(canvas->list, at, radius - px(canvas, 0.5F), px(canvas, 2),
                  colour_fade(picture->palette[cluster], presence));
        draw_textf(canvas->list, at, style, "%u", number);
    }
}

static void draw_cut(const TreePicture *picture, const Dendrogram *dendrogram, float cut_x)
{
    const Canvas *canvas = picture->canvas;
    Rect box = dendrogram->branches;
    if (cut_x > box.x + box.width)
        return;
    draw_dashes(canvas->list, (Point){cut_x, box.y - px(canvas, 3)},
                (Point){cut_x, box.y + box.height}, px(canvas, 1.2F),
                colour_fade(canvas->theme->ink, 0.75F));
    TextStyle style = canvas_strong(canvas, ALIGN_CENTRE);
    style.size = px(canvas, TEXT_SMALL);
    draw_textf(canvas->list, (Point){cut_x, box.y - px(canvas, DENDROGRAM_LABEL_RISE)}, style,
               "k = %s", text_count(picture->cut->k).text);
}

void dendrogram_draw(const TreePicture *picture, const Dendrogram *dendrogram)
{
    const Canvas *canvas = picture->canvas;
    float cut_x = floorf(dendrogram_cut_x(dendrogram, picture)) + 0.5F;
    float hairline = canvas_hairline(canvas);
    Rect area = rect_inset(dendrogram->area, -px(canvas, NAME_GAP));

    dendrogram_draw_axes(picture, dendrogram);
    draw_clip(canvas->list, (Rect){area.x, dendrogram->branches.y, area.width,
                                   dendrogram->branches.height + hairline});
    dendrogram_draw_leaves(picture, dendrogram);
    dendrogram_draw_branches(picture, dendrogram);
    if (picture->lit != NO_NODE)
        draw_light(picture, dendrogram);
    draw_unclip(canvas->list);
    draw_cut(picture, dendrogram, cut_x);
    draw_badges(picture, dendrogram, cut_x);
}

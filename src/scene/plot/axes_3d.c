#include "scene/plot/axes.h"

#include "draw/item.h"

#include <math.h>

enum { UPRIGHT_AXIS = 2, TICK_GAP = 9, ARROWHEAD_GAP = 6, NAME_GAP = 10, LONGEST_NAME = 220 };

enum { MOST_TICKS = 8, EDGES = 8 };

typedef struct {
    const Canvas *canvas;
    const Viewport *viewport;
    Ticks ticks[VIEW_AXES];
    float widest[VIEW_AXES]; // of their labels
    float gap;               // from an edge to its ticks, past the arrowheads of any far rows
} Box;

// An edge that carries the labels of the axis that it runs along.
typedef struct {
    size_t axis;
    Spot middle;
    Point outward; // of length 1, in the picture
    float opacity, name_opacity;
} BoxEdge;

// Here a spot runs from -1 to 1 between the walls, even where the box is stretched.
static Point seen(const Box *box, Spot spot)
{
    return viewport_project(box->viewport, spot_times(spot, box->viewport->reach.at));
}

static Point along(const Box *box, Spot spot, size_t axis, float place)
{
    spot.at[axis] = place;
    return seen(box, spot);
}

static float tick_place(const Box *box, size_t axis, int index)
{
    return 2 * range_part(viewport_range(box->viewport, axis), box->ticks[axis].places[index]) - 1;
}

// Each wall has a shade of its own, as in daylight, so that the box reads as one from any side.
static void fill_pane(const Box *box, size_t axis, float side)
{
    static const float shades[VIEW_AXES] = {0.3F, 0.19F, 0.07F};
    const Theme *theme = box->canvas->theme;
    Point outline[4];
    for (size_t i = 0; i < 4; i++)
        outline[i] =
            viewport_project(box->viewport, viewport_wall_corner(box->viewport, axis, side, i));
    draw_polygon(box->canvas->list, outline, 4,
                 colour_mix(theme->background, theme->grid, shades[axis]));
}

static void rule_pane(const Box *box, size_t axis, float side)
{
    Colour colour =
        colour_fade(box->canvas->theme->grid, viewport_wall_opacity(box->viewport, axis, side));
    for (size_t turn = 1; turn < VIEW_AXES; turn++) {
        size_t ticked = (axis + turn) % VIEW_AXES;
        size_t ruled = VIEW_AXES - axis - ticked;
        int count = box->viewport->labelled ? box->ticks[ticked].count : 0;
        for (int i = -1; i <= count; i++) {
            Spot spot = {0};
            spot.at[axis] = side;
            spot.at[ticked] = i < 0 ? -1 : i == count ? 1 : tick_place(box, ticked, i);
            draw_line(box->canvas->list, along(box, spot, ruled, -1), along(box, spot, ruled, 1),
                      fmaxf(1, box->canvas->scale), colour);
        }
    }
}

// How far a label of this width reaches from its middle, in the outward direction.
static float label_reach(BoxEdge edge, float width, float size)
{
    return fabsf(edge.outward.x) * width / 2 + fabsf(edge.outward.y) * size / 2;
}

static Point pushed(Point at, BoxEdge edge, float distance)
{
    return (Point){at.x + distance * edge.outward.x, at.y + distance * edge.outward.y};
}

// Negative when they overlap.
static float gap_between(Rect a, Rect b)
{
    return fmaxf(fmaxf(a.x - b.x - b.width, b.x - a.x - a.width),
                 fmaxf(a.y - b.y - b.height, b.y - a.y - a.height));
}

// A label cannot move, so it fades as it nears any text drawn earlier, or the rim of the plot's
// area.
static void draw_label(const Box *box, Point at, TextStyle style, const char *text, float opacity)
{
    float length = font_width(text, style);
    Point size = style.upright ? (Point){style.size, length} : (Point){length, style.size};
    Rect rect = {at.x - size.x / 2, at.y - size.y / 2, size.x, size.y};
    float nearness = px(box->canvas, 3);
    size_t count = 0;
    const Item *items = draw_list_items(box->canvas->list, &count);
    for (size_t i = 0; i < count; i++)
        if (items[i].kind == ITEM_TEXT)
            opacity *= mix(1, ease(gap_between(rect, items[i].text->box), -nearness / 2, nearness),
                           fminf((float)items[i].colour.alpha / 128, 1));
    Rect room = box->viewport->area;
    room =
        (Rect){room.x + size.x / 2, room.y + size.y / 2, room.width - size.x, room.height - size.y};
    opacity *= 1 - ease(gap_between((Rect){at.x, at.y, 0, 0}, room), -nearness, 0);

    style.colour = colour_fade(style.colour, opacity);
    draw_text(box->canvas->list, at, style, text);
}

// How far the widest of an edge's tick labels reaches from its middle.
static float tick_reach(const Box *box, BoxEdge edge)
{
    return label_reach(edge, box->widest[edge.axis], px(box->canvas, TEXT_SMALL));
}

static void label_ticks(const Box *box, BoxEdge edge)
{
    const Ticks *ticks = &box->ticks[edge.axis];
    float distance = box->gap + tick_reach(box, edge);
    for (int i = 0; i < ticks->count && edge.opacity > 0; i++) {
        Point at = pushed(along(box, edge.middle, edge.axis, tick_place(box, edge.axis, i)), edge,
                          distance);
        draw_label(box, at, canvas_note(box->canvas, ALIGN_CENTRE), ticks->labels[i].text,
                   edge.opacity);
    }
}

static void label_name(const Box *box, BoxEdge edge)
{
    const Canvas *canvas = box->canvas;
    const char *name = box->viewport->plot->names[edge.axis];
    TextStyle style = canvas_body(canvas, ALIGN_CENTRE);
    style.upright = edge.axis == UPRIGHT_AXIS;
    style.keeps_end = true;
    style.max_width = px(canvas, style.upright ? 2 * LONGEST_NAME : LONGEST_NAME);

    float width = style.upright ? style.size : font_width(name, style);
    float distance = box->gap + px(canvas, NAME_GAP) + 2 * tick_reach(box, edge) +
                     label_reach(edge, width, style.size);
    Point at = pushed(seen(box, edge.middle), edge, distance);
    if (box->viewport->whole) {
        Rect room = rect_inset(box->viewport->area, px(canvas, 3));
        at.x = fminf(fmaxf(at.x, room.x + width / 2), room.x + room.width - width / 2);
        at.y = fminf(at.y, room.y + room.height - style.size / 2);
    }
    draw_label(box, at, style, name, edge.name_opacity);
}

// A level axis is labelled along the floor's lower edge in the picture: the one nearer the eye, or
// from below, the farther. Its ticks fade as the wall on that edge turns its inner side to the eye,
// since they would then lie over the wall. Its name stays until the opposite edge has it.
static BoxEdge floor_edge(const Box *box, size_t axis, float side)
{
    size_t other = 1 - axis;
    const float *eye = box->viewport->eye.at;
    float height = eye[UPRIGHT_AXIS] + 1;
    float above = copysignf(1, height);
    float nearness = side * above * eye[other];
    BoxEdge edge = {.axis = axis,
                    .opacity = ease(nearness, 0.2F, 0.55F) * ease(fabsf(height), 0, 0.2F)};
    edge.middle.at[other] = side;
    edge.middle.at[UPRIGHT_AXIS] = -1;

    Point from = along(box, edge.middle, axis, -1);
    Point to = along(box, edge.middle, axis, 1);
    float scale =
        side * above * (axis == 0 ? -1.0F : 1.0F) / fmaxf(point_distance(from, to), 1e-3F);
    edge.outward = (Point){scale * (from.y - to.y), scale * (to.x - from.x)};
    // Square on, the name is on the right, clear of the upright axis.
    edge.name_opacity = ease(nearness + 0.15F * edge.outward.x, -0.14F, 0);
    return edge;
}

static Spot upright_middle(size_t corner)
{
    return (Spot){{corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, 0}};
}

// The upright axis is labelled along the leftmost edge.
static BoxEdge upright_edge(const Box *box, size_t corner)
{
    BoxEdge edge = {.axis = UPRIGHT_AXIS, .middle = upright_middle(corner), .outward = {-1, 0}};
    float rival = INFINITY;
    for (size_t other = 0; other < 4; other++)
        if (other != corner)
            rival = fminf(rival, seen(box, upright_middle(other)).x);
    float lead = (rival - seen(box, edge.middle).x) / (0.012F * box->viewport->area.height);
    edge.opacity = ease(lead, 0, 1);
    edge.name_opacity = ease(lead, -0.5F, 0);
    return edge;
}

static Box box_new(const Canvas *canvas, const Viewport *viewport)
{
    Box box = {.canvas = canvas, .viewport = viewport};
    const Plot *plot = viewport->plot;
    box.gap = px(canvas, TICK_GAP + (plot->outliers->len > 0 ? ARROWHEAD_GAP : 0));
    float most =
        fminf(fminf(viewport->area.height, viewport->area.width) / px(canvas, 60), MOST_TICKS);
    for (size_t axis = 0; axis < VIEW_AXES; axis++) {
        float side = canvas->view.stretch ? 1 : plot->shape[axis];
        box.ticks[axis] = ticks_of_axis(viewport_range(viewport, axis),
                                        space_axis_scale(plot->space, axis), fmaxf(most * side, 5));
        box.widest[axis] = ticks_widest(&box.ticks[axis], canvas_note(canvas, ALIGN_CENTRE));
    }
    return box;
}

void axes_3d_draw(const Canvas *canvas, const Viewport *viewport)
{
    Box box = box_new(canvas, viewport);
    void (*const layers[])(const Box *, size_t, float) = {fill_pane, rule_pane};
    for (size_t layer = 0; layer < G_N_ELEMENTS(layers); layer++)
        for (size_t axis = 0; axis < VIEW_AXES; axis++)
            for (int side = -1; side <= 1; side += 2)
                if (viewport_wall_opacity(viewport, axis, (float)side) > 0)
                    layers[layer](&box, axis, (float)side);
    if (!viewport->labelled)
        return;

    BoxEdge edges[EDGES];
    for (size_t i = 0; i < EDGES; i++)
        edges[i] = i < 4 ? floor_edge(&box, i / 2, i % 2 ? 1 : -1) : upright_edge(&box, i - 4);
    for (size_t i = 0; i < EDGES; i++)
        if (edges[i].name_opacity > 0)
            label_name(&box, edges[i]);
    for (size_t i = 0; i < EDGES; i++)
        label_ticks(&box, edges[i]);
}

#include "scene/dbscan/scene.h"

#include "scene/panel/tooltip.h"
#include "scene/plot/axes.h"
#include "scene/plot/marks.h"

enum { MOST_RINGED_ROWS = 2000 };
enum { FEW_CIRCLES = 12, MOST_CIRCLES = 40 };
enum { TAG_HEIGHT = 22, TAG_PADDING = 7, TAG_GAP = 5 };

bool dbscan_rings_borders(const DbscanPicture *picture)
{
    return picture->dbscan->rows <= MOST_RINGED_ROWS;
}

bool dbscan_is_projected(const DbscanPicture *picture)
{
    const Plot *plot = picture->frame->scene->plot;
    return plot->space->points.columns > view_axes(&picture->frame->view, plot);
}

// The outline of all that is within `radius` of a row. False if the eye is inside it.
static bool find_outline(const Viewport *viewport, size_t row, double radius, Ellipse *outline)
{
    const Plot *plot = viewport->plot;
    Ellipsoid ball = {.centre = plot_point_place(plot, matrix_row(plot->space->points, row))};
    for (size_t axis = 0; axis < plot->axes; axis++)
        ball.shape[axis][axis] = pow(plot_unit(plot, axis), 2);
    if (!ellipsoid_outline(ball, radius, viewport, outline))
        return false;
    // Far past the frame, single precision would misplace its edge.
    return outline->major < 100 * viewport->area.width;
}

// On a strip, height means nothing, so the circle is a band.
static void draw_circle(const Canvas *canvas, const Viewport *viewport, Ellipse outline,
                        Colour fill, float width, Colour edge)
{
    if (viewport->axes > 1) {
        draw_ellipse(canvas->list, outline, fill, width, edge);
        return;
    }
    Rect band = {outline.centre.x - outline.major, viewport->frame.y, 2 * outline.major,
                 viewport->frame.height};
    draw_rect(canvas->list, band, 0, fill);
    for (int side = 0; side <= 1; side++)
        draw_rect(canvas->list,
                  (Rect){band.x + (float)side * band.width - width / 2, band.y, width, band.height},
                  0, edge);
}

static void draw_plain_circle(const Canvas *canvas, const Viewport *viewport, size_t row,
                              double radius)
{
    Ellipse outline;
    if (!find_outline(viewport, row, radius, &outline))
        return;
    const Theme *theme = canvas->theme;
    float width = px(canvas, CIRCLE_WIDTH);
    draw_circle(canvas, viewport, outline, colour_fade(theme->ink, 0.06F), width, theme->ink);
}

// Whether the row's circle is one of those that this wave spreads from.
static bool is_source(const DbscanPicture *picture, size_t row)
{
    return picture->dbscan->kinds[row] == ROW_CORE &&
           dbscan_step_of_row(picture->scene->course, row) + (picture->wave > 0) == picture->step;
}

// A large wave has the circles of only some of its rows. Their edges are darker than the rows, so
// that they show over a crowd.
static void draw_wave(const DbscanPicture *picture, const Viewport *viewport, const Colour *palette)
{
    const Canvas *canvas = picture->canvas;
    g_autoptr(GArray) sources = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t row = 0; row < picture->dbscan->rows; row++)
        if (is_source(picture, row))
            g_array_append_val(sources, row);
    size_t count = MIN(sources->len, MOST_CIRCLES);
    float weight = 1 / sqrtf(1 + (float)count / FEW_CIRCLES);
    float growth = picture->wave == 1 ? 1 : ease(picture->phase, 0, 0.55F); // wave 0 grew that one
    for (size_t i = 0; i < count; i++) {
        uint32_t row = g_array_index(sources, uint32_t, i * sources->len / count);
        Colour colour = palette[picture->dbscan->labels[row]];
        Colour dark = colour_mix(colour, canvas->theme->ink, 0.35F);
        dark.alpha = colour.alpha;
        Ellipse outline;
        if (find_outline(viewport, row, growth * picture->eps, &outline))
            draw_circle(canvas, viewport, outline, colour_fade(colour, 0.06F * weight * weight),
                        px(canvas, CIRCLE_WIDTH), colour_fade(dark, weight));
    }
}

static void colour_rows(const DbscanPicture *picture, Cloud *cloud, const Colour *palette)
{
    const Canvas *canvas = picture->canvas;
    cloud->after = shading_colours(canvas, picture->shading, palette);
    cloud->blend = ease(picture->phase, 0.4F, 0.8F);
    if (picture->part == PART_DRAG || picture->hurried) {
        cloud->before = cloud->after;
    } else if (picture->part != PART_COUNT) {
        Shading *before =
            scene_recall(canvas, picture->frame->scene, &step_shadings, picture->step - 1);
        cloud->before = shading_colours(canvas, before, palette);
        cloud->swell = 1 + 0.4F * cloud->blend;
    }
}

static void ring_borders(const DbscanPicture *picture, const Viewport *viewport, const Cloud *cloud)
{
    const Shading *shading = picture->shading;
    for (size_t row = 0; row < cloud->count; row++) {
        if (shading_of_row(shading, row) != SHADE_BORDER)
            continue;
        bool arriving = cloud->before.index && cloud->before.index[row] != shading->index[row];
        Colour colour = cloud->after.palette[shading->index[row] - SHADE_BORDER + SHADE_CORE];
        draw_ring(picture->canvas->list, viewport_row(viewport, row),
                  1.9F * cloud->radius * (arriving ? cloud->swell : 1), 0.6F * cloud->stroke,
                  colour_fade(colour, arriving ? cloud->blend : 1));
    }
}

static void draw_rows(const DbscanPicture *picture, const Viewport *viewport, const Colour *palette)
{
    Cloud cloud = marks_cloud(picture->canvas, viewport);
    bool by_class = marks_by_class(picture->canvas, viewport->plot);
    if (!by_class)
        colour_rows(picture, &cloud, palette);
    draw_cloud(picture->canvas->list, &cloud);
    if (!by_class && dbscan_rings_borders(picture))
        ring_borders(picture, viewport, &cloud);
}

// Words just above or below a row's circle, kept inside the frame.
static void draw_tag(const DbscanPicture *picture, const Viewport *viewport, size_t row, bool below,
                     const char *text)
{
    const Canvas *canvas = picture->canvas;
    Ellipse outline;
    Rect frame = rect_inset(viewport->frame, px(canvas, TAG_GAP));
    if (!viewport->labelled || !find_outline(viewport, row, picture->eps, &outline) ||
        !rect_contains(viewport->frame, outline.centre))
        return;
    TextStyle style = canvas_note(canvas, ALIGN_CENTRE);
    style.colour = canvas->theme->ink;
    Rect tag = {.width = font_width(text, style) + px(canvas, 2 * TAG_PADDING),
                .height = px(canvas, TAG_HEIGHT)};
    float reach = viewport->axes == 1 ? frame.height
                                      : hypotf(outline.major * sinf(outline.angle),
                                               outline.minor * cosf(outline.angle));
    float offset = reach + px(canvas, TAG_GAP);
    tag.x = CLAMP(outline.centre.x - tag.width / 2, frame.x, frame.x + frame.width - tag.width);
    tag.y = CLAMP(outline.centre.y + (below ? offset : -offset - tag.height), frame.y,
                  frame.y + frame.height - tag.height);
    draw_rect(canvas->list, tag, px(canvas, 4), colour_fade(canvas->theme->background, 0.88F));
    draw_text(canvas->list, rect_middle(tag), style, text);
}

static float height_of(const Viewport *viewport, Example example)
{
    return -viewport_row(viewport, example.row).y;
}

// Their tags face away from each other.
static void draw_examples(const DbscanPicture *picture, const Viewport *viewport)
{
    const Example examples[] = {picture->scene->core_example, picture->scene->other_example};
    bool first_is_lower = height_of(viewport, examples[0]) < height_of(viewport, examples[1]);
    float growth = ease(picture->phase, 0, 0.3F);
    for (size_t i = 0; i < G_N_ELEMENTS(examples); i++) {
        size_t count = examples[i].neighbours;
        if (count == 0)
            continue;
        draw_plain_circle(picture->canvas, viewport, examples[i].row, growth * picture->eps);
        g_autofree char *text = g_strdup_printf("%s row%s: %s", text_count(count).text,
                                                text_plural(count), i == 0 ? "core" : "not core");
        if (growth == 1)
            draw_tag(picture, viewport, examples[i].row, (i == 0) == first_is_lower, text);
    }
}

static void draw_scale(const DbscanPicture *picture, const Viewport *viewport)
{
    const DbscanScene *scene = picture->scene;
    size_t row =
        (scene->core_example.neighbours > 0 ? scene->core_example : scene->other_example).row;
    draw_plain_circle(picture->canvas, viewport, row, picture->eps);
    draw_tag(picture, viewport, row, false, "eps");
}

void dbscan_plot_draw(const DbscanPicture *picture, const Viewport *viewport)
{
    const Canvas *canvas = picture->canvas;
    const Colour *palette =
        marks_palette(canvas, picture->shading->k, picture->frame->view.only_cluster);
    axes_draw(canvas, viewport);
    draw_rows(picture, viewport, palette);
    if (picture->part == PART_WAVE)
        draw_wave(picture, viewport, palette);
    else if (picture->part == PART_COUNT)
        draw_examples(picture, viewport);
    else
        draw_scale(picture, viewport);
    marks_labels(canvas, viewport);
    draw_unclip(canvas->list);
}

void dbscan_plot_describe(const DbscanPicture *picture, const Viewport *viewport)
{
    static const char *const kinds[] = {"not core", "core", "core", "border"};
    const Canvas *canvas = picture->canvas;
    const DbscanCourse *course = picture->scene->course;
    size_t row = 0;
    if (!tooltip_pick_row(canvas, viewport, picture->frame->pointer, &row))
        return;
    draw_clip(canvas->list, viewport->frame);
    draw_plain_circle(canvas, viewport, row, picture->eps);
    draw_unclip(canvas->list);

    bool settled = dbscan_step_of_row(course, row) <= picture->step;
    Tooltip card =
        tooltip_of_row(canvas, viewport->plot, row,
                       settled ? picture->frame->scene->analysis->fit.result : NULL, NULL);
    double distance = density_core_distance(course->density, row);
    tooltip_add(&card, "kind", kinds[shading_of_row(picture->shading, row)]);
    tooltip_add(
        &card, "rows within eps",
        text_count(count_neighbours(viewport->plot->space->points, row, picture->eps)).text);
    if (isfinite(distance))
        tooltip_add(&card, "core from eps", text_number(distance, 4).text);
    tooltip_draw_row(&card, viewport, row, picture->frame->pointer);
}

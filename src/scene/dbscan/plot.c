#include "scene/dbscan/scene.h"

#include "scene/panel/tooltip.h"
#include "scene/plot/axes.h"
#include "scene/plot/marks.h"

enum { FEW_CIRCLES = 12, MOST_CIRCLES = 40 };
enum { TAG_HEIGHT = 22, TAG_PADDING = 7, TAG_GAP = 5 };

// The outline of all that is within `share` of eps from a row, which it returns. That is nowhere if
// the eye is inside it. On a strip, height means nothing, so it is a band.
static Ellipse draw_circle(const DbscanPicture *picture, size_t row, float share, Colour fill,
                           Colour edge)
{
    const Viewport *viewport = &picture->viewport;
    const Plot *plot = viewport->plot;
    Ellipsoid ball = {.centre = plot_point_place(plot, matrix_row(plot->space->points, row))};
    for (size_t axis = 0; axis < plot->axes; axis++)
        ball.shape[axis][axis] = pow(plot_unit(plot, axis), 2);
    Ellipse outline;
    // Far past the frame, single precision would misplace its edge.
    if (!ellipsoid_outline(ball, share * picture->eps, viewport, &outline) ||
        !(outline.major < 100 * viewport->area.width))
        return (Ellipse){.centre = {NAN, NAN}};

    DrawList *list = picture->canvas->list;
    float width = px(picture->canvas, CIRCLE_WIDTH);
    if (viewport->axes > 1) {
        draw_ellipse(list, outline, fill, width, edge);
        return outline;
    }
    Rect band = {outline.centre.x - outline.major, viewport->frame.y, 2 * outline.major,
                 viewport->frame.height};
    draw_rect(list, band, 0, fill);
    draw_rect(list, (Rect){band.x - width / 2, band.y, width, band.height}, 0, edge);
    draw_rect(list, (Rect){band.x + band.width - width / 2, band.y, width, band.height}, 0, edge);
    return outline;
}

static Ellipse draw_plain_circle(const DbscanPicture *picture, size_t row, float share)
{
    Colour ink = picture->canvas->theme->ink;
    return draw_circle(picture, row, share, colour_fade(ink, 0.06F), ink);
}

// The circles that it spreads from, or in a large wave some of them. Their edges are darker than
// the rows, so that they show over a crowd.
static void draw_wave(const DbscanPicture *picture, const Colour *palette)
{
    g_autoptr(GArray) sources = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    size_t source_step = picture->step - (picture->wave > 0);
    for (uint32_t row = 0; row < picture->dbscan->rows; row++)
        if (picture->dbscan->kinds[row] == ROW_CORE &&
            dbscan_step_of_row(picture->scene->course, row) == source_step)
            g_array_append_val(sources, row);
    size_t count = MIN(sources->len, MOST_CIRCLES);
    float weight = 1 / sqrtf(1 + (float)count / FEW_CIRCLES);
    float growth = picture->wave == 1 ? 1 : ease(picture->phase, 0, 0.55F); // wave 0 grew that one
    for (size_t i = 0; i < count; i++) {
        uint32_t row = g_array_index(sources, uint32_t, i * sources->len / count);
        Colour colour = palette[picture->dbscan->labels[row]];
        Colour dark = colour_mix(colour, picture->canvas->theme->ink, 0.35F);
        dark.alpha = colour.alpha;
        draw_circle(picture, row, growth, colour_fade(colour, 0.06F * weight * weight),
                    colour_fade(dark, weight));
    }
}

static Shade shade_of(size_t index)
{
    return index < SHADE_CORE ? index : SHADE_CORE + index % 2;
}

static void draw_rows(const DbscanPicture *picture, const Colour *clusters)
{
    const Canvas *canvas = picture->canvas;
    Cloud cloud = marks_cloud(canvas, &picture->viewport);
    if (marks_by_class(canvas, picture->viewport.plot)) {
        draw_cloud(canvas->list, &cloud);
        return;
    }
    size_t size = SHADE_CORE + 2 * picture->shading->k;
    Colour *palette = draw_list_alloc(canvas->list, size * sizeof *palette);
    for (size_t i = 0; i < size; i++)
        palette[i] = shade_colour(canvas->theme, shade_of(i), clusters[MAX(i / 2, 1) - 1]);
    const uint32_t *index = picture->shading->index;
    cloud.after = (CloudColours){index, palette, size};
    cloud.blend = ease(picture->phase, 0.4F, 0.8F);
    if (picture->before) {
        cloud.before = (CloudColours){picture->before->index, palette, size};
        cloud.swell = 1 + 0.4F * cloud.blend;
    } else if (picture->part != PART_COUNT) {
        cloud.before = cloud.after;
    }
    draw_cloud(canvas->list, &cloud);

    for (size_t row = 0; cloud.count <= MOST_RINGED_ROWS && row < cloud.count; row++) {
        bool arriving = picture->before && picture->before->index[row] != index[row];
        if (shade_of(index[row]) == SHADE_BORDER)
            draw_ring(canvas->list, viewport_row(&picture->viewport, row),
                      1.9F * cloud.radius * (arriving ? cloud.swell : 1), 0.6F * cloud.stroke,
                      colour_fade(clusters[index[row] / 2 - 1], arriving ? cloud.blend : 1));
    }
}

// Words just above or below a circle, kept inside the frame.
static void draw_tag(const DbscanPicture *picture, Ellipse outline, bool below, const char *text)
{
    const Canvas *canvas = picture->canvas;
    const Viewport *viewport = &picture->viewport;
    Rect frame = rect_inset(viewport->frame, px(canvas, TAG_GAP));
    if (!viewport->labelled || !rect_contains(viewport->frame, outline.centre))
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

// Their tags face away from each other.
static void draw_examples(const DbscanPicture *picture)
{
    const ExampleRow *examples = picture->scene->examples;
    bool first_is_lower = viewport_row(&picture->viewport, examples[0].row).y >
                          viewport_row(&picture->viewport, examples[1].row).y;
    float growth = ease(picture->phase, 0, 0.3F);
    for (size_t i = 0; i < G_N_ELEMENTS(picture->scene->examples); i++) {
        if (examples[i].neighbours == 0)
            continue;
        Ellipse outline = draw_plain_circle(picture, examples[i].row, growth);
        ShortText text = text_short("%s: %s", text_counted(examples[i].neighbours, "row").text,
                                    i == 0 ? "core" : "not core");
        if (growth == 1)
            draw_tag(picture, outline, (i == 0) == first_is_lower, text.text);
    }
}

void dbscan_plot_draw(const DbscanPicture *picture)
{
    const Canvas *canvas = picture->canvas;
    const Colour *palette = marks_palette(canvas, picture->shading->k, canvas->view.only_cluster);
    const ExampleRow *examples = picture->scene->examples;
    axes_draw(canvas, &picture->viewport);
    draw_rows(picture, palette);
    if (picture->part == PART_WAVE)
        draw_wave(picture, palette);
    else if (picture->part == PART_COUNT)
        draw_examples(picture);
    else
        draw_tag(picture, draw_plain_circle(picture, examples[examples->neighbours == 0].row, 1),
                 false, "eps");
    marks_labels(canvas, &picture->viewport);
    draw_unclip(canvas->list);
}

void dbscan_plot_describe(const DbscanPicture *picture)
{
    static const char *const kinds[] = {"not core", "core", "core", "border"};
    const Canvas *canvas = picture->canvas;
    const Viewport *viewport = &picture->viewport;
    const DbscanCourse *course = picture->scene->course;
    size_t row = 0;
    if (!tooltip_pick_row(canvas, viewport, picture->frame->pointer, &row))
        return;
    draw_clip(canvas->list, viewport->frame);
    draw_plain_circle(picture, row, 1);
    draw_unclip(canvas->list);

    bool settled = dbscan_step_of_row(course, row) <= picture->step;
    Tooltip card =
        tooltip_of_row(canvas, viewport->plot, row,
                       settled ? picture->frame->scene->analysis->fit.result : NULL, NULL);
    double distance = density_core_distance(course->density, row);
    size_t neighbours = count_neighbours(viewport->plot->space->points, row, picture->eps);
    tooltip_add(&card, "kind", kinds[shade_of(picture->shading->index[row])]);
    tooltip_add(&card, "rows within eps", text_count(neighbours).text);
    if (isfinite(distance))
        tooltip_add(&card, "core from eps", text_number(distance, 4).text);
    tooltip_draw_row(&card, viewport, row, picture->frame->pointer);
}

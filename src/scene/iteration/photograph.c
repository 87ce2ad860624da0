// Only the pixels that are seen are looked at, so a frame costs the same for any size of picture.
#include "scene/iteration/parts.h"

#include "scene/plot/marks.h"
#include "scene/repaint.h"
#include "space/sample.h"
#include "util/id.h"

enum { CLOUD_PIXELS = 12000, LONGEST_SIDE = 1400 };
enum { GAP = 10, SWATCH = 26, SHARE_LINE = 22, LEAST_NUMBERED = 20, SHORTEST_CHART = 96 };
enum { TALLEST_CHART = 230, NAME_LINE = 24 };

static size_t height_of(const Table *table)
{
    return table->values.rows / table->picture_width;
}

FrameLayout photograph_layout(const Canvas *canvas, const Space *space, Rect area)
{
    const Table *table = space->dataset->table;
    bool upright = height_of(table) > table->picture_width && !rect_is_narrow(area);
    return layout_frame_shared(canvas, area, upright ? 0.44F : 0.52F);
}

const Colour *photograph_palette(const Canvas *canvas, Matrix centres)
{
    Colour *palette = marks_palette(canvas, centres.rows, canvas->view.only_cluster);
    for (size_t cluster = 0; cluster < centres.rows; cluster++)
        palette[cluster] = colour_fade(colour_of_levels(matrix_row(centres, cluster)),
                                       (float)palette[cluster].alpha / UINT8_MAX);
    return palette;
}

Cloud photograph_cloud(const IterationPicture *picture)
{
    DrawList *list = picture->canvas->list;
    const Plot *plot = picture->scene->plot;
    size_t count = MIN(plot->rows, CLOUD_PIXELS);
    g_autofree uint32_t *rows = sample_rows(plot->rows, count);
    Colour *colours = draw_list_alloc(list, count * sizeof *colours);
    uint32_t *index = draw_list_alloc(list, count * sizeof *index);
    for (uint32_t i = 0; i < count; i++) {
        colours[i] = colour_of_levels(matrix_row(plot->space->points, rows[i]));
        index[i] = i;
    }
    Viewport viewport = *picture->viewport;
    viewport.plot = plot_draft(list, plot, rows, count);
    Cloud cloud = marks_cloud(picture->canvas, &viewport);
    cloud.before = cloud.after =
        (CloudColours){.index = index, .palette = colours, .palette_size = count};
    cloud.haze = cloud.grain = 0;
    return cloud;
}

// The pixels that stand for the picture at a smaller size, in the list's memory.
typedef struct {
    size_t width, height;
    uint32_t *rows;
    Matrix points;
} Preview;

static Preview preview_new(DrawList *list, const Table *table, Rect rect)
{
    size_t width = table->picture_width;
    size_t height = height_of(table);
    float scale = fminf(1, LONGEST_SIDE / fmaxf(rect.width, rect.height));
    Preview preview = {.width = CLAMP((size_t)(scale * rect.width), 1, width),
                       .height = CLAMP((size_t)(scale * rect.height), 1, height)};
    size_t count = preview.width * preview.height;
    preview.rows = draw_list_alloc(list, count * sizeof *preview.rows);
    preview.points = (Matrix){draw_list_alloc(list, count * sizeof(double[PICTURE_CHANNELS])),
                              count, PICTURE_CHANNELS};
    for (size_t y = 0, i = 0; y < preview.height; y++) {
        size_t line = (2 * y + 1) * height / (2 * preview.height) * width;
        for (size_t x = 0; x < preview.width; x++, i++) {
            preview.rows[i] = (uint32_t)(line + (2 * x + 1) * width / (2 * preview.width));
            memcpy(matrix_row(preview.points, i), matrix_row(table->values, preview.rows[i]),
                   sizeof(double[PICTURE_CHANNELS]));
        }
    }
    return preview;
}

// For g_free: each one's cluster in an iteration, or in a drag.
static uint32_t *preview_labels(const IterationPicture *picture, const Preview *preview,
                                size_t index)
{
    uint32_t *labels = g_new(uint32_t, preview->points.rows);
    if (picture->type->takes_nearest && !picture->dragged) {
        assign_nearest(preview->points, scene_step(picture->scene, index).from, labels);
        return labels;
    }
    const Clustering *clustering = picture->dragged
                                       ? picture->dragged
                                       : scene_clustering(picture->canvas, picture->scene, index);
    for (size_t i = 0; i < preview->points.rows; i++)
        labels[i] = clustering->labels[preview->rows[i]];
    return labels;
}

// Each pixel goes from the colour of its last centre, or at first its own, to that of its new one.
static void draw_pictures(const IterationPicture *picture, Rect original, Rect rect)
{
    const Moment *moment = &picture->moment;
    Preview preview = preview_new(picture->canvas->list, picture->scene->analysis->table, rect);
    float amount = picture->dragged ? 1 : moment->assigned;
    g_autofree uint32_t *before = amount < 1 && moment->index > 0
                                      ? preview_labels(picture, &preview, moment->index - 1)
                                      : NULL;
    g_autofree uint32_t *after =
        amount > 0 ? preview_labels(picture, &preview, moment->index) : NULL;
    size_t count = preview.points.rows;
    Colour *own = draw_list_alloc(picture->canvas->list, 2 * count * sizeof *own);
    Colour *pixels = own + count;
    for (size_t i = 0; i < count; i++) {
        own[i] = colour_of_levels(matrix_row(preview.points, i));
        pixels[i] = before ? picture->palette[before[i]] : own[i];
        if (after)
            pixels[i] = amount < 1 ? colour_mix(pixels[i], picture->palette[after[i]], amount)
                                   : picture->palette[after[i]];
    }
    Bitmap bitmap = {pixels, (int)preview.width, (int)preview.height, id_new()};
    draw_image(picture->canvas->list, rect, bitmap);
    bitmap.pixels = own;
    bitmap.id = picture->scene->plot->id;
    draw_image(picture->canvas->list, original, bitmap);
}

static void draw_swatches(const IterationPicture *picture, Rect *area)
{
    const Canvas *canvas = picture->canvas;
    Rect swatches = rect_cut_top(area, px(canvas, SWATCH));
    Rect shares = rect_cut_top(area, px(canvas, SHARE_LINE));
    TextStyle style = canvas_note(canvas, ALIGN_CENTRE);
    draw_rect(canvas->list, rect_inset(swatches, -px(canvas, 1)), 0, canvas->theme->grid);
    for (size_t cluster = 0; cluster < picture->moment.seeds; cluster++) {
        Rect swatch = rect_column(swatches, cluster, picture->k, 0);
        Colour colour = picture->palette[cluster];
        canvas_offer(canvas, swatch, cluster);
        draw_rect(canvas->list, swatch, 0, colour);
        if (swatch.width >= px(canvas, LEAST_NUMBERED) && colour.alpha == UINT8_MAX)
            canvas_badge(canvas, rect_middle(swatch), px(canvas, LEAST_NUMBERED) / 2, colour,
                         cluster + 1);
        Point below = rect_anchor(rect_column(shares, cluster, picture->k, 0), ALIGN_CENTRE);
        if (picture->figures.sizes && font_width("00%", style) < swatch.width)
            draw_textf(canvas->list, below, style, "%.0f%%",
                       100 * (double)picture->figures.sizes[cluster] /
                           (double)picture->scene->plot->rows);
    }
}

static void draw_frame(const Canvas *canvas, Rect picture, const char *name)
{
    draw_rect(canvas->list, rect_inset(picture, -px(canvas, 1)), 0, canvas->theme->grid);
    Rect line = {picture.x, picture.y - px(canvas, NAME_LINE + 2), picture.width,
                 px(canvas, NAME_LINE)};
    if (!canvas->view.bare)
        canvas_text(canvas, line, canvas_strong(canvas, ALIGN_LEFT), name);
}

// Side by side at the top of `area`, whose room they take off.
static void draw_pair(const IterationPicture *picture, Rect *area)
{
    const Canvas *canvas = picture->canvas;
    const Table *table = picture->scene->analysis->table;
    float legend = canvas->view.bare ? 0 : px(canvas, NAME_LINE + GAP + SWATCH + SHARE_LINE);
    float gap = roundf(px(canvas, GAP));
    float aspect = (float)table->picture_width / (float)height_of(table);
    float half = (area->width - gap) / 2;
    float height = roundf(fmaxf(fminf(half / aspect, area->height - legend), 1));
    float width = roundf(fmaxf(fminf(height * aspect, half), 1));
    rect_cut_top(area, canvas->view.bare ? (area->height - height) / 2 : px(canvas, NAME_LINE));
    Rect original = {roundf(area->x + half - width), roundf(area->y), width, height};
    Rect repainted = {original.x + width + gap, original.y, width, height};
    rect_cut_top(area, height + px(canvas, GAP));

    ShortText name = text_short("In %s", text_counted(picture->k, "colour").text);
    draw_frame(canvas, original, "Original");
    draw_frame(canvas, repainted, picture->figures.sizes ? name.text : "");
    draw_pictures(picture, original, repainted);
}

void photograph_panel_draw(const IterationPicture *picture, Rect area)
{
    const Canvas *canvas = picture->canvas;
    draw_pair(picture, &area);
    if (canvas->view.bare)
        return;
    draw_swatches(picture, &area);
    rect_cut_top(&area, px(canvas, GAP) / 2);
    area.height = fminf(area.height, px(canvas, TALLEST_CHART));
    Chart chart = iteration_objective(picture);
    if (area.height >= px(canvas, SHORTEST_CHART))
        charts_draw(canvas, &chart, &area, 1);
}

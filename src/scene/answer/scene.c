// The check of an answer as a scene: its clusters beside the right ones, with the rows that differ.
#include "scene/panel/tiles.h"
#include "scene/plot/axes.h"
#include "scene/plot/marks.h"
#include "task/check/diagnosis.h"

enum { MOST_RINGED = 100, MOST_NUMBERED = 12, RING_RADIUS = 8, FADED_ALPHA = 50 };

static void ring_strays(const Canvas *canvas, const Viewport *viewport, const GArray *strays)
{
    float radius = px(canvas, RING_RADIUS);
    for (guint i = 0; strays->len <= MOST_RINGED && i < strays->len; i++) {
        size_t row = g_array_index(strays, size_t, i);
        Point at = viewport_row(viewport, row);
        draw_ring(canvas->list, at, radius, px(canvas, 1.4F), canvas->theme->ink);
        float inwards = at.x < rect_middle(viewport->frame).x ? 1 : -1;
        TextStyle style = canvas_note(canvas, inwards > 0 ? ALIGN_LEFT : ALIGN_RIGHT);
        style.colour = canvas->theme->ink;
        if (strays->len <= MOST_NUMBERED)
            draw_text(canvas->list, (Point){at.x + 2 * inwards * radius, at.y}, style,
                      text_count(dataset_table_row(viewport->plot->space->dataset, row) + 1).text);
    }
}

// A palette of twice the clusters, whose second half is for the rows to fade, and then noise.
static CloudColours colours_of(const Canvas *canvas, const Plot *plot, const Diagnosis *diagnosis,
                               const Clustering *side)
{
    size_t k = side->k;
    Colour *palette = draw_list_alloc(canvas->list, (2 * k + 1) * sizeof *palette);
    for (size_t cluster = 0; cluster < k; cluster++) {
        palette[cluster] = palette[k + cluster] = theme_cluster(
            canvas->theme, side == diagnosis->given ? diagnosis->counterparts[cluster] : cluster);
        palette[k + cluster].alpha = FADED_ALPHA;
    }
    palette[2 * k] = colour_fade(canvas->theme->muted, 2 * FADED_ALPHA / 255.0F);
    uint32_t *index = draw_list_alloc(canvas->list, plot->rows * sizeof *index);
    for (size_t row = 0; row < plot->rows; row++) {
        bool faded = diagnosis->differing > 0 && !diagnosis_row_differs(diagnosis, row);
        index[row] = side->labels[row] + (faded || side->labels[row] == k ? k : 0);
    }
    return (CloudColours){index, palette, 2 * k + 1};
}

static void draw_side(const Canvas *canvas, const Frame *frame, const Clustering *side, Rect room)
{
    const Diagnosis *diagnosis = frame->scene->study->findings;
    const Plot *plot = frame->scene->plot;
    Viewport viewport = tile_viewport(canvas, plot, room, false);
    Cloud cloud = marks_cloud(canvas, &viewport);
    cloud.before = cloud.after = colours_of(canvas, plot, diagnosis, side);
    axes_draw(canvas, &viewport);
    if (diagnosis->differing == 0)
        draw_cloud(canvas->list, &cloud);
    for (size_t cluster = 0; cluster < side->k; cluster++)
        if (side->sizes[cluster] > 0)
            marks_centre(
                canvas, &viewport, plot_point_spot(plot, matrix_row(side->centres, cluster)),
                cloud.after.palette[cluster], 0, tile_centre_size(canvas, &viewport) / 1.4F);
    if (diagnosis->differing > 0) // the centres must hide none of those
        draw_cloud(canvas->list, &cloud);
    if (side == diagnosis->given)
        ring_strays(canvas, &viewport, diagnosis->strays);
    draw_unclip(canvas->list);
}

static const char *remark(const Canvas *canvas, const Diagnosis *diagnosis)
{
    size_t count = diagnosis->differing;
    bool ringed = diagnosis->strays->len > 0 && diagnosis->strays->len <= MOST_RINGED;
    if (count == 0)
        return "No row differs.";
    return canvas_printf(canvas, "%s differ%s; the rest are faded.%s",
                         text_counted(count, "row").text, count == 1 ? "s" : "",
                         ringed ? " A ringed row lies nearer to another of your means." : "");
}

static void draw(const Canvas *canvas, const Frame *frame, Rect area)
{
    const Diagnosis *diagnosis = frame->scene->study->findings;
    g_autofree char *headline = diagnosis_headline(diagnosis);
    g_autofree char *description = diagnosis_describe(diagnosis);
    TilePage page = {.title = headline,
                     .method = canvas_printf(canvas, "k = %zu", diagnosis->expected->k),
                     .lead = "Why",
                     .sentence = description,
                     .remark = remark(canvas, diagnosis)};
    TileGrid grid =
        tile_grid_new(canvas, frame, tile_page_draw(canvas, frame->scene->plot, &page, area), 2);
    Tile given = {.title = "Your answer", .note = diagnosis->answer.title};
    Tile expected = {.title = "kreel run"};
    draw_side(canvas, frame, diagnosis->given, tile_draw(canvas, &grid, 0, &given));
    draw_side(canvas, frame, diagnosis->expected, tile_draw(canvas, &grid, 1, &expected));
}

static Camera aim(const Frame *frame)
{
    const Diagnosis *diagnosis = frame->scene->study->findings;
    return frame_camera_parting(frame, diagnosis->expected);
}

const SceneType answer_scene = {.aim = aim, .draw = draw};

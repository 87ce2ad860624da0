// The check of an answer as a scene: its clusters beside the right ones, with the rows that differ.
#include "scene/scene.h"
#include "scene/panel/heading.h"
#include "scene/panel/tiles.h"
#include "scene/plot/axes.h"
#include "scene/plot/marks.h"
#include "task/check/diagnosis.h"

enum { SIDE_GIVEN, SIDE_EXPECTED, SIDE_COUNT };
enum { MOST_RINGED = 100, MOST_NUMBERED = 12, RING_RADIUS = 8, FADED_ALPHA = 50 };

typedef struct {
    Scene scene;
    const Diagnosis *diagnosis;
    Clustering *sides[SIDE_COUNT]; // of twice the clusters: the second half has the rows to fade
} AnswerScene;

static Clustering *set_apart(const Diagnosis *diagnosis, const Clustering *whole, Matrix points)
{
    uint32_t *labels = labels_new(points.rows);
    for (size_t row = 0; row < points.rows; row++) {
        bool faded = diagnosis->differing > 0 && !diagnosis_row_differs(diagnosis, row);
        labels[row] = whole->labels[row] + (faded || whole->labels[row] == whole->k ? whole->k : 0);
    }
    return clustering_of_labels((Observations){.points = points}, labels, 2 * whole->k, NULL);
}

static void init(Scene *scene)
{
    AnswerScene *own = (AnswerScene *)scene;
    const Diagnosis *diagnosis = own->diagnosis = scene->study->findings;
    Matrix points = scene->plot->space->points;
    own->sides[SIDE_GIVEN] = set_apart(diagnosis, diagnosis->given, points);
    own->sides[SIDE_EXPECTED] = set_apart(diagnosis, diagnosis->expected, points);
}

static void clear(Scene *scene)
{
    for (int side = 0; side < SIDE_COUNT; side++)
        clustering_unref(((AnswerScene *)scene)->sides[side]);
}

static void ring_strays(const Canvas *canvas, const Viewport *viewport, const GArray *strays)
{
    const Plot *plot = viewport->plot;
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
                      text_count(dataset_table_row(plot->space->dataset, row) + 1).text);
    }
}

static void draw_side(const Canvas *canvas, const AnswerScene *scene, int side,
                      const Viewport *viewport)
{
    const Diagnosis *diagnosis = scene->diagnosis;
    const Clustering *whole = side == SIDE_GIVEN ? diagnosis->given : diagnosis->expected;
    size_t k = whole->k;
    Colour *palette = draw_list_alloc(canvas->list, (2 * k + 1) * sizeof *palette);
    for (size_t cluster = 0; cluster < k; cluster++) {
        palette[cluster] = palette[k + cluster] = theme_cluster(
            canvas->theme, side == SIDE_GIVEN ? diagnosis->counterparts[cluster] : cluster);
        palette[k + cluster].alpha = FADED_ALPHA;
    }
    palette[2 * k] = canvas->theme->faint;

    axes_draw(canvas, viewport);
    // The centres go under the rows here, so that they hide none that differs.
    for (size_t cluster = 0; cluster < k; cluster++)
        if (whole->sizes[cluster] > 0)
            marks_centre(canvas, viewport,
                         plot_point_spot(viewport->plot, matrix_row(whole->centres, cluster)),
                         palette[cluster], 0, tile_centre_size(canvas, viewport) / 1.4F);
    Cloud cloud = marks_cloud(canvas, viewport);
    cloud.before = cloud.after = marks_cluster_colours(canvas, scene->sides[side], palette);
    draw_cloud(canvas->list, &cloud);
    if (side == SIDE_GIVEN)
        ring_strays(canvas, viewport, diagnosis->strays);
    draw_unclip(canvas->list);
}

static char *remark(const Diagnosis *diagnosis)
{
    size_t count = diagnosis->differing;
    size_t strays = diagnosis->strays->len;
    if (count == 0)
        return g_strdup("No row differs.");
    return g_strdup_printf("%s row%s; the rest are faded.%s", text_count(count).text,
                           count == 1 ? " differs" : "s differ",
                           strays > 0 && strays <= MOST_RINGED
                               ? " A ringed row lies nearer to another of your means."
                               : "");
}

static void draw(const Canvas *canvas, const Frame *frame, Rect area)
{
    const AnswerScene *scene = (const AnswerScene *)frame->scene;
    const Diagnosis *diagnosis = scene->diagnosis;
    const Plot *plot = frame->scene->plot;
    TilePage page = tile_page_lay_out(canvas, area);
    g_autofree char *headline = diagnosis_headline(diagnosis);
    g_autofree char *k = g_strdup_printf("k = %zu", diagnosis->expected->k);
    g_autofree char *description = diagnosis_describe(diagnosis);
    g_autofree char *differences = remark(diagnosis);
    heading_draw(canvas, page.heading, headline, heading_describe(canvas, plot->space, k, true));
    caption_draw(canvas, page.caption, "Why", description);
    tile_remarks_draw(canvas, plot, frame->view.camera, differences, page.remarks);

    TileGrid grid = tile_grid_new(page.body, SIDE_COUNT);
    for (int side = 0; side < SIDE_COUNT; side++) {
        Tile tile = {.title = side == SIDE_GIVEN ? "Your answer" : "kreel run",
                     .note = side == SIDE_GIVEN ? diagnosis->answer.title : NULL};
        Rect room = tile_draw(canvas, &tile, tile_grid_rect(canvas, &grid, (size_t)side));
        Viewport viewport = tile_viewport(canvas, plot, room, frame->view.camera, false);
        draw_side(canvas, scene, side, &viewport);
    }
}

static ShortText title(G_GNUC_UNUSED const Frame *frame)
{
    return (ShortText){"Your answer"};
}

static Camera aim(const Frame *frame)
{
    return frame_camera_parting(frame, ((const AnswerScene *)frame->scene)->diagnosis->expected);
}

// No page shows it, so it takes no gestures.
const SceneType answer_scene = {
    .size = sizeof(AnswerScene),
    .init = init,
    .clear = clear,
    .aim = aim,
    .draw = draw,
    .title = title,
};

// The finished dendrogram, with its clusters and classes.
#include "scene/cluster_list.h"
#include "scene/dendrogram.h"
#include "scene/films.h"
#include "scene/heading.h"
#include "scene/marks.h"
#include "scene/tree_classes.h"
#include "scene/tree_words.h"

#include <math.h>

enum { MARGIN = 40, BOTTOM_MARGIN = 16, PANEL_WIDTH = 280, PANEL_TOP = 16, PANEL_GAP = 22 };
enum { NATURAL_WIDTH = 1280, LEAST_HEIGHT = 720, TALLEST_BESIDE = 1600, FOLDED_HEIGHT = 1080 };
enum { LIST_HEADER = 66, LIST_LINE = 20, MOST_LISTED = 12 };
enum { BAND_HEIGHT = 320, MOST_NAMED_ROWS = 550, MOST_NUMBERED_ROWS = 100 };

typedef struct {
    Film film;
    Outline outline;
    Cut *cut;
    View view;
} TreeStill;

// Lists the largest clusters, as many as have room for a full line, and sums up the rest.
static void draw_clusters(const TreeStill *still, const Stage *stage, Rect *area, float tallest)
{
    const Cut *cut = still->cut;
    size_t room = (size_t)fmaxf((tallest - px(stage, LIST_HEADER)) / px(stage, LIST_LINE), 2);
    size_t listed = cut->k <= room ? cut->k : MIN(room - 1, MOST_LISTED);
    ClusterList clusters = {listed, cut->sizes, cut->class_counts, outline_table(&still->outline),
                            &still->view};
    cluster_list_draw(stage, &clusters, area,
                      tallest - (listed < cut->k ? px(stage, LIST_LINE) : 0));
    if (listed == cut->k)
        return;

    size_t rows = still->outline.tree->rows;
    for (size_t cluster = 0; cluster < listed; cluster++)
        rows -= cut->sizes[cluster];
    draw_textf(stage->list, rect_anchor(rect_cut_top(area, px(stage, LIST_LINE)), ALIGN_LEFT),
               stage_note(stage, ALIGN_LEFT), "and %s more, with %s rows in all",
               text_count(cut->k - listed).text, text_count(rows).text);
}

static void draw_panels_above(const TreeStill *still, const TreeShot *shot, Rect *area)
{
    const Stage *stage = shot->stage;
    Rect band = rect_cut_top(area, px(stage, BAND_HEIGHT));
    rect_cut_top(&band, px(stage, PANEL_TOP));
    if (still->outline.class_leaves) {
        classes_draw_ranking(shot, rect_cut_left(&band, band.width / 2 - px(stage, MARGIN)));
        rect_cut_left(&band, px(stage, 2 * MARGIN));
    }
    draw_clusters(still, stage, &band, band.height - px(stage, PANEL_TOP));
}

static void draw_panels_beside(const TreeStill *still, const TreeShot *shot, Rect *area)
{
    const Stage *stage = shot->stage;
    Rect panel = rect_cut_right(area, fminf(px(stage, PANEL_WIDTH), area->width / 3));
    rect_cut_right(area, px(stage, MARGIN));
    rect_cut_top(&panel, px(stage, PANEL_TOP));
    draw_clusters(still, stage, &panel, panel.height * (still->outline.class_leaves ? 0.5F : 1));
    rect_cut_top(&panel, px(stage, PANEL_GAP));
    classes_draw_ranking(shot, panel);
}

static void compose(const Film *film, G_GNUC_UNUSED size_t frame, DrawList *list)
{
    const TreeStill *still = (const TreeStill *)film;
    double rows = (double)still->outline.tree->rows;
    Stage stage = stage_begin(list, film->format.width, film->format.height, still->view.theme);
    TreeShot shot = {
        &stage,
        &still->outline,
        still->cut,
        marks_palette(&stage, still->cut->k, still->view.only_cluster),
        {.merges = rows - 1, .k = still->cut->k, .leaves = {0, rows}},
        false,
    };

    Rect area = stage_bounds(&stage);
    bool tall = area.height > px(&stage, TALLEST_BESIDE);
    tree_words_draw_heading(&shot, &area);

    float margin = fminf(px(&stage, MARGIN), area.width / 32);
    rect_cut_left(&area, margin);
    rect_cut_right(&area, margin);
    rect_cut_bottom(&area, px(&stage, BOTTOM_MARGIN));
    if (tall)
        draw_panels_above(still, &shot, &area);
    else
        draw_panels_beside(still, &shot, &area);
    dendrogram_draw(&shot, area);
}

static void clear(Film *film)
{
    TreeStill *still = (TreeStill *)film;
    cut_unref(still->cut);
    outline_clear(&still->outline);
}

static int natural_height(const Outline *outline)
{
    size_t rows = outline->tree->rows;
    if (rows > (outline_table(outline)->row_names ? MOST_NAMED_ROWS : MOST_NUMBERED_ROWS))
        return FOLDED_HEIGHT;
    int height = HEADING_HEIGHT + (int)dendrogram_natural_height(rows) + BOTTOM_MARGIN;
    return height > TALLEST_BESIDE ? height + BAND_HEIGHT : MAX(height, LEAST_HEIGHT);
}

Film *tree_still_new(Space *space, Tree *tree, size_t k, const View *view, FilmFormat format,
                     G_GNUC_UNUSED GError **error)
{
    TreeStill *still = g_new(TreeStill, 1);
    outline_init(&still->outline, space, tree);
    if (format.width == 0) {
        format.width = NATURAL_WIDTH;
        format.height = natural_height(&still->outline);
    }
    still->film = (Film){format, 1, 1, compose, clear};
    still->cut = cut_new(&still->outline, k > 0 ? k : outline_natural_cut(&still->outline));
    still->view = *view;
    return &still->film;
}

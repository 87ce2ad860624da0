#include "scene/tree/scene.h"

#include "scene/panel/heading.h"
#include "scene/panel/legend.h"
#include "scene/tree/dendrogram.h"

#include <math.h>

enum { MARGIN = 40, BOTTOM_MARGIN = 16, PANEL_WIDTH = 280, PANEL_TOP = 16, PANEL_GAP = 22 };
enum { LEAST_HEIGHT = 720, FOLDED_HEIGHT = 1080, MOST_HEIGHT = 8192 };
enum { LIST_HEADER = 66, LIST_LINE = 20, MOST_LISTED = 12 };
enum { MOST_NAMED_ROWS = 550, MOST_NUMBERED_ROWS = 100 };

// Lists the largest clusters, as many as have room for a full line, and sums up the rest.
static void draw_clusters(const TreePicture *picture, Rect *area, float tallest)
{
    const Canvas *canvas = picture->canvas;
    const Clustering *cut = picture->cut;
    size_t room = (size_t)fmaxf((tallest - px(canvas, LIST_HEADER)) / px(canvas, LIST_LINE), 2);
    size_t listed = cut->k <= room ? cut->k : MIN(room - 1, MOST_LISTED);
    ClusterList clusters = {.k = listed,
                            .sizes = cut->sizes,
                            .class_counts = cut->class_counts,
                            .table = outline_table(picture->outline)};
    cluster_list_draw(canvas, &clusters, area,
                      tallest - (listed < cut->k ? px(canvas, LIST_LINE) : 0));
    if (listed == cut->k)
        return;

    size_t rows = picture->outline->tree->rows;
    for (size_t cluster = 0; cluster < listed; cluster++)
        rows -= cut->sizes[cluster];
    draw_textf(canvas->list, rect_anchor(rect_cut_top(area, px(canvas, LIST_LINE)), ALIGN_LEFT),
               canvas_note(canvas, ALIGN_LEFT), "and %s more, with %s row%s in all",
               text_count(cut->k - listed).text, text_count(rows).text, text_plural(rows));
}

static void draw_panels(const TreePicture *picture, Rect *area)
{
    const Canvas *canvas = picture->canvas;
    Rect panel = rect_cut_right(area, fminf(px(canvas, PANEL_WIDTH), area->width / 3));
    rect_cut_right(area, px(canvas, MARGIN));
    rect_cut_top(&panel, px(canvas, PANEL_TOP));
    draw_clusters(picture, &panel, panel.height * (picture->outline->class_leaves ? 0.5F : 1));
    rect_cut_top(&panel, px(canvas, PANEL_GAP));
    classes_draw_ranking(picture, &panel);
}

void overview_draw(const TreePicture *picture, Rect area)
{
    const Canvas *canvas = picture->canvas;
    tree_words_draw_heading(picture, false, &area);

    float margin = fminf(px(canvas, MARGIN), area.width / 32);
    rect_cut_sides(&area, margin);
    rect_cut_bottom(&area, px(canvas, BOTTOM_MARGIN));
    if (!picture->canvas->view.bare)
        draw_panels(picture, &area);
    Dendrogram dendrogram = dendrogram_lay_out(canvas, picture->outline, picture->leaves, area);
    dendrogram_draw(picture, &dendrogram);
}

int overview_height(const Outline *outline, const View *view)
{
    size_t rows = outline->tree->rows;
    if (rows > (outline_table(outline)->row_names ? MOST_NAMED_ROWS : MOST_NUMBERED_ROWS))
        return FOLDED_HEIGHT;
    double height = HEADING_HEIGHT + dendrogram_natural_height(outline, view) + BOTTOM_MARGIN;
    height *= view->text_size > 0 ? view->text_size : 1;
    return (int)CLAMP(height, LEAST_HEIGHT, MOST_HEIGHT);
}

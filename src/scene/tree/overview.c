#include "scene/panel/heading.h"
#include "scene/panel/layout.h"
#include "scene/tree/picture.h"

enum { MARGIN = 40, BOTTOM_MARGIN = 16, PANEL_TOP = 16, PANEL_GAP = 22 };
enum { WIDTH = 1280, LEAST_HEIGHT = 720, FOLDED_HEIGHT = 1080, MOST_HEIGHT = 8192 };
enum { MOST_NAMED_ROWS = 550, MOST_NUMBERED_ROWS = 100 };

static void draw_panel(const TreePicture *picture, Rect panel)
{
    const Canvas *canvas = picture->canvas;
    ClusterList clusters = {.k = picture->cut->k,
                            .sizes = picture->cut->sizes,
                            .class_counts = picture->cut->class_counts,
                            .table = outline_table(picture->outline)};
    rect_cut_top(&panel, px(canvas, PANEL_TOP));
    cluster_list_draw(canvas, &clusters, &panel,
                      panel.height * (clusters.table->class_count > 0 ? 0.5F : 1));
    rect_cut_top(&panel, px(canvas, PANEL_GAP));
    tree_draw_class_ranking(picture, panel);
}

void tree_draw_overview(const Canvas *canvas, const Frame *frame, Rect area)
{
    Rect heading = rect_cut_top(&area, heading_height(canvas));
    rect_cut_sides(&area, fminf(px(canvas, MARGIN), area.width / 32));
    rect_cut_bottom(&area, px(canvas, BOTTOM_MARGIN));
    Rect panel = {0};
    if (!canvas->view.bare) {
        panel = rect_cut_right(&area, fminf(px(canvas, USUAL_PANEL_WIDTH), area.width / 3));
        rect_cut_right(&area, px(canvas, MARGIN));
    }
    TreePicture picture = tree_picture_new(canvas, frame, area);
    tree_draw_heading(&picture, heading);
    if (!canvas->view.bare)
        draw_panel(&picture, panel);
    tree_draw_dendrogram(&picture);
}

void tree_overview_size(const Frame *frame, int *width, int *height)
{
    const Outline *outline = &((const TreeScene *)frame->scene)->outline;
    const View *view = &frame->view;
    size_t most = outline_table(outline)->row_names ? MOST_NAMED_ROWS : MOST_NUMBERED_ROWS;
    double needed = HEADING_HEIGHT + dendrogram_natural_height(outline, view) + BOTTOM_MARGIN;
    needed *= view->text_size > 0 ? view->text_size : 1;
    *width = WIDTH;
    *height =
        outline->tree->rows > most ? FOLDED_HEIGHT : (int)CLAMP(needed, LEAST_HEIGHT, MOST_HEIGHT);
}

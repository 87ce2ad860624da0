// The row of tools, the brush, and the plot that has too few rows to cluster.
#include "scene/panel/heading.h"
#include "scene/panel/layout.h"
#include "scene/plot/axes.h"
#include "window/actions.h"
#include "window/controls/widgets.h"
#include "window/paint/painting.h"

enum { MARGIN = 6, SIDE = 8, NARROWEST = 820, MARK = 4 };

static const struct {
    const char *name, *hint;
} tools[TOOL_COUNT] = {
    [TOOL_POINT] = {"Point", "Click to add one point."},
    [TOOL_SPRAY] = {"Spray", "Hold or drag to spray a cloud."},
    [TOOL_ERASE] = {"Erase", "Drag over points to erase them."},
    [TOOL_MOVE] = {"Move", "Drag a point, and watch the clusters follow."},
    [TOOL_CENTRES] = {"Centres", "Click where each centre starts, then play."},
};

Viewport painting_viewport(const App *app)
{
    Canvas window = app_canvas(app);
    Rect area = app_page_area(app);
    const Frame *frame = &app->shown.frame;
    Canvas canvas = frame_canvas(&window, frame, area);
    const SceneType *type = frame->scene->type;
    Rect plot = app->painting->blank || !type->plot_area
                    ? layout_frame(&canvas, area).plot
                    : type->plot_area(&canvas, app_scene(app), area);
    return viewport_new(&canvas, app->painting->axes, plot, frame->view.camera);
}

void painting_draw_tools(const Canvas *window_canvas, App *app, Rect area)
{
    static const Button buttons[] = {
        {.label = "Undo", .action = act_undo, .argument = -1},
        {.label = "Redo", .action = act_undo, .argument = 1},
        {.label = "Clear", .action = act_empty_plot},
        {.label = "Save CSV", .action = act_save, .argument = SAVE_ROWS},
        {.key = "Esc", .label = "done", .action = act_paint},
        {0},
    };
    Canvas canvas = *window_canvas;
    canvas.scale = fminf(canvas.scale, area.width / NARROWEST);
    widget_band(&canvas, app, area);
    Rect row = rect_inset(area, roundf(px(window_canvas, MARGIN)));
    rect_cut_sides(&row, px(&canvas, SIDE));
    for (int tool = 0; tool < TOOL_COUNT; tool++) {
        Button button = {.label = tools[tool].name, .action = act_tool, .argument = tool};
        Rect rect = widget_add(&canvas, app, button, &row, ALIGN_LEFT);
        if (app->painting->tool == (Tool)tool)
            widget_select(&canvas, rect);
    }
    widget_choices(&canvas, app, buttons, &row);
    rect_cut_left(&row, px(&canvas, SIDE));
    const char *hint = tools[app->painting->tool].hint;
    TextStyle style = canvas_note(&canvas, ALIGN_LEFT);
    if (font_width(hint, style) <= row.width)
        draw_text(canvas.list, rect_anchor(row, ALIGN_LEFT), style, hint);
}

void painting_draw_blank(const Canvas *window_canvas, const App *app, Rect area)
{
    Canvas canvas = frame_canvas(window_canvas, &app->shown.frame, area);
    FrameLayout layout = layout_frame(&canvas, area);
    Viewport viewport = painting_viewport(app);
    heading_draw(&canvas, layout.heading, "Paint some points", "");
    axes_draw(&canvas, &viewport);
    const GArray *rows = app->painting->rows;
    for (guint i = 0; i < rows->len; i++)
        draw_x(canvas.list, painted_row_pixel(&viewport, &g_array_index(rows, PaintedRow, i)),
               px(&canvas, MARK), canvas.theme->muted);
    draw_unclip(canvas.list);
    size_t lacking = painting_rows_lacking(app);
    if (lacking > 0)
        caption_draw(&canvas, layout.caption, "Paint",
                     canvas_printf(&canvas, "The clustering begins after %s.",
                                   text_counted(lacking, "more point").text));
}

void painting_draw_brush(const Canvas *canvas, const App *app)
{
    Tool tool = app->painting->tool;
    if (!isfinite(app->pointer_time) || app->overlay != OVERLAY_NONE ||
        !rect_contains(painting_viewport(app).frame, app->pointer))
        return;
    bool wide = tool == TOOL_SPRAY || tool == TOOL_ERASE;
    draw_ring(canvas->list, app->pointer, px(canvas, wide ? BRUSH_RADIUS : 2 * MARK),
              px(canvas, 1.5F), tool == TOOL_ERASE ? canvas->theme->alarm : canvas->theme->muted);
}

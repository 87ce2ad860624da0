#include "iterations.h"

static const Rect area = {0, 0, 1280, 720};

static Canvas canvas_of(const Frame *frame)
{
    return (Canvas){.theme = theme_get(THEME_LIGHT), .scale = 1, .view = frame->view};
}

void drag_centre(Frame *frame, const double *point, Point by)
{
    Canvas canvas = canvas_of(frame);
    Viewport viewport = frame_viewport(&canvas, frame, area);
    Point at = viewport_project(&viewport, plot_point_spot(frame->scene->plot, point));
    Gesture press = {.kind = GESTURE_PRESS, .at = at};
    Gesture drag = {.kind = GESTURE_DRAG, .at = {at.x + by.x, at.y + by.y}, .from = at};
    g_assert_true(frame_gesture(&canvas, frame, area, press).taken);
    g_assert_true(frame_gesture(&canvas, frame, area, drag).taken);
}

Response release_centre(Frame *frame)
{
    Canvas canvas = canvas_of(frame);
    return frame_gesture(&canvas, frame, area, (Gesture){.kind = GESTURE_RELEASE});
}

// The caption's sentence is the last text.
static char *caption_of(const DrawList *list)
{
    g_autofree char *words = g_strchomp(list_words(list));
    return g_strdup(strrchr(words, '\n'));
}

size_t film_shortest_caption(const Film *film)
{
    g_autoptr(DrawList) list = draw_list_new();
    g_autofree char *standing = NULL;
    size_t since = 0;
    size_t shortest = film->frames;
    for (size_t frame = 0; frame < film->frames; frame++) {
        film->compose(film, frame, list);
        g_autofree char *caption = caption_of(list);
        if (standing && !g_str_equal(caption, standing)) {
            shortest = MIN(shortest, frame - since);
            since = frame;
        }
        g_free(standing);
        standing = g_steal_pointer(&caption);
    }
    return MIN(shortest, film->frames - since);
}

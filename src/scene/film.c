#include "scene/film.h"

#include "scene/opening/opening.h"
#include "scene/plot/viewport.h"

#include <math.h>

typedef struct {
    Film film;
    Frame frame;
    GArray *playheads; // of double, for each frame until the scene's end
} SceneFilm;

static void compose(const Film *base, size_t number, DrawList *list)
{
    const SceneFilm *film = (const SceneFilm *)base;
    number = MIN(number, base->frames - base->hold);
    Frame frame = film->frame;
    frame.playhead = g_array_index(film->playheads, double, number);
    double fps = base->format.fps;
    if (frame_turns(&frame))
        frame.view.camera.azimuth +=
            camera_sway_within((double)number / fps, (film->playheads->len - 1) / fps);
    Canvas canvas = canvas_begin(list, base->format.width, base->format.height, frame.view.theme);
    frame_draw(&canvas, &frame, canvas_bounds(&canvas));
}

static void clear(Film *base)
{
    SceneFilm *film = (SceneFilm *)base;
    frame_clear(&film->frame);
    g_array_unref(film->playheads);
}

// Takes over the playheads.
static SceneFilm *film_new(const Frame *frame, FilmFormat format, GArray *playheads, size_t hold)
{
    SceneFilm *film = g_new(SceneFilm, 1);
    *film = (SceneFilm){
        .film = {.format = format,
                 .frames = playheads->len - 1 + hold,
                 .hold = hold,
                 .compose = compose,
                 .clear = clear},
        .frame = frame_copy(frame),
        .playheads = playheads,
    };
    return film;
}

Film *film_of_frame(const Frame *frame, FilmFormat format)
{
    GArray *playheads = g_array_new(FALSE, FALSE, sizeof(double));
    return &film_new(frame, format, g_array_append_vals(playheads, &frame->playhead, 1), 1)->film;
}

static void pace_as_played(const Scene *scene, int fps, GArray *playheads)
{
    double playhead = 0;
    for (int frame = 0; playhead < (double)scene_length(scene); frame++) {
        playhead = scene->type->played(scene, 0, (double)frame / fps);
        g_array_append_val(playheads, playhead);
    }
}

Film *film_of_scene(const Frame *frame, FilmFormat format)
{
    const SceneType *type = frame->scene->type;
    if (!type->length)
        return film_of_frame(frame, format);
    GArray *playheads = g_array_new(FALSE, FALSE, sizeof(double));
    if (frame->view.intro)
        opening_pace_film(frame->scene, format.fps, playheads);
    (type->pace_film ? type->pace_film : pace_as_played)(frame->scene, format.fps, playheads);
    SceneFilm *film =
        film_new(frame, format, playheads, (size_t)ceil(type->hold_seconds * format.fps));
    g_clear_pointer(&film->frame.earlier, g_array_unref);
    frame_open(&film->frame, true);
    return &film->film;
}

#include "scene/film.h"

#include "scene/opening/opening.h"

#include <math.h>

// A longer run stops at this many places, half at each of its ends.
enum { MOST_STOPS = 1000 };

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
    if (frame_turns(&frame) && base->stops == 0)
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

// Takes over the playheads. Only a still shows what an earlier scene left.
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
    if (film->film.frames > 1)
        g_clear_pointer(&film->frame.earlier, g_array_unref);
    return film;
}

Film *film_of_frame(const Frame *frame, FilmFormat format)
{
    GArray *playheads = g_array_new(FALSE, FALSE, sizeof(double));
    return &film_new(frame, format, g_array_append_vals(playheads, &frame->playhead, 1), 1)->film;
}

// One frame on. Some frame shows the end, and each step of the opening or of two halves finished.
static double advance(Scene *scene, double playhead, int fps)
{
    bool in_steps = playhead < 0 || scene_phases(scene) > 1;
    double stop = in_steps ? floor(playhead) + 1 : (double)scene_length(scene);
    double next = scene_played(scene, playhead, 1.0 / fps);
    return next + (next - playhead) / 2 < stop ? next : stop;
}

Film *film_of_scene(const Frame *frame, FilmFormat format)
{
    Scene *scene = frame->scene;
    const Timeline *timeline = scene->type->timeline;
    if (!timeline)
        return film_of_frame(frame, format);
    GArray *playheads = g_array_new(FALSE, FALSE, sizeof(double));
    double playhead = frame->view.intro ? opening_start(scene) : 0;
    while (playhead < (double)scene_length(scene)) {
        int rest = playhead == 0 ? (int)(timeline->lead_seconds * format.fps) : 0;
        for (int i = 0; i <= rest; i++)
            g_array_append_val(playheads, playhead);
        playhead = advance(scene, playhead, format.fps);
    }
    SceneFilm *film = film_new(frame, format, g_array_append_val(playheads, playhead),
                               (size_t)ceil(timeline->hold_seconds * format.fps));
    frame_open(&film->frame, true);
    return &film->film;
}

static GArray *list_stops(const Frame *frame)
{
    Scene *scene = frame->scene;
    double length = (double)scene_length(scene);
    GArray *stops = g_array_new(FALSE, FALSE, sizeof(double));
    double playhead =
        frame->view.intro && opening_exists(scene) ? opening_start(scene) : scene_earliest(scene);
    while (playhead < length) {
        g_array_append_val(stops, playhead);
        playhead = scene_next_rest(scene, playhead, 1);
    }
    g_array_append_val(stops, length);
    if (stops->len > MOST_STOPS)
        g_array_remove_range(stops, MOST_STOPS / 2, stops->len - MOST_STOPS);
    return stops;
}

Film *film_of_steps(const Frame *frame, FilmFormat format)
{
    static const double all_seconds = 60; // of motion; a step has one, unless they are too many
    static const double rest_share = 0.3;
    g_autoptr(GArray) stops = list_stops(frame);
    size_t glide = (size_t)(fmin(all_seconds / stops->len, 1) * format.fps);
    size_t hold = 1 + (size_t)(rest_share * (double)glide);

    GArray *playheads = g_array_new(FALSE, FALSE, sizeof(double));
    const double *stop = &g_array_index(stops, double, 0);
    for (guint i = 0; i + 1 < stops->len; i++, stop++)
        for (size_t tick = 0; tick < hold + glide; tick++) {
            double part = tick < hold ? 0 : (double)(tick - hold + 1) / (double)(glide + 1);
            double playhead = stop[0] + part * (stop[1] - stop[0]);
            g_array_append_val(playheads, playhead);
        }
    SceneFilm *film = film_new(frame, format, g_array_append_vals(playheads, stop, 1), hold);
    film->film.stops = stops->len;
    return &film->film;
}

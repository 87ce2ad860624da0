// A k-means run as a film: which playhead and camera each frame shows.
#include "scene/films.h"
#include "scene/kmeans_scene.h"

#include <math.h>

static const double hold_seconds = 2.5;

typedef struct {
    Film film;
    KmeansScene *scene;
    View view;
    GArray *playheads; // of double, for each frame up to the one that is held
} KmeansFilm;

static void compose(const Film *base, size_t frame, DrawList *list)
{
    const KmeansFilm *film = (const KmeansFilm *)base;
    size_t last = film->playheads->len - 1;
    frame = MIN(frame, last);
    double fps = base->format.fps;

    KmeansShot shot = {
        .scene = film->scene,
        .view = film->view,
        .playhead = g_array_index(film->playheads, double, frame),
    };
    shot.view.camera =
        camera_turned(&film->view, film_turning((double)frame / fps, (double)last / fps));
    Stage stage = stage_begin(list, base->format.width, base->format.height, film->view.theme);
    kmeans_shot_draw(&stage, &shot, stage_bounds(&stage));
}

static void clear(Film *base)
{
    KmeansFilm *film = (KmeansFilm *)base;
    kmeans_scene_unref(film->scene);
    g_array_unref(film->playheads);
}

static Film *film_new(Space *space, Run *run, const View *view, FilmFormat format,
                      GArray *playheads, size_t hold, GError **error)
{
    g_autoptr(Plot) plot = plot_new(space, error);
    if (!plot)
        return NULL;
    KmeansFilm *film = g_new(KmeansFilm, 1);
    *film = (KmeansFilm){
        .film = {format, playheads->len - 1 + hold, hold, compose, clear},
        .scene = kmeans_scene_new(plot, run),
        .view = *view,
        .playheads = g_array_ref(playheads),
    };
    return &film->film;
}

Film *kmeans_film_new(Space *space, Run *run, const View *view, FilmFormat format, GError **error)
{
    // Each iteration gets whole frames, the last of which shows it finished.
    g_autoptr(GArray) playheads = g_array_new(FALSE, FALSE, sizeof(double));
    for (size_t index = 0; index < run_length(run); index++) {
        long frames = MAX(lround(iteration_seconds(run, index) * format.fps), 1);
        for (long frame = 1; frame <= frames; frame++) {
            double playhead = (double)index + (double)frame / (double)frames;
            g_array_append_val(playheads, playhead);
        }
    }
    return film_new(space, run, view, format, playheads, (size_t)ceil(hold_seconds * format.fps),
                    error);
}

Film *kmeans_still_new(Space *space, Run *run, size_t iteration, const View *view,
                       FilmFormat format, GError **error)
{
    g_autoptr(GArray) playheads = g_array_new(FALSE, FALSE, sizeof(double));
    double playhead = (double)iteration + 1;
    g_array_append_val(playheads, playhead);
    return film_new(space, run, view, format, playheads, 1, error);
}

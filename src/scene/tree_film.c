// A tree's merges as a film.
#include "scene/films.h"
#include "scene/lens.h"
#include "scene/tree_scene.h"

#include <math.h>

static const double opening_seconds = 1;
static const double hold_seconds = 3;

typedef struct {
    Film film;
    TreeScene *scene;
    View view;
    TreeState start;
} TreeFilm;

static void compose(const Film *base, size_t frame, DrawList *list)
{
    const TreeFilm *film = (const TreeFilm *)base;
    size_t last = base->frames - base->hold;
    double time = (double)MIN(frame, last) / base->format.fps;

    TreeState state = film->start;
    state.merges = tree_scene_merges_at(film->scene, time - opening_seconds);
    state.seconds = film_turning(time, (double)last / base->format.fps);
    Stage stage = stage_begin(list, base->format.width, base->format.height, film->view.theme);
    tree_scene_draw(film->scene, list, (TreeCanvas){stage_bounds(&stage), stage.scale}, &film->view,
                    state);
}

static void clear(Film *film)
{
    tree_scene_unref(((TreeFilm *)film)->scene);
}

Film *tree_film_new(Space *space, Tree *tree, size_t k, const View *view, FilmFormat format,
                    GError **error)
{
    g_autoptr(Plot) plot = plot_new(space, error);
    if (!plot)
        return NULL;
    TreeScene *scene = tree_scene_new(plot, tree);
    double seconds = opening_seconds + tree_scene_time_of(scene, (double)tree->rows - 1);
    size_t moving = (size_t)ceil(seconds * format.fps);
    size_t hold = (size_t)ceil(hold_seconds * format.fps);
    TreeFilm *film = g_new(TreeFilm, 1);
    *film = (TreeFilm){
        {format, moving + hold, hold, compose, clear}, scene, *view, tree_scene_start(scene, k)};
    return &film->film;
}

#include "scene/scene.h"

#include "scene/opening/opening.h"
#include "scene/plot/viewport.h"

#include <math.h>

extern const SceneType kmeans_scene, mixture_scene, dbscan_scene, tree_scene, sweep_scene,
    result_scene, compare_scene, answer_scene;

const SceneType *scene_type_of(const Task *task, const Method *method)
{
    static const struct {
        const void *subject;
        const SceneType *type;
    } scenes[] = {
        {&kmeans_method, &kmeans_scene}, {&gmm_method, &mixture_scene},
        {&dbscan_method, &dbscan_scene}, {&tree_method, &tree_scene},
        {&sweep_task, &sweep_scene},     {&result_task, &result_scene},
        {&compare_task, &compare_scene}, {&check_task, &answer_scene},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(scenes); i++)
        if (scenes[i].subject == (task ? (const void *)task : method))
            return scenes[i].type;
    g_assert_not_reached();
}

Scene *scene_new(Study *study, Plot *plot, GError **error)
{
    Analysis *analysis = study->analysis;
    Space *space = analysis->fit.space;
    plot = plot && plot->space == space ? plot_ref(plot) : plot_new(space, NULL, error);
    if (!plot)
        return NULL;
    const SceneType *type = scene_type_of(study->task, analysis->recipe.method);
    Scene *scene = g_atomic_rc_box_alloc0(MAX(type->size, sizeof *scene));
    *scene = (Scene){.type = type, .study = study_ref(study), .analysis = analysis, .plot = plot};
    if (type->init)
        type->init(scene);
    return scene;
}

Scene *scene_ref(Scene *scene)
{
    return g_atomic_rc_box_acquire(scene);
}

static void scene_clear(void *data)
{
    Scene *scene = data;
    memo_clear(&scene->memo);
    if (scene->type->clear)
        scene->type->clear(scene);
    g_clear_pointer(&scene->opening, opening_free);
    plot_unref(scene->plot);
    study_unref(scene->study);
}

void scene_unref(Scene *scene)
{
    g_atomic_rc_box_release_full(scene, scene_clear);
}

void *scene_recall(const Canvas *canvas, Scene *scene, const MemoType *type, size_t step)
{
    MemoEntry *entry = memo_get(&scene->memo, type, scene, step);
    draw_list_keep(canvas->list, entry, memo_entry_unref);
    return entry->value;
}

Clustering *scene_clustering(const Canvas *canvas, const Scene *scene, size_t step)
{
    return draw_list_keep(canvas->list, analysis_clustering(scene->analysis, step),
                          (GDestroyNotify)clustering_unref);
}

bool scene_cuts(const Scene *scene)
{
    return !scene->study->task && scene->analysis->recipe.method->has & HAS_EVERY_K;
}

size_t scene_length(const Scene *scene)
{
    const Timeline *timeline = scene->type->timeline;
    if (!timeline)
        return 0;
    return timeline->length ? timeline->length(scene) : analysis_steps(scene->analysis);
}

double scene_earliest(const Scene *scene)
{
    return scene->type->timeline ? scene->type->timeline->earliest : 0;
}

double scene_first_step(const Scene *scene)
{
    return ceil(scene_earliest(scene));
}

int scene_phases(const Scene *scene)
{
    return scene->type->timeline && scene->type->timeline->next_rest ? 2 : 1;
}

double scene_next_rest(const Scene *scene, double playhead, int direction)
{
    if (playhead >= 0 && scene_phases(scene) > 1)
        return scene->type->timeline->next_rest(scene, playhead, direction);
    double next = direction > 0 ? floor(playhead) + 1 : ceil(playhead) - 1;
    return playhead < 0 && next < 0 ? next : fmax(next, scene_earliest(scene));
}

double scene_played(Scene *scene, double playhead, double seconds)
{
    return playhead < 0 ? opening_played(scene, playhead, seconds)
                        : scene->type->timeline->played(scene, playhead, seconds);
}

bool method_find_phase(const Method *method, const char *name, size_t step, size_t last,
                       double *playhead, GError **error)
{
    const Timeline *timeline = scene_type_of(NULL, method)->timeline;
    const char *const *names = timeline->phase_names;
    if (!names)
        return fail_as(error, ERROR_USAGE, "the steps of %s have no phases", method->name);
    int phase = 0;
    while (names[phase] && !g_str_equal(names[phase], name))
        phase++;
    if (!names[phase]) {
        g_autofree char *known = g_strjoinv(", ", (char **)names);
        return fail_as(error, ERROR_USAGE, "%s has no phase \"%s\"; choose one of %s", method->name,
                       name, known);
    }
    if (phase == 0 && step > 1)
        return fail_as(error, ERROR_USAGE, "only iteration 1 has the phase \"%s\"", name);
    double before = (double)(step > 0 ? step : last) - 1;
    *playhead = phase == 0 ? timeline->earliest : before + phase / 2.0;
    return true;
}

char *scene_type_still_ending(const SceneType *type, size_t step, const char *phase,
                              const char *extension)
{
    GString *ending = g_string_new(NULL);
    if (step > 0)
        g_string_append_printf(ending, "_step_%zu", step);
    if (phase && !g_str_equal(phase, type->timeline->phase_names[2]))
        g_string_append_printf(ending, "_%s", phase);
    return g_string_free(g_string_append(ending, extension), FALSE);
}

void drag_clear(Drag *drag)
{
    g_clear_pointer(&drag->trial, clustering_unref);
    *drag = (Drag){0};
}

Frame frame_copy(const Frame *frame)
{
    Frame copy = *frame;
    scene_ref(copy.scene);
    if (copy.earlier)
        g_array_ref(copy.earlier);
    copy.speed = 0;
    copy.hovering = false;
    copy.drag = (Drag){0};
    return copy;
}

void frame_clear(Frame *frame)
{
    drag_clear(&frame->drag);
    g_clear_pointer(&frame->earlier, g_array_unref);
    g_clear_pointer(&frame->scene, scene_unref);
}

void frame_open(Frame *frame, bool playing)
{
    frame->speed = playing ? 1 : 0;
    if (frame->leaves.to == 0)
        frame->leaves = (LeafRange){.to = (double)frame->scene->plot->rows};
    if (frame->playhead < 0)
        frame->playhead = fmax(frame->playhead, opening_start(frame->scene));
    if (!playing && frame->playhead == 0)
        frame->playhead = scene_first_step(frame->scene);
    if (frame->scene->type->open)
        frame->scene->type->open(frame, playing);
    frame->playhead = fmin(frame->playhead, (double)scene_length(frame->scene));
    frame->view.camera = frame_camera(frame);
}

Camera frame_camera_parting(const Frame *frame, const Clustering *clustering)
{
    return camera_parting(frame->view.camera, frame->scene->plot,
                          clustering ? &clustering->centres : NULL, clustering != NULL);
}

Camera frame_camera(const Frame *frame)
{
    if (frame->view.camera_given)
        return frame->view.camera;
    const Scene *scene = frame->scene;
    if (!study_is_complete(scene->study))
        return frame_camera_parting(frame, NULL);
    return scene->type->aim ? scene->type->aim(frame)
                            : frame_camera_parting(frame, scene->analysis->result);
}

bool scene_is_flat(const Scene *scene)
{
    return scene->type->flat && !space_shows_features(scene->plot->space);
}

static View frame_view(const Frame *frame)
{
    View view = frame->view;
    if (scene_is_flat(frame->scene))
        view.kind = VIEW_FLAT;
    return view;
}

size_t frame_axes(const Frame *frame)
{
    View view = frame_view(frame);
    return view_axes(&view, frame->scene->plot);
}

bool frame_turns(const Frame *frame)
{
    return frame->view.turning && frame_axes(frame) == VIEW_AXES;
}

Canvas frame_canvas(const Canvas *canvas, const Frame *frame, Rect area)
{
    bool sizes_itself = frame->overview && frame->scene->type->overview_size;
    View view = frame_view(frame);
    return canvas_for_view(canvas, &view, area, !sizes_itself);
}

void frame_draw(const Canvas *canvas, const Frame *frame, Rect area)
{
    draw_list_keep(canvas->list, scene_ref(frame->scene), (GDestroyNotify)scene_unref);
    Canvas own = frame_canvas(canvas, frame, area);
    (frame->playhead < 0 ? opening_draw : frame->scene->type->draw)(&own, frame, area);
}

// The frame is drawn out of sight, so what is pressed is surely what was seen there.
Response frame_gesture(const Canvas *canvas, Frame *frame, Rect area, Gesture gesture)
{
    g_autoptr(DrawList) unseen = draw_list_new();
    Probe probe = {.at = gesture.at};
    Canvas own = frame_canvas(&(Canvas){unseen, canvas->theme, .probe = &probe}, frame, area);
    if (gesture.kind == GESTURE_PRESS && !gesture.panning)
        frame_draw(&own, frame, area);
    if (probe.part > 0 && frame->scene->type->run_of_tile) {
        Recipe recipe = frame->scene->type->run_of_tile(frame, probe.part - 1);
        return (Response){.asks = true, .recipe = recipe, .playhead = INFINITY};
    }
    if (probe.part > 0) {
        frame->view.only_cluster = frame->view.only_cluster == probe.part ? 0 : probe.part;
        frame->view.by_class = false;
    } else if (frame->playhead >= 0 && frame->scene->type->gesture) {
        return frame->scene->type->gesture(&own, frame, area, gesture);
    }
    return (Response){0};
}

size_t frame_step(const Frame *frame)
{
    return (size_t)fmax(ceil(frame->playhead), scene_first_step(frame->scene));
}

const char *frame_phase(const Frame *frame)
{
    const Timeline *timeline = frame->scene->type->timeline;
    if (scene_phases(frame->scene) == 1 || frame->playhead < 0)
        return NULL;
    // A later step may have a start of its own, at which it rests as the first does.
    double start = fmax(ceil(frame->playhead) - 1, 0);
    double part = frame->playhead - start;
    bool starts =
        start == 0 || timeline->next_rest(frame->scene, start, 1) <= start + timeline->earliest;
    return timeline->phase_names[starts && part <= timeline->earliest ? 0 : (int)ceil(2 * part)];
}

Viewport frame_viewport(const Canvas *canvas, const Frame *frame, Rect area)
{
    const Scene *scene = frame->scene;
    Canvas own = frame_canvas(canvas, frame, area);
    return viewport_new(&own, scene->plot, scene->type->plot_area(&own, scene, area),
                        frame->view.camera);
}

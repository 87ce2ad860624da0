#include "scene/scene.h"

#include "scene/opening/opening.h"
#include "scene/plot/viewport.h"

#include <math.h>

extern const SceneType kmeans_scene, mixture_scene, dbscan_scene, tree_scene, sweep_scene,
    result_scene, compare_scene, answer_scene;

const SceneType *scene_type_of(const Task *task, const Method *method)
{
    static const SceneType *const types[] = {&kmeans_scene,  &mixture_scene, &dbscan_scene,
                                             &tree_scene,    &sweep_scene,   &result_scene,
                                             &compare_scene, &answer_scene};
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        if (task ? types[i]->task == task : types[i]->method == method)
            return types[i];
    g_assert_not_reached();
}

Scene *scene_new(Study *study, Plot *plot, GError **error)
{
    Analysis *analysis = study->analysis;
    Space *space = analysis->fit.space;
    plot = plot && plot->space == space ? plot_ref(plot) : plot_new(space, error);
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

size_t scene_steps(const Scene *scene)
{
    return analysis_steps(scene->analysis);
}

size_t scene_length(const Scene *scene)
{
    return scene->type->length ? scene->type->length(scene) : 0;
}

double scene_played(Scene *scene, double playhead, double seconds)
{
    return playhead < 0 ? opening_played(scene, playhead, seconds)
                        : scene->type->played(scene, playhead, seconds);
}

bool scene_type_find_phase(const SceneType *type, const char *name, size_t step, size_t last,
                           double *playhead, GError **error)
{
    const char *const *names = type->phase_names;
    if (!names)
        return fail_as(error, ERROR_USAGE, "the steps of %s have no phases", type->method->name);
    if (!g_strv_contains(names, name)) {
        g_autofree char *known = g_strjoinv(", ", (char **)names);
        return fail_as(error, ERROR_USAGE, "%s has no phase \"%s\"; choose one of %s",
                       type->method->name, name, known);
    }
    int phase = 0;
    while (!g_str_equal(names[phase], name))
        phase++;
    if (phase == 0 && step > 1)
        return fail_as(error, ERROR_USAGE, "only iteration 1 has the phase \"%s\"", name);
    double before = (double)(step > 0 ? step : last) - 1;
    *playhead = phase == 0 ? type->earliest : before + (double)phase / type->phases;
    return true;
}

char *scene_type_still_ending(const SceneType *type, size_t step, const char *phase,
                              const char *extension)
{
    GString *ending = g_string_new(NULL);
    if (step > 0)
        g_string_append_printf(ending, "_step_%zu", step);
    if (phase && !g_str_equal(phase, type->phase_names[type->phases]))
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
        frame->playhead = frame->scene->type->first;
    if (frame->scene->type->open)
        frame->scene->type->open(frame, playing);
    frame->playhead = fmin(frame->playhead, (double)scene_length(frame->scene));
    frame->view.camera = frame_camera(frame);
}

static Clustering *frame_subject(const Frame *frame)
{
    const Analysis *analysis = frame->scene->analysis;
    if (!study_is_complete(frame->scene->study))
        return NULL;
    if (frame->scene->type->subject)
        return frame->scene->type->subject(frame);
    return analysis->result ? clustering_ref(analysis->result) : NULL;
}

Camera frame_camera(const Frame *frame)
{
    if (frame->view.camera_given)
        return frame->view.camera;
    if (frame->scene->type->aim && frame->scene->analysis->stage == STAGE_DONE)
        return frame->scene->type->aim(frame);
    g_autoptr(Clustering) subject = frame_subject(frame);
    return camera_parting(frame->view.camera, frame->scene->plot,
                          subject ? &subject->centres : NULL, subject != NULL);
}

static View frame_view(const Frame *frame)
{
    View view = frame->view;
    if (frame->scene->type->flat)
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

ShortText frame_title(const Frame *frame)
{
    return frame->playhead < 0 ? opening_title(frame) : frame->scene->type->title(frame);
}

size_t frame_step(const Frame *frame)
{
    return (size_t)fmax(ceil(frame->playhead), frame->scene->type->first);
}

const char *frame_phase(const Frame *frame)
{
    const SceneType *type = frame->scene->type;
    if (!type->phase_names || frame->playhead < 0)
        return NULL;
    // A later step may have a start of its own, at which it rests as the first does.
    double start = fmax(ceil(frame->playhead) - 1, 0);
    double part = frame->playhead - start;
    bool starts = start == 0 || (type->next_rest &&
                                 type->next_rest(frame->scene, start, 1) <= start + type->earliest);
    return type->phase_names[starts && part <= type->earliest ? 0 : (int)ceil(part * type->phases)];
}

Viewport frame_viewport(const Canvas *canvas, const Frame *frame, Rect area)
{
    const Scene *scene = frame->scene;
    Canvas own = frame_canvas(canvas, frame, area);
    return viewport_new(&own, scene->plot, scene->type->plot_area(&own, scene, area),
                        frame->view.camera);
}

#include "scene/scene.h"

#include <math.h>

extern const SceneType kmeans_scene, tree_scene, sweep_scene;

const SceneType *scene_type_of(const Method *method)
{
    static const SceneType *const types[] = {&kmeans_scene, &tree_scene, &sweep_scene};
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        if (types[i]->method == method)
            return types[i];
    g_assert_not_reached();
}

Scene *scene_new(Analysis *analysis, Plot *plot, GError **error)
{
    Space *space = analysis->fit.space;
    plot = plot && plot->space == space ? plot_ref(plot) : plot_new(space, error);
    if (!plot)
        return NULL;
    const SceneType *type = scene_type_of(analysis->method);
    Scene *scene = g_atomic_rc_box_alloc0(MAX(type->size, sizeof *scene));
    *scene = (Scene){.type = type, .analysis = analysis_ref(analysis), .plot = plot};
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
    plot_unref(scene->plot);
    analysis_unref(scene->analysis);
}

void scene_unref(Scene *scene)
{
    g_atomic_rc_box_release_full(scene, scene_clear);
}

size_t scene_length(const Scene *scene)
{
    return scene->type->length ? scene->type->length(scene) : 0;
}

Frame frame_copy(const Frame *frame)
{
    Frame copy = *frame;
    scene_ref(copy.scene);
    if (copy.earlier)
        g_array_ref(copy.earlier);
    copy.hovering = false;
    copy.drag = (Drag){0};
    return copy;
}

void frame_clear(Frame *frame)
{
    g_clear_pointer(&frame->drag.trial, clustering_unref);
    g_clear_pointer(&frame->earlier, g_array_unref);
    g_clear_pointer(&frame->scene, scene_unref);
}

void frame_open(Frame *frame, bool playing)
{
    frame->leaves = (LeafRange){.to = (double)frame->scene->plot->rows};
    if (frame->scene->type->open)
        frame->scene->type->open(frame, playing);
    frame->playhead = fmin(frame->playhead, (double)scene_length(frame->scene));
}

void frame_draw(const Canvas *canvas, const Frame *frame, Rect area)
{
    draw_list_keep(canvas->list, scene_ref(frame->scene), (GDestroyNotify)scene_unref);
    frame->scene->type->draw(canvas, frame, area);
}

size_t frame_step(const Frame *frame)
{
    return (size_t)fmax(ceil(frame->playhead), frame->scene->type->first);
}

Viewport frame_viewport(const Canvas *canvas, const Frame *frame, Rect area)
{
    const Scene *scene = frame->scene;
    return viewport_new(canvas, scene->plot, scene->type->plot_area(canvas, area),
                        frame->view.camera);
}

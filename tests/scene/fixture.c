#include "fixture.h"

#include "render/cpu.h"
#include "util/text.h"

#include <math.h>

const char *blobs_write(Blobs blobs)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(blobs.seed);
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t feature = 0; feature < blobs.features; feature++)
        g_string_append_printf(text, "%s%s%zu", feature ? "," : "", blobs.stem, feature);
    g_string_append(text, blobs.classes ? ",class\n" : "\n");
    for (size_t row = 0; row < blobs.rows; row++) {
        size_t blob = row % MAX(blobs.classes, 3);
        for (size_t feature = 0; feature < blobs.features; feature++) {
            double middle = (double)(blob * (feature + 2) % 5);
            double value = middle + g_rand_double_range(random, -1, 1) + g_rand_double(random);
            g_string_append_printf(text, "%s%s", feature ? "," : "", text_fixed(value, 5).text);
        }
        if (blobs.classes)
            g_string_append_printf(text, ",%s%zu", blobs.stem, blob);
        g_string_append_c(text, '\n');
    }
    g_autofree char *name = g_strdup_printf("blobs_%zu_%u.csv", blobs.features, blobs.seed);
    write_text(name, text->str);
    return g_intern_string(name);
}

Recipe fixture_recipe(const char *path, size_t k)
{
    Recipe recipe = recipe_default();
    recipe.source.path = path;
    recipe.options.k = k;
    return recipe;
}

Scene *fixture_study(Recipe recipe, const Task *task, TaskOptions options)
{
    g_autoptr(Analysis) analysis = analysis_new(&recipe, true, NULL);
    recipe_clear(&recipe);
    g_autoptr(GError) error = NULL;
    analysis_advance(analysis, task ? STAGE_START : STAGE_DONE, NULL, &error);
    g_assert_no_error(error);
    options.choose = task == &result_task;
    options.kept = KEEP_METHOD | KEEP_SCALE | KEEP_LOGS | KEEP_SPACE;
    g_autoptr(Study) study = study_new(analysis, task, &options, NULL, &error);
    g_assert_no_error(error);
    return scene_new(study, NULL, NULL);
}

Scene *fixture_scene(Recipe recipe, const Method *method)
{
    recipe.method = method;
    return fixture_study(recipe, NULL, (TaskOptions){0});
}

Scene *fixture_plot(const char *path)
{
    return fixture_scene(fixture_recipe(path, 1), &kmeans_method);
}

Frame fixture_frame(Scene *scene)
{
    Frame frame = {.scene = scene_ref(scene),
                   .view = view_default(),
                   .playhead = INFINITY,
                   .k = scene->analysis->recipe.options.k};
    frame_open(&frame, false);
    return frame;
}

DrawList *fixture_draw(const Frame *frame)
{
    DrawList *list = draw_list_new();
    Canvas canvas = canvas_begin(list, 1280, 720, frame->view.theme);
    frame_draw(&canvas, frame, canvas_bounds(&canvas));
    return list;
}

bool same_pixels(const DrawList *a, const DrawList *b)
{
    g_autoptr(CpuRenderer) one = cpu_renderer_new();
    g_autoptr(CpuRenderer) other = cpu_renderer_new();
    return memcmp(cpu_render(one, a).pixels, cpu_render(other, b).pixels,
                  sizeof(uint32_t) * (size_t)a->width * (size_t)a->height) == 0;
}

const Item *find_item(const DrawList *list, ItemKind kind)
{
    size_t count = 0;
    const Item *items = draw_list_items(list, &count);
    for (size_t i = 0; i < count; i++)
        if (items[i].kind == kind)
            return &items[i];
    g_assert_not_reached();
}

// Whether the line of joined strokes that starts at `first` passes through the values.
static bool follows(const Item *first, const Item *end, const double *values, size_t count)
{
    const Item *last = first;
    while (last + 1 < end && last[1].kind == ITEM_STROKE &&
           point_distance(last[1].stroke.from, last->stroke.to) == 0 &&
           last[1].stroke.to.x > last[1].stroke.from.x)
        last++;
    Point from = first->stroke.from;
    Point to = last->stroke.to;
    double pixels_a_unit = (from.y - to.y) / (values[count - 1] - values[0]);
    size_t met = 1;
    for (const Item *item = first; item <= last && met < count; item++)
        met += fabs(from.y - item->stroke.to.y - pixels_a_unit * (values[met] - values[0])) < 0.1;
    return pixels_a_unit > 0 && met == count;
}

void assert_charts(const DrawList *list, Rect area, const double *values, size_t count)
{
    size_t length = 0;
    const Item *items = draw_list_items(list, &length);
    for (const Item *item = items; item < items + length; item++)
        if (item->kind == ITEM_STROKE && rect_contains(area, item->stroke.from) &&
            follows(item, items + length, values, count))
            return;
    g_error("no chart shows the values that run from %g to %g", values[0], values[count - 1]);
}

char *list_words(const DrawList *list)
{
    GString *words = g_string_new(NULL);
    size_t count = 0;
    const Item *items = draw_list_items(list, &count);
    for (size_t i = 0; i < count; i++)
        if (items[i].kind == ITEM_TEXT)
            g_string_append_printf(words, "%s\n", items[i].text->string);
    return g_string_free(words, FALSE);
}

void plot_spot_to_view(const Plot *plot, Spot spot, double view[VIEW_AXES])
{
    for (size_t axis = 0; axis < VIEW_AXES; axis++)
        view[axis] = plot_value(plot, axis, spot.at[axis]);
}

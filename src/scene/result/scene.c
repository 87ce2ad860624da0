#include "scene/result/scene.h"

#include "scene/panel/heading.h"
#include "scene/panel/legend.h"
#include "scene/panel/tooltip.h"

enum { MARGIN = 32, GUTTER = 36, GAP = 16, BOTTOM_MARGIN = 14, FIT_HEIGHT = 136 };
enum { WIDTH = 1280, LEAST_HEIGHT = 720, LEAST_MAP_HEIGHT = 480 };

// More clusters than this need the whole width for their profile.
enum { FEW_CLUSTERS = 9 };

typedef struct {
    Rect heading, classes, map, profile, fit, members;
} ResultLayout;

static void init(Scene *scene)
{
    ResultScene *result = (ResultScene *)scene;
    result->clustering = scene->analysis->result;
    result->explanation = scene->study->findings;
    result->described = MIN(result->clustering->k, MOST_DESCRIBED_CLUSTERS);
    Plot *map = result->explanation->map ? plot_new(result->explanation->map, NULL, NULL) : NULL;
    if (map) {
        plot_unref(scene->plot);
        scene->plot = map;
    }
}

static void open_frame(Frame *frame, G_GNUC_UNUSED bool playing)
{
    frame->k = ((const ResultScene *)frame->scene)->clustering->k;
}

// Takes a part off the bottom, and the gap above it. It gets at most `share` of the height.
static Rect cut_part(const Canvas *canvas, Rect *area, float height, float share)
{
    Rect part = rect_cut_bottom(area, fminf(height, share * area->height));
    rect_cut_bottom(area, height > 0 ? px(canvas, GAP) : 0);
    return part;
}

static void stack(const Canvas *canvas, const ResultScene *result, Rect area, ResultLayout *layout)
{
    layout->members = cut_part(canvas, &area, result_members_height(canvas, result), 0.22F);
    layout->fit = cut_part(canvas, &area, px(canvas, 1.5F * FIT_HEIGHT), 0.16F);
    layout->profile = cut_part(canvas, &area, result_profile_height(canvas, result), 0.48F);
    layout->map = area;
}

static void in_two_columns(const Canvas *canvas, const ResultScene *result, Rect area,
                           ResultLayout *layout)
{
    float share = result->described > FEW_CLUSTERS / 2 ? 0.53F : 0.47F;
    Rect right = rect_cut_right(&area, share * area.width);
    rect_cut_right(&area, px(canvas, GUTTER));
    float fit = px(canvas, FIT_HEIGHT);
    float members = result_members_height(canvas, result);
    float spare =
        right.height - result_profile_height(canvas, result) - members - fit - px(canvas, 2 * GAP);
    if (spare >= 0) {
        // A short profile leaves the whole of the other column to the map.
        layout->map = area;
        layout->members = cut_part(canvas, &right, members > 0 ? members + spare / 6 : 0, 1);
        layout->fit = cut_part(canvas, &right, fit + spare / 3, 1);
        layout->profile = right;
        return;
    }
    layout->fit = cut_part(canvas, &area, fit, 0.25F);
    layout->map = area;
    members = members > 0 ? fmaxf(members, layout->fit.height) : 0;
    layout->members = cut_part(canvas, &right, members, 0.36F);
    layout->profile = right;
}

static void over_the_profile(const Canvas *canvas, const ResultScene *result, Rect area,
                             ResultLayout *layout)
{
    layout->profile = cut_part(canvas, &area, result_profile_height(canvas, result),
                               fmaxf(0.4F, 1 - px(canvas, LEAST_MAP_HEIGHT + GAP) / area.height));
    layout->map = rect_cut_left(&area, (result_members_height(canvas, result) > 0 ? 0.47F : 0.6F) *
                                           area.width);
    rect_cut_left(&area, px(canvas, GUTTER));
    layout->members = cut_part(canvas, &area, result_members_height(canvas, result), 0.62F);
    layout->fit = area;
}

static bool needs_whole_width(const ResultScene *result)
{
    return result_has_table(result) && result->described > FEW_CLUSTERS;
}

static ResultLayout lay_out(const Canvas *canvas, const ResultScene *result, Rect area)
{
    bool narrow = rect_is_narrow(area);
    ResultLayout layout = {.heading = rect_cut_top(&area, heading_height(canvas))};
    if (canvas->view.by_class && result->scene.plot->classes)
        layout.classes = rect_cut_top(&area, px(canvas, CLASS_KEY_LINE));
    rect_cut_sides(&layout.classes, px(canvas, MARGIN));
    layout.map = area;
    if (canvas->view.bare || result->described == 0)
        return layout;
    float margin = fminf(px(canvas, MARGIN), area.width / 32);
    rect_cut_sides(&area, margin);
    rect_cut_top(&area, px(canvas, GAP / 2.0F));
    rect_cut_bottom(&area, px(canvas, BOTTOM_MARGIN));
    if (narrow)
        stack(canvas, result, area, &layout);
    else if (!needs_whole_width(result))
        in_two_columns(canvas, result, area, &layout);
    else
        over_the_profile(canvas, result, area, &layout);
    // The plot keeps margins of its own.
    rect_cut_sides(&layout.map, -margin);
    return layout;
}

static Rect plot_area(const Canvas *canvas, const Scene *scene, Rect area)
{
    return lay_out(canvas, (const ResultScene *)scene, area).map;
}

// Tall enough for the whole profile, but never a narrow frame.
static void overview_size(const Frame *frame, int *width, int *height)
{
    const ResultScene *result = (const ResultScene *)frame->scene;
    Rect usual = {0, 0, WIDTH, LEAST_HEIGHT};
    Canvas canvas = canvas_for_view(&(Canvas){0}, &frame->view, usual, false);
    float rest = !needs_whole_width(result)
                     ? fmaxf(result_members_height(&canvas, result), px(&canvas, FIT_HEIGHT))
                     : px(&canvas, LEAST_MAP_HEIGHT);
    float needed = heading_height(&canvas) + result_profile_height(&canvas, result) + rest +
                   px(&canvas, 1.5F * GAP + BOTTOM_MARGIN);
    bool map_alone = frame->view.bare || result->described == 0;
    *width = WIDTH;
    *height =
        map_alone ? LEAST_HEIGHT : (int)CLAMP(ceilf(needed), LEAST_HEIGHT, WIDTH / NARROW_ASPECT);
}

void result_draw_header(const Canvas *canvas, Rect *area, const char *title, const char *note)
{
    Rect line = rect_cut_top(area, px(canvas, RESULT_HEADER_HEIGHT));
    line.height = px(canvas, 22);
    canvas_header(canvas, line, title, canvas_note(canvas, ALIGN_RIGHT), note);
}

Colour result_colour(const Canvas *canvas, size_t cluster)
{
    size_t only = canvas->view.only_cluster;
    return colour_fade(theme_cluster(canvas->theme, cluster),
                       only > 0 && only != cluster + 1 ? 0.25F : 1);
}

static void draw_heading(const Canvas *canvas, const ResultScene *result, Rect area)
{
    const Dataset *dataset = result_dataset(result);
    const Study *study = result->scene.study;
    size_t k = result->clustering->k;
    g_autoptr(GString) title = g_string_new(NULL);
    if (k == 0)
        g_string_append(title, "No cluster among ");
    else if (study_confidence_is(study, CONFIDENCE_NONE))
        g_string_append(title, "No clear clusters: one way to divide ");
    else
        g_string_append_printf(title, "%s of ", text_counted(k, "cluster").text);
    g_string_append(title, text_counted(dataset->values.rows, "row").text);
    if (study_confidence_is(study, CONFIDENCE_WEAK))
        g_string_append(title, ", on weak evidence");
    if (k > 0 && result->clustering->noise > 0)
        g_string_append_printf(title, ", with %s left as noise",
                               text_count(result->clustering->noise).text);

    g_autofree char *method = result_describe(study->analysis);
    g_autoptr(GString) subtitle = g_string_new(NULL);
    g_string_append_printf(subtitle, "%s · %s", dataset->table->title, method);
    if (result->scene.plot->space == result->explanation->map)
        g_string_append(subtitle, " · drawn on a t-SNE map");
    if (dataset->dropped_rows > 0)
        g_string_append_printf(subtitle, " · %s left out",
                               text_counted(dataset->dropped_rows, "row").text);
    heading_draw(canvas, area, title->str, subtitle->str);
}

static void describe_row(const Canvas *canvas, const ResultScene *result, const Viewport *viewport,
                         size_t row, Point beside)
{
    Tooltip tooltip = tooltip_of_row(canvas, viewport->plot, row, result->clustering, NULL);
    double silhouette = result->explanation->silhouettes.values[row];
    if (!isnan(silhouette))
        tooltip_add(&tooltip, "silhouette", text_fixed(silhouette, 2).text);
    tooltip_draw_row(&tooltip, viewport, row, beside);
}

static void describe_rows(const Canvas *canvas, const Frame *frame, const Viewport *viewport)
{
    const ResultScene *result = (const ResultScene *)frame->scene;
    size_t row = frame->found_row - 1;
    if (frame->found_row > 0 && rect_contains(viewport->frame, viewport_row(viewport, row)))
        describe_row(canvas, result, viewport, row, viewport_row(viewport, row));
    if (frame->hovering && tooltip_pick_row(canvas, viewport, frame->pointer, &row))
        describe_row(canvas, result, viewport, row, frame->pointer);
}

static void draw(const Canvas *given, const Frame *frame, Rect area)
{
    // Unlike other overviews, it lays itself out anew in a narrow frame.
    Canvas own = canvas_for_view(given, &given->view, area, true);
    const Canvas *canvas = &own;
    const ResultScene *result = (const ResultScene *)frame->scene;
    if (own.view.only_cluster > result->clustering->k)
        own.view.only_cluster = 0;
    ResultLayout layout = lay_out(canvas, result, area);
    Viewport viewport = viewport_new(canvas, frame->scene->plot, layout.map, frame->view.camera);
    draw_heading(canvas, result, layout.heading);
    result_draw_map(canvas, result, &viewport);
    if (!rect_is_empty(layout.classes))
        class_key_draw(canvas, result_dataset(result)->table, layout.classes, 1);
    if (!rect_is_empty(layout.profile)) {
        result_draw_fit(canvas, result, layout.fit);
        result_draw_members(canvas, result, layout.members);
        if (result->explanation->description == BY_CURVE)
            result_draw_curves(canvas, result, layout.profile);
        else if (result->explanation->description == BY_IMAGE)
            result_draw_images(canvas, result, layout.profile);
        else
            result_draw_profile(canvas, result, layout.profile);
    }
    describe_rows(canvas, frame, &viewport);
}

const SceneType result_scene = {
    .size = sizeof(ResultScene),
    .init = init,
    .flat = true,
    .finds_rows = true,
    .open = open_frame,
    .draw = draw,
    .plot_area = plot_area,
    .overview_size = overview_size,
};

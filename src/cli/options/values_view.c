// The kinds of value that say how a picture looks.
#include "cli/options/option.h"

#include <math.h>

static const float LEAST_ZOOM = 1e-3F;
static const float MOST_CAMERA_VALUE = 1e6F;

static bool size_parse(const Option *option, const char *text, void *field, GError **error)
{
    g_auto(GStrv) sides = g_strsplit_set(text, "xX", -1);
    if (g_strv_length(sides) != 2)
        return refuse_form(option, text, error);
    size_t width = 0;
    size_t height = 0;
    if (!parse_whole(sides[0], option->least, option->most, &width, error) ||
        !parse_whole(sides[1], option->least, option->most, &height, error))
        return false;
    FilmFormat *format = field;
    format->width = (int)width;
    format->height = (int)height;
    return true;
}

static char *size_format(const Option *option G_GNUC_UNUSED, const void *field)
{
    const FilmFormat *format = field;
    return g_strdup_printf("%dx%d", format->width, format->height);
}

const ValueType value_size = {.parse = size_parse, .format = size_format};

static bool camera_parse(const Option *option, const char *text, void *field, GError **error)
{
    View *view = field;
    view->camera_given = true;
    Camera *camera = &view->camera;
    float *values[] = {&camera->azimuth, &camera->elevation, &camera->zoom, &camera->pan_x,
                       &camera->pan_y};
    g_auto(GStrv) numbers = g_strsplit(text, ",", -1);
    guint count = g_strv_length(numbers);
    if (count != 2 && count != 3 && count != G_N_ELEMENTS(values))
        return refuse_form(option, text, error);
    for (guint i = 0; i < count; i++) {
        double value = 0;
        if (!parse_real(numbers[i], &value, error))
            return false;
        if (fabs(value) > MOST_CAMERA_VALUE)
            return refuse(error, "%s is too large", numbers[i]);
        *values[i] = (float)value;
    }
    if (fabsf(camera->elevation) > 90)
        return refuse(error, "the elevation runs from -90 to 90 degrees");
    return camera->zoom >= LEAST_ZOOM ||
           refuse(error, "the zoom must be at least %g; 1 fits the plot", LEAST_ZOOM);
}

static char *camera_format(const Option *option G_GNUC_UNUSED, const void *field)
{
    const View *view = field;
    if (!view->camera_given)
        return NULL;
    const Camera *camera = &view->camera;
    float values[] = {camera->azimuth, camera->elevation, camera->zoom, camera->pan_x,
                      camera->pan_y};
    bool panned = camera->pan_x != 0 || camera->pan_y != 0;
    size_t count = panned ? G_N_ELEMENTS(values) : 2 + (camera->zoom != 1);
    GString *text = g_string_new("");
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(text, "%s%s", i ? "," : "", text_exact_float(values[i]).text);
    return g_string_free(text, FALSE);
}

const ValueType value_camera = {.parse = camera_parse, .format = camera_format};

static bool layers_parse(const Option *option, const char *text, void *field, GError **error)
{
    View *view = field;
    bool *layers[] = {&view->by_class, &view->spokes, &view->loadings, &view->heat_map};
    g_auto(GStrv) names = g_strsplit(text, ",", -1);
    for (char **name = names; *name; name++) {
        int layer = 0;
        if (!parse_choice(*name, option->choices, &layer, error))
            return false;
        *layers[layer] = true;
    }
    return true;
}

static char *layers_format(const Option *option, const void *field)
{
    const View *view = field;
    bool layers[] = {view->by_class, view->spokes, view->loadings, view->heat_map};
    GString *text = g_string_new("");
    for (size_t i = 0; i < G_N_ELEMENTS(layers); i++) {
        if (layers[i])
            g_string_append_printf(text, "%s%s", text->len ? "," : "", option->choices[i]);
    }
    return g_string_free(text, text->len == 0);
}

const ValueType value_layers = {.parse = layers_parse, .format = layers_format};

// Small pictures of the samples.
#include "scene/repaint.h"
#include "table/samples.h"
#include "window/controls/menu.h"

#include <math.h>

enum { MOST_DOTS = 170, PICTURE_DOTS = 60 };

// Where a third axis points.
static const Point depth = {0.5F, 0.38F};

// The samples are our own, so only a lack of memory could refuse one.
static Plot *sample_plot(const BuiltinSample *sample)
{
    g_autofree char *path = g_strconcat(SAMPLE_PREFIX, sample->name, NULL);
    g_auto(Recipe) recipe = recipe_default();
    recipe.source.path = path;
    g_autoptr(Analysis) analysis = analysis_new(&recipe, true, NULL);
    return analysis_advance(analysis, STAGE_START, NULL, NULL)
               ? plot_new(analysis->fit.space, NULL, NULL)
               : NULL;
}

static void draw_pixels(const Canvas *canvas, const Table *table, Rect area)
{
    size_t width = table->picture_width, height = table->values.rows / width;
    float size = fminf(area.width / (float)width, area.height / (float)height);
    Point middle = rect_middle(area);
    for (size_t y = 0; y < height; y += width / PICTURE_DOTS)
        for (size_t x = 0; x < width; x += width / PICTURE_DOTS)
            draw_disc(canvas->list,
                      (Point){middle.x + size * ((float)x - (float)width / 2),
                              middle.y + size * ((float)y - (float)height / 2)},
                      px(canvas, 1.2F), colour_of_levels(matrix_row(table->values, y * width + x)));
}

static void draw_rows(const Canvas *canvas, const Plot *plot, Rect area)
{
    const float *shape = plot->shape;
    float deep = plot->axes == VIEW_AXES ? shape[2] : 0;
    float size = fminf(area.width / (shape[0] + depth.x * deep / 2),
                       area.height / (shape[1] + depth.y * deep / 2)) /
                 2;
    Point middle = rect_middle(area);
    for (size_t row = 0; row < plot->rows; row += 1 + plot->rows / MOST_DOTS) {
        Spot spot = plot_row_spot(plot, row);
        const float *at = spot.at;
        draw_disc(canvas->list,
                  (Point){middle.x + size * (shape[0] * at[0] + depth.x * deep * at[2]),
                          middle.y - size * (shape[1] * at[1] + depth.y * deep * at[2])},
                  px(canvas, 1.2F),
                  theme_cluster(canvas->theme, plot->classes ? plot->classes[row] : 0));
    }
}

void thumbnail_draw(const Canvas *canvas, App *app, size_t sample, Rect area)
{
    if (!app->menu.thumbnails) {
        app->menu.thumbnails = g_ptr_array_new_with_free_func((GDestroyNotify)plot_unref);
        Plot *plot = NULL;
        for (const BuiltinSample *each = builtin_samples; each->name && (plot = sample_plot(each));
             each++)
            g_ptr_array_add(app->menu.thumbnails, plot);
    }
    const Plot *plot =
        sample < app->menu.thumbnails->len ? app->menu.thumbnails->pdata[sample] : NULL;
    TextStyle plus = canvas_note(canvas, ALIGN_CENTRE);
    plus.size = px(canvas, TEXT_TITLE);
    if (!plot)
        draw_text(canvas->list, rect_middle(area), plus, "+");
    else if (space_is_picture(plot->space))
        draw_pixels(canvas, plot->space->dataset->table, area);
    else
        draw_rows(canvas, plot, area);
}

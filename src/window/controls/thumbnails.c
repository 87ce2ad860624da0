#include "window/controls/menu.h"

#include "scene/repaint.h"
#include "table/samples.h"

#include <math.h>

enum { MOST_DOTS = 170, PICTURE_DOTS = 60 };

// Axes whose spans differ by more than this have different units.
static const double alike_spans = 3;

// Where a third axis points.
static const Point depth = {0.5F, 0.38F};

typedef struct {
    Point at; // from the middle, and upwards
    int32_t class;
    Colour own; // of a pixel; else clear
} Dot;

static Range column_range(Matrix values, size_t column)
{
    Range range = {INFINITY, -INFINITY};
    for (size_t row = 0; row < values.rows; row++) {
        double value = matrix_row(values, row)[column];
        range = (Range){fmin(range.low, value), fmax(range.high, value)};
    }
    return range;
}

// Of the first three features, each from -1 to 1 or less, in proportion if their units are alike.
static Spot row_spot(const double *row, const Range *ranges, size_t axes)
{
    double longest = 0;
    for (size_t axis = 0; axis < axes; axis++)
        longest = fmax(longest, ranges[axis].high - ranges[axis].low);
    Spot spot = {0};
    for (size_t axis = 0; axis < axes; axis++) {
        double share = (ranges[axis].high - ranges[axis].low) / longest;
        spot.at[axis] = (2 * range_part(ranges[axis], row[axis]) - 1) *
                        (float)(share * alike_spans > 1 ? share : 1);
    }
    return spot;
}

static GArray *picture_dots(const Table *table)
{
    GArray *dots = g_array_new(FALSE, FALSE, sizeof(Dot));
    size_t width = table->picture_width;
    size_t height = table->values.rows / width;
    for (size_t y = 0; y < height; y += width / PICTURE_DOTS) {
        for (size_t x = 0; x < width; x += width / PICTURE_DOTS) {
            Dot dot = {.at = {2 * (float)x - (float)width, (float)height - 2 * (float)y},
                       .own = colour_of_levels(matrix_row(table->values, y * width + x))};
            g_array_append_val(dots, dot);
        }
    }
    return dots;
}

static GArray *sample_dots(const BuiltinSample *sample)
{
    g_autoptr(GBytes) file = samples_file(sample->name, NULL);
    g_autoptr(Table) table =
        table_parse(g_bytes_get_data(file, NULL), g_bytes_get_size(file), &(TableOptions){0}, NULL);
    if (table && table->picture_width > 0)
        return picture_dots(table);
    GArray *dots = g_array_new(FALSE, FALSE, sizeof(Dot));
    Matrix values = table ? table->values : (Matrix){0};
    size_t axes = MIN(values.columns, VIEW_AXES);
    Range ranges[VIEW_AXES];
    for (size_t axis = 0; axis < axes; axis++)
        ranges[axis] = column_range(values, axis);
    for (size_t row = 0; row < values.rows; row += 1 + values.rows / MOST_DOTS) {
        Spot spot = row_spot(matrix_row(values, row), ranges, axes);
        Dot dot = {.at = {spot.at[0] + depth.x * spot.at[2], spot.at[1] + depth.y * spot.at[2]},
                   .class = table->classes ? table->classes[row] : 0};
        g_array_append_val(dots, dot);
    }
    return dots;
}

void thumbnail_draw(const Canvas *canvas, App *app, size_t sample, Rect area)
{
    if (!app->menu.thumbnails) {
        app->menu.thumbnails = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
        for (const BuiltinSample *each = builtin_samples; each->name; each++)
            g_ptr_array_add(app->menu.thumbnails, sample_dots(each));
    }
    if (sample >= app->menu.thumbnails->len) {
        TextStyle style = canvas_note(canvas, ALIGN_CENTRE);
        style.size = px(canvas, TEXT_TITLE);
        draw_text(canvas->list, rect_middle(area), style, "+");
        return;
    }
    const GArray *dots = app->menu.thumbnails->pdata[sample];
    float size = INFINITY;
    for (guint i = 0; i < dots->len; i++) {
        Point at = g_array_index(dots, Dot, i).at;
        size = fminf(size, fminf(area.width / fabsf(at.x), area.height / fabsf(at.y)) / 2);
    }
    Point middle = rect_middle(area);
    for (guint i = 0; i < dots->len; i++) {
        Dot dot = g_array_index(dots, Dot, i);
        draw_disc(canvas->list, (Point){middle.x + size * dot.at.x, middle.y - size * dot.at.y},
                  px(canvas, 1.2F),
                  dot.own.alpha ? dot.own : theme_cluster(canvas->theme, (size_t)dot.class));
    }
}

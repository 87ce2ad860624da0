// The clusters' means as a heat map: a column for each cluster, and a line for each of the features
// that part them most, or for each of their own markers.
#include "scene/panel/legend.h"
#include "scene/result/scene.h"

enum { BADGE_LINE = 28, SIZE_LINE = 22, KEY_LINE = 28, BADGE_RADIUS = 11, NAME_GAP = 10 };
enum { SHORTEST_LINE = 21, USUAL_LINE = 25, TALLEST_LINE = 38, WIDEST_COLUMN = 300 };
enum { MOST_LINES = MOST_MEANS_SHOWN, SHAPES_HEIGHT = 340 };
enum { LONGEST_NAME = 22, SMALLEST_TEXT = 10, MOST_DECIMALS = 5 };

typedef struct {
    Rect cells; // their last column is of all rows
    size_t lines, columns;
    size_t features[MOST_LINES]; // of the lines
    size_t markers;              // how many of those are some cluster's own
    float column_width;
} MeansGrid;

static size_t most_lines(const ResultScene *result)
{
    return MIN(result_dataset(result)->values.columns, MOST_LINES);
}

float result_profile_height(const Canvas *canvas, const ResultScene *result)
{
    if (!result_has_table(result))
        return px(canvas, SHAPES_HEIGHT);
    return px(canvas, (float)(RESULT_HEADER_HEIGHT + BADGE_LINE + SIZE_LINE + KEY_LINE +
                              USUAL_LINE * most_lines(result)));
}

// Where not all have a line, each cluster has as many for its markers, in the clusters' order. Any
// that are left go to the features that part the clusters most.
static void choose_features(const ResultScene *result, MeansGrid *grid)
{
    const Explanation *explanation = result->explanation;
    size_t each =
        explanation->description == BY_MARKERS ? MAX(grid->lines / result->described, 1) : 0;
    for (size_t cluster = 0; cluster < result->described; cluster++)
        for (size_t i = 0;
             i < MIN(each, explanation->markers[cluster].count) && grid->markers < grid->lines; i++)
            grid->features[grid->markers++] = explanation->markers[cluster].features[i];
    for (size_t rank = 0, line = grid->markers; line < grid->lines; rank++) {
        bool shown = false;
        for (size_t i = 0; i < grid->markers; i++)
            shown |= grid->features[i] == explanation->features[rank];
        if (!shown)
            grid->features[line++] = explanation->features[rank];
    }
}

static TextStyle name_style(const Canvas *canvas)
{
    TextStyle style = canvas_body(canvas, ALIGN_LEFT);
    style.size = px(canvas, TEXT_BODY - 1);
    style.keeps_end = true;
    return style;
}

// Takes their room off the left of the cells.
static void draw_names(const Canvas *canvas, const ResultScene *result, MeansGrid *grid)
{
    const char *whole[MOST_LINES];
    for (size_t line = 0; line < grid->lines; line++)
        whole[line] = dataset_feature_name(result_dataset(result), grid->features[line]);
    g_auto(GStrv) names = text_shorten(whole, grid->lines, LONGEST_NAME);
    float widest = font_width("rows", name_style(canvas));
    for (char **name = names; *name; name++)
        widest = fmaxf(widest, font_width(*name, name_style(canvas)));
    float gap = px(canvas, NAME_GAP);
    Rect column =
        rect_cut_left(&grid->cells, fminf(widest + px(canvas, 1), 0.32F * grid->cells.width - gap));
    rect_cut_left(&grid->cells, gap);
    for (size_t line = 0; line < grid->lines; line++)
        canvas_text(canvas, rect_row(column, line, grid->lines, 0), name_style(canvas),
                    names[line]);
}

// On whole pixels.
static Rect cell_at(const MeansGrid *grid, size_t line, size_t column)
{
    Rect cell = rect_column(rect_row(grid->cells, line, grid->lines, 0), column, grid->columns, 0);
    return (Rect){roundf(cell.x), roundf(cell.y), roundf(cell.x + cell.width) - roundf(cell.x),
                  roundf(cell.y + cell.height) - roundf(cell.y)};
}

static double mean_at(const ResultScene *result, size_t feature, size_t column)
{
    if (column == result->described)
        return result->scene.plot->space->means[feature];
    return matrix_row(result->explanation->means, column)[feature];
}

// To about a twentieth of the feature's deviation, so that a line has one number of decimals.
static ShortText full_text(double value, double deviation)
{
    double decimals = deviation > 0 ? 1 - floor(log10(deviation)) : INFINITY;
    if (decimals > MOST_DECIMALS || fabs(value) >= 1e12)
        return text_number(value, 3);
    // Thousands are not grouped where they hardly vary, as in years.
    if (decimals < 0 && fabs(value) >= 1000)
        return text_short("%s%s", value < 0 ? "-" : "",
                          text_count((size_t)round(fabs(value))).text);
    decimals = fmax(decimals, 0);
    bool vanishes = fabs(value) < 0.5 * pow(10, -decimals);
    return text_fixed(vanishes ? 0 : value, (int)decimals);
}

// 35k or 1.2M
static ShortText short_text(double value, double deviation)
{
    static const char *const prefixes[] = {"", "k", "M", "G"};
    size_t power = 0;
    for (; fabs(value) >= 999.5 && power + 1 < G_N_ELEMENTS(prefixes); power++)
        value /= 1000;
    ShortText text = power == 0 && fabs(value) < 1 && deviation >= 0.1
                         ? text_fixed(value, 1)
                         : text_number(value, fabs(value) >= 99.5 ? 3 : 2);
    g_strlcat(text.text, prefixes[power], sizeof text.text);
    return text;
}

// Writes a line's means in full, or else in short. Returns the size at which they fit their cells.
static float write_means(const Canvas *canvas, const ResultScene *result, const MeansGrid *grid,
                         size_t feature, ShortText *texts)
{
    ShortText (*const writers[])(double, double) = {full_text, short_text};
    TextStyle style = name_style(canvas);
    double deviation = result->scene.plot->space->deviations[feature];
    float size = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(writers) && size < px(canvas, SMALLEST_TEXT + 2); i++) {
        float widest = 1;
        for (size_t column = 0; column < grid->columns; column++) {
            double mean = mean_at(result, feature, column);
            texts[column] =
                isnan(mean) ? (ShortText){""} : text_with_minus(writers[i](mean, deviation));
            widest = fmaxf(widest, font_width(texts[column].text, style));
        }
        size = floorf(style.size * fminf((grid->column_width - px(canvas, 6)) / widest, 1));
    }
    return size;
}

// The numbers share one size. A line whose numbers cannot be read has only its colours.
static void draw_cells(const Canvas *canvas, const ResultScene *result, const MeansGrid *grid)
{
    ShortText texts[MOST_LINES][MOST_DESCRIBED_CLUSTERS + 1];
    bool legible[MOST_LINES];
    TextStyle style = canvas_body(canvas, ALIGN_CENTRE);
    for (size_t line = 0; line < grid->lines; line++) {
        float size = write_means(canvas, result, grid, grid->features[line], texts[line]);
        legible[line] = size >= floorf(px(canvas, SMALLEST_TEXT));
        style.size = legible[line] ? fminf(style.size, size) : style.size;
    }
    for (size_t line = 0; line < grid->lines; line++) {
        for (size_t column = 0; column < grid->columns; column++) {
            Rect cell = rect_inset(cell_at(grid, line, column), roundf(canvas->scale));
            bool overall = column == result->described;
            if (!overall)
                draw_rect(canvas->list, cell, px(canvas, 2),
                          heat_colour(canvas->theme, matrix_row(result->explanation->contrasts,
                                                                column)[grid->features[line]]));
            style.colour = overall ? canvas->theme->muted : canvas->theme->ink;
            if (legible[line])
                draw_text(canvas->list, rect_anchor(cell, ALIGN_CENTRE), style,
                          texts[line][column].text);
        }
    }
}

static void draw_column_heads(const Canvas *canvas, const ResultScene *result,
                              const MeansGrid *grid, float left)
{
    size_t rows = result_dataset(result)->values.rows;
    TextStyle style = canvas_note(canvas, ALIGN_CENTRE);
    bool roomy = font_width(text_count(rows).text, style) + px(canvas, 6) <= grid->column_width;
    if (!roomy)
        style.size = px(canvas, SMALLEST_TEXT + 1);
    float y = roundf(grid->cells.y - px(canvas, SIZE_LINE / 2.0F + 1));
    draw_text(canvas->list, (Point){left, y}, canvas_note(canvas, ALIGN_LEFT), "rows");
    for (size_t column = 0; column < grid->columns; column++) {
        float x = rect_middle(cell_at(grid, 0, column)).x;
        Point badge = {x, roundf(y - px(canvas, (SIZE_LINE + BADGE_LINE) / 2.0F - 1))};
        size_t size = column < result->described ? result->clustering->sizes[column] : rows;
        draw_text(canvas->list, (Point){x, y}, style,
                  (roomy ? text_count(size) : short_text((double)size, 1)).text);
        Rect whole = rect_column(grid->cells, column, grid->columns, 0);
        rect_cut_top(&whole, -px(canvas, BADGE_LINE + SIZE_LINE));
        if (column < result->described) {
            canvas_offer(canvas, whole, column);
            canvas_badge(canvas, badge, fminf(px(canvas, BADGE_RADIUS), 0.46F * grid->column_width),
                         result_colour(canvas, column), column + 1);
        } else {
            draw_text(canvas->list, badge, canvas_note(canvas, ALIGN_CENTRE), "all");
        }
    }
}

static void draw_key(const Canvas *canvas, const MeansGrid *grid, Rect area)
{
    Rect line = {area.x, grid->cells.y + grid->cells.height + px(canvas, 3), area.width,
                 px(canvas, KEY_LINE - 3)};
    heat_draw_key(canvas, &line, "below the mean of all", "above");
    TextStyle style = canvas_note(canvas, ALIGN_RIGHT);
    static const char units[] = "Means, in the file’s units";
    if (font_width(units, style) <= line.width)
        draw_text(canvas->list, rect_anchor(line, ALIGN_RIGHT), style, units);
}

static void draw_header(const Canvas *canvas, const ResultScene *result, const MeansGrid *grid,
                        Rect area)
{
    size_t features = result_dataset(result)->values.columns;
    g_autoptr(GString) note = g_string_new(NULL);
    if (grid->lines < features)
        g_string_append_printf(note, "%s %zu of %s features",
                               grid->markers > 0 ? "their own markers first:" : "the strongest",
                               grid->lines, text_count(features).text);
    if (result->described < result->clustering->k)
        g_string_append_printf(note, "%sthe first %zu clusters", note->len > 0 ? ", in " : "",
                               result->described);
    result_draw_header(canvas, &area,
                       result->clustering->k > 1 ? "What sets them apart" : "What it is like",
                       note->str);
}

void result_draw_profile(const Canvas *canvas, const ResultScene *result, Rect area)
{
    MeansGrid grid = {.cells = area, .columns = result->described + 1};
    rect_cut_top(&grid.cells, px(canvas, RESULT_HEADER_HEIGHT + BADGE_LINE + SIZE_LINE));
    float height = grid.cells.height - px(canvas, KEY_LINE);
    grid.lines = MIN(most_lines(result), (size_t)fmaxf(height / px(canvas, SHORTEST_LINE), 1));
    grid.cells.height = CLAMP(height, 1, px(canvas, TALLEST_LINE) * (float)grid.lines);
    choose_features(result, &grid);
    draw_header(canvas, result, &grid, area);
    draw_names(canvas, result, &grid);
    grid.column_width = fminf(grid.cells.width / (float)grid.columns, px(canvas, WIDEST_COLUMN));
    grid.cells.width = grid.column_width * (float)grid.columns;
    draw_column_heads(canvas, result, &grid, area.x);
    draw_cells(canvas, result, &grid);
    draw_key(canvas, &grid, area);
}

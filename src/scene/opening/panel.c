// Beside the opening's plot: the features' deviations, the covariance matrix, and the scree chart.
#include "scene/opening/steps.h"
#include "scene/panel/legend.h"

enum { HEADER = 26, GAP = 18, LINE = 24, BAR = 10, NAME_SHARE = 40, READING_WIDTH = 62 };
enum { MATRIX_NAMES = 76, LEAST_NUMBERED_CELL = 24, LEAST_NAMED_CELL = 12 };
enum { MOST_BARS = 16, TALLEST_SCREE = 230 };

static void draw_header(const Canvas *canvas, Rect *area, const char *title, const char *reading)
{
    canvas_header(canvas, rect_cut_top(area, px(canvas, HEADER)), title,
                  canvas_body(canvas, ALIGN_RIGHT), reading);
}

static void draw_note(const Canvas *canvas, Rect line, const char *text)
{
    TextStyle style = canvas_note(canvas, ALIGN_LEFT);
    style.keeps_end = true;
    canvas_text(canvas, line, style, text);
}

void opening_bar_draw(const Canvas *canvas, Rect *area, const char *name, double part,
                      const char *reading)
{
    Rect line = rect_cut_top(area, px(canvas, LINE));
    draw_note(canvas, rect_cut_left(&line, area->width * NAME_SHARE / 100), name);
    rect_cut_left(&line, px(canvas, BAR) / 2);
    canvas_text(canvas, line, canvas_note(canvas, ALIGN_RIGHT), reading);
    Rect bar = {line.x, rect_middle(line).y - px(canvas, BAR) / 2,
                fmaxf((line.width - px(canvas, READING_WIDTH)) * (float)part, 1), px(canvas, BAR)};
    draw_rect(canvas->list, bar, px(canvas, 2), canvas->theme->muted);
}

static void draw_deviations(const Canvas *canvas, const OpeningMoment *moment, Rect area)
{
    const Preparation *preparation = &moment->space->preparation;
    const double *deviations = preparation->standardiser.deviations;
    draw_header(canvas, &area, "Standard deviations", "");
    size_t lines = (size_t)fmaxf(area.height / px(canvas, LINE), 1);
    size_t listed = preparation->features <= lines ? preparation->features : lines - 1;
    double widest = DBL_MIN;
    for (size_t feature = 0; feature < listed; feature++)
        widest = fmax(widest, deviations[feature]);

    float amount = opening_progress(moment, OPENING_STANDARDISE);
    for (size_t feature = 0; feature < listed; feature++) {
        double part = deviations[feature] / widest;
        opening_bar_draw(canvas, &area, preparation->names[feature],
                         part > 0 ? part + (1 - part) * amount : 0,
                         text_number(part > 0 ? pow(deviations[feature], 1 - amount) : 0, 3).text);
    }
    if (listed < preparation->features)
        draw_note(canvas, rect_cut_top(&area, px(canvas, LINE)),
                  text_short("and %s more", text_count(preparation->features - listed).text).text);
}

// In the colours of the heat maps, full at the largest variance that there was at the start.
static void draw_cell(const Canvas *canvas, Rect cell, double value, double largest, bool numbered)
{
    draw_rect(canvas->list, rect_inset(cell, cell.width / 24), cell.width / 12,
              heat_colour(canvas->theme, 2 * value / largest));
    if (!numbered)
        return;
    TextStyle style = canvas_body(canvas, ALIGN_CENTRE);
    style.size = roundf(fminf(px(canvas, TEXT_SMALL), 0.38F * cell.width));
    int decimals = cell.width > px(canvas, 40) ? 2 : 1;
    bool zero = fabs(value) < pow(10, -decimals) / 2;
    style.colour = zero ? canvas->theme->muted : style.colour;
    draw_text(canvas->list, rect_anchor(cell, ALIGN_CENTRE), style,
              zero ? "0" : text_with_minus(text_fixed(value, decimals)).text);
}

static Rect cell_at(Rect square, size_t size, size_t row, size_t column)
{
    return rect_column(rect_row(square, row, size, 0), column, size, 0);
}

// For matrix_clear: the covariance between the moment's axes.
static Matrix covariance_at(const OpeningMoment *moment)
{
    Matrix start = moment->opening->covariance;
    Matrix matrix = matrix_new(start.rows, start.columns);
    matrix_copy(&matrix, start);
    opening_turn(moment, matrix);
    double finished = opening_progress(moment, OPENING_FINISH);
    for (size_t row = 0; row < matrix.rows; row++) {
        double *entries = matrix_row(matrix, row);
        opening_turn(moment, (Matrix){entries, matrix.columns, 1});
        for (size_t column = 0; column < matrix.columns; column++)
            entries[column] *= 1 - finished;
        entries[row] += finished * moment->opening->variances[row];
    }
    return matrix;
}

// Each row has its axis's name on its left.
static void draw_matrix(const Canvas *canvas, const OpeningMoment *moment, Rect area)
{
    g_auto(Matrix) matrix = covariance_at(moment);
    size_t size = matrix.rows;
    double largest = DBL_MIN;
    for (size_t axis = 0; axis < size; axis++)
        largest = fmax(largest, matrix_row(moment->opening->covariance, axis)[axis]);
    float names = px(canvas, MATRIX_NAMES);
    float side = floorf(fminf(area.width - names, area.height)) / (float)size;
    Rect square = {area.x + names, area.y, side * (float)size, side * (float)size};
    bool numbered =
        side >= px(canvas, LEAST_NUMBERED_CELL) && moment->space->options.scale == SCALE_Z;
    for (size_t i = 0; i < matrix_size(matrix); i++)
        draw_cell(canvas, cell_at(square, size, i / size, i % size), matrix.values[i], largest,
                  numbered);
    for (size_t axis = 0; axis < size && side >= px(canvas, LEAST_NAMED_CELL); axis++)
        canvas_text(canvas, (Rect){area.x, area.y + side * (float)axis, names, side},
                    canvas_note(canvas, ALIGN_LEFT),
                    opening_axis_name(canvas, moment, axis, moment->rotations));
    for (size_t i = 0; moment->kind == OPENING_ROTATE && i < 2; i++) {
        Rotation turn = moment->turns[moment->rotations - 1];
        size_t pair[] = {turn.p, turn.q};
        draw_rect_outline(canvas->list, cell_at(square, size, pair[i], pair[1 - i]),
                          px(canvas, 1.5F), canvas->theme->ink);
    }
}

// Each component's share of the variance, from the largest down. Lanczos's method gives only three.
static size_t find_shares(const OpeningMoment *moment, double shares[MOST_BARS])
{
    const double *variances = moment->opening->variances;
    const double *explained = moment->space->explained;
    size_t count = variances ? MIN(moment->opening->covariance.rows, MOST_BARS) : VIEW_AXES;
    for (size_t i = 0; i < count; i++)
        shares[i] = i < VIEW_AXES
                        ? explained[i]
                        : explained[0] * fmax(variances[i], 0) / fmax(variances[0], DBL_MIN);
    return count;
}

static void draw_bar(const Canvas *canvas, Rect slot, float part, bool kept, double share)
{
    float gap = fminf(px(canvas, 3), slot.width / 6);
    float height = fmaxf(slot.height * part, 1);
    Rect bar = {slot.x + gap, slot.y + slot.height - height, slot.width - 2 * gap, height};
    draw_rect(canvas->list, bar, px(canvas, 2), kept ? canvas->theme->ink : canvas->theme->faint);
    TextStyle style = canvas_note(canvas, ALIGN_CENTRE);
    if (font_width("00%", style) < slot.width)
        draw_textf(canvas->list, (Point){rect_middle(slot).x, bar.y - px(canvas, BAR)}, style, "%s",
                   text_percent(share).text);
}

static void draw_scree(const Canvas *canvas, const OpeningMoment *moment, Rect area)
{
    double shares[MOST_BARS] = {0};
    size_t bars = find_shares(moment, shares);
    ShortText kept = text_percent(shares[0] + shares[1] + shares[2]);
    area.height = fminf(area.height, px(canvas, TALLEST_SCREE));
    draw_header(canvas, &area, "Variance", text_short("three keep %s", kept.text).text);
    size_t rest = moment->space->preparation.features - bars;
    double listed = 0;
    for (size_t i = 0; i < bars; i++)
        listed += shares[i];
    g_autofree char *note =
        rest > 0 ? g_strdup_printf("PC1 to PC%zu; %s more share %s", bars, text_count(rest).text,
                                   text_percent(fmax(1 - listed, 0)).text)
                 : g_strdup_printf("PC1 to PC%zu", bars);
    draw_note(canvas, rect_cut_bottom(&area, px(canvas, LINE)), note);
    rect_cut_top(&area, px(canvas, LINE));

    float grown = opening_progress(moment, OPENING_SCREE);
    for (size_t i = 0; i < bars && area.height > 0; i++)
        draw_bar(canvas, rect_column(area, i, bars, 0),
                 grown * (float)(shares[i] / fmax(shares[0], DBL_MIN)), i < VIEW_AXES, shares[i]);
}

void opening_panel_draw(const Canvas *canvas, const OpeningMoment *moment, Rect area)
{
    if (moment->kind == OPENING_STANDARDISE || !moment->space->loadings) {
        draw_deviations(canvas, moment, area);
        return;
    }
    if (moment->opening->rotations) {
        bool wide = area.width > area.height;
        float height = fminf(area.width + px(canvas, HEADER - MATRIX_NAMES), 0.62F * area.height);
        Rect room = wide ? rect_cut_left(&area, area.width / 2) : rect_cut_top(&area, height);
        (wide ? rect_cut_left : rect_cut_top)(&area, px(canvas, GAP));
        draw_header(canvas, &room, "Covariance matrix", "");
        draw_matrix(canvas, moment, room);
    }
    if (moment->kind >= OPENING_SCREE)
        draw_scree(canvas, moment, area);
}

#include "scene/panel/tooltip.h"

#include "method/profile.h"

#include <math.h>

enum {
    REACH = 9,
    LINE = 19,
    PADDING = 11,
    OFFSET = 20,
    COLUMN_GAP = 22,
    WIDEST_CELL = 170,
    RULE = 9
};
enum { MOST_FEATURES = 12, MOST_CLASSES = 5, VALUE_DIGITS = 12, MEAN_DIGITS = 4 };

// A title and lines of two cells. A line with no name is a rule.
typedef struct {
    char *title;
    Colour colour;
    GPtrArray *cells;
} Card;

// Takes over the title.
static Card card_new(char *title, Colour colour)
{
    return (Card){
        .title = title, .colour = colour, .cells = g_ptr_array_new_with_free_func(g_free)};
}

static void add_line(Card *card, const char *name, const char *value)
{
    g_ptr_array_add(card->cells, g_strdup(name));
    g_ptr_array_add(card->cells, g_strdup(value));
}

static void add_features(Card *card, const Dataset *dataset, const double *values, int digits)
{
    size_t features = dataset->values.columns;
    size_t shown = features <= MOST_FEATURES + 1 ? features : MOST_FEATURES;
    for (size_t i = 0; i < shown; i++)
        add_line(card, dataset_feature_name(dataset, i),
                 isnan(values[i]) ? "missing" : text_number(values[i], digits).text);
    if (shown < features)
        add_line(card, "more features", text_count(features - shown).text);
}

// Beside the pointer, on whichever side has room.
static Rect place(const Canvas *canvas, Point pointer, float width, float height)
{
    Rect bounds = rect_inset(canvas_bounds(canvas), px(canvas, 8));
    float offset = px(canvas, OFFSET);
    bool fits_right = pointer.x + offset + width <= bounds.x + bounds.width;
    float y = fminf(pointer.y - offset, bounds.y + bounds.height - height);
    return (Rect){fits_right ? pointer.x + offset : pointer.x - offset - width, fmaxf(y, bounds.y),
                  width, height};
}

// Draws the card and frees what it holds.
static void finish(const Canvas *canvas, Card *card, Point pointer)
{
    TextStyle name = canvas_note(canvas, ALIGN_LEFT);
    TextStyle value = canvas_note(canvas, ALIGN_RIGHT);
    TextStyle title = canvas_strong(canvas, ALIGN_LEFT);
    name.max_width = value.max_width = px(canvas, WIDEST_CELL);
    name.keeps_end = value.keeps_end = true;
    title.max_width = 2 * name.max_width;
    value.colour = title.colour;

    char **cells = (char **)card->cells->pdata;
    float width = font_width(card->title, title) + px(canvas, LINE);
    float height = px(canvas, LINE + 4);
    for (guint i = 0; i < card->cells->len; i += 2) {
        height += px(canvas, cells[i] ? LINE : RULE);
        if (cells[i])
            width = fmaxf(width, font_width(cells[i], name) + px(canvas, COLUMN_GAP) +
                                     font_width(cells[i + 1], value));
    }

    float padding = px(canvas, PADDING);
    Rect rect = place(canvas, pointer, width + 2 * padding, height + 2 * padding);
    canvas_card(canvas, rect);
    rect = rect_inset(rect, padding);
    Point at = rect_anchor(rect_cut_top(&rect, px(canvas, LINE)), ALIGN_LEFT);
    draw_disc(canvas->list, (Point){at.x + px(canvas, 6), at.y}, px(canvas, 6), card->colour);
    draw_text(canvas->list, (Point){at.x + px(canvas, LINE), at.y}, title, card->title);
    rect_cut_top(&rect, px(canvas, 4));
    for (guint i = 0; i < card->cells->len; i += 2) {
        Rect line = rect_cut_top(&rect, px(canvas, cells[i] ? LINE : RULE));
        if (!cells[i]) {
            canvas_rule(canvas, rect_anchor(line, ALIGN_LEFT), line.width, canvas->theme->grid);
            continue;
        }
        draw_text(canvas->list, rect_anchor(line, ALIGN_LEFT), name, cells[i]);
        draw_text(canvas->list, rect_anchor(line, ALIGN_RIGHT), value, cells[i + 1]);
    }
    g_free(card->title);
    g_ptr_array_unref(card->cells);
}

bool tooltip_pick_row(const Canvas *canvas, const Viewport *viewport, Point pointer, size_t *row)
{
    return viewport_pick_row(viewport, pointer, px(canvas, REACH), row);
}

RowCard row_card(size_t row, const Clustering *clustering)
{
    if (!clustering)
        return (RowCard){.row = row, .unassigned = true};
    return (RowCard){.row = row, .cluster = clustering->labels[row], .k = clustering->k};
}

void row_card_add(RowCard *card, const char *name, const char *value)
{
    g_assert(card->details < MOST_ROW_DETAILS);
    g_strlcpy(card->names[card->details].text, name, sizeof(ShortText));
    g_strlcpy(card->values[card->details++].text, value, sizeof(ShortText));
}

void tooltip_of_lines(const Canvas *canvas, Point beside, const char *title, Colour colour,
                      const char *const *cells)
{
    Card card = card_new(g_strdup(title), colour);
    for (; *cells; cells += 2)
        add_line(&card, cells[0], cells[1]);
    finish(canvas, &card, beside);
}

void tooltip_of_row(const Canvas *canvas, const Viewport *viewport, Point beside, RowCard about)
{
    size_t row = about.row;
    const Dataset *dataset = viewport->plot->space->dataset;
    const Table *table = dataset->table;
    size_t table_row = dataset_table_row(dataset, row);
    bool clustered = about.cluster < about.k;
    Card card =
        card_new(g_strdup_printf("Row %s", text_count(table_row + 1).text),
                 clustered ? theme_cluster(canvas->theme, about.cluster) : canvas->theme->faint);
    if (table->row_names) {
        g_autoptr(GString) name = g_string_new(NULL);
        table_append_row_name(table, table_row, name);
        add_line(&card, "name", name->str);
    }
    if (dataset->classes)
        add_line(&card, table->label_name,
                 dataset->classes[row] == NO_CLASS ? "none"
                                                   : table->class_names[dataset->classes[row]]);
    if (!about.unassigned)
        add_line(&card, "cluster", clustered ? text_count(about.cluster + 1).text : "noise");
    for (size_t i = 0; i < about.details; i++)
        add_line(&card, about.names[i].text, about.values[i].text);
    add_line(&card, NULL, NULL);

    // From the table, where a cell that was filled in is still missing.
    double values[MOST_FEATURES + 1];
    for (size_t i = 0; i < MIN(dataset->values.columns, G_N_ELEMENTS(values)); i++)
        values[i] = matrix_row(table->values, table_row)[dataset->features[i]];
    add_features(&card, dataset, values, VALUE_DIGITS);

    draw_ring(canvas->list, viewport_row(viewport, row), px(canvas, REACH), px(canvas, 1.6F),
              canvas->theme->ink);
    finish(canvas, &card, beside);
}

// The largest classes first.
static void add_class_mix(Card *card, const Table *table, const uint32_t *counts)
{
    g_autofree uint32_t *left = g_memdup2(counts, table->class_count * sizeof *counts);
    size_t total = 0;
    for (size_t kind = 0; kind < table->class_count; kind++)
        total += counts[kind];
    for (size_t line = 0; line < MOST_CLASSES; line++) {
        size_t largest = 0;
        for (size_t kind = 1; kind < table->class_count; kind++)
            largest = left[kind] > left[largest] ? kind : largest;
        if (left[largest] == 0)
            return;
        g_autofree char *name =
            g_strconcat(table->label_name, " ", table->class_names[largest], NULL);
        g_autofree char *share = g_strdup_printf("%s · %.0f%%", text_count(left[largest]).text,
                                                 100.0 * left[largest] / (double)total);
        add_line(card, name, share);
        left[largest] = 0;
    }
}

void tooltip_cluster(const Canvas *canvas, const Viewport *viewport, Point pointer,
                     const Clustering *clustering, size_t cluster)
{
    const Dataset *dataset = viewport->plot->space->dataset;
    Card card = card_new(g_strdup_printf("Cluster %zu", cluster + 1),
                         theme_cluster(canvas->theme, cluster));
    if (clustering)
        add_line(&card, "rows", text_count(clustering->sizes[cluster]).text);
    if (clustering && clustering->class_counts)
        add_class_mix(&card, dataset->table,
                      clustering->class_counts + cluster * dataset->table->class_count);
    if (clustering && clustering->sizes[cluster] > 0) {
        g_auto(Matrix) means = profile_means(viewport->plot->space, clustering);
        add_line(&card, NULL, NULL);
        add_features(&card, dataset, matrix_row(means, cluster), MEAN_DIGITS);
    }
    add_line(&card, NULL, NULL);
    add_line(&card, "Drag it to ask what if", "");
    finish(canvas, &card, pointer);
}

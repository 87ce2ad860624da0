// The scale of a dendrogram's heights, and the names and key of its heat map.
#include "scene/panel/legend.h"
#include "scene/tree/picture.h"

enum { TICK_SPACING = 60, TICK_ROW = 15, NAME_ROW = 35, FEATURE_GAP = 6, LONGEST_FEATURE = 14 };

static void draw_tick(const TreePicture *picture, const Dendrogram *dendrogram, double reach,
                      const char *label)
{
    const Canvas *canvas = picture->canvas;
    Rect box = dendrogram->branches;
    float x = dendrogram_x(dendrogram, reach);
    float hairline = canvas_hairline(canvas);
    TextStyle style = canvas_note(canvas, ALIGN_CENTRE);
    draw_rect(canvas->list,
              (Rect){roundf(x - hairline / 2), box.y, hairline, box.height + px(canvas, 4)}, 0,
              colour_fade(canvas->theme->grid, 0.7F));
    draw_text(canvas->list, (Point){x, box.y + box.height + px(canvas, TICK_ROW)}, style, label);
    float cut_x = dendrogram_cut_x(dendrogram, picture->cut->k, picture->cut_height);
    bool tall = box.height > 1.5F * dendrogram->area.width;
    if (tall && fabsf(x - cut_x) > px(canvas, TICK_SPACING) / 1.5F)
        draw_text(canvas->list, (Point){x, box.y - px(canvas, DENDROGRAM_LABEL_RISE)}, style,
                  label);
}

static void draw_heights(const TreePicture *picture, const Dendrogram *dendrogram)
{
    Ticks ticks = ticks_within((Range){0, dendrogram->top},
                               dendrogram->branches.width / px(picture->canvas, TICK_SPACING));
    for (int i = 0; i < ticks.count; i++)
        draw_tick(picture, dendrogram, ticks.places[i], ticks.labels[i].text);
}

// 1, 2, 5, 10 and so on from the right, or only the powers of ten where those would crowd.
static void draw_clusters_left(const TreePicture *picture, const Dendrogram *dendrogram)
{
    static const size_t steps[] = {1, 2, 5};
    const Canvas *canvas = picture->canvas;
    size_t rows = picture->tree->rows;
    float widest = font_width(text_count(rows).text, canvas_note(canvas, ALIGN_CENTRE));
    double spacing = (widest + px(canvas, 12)) / dendrogram->branches.width * dendrogram->top;
    size_t kinds = spacing < log(2) ? G_N_ELEMENTS(steps) : 1;
    size_t stride = spacing < log(10) ? 10 : 100;
    for (size_t power = 1; power <= rows; power *= stride) {
        for (size_t i = 0; i < kinds && steps[i] * power <= rows; i++) {
            double reach = log((double)rows / (double)(steps[i] * power));
            if (reach <= dendrogram->top)
                draw_tick(picture, dendrogram, reach, text_count(steps[i] * power).text);
        }
    }
}

static void draw_feature_names(const TreePicture *picture, const Dendrogram *dendrogram)
{
    const Dataset *dataset = picture->outline->space->dataset;
    size_t count = dataset->values.columns;
    const char *names[MOST_NAMED_FEATURES];
    for (size_t i = 0; i < count; i++)
        names[i] = dataset_feature_name(dataset, i);
    g_auto(GStrv) texts = text_shorten(names, count, LONGEST_FEATURE);

    Rect heat = dendrogram->heat;
    float top = heat.y + heat.height + px(picture->canvas, FEATURE_GAP);
    TextStyle style = canvas_body(picture->canvas, ALIGN_RIGHT);
    style.size = dendrogram->feature_text_size;
    style.upright = style.keeps_end = true;
    style.max_width = dendrogram->area.y + dendrogram->area.height - top;
    for (size_t i = 0; i < count; i++)
        draw_text(picture->canvas->list,
                  (Point){roundf(heat.x + heat.width * ((float)i + 0.5F) / (float)count), top},
                  style, texts[i]);
}

static void draw_heat_words(const TreePicture *picture, const Dendrogram *dendrogram)
{
    const Canvas *canvas = picture->canvas;
    Rect heat = dendrogram->heat;
    // It ends short of the branches, above which the cut has its label.
    float left = fminf(heat.x, heat.x + heat.width - px(canvas, 170));
    Rect line = {left, heat.y - px(canvas, DENDROGRAM_LABEL_RISE), heat.width, 0};
    heat_draw_key(canvas, &line, "−2", "+2 sd");
    if (dendrogram->feature_text_size > 0) {
        draw_feature_names(picture, dendrogram);
        return;
    }
    size_t count = picture->outline->space->transformed.columns;
    TextStyle style = canvas_note(canvas, ALIGN_CENTRE);
    style.max_width = heat.width;
    draw_textf(canvas->list,
               (Point){rect_middle(heat).x, heat.y + heat.height + px(canvas, TICK_ROW)}, style,
               "%s features%s", text_count(count).text,
               count > MOST_NAMED_FEATURES ? ", sorted by likeness" : "");
}

void tree_draw_axes(const TreePicture *picture)
{
    const Dendrogram *dendrogram = &picture->dendrogram;
    const Canvas *canvas = picture->canvas;
    bool by_order = picture->outline->by_order;
    (by_order ? draw_clusters_left : draw_heights)(picture, dendrogram);

    Rect box = dendrogram->branches;
    float bottom = box.y + box.height;
    canvas_rule(canvas, (Point){box.x, bottom + canvas_hairline(canvas) / 2}, box.width,
                canvas->theme->grid);
    TextStyle style = canvas_note(canvas, ALIGN_CENTRE);
    style.colour = canvas->theme->ink;
    draw_text(canvas->list, (Point){rect_middle(box).x, bottom + px(canvas, NAME_ROW)}, style,
              by_order ? "Clusters left" : "Height (distance when merged)");
    if (!rect_is_empty(dendrogram->heat))
        draw_heat_words(picture, dendrogram);
}

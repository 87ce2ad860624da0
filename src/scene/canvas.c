#include "scene/canvas.h"

#include <math.h>

float canvas_scale(float width, float height)
{
    static const float legible = 0.7F; // small text is then 10 pixels
    float fit = fminf(width / 1280, height / 720);
    return fmaxf(fit, fminf(legible, 2 * legible * fit));
}

Canvas canvas_begin(DrawList *list, int width, int height, ThemeKind theme)
{
    Canvas canvas = {.list = list,
                     .theme = theme_get(theme),
                     .scale = canvas_scale((float)width, (float)height)};
    draw_list_begin(list, width, height, canvas.theme->background);
    return canvas;
}

Canvas canvas_for_view(const Canvas *canvas, const View *view, Rect area, bool reflows)
{
    enum { NARROW_WIDTH = 800, NARROW_HEIGHT = 1100 };
    float scale = canvas_scale(area.width, area.height);
    if (reflows && rect_is_narrow(area))
        scale = fmaxf(scale, fminf(area.width / NARROW_WIDTH, area.height / NARROW_HEIGHT));
    return (Canvas){.list = canvas->list,
                    .theme = canvas->theme,
                    .scale = view->text_size > 0 ? scale * (float)view->text_size : scale,
                    .view = *view,
                    .probe = canvas->probe};
}

char *canvas_printf(const Canvas *canvas, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return draw_list_keep(canvas->list, text, g_free);
}

void canvas_offer(const Canvas *canvas, Rect rect, size_t part)
{
    if (canvas->probe && rect_contains(rect, canvas->probe->at))
        canvas->probe->part = part + 1;
}

TextStyle canvas_note(const Canvas *canvas, Align align)
{
    return (TextStyle){
        .size = px(canvas, TEXT_SMALL), .colour = canvas->theme->muted, .align = align};
}

TextStyle canvas_body(const Canvas *canvas, Align align)
{
    return (TextStyle){.size = px(canvas, TEXT_BODY), .colour = canvas->theme->ink, .align = align};
}

TextStyle canvas_strong(const Canvas *canvas, Align align)
{
    TextStyle style = canvas_body(canvas, align);
    style.bold = true;
    return style;
}

void canvas_text(const Canvas *canvas, Rect rect, TextStyle style, const char *text)
{
    style.max_width = fmaxf(rect.width, 1);
    draw_text(canvas->list, rect_anchor(rect, style.align), style, text);
}

void canvas_header(const Canvas *canvas, Rect line, const char *title, TextStyle aside,
                   const char *text)
{
    TextStyle strong = canvas_strong(canvas, ALIGN_LEFT);
    float room = line.width - (*text ? px(canvas, 8) : 0);
    strong.max_width = fmaxf(fmaxf(room - font_width(text, aside), room / 2), 1);
    aside.max_width = fmaxf(room - font_width(title, strong) + 1, 1);
    draw_text(canvas->list, rect_anchor(line, ALIGN_LEFT), strong, title);
    draw_text(canvas->list, rect_anchor(line, ALIGN_RIGHT), aside, text);
}

ShortText text_with_minus(ShortText number)
{
    return number.text[0] == '-' ? text_short("−%s", number.text + 1) : number;
}

void canvas_rule(const Canvas *canvas, Point left, float width, Colour colour)
{
    float thickness = canvas_hairline(canvas);
    draw_rect(canvas->list, (Rect){left.x, roundf(left.y - thickness / 2), width, thickness}, 0,
              colour);
}

void canvas_badge(const Canvas *canvas, Point at, float radius, Colour colour, size_t number)
{
    draw_disc(canvas->list, at, radius, colour);
    if (number == 0)
        return;
    Colour seen = colour_over(canvas->theme->background, colour);
    float luma = 0.3F * (float)seen.red + 0.59F * (float)seen.green + 0.11F * (float)seen.blue;
    TextStyle style = canvas_strong(canvas, ALIGN_CENTRE);
    // Whole sizes keep the set of glyphs small while the disc changes in a film.
    style.size = roundf(radius * (number < 10 ? 1.3F : number < 100 ? 1.15F : 0.9F));
    style.colour = theme_get(luma > 145 ? THEME_LIGHT : THEME_DARK)->ink;
    style.colour.alpha = (uint8_t)MIN(3 * colour.alpha, 255); // a faded one can still be read
    draw_textf(canvas->list, at, style, "%zu", number);
}

void canvas_card(const Canvas *canvas, Rect rect)
{
    enum { CORNER = 9 };
    rect = (Rect){roundf(rect.x), roundf(rect.y), roundf(rect.width), roundf(rect.height)};
    float hair = canvas_hairline(canvas);
    for (int spread = 2; spread <= 6; spread += 2) {
        Rect shadow = rect_inset(rect, -px(canvas, (float)spread));
        shadow.y += px(canvas, 2);
        draw_rect(canvas->list, shadow, px(canvas, (float)(CORNER + spread)), (Colour){0, 0, 0, 7});
    }
    draw_rect(canvas->list, rect, px(canvas, CORNER), canvas->theme->grid);
    draw_rect(canvas->list, rect_inset(rect, hair), px(canvas, CORNER) - hair,
              canvas->theme->background);
}

Rect rect_cut_top(Rect *rect, float height)
{
    rect->y += height;
    rect->height -= height;
    return (Rect){rect->x, rect->y - height, rect->width, height};
}

Rect rect_cut_bottom(Rect *rect, float height)
{
    rect->height -= height;
    return (Rect){rect->x, rect->y + rect->height, rect->width, height};
}

Rect rect_cut_left(Rect *rect, float width)
{
    rect->x += width;
    rect->width -= width;
    return (Rect){rect->x - width, rect->y, width, rect->height};
}

Rect rect_cut_right(Rect *rect, float width)
{
    rect->width -= width;
    return (Rect){rect->x + rect->width, rect->y, width, rect->height};
}

void rect_cut_sides(Rect *rect, float width)
{
    rect->x += width;
    rect->width -= 2 * width;
}

Rect rect_column(Rect rect, size_t index, size_t count, float gap)
{
    float pitch = (rect.width + gap) / (float)count;
    return (Rect){rect.x + pitch * (float)index, rect.y, pitch - gap, rect.height};
}

Rect rect_row(Rect rect, size_t index, size_t count, float gap)
{
    float pitch = (rect.height + gap) / (float)count;
    return (Rect){rect.x, rect.y + pitch * (float)index, rect.width, pitch - gap};
}

Point rect_anchor(Rect rect, Align align)
{
    return (Point){rect.x + align_share(align) * rect.width, roundf(rect.y + rect.height / 2)};
}

float ease(float value, float from, float to)
{
    float part = CLAMP((value - from) / (to - from), 0, 1);
    return part * part * (3 - 2 * part);
}

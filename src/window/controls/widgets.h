// The parts that the window's controls are made of. Drawing one also lays out its hotspot.
#pragma once

#include "window/app.h"

// A label after the key that does the same. `key` may be empty.
typedef struct {
    const char *key;
    const char *label;
    Action action;
    int argument;
} Button;

// A click outside it is Esc.
void widget_card(const Canvas *canvas, App *app, Rect card);

// Dims the window, and returns the inside of such a card in its middle.
Rect widget_dialog(const Canvas *canvas, App *app, float width, float height);

// The window's canvas, shrunk until a dialog of this size fits.
Canvas widget_dialog_canvas(const Canvas *canvas, float width, float height);

// The ground of a row of controls, with a rule below. It takes the clicks that they do not.
void widget_band(const Canvas *canvas, App *app, Rect area);

// The ground of a button or a field.
void widget_plate(const Canvas *canvas, Rect rect, bool active);

// Tints what is chosen, or what the keys have reached.
void widget_select(const Canvas *canvas, Rect rect);
void widget_tick(const Canvas *canvas, Point at);

TextStyle widget_text(const Canvas *canvas, Align align);
void widget_label(const Canvas *canvas, Rect rect, const char *text);

// A name or a path, which keeps its end if it is too long.
void widget_name(const Canvas *canvas, Rect line, Colour colour, const char *name);

// Makes the hotspot clickable, and tints it while the pointer is over it.
void widget_hotspot(const Canvas *canvas, App *app, Hotspot hotspot);

float widget_button_width(const Canvas *canvas, const Button *button);
void widget_button(const Canvas *canvas, App *app, const Button *button, Rect rect);

// Outlined buttons at the right end of `row`. Returns what is left of it.
Rect widget_choices(const Canvas *canvas, App *app, const Button *buttons, size_t count, Rect row);

// The parts that the window's controls are made of. Drawing one also lays out its hotspot.
#pragma once

#include "window/app.h"

enum { WIDGET_GAP = 8 }; // in units

typedef struct {
    const char *key; // that does the same, before the label; may be NULL
    const char *label;
    Action action;
    int argument;
    const char *value; // of a menu: the present choice, after the label; may be NULL
    bool active;
} Button;

// Fills `rect`.
void widget_button(const Canvas *canvas, App *app, Button button, Rect rect);

// At the left or the right of `row`, off which it takes its room and a gap. Returns where it is. A
// canvas without a list only measures.
Rect widget_add(const Canvas *canvas, App *app, Button button, Rect *row, Align side);

// Buttons at the right, up to an entry of zeros.
void widget_choices(const Canvas *canvas, App *app, const Button *buttons, Rect *row);

// A click outside it is Esc.
void widget_card(const Canvas *canvas, App *app, Rect card);

// Dims the window, and returns the inside of such a card in its middle. The canvas shrinks until
// that fits.
Rect widget_dialog(Canvas *canvas, App *app, float width, float height);

// The ground of a row of controls, with a rule below. It takes the clicks that they do not.
void widget_band(const Canvas *canvas, App *app, Rect area);

// The ground of a button or a field.
void widget_plate(const Canvas *canvas, Rect rect, bool active);

// Tints what is chosen, or what the keys have reached.
void widget_select(const Canvas *canvas, Rect rect);
void widget_tick(const Canvas *canvas, Point at);

// Small, and in ink. Too long, it keeps its end, as a name or a path should.
TextStyle widget_text(const Canvas *canvas, Align align, bool bold);

// Makes `rect` clickable, over all that was before. With no action, it only takes the click.
void widget_hotspot(App *app, Rect rect, Action action, int argument);

// The last that was laid there, or zeros.
Hotspot widget_under_pointer(const App *app);

// Shows what a click would reach, once all is drawn.
void widget_tint(const Canvas *canvas, const App *app);

// The few controls that the window's chrome is made of. Drawing one also lays out its hotspot.
#pragma once

#include "window/app.h"

// A raised panel.
void widget_card(const Stage *stage, Rect rect);

// Dims the window, and returns the inside of a card in its middle. A click outside is Esc.
Rect widget_dialog(const Stage *stage, App *app, float width, float height);

// Makes the hotspot clickable, and tints it while the pointer is over it.
void widget_hotspot(const Stage *stage, App *app, Hotspot hotspot);

// A label after the key that does the same. `key` may be empty.
typedef struct {
    const char *key;
    const char *label;
    Action action;
    int argument;
} Button;

float widget_button_width(const Stage *stage, const Button *button);

// Takes its room off the left of `row`.
void widget_button(const Stage *stage, App *app, const Button *button, Rect *row);

// Outlined buttons at the right end of `row`.
void widget_choices(const Stage *stage, App *app, const Button *buttons, size_t count, Rect row);

// Breaks `text` at spaces into at most `most` lines, of which the last may be too long.
GStrv widget_wrap(const char *text, TextStyle style, float width, size_t most);

// The whole picture of the window: the page, and all that lies around and over it.
#pragma once

#include "window/app.h"

// Begins `list`. It also lays out the app's hotspots and timeline, for the next click.
void controls_draw(App *app, DrawList *list);

// For the title bar, from the list that controls_draw has filled. The caller frees it.
char *controls_title(const App *app, const DrawList *list);

// Below the page: play, the timeline, the page's own buttons, and the View and Export menus.
void bar_draw(const Canvas *canvas, App *app, Rect area);

// Above the page: what is clustered and how, and a tab for each page.
void strip_draw(const Canvas *canvas, App *app, Rect area);

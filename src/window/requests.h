// Asking for a study, putting it on screen when it is ready, and going back.
#pragma once

#include "window/app.h"

// Asks for the first study. Clearing cancels all of them, and waits.
void requests_init(App *app);
void requests_clear(App *app);

// Shows the study asked for once it is ready, or else its error.
void requests_poll(App *app);

// The recipe that a change should start from: the newest asked for. The caller clears it.
Recipe app_recipe(const App *app);
Page app_page(const App *app);

// Drops what belonged to one particular run: its start, moves by hand, and the search.
void app_forget_start(const App *app, Recipe *recipe);

// Starts a study, to be shown from its beginning unless the caller changes the sheet returned.
Sheet *app_request(App *app, const Recipe *recipe, Page page);
void app_cancel_request(App *app);
void app_open_file(App *app, const char *path);
void app_undo(App *app);

// Brings back a page as it was left, if it still shows the same data.
bool app_unpark(App *app, Page page);

// Asking for an analysis, and putting it on screen when it is ready.
#pragma once

#include "window/app.h"

// Asks for the first analysis. Clearing cancels all of them, and waits.
void navigation_init(App *app);
void navigation_clear(App *app);

// Shows the analysis asked for once it is ready, or else its error.
void navigation_poll(App *app);

// What a change should start from: the newest asked for. The caller clears the recipe.
Recipe navigation_recipe(const App *app);
Recipe navigation_recipe_with_k(const App *app); // even where the page has chosen k itself
PageId navigation_page(const App *app);
size_t navigation_k(const App *app);

// Whether another k only cuts the scene on screen somewhere else.
bool navigation_cuts(const App *app);

// Drops what belonged to one particular run: its start, moves by hand, and the search.
void navigation_forget_start(const App *app, Recipe *recipe);

// Starts an analysis, to be shown from its beginning unless the caller changes the frame returned.
Frame *navigation_request(App *app, const Recipe *recipe, PageId page);

// The same for a change to the run that leaves the data alone: the old curves stay in sight.
Frame *navigation_branch(App *app, const Recipe *recipe);

// The same for a change to the page as it is, which is shown paused at `playhead`.
void navigation_revise(App *app, const Recipe *recipe, double playhead);

// Starts the page again after a change to how the rows are prepared, and forgets the recipe's
// start.
void navigation_prepare_anew(App *app, Recipe *recipe);

void navigation_cancel_request(App *app);

// Takes over the table of `source`. A `k` of 0 leaves k as it is, or to a page that chooses it.
void navigation_open(App *app, Source source, size_t k);
void navigation_open_file(App *app, const char *path);

// Goes to a page, which comes back as it was left if it still shows the same data.
void navigation_turn(App *app, PageId page);

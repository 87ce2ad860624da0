// Asking for an analysis, and putting it on screen when it is ready.
#pragma once

#include "window/app.h"

// Asks for the first analysis.
void navigation_begin(App *app);

// Shows the analysis asked for once it is ready, or else its error.
void navigation_poll(App *app);

// What a change should start from: the newest asked for. The caller clears the recipe.
Recipe navigation_recipe(const App *app);
PageId navigation_page(const App *app);

// The MethodUses that the page heeds.
unsigned navigation_uses(const App *app);

// Whether another k only cuts the scene on screen somewhere else.
bool navigation_cuts(const App *app);

// Drops what belonged to one particular run: its start, moves by hand, and the search.
void navigation_forget_start(const App *app, Recipe *recipe);

// Changes the recipe, as one step of undo. The page is shown from its beginning, unless the caller
// changes the frame returned.
Frame *navigation_request(App *app, const Recipe *recipe, PageId page);

// The same, on the page that is open. The others below stay on it too.
Frame *navigation_change(App *app, const Recipe *recipe);

// For a change that leaves the data alone: the old curves stay in sight.
Frame *navigation_branch(App *app, const Recipe *recipe);

// For a change that is shown paused at `playhead`.
void navigation_revise(App *app, const Recipe *recipe, double playhead);

// For a change to how the rows are prepared, which forgets the recipe's start.
void navigation_prepare_anew(App *app, Recipe *recipe);

// Changes to the recipe that is chosen from this one, and shows its result.
void navigation_choose(App *app, const Recipe *open);

void navigation_cancel_request(App *app);
void navigation_forget_parked(App *app);

// Shows the same recipe on another page, which comes back as it was left if it can.
void navigation_turn(App *app, PageId page);

// The earlier runs, which act_undo asks for again.
#pragma once

#include "window/app.h"

GArray *undo_list_new(void);
void undo_remember(App *app, const PageState *state);

// Drops the runs on a table that is no longer shown, if keeping it would hold much memory.
void undo_forget_if_large(App *app, const Table *table);

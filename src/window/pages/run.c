// The page on which the recipe's own method runs.
#include "window/page.h"

const Page run_page = {.title = "Run", .undoable = true, .paints = true};

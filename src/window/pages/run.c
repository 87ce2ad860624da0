// The page on which the recipe's own method runs.
#include "window/actions.h"

static const Button buttons[] = {
    {.key = "↓", .label = "k − 1", .action = act_change_k, .argument = -1},
    {.key = "↑", .label = "k + 1", .action = act_change_k, .argument = 1},
    {.key = "R", .label = "reseed", .action = act_change_seed, .argument = 1},
    {.key = "F", .label = "features", .action = act_pick_features},
    {.key = "B", .label = "better?", .action = act_search},
    {.key = "U", .label = "undo", .action = act_undo},
    {.key = "K", .label = "which k?", .action = act_page, .argument = PAGE_SWEEP},
    {.key = "T", .label = "tree", .action = act_page, .argument = PAGE_TREE},
    {0},
};

const Page run_page = {.title = "Run", .undoable = true, .buttons = buttons};

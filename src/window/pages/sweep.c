// The page that asks which k.
#include "window/actions.h"

static const Button buttons[] = {
    {.key = "F", .label = "features", .action = act_pick_features},
    {.key = "K", .label = "back", .action = act_page, .argument = PAGE_SWEEP},
    {.key = "T", .label = "tree", .action = act_page, .argument = PAGE_TREE},
    {0},
};

const Page sweep_page = {
    .title = "Which k",
    .method = &sweep_method,
    .hint = "Click a plot to open that k",
    .buttons = buttons,
};

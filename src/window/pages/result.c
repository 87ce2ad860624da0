// The page of the best clustering, explained.
#include "window/actions.h"

static const Button buttons[] = {
    {.key = "F", .label = "features", .action = act_pick_features},
    {0},
};

const Page result_page = {.method = &solution_method, .buttons = buttons};

// The page of the best clustering, explained.
#include "window/actions.h"

// It answers as `kreel cluster` does, and not by the textbook's procedure.
static void adapt(Recipe *recipe)
{
    recipe->space.kind = SPACE_FULL;
    if (recipe->space.scale == SCALE_Z && log_list_is_none(recipe->space.log))
        recipe->space.log = "auto";
    recipe->options.k = 0;
    recipe->options.height = NAN;
}

static const Button buttons[] = {
    {.key = "/", .label = "find a row", .action = act_find_row},
    {.key = "Shift S", .label = "save the table", .action = act_save, .argument = SAVE_TABLE},
    {0},
};

const Page result_page = {
    .title = "Result",
    .task = &result_task,
    .chooses_k = true,
    .saves_table = true,
    .adapt = adapt,
    .hint = "Point at a row to see it, and click a column to single out its cluster",
    .buttons = buttons,
};

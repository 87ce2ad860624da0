#include "window/page.h"

const Page *const pages[PAGE_COUNT] = {
    [PAGE_RUN] = &run_page,       [PAGE_TREE] = &tree_page,       [PAGE_SWEEP] = &sweep_page,
    [PAGE_RESULT] = &result_page, [PAGE_COMPARE] = &compare_page,
};

void page_state_clear(PageState *state)
{
    g_clear_pointer(&state->computation, computation_abandon);
    frame_clear(&state->frame);
}

// The page that asks which k.
#include "window/page.h"

const Page sweep_page = {
    .title = "Which k",
    .task = &sweep_task,
    .hint = "Click a plot to open that k",
};

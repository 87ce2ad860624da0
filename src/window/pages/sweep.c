// The page that asks which k.
#include "window/page.h"

const Page sweep_page = {
    .title = "Which k",
    .method = &sweep_method,
    .hint = "Click a plot to open that k",
};

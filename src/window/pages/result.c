// The page of the best clustering, explained.
#include "window/page.h"

const Page result_page = {.method = &solution_method};

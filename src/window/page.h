// The window's pages. Each has a file under pages/, and a row in the table.
#pragma once

#include "window/computation.h"

typedef struct App App;

typedef void (*Action)(App *app, int argument);

// A label after the key that does the same. `key` may be empty.
typedef struct {
    const char *key;
    const char *label;
    Action action;
    int argument;
} Button;

// In the order of their tabs.
typedef enum { PAGE_RUN, PAGE_RESULT, PAGE_COMPARE, PAGE_SWEEP, PAGE_TREE, PAGE_COUNT } PageId;

typedef struct {
    const char *title;             // of its tab
    const Method *method;          // that it shows; NULL for the recipe's own
    const Task *task;              // that it does; may be NULL
    bool undoable;                 // what it showed before can be brought back
    bool chooses_k;                // if none is set; setting one stays on this page
    bool follows_k;                // it is made again for a k that was chosen since it was left
    bool paints;                   // rows can be painted on it
    bool saves_table;              // with its clusters
    void (*adapt)(Recipe *recipe); // makes a recipe the page's own; may be NULL
    const char *hint;              // stands in for the timeline, under a still
    const Button *buttons;         // its own in the bar, up to an entry of zeros; may be NULL
} Page;

extern const Page run_page, tree_page, sweep_page, result_page, compare_page;
extern const Page *const pages[PAGE_COUNT];

static inline const Method *page_method(PageId page, const Recipe *recipe)
{
    return pages[page]->method ? pages[page]->method : recipe->method;
}

// A page as it stands.
typedef struct {
    PageId page;
    Computation *computation; // NULL when there is nothing to show
    Frame frame;              // has a scene once it is shown
    bool came_from_run;       // by turning pages alone, with no setting changed
} PageState;

// Stops any work left. The view stays.
void page_state_clear(PageState *state);

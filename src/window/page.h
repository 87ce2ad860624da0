// What differs between the window's three pages: k-means, the tree and the sweep.
#pragma once

#include "window/study.h"

// A page as it stands: all that its picture depends on.
typedef struct {
    Study *study; // NULL when there is nothing to show
    View view;
    double playhead;  // in iterations or merges
    Run *earlier;     // k-means: the run before the last change, or NULL
    size_t cut;       // tree: the number of clusters
    LeafRange leaves; // tree: the part of the dendrogram in sight
} Sheet;

Sheet sheet_copy(const Sheet *sheet);
void sheet_clear(Sheet *sheet);

// The number of the iteration or merge on show.
size_t sheet_step(const Sheet *sheet);

typedef struct App App;

// A page of length 0 has no time and no single plot, and leaves out `settle`, `played` and `lens`.
typedef struct {
    double start; // the least playhead that stepping reaches

    // Settles a sheet that is about to be shown for the first time.
    void (*settle)(Sheet *sheet, bool playing);

    // In playhead units. It grows while a run is being computed.
    size_t (*length)(const Sheet *sheet);

    // Where the playhead is after this many seconds of playing.
    double (*played)(const Sheet *sheet, double seconds);

    // `app` is NULL for a saved picture, and otherwise adds what the mouse is doing.
    void (*draw)(const Stage *stage, const Sheet *sheet, const App *app, Rect area);
    ShortText (*title)(const Sheet *sheet);

    // A press at `at`: sets app->grip if something is taken hold of, and else the camera is.
    void (*press)(App *app, Point at, bool panning);

    Lens (*lens)(const Stage *stage, const Sheet *sheet, Rect area);

    // What E exports. Any thread may call it.
    Film *(*film)(const Sheet *sheet, FilmFormat format, GError **error);
    char *(*file_name)(const Sheet *sheet);
} PageKind;

extern const PageKind kmeans_page, tree_page, sweep_page;

const PageKind *page_kind(const Sheet *sheet);

// The tree page's own gestures. The wheel returns whether `at` was over the dendrogram.
void tree_page_drag(App *app, Point to);
bool tree_page_wheel(App *app, Point at, float factor);

// Changing the rows of a flat plot by hand. Each change makes a new table, and so a new recipe: no
// file is touched, and undo needs nothing of its own.
#pragma once

#include "window/app.h"

enum { PAINT_AXES = 2, MOST_PAINTED_ROWS = 20000 };
enum { BRUSH_RADIUS = 26 }; // in units

typedef enum { TOOL_POINT, TOOL_SPRAY, TOOL_ERASE, TOOL_MOVE, TOOL_CENTRES, TOOL_COUNT } Tool;

typedef struct {
    double values[PAINT_AXES];
    int32_t class;
} PaintedRow;

struct Painting {
    Tool tool;
    Plot *axes;        // a plot without rows, whose axes every run keeps meanwhile
    Recipe origin;     // that it began on; zeros for an empty plot
    const char *title; // of its tables, and of no other painting's; NULL until it makes one
    Dataset *named;    // whose names of features and classes the rows have

    GArray *rows; // of PaintedRow
    bool changed; // since they were last made a table
    Table *made;  // that table
    Table *seen;  // the one that was on screen at the last look
    bool blank;   // the rows are too few to cluster, and are drawn in place of the page

    // A stroke may ask for many runs, and is one step of undo.
    unsigned stroke, asked_stroke, shown_stroke;
    size_t held;    // the row that is being moved
    bool placing;   // a centre has been placed since the tool was taken up
    double sprayed; // when the spray last added a point, in the app's time
    GRand *random;
};

// painting.c

void painting_free(Painting *painting);

// Follows the page, and asks for the run of rows that have changed.
void painting_poll(App *app);

// The axes that the run of this recipe must keep, or NULL.
Plot *painting_axes(const App *app, const Recipe *recipe);

// Brings back erased rows, or takes the last one off the blank plot, or else leaves that.
void painting_undo_blank(App *app);

// How many more rows it takes to cluster them.
size_t painting_rows_lacking(const App *app);

static inline bool painting_is_blank(const App *app)
{
    return app->painting && app->painting->blank;
}

// Whether all the centres are placed by hand before the first iteration. Drags may follow.
bool start_is_placed(const MethodOptions *options);

// unsaved.c. A painting that is not saved stays in the Data menu, as its last stroke left it,
// whatever else is opened, changed or undone. So only quitting can lose it, and that asks first.

GArray *unsaved_new(void);
void unsaved_keep(App *app, const Recipe *recipe);
void unsaved_forget(App *app, const Table *table);

static inline const Table *unsaved_table(const App *app, guint index)
{
    return g_array_index(app->unsaved, Recipe, index).source.table;
}

// tools.c

// Whether the tool takes the press. Drags follow only one that it has taken.
bool tool_press(App *app, Point at);
void tool_drag(App *app, Point from, Point to);

// The spray goes on while the pointer rests.
void tool_linger(App *app);

Point painted_row_pixel(const Viewport *viewport, const PaintedRow *row);

// draw.c

Viewport painting_viewport(const App *app);
void painting_draw_tools(const Canvas *canvas, App *app, Rect area);
void painting_draw_blank(const Canvas *canvas, const App *app, Rect area);
void painting_draw_brush(const Canvas *canvas, const App *app);

// Small plots of the same rows, side by side in a grid.
#pragma once

#include "scene/scene.h"

// What a page of them says. Its caption has room for a line more than a step's.
typedef struct {
    const char *title, *method; // as for heading_describe
    const char *lead, *sentence;
    const char *remark; // holds for all the plots, as axes_remarks do; may be NULL
} TilePage;

// Returns the room that the words leave.
Rect tile_page_draw(const Canvas *canvas, const Plot *plot, const TilePage *page, Rect area);

typedef struct {
    Rect area;
    size_t count, columns, rows;
    size_t hovered; // the count if the pointer is on none
} TileGrid;

// With the columns that make the plots largest.
TileGrid tile_grid_new(const Canvas *canvas, const Frame *frame, Rect area, size_t count);

typedef struct {
    const char *title;
    const char *note;     // at the top right, if there is room; may be NULL
    const char *footnote; // at the bottom left; may be NULL
    bool favoured;
    bool opens; // a press on it asks for the scene's run_of_tile
} Tile;

// Draws the border and the words, and gives the room for the plot.
Rect tile_draw(const Canvas *canvas, const TileGrid *grid, size_t index, const Tile *tile);

// Of the view's camera, only the angles count. The rows fill the room, unless the box is `turning`,
// when that would make it swell and shrink.
Viewport tile_viewport(const Canvas *canvas, const Plot *plot, Rect room, bool turning);

// For marks_centres.
float tile_centre_size(const Canvas *canvas, const Viewport *viewport);

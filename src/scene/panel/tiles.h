// Small plots of the same rows, side by side in a grid.
#pragma once

#include "scene/plot/viewport.h"

enum { TILE_GAP = 5 };

typedef struct {
    Rect area;
    size_t count, columns, rows;
} TileGrid;

typedef struct {
    const char *title;
    const char *note;     // at the top right, if there is room; may be NULL
    const char *footnote; // at the bottom left; may be NULL
    bool favoured;
    bool hovered;
} Tile;

// A page of them. Its caption has room for a line more than a step's.
typedef struct {
    Rect heading, body, remarks, caption;
} TilePage;

TilePage tile_page_lay_out(const Canvas *canvas, Rect area);

// With the columns that make the plots largest.
TileGrid tile_grid_new(Rect area, size_t count);
Rect tile_grid_rect(const Canvas *canvas, const TileGrid *grid, size_t index);

// The count if no tile is there.
size_t tile_grid_pick(const Canvas *canvas, const TileGrid *grid, Point point);

// Draws the border and the words, and gives the room for the plot.
Rect tile_draw(const Canvas *canvas, const Tile *tile, Rect rect);

// Of the camera, only the angles count. The rows fill the room, unless the box is `turning`, when
// that would make it swell and shrink.
Viewport tile_viewport(const Canvas *canvas, const Plot *plot, Rect room, Camera camera,
                       bool turning);

// For marks_centres.
float tile_centre_size(const Canvas *canvas, const Viewport *viewport);

// What holds for all the plots is said once, under them: `first`, which may be NULL, and then
// axes_remarks.
void tile_remarks_draw(const Canvas *canvas, const Plot *plot, Camera camera, const char *first,
                       Rect area);

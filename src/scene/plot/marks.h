// What is drawn inside a plot.
#pragma once

#include "method/clustering.h"
#include "scene/plot/viewport.h"

// Whether rows have the colours of their true classes.
static inline bool marks_by_class(const Canvas *canvas, const Plot *plot)
{
    return canvas->view.by_class && plot->classes;
}

// The rows as x's of a size that suits their number, in those colours or that of no cluster.
Cloud marks_cloud(const Canvas *canvas, const Viewport *viewport);

// Draws them, in these colours unless it is by class.
void marks_rows(const Canvas *canvas, const Viewport *viewport, CloudColours colours);

// The colour of each of k clusters and then of noise, in the list's memory. With `only` (from 1),
// the rest are faded.
Colour *marks_palette(const Canvas *canvas, size_t k, size_t only);

// Colours for a cloud, from such a palette. Noise is faint, and hides nothing. The list keeps the
// clustering alive.
CloudColours marks_cluster_colours(const Canvas *canvas, Clustering *clustering,
                                   const Colour *palette);

// Of a centre among k.
float marks_centre_radius(const Canvas *canvas, size_t k);

// Where each row of `points` is, in the list's memory.
Spot *marks_spots(const Canvas *canvas, const Plot *plot, Matrix points);

// Solid circles with their numbers, the nearer over the farther. `size` is the radius, in
// marks_centre_radius.
void marks_centres(const Canvas *canvas, const Viewport *viewport, const Spot *spots,
                   const Colour *palette, size_t k, float size);

// Just one, with any number, or with none for 0.
void marks_centre(const Canvas *canvas, const Viewport *viewport, Spot spot, Colour colour,
                  size_t number, float size);

enum { MOST_ALL_NAMED = 40 };

// Drawn last: the loading arrows if the view asks, and the rows' names in a table of at most
// MOST_ALL_NAMED. A name that finds no room near its row is left out.
void marks_labels(const Canvas *canvas, const Viewport *viewport);

// Beside a centre that is too small to hold it, or is covered.
void marks_number(const Canvas *canvas, const Viewport *viewport, Point at, float radius,
                  size_t number);

// The names of these rows, as many as find room, in this order.
void marks_names(const Canvas *canvas, const Viewport *viewport, const size_t *rows, size_t count);

// Whether regions are drawn for these centres. They would be untrue where more dimensions are
// clustered than are in sight, and very many cannot be read.
bool regions_show(const Viewport *viewport, Matrix centres);

// Shades the part of a flat plot that is nearest to each centre, and rules the borders. In a box,
// it shades the walls, and the borders are faces.
void regions_draw(const Canvas *canvas, const Viewport *viewport, Matrix centres,
                  const Colour *palette, float opacity);

// A solid in a plot's box. It may reach past the walls, and may be flat.
typedef struct {
    Spot centre;
    double shape[VIEW_AXES][VIEW_AXES]; // symmetric; its eigenvalues are the squared radii
} Ellipsoid;

// Of one `size` times as large, as it is seen in perspective. False if the eye is too close for
// that to be an ellipse.
bool ellipsoid_outline(Ellipsoid ellipsoid, double size, const Viewport *viewport,
                       Ellipse *ellipse);

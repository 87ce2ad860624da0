// Results as films, ready to export. A film takes references to what it shows. Spaces must have
// been made with a view, and runs must have ended.
#pragma once

#include "draw/film.h"
#include "method/sweep/sweep.h"
#include "method/tree/tree.h"
#include "scene/view.h"
#include "space/space.h"

Film *kmeans_film_new(Space *space, Run *run, const View *view, FilmFormat format, GError **error);

// `iteration` counts from 0, and is below run_length.
Film *kmeans_still_new(Space *space, Run *run, size_t iteration, const View *view,
                       FilmFormat format, GError **error);

// The merges, one after another. `k` is the cut that colours them; 0 lets the picture choose.
Film *tree_film_new(Space *space, Tree *tree, size_t k, const View *view, FilmFormat format,
                    GError **error);

// The dendrogram. With a width of 0, it takes the size at which its names can be read.
Film *tree_still_new(Space *space, Tree *tree, size_t k, const View *view, FilmFormat format,
                     GError **error);

Film *sweep_still_new(Space *space, Sweep *sweep, const View *view, FilmFormat format,
                      GError **error);

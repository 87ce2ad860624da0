// A sequence of pictures, each a pure function of its number. A still is a film of one frame.
#pragma once

#include "draw/list.h"

typedef struct {
    int width, height, fps;
} FilmFormat;

// One g_malloc block, which its maker may extend by embedding it as a first member.
typedef struct Film Film;
struct Film {
    FilmFormat format;
    size_t frames;
    size_t hold;  // how many of the last frames are the same picture; at least 1
    size_t stops; // of a film to step through, evenly spaced from its start, and each held as long

    // Begins `list` and draws the frame. Many threads call it at once, each for
    // a run of consecutive frames of its own.
    void (*compose)(const Film *film, size_t frame, DrawList *list);
    void (*clear)(Film *film);
};

static inline void film_free(Film *film)
{
    film->clear(film);
    g_free(film);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Film, film_free)

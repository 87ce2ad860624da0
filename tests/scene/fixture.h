// Seeded data, taken through the stages before the scene.
#pragma once

#include "../util/scratch.h"
#include "draw/item.h"
#include "scene/film.h"

typedef struct {
    size_t rows, features;
    size_t classes;   // 0 for none
    const char *stem; // of the names of features and classes
    uint32_t seed;
} Blobs;

// The path of a new CSV file in the current folder. It lasts as long as the program.
const char *blobs_write(Blobs blobs);

// The assignment's settings for that file, or for the diabetes data if it is NULL.
Recipe fixture_recipe(const char *path, size_t k);

// Computed to its end. It takes over the recipe.
Scene *fixture_scene(Recipe recipe, const Method *method);

// The same for a task, which may be NULL. The result's recipe is first chosen, as by `cluster`.
Scene *fixture_study(Recipe recipe, const Task *task, TaskOptions options);

// Of k-means with k = 1, for its plot.
Scene *fixture_plot(const char *path);

// Opened at the end of the scene, to which it holds a reference.
Frame fixture_frame(Scene *scene);

// At 1280 x 720.
DrawList *fixture_draw(const Frame *frame);

// Where a spot is in the view of its space.
void plot_spot_to_view(const Plot *plot, Spot spot, double view[VIEW_AXES]);

// Of two lists of one size.
bool same_pixels(const DrawList *a, const DrawList *b);

// The first of its kind.
const Item *find_item(const DrawList *list, ItemKind kind);

// Somewhere in `area`, a line runs to the right through these values, with the larger ones higher.
void assert_charts(const DrawList *list, Rect area, const double *values, size_t count);

// Every text in the list, a line each. The caller frees it.
char *list_words(const DrawList *list);

#define assert_says(list, phrase)                               \
    do {                                                        \
        g_autofree char *words = list_words(list);              \
        if (!strstr(words, phrase))                             \
            g_error("\"%s\" is not among:\n%s", phrase, words); \
    } while (0)

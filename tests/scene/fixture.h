// Seeded data, taken through the stages before the scene.
#pragma once

#include "../util/scratch.h"
#include "draw/list.h"
#include "recipe/recipe.h"

typedef struct {
    size_t rows, features;
    size_t classes;   // 0 for none
    const char *stem; // of the names of features and classes
    uint32_t seed;
} Blobs;

// The path of a new CSV file in the current folder. It lasts as long as the program.
const char *blobs_write(Blobs blobs);

// Of that file, or of the diabetes data for NULL.
Space *fixture_space(const char *path);

// Computed to its end.
Run *fixture_run(const Space *space, size_t k, size_t max_iterations);

// Every text in the list, a line each. The caller frees it.
char *list_words(const DrawList *list);

#define assert_says(list, phrase)                               \
    do {                                                        \
        g_autofree char *words = list_words(list);              \
        if (!strstr(words, phrase))                             \
            g_error("\"%s\" is not among:\n%s", phrase, words); \
    } while (0)

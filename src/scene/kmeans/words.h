// What a picture of k-means says.
#pragma once

#include "scene/kmeans/playhead.h"

typedef struct {
    const char *lead;
    char sentence[160];
} Caption;

// "Iteration 9    Purity = 0.70703"
ShortText kmeans_title(const Moment *moment);

// "k = 3", and the start if it is not the usual one. The caller frees it.
char *kmeans_describe(const Run *run);

// What is happening, or has just happened, in plain words.
Caption kmeans_caption(const Frame *frame, const Moment *moment);

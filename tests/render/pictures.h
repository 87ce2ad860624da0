// Pictures that the tests of every back end draw.
#pragma once

#include "render/cpu.h"

enum { CLUSTERS = 3 };

// Points with their colours, and a cloud that shows them.
typedef struct {
    float *x, *y, *z;
    uint32_t *before, *after;
    Colour palette[CLUSTERS];
    Cloud cloud;
} Sample;

// Three overlapping heaps, in which one point in fifty changes cluster. The view is square on: x
// and y span `area`, and z is the depth.
Sample *sample_new(size_t count, Rect area);
void sample_free(Sample *sample);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sample, sample_free)

// Perspective, haze, grain, blending, swelling and a backdrop cluster.
void sample_use_every_effect(Sample *sample);

// On the picture, or a little off it.
Point random_place(GRand *random, const DrawList *list);

// Seeded shapes and text of every kind, some clipped, translucent or partly off the picture.
void draw_medley(DrawList *list, uint32_t seed, int count);

// Far off the picture, without size, or not numbers. None of it should show.
void draw_nonsense(DrawList *list);

float segment_distance(Point point, Point from, Point to);

// The most that a red, green or blue differs.
int pixel_difference(uint32_t a, uint32_t b);

// k-means++ at work: each row is shaded by its chance of being the next seed.
#pragma once

#include "scene/iteration/iterative.h"

// The shade is in proportion to the chance, and is full at this many times the mean chance, so that
// one far row does not leave all others pale.
enum { CHANCE_SHADES = 32, FULL_SHADE_CHANCE = 4 };

// Its subject is the scene.
extern const MemoType seed_chances;

// The scene must pick its seeds.
void seeds_shade_rows(const IterationPicture *picture, Cloud *cloud);

// From 0 to 1. Takes a pass over the rows.
double seeds_chance_of_row(const Scene *scene, size_t picked, size_t row);

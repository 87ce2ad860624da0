// Any number of x's as one primitive, so that each back end can draw millions its own way. Where
// tens of thousands are in sight, they give way to a picture of their density.
#pragma once

#include "draw/shapes.h"

#include <stddef.h>

// From a position to the picture. With p = (x, y, z, 1), a point lands on the pixel
// (across . p, down . p) / (divisor . p), and depth . p runs from -1 (near) to 1 (far).
typedef struct {
    float across[4], down[4], depth[4], divisor[4];
} Projection;

// A colour for each point. A point whose colour has alpha below 128 is a backdrop: it never hides
// one that is not.
typedef struct {
    const uint32_t *index; // into the palette, for each point; NULL gives all the first colour
    uint64_t id;           // from id_new: equal ids promise equal indices
    const Colour *palette;
    size_t palette_size;
} CloudColours;

typedef struct {
    const float *x, *y, *z; // from memory_alloc; each value is within [-1, 1]
    size_t count;
    uint64_t id; // from id_new: equal ids promise equal positions

    Projection projection;
    float radius; // from an x's middle to the end of a stroke, along either axis
    float stroke; // the width of its strokes
    float haze;   // the share of `backdrop` in the colour of the farthest point
    float grain;  // up to this much more for each x, at random, so that a crowd has texture
    Colour backdrop;

    // A point's colour is `blend` of the way from `before` to `after`. One that has an index in
    // both, and not the same, has changed: it is drawn `swell` times as large, and over the rest
    // if that is more than 1. Otherwise nearer points hide farther ones.
    CloudColours before, after;
    float blend;
    float swell;
} Cloud;

static inline float projection_row(const float row[4], const float position[3])
{
    return row[0] * position[0] + row[1] * position[1] + row[2] * position[2] + row[3];
}

static inline Point project(const Projection *projection, const float position[3])
{
    float divisor = projection_row(projection->divisor, position);
    return (Point){projection_row(projection->across, position) / divisor,
                   projection_row(projection->down, position) / divisor};
}

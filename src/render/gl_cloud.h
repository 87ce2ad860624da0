// Dense clouds on the GPU, by the method of render/density.h: one pass turns the points and adds
// them to the grid, and a second blurs and shades it.
#pragma once

#include "render/cloud_plan.h"
#include "render/gl_objects.h"

typedef struct {
    GLuint splat, spread;
    GLuint points, no_points; // vertex arrays
    GlTable before, after;
    GLuint framebuffer, sums, counts;
    int columns, rows; // that the grid has room for
    GArray *uploads;
} GlClouds;

// Destroy it even if this fails.
bool gl_clouds_init(GlClouds *clouds, GError **error);
void gl_clouds_destroy(GlClouds *clouds);

// Positions and indices are uploaded only if their ids are new.
void gl_clouds_draw(GlClouds *clouds, const CloudPlan *plan, const DrawList *list);

// Frees the uploads that this frame did not use.
void gl_clouds_end_frame(GlClouds *clouds);

// The OpenGL plumbing that figures and dense clouds share.
#pragma once

#include "render/cloud.h"
#include "util/error.h"

#include <epoxy/gl.h>

// Each sampler of the shaders has a texture unit to itself.
typedef enum {
    UNIT_ATLAS,
    UNIT_EDGES,
    UNIT_BEFORE,
    UNIT_AFTER,
    UNIT_RASTER,
    UNIT_SUMS,
    UNIT_COUNTS,
    TEXTURE_UNITS
} TextureUnit;

// From shaders/NAME.vert and shaders/NAME.frag, with its samplers set. 0 on failure.
GLuint gl_program_new(const char *name, GError **error);

void gl_texture_bind(TextureUnit unit, GLenum target, GLuint texture);

// A 2D texture for texelFetch, as yet without storage. It is left bound.
GLuint gl_texture_new(TextureUnit unit);

// An array that a shader indexes.
typedef struct {
    GLuint buffer, texture;
} GlTable;

GlTable gl_table_new(void);
void gl_table_free(GlTable table);

// Replaces its contents, and binds it.
void gl_table_fill(GlTable table, TextureUnit unit, GLenum format, const void *data, size_t size);

// Premultiplied paint over an opaque picture.
static inline void gl_blend_over(void)
{
    glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
}

// An offset into the bound buffer, in the form that OpenGL takes it.
static inline const void *gl_offset(size_t offset)
{
    return GSIZE_TO_POINTER(offset); // NOLINT(performance-no-int-to-ptr)
}

// Dense clouds on the GPU, by the method of render/density.h: one pass turns the points and adds
// them to the grid, and a second blurs and shades it.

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

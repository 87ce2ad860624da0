// The OpenGL plumbing that figures and dense clouds share.
#pragma once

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

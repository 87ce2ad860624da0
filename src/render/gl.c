#include "render/gl.h"

#include "render/painter.h"
#include "util/embedded.h"

#include <epoxy/gl.h>

enum { NEEDED_VERSION = 33, LOG_SIZE = 1024 };
enum { MOST_ERRORS = 8 }; // that a driver keeps: one of each kind

// shaders/figure.vert reads a figure as whole numbers: 4 for the box, 2, and 8 for the union.
G_STATIC_ASSERT(sizeof(Figure) == 14 * sizeof(GLint));

// Each has the texture unit of its number, and a sampler in shaders/figure.frag.
enum { TEXTURE_ATLAS, TEXTURE_RASTER, TEXTURE_EDGES, TEXTURES };

struct GlRenderer {
    Painter painter;
    GLuint program, edge_buffer;
};

bool gl_is_software(void)
{
    const char *name = (const char *)glGetString(GL_RENDERER);
    return !name ||
           g_regex_match_simple("llvmpipe|softpipe|swrast|swiftshader|software|basic render", name,
                                G_REGEX_CASELESS, 0);
}

bool gl_check(GError **error)
{
    // A lost context may report errors for ever.
    GLenum code = glGetError();
    for (int i = 0; i < MOST_ERRORS && glGetError() != GL_NO_ERROR; i++)
        continue;
    if (code == GL_CONTEXT_LOST || !glGetString(GL_VERSION) ||
        (epoxy_has_gl_extension("GL_ARB_robustness") && glGetGraphicsResetStatusARB()))
        return fail(error, "the graphics driver lost its OpenGL context");
    if (code == GL_OUT_OF_MEMORY)
        return fail(error, "the graphics driver is out of memory");
    if (code == GL_INVALID_FRAMEBUFFER_OPERATION)
        return fail(error, "the graphics driver cannot draw to a framebuffer");
    return code == GL_NO_ERROR ||
           fail(error, "the graphics driver reports OpenGL error 0x%04X", code);
}

static bool attach_shader(GLuint program, GLenum stage, const char *path, GError **error)
{
    g_autofree char *preamble = g_strdup_printf(
        "#version 330 core\nconst int FIGURE_RECT = %d, FIGURE_CAPSULE = %d, FIGURE_CROSS = %d, "
        "FIGURE_POLYGON = %d, FIGURE_BORDER = %d, FIGURE_RASTER = %d;\n",
        FIGURE_RECT, FIGURE_CAPSULE, FIGURE_CROSS, FIGURE_POLYGON, FIGURE_BORDER, FIGURE_RASTER);
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 2, (const char *[]){preamble, embedded_file(path, NULL)}, NULL);
    glCompileShader(shader);

    GLint compiled = 0;
    char log[LOG_SIZE] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader); // it lasts while it is attached
    return compiled || fail(error, "the graphics driver cannot compile %s (%s): try --renderer cpu",
                            path + 1, g_strstrip(log));
}

static bool build_program(GLuint program, GError **error)
{
    static const char *const samplers[TEXTURES] = {"atlas", "raster", "edges"};
    if (!attach_shader(program, GL_VERTEX_SHADER, "/shaders/figure.vert", error) ||
        !attach_shader(program, GL_FRAGMENT_SHADER, "/shaders/figure.frag", error))
        return false;
    GLint linked = 0;
    char log[LOG_SIZE] = "";
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    if (!linked)
        return fail(error, "the graphics driver cannot link the shaders (%s): try --renderer cpu",
                    g_strstrip(log));
    glUseProgram(program);
    for (int unit = 0; unit < TEXTURES; unit++)
        glUniform1i(glGetUniformLocation(program, samplers[unit]), unit);
    return true;
}

// They all stay bound, since nothing else draws in the context, and they go when that does.
static void make_objects(GlRenderer *renderer)
{
    static const GLint words[] = {4, 2, 4, 4};
    GLuint vertex_array, figure_buffer, textures[TEXTURES];
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glGenBuffers(1, &figure_buffer);
    glBindBuffer(GL_ARRAY_BUFFER, figure_buffer);
    glGenBuffers(1, &renderer->edge_buffer);
    glBindBuffer(GL_TEXTURE_BUFFER, renderer->edge_buffer);
    size_t offset = 0;
    for (GLuint i = 0; i < G_N_ELEMENTS(words); i++) {
        glEnableVertexAttribArray(i);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset in this form
        glVertexAttribIPointer(i, words[i], GL_INT, sizeof(Figure), GSIZE_TO_POINTER(offset));
        glVertexAttribDivisor(i, 1);
        offset += words[i] * sizeof(GLint);
    }

    glGenTextures(TEXTURES, textures);
    for (int unit = 0; unit < TEXTURES; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(unit == TEXTURE_EDGES ? GL_TEXTURE_BUFFER : GL_TEXTURE_2D, textures[unit]);
        if (unit != TEXTURE_EDGES)
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    }
    glActiveTexture(GL_TEXTURE0 + TEXTURE_ATLAS);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, ATLAS_SIDE, ATLAS_SIDE, 0, GL_RED, GL_UNSIGNED_BYTE,
                 NULL);
}

static void paint_batch(Painter *painter)
{
    Atlas *atlas = &painter->atlas;
    glActiveTexture(GL_TEXTURE0 + TEXTURE_ATLAS);
    if (atlas->fresh_bottom > atlas->fresh_top)
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, atlas->fresh_top, ATLAS_SIDE,
                        atlas->fresh_bottom - atlas->fresh_top, GL_RED, GL_UNSIGNED_BYTE,
                        atlas->coverage + (ptrdiff_t)atlas->fresh_top * ATLAS_SIDE);
    atlas->fresh_top = atlas->fresh_bottom = 0;

    glActiveTexture(GL_TEXTURE0 + TEXTURE_RASTER);
    if (painter->figures[painter->count - 1].kind == FIGURE_RASTER)
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, painter->raster.width, painter->raster.height, 0,
                     GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, painter->raster.pixels);

    GArray *edges =
        g_array_append_vals(painter->edges, &(PolygonEdge){0}, 1); // never an empty table
    glActiveTexture(GL_TEXTURE0 + TEXTURE_EDGES);
    glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)(edges->len * sizeof(PolygonEdge)), edges->data,
                 GL_STREAM_DRAW);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, ((GlRenderer *)painter)->edge_buffer);

    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(painter->count * sizeof(Figure)), painter->figures,
                 GL_STREAM_DRAW);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)painter->count);
}

GlRenderer *gl_renderer_new(GError **error)
{
    if (!epoxy_is_desktop_gl() || epoxy_gl_version() < NEEDED_VERSION) {
        g_set_error(error, KREEL_ERROR, ERROR_FAILED,
                    "the graphics driver lacks OpenGL 3.3: try --renderer cpu");
        return NULL;
    }
    GlRenderer *renderer = g_new0(GlRenderer, 1);
    renderer->painter.paint_batch = paint_batch;
    painter_init(&renderer->painter);
    renderer->program = glCreateProgram();
    make_objects(renderer);
    if (!build_program(renderer->program, error) || !gl_check(error))
        g_clear_pointer(&renderer, gl_renderer_free);
    return renderer;
}

void gl_renderer_free(GlRenderer *renderer)
{
    painter_clear(&renderer->painter);
    g_free(renderer);
}

void gl_render(GlRenderer *renderer, const DrawList *list)
{
    glViewport(0, 0, list->width, list->height);
    glClearColor((float)list->background.red / 255, (float)list->background.green / 255,
                 (float)list->background.blue / 255, 1);
    glDisable(GL_DITHER);
    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE); // premultiplied paint
    glUniform2f(glGetUniformLocation(renderer->program, "picture_size"), (float)list->width,
                (float)list->height);
    painter_paint(&renderer->painter, list);
}

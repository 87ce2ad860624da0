#include "render/gl_objects.h"

#include "render/density.h"
#include "util/embedded.h"

enum { LOG_SIZE = 1024 };

// clang-format off
#define CONSTANT(name) {#name, name}
// clang-format on

typedef struct {
    const char *name;
    double value;
} Constant;

static void define(GString *text, const char *type, const Constant *constants, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        char value[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append_printf(text, "const %s %s = %s;\n", type, constants[i].name,
                               g_ascii_dtostr(value, sizeof value, constants[i].value));
    }
}

static char *preamble_new(void)
{
    static const Constant ints[] = {
        CONSTANT(FIGURE_RECT),     CONSTANT(FIGURE_CAPSULE), CONSTANT(FIGURE_CROSS),
        CONSTANT(FIGURE_POLYGON),  CONSTANT(FIGURE_BORDER),  CONSTANT(FIGURE_RASTER),
        CONSTANT(DEPTH_SQUARINGS),
    };
    static const Constant floats[] = {
        CONSTANT(BACKDROP_WEIGHT), CONSTANT(BLUR_SIDE),          CONSTANT(LONE_OPACITY),
        CONSTANT(OPAQUE_DENSITY),  CONSTANT(HALF_SHADE_DENSITY), CONSTANT(NOISY_DENSITY),
        CONSTANT(DEEPEST_SHADE),   CONSTANT(FULL_CONTRAST),
    };
    GString *text = g_string_new("#version 330 core\n");
    define(text, "int", ints, G_N_ELEMENTS(ints));
    define(text, "float", floats, G_N_ELEMENTS(floats));
    g_string_append(text, embedded_file("/shaders/common.glsl", NULL));
    return g_string_free(text, FALSE);
}

static bool attach_shader(GLuint program, GLenum stage, const char *name, GError **error)
{
    g_autofree char *preamble = preamble_new();
    g_autofree char *path =
        g_strdup_printf("/shaders/%s.%s", name, stage == GL_VERTEX_SHADER ? "vert" : "frag");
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

static bool link_program(GLuint program, const char *name, GError **error)
{
    GLint linked = 0;
    char log[LOG_SIZE] = "";
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return linked ||
           fail(error, "the graphics driver cannot link the %s shaders (%s): try --renderer cpu",
                name, g_strstrip(log));
}

GLuint gl_program_new(const char *name, GError **error)
{
    static const char *const samplers[TEXTURE_UNITS] = {
        [UNIT_ATLAS] = "atlas",         [UNIT_EDGES] = "edges",   [UNIT_BEFORE] = "before_palette",
        [UNIT_AFTER] = "after_palette", [UNIT_RASTER] = "raster", [UNIT_SUMS] = "grid_sums",
        [UNIT_COUNTS] = "grid_counts",
    };
    GLuint program = glCreateProgram();
    if (!attach_shader(program, GL_VERTEX_SHADER, name, error) ||
        !attach_shader(program, GL_FRAGMENT_SHADER, name, error) ||
        !link_program(program, name, error)) {
        glDeleteProgram(program);
        return 0;
    }
    glUseProgram(program);
    for (int unit = 0; unit < TEXTURE_UNITS; unit++)
        glUniform1i(glGetUniformLocation(program, samplers[unit]), unit); // ignored if it has none
    return program;
}

void gl_texture_bind(TextureUnit unit, GLenum target, GLuint texture)
{
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(target, texture);
}

GLuint gl_texture_new(TextureUnit unit)
{
    GLuint texture = 0;
    glGenTextures(1, &texture);
    gl_texture_bind(unit, GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return texture;
}

GlTable gl_table_new(void)
{
    GlTable table = {0};
    glGenBuffers(1, &table.buffer);
    glGenTextures(1, &table.texture);
    return table;
}

void gl_table_free(GlTable table)
{
    glDeleteTextures(1, &table.texture);
    glDeleteBuffers(1, &table.buffer);
}

void gl_table_fill(GlTable table, TextureUnit unit, GLenum format, const void *data, size_t size)
{
    glBindBuffer(GL_TEXTURE_BUFFER, table.buffer);
    glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)size, data, GL_STREAM_DRAW);
    gl_texture_bind(unit, GL_TEXTURE_BUFFER, table.texture);
    glTexBuffer(GL_TEXTURE_BUFFER, format, table.buffer);
}

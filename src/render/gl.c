#include "render/gl.h"

#include "render/atlas.h"
#include "render/cloud.h"
#include "render/gl_objects.h"
#include "render/raster.h"

#include <string.h>

enum {
    NEEDED_VERSION = 33,
    MOST_ERRORS = 8,           // that a driver keeps: one of each kind
    EDGES_PER_BATCH = 1 << 15, // half of the smallest table that a driver may offer
};

// shaders/figure.vert reads a figure as whole numbers: 4 for the box, 2, and 8 for the union.
G_STATIC_ASSERT(sizeof(Figure) == 14 * sizeof(GLint));

struct GlRenderer {
    // Figures gather here, and are drawn by one call.
    GArray *figures, *edges;
    GLuint program, vertex_array, figure_buffer, atlas_texture, raster_texture;
    GlTable edge_table;
    Atlas atlas;
    MarkList marks;
    RasterCache images;
    GlClouds clouds;
};

bool gl_is_software(void)
{
    const char *name = (const char *)glGetString(GL_RENDERER);
    return !name ||
           g_regex_match_simple("llvmpipe|softpipe|swrast|swiftshader|software|basic render", name,
                                G_REGEX_CASELESS, 0);
}

static bool was_reset(void)
{
    return epoxy_has_gl_extension("GL_ARB_robustness") &&
           glGetGraphicsResetStatusARB() != GL_NO_ERROR;
}

bool gl_check(GError **error)
{
    // A lost context may report errors for ever.
    GLenum code = glGetError();
    for (int i = 0; i < MOST_ERRORS && glGetError() != GL_NO_ERROR; i++)
        continue;
    if (code == GL_CONTEXT_LOST || !glGetString(GL_VERSION) || was_reset())
        return fail(error, "the graphics driver lost its OpenGL context");
    if (code == GL_OUT_OF_MEMORY)
        return fail(error, "the graphics driver is out of memory");
    if (code == GL_INVALID_FRAMEBUFFER_OPERATION)
        return fail(error, "the graphics driver cannot draw to a framebuffer");
    return code == GL_NO_ERROR ||
           fail(error, "the graphics driver reports OpenGL error 0x%04X", code);
}

static void describe_figures(GlRenderer *renderer)
{
    static const GLint words[] = {4, 2, 4, 4};
    glGenVertexArrays(1, &renderer->vertex_array);
    glGenBuffers(1, &renderer->figure_buffer);
    glBindVertexArray(renderer->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->figure_buffer);
    size_t offset = 0;
    for (GLuint i = 0; i < G_N_ELEMENTS(words); i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribIPointer(i, words[i], GL_INT, sizeof(Figure), gl_offset(offset));
        glVertexAttribDivisor(i, 1);
        offset += words[i] * sizeof(GLint);
    }
}

GlRenderer *gl_renderer_new(GError **error)
{
    if (!epoxy_is_desktop_gl() || epoxy_gl_version() < NEEDED_VERSION) {
        g_set_error(error, KREEL_ERROR, ERROR_FAILED,
                    "the graphics driver lacks OpenGL 3.3: try --renderer cpu");
        return NULL;
    }
    GlRenderer *renderer = g_new0(GlRenderer, 1);
    renderer->figures = g_array_new(FALSE, FALSE, sizeof(Figure));
    renderer->edges = g_array_new(FALSE, FALSE, sizeof(Edge));
    renderer->edge_table = gl_table_new();
    describe_figures(renderer);
    renderer->raster_texture = gl_texture_new(UNIT_RASTER);
    atlas_init(&renderer->atlas);
    renderer->atlas_texture = gl_texture_new(UNIT_ATLAS);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, ATLAS_SIDE, ATLAS_SIDE, 0, GL_RED, GL_UNSIGNED_BYTE,
                 NULL);

    if (gl_clouds_init(&renderer->clouds, error))
        renderer->program = gl_program_new("figure", error);
    if (!renderer->program || !gl_check(error))
        g_clear_pointer(&renderer, gl_renderer_free);
    return renderer;
}

void gl_renderer_free(GlRenderer *renderer)
{
    if (!renderer)
        return;
    gl_clouds_destroy(&renderer->clouds);
    gl_table_free(renderer->edge_table);
    glDeleteTextures(1, &renderer->atlas_texture);
    glDeleteTextures(1, &renderer->raster_texture);
    raster_cache_clear(&renderer->images);
    glDeleteBuffers(1, &renderer->figure_buffer);
    glDeleteVertexArrays(1, &renderer->vertex_array);
    glDeleteProgram(renderer->program);
    mark_list_clear(&renderer->marks);
    atlas_destroy(&renderer->atlas);
    g_array_unref(renderer->figures);
    g_array_unref(renderer->edges);
    g_free(renderer);
}

static void bind_atlas(GlRenderer *renderer)
{
    Atlas *atlas = &renderer->atlas;
    gl_texture_bind(UNIT_ATLAS, GL_TEXTURE_2D, renderer->atlas_texture);
    if (atlas->fresh_bottom > atlas->fresh_top)
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, atlas->fresh_top, ATLAS_SIDE,
                        atlas->fresh_bottom - atlas->fresh_top, GL_RED, GL_UNSIGNED_BYTE,
                        atlas->coverage + (ptrdiff_t)atlas->fresh_top * ATLAS_SIDE);
    atlas->fresh_top = atlas->fresh_bottom = 0;
}

static void flush(GlRenderer *renderer)
{
    GArray *figures = renderer->figures;
    if (figures->len > 0) {
        glUseProgram(renderer->program);
        bind_atlas(renderer);
        g_array_append_vals(renderer->edges, &(Edge){0}, 1); // never an empty table
        gl_table_fill(renderer->edge_table, UNIT_EDGES, GL_RGBA32F, renderer->edges->data,
                      renderer->edges->len * sizeof(Edge));
        glBindVertexArray(renderer->vertex_array);
        glBindBuffer(GL_ARRAY_BUFFER, renderer->figure_buffer);
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(figures->len * sizeof(Figure)), figures->data,
                     GL_STREAM_DRAW);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)figures->len);
    }
    g_array_set_size(figures, 0);
    g_array_set_size(renderer->edges, 0);
}

static void add_figure(GlRenderer *renderer, Figure figure)
{
    if (!pixel_box_is_empty(figure.box))
        g_array_append_val(renderer->figures, figure);
    if (renderer->edges->len > EDGES_PER_BATCH)
        flush(renderer);
}

static void add_text(GlRenderer *renderer, const Item *item)
{
    for (size_t i = 0; i < item->text->count; i++) {
        Figure figure;
        while (!atlas_figure(&renderer->atlas, item, i, &figure)) {
            flush(renderer);
            atlas_empty(&renderer->atlas);
        }
        add_figure(renderer, figure);
    }
}

static void add_cloud(GlRenderer *renderer, const Item *item, const DrawList *list)
{
    g_auto(CloudPlan) plan = cloud_plan(item);
    if (plan.density_share > 0) {
        flush(renderer);
        gl_clouds_draw(&renderer->clouds, &plan, list);
    }
    // Sorting a modest cloud takes its projection anyway, so its x's join the other figures.
    marks_from_points(&renderer->marks, &plan);
    for (size_t i = 0; i < renderer->marks.count; i++)
        add_figure(renderer, figure_of_mark(&plan, renderer->marks.marks[i]));
}

static void add_image(GlRenderer *renderer, const Item *item)
{
    Raster raster = raster_of_image(&renderer->images, item);
    flush(renderer); // an earlier image may still need the texture
    gl_texture_bind(UNIT_RASTER, GL_TEXTURE_2D, renderer->raster_texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, raster.image.width, raster.image.height, 0, GL_BGRA,
                 GL_UNSIGNED_INT_8_8_8_8_REV, raster.image.pixels);
    add_figure(
        renderer,
        (Figure){.box = raster.box, .kind = FIGURE_RASTER, .sprite = {-raster.left, -raster.top}});
}

static void begin_frame(const GlRenderer *renderer, const DrawList *list)
{
    glViewport(0, 0, list->width, list->height);
    glClearColor((float)list->background.red / 255, (float)list->background.green / 255,
                 (float)list->background.blue / 255, 1);
    glDisable(GL_DITHER);
    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_BLEND);
    gl_blend_over();
    glUseProgram(renderer->program);
    glUniform2f(glGetUniformLocation(renderer->program, "picture_size"), (float)list->width,
                (float)list->height);
}

void gl_render(GlRenderer *renderer, const DrawList *list)
{
    begin_frame(renderer, list);
    renderer->images.next = 0;
    size_t count = 0;
    const Item *items = draw_list_items(list, &count);
    for (size_t i = 0; i < count; i++) {
        if (items[i].kind == ITEM_TEXT)
            add_text(renderer, &items[i]);
        else if (items[i].kind == ITEM_CLOUD)
            add_cloud(renderer, &items[i], list);
        else if (items[i].kind == ITEM_IMAGE)
            add_image(renderer, &items[i]);
        else
            add_figure(renderer, figure_of_item(&items[i], renderer->edges));
    }
    flush(renderer);
    gl_clouds_end_frame(&renderer->clouds);
}

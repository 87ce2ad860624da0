#include "render/gl_objects.h"

enum { AXES = 3, BEFORE_ATTRIBUTE = AXES, AFTER_ATTRIBUTE };

// Arrays of one length and of 4-byte values, end to end in a buffer.
typedef struct {
    uint64_t id;
    size_t size;
    GLuint buffer;
    bool used;
} Upload;

static void upload_clear(void *upload)
{
    glDeleteBuffers(1, &((Upload *)upload)->buffer);
}

bool gl_clouds_init(GlClouds *clouds, GError **error)
{
    *clouds = (GlClouds){.before = gl_table_new(),
                         .after = gl_table_new(),
                         .sums = gl_texture_new(UNIT_SUMS),
                         .counts = gl_texture_new(UNIT_COUNTS),
                         .uploads = g_array_new(FALSE, FALSE, sizeof(Upload))};
    g_array_set_clear_func(clouds->uploads, upload_clear);
    glGenVertexArrays(1, &clouds->points);
    glGenVertexArrays(1, &clouds->no_points);
    glGenFramebuffers(1, &clouds->framebuffer);
    clouds->splat = gl_program_new("splat", error);
    clouds->spread = clouds->splat ? gl_program_new("spread", error) : 0;
    return clouds->spread;
}

void gl_clouds_destroy(GlClouds *clouds)
{
    g_array_unref(clouds->uploads);
    gl_table_free(clouds->before);
    gl_table_free(clouds->after);
    glDeleteVertexArrays(1, &clouds->points);
    glDeleteVertexArrays(1, &clouds->no_points);
    glDeleteFramebuffers(1, &clouds->framebuffer);
    glDeleteTextures(1, &clouds->sums);
    glDeleteTextures(1, &clouds->counts);
    glDeleteProgram(clouds->splat);
    glDeleteProgram(clouds->spread);
}

void gl_clouds_end_frame(GlClouds *clouds)
{
    for (guint i = clouds->uploads->len; i-- > 0;) {
        Upload *upload = &g_array_index(clouds->uploads, Upload, i);
        if (upload->used)
            upload->used = false;
        else
            g_array_remove_index_fast(clouds->uploads, i);
    }
}

static void bind_upload(GArray *uploads, uint64_t id, const void *const *arrays, size_t count,
                        size_t size_of_each)
{
    Upload fresh = {id, count * size_of_each, .used = true};
    for (guint i = 0; i < uploads->len; i++) {
        Upload *upload = &g_array_index(uploads, Upload, i);
        if (upload->id == id && upload->size == fresh.size) {
            upload->used = true;
            glBindBuffer(GL_ARRAY_BUFFER, upload->buffer);
            return;
        }
    }
    glGenBuffers(1, &fresh.buffer);
    glBindBuffer(GL_ARRAY_BUFFER, fresh.buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)fresh.size, NULL, GL_STATIC_DRAW);
    for (size_t i = 0; i < count; i++)
        glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)(i * size_of_each), (GLsizeiptr)size_of_each,
                        arrays[i]);
    g_array_append_val(uploads, fresh);
}

static void bind_indices(GArray *uploads, GLuint attribute, const CloudColours *colours,
                         size_t count)
{
    if (!colours->index) {
        glDisableVertexAttribArray(attribute);
        glVertexAttribI4ui(attribute, 0, 0, 0, 0);
        return;
    }
    bind_upload(uploads, colours->id, (const void *[]){colours->index}, 1,
                count * sizeof(uint32_t));
    glEnableVertexAttribArray(attribute);
    glVertexAttribIPointer(attribute, 1, GL_UNSIGNED_INT, 0, NULL);
}

static void bind_points(GlClouds *clouds, const CloudPlan *plan)
{
    const Cloud *cloud = plan->cloud;
    size_t size = cloud->count * sizeof(float);
    glBindVertexArray(clouds->points);
    bind_upload(clouds->uploads, cloud->id, (const void *[]){cloud->x, cloud->y, cloud->z}, AXES,
                size);
    for (GLuint axis = 0; axis < AXES; axis++) {
        glEnableVertexAttribArray(axis);
        glVertexAttribPointer(axis, 1, GL_FLOAT, GL_FALSE, 0, gl_offset(axis * size));
    }
    bind_indices(clouds->uploads, BEFORE_ATTRIBUTE, &cloud->before, cloud->count);
    bind_indices(clouds->uploads, AFTER_ATTRIBUTE, &cloud->after, cloud->count);
    gl_table_fill(clouds->before, UNIT_BEFORE, GL_R32UI, plan->before,
                  cloud->before.palette_size * sizeof(Pixel));
    gl_table_fill(clouds->after, UNIT_AFTER, GL_R32UI, plan->after,
                  cloud->after.palette_size * sizeof(Pixel));
}

static void attach(const GlClouds *clouds, GLenum attachment, TextureUnit unit, GLuint texture,
                   GLint format)
{
    gl_texture_bind(unit, GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, format, clouds->columns, clouds->rows, 0, GL_RGBA, GL_FLOAT,
                 NULL);
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture, 0);
}

// A framebuffer that the driver refuses makes the clearing fail, which gl_check reports.
static void bind_empty_grid(GlClouds *clouds, const CloudPlan *plan)
{
    static const GLenum attachments[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, clouds->framebuffer);
    if (plan->columns > clouds->columns || plan->rows > clouds->rows) {
        clouds->columns = MAX(clouds->columns, plan->columns);
        clouds->rows = MAX(clouds->rows, plan->rows);
        attach(clouds, attachments[0], UNIT_SUMS, clouds->sums, GL_RGBA32F);
        attach(clouds, attachments[1], UNIT_COUNTS, clouds->counts, GL_R32F);
        glDrawBuffers(G_N_ELEMENTS(attachments), attachments);
    }
    glViewport(0, 0, plan->columns, plan->rows);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
}

static void use_with_grid(GLuint program, const CloudPlan *plan)
{
    glUseProgram(program);
    glUniform3f(glGetUniformLocation(program, "grid_place"), plan->corner.x, plan->corner.y,
                (float)plan->cell_size);
    glUniform2f(glGetUniformLocation(program, "grid_size"), (float)plan->columns,
                (float)plan->rows);
    glUniform1ui(glGetUniformLocation(program, "backdrop"), pixel_of(plan->cloud->backdrop));
}

static void add_points(GlClouds *clouds, const CloudPlan *plan)
{
    const Cloud *cloud = plan->cloud;
    GLuint program = clouds->splat;
    use_with_grid(program, plan);
    glUniformMatrix4fv(glGetUniformLocation(program, "projection"), 1, GL_FALSE,
                       (const GLfloat *)&cloud->projection);
    glUniform1f(glGetUniformLocation(program, "blend"), cloud->blend);
    glUniform1f(glGetUniformLocation(program, "haze"), cloud->haze);
    glUniform1f(glGetUniformLocation(program, "changed_weight"), plan->changed_weight);
    bind_points(clouds, plan);
    bind_empty_grid(clouds, plan);

    glBlendFunc(GL_ONE, GL_ONE);
    glDrawArrays(GL_POINTS, 0, (GLsizei)cloud->count);
    gl_blend_over();
}

void gl_clouds_draw(GlClouds *clouds, const CloudPlan *plan, const DrawList *list)
{
    GLint picture = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &picture);
    add_points(clouds, plan);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, picture);
    glViewport(0, 0, list->width, list->height);

    GLuint program = clouds->spread;
    use_with_grid(program, plan);
    glUniform2f(glGetUniformLocation(program, "picture_size"), (float)list->width,
                (float)list->height);
    glUniform4iv(glGetUniformLocation(program, "clip_box"), 1, (const GLint *)&plan->clip);
    glUniform1f(glGetUniformLocation(program, "usual_density"), plan->usual_density);
    glUniform1f(glGetUniformLocation(program, "density_share"), plan->density_share);
    glUniform1ui(glGetUniformLocation(program, "shade"), plan->shade);
    gl_texture_bind(UNIT_SUMS, GL_TEXTURE_2D, clouds->sums);
    gl_texture_bind(UNIT_COUNTS, GL_TEXTURE_2D, clouds->counts);
    glBindVertexArray(clouds->no_points);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

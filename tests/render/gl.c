// The OpenGL back end against the CPU's, with no display.
#include "render/gl.h"

#include "pictures.h"
#include "render/cloud.h"

#include <SDL.h>
#include <epoxy/gl.h>

enum { WIDTH = 321, HEIGHT = 240, DENSE = 2 * DENSE_COUNT };

static const Rect AREA = {-40, -20, 380, 280};

typedef struct {
    SDL_Window *window;
    SDL_GLContext context;
    GlRenderer *gl;
    CpuRenderer *cpu;
    DrawList *list;
} Stage;

static void bind_new_framebuffer(void)
{
    GLuint framebuffer = 0;
    GLuint colours = 0;
    glGenRenderbuffers(1, &colours);
    glBindRenderbuffer(GL_RENDERBUFFER, colours);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, WIDTH, HEIGHT);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colours);
}

static void stage_open(Stage *stage)
{
    g_setenv("SDL_VIDEODRIVER", "offscreen", TRUE);
    SDL_VideoInit(NULL);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    stage->window = SDL_CreateWindow("", 0, 0, WIDTH, HEIGHT, SDL_WINDOW_OPENGL);
    stage->context = stage->window ? SDL_GL_CreateContext(stage->window) : NULL;
    if (!stage->context)
        g_error("no OpenGL 3.3 through EGL (%s): install libegl1 and libgl1-mesa-dri",
                SDL_GetError());
    bind_new_framebuffer();

    g_autoptr(GError) error = NULL;
    stage->gl = gl_renderer_new(&error);
    g_assert_no_error(error);
    stage->cpu = cpu_renderer_new();
    stage->list = draw_list_new();
}

// The window stays: closing it unloads the driver, whose globals LeakSanitizer would then report.
static void stage_close(Stage *stage)
{
    draw_list_free(stage->list);
    cpu_renderer_free(stage->cpu);
    gl_renderer_free(stage->gl);
    SDL_GL_DeleteContext(stage->context);
}

static DrawList *begin(const Stage *stage)
{
    draw_list_begin(stage->list, WIDTH, HEIGHT, (Colour)RGB(0xF0F4FF));
    return stage->list;
}

static int pixels_apart(const Stage *stage, int tolerance)
{
    g_autofree uint32_t *pixels = g_new(uint32_t, (size_t)WIDTH * HEIGHT);
    gl_render(stage->gl, stage->list);
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, pixels);
    g_assert_true(gl_check(NULL));
    Image image = cpu_render(stage->cpu, stage->list);
    int count = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            count += pixel_difference(pixels[(HEIGHT - 1 - y) * WIDTH + x],
                                      image.pixels[y * WIDTH + x]) > tolerance;
    return count;
}

// Of 255. An edge that moves by a twentieth of a pixel differs by more.
enum { ROUNDING = 4 };

static void shapes_and_text_match(const void *stage)
{
    for (uint32_t seed = 0; seed < 8; seed++) {
        draw_medley(begin(stage), seed, 60);
        g_assert_cmpint(pixels_apart(stage, ROUNDING), ==, 0);
    }
}

static void nonsense_matches(const void *stage)
{
    draw_nonsense(begin(stage));
    g_assert_cmpint(pixels_apart(stage, 0), ==, 0);
}

static void text_survives_a_full_atlas(const void *stage)
{
    DrawList *list = begin(stage);
    for (int i = 0; i < 40; i++)
        draw_text(list, (Point){(float)i * 7 - 200, 120},
                  (TextStyle){.size = 400 + (float)i, {0, i * 6, 0, 40}}, "WM");
    g_assert_cmpint(pixels_apart(stage, 3 * ROUNDING), ==, 0);
}

static void modest_cloud_matches(const void *stage)
{
    g_autoptr(Sample) sample = sample_new(768, AREA);
    sample_use_every_effect(sample);
    draw_cloud(begin(stage), &sample->cloud);
    g_assert_cmpint(pixels_apart(stage, ROUNDING), ==, 0);
}

static void assert_dense_match(const Stage *stage)
{
    g_assert_cmpint(pixels_apart(stage, 2 * ROUNDING), ==, 0);
}

static void dense_clouds_match(const void *stage)
{
    g_autoptr(Sample) sample = sample_new(DENSE, AREA);
    sample_use_every_effect(sample);
    for (int scale = 1; scale <= 3; scale++) {
        sample->cloud.radius = 1.3F * (float)scale;
        sample->cloud.stroke = 0.8F * (float)scale;
        DrawList *list = begin(stage);
        draw_medley(list, 1, 12);
        draw_clip(list, (Rect){30, 10, 250, 200});
        draw_cloud(list, &sample->cloud);
        draw_medley(list, 2, 12);
        assert_dense_match(stage);
    }
    sample->cloud.count = DENSE_COUNT / 2; // x's over a faint density
    draw_cloud(begin(stage), &sample->cloud);
    assert_dense_match(stage);

    sample->cloud.count = DENSE;
    sample->cloud.backdrop = (Colour)RGB(0x101418);
    sample->cloud.before.index = NULL;
    draw_cloud(begin(stage), &sample->cloud);
    assert_dense_match(stage);
}

static void assert_check_fails(const char *cause)
{
    g_autoptr(GError) error = NULL;
    g_assert_false(gl_check(&error));
    g_assert_nonnull(strstr(error->message, cause));
}

static void failures_are_reported_once(const void *data)
{
    const Stage *stage = data;
    glEnable(0);
    assert_check_fails("error 0x0500");
    g_assert_true(gl_check(NULL));

    GLuint empty = 0;
    glGenFramebuffers(1, &empty);
    glBindFramebuffer(GL_FRAMEBUFFER, empty);
    gl_render(stage->gl, begin(stage));
    assert_check_fails("framebuffer");
    bind_new_framebuffer();

    SDL_GL_MakeCurrent(stage->window, NULL);
    assert_check_fails("lost");
    SDL_GL_MakeCurrent(stage->window, stage->context);
    g_assert_true(gl_check(NULL));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    Stage stage;
    stage_open(&stage);
    g_test_add_data_func("/gl/shapes-and-text-match", &stage, shapes_and_text_match);
    g_test_add_data_func("/gl/nonsense-matches", &stage, nonsense_matches);
    g_test_add_data_func("/gl/text-survives-a-full-atlas", &stage, text_survives_a_full_atlas);
    g_test_add_data_func("/gl/modest-cloud-matches", &stage, modest_cloud_matches);
    g_test_add_data_func("/gl/dense-clouds-match", &stage, dense_clouds_match);
    g_test_add_data_func("/gl/failures-are-reported-once", &stage, failures_are_reported_once);
    int status = g_test_run();
    stage_close(&stage);
    return status;
}

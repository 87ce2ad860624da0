#include "render/cpu.h"

#include "render/painter.h"

struct CpuRenderer {
    Painter painter;
    Image image;
    size_t capacity; // of the image, in pixels
};

static void paint_batch(Painter *painter)
{
    SIMD_PICK(paint_kernels)->paint_batch(((CpuRenderer *)painter)->image, painter);
}

static void paint_marks(Painter *painter, const CloudPlan *plan)
{
    SIMD_PICK(paint_kernels)->paint_marks(((CpuRenderer *)painter)->image, plan, &painter->marks);
}

CpuRenderer *cpu_renderer_new(void)
{
    CpuRenderer *renderer = g_new0(CpuRenderer, 1);
    renderer->painter.paint_batch = paint_batch;
    renderer->painter.paint_marks = paint_marks;
    painter_init(&renderer->painter);
    return renderer;
}

void cpu_renderer_free(CpuRenderer *renderer)
{
    if (!renderer)
        return;
    painter_clear(&renderer->painter);
    memory_free(renderer->image.pixels);
    g_free(renderer);
}

Image cpu_render(CpuRenderer *renderer, const DrawList *list)
{
    Image *image = &renderer->image;
    size_t size = (size_t)list->width * list->height + MAX_LANES;
    image->pixels = scratch_reserve(image->pixels, &renderer->capacity, size, sizeof(Pixel));
    image->width = list->width;
    image->height = list->height;
    SIMD_PICK(paint_kernels)->clear(*image, pixel_of(list->background));
    painter_paint(&renderer->painter, list);
    return *image;
}

size_t cpu_render_bytes(int width, int height)
{
    size_t pixels = (size_t)width * height;
    size_t cells = MIN(pixels, MOST_CELLS);
    return scratch_room(pixels * sizeof(Pixel) + cells * (sizeof(DensityCell) + sizeof(Pixel)));
}

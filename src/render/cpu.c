#include "render/cpu.h"

#include "render/painter.h"

struct CpuRenderer {
    Painter painter;
    const PaintKernels *kernels;
    Image image;
    size_t capacity; // of the image, in pixels
};

static void paint_figure(Painter *painter, Figure figure)
{
    const CpuRenderer *renderer = (CpuRenderer *)painter;
    PaintTarget target = {renderer->image, (Edge *)painter->edges->data, painter->atlas.coverage};
    renderer->kernels->figure(&target, &figure);
    if (painter->edges->len > 0)
        g_array_set_size(painter->edges, 0);
}

static void paint_marks(Painter *painter, const CloudPlan *plan)
{
    const CpuRenderer *renderer = (CpuRenderer *)painter;
    renderer->kernels->marks(renderer->image, plan, &painter->marks);
}

static void paint_raster(Painter *painter, Raster raster)
{
    const CpuRenderer *renderer = (CpuRenderer *)painter;
    renderer->kernels->raster(renderer->image, raster);
}

CpuRenderer *cpu_renderer_new(void)
{
    static const PainterType type = {paint_figure, paint_marks, paint_raster, NULL};
    CpuRenderer *renderer = g_new0(CpuRenderer, 1);
    painter_init(&renderer->painter, &type);
    renderer->kernels = SIMD_PICK(paint_kernels);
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
    renderer->kernels->clear(*image, pixel_of(list->background));
    painter_paint(&renderer->painter, list);
    return *image;
}

size_t cpu_render_bytes(int width, int height)
{
    size_t pixels = (size_t)width * height;
    return scratch_room(pixels) * sizeof(Pixel) + density_grid_bytes(pixels);
}

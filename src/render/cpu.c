#include "render/cpu.h"

#include "render/atlas.h"
#include "render/density.h"
#include "render/paint_kernel.h"
#include "render/raster.h"

struct CpuRenderer {
    const PaintKernels *paint;
    PaintTarget target;
    size_t capacity; // of the image, in pixels
    Atlas atlas;
    GArray *edges;
    MarkList marks;
    DensityGrid grid;
    RasterCache images;
};

CpuRenderer *cpu_renderer_new(void)
{
    CpuRenderer *renderer = g_new0(CpuRenderer, 1);
    renderer->paint = SIMD_PICK(paint_kernels);
    renderer->edges = g_array_new(FALSE, FALSE, sizeof(Edge));
    atlas_init(&renderer->atlas);
    renderer->target.atlas = renderer->atlas.coverage;
    return renderer;
}

void cpu_renderer_free(CpuRenderer *renderer)
{
    if (!renderer)
        return;
    mark_list_clear(&renderer->marks);
    density_grid_clear(&renderer->grid);
    raster_cache_clear(&renderer->images);
    atlas_destroy(&renderer->atlas);
    g_array_unref(renderer->edges);
    memory_free(renderer->target.image.pixels);
    g_free(renderer);
}

static void paint_shape(CpuRenderer *renderer, const Item *item)
{
    g_array_set_size(renderer->edges, 0);
    Figure figure = figure_of_item(item, renderer->edges);
    renderer->target.edges = (const Edge *)renderer->edges->data;
    renderer->paint->figure(&renderer->target, &figure);
}

static void paint_text(CpuRenderer *renderer, const Item *item)
{
    for (size_t i = 0; i < item->text->count; i++) {
        Figure figure;
        while (!atlas_figure(&renderer->atlas, item, i, &figure))
            atlas_empty(&renderer->atlas);
        renderer->paint->figure(&renderer->target, &figure);
    }
}

static void paint_cloud(CpuRenderer *renderer, const Item *item)
{
    g_auto(CloudPlan) plan = cloud_plan(item);
    if (plan.density_share > 0)
        renderer->paint->raster(renderer->target.image, density_raster(&renderer->grid, &plan));
    marks_from_points(&renderer->marks, &plan);
    renderer->paint->marks(renderer->target.image, &plan, &renderer->marks);
}

Image cpu_render(CpuRenderer *renderer, const DrawList *list)
{
    Image *image = &renderer->target.image;
    size_t size = (size_t)list->width * list->height + MAX_LANES;
    image->pixels = scratch_reserve(image->pixels, &renderer->capacity, size, sizeof(Pixel));
    image->width = list->width;
    image->height = list->height;
    renderer->paint->clear(*image, pixel_of(list->background));
    renderer->images.next = 0;

    size_t count = 0;
    const Item *items = draw_list_items(list, &count);
    for (size_t i = 0; i < count; i++) {
        if (items[i].kind == ITEM_TEXT)
            paint_text(renderer, &items[i]);
        else if (items[i].kind == ITEM_CLOUD)
            paint_cloud(renderer, &items[i]);
        else if (items[i].kind == ITEM_IMAGE)
            renderer->paint->raster(*image, raster_of_image(&renderer->images, &items[i]));
        else
            paint_shape(renderer, &items[i]);
    }
    return *image;
}

size_t cpu_render_bytes(int width, int height)
{
    size_t pixels = (size_t)width * height;
    return scratch_room(pixels) * sizeof(Pixel) + density_grid_bytes(pixels);
}

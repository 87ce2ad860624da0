#include "render/cpu.h"

#include "render/atlas.h"
#include "render/paint_kernel.h"
#include "render/scratch.h"

#include <omp.h>

enum {
    BAND_HEIGHT = 40,      // at least; a band's pixels and marks should stay in the cache
    REACHES_PER_BAND = 10, // at least, since marks within reach of two bands are sorted twice
    MAX_PAINTERS = 64,
};

struct CpuRenderer {
    const PaintKernels *paint;
    Canvas canvas;
    size_t capacity; // of the image, in pixels
    Atlas atlas;
    GArray *edges;
    MarkGrid grid;
    MarkList marks[MAX_PAINTERS]; // for each thread
};

CpuRenderer *cpu_renderer_new(void)
{
    CpuRenderer *renderer = g_new0(CpuRenderer, 1);
    renderer->paint = SIMD_PICK(paint_kernels);
    renderer->edges = g_array_new(FALSE, FALSE, sizeof(Edge));
    atlas_init(&renderer->atlas);
    renderer->canvas.atlas = renderer->atlas.coverage;
    return renderer;
}

void cpu_renderer_free(CpuRenderer *renderer)
{
    if (!renderer)
        return;
    for (int i = 0; i < MAX_PAINTERS; i++)
        mark_list_clear(&renderer->marks[i]);
    mark_grid_clear(&renderer->grid);
    atlas_destroy(&renderer->atlas);
    g_array_unref(renderer->edges);
    memory_free(renderer->canvas.image.pixels);
    g_free(renderer);
}

static void paint_shape(CpuRenderer *renderer, const Item *item)
{
    g_array_set_size(renderer->edges, 0);
    Figure figure = figure_of_item(item, renderer->edges);
    renderer->canvas.edges = (const Edge *)renderer->edges->data;
    renderer->paint->figure(&renderer->canvas, &figure);
}

static void paint_text(CpuRenderer *renderer, const Item *item)
{
    for (size_t i = 0; i < item->text->count; i++) {
        Figure figure;
        while (!atlas_figure(&renderer->atlas, item, i, &figure))
            atlas_empty(&renderer->atlas);
        renderer->paint->figure(&renderer->canvas, &figure);
    }
}

static void paint_dense_cloud(CpuRenderer *renderer, const CloudPlan *plan)
{
    mark_grid_fill(&renderer->grid, plan);
    int height = MAX(BAND_HEIGHT, REACHES_PER_BAND * plan->reach);

    // Even bands and then odd ones, because a band's last row overhangs into the next.
#pragma omp parallel num_threads(MIN(omp_get_max_threads(), MAX_PAINTERS)) if (!omp_in_parallel())
    for (int parity = 0; parity < 2; parity++) {
#pragma omp for schedule(dynamic)
        for (int top = plan->clip.top + parity * height; top < plan->clip.bottom;
             top += 2 * height) {
            MarkList *marks = &renderer->marks[omp_get_thread_num()];
            PixelBox band = {plan->clip.left, top, plan->clip.right,
                             MIN(top + height, plan->clip.bottom)};
            marks_from_grid(marks, plan, &renderer->grid, band.top, band.bottom);
            renderer->paint->marks(renderer->canvas.image, plan, marks, band);
        }
    }
}

static void paint_cloud(CpuRenderer *renderer, const Item *item)
{
    g_auto(CloudPlan) plan = cloud_plan(item);
    if (plan.dense) {
        paint_dense_cloud(renderer, &plan);
    } else {
        marks_from_points(renderer->marks, &plan);
        renderer->paint->marks(renderer->canvas.image, &plan, renderer->marks, plan.clip);
    }
}

Image cpu_render(CpuRenderer *renderer, const DrawList *list)
{
    Image *image = &renderer->canvas.image;
    size_t size = (size_t)list->width * list->height + MAX_LANES;
    image->pixels = scratch_reserve(image->pixels, &renderer->capacity, size, sizeof(Pixel));
    image->width = list->width;
    image->height = list->height;
    renderer->paint->clear(*image, pixel_of(list->background));

    size_t count = 0;
    const Item *items = draw_list_items(list, &count);
    for (size_t i = 0; i < count; i++) {
        if (items[i].kind == ITEM_TEXT)
            paint_text(renderer, &items[i]);
        else if (items[i].kind == ITEM_CLOUD)
            paint_cloud(renderer, &items[i]);
        else
            paint_shape(renderer, &items[i]);
    }
    return *image;
}

size_t cpu_render_bytes(int width, int height)
{
    return (size_t)width * height * 15;
}

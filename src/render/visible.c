#include "render/visible.h"

#include "render/paint_kernel.h"
#include "render/scratch.h"

#include <math.h>
#include <string.h>

enum {
    WHITE = 0xFFFFFF,
    FAINTEST_LIGHT = 48, // of 255; less than this on every part of an x leaves it as good as hidden
};

static bool is_lit(Image light, PixelBox clip, Point at)
{
    int x = (int)floorf(at.x);
    int y = (int)floorf(at.y);
    return x >= clip.left && x < clip.right && y >= clip.top && y < clip.bottom &&
           (light.pixels[(ptrdiff_t)y * light.width + x] & 255) >= FAINTEST_LIGHT;
}

static bool catches_light(Image light, PixelBox clip, Cross cross)
{
    int steps = (int)cross.shape.radius + 1;
    for (int step = -steps; step <= steps; step++) {
        float offset = cross.shape.radius * (float)step / (float)steps;
        if (is_lit(light, clip, (Point){cross.middle.x + offset, cross.middle.y + offset}) ||
            is_lit(light, clip, (Point){cross.middle.x + offset, cross.middle.y - offset}))
            return true;
    }
    return false;
}

// Light shines in from the front, and each mark that it reaches casts a shadow on those behind.
static void keep_lit(MarkList *list, const CloudPlan *plan)
{
    const PaintKernels *paint = SIMD_PICK(paint_kernels);
    PixelBox clip = plan->clip;
    size_t size = (size_t)clip.right * clip.bottom + MAX_LANES;
    memory_autofree Pixel *pixels = scratch_reserve(NULL, &(size_t){0}, size, sizeof(Pixel));
    Canvas light = {.image = {pixels, clip.right, clip.bottom}};
    paint->clear(light.image, WHITE);

    size_t first_kept = list->count;
    for (size_t i = list->count; i-- > 0;) {
        Figure shadow = figure_of_mark(plan, list->marks[i], clip);
        if (catches_light(light.image, clip, shadow.cross)) {
            shadow.colour &= ALPHA_MASK;
            paint->figure(&light, &shadow);
            list->marks[--first_kept] = list->marks[i];
        }
    }
    list->count -= first_kept;
    memmove(list->marks, list->marks + first_kept, list->count * sizeof(Mark));
}

void marks_visible(MarkList *list, const CloudPlan *plan)
{
    if (!plan->dense) {
        marks_from_points(list, plan);
        return;
    }
    g_auto(MarkGrid) grid = {0};
    mark_grid_fill(&grid, plan);
    marks_from_grid(list, plan, &grid, plan->clip.top, plan->clip.bottom);
    keep_lit(list, plan);
}

#include "render/cloud.h"

enum {
    POINTS_PER_BLOCK = 4096,
    DIGIT_BITS = 8,
    DIGITS = RANK_BITS / DIGIT_BITS,
    RADIX = 1 << DIGIT_BITS,
};

void mark_list_clear(MarkList *list)
{
    g_free(list->marks);
    g_free(list->spare);
}

static void mark_list_reserve(MarkList *list, size_t count)
{
    if (count <= list->capacity)
        return;
    list->capacity = 2 * count;
    list->marks = g_renew(Mark, list->marks, list->capacity);
    list->spare = g_renew(Mark, list->spare, list->capacity);
}

// A stable radix sort by rank.
static void mark_list_sort(MarkList *list)
{
    size_t count = list->count;
    uint32_t starts[DIGITS][RADIX] = {0};
    for (size_t i = 0; i < count; i++)
        for (int digit = 0; digit < DIGITS; digit++)
            starts[digit][(list->marks[i].rank >> digit * DIGIT_BITS) % RADIX]++;

    for (int digit = 0; digit < DIGITS; digit++) {
        uint32_t *start = starts[digit];
        for (uint32_t value = 0, total = 0; value < RADIX; value++) {
            total += start[value];
            start[value] = total - start[value];
        }
        Mark *from = list->marks;
        Mark *to = list->spare;
        for (size_t i = 0; i < count; i++)
            to[start[(from[i].rank >> digit * DIGIT_BITS) % RADIX]++] = from[i];
        list->marks = to;
        list->spare = from;
    }
}

void marks_from_points(MarkList *list, const CloudPlan *plan)
{
    const MarkKernels *kernels = SIMD_PICK(mark_kernels);
    size_t points = plan->density_share < 1 ? plan->cloud->count : 0;
    list->count = 0;
    for (size_t first = 0; first < points; first += POINTS_PER_BLOCK) {
        size_t end = MIN(first + POINTS_PER_BLOCK, points);
        mark_list_reserve(list, list->count + end - first);
        list->count += kernels->list_points(plan, first, end, list->marks + list->count);
    }
    mark_list_sort(list);
}

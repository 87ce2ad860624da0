#include "scene/assignment.h"

#include "method/kmeans/assign.h"

struct Assignment {
    Matrix points;
    Matrix centres;
    uint64_t id;
    uint32_t *labels; // set once, by whichever thread asks first
};

Assignment *assignment_new(Matrix points, Matrix centres)
{
    Assignment *assignment = g_atomic_rc_box_new0(Assignment);
    centres.values = g_memdup2(centres.values, centres.rows * centres.columns * sizeof(double));
    *assignment = (Assignment){points, centres, draw_new_id(), NULL};
    return assignment;
}

static void assignment_clear(void *data)
{
    Assignment *assignment = data;
    g_free(assignment->centres.values);
    g_free(assignment->labels);
}

void assignment_unref(Assignment *assignment)
{
    g_atomic_rc_box_release_full(assignment, assignment_clear);
}

const uint32_t *assignment_labels(Assignment *assignment)
{
    if (g_once_init_enter(&assignment->labels)) {
        uint32_t *labels = g_new(uint32_t, assignment->points.rows);
        assign_nearest(assignment->points, assignment->centres, labels);
        g_once_init_leave(&assignment->labels, labels);
    }
    return assignment->labels;
}

CloudColours assignment_colours(Assignment *assignment, const Stage *stage, const Colour *palette)
{
    draw_list_keep(stage->list, g_atomic_rc_box_acquire(assignment),
                   (GDestroyNotify)assignment_unref);
    return (CloudColours){assignment_labels(assignment), assignment->id, palette,
                          assignment->centres.rows};
}

Assignment *assignment_cache_get(AssignmentCache *cache, Matrix points, const Run *run,
                                 size_t index)
{
    size_t slot = index % CACHED_ASSIGNMENTS;
    g_mutex_lock(&cache->lock);
    if (!cache->slots[slot] || cache->indices[slot] != index) {
        g_clear_pointer(&cache->slots[slot], assignment_unref);
        cache->slots[slot] = assignment_new(points, run_iteration(run, index)->from);
        cache->indices[slot] = index;
    }
    Assignment *assignment = g_atomic_rc_box_acquire(cache->slots[slot]);
    g_mutex_unlock(&cache->lock);
    return assignment;
}

void assignment_cache_clear(AssignmentCache *cache)
{
    for (size_t slot = 0; slot < CACHED_ASSIGNMENTS; slot++)
        g_clear_pointer(&cache->slots[slot], assignment_unref);
    g_mutex_clear(&cache->lock);
}

#include "analysis/memo.h"

#include <omp.h>

// Reference-counted.
typedef struct {
    size_t step;
    void *value; // set once, by whichever thread asks first
    GDestroyNotify unref;
} MemoEntry;

static void entry_clear(void *data)
{
    MemoEntry *entry = data;
    g_clear_pointer(&entry->value, entry->unref);
}

static void entry_unref(void *entry)
{
    g_atomic_rc_box_release_full(entry, entry_clear);
}

void memo_init(Memo *memo, const MemoType *type, void *subject)
{
    *memo = (Memo){.type = type, .subject = subject};
    g_mutex_init(&memo->lock);
}

void memo_clear(Memo *memo)
{
    g_queue_clear_full(&memo->entries, entry_unref);
    g_mutex_clear(&memo->lock);
}

// A new reference. Two entries are kept for each thread, since each draws a film between two steps.
static MemoEntry *find_or_add(Memo *memo, size_t step)
{
    GQueue *queue = &memo->entries;
    g_mutex_lock(&memo->lock);
    GList *link = queue->head;
    while (link && ((MemoEntry *)link->data)->step != step)
        link = link->next;
    MemoEntry empty = {.step = step, .unref = memo->type->unref};
    MemoEntry *found = link ? link->data : g_atomic_rc_box_dup(sizeof empty, &empty);
    if (link)
        g_queue_delete_link(queue, link);
    g_queue_push_head(queue, g_atomic_rc_box_acquire(found));
    while (queue->length > 2 + 2 * (guint)omp_get_num_threads())
        entry_unref(g_queue_pop_tail(queue));
    g_mutex_unlock(&memo->lock);
    return found;
}

void *memo_get(Memo *memo, size_t step)
{
    MemoEntry *entry = find_or_add(memo, step);
    if (g_once_init_enter(&entry->value))
        g_once_init_leave(&entry->value, memo->type->make(memo->subject, step));
    void *value = memo->type->ref(entry->value);
    entry_unref(entry);
    return value;
}

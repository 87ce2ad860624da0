#include "analysis/memo.h"

#include <omp.h>

G_LOCK_DEFINE_STATIC(memos);

static void entry_clear(void *data)
{
    MemoEntry *entry = data;
    g_clear_pointer(&entry->value, entry->type->free);
}

void memo_entry_unref(void *entry)
{
    g_atomic_rc_box_release_full(entry, entry_clear);
}

void memo_clear(Memo *memo)
{
    g_queue_clear_full(memo, memo_entry_unref);
}

// Of one type and subject, two entries are kept for each thread, since each draws a film between
// two steps.
static MemoEntry *find_or_add(Memo *memo, MemoEntry wanted)
{
    MemoEntry *found = NULL;
    int room = 1 + 2 * omp_get_num_threads();
    for (guint left = memo->length; left > 0; left--) {
        MemoEntry *entry = g_queue_pop_head(memo);
        gboolean alike = entry->type == wanted.type && entry->subject == wanted.subject;
        if (alike && entry->step == wanted.step)
            found = entry;
        else if (alike && room-- <= 0)
            memo_entry_unref(entry);
        else
            g_queue_push_tail(memo, entry);
    }
    g_queue_push_head(memo, found ? found : g_atomic_rc_box_dup(sizeof wanted, &wanted));
    return memo->head->data;
}

MemoEntry *memo_get(Memo *memo, const MemoType *type, void *subject, size_t step)
{
    G_LOCK(memos);
    MemoEntry *entry =
        g_atomic_rc_box_acquire(find_or_add(memo, (MemoEntry){type, subject, step, NULL}));
    G_UNLOCK(memos);
    if (g_once_init_enter(&entry->value))
        g_once_init_leave(&entry->value, type->make(subject, step));
    return entry;
}

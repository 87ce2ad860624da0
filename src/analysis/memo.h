// Values that take a pass over the rows, one for each step: the few last asked for are kept.
#pragma once

#include <glib.h>

typedef struct {
    void *(*make)(void *subject, size_t step); // never NULL
    GDestroyNotify free;
} MemoType;

// Reference-counted.
typedef struct {
    const MemoType *type;
    void *subject;
    size_t step;
    void *value; // set once, by whichever thread asks first
} MemoEntry;

// Of entries of any types and subjects, the latest first. It starts as zeros.
typedef GQueue Memo;

// A new reference. Safe from any thread: those that ask for one value wait for the first.
MemoEntry *memo_get(Memo *memo, const MemoType *type, void *subject, size_t step);
void memo_entry_unref(void *entry);
void memo_clear(Memo *memo);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MemoEntry, memo_entry_unref)

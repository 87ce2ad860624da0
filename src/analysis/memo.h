// Values that take a pass over the rows, one for each step: the few last asked for are kept.
#pragma once

#include <glib.h>

// The values are reference-counted, and never NULL.
typedef struct {
    void *(*make)(void *subject, size_t step);
    void *(*ref)(void *value);
    GDestroyNotify unref;
} MemoType;

typedef struct {
    const MemoType *type;
    void *subject;
    GMutex lock;
    GQueue entries; // the latest first
} Memo;

void memo_init(Memo *memo, const MemoType *type, void *subject);
void memo_clear(Memo *memo);

// A new reference. Safe from any thread: those that ask for one step wait for the first.
void *memo_get(Memo *memo, size_t step);

// A list that only grows, which other threads may read while one appends to it.
#pragma once

#include <glib.h>

typedef struct SharedList SharedList;

// The list owns its items, and frees them with `free_item`.
SharedList *shared_list_new(GDestroyNotify free_item);
void shared_list_free(SharedList *list);

// Readers see the item at once, so it must be complete.
void shared_list_append(SharedList *list, void *item);
size_t shared_list_length(SharedList *list);

// The item stays where it is for as long as the list lives.
const void *shared_list_get(SharedList *list, size_t index);

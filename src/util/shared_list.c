#include "util/shared_list.h"

struct SharedList {
    GMutex lock; // of `items`, whose array moves as it grows
    GPtrArray *items;
};

SharedList *shared_list_new(GDestroyNotify free_item)
{
    SharedList *list = g_new(SharedList, 1);
    g_mutex_init(&list->lock);
    list->items = g_ptr_array_new_with_free_func(free_item);
    return list;
}

void shared_list_free(SharedList *list)
{
    g_ptr_array_unref(list->items);
    g_mutex_clear(&list->lock);
    g_free(list);
}

void shared_list_append(SharedList *list, void *item)
{
    g_mutex_lock(&list->lock);
    g_ptr_array_add(list->items, item);
    g_mutex_unlock(&list->lock);
}

size_t shared_list_length(SharedList *list)
{
    g_mutex_lock(&list->lock);
    size_t length = list->items->len;
    g_mutex_unlock(&list->lock);
    return length;
}

const void *shared_list_get(SharedList *list, size_t index)
{
    g_mutex_lock(&list->lock);
    g_assert(index < list->items->len);
    const void *item = list->items->pdata[index];
    g_mutex_unlock(&list->lock);
    return item;
}

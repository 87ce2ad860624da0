// Tells ThreadSanitizer how GLib orders threads, which it cannot see in a library built without it.
// The linker puts each __wrap_ function in the place of GLib's own; tests/meson.build lists them.
#include <glib.h>
#include <sanitizer/tsan_interface.h>

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names.
#define WRAPPED(name) __typeof__(name) __real_##name, __wrap_##name

WRAPPED(g_mutex_lock);
WRAPPED(g_mutex_unlock);
WRAPPED(g_once_init_enter);
WRAPPED(g_once_init_leave);
WRAPPED(g_atomic_rc_box_release_full);
WRAPPED(g_thread_pool_new);
WRAPPED(g_thread_pool_push);
WRAPPED(g_thread_pool_free);

void __wrap_g_mutex_lock(GMutex *mutex)
{
    __real_g_mutex_lock(mutex);
    __tsan_acquire(mutex);
}

void __wrap_g_mutex_unlock(GMutex *mutex)
{
    __tsan_release(mutex);
    __real_g_mutex_unlock(mutex);
}

gboolean __wrap_g_once_init_enter(volatile void *location)
{
    gboolean is_first = __real_g_once_init_enter(location);
    __tsan_acquire((void *)location);
    return is_first;
}

void __wrap_g_once_init_leave(volatile void *location, gsize result)
{
    __tsan_release((void *)location);
    __real_g_once_init_leave(location, result);
}

static _Thread_local GDestroyNotify clear_box;

static void acquire_and_clear(void *box)
{
    __tsan_acquire(box);
    if (clear_box)
        clear_box(box);
}

// Only whoever drops the last reference comes after the other holders.
void __wrap_g_atomic_rc_box_release_full(void *box, GDestroyNotify clear)
{
    __tsan_release(box);
    clear_box = clear;
    __real_g_atomic_rc_box_release_full(box, acquire_and_clear);
}

typedef struct {
    GFunc work;
    void *data;
} PoolWork;

static void run_task(void *task, void *data)
{
    PoolWork *pool = data;
    __tsan_acquire(task);
    pool->work(task, pool->data);
    __tsan_release(pool);
}

GThreadPool *__wrap_g_thread_pool_new(GFunc work, void *data, int threads, gboolean exclusive,
                                      GError **error)
{
    PoolWork *pool = g_memdup2(&(PoolWork){work, data}, sizeof *pool);
    return __real_g_thread_pool_new(run_task, pool, threads, exclusive, error);
}

gboolean __wrap_g_thread_pool_push(GThreadPool *pool, void *task, GError **error)
{
    __tsan_release(task);
    return __real_g_thread_pool_push(pool, task, error);
}

void __wrap_g_thread_pool_free(GThreadPool *pool, gboolean immediate, gboolean wait)
{
    PoolWork *work = pool->user_data;
    __real_g_thread_pool_free(pool, immediate, wait);
    if (!wait)
        return;
    __tsan_acquire(work);
    g_free(work);
}
// NOLINTEND(bugprone-reserved-identifier)

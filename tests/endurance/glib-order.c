/* Tells ThreadSanitizer of the order that GLib's locks and counts give, which it cannot see: they
 * use futexes and atomics in a library that was not built with it. The linker's --wrap sends our
 * calls here. */
#include <glib-object.h>
#include <sanitizer/tsan_interface.h>

#define WRAP(Result, name, parameters)                                                             \
  Result __real_##name parameters;                                                                 \
  Result __wrap_##name parameters;                                                                 \
  Result __wrap_##name parameters

WRAP(void, g_mutex_lock, (GMutex * mutex))
{
  __real_g_mutex_lock(mutex);
  __tsan_acquire(mutex);
}

WRAP(void, g_mutex_unlock, (GMutex * mutex))
{
  __tsan_release(mutex);
  __real_g_mutex_unlock(mutex);
}

WRAP(void, g_cond_wait, (GCond * cond, GMutex *mutex))
{
  __tsan_release(mutex);
  __real_g_cond_wait(cond, mutex);
  __tsan_acquire(mutex);
}

WRAP(gboolean, g_once_init_enter, (void *location))
{
  gboolean is_first = __real_g_once_init_enter(location);

  __tsan_acquire(location);
  return is_first;
}

WRAP(void, g_once_init_leave, (void *location, gsize result))
{
  __tsan_release(location);
  __real_g_once_init_leave(location, result);
}

static _Thread_local GDestroyNotify clear_box;

static void
clear_after_all_users(gpointer box)
{
  __tsan_acquire(box);
  if (clear_box)
    clear_box(box);
}

WRAP(void, g_atomic_rc_box_release_full, (gpointer box, GDestroyNotify clear))
{
  __tsan_release(box);
  clear_box = clear;
  __real_g_atomic_rc_box_release_full(box, clear_after_all_users);
}

#include "allocations.h"

static _Thread_local gsize count;

#if defined(__GLIBC__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) &&       \
    !g_macro__has_feature(address_sanitizer) && !g_macro__has_feature(thread_sanitizer)

void *glibc_malloc(size_t size) __asm__("__libc_malloc");
void *glibc_calloc(size_t nmemb, size_t size) __asm__("__libc_calloc");
void *glibc_realloc(void *ptr, size_t size) __asm__("__libc_realloc");

void *
malloc(size_t size)
{
  count++;
  return glibc_malloc(size);
}

void *
calloc(size_t nmemb, size_t size)
{
  count++;
  return glibc_calloc(nmemb, size);
}

void *
realloc(void *ptr, size_t size)
{
  count++;
  return glibc_realloc(ptr, size);
}

#endif

gboolean
allocations_are_counted(void)
{
  gsize before = count;

  g_free(g_malloc(1));
  return count > before;
}

gsize
allocations_count(void)
{
  return count;
}

#define _DEFAULT_SOURCE /* NOLINT: for madvise() */

#include "base/memory.h"

#include <sys/mman.h>
#include <unistd.h>

#define LEAST_HUGE_BYTES (4 << 20)

gpointer
mien_try_malloc_to_fill(gsize count, gsize size)
{
  guint8 *block = g_try_malloc_n(count, size);

#ifdef MADV_HUGEPAGE
  /* Faulting in small pages takes longer than decoding a picture into them. */
  if (block && count * size >= LEAST_HUGE_BYTES) {
    gsize lead = (guintptr)block % (gsize)sysconf(_SC_PAGESIZE);

    madvise(block - lead, lead + count * size, MADV_HUGEPAGE);
  }
#endif
  return block;
}

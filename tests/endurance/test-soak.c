/* One character's long life. `./dev endure` sets MIEN_SOAK_FRAMES to a million. */
#include <malloc.h>

#include "host.h"
#include "support/support.h"

#define STRETCHES 10
/* Buffers keep the size of the busiest frame so far, and chance keeps finding a busier one. So the
 * second half repeats the seeds of the first, and whatever grows then has no bound. */
#define SEEDS (STRETCHES / 2)
#define MOST_GROWTH_BYTES 65536

static gsize
heap_bytes(void)
{
  struct mallinfo2 heap = mallinfo2();

  return heap.uordblks + heap.hblkhd;
}

Test(soak, memory_stays_flat_under_random_input)
{
  const char *wish = g_getenv("MIEN_SOAK_FRAMES");
  guint64 frames = 0;

  if (!wish)
    cr_skip_test("MIEN_SOAK_FRAMES is not set");
  assert_ok(g_ascii_string_to_unsigned(wish, 10, STRETCHES, G_MAXUINT, &frames, &error));

  g_autoptr(Troupe) troupe = troupe_new();
  g_autoptr(Host) host = host_new(troupe, 0);
  gsize halfway = 0;

  for (guint32 stretch = 1; stretch <= STRETCHES; stretch++) {
    host_play(host, (guint)frames / STRETCHES);
    host_restart(host, stretch % SEEDS);

    gsize heap = heap_bytes();
    g_printerr("%9u frames: %zu kB\n", (guint)frames / STRETCHES * stretch, heap / 1000);
    if (stretch == SEEDS)
      halfway = heap;
  }
  cr_assert_leq(heap_bytes(), halfway + MOST_GROWTH_BYTES);
}

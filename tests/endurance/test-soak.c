/* One character's long life. `./dev endure` sets MIEN_SOAK_FRAMES to a million. */
#include <malloc.h>

#include "host.h"
#include "support/support.h"

#define STRETCHES 10
/* By then the shapes, clips and glyphs that are read on first use have been. */
#define WARM_STRETCHES 2
#define MOST_GROWTH_BYTES (64 * 1024)

static gsize
heap_bytes(void)
{
  struct mallinfo2 heap = mallinfo2();

  return heap.uordblks + heap.hblkhd;
}

/* Buffers are as large as the body and the size of the moment need, so compare like with like. */
static gsize
heap_at_rest(Host *host)
{
  host_rest(host);
  return heap_bytes();
}

Test(soak, memory_stays_flat_under_random_input)
{
  const char *wish = g_getenv("MIEN_SOAK_FRAMES");
  guint64 frames = 0;

  if (!wish)
    cr_skip_test("MIEN_SOAK_FRAMES is not set");
  assert_ok(g_ascii_string_to_unsigned(wish, 10, STRETCHES, G_MAXUINT, &frames, &error));

  g_autoptr(Troupe) troupe = troupe_new();
  g_autoptr(Host) host = host_new(troupe, 1);
  gsize warm = 0;

  for (guint stretch = 1; stretch <= STRETCHES; stretch++) {
    host_play(host, (guint)frames / STRETCHES);

    gsize heap = heap_at_rest(host);
    g_printerr("%9u frames: %zu kB\n", (guint)frames / STRETCHES * stretch, heap / 1000);
    if (stretch <= WARM_STRETCHES)
      warm = heap;
    cr_expect_leq(heap, warm + MOST_GROWTH_BYTES);
  }
}

/* Characters in parallel. `./dev endure` runs this under ThreadSanitizer. */
#include "host.h"
#include "support/support.h"

#define THREAD_COUNT 4
#define FRAMES 800

typedef struct {
  const Troupe *troupe;
  guint32 seed;
  guint hash;
} Run;

static gpointer
play(gpointer data)
{
  Run *run = data;
  g_autoptr(Troupe) own = run->troupe ? NULL : troupe_new();
  g_autoptr(Host) host = host_new(own ? own : run->troupe, run->seed);

  run->hash = host_play(host, FRAMES);
  return NULL;
}

static void
check_threads(const Troupe *shared)
{
  GThread *threads[THREAD_COUNT];
  Run runs[THREAD_COUNT];

  for (guint32 i = 0; i < THREAD_COUNT; i++) {
    runs[i] = (Run){ .troupe = shared, .seed = i };
    threads[i] = g_thread_new("host", play, &runs[i]);
  }
  for (guint32 i = 0; i < THREAD_COUNT; i++)
    g_thread_join(threads[i]);

  for (guint32 i = 0; i < THREAD_COUNT; i++) {
    Run alone = { .troupe = shared, .seed = i };

    play(&alone);
    cr_expect_eq(runs[i].hash, alone.hash, "seed %u", i);
  }
  cr_expect_neq(runs[0].hash, runs[1].hash);
}

Test(threads, characters_that_share_packages_draw_what_each_draws_alone)
{
  g_autoptr(Troupe) troupe = troupe_new();

  check_threads(troupe);
}

/* Each test is a new process, so these also race to read the built-in data. */
Test(threads, characters_that_load_their_own_draw_what_each_draws_alone)
{
  check_threads(NULL);
}

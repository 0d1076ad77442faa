#include "crowd.h"

#define FRAMES 800

typedef struct {
  const Troupe *shared;
  guint32 seed;
} Run;

guint
crowd_play_one(const Troupe *shared, guint32 seed)
{
  g_autoptr(Troupe) own = shared ? NULL : troupe_new();
  g_autoptr(Host) host = host_new(shared ? shared : own, seed);

  return host_play(host, FRAMES);
}

static gpointer
play(gpointer data)
{
  const Run *run = data;

  return GUINT_TO_POINTER(crowd_play_one(run->shared, run->seed));
}

void
crowd_play(const Troupe *shared, guint hashes[CROWD_SIZE])
{
  GThread *threads[CROWD_SIZE];
  Run runs[CROWD_SIZE];

  for (guint32 i = 0; i < CROWD_SIZE; i++) {
    runs[i] = (Run){ shared, i };
    threads[i] = g_thread_new("host", play, &runs[i]);
  }
  for (guint32 i = 0; i < CROWD_SIZE; i++)
    hashes[i] = GPOINTER_TO_UINT(g_thread_join(threads[i]));
}

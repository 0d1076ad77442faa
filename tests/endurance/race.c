/* The crowds of test-threads.c for ThreadSanitizer, under which Criterion's runner cannot start. */
#include "crowd.h"

int
main(void)
{
  guint hashes[CROWD_SIZE];

  crowd_play(NULL, hashes);

  g_autoptr(Troupe) troupe = troupe_new();
  crowd_play(troupe, hashes);
  return 0;
}

#include "crowd.h"
#include "support/support.h"

static void
check_crowd(const Troupe *shared)
{
  guint hashes[CROWD_SIZE];

  crowd_play(shared, hashes);
  for (guint32 seed = 0; seed < CROWD_SIZE; seed++)
    cr_expect_eq(hashes[seed], crowd_play_one(shared, seed), "seed %u", seed);
  cr_expect_neq(hashes[0], hashes[1]);
}

Test(threads, characters_that_share_packages_draw_what_each_draws_alone)
{
  g_autoptr(Troupe) troupe = troupe_new();

  check_crowd(troupe);
}

/* Each test is a new process, so these also race to read the built-in data. */
Test(threads, characters_that_load_their_own_draw_what_each_draws_alone)
{
  check_crowd(NULL);
}

/* The rigs of Cubism 3 to 5. */
#include "show.h"

const FuzzTarget fuzz_moc3 = {
  .name = "moc3",
  .run = show_rig,
  .seeds = FUZZ_SEEDS(FUZZ_MODELS "rigs/*.moc3", FUZZ_MODELS "doll/doll.moc3"),
  .is_binary = TRUE,
};

/* The rigs of Cubism 2. */
#include "show.h"

const FuzzTarget fuzz_moc = {
  .name = "moc",
  .run = show_rig,
  .seeds = FUZZ_SEEDS(FUZZ_MODELS "rigs/*.moc", FUZZ_MODELS "tess/moc/tess.moc"),
  .is_binary = TRUE,
};

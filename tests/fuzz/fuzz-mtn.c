/* The text motions of Cubism 2. */
#include "show.h"

static gboolean
run(GBytes *input)
{
  static MienModel *tess;

  if (!tess)
    tess = show_load_model(FUZZ_MODELS "tess/moc/tess.moc");
  return show_clip(input, tess);
}

const FuzzTarget fuzz_mtn = {
  .name = "mtn",
  .run = run,
  .seeds = FUZZ_SEEDS(FUZZ_MODELS "tess/mtn/*.mtn", FUZZ_FIXTURES "packs/polite/*.mtn"),
};

/* SVG and SVGZ files, as far as the shape that they become. */
#include "show.h"
#include "svg/svg.h"

static gboolean
run(GBytes *input)
{
  GError *error = NULL;
  g_auto(GStrv) findings = NULL;
  g_autoptr(GBytes) json = mien_svg_import(input, "input.svg", &findings, &error);
  g_autoptr(MienCatalog) catalog = mien_catalog_new();

  if (!fuzz_check_outcome(json != NULL, &error))
    return FALSE;
  for (char **finding = findings; *finding; finding++)
    fuzz_check_message(*finding);
  return show_shape(json, catalog);
}

const FuzzTarget fuzz_svg = {
  .name = "svg",
  .run = run,
  .seeds = FUZZ_SEEDS(FUZZ_FIXTURES "svg/[bg]*.svg", FUZZ_FIXTURES "svg/s[ht]*.svg"),
};

/* Runs every target on its seeds, without libFuzzer. */
#include <stdlib.h>
#include <string.h>

#include "fuzz.h"

static gboolean
is_accepted(const FuzzTarget *target, const char *path)
{
  g_autofree char *contents = NULL;
  gsize size;

  g_assert_true(g_file_get_contents(path, &contents, &size, NULL));

  /* With no zero byte after it, a read past the end shows. */
  g_autoptr(GBytes) input = g_bytes_new(contents, size);
  return target->run(input);
}

/* A fixture may be broken on purpose. A seed of our own says so by its name. */
static gboolean
replay(const FuzzTarget *target)
{
  g_autoptr(GPtrArray) seeds = fuzz_target_list_seeds(target);
  guint accepted = 0;

  for (guint i = 0; i < seeds->len; i++) {
    const char *path = seeds->pdata[i];
    gboolean is_bad = g_str_has_prefix(strrchr(path, '/'), "/bad-");

    g_printerr("%s: %s\n", target->name, path);
    if (is_accepted(target, path)) {
      g_assert_false(is_bad);
      accepted++;
    } else {
      g_assert_true(is_bad || !g_str_has_prefix(path, FUZZ_OWN_SEEDS));
    }
  }
  g_print("%s: %u of %u seeds accepted\n", target->name, accepted, seeds->len);
  return accepted > 0;
}

int
main(void)
{
  for (const FuzzTarget *const *target = fuzz_targets; *target; target++) {
    if (!replay(*target))
      return EXIT_FAILURE;
  }
  return EXIT_SUCCESS;
}

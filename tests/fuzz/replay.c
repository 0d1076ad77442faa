/* Runs every target on its seeds, without libFuzzer. */
#include <stdlib.h>

#include "fuzz.h"

static guint
replay(const FuzzTarget *target)
{
  g_autoptr(GPtrArray) seeds = fuzz_target_list_seeds(target);
  guint accepted = 0;

  for (guint i = 0; i < seeds->len; i++) {
    char *contents;
    gsize size;

    g_printerr("%s: %s\n", target->name, (char *)seeds->pdata[i]);
    g_assert_true(g_file_get_contents(seeds->pdata[i], &contents, &size, NULL));

    /* With no zero byte after it, a read past the end shows. */
    g_autoptr(GBytes) input = g_bytes_new(contents, size);
    g_free(contents);
    accepted += target->run(input) != FALSE;
  }
  g_print("%s: %u of %u seeds accepted\n", target->name, accepted, seeds->len);
  return accepted;
}

int
main(void)
{
  for (const FuzzTarget *const *target = fuzz_targets; *target; target++) {
    if (replay(*target) == 0)
      return EXIT_FAILURE;
  }
  return EXIT_SUCCESS;
}

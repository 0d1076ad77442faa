/* What `mien pack convert` runs. */
#include <locale.h>
#include <stdlib.h>

#include "cli/cli.h"
#include "cli/guard.h"
#include "cli/pack-convert.h"

int
main(int count, char **arguments)
{
  g_autoptr(GError) error = NULL;

  (void)setlocale(LC_ALL, "");
  cli_guard_files();
  g_set_prgname("mien pack");

  gboolean is_done = count == 3 ? cli_pack_convert(arguments[1], arguments[2], &error)
                                : cli_fail_usage(&error, "run this as 'mien pack convert'");
  return is_done ? EXIT_SUCCESS : cli_report(error);
}

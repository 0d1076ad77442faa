/* Stands in for inspect.c under -Dlive2d=disabled. */
#include "cli/cli.h"

gboolean
cli_inspect(char **arguments, GError **error)
{
  return cli_run_unsupported(arguments, "Live2D models", "live2d", error);
}

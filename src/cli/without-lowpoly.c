/* Stands in for mesh.c under -Dlowpoly=disabled. */
#include "cli/cli.h"

gboolean
cli_mesh(char **arguments, GError **error)
{
  return cli_run_unsupported(arguments, "low-poly specs", "lowpoly", error);
}

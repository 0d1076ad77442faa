/* In place of the rest of this folder, in a build without librsvg. */
#include "base/error.h"
#include "svg/svg.h"

GBytes *
mien_svg_import(GBytes *bytes, const char *source, char ***findings, GError **error)
{
  g_propagate_error(error, mien_error_new_unsupported(source, "SVG drawings", "svg"));
  return NULL;
}

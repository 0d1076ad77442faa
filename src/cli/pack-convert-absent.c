/* For a build without Assimp. */
#include "base/error.h"
#include "cli/pack-convert.h"

gboolean
cli_pack_convert(const char *source, const char *target, GError **error)
{
  return mien_fail(error, MIEN_ERROR_INVALID_VALUE,
                   "this mien cannot read FBX: install Assimp (libassimp-dev on Debian), and build "
                   "it with -Dassimp=enabled");
}

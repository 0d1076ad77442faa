#include "cli/converter-launch.h"

#include <errno.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"

#define CONVERTER "mien-pack-convert"

/* It is built and installed beside the command. */
static char *
find_converter(void)
{
  g_autofree char *command = g_file_read_link("/proc/self/exe", NULL);
  g_autofree char *folder = command ? g_path_get_dirname(command) : NULL;

  return folder ? g_build_filename(folder, CONVERTER, NULL) : g_strdup(CONVERTER);
}

gboolean
cli_launch_converter(const char *source, const char *target, GError **error)
{
  g_autofree char *converter = find_converter();

  execlp(converter, CONVERTER, source, target, (char *)NULL);
  if (errno != ENOENT)
    return mien_file_fail("run", converter, errno, error);
  return mien_fail(error, MIEN_ERROR_UNSUPPORTED,
                   "this mien cannot read FBX: install Assimp (libassimp-dev on Debian), and build "
                   "it with -Dassimp=enabled");
}

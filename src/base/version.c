#include <mien/mien-version.h>

#include "config.h"

/**
 * mien_get_version:
 *
 * Gets the version of the running library, such as `1.2.0`.
 *
 * Returns: the version
 */
const char *
mien_get_version(void)
{
  return MIEN_VERSION;
}

/**
 * mien_get_art_revision:
 *
 * Gets a number that rises whenever Mien's pictures change.
 *
 * A key keeps its look for ever, but the drawing of that look may improve. Put this number in the
 * keys of image caches, and keep it beside golden images.
 *
 * Returns: the art revision
 */
int
mien_get_art_revision(void)
{
  return MIEN_ART_REVISION;
}

#pragma once

#if !defined(MIEN_INSIDE) && !defined(MIEN_COMPILATION)
#error "Include <mien/mien.h> instead."
#endif

#include <mien/mien-version.h>

G_BEGIN_DECLS

/**
 * MienError:
 * @MIEN_ERROR_UNKNOWN_NAME: No catalog entry has that name. The message offers the nearest.
 * @MIEN_ERROR_INVALID_VALUE: An argument is malformed, out of range or not finite.
 * @MIEN_ERROR_INVALID_DATA: A file's contents are broken.
 * @MIEN_ERROR_LIMIT: The input is over one of the documented limits.
 * @MIEN_ERROR_GOLDEN_MISSING: There is no golden image of that name.
 * @MIEN_ERROR_GOLDEN_DIFFERS: The image is not its golden.
 * @MIEN_ERROR_GOLDEN_UPDATED: The golden image was written, and has yet to be looked at.
 * @MIEN_ERROR_UNSUPPORTED: Mien was built without the feature that this needs. The message names
 *   the option.
 *
 * The codes of the `MIEN_ERROR` domain. A file or a resource that cannot be read or written gives
 * a `G_FILE_ERROR` instead.
 */
typedef enum {
  MIEN_ERROR_UNKNOWN_NAME = 0,
  MIEN_ERROR_INVALID_VALUE = 1,
  MIEN_ERROR_INVALID_DATA = 2,
  MIEN_ERROR_LIMIT = 3,
  MIEN_ERROR_GOLDEN_MISSING = 4,
  MIEN_ERROR_GOLDEN_DIFFERS = 5,
  MIEN_ERROR_GOLDEN_UPDATED = 6,
  MIEN_ERROR_UNSUPPORTED = 7,
} MienError;

#define MIEN_ERROR (mien_error_quark())
#define MIEN_TYPE_ERROR (mien_error_get_type())

MIEN_API
GQuark mien_error_quark(void);
MIEN_API
GType mien_error_get_type(void);

G_END_DECLS

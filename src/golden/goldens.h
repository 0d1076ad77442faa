/* What MienGoldens and `mien diff` share. */
#pragma once

#include <mien/mien-goldens.h>

#define MIEN_PANELS_SUFFIX ".diff.png"

/* Fails in CI, where an update that was left on would make any image pass. */
gboolean mien_goldens_allow_update(GError **error);

/* Adds the path from `top` of each file below its folder `relative`, in no order. Hidden ones are
 * left out. */
gboolean mien_goldens_list(const char *top, const char *relative, GPtrArray *names, GError **error);

/* Whether a file is the NAME.diff.png of a failed check. */
gboolean mien_goldens_is_panels(const char *path);
/* These leave any other file alone. */
void mien_goldens_remove_panels(const char *path);
void mien_goldens_remove_all_panels(const char *folder);

/* Counts calls of the allocator, from any library, by standing in for it.
 *
 * GLib before 2.76 hides small blocks from this unless G_SLICE is "always-malloc". */
#pragma once

#include <glib.h>

/* It cannot without glibc, or where a sanitizer has the allocator. */
gboolean allocations_are_counted(void);

/* Those of this thread so far. */
gsize allocations_count(void);

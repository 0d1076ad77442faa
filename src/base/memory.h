/* Large blocks of memory. */
#pragma once

#include <glib.h>

/* As g_try_malloc_n(), for a block that is about to be written from end to end. */
gpointer mien_try_malloc_to_fill(gsize count, gsize size);

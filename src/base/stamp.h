/* A stamp is a text that changes when a regular file does. */
#pragma once

#include <glib.h>
#include <glib/gstdio.h>

/* All zeros if there is no such file. */
GStatBuf mien_stamp_status(const char *path);
/* Whether a file's stamp depends on its bytes. */
gboolean mien_stamp_needs_bytes(const GStatBuf *status);
/* `bytes` is NULL if they are not needed, or cannot be read. */
char *mien_stamp_make(const char *path, const GStatBuf *status, GBytes *bytes);

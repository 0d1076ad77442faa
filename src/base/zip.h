/* A zip as a tree of folders and files, which are unpacked into memory when they are asked for.
 * Threads may share one. Its paths are as those in a root. */
#pragma once

#include "base/root.h"

typedef struct MienZip MienZip;

MienZip *mien_zip_open(const char *path, GError **error);
MienZip *mien_zip_ref(MienZip *self);
void mien_zip_unref(MienZip *self);

/* With no links in it. */
const char *mien_zip_get_path(const MienZip *self);
/* Of the zip as it was when it was opened. */
const char *mien_zip_get_stamp(const MienZip *self);
gboolean mien_zip_is_unchanged(const MienZip *self);

/* A link is special, and is never followed. */
MienPathKind mien_zip_classify(const MienZip *self, const char *path);
/* Adds copies of the names in a folder. */
void mien_zip_list(const MienZip *self, const char *folder, GPtrArray *names);
gsize mien_zip_measure(const MienZip *self, const char *path);
/* For a file, whose size the caller has checked. The error does not name it. */
GBytes *mien_zip_read(MienZip *self, const char *path, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienZip, mien_zip_unref)

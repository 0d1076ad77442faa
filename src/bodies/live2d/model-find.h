/* Which files in a folder are a Live2D model's. Paths are in the root. */
#pragma once

#include "bodies/loader.h"

/* The manifests under a folder, in the order of their paths. If there is none, the files that are
 * named like one, so that reading them can say what is wrong, or else the mocs. */
GPtrArray *mien_model_find_all(const MienRoot *root, const char *folder, GCancellable *cancellable,
                               GError **error);
/* The same, but never NULL, and with a finding unless there is just one. */
GPtrArray *mien_model_search(MienLoader *loader, const char *folder);
/* Whether a file is a manifest, or is named like one or like a moc. */
gboolean mien_model_is_entry(const MienRoot *root, const char *path);
/* What to give to load the model of such a file. */
char *mien_model_find_address(const MienRoot *root, const char *path);
/* The first manifest that names a moc, in or below the folder of `near`, or NULL. */
char *mien_model_find_manifest(const MienRoot *root, const char *moc, const char *near);

/* The files of the kinds that models have, in and below a manifest's folder, but for those in the
 * folder of another model. The array ends with NULL. */
GPtrArray *mien_model_find_loose(const MienRoot *root, const char *manifest, GError **error);

typedef enum {
  MIEN_FILE_OTHER,
  MIEN_FILE_MANIFEST,
  MIEN_FILE_MOC,
  MIEN_FILE_MOTION_2,
  MIEN_FILE_MOTION_3,
  MIEN_FILE_EXPRESSION_2,
  MIEN_FILE_EXPRESSION_3,
  MIEN_FILE_PICTURE,
  MIEN_FILE_PHYSICS,
  MIEN_FILE_POSE,
  MIEN_FILE_DISPLAY_INFO,
  MIEN_FILE_USER_DATA,
  MIEN_FILE_VTUBE,
  MIEN_FILE_TERMS, /* a license, a read-me and the like */
} MienFileKind;

/* What a file's name says that it is. */
MienFileKind mien_model_file_kind(const char *path);
/* Its name without the folder, and without an ending that models use. Always UTF-8. */
char *mien_model_file_stem(const char *path);
/* Its folder with a '/' after it, or "" at the top. */
char *mien_model_file_folder(const char *path);
/* The way to it from the folder of another file. */
char *mien_model_file_relative(const char *path, const char *from);
/* The same for two files of one name in any folder and letter case, as VTube Studio finds them. */
char *mien_model_file_key(const char *path);

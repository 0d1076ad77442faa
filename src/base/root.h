/* A folder of data, on disk, in a zip or in a GResource, that no path may leave. Threads may share
 * one.
 *
 * A path "in the root" is relative to it, has '/' between its names, and is spelt as the files
 * are. The root itself is "". */
#pragma once

#include <glib.h>

typedef struct MienRoot MienRoot;

typedef enum {
  MIEN_PATH_FILE,
  MIEN_PATH_FOLDER,
  MIEN_PATH_SPECIAL, /* a pipe, a device or a socket */
  MIEN_PATH_ABSENT,
  MIEN_PATH_ABSOLUTE, /* or a URL */
  MIEN_PATH_CLIMBS_OUT,
  MIEN_PATH_LINKS_OUT,
} MienPathKind;

typedef struct {
  char *path;        /* in the root */
  MienPathKind kind; /* never a folder; a link to nothing is absent */
} MienRootEntry;

MienRoot *mien_root_new(const char *folder, GError **error);
MienRoot *mien_root_new_resource(const char *folder, GError **error);
/* For a path to a folder, or to a file in one. `name` gets the file's, or NULL for a folder. A
 * zip counts as a folder, and the root of a file in a zip is the whole zip. */
MienRoot *mien_root_new_around(const char *path, char **name, GError **error);
/* For a root in a zip: the root of one of its folders. */
MienRoot *mien_root_new_below(const MienRoot *root, const char *folder);
gboolean mien_root_is_zipped(const MienRoot *root);
/* To end a message that nothing was found: words about an archive inside a zip, or "". */
char *mien_root_explain_nesting(const MienRoot *root);
MienRoot *mien_root_copy(const MienRoot *root);
MienRoot *mien_root_new_empty(void);
gboolean mien_root_is_folder(const MienRoot *root, const char *folder);
void mien_root_free(MienRoot *root);

/* The path by which the user knows a path in the root. */
char *mien_root_locate(const MienRoot *root, const char *path);
/* The same as UTF-8, for a message. */
char *mien_root_display_name(const MienRoot *root, const char *path);

/* Follows a path that is written in the file `from`, or at the top if that is NULL. It may have
 * backslashes and the wrong letter case. `found`, which may be NULL, gets the path in the root of
 * a file or a folder, and otherwise NULL. A file that is newer than the root may be found only by
 * its exact name; a copy of the root looks afresh. */
MienPathKind mien_root_resolve(const MienRoot *root, const char *from, const char *written,
                               char **found);

/* Why a path is not a file, as words that follow it: "is an absolute path or a URL". */
const char *mien_path_kind_describe(MienPathKind kind);

/* Reads a regular file, and refuses any other kind of path unopened. */
GBytes *mien_root_read(const MienRoot *root, const char *path, gsize limit, GError **error);

/* The same, only to see what the file is. It does not count as read. */
GBytes *mien_root_probe(const MienRoot *root, const char *path, gsize limit);

/* The same limit, for a file that need not be read. */
gboolean mien_root_check_size(const MienRoot *root, const char *path, gsize limit, GError **error);

/* Whether a path in the root and a path on the disk lead to one file. */
gboolean mien_root_is_same_file(const MienRoot *root, const char *path, const char *other);

/* A text that changes when a regular file does. The file counts as read. */
char *mien_root_stamp(const MienRoot *root, const char *path);
/* Fails if a file has changed since it was first read through this root. */
gboolean mien_root_check_unchanged(const MienRoot *root, GError **error);
/* Sets that error, and returns FALSE. */
gboolean mien_root_fail_changed(const MienRoot *root, const char *path, GError **error);
/* Leaves a file out of that check. */
void mien_root_forget(MienRoot *root, const char *path);

/* All that is under a folder in the root, as MienRootEntry in the order of their names. Names that
 * start with a dot are left out. Too many levels or entries are MIEN_ERROR_LIMIT. */
GArray *mien_root_scan(const MienRoot *root, const char *folder, GError **error);
/* The paths of those that are at the top of the root. */
char **mien_root_list_files(const MienRoot *root, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienRoot, mien_root_free)

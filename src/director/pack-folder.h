/* The files of a pack, wherever they are kept. A pack has no subfolders. */
#pragma once

#include <glib.h>

typedef struct MienPackFolder MienPackFolder;

MienPackFolder *mien_pack_folder_open(const char *path, GError **error);
MienPackFolder *mien_pack_folder_open_resource(const char *path, GError **error);
MienPackFolder *mien_pack_folder_open_built_in(const char *name, GError **error);
void mien_pack_folder_free(MienPackFolder *folder);

/* For messages. */
const char *mien_pack_folder_label(const MienPackFolder *folder);
char *mien_pack_folder_label_file(const MienPackFolder *folder, const char *file);
/* The last part of its path. */
char *mien_pack_folder_dup_name(const MienPackFolder *folder);

/* The names of its files, in order. */
const char *const *mien_pack_folder_files(const MienPackFolder *folder);
/* The true spelling of a name that may be in the wrong letter case, or NULL. */
const char *mien_pack_folder_find(const MienPackFolder *folder, const char *file);
GBytes *mien_pack_folder_read(const MienPackFolder *folder, const char *file, gsize limit,
                              GError **error);

/* In any letter case. */
gboolean mien_pack_file_has_suffix(const char *file, const char *suffix);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienPackFolder, mien_pack_folder_free)

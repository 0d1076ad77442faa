/* What the files of a root share. */
#pragma once

#include "base/file.h"
#include "base/root.h"
#include "base/zip.h"

/* Where a root's files are kept. */
typedef struct {
  MienPathKind (*classify)(const MienRoot *root, const char *path);
  /* Adds the names in a folder. It may stop once there are more than a scan allows. */
  gboolean (*list)(const MienRoot *root, const char *folder, GPtrArray *names, GError **error);
  gsize (*measure)(const MienRoot *root, const char *path);
  /* Only for what `classify` calls a file. */
  GBytes *(*read)(const MienRoot *root, const char *path, gsize limit, MienReadUse use,
                  GError **error);
} MienRootBacking;

extern const MienRootBacking mien_disk_backing, mien_resource_backing, mien_zip_backing;

/* Apart from the root, so that a const one can fill it. */
typedef struct {
  GMutex lock;
  GHashTable *spellings; /* for each folder that was listed, its names by their folded forms */
  GHashTable *stamps;    /* for each file that was read, as it was the first time */
} MienRootCache;

struct MienRoot {
  const MienRootBacking *backing;
  char *given;
  char *base;   /* the folder as the backing names it; on disk, with no links in it */
  MienZip *zip; /* NULL for the other backings */
  MienRootCache *cache;
};

MienRoot *mien_root_new_backed(const MienRootBacking *backing, const char *given, const char *base,
                               MienZip *zip);
/* The archive that a path names or leads into, or NULL. */
char *mien_root_find_archive(const char *path);
/* As mien_root_new_around(), for a path that has such an archive. */
MienRoot *mien_root_new_in_archive(const char *archive, const char *path, char **name,
                                   GError **error);

/* The backing's name for a path in the root, which does not depend on the working directory. */
char *mien_root_full_path(const MienRoot *root, const char *path);
/* Whether a folder is a link back to one that it lies in. */
gboolean mien_root_leads_back(const MienRoot *root, const char *parent, const char *folder);

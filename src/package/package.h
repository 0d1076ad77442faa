/* A character package. Immutable once it is shared. */
#pragma once

#include <mien/mien-package.h>

#include "bodies/export.h"
#include "bodies/kind.h"

/* The record's file as Mien last read or wrote it. A package shares this with its edits, so that
 * each can be saved over another. */
typedef struct {
  GMutex lock;
  char *path; /* in the root */
  GBytes *bytes;
} MienStoredRecord;

struct MienPackage {
  MienRoot *root;           /* NULL if there is no such folder */
  char *source;             /* the record's path, as the user knows it */
  GBytes *record;           /* as it was read, so that saving loses nothing */
  MienStoredRecord *stored; /* NULL unless the record came from a file */
  GHashTable *used;         /* the paths in the root that the package names */
  char *id, *name, *voice, *persona;
  const MienBodyKind *kind;
  MienCatalog *catalog;  /* its own shapes, accessories, states and the like */
  MienLook *look;        /* NULL unless the kind uses one */
  MienAsset *asset;      /* NULL unless the kind has a file */
  gboolean is_bare;      /* it came without a record, so the files beside it are no part of it */
  gboolean needs_import; /* its record names the files as they will be once it is saved */
  MienDisplay display;
  MienProfile *profile;
  MienClipLibrary *clip_library;
  MienWardrobe *wardrobe; /* NULL unless its record could be read */
  MienFindings *findings;
};

/* These never fail: they read what they can, and leave the rest to the package's findings. */
MienPackage *mien_package_read(const char *path, GCancellable *cancellable);
MienPackage *mien_package_read_resource(const char *path);

/* The files of another package, with a record of its own. Takes the bytes. */
MienPackage *mien_package_read_edited(const MienPackage *base, GBytes *record);

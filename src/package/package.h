/* A character package. Immutable once it is shared. */
#pragma once

#include <mien/mien-package.h>

#include "bodies/live2d/scan.h"
#include "bodies/lowpoly/sculpture.h"
#include "motion/body.h"

#define MIEN_PACKAGE_RECORD "character.json"

typedef enum {
  MIEN_AVATAR_MARK,
  MIEN_AVATAR_LIVE2D,
  MIEN_AVATAR_LOWPOLY,
} MienAvatarType;

extern const char *const mien_avatar_type_names[];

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
  MienAvatarType type;
  MienLook *look;           /* of a mark or a low-poly avatar */
  MienModel *model;         /* of a Live2D avatar, with its textures */
  char *model_folder;       /* of that, in the root, with a '/' after it */
  MienScan *scan;           /* if the model came without a record */
  MienSculpture *sculpture; /* of a low-poly avatar */
  gboolean owns_no_folder;  /* a lone spec or a bare look: what lies beside it is no part of it */
  MienDisplay display;
  MienProfile *profile;
  MienClipLibrary *clip_library;
  MienFindings *findings;
};

/* These never fail: they read what they can, and leave the rest to the package's findings. */
MienPackage *mien_package_read(const char *path, GCancellable *cancellable);
MienPackage *mien_package_read_resource(const char *path);

/* The files of another package, with a record of its own. Takes the bytes. */
MienPackage *mien_package_read_edited(const MienPackage *base, GBytes *record);

/* For those: a package with nothing in it. */
MienPackage *mien_package_new(void);
/* Notes that the record is that of a file. */
void mien_package_set_stored(MienPackage *self, const char *path, GBytes *bytes);

/* Fails for a type of avatar that has no body. */
gboolean mien_package_check_shown(const MienPackage *self, GError **error);

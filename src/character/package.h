/* A character package. Immutable once it is shared. */
#pragma once

#include <mien/mien-package.h>

#include "base/root.h"
#include "director/repertoire.h"

#define MIEN_PACKAGE_RECORD "character.json"

typedef enum {
  MIEN_AVATAR_MARK,
  MIEN_AVATAR_LIVE2D,
  MIEN_AVATAR_LOWPOLY,
} MienAvatarType;

extern const char *const mien_avatar_type_names[];

struct MienPackage {
  MienRoot *root;   /* NULL if there is no such folder */
  char *source;     /* the record's path, as the user knows it */
  GBytes *record;   /* as it was read, so that saving loses nothing */
  GHashTable *used; /* the paths in the root that the package names */
  char *id, *name, *voice, *persona;
  MienAvatarType type;
  MienLook *look; /* of a mark */
  MienProfile *profile;
  MienRepertoire *repertoire;
  MienFindings *findings;
};

/* These never fail: they read what they can, and leave the rest to the package's findings. */
MienPackage *mien_package_read(const char *path, GCancellable *cancellable);
MienPackage *mien_package_read_resource(const char *folder);

/* For those two: a package with nothing in it. */
MienPackage *mien_package_new(void);

/* Fails for a type of avatar that has no body. */
gboolean mien_package_check_shown(const MienPackage *self, GError **error);

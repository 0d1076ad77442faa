/* The table of the kinds of body. Each has a folder here, with its entry in kind.c. */
#pragma once

#include "bodies/loader.h"
#include "face/traits.h"
#include "motion/body.h"

typedef enum {
  MIEN_BODY_USES_LOOK = 1 << 0,   /* its colors come from a look */
  MIEN_BODY_USES_FACE = 1 << 1,   /* so do its face and what it wears */
  MIEN_BODY_USES_SHAPE = 1 << 2,  /* so do its shape, series, variant and grid */
  MIEN_BODY_LISTS_CLIPS = 1 << 3, /* `load` finds its clips, so a package does not look for any */
} MienBodyCapabilities;

typedef MienBody *(*MienInstantiateFunc)(gpointer data, MienDisplay display);

struct MienBodyKind {
  const char *name;    /* a record's avatar.type */
  const char *noun;    /* for messages */
  const char *feature; /* the Meson option that builds it, if there is one */
  MienBodyCapabilities capabilities;

  /* Whether a file is of this kind. NULL for a kind that has no file. */
  gboolean (*probe)(const MienRoot *root, const char *path);
  /* Reads loader->asset->path, and returns the asset's data. It reports each mistake to the loader.
   * NULL if the feature is off, and such a file is then refused. */
  gpointer (*load)(MienLoader *loader);
  GDestroyNotify free;
  /* Only for data that loaded without an error. The data outlives the body. */
  MienInstantiateFunc instantiate;

  /* The rest are for a body made of many files, and may be NULL. */

  /* The paths of the bodies in a folder of the root. It adds a finding unless there is just one. */
  GPtrArray *(*search)(MienLoader *loader, const char *folder);
  /* Checks what the asset depends on besides the contents of its files, such as a listing. */
  gboolean (*is_current)(const MienAsset *asset, const MienRoot *root);
  /* These two make a package of a body that came without one, and may rearrange its files. */
  cJSON *(*suggest_record)(const MienAsset *asset, const MienRoot *root);
  gboolean (*import)(const MienAsset *asset, GBytes *record, const char *folder, GError **error);
};

/* The built-in body, which is the default. */
extern const MienBodyKind mien_mark_kind;

/* The mark, the others in the order in which they are probed, and then NULL. */
extern const MienBodyKind *const mien_body_kinds[];

gboolean mien_body_kind_shows(const MienBodyKind *kind, MienTraitScope scope);

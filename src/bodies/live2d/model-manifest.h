/* A model's entry file, of either generation. Players add keys and bend types freely, so whatever
 * is optional and of the wrong type counts as absent. */
#pragma once

#include "base/json-parse.h"
#include "bodies/live2d/rig.h"
#include "bodies/loader.h"

typedef struct {
  const char *group;
  cJSON *file, *sound;      /* either may be NULL */
  double fade_in, fade_out; /* in seconds; negative for the file's own */
} MienManifestMotion;

typedef struct {
  const char *name; /* or NULL */
  cJSON *file;
} MienManifestExpression;

/* A hit area, or the first value of a parameter or a part. */
typedef struct {
  const char *id, *name;
  double value;
} MienManifestItem;

/* All of it points into `json`. A path is the node of a string that is not empty, so that its
 * spelling can be put right. */
typedef struct {
  cJSON *json;
  MienGeneration generation;
  gboolean has_unknown_version;
  const char *name;            /* or NULL */
  cJSON *moc, *physics, *pose; /* or NULL */
  GPtrArray *textures;         /* NULL for an entry that is no path */
  GPtrArray *extras;           /* paths of files that are only for other programs */
  GArray *motions, *expressions;
  GArray *hit_areas, *initial_values, *initial_opacities; /* of MienManifestItem */
  GPtrArray *blink_ids, *lip_ids;
  GPtrArray *odd_keys; /* those that should name files, but have a value of another type */
} MienManifest;

gboolean mien_manifest_recognize(const cJSON *json);
/* Takes the JSON. */
MienManifest *mien_manifest_new(cJSON *json);
void mien_manifest_free(MienManifest *manifest);

/* Warns of values of the wrong type, and of keys that look like typos of absent ones. */
void mien_manifest_check_keys(const MienManifest *manifest, MienLoader *loader);

/* A member, if it is of that type. `object` may be anything, or NULL. An empty text is none. */
cJSON *mien_loose_object(const cJSON *object, const char *key);
cJSON *mien_loose_list(const cJSON *object, const char *key);
const char *mien_loose_text(const cJSON *object, const char *key);
double mien_loose_number(const cJSON *object, const char *key, double fallback);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienManifest, mien_manifest_free)

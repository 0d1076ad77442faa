/* A model's entry file, of either generation. Players add keys and bend types freely, so whatever
 * is optional and of the wrong type counts as absent. */
#pragma once

#include "base/json-parse.h"
#include "bodies/loader.h"

/* What the generations call the same things. */
typedef struct {
  const char *moc, *textures, *physics, *pose, *motions, *expressions, *hit_areas;
  const char *file, *sound, *fade_in, *fade_out, *name, *id;
  double fade_units; /* to a second */
} MienManifestKeys;

/* It points into the JSON, and owns nothing. */
typedef struct {
  cJSON *json;
  cJSON *files; /* the object in it that names the files */
  const MienManifestKeys *keys;
  gboolean is_cubism2;
} MienManifest;

gboolean mien_manifest_recognize(const cJSON *json);
MienManifest mien_manifest_from_json(cJSON *json);
/* Reports wrong types, likely typos, a wrong version and the lack of a moc, which is as bad as
 * `if_no_moc` says. Returns whether it names one. */
gboolean mien_manifest_check(const MienManifest *manifest, MienLoader *loader,
                             MienSeverity if_no_moc);
/* Sets a member of the object that names the files. Takes the value. */
void mien_manifest_set(const MienManifest *manifest, const char *key, cJSON *value);
/* The ids of the parameters in a group, such as "EyeBlink". */
GPtrArray *mien_manifest_list_group(const MienManifest *manifest, const char *name);

/* A member, if it is of that type. `object` may be anything, or NULL. An empty text is none. */
cJSON *mien_loose_object(const cJSON *object, const char *key);
cJSON *mien_loose_list(const cJSON *object, const char *key);
const char *mien_loose_text(const cJSON *object, const char *key);
double mien_loose_number(const cJSON *object, const char *key, double fallback);

/* Tells the JSON formats that Mien reads from one another, by the keys that only they have. */
#pragma once

#include <glib.h>

struct cJSON;

typedef enum {
  MIEN_FORMAT_UNKNOWN,
  MIEN_FORMAT_RECORD,
  MIEN_FORMAT_SPEC,
  MIEN_FORMAT_SHAPE,
  MIEN_FORMAT_PRESETS,
  MIEN_FORMAT_SCRIPT,
  MIEN_FORMAT_EMOTES,
  MIEN_FORMAT_PACK,
  MIEN_FORMAT_VOICE,
  MIEN_FORMAT_MANIFEST,
  MIEN_FORMAT_CLIP,
  MIEN_FORMAT_EXPRESSION,
  MIEN_FORMAT_PHYSICS,
  MIEN_FORMAT_POSE,
  MIEN_FORMAT_CAST,
  MIEN_FORMAT_ENTRIES,
} MienFormat;

/* A document that has keys of several formats is of `preferred`, if that is one of them. */
MienFormat mien_format_of_json(const struct cJSON *root, MienFormat preferred);
/* The same for a file, which need not be JSON. */
MienFormat mien_format_of_bytes(GBytes *bytes, MienFormat preferred);

/* Such as "a shape", or NULL for an unknown one. */
const char *mien_format_describe(MienFormat format);

/* An emote pack. Immutable, and shared. */
#pragma once

#include <mien/mien-pack.h>

#include "motion/clip.h"

#define MIEN_PACK_MANIFEST "pack.json"
#define MIEN_PACK_LIST "emotes.json"

typedef enum {
  MIEN_PACK_EMOTION,
  MIEN_PACK_IDLE_FLAVOR,
  MIEN_PACK_PERSONALITY,
} MienPackKind;

/* An emote, or a flavor, which has no emotion. */
typedef struct {
  char *name;
  char *emotion;   /* any word, or NULL */
  MienClip *clip;  /* NULL if the pack lists it but lacks the file */
  char *animation; /* the key of that file, or NULL if the name is */
} MienEmote;

struct MienPack {
  char *id;
  MienPackKind kind;
  char *extends;  /* the id of the personality that it fits, or NULL for any */
  MienClip *idle; /* or NULL */
  GArray *flavors, *emotes;
  GPtrArray *warnings;
};

/* The built-in pack, whose emotes every character has. It lasts for ever. */
MienPack *mien_pack_default(void);

/* In any letter case. */
gboolean mien_pack_file_has_suffix(const char *file, const char *suffix);

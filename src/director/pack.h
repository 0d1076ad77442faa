/* An emote pack. Immutable, and shared. */
#pragma once

#include <mien/mien-pack.h>

#include "motion/clip.h"

typedef enum {
  MIEN_PACK_EMOTION,
  MIEN_PACK_IDLE_FLAVOR,
  MIEN_PACK_PERSONALITY,
} MienPackKind;

/* An emote, or a flavor, which has no emotion. */
typedef struct {
  char *name;
  char *emotion;  /* any word, or NULL */
  MienClip *clip; /* NULL if the pack lists it but lacks the file */
} MienEmote;

struct MienPack {
  char *id;
  MienPackKind kind;
  char *extends;  /* the id of the personality that it fits, or NULL for any */
  MienClip *idle; /* or NULL */
  GArray *flavors, *emotes;
};

/* The built-in pack, whose emotes every character has. It lasts for ever. */
MienPack *mien_pack_default(void);

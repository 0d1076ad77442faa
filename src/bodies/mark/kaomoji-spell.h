/* Picks the characters of a kaomoji from faces/kaomoji.json. They follow the face's parameters, so
 * whatever moves a vector face moves this one. */
#pragma once

#include "bodies/mark/frame.h"

/* In the order that they are written. */
typedef enum {
  MIEN_SLOT_OPEN,
  MIEN_SLOT_LEFT_EYE,
  MIEN_SLOT_NOSE,
  MIEN_SLOT_MOUTH,
  MIEN_SLOT_RIGHT_EYE,
  MIEN_SLOT_CLOSE,
  MIEN_SLOT_SIGN, /* of the state */
  MIEN_SLOT_COUNT,
} MienSlot;

/* An empty slot is "". The strings last for ever. */
typedef struct {
  const char *slots[MIEN_SLOT_COUNT];
  double lean; /* -1 to 1: how far the face is to the left or right in its brackets */
} MienKaomoji;

MienKaomoji mien_kaomoji_spell(const MienMarkFrame *frame);

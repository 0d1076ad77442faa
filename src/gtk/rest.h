/* When a character that moves only while it is busy plays its state, and when it rests. */
#pragma once

#include <mien/mien.h>

/* A stretch of time for which a character rests, or does not. */
typedef struct {
  gboolean rests;
  gint64 start, end; /* the end may be MIEN_NEVER */
} MienGtkSpell;

/* The spell that a time falls in, for a character that last had something new to show at
 * `woken_at`. */
MienGtkSpell mien_gtk_spell_at(MienCharacter *character, gint64 woken_at, gint64 time);

/* For the files that together are MienCharacter. */
#pragma once

#include "character/character.h"

typedef MienOutcome (*MienPlayFunc)(MienCharacter *self, const char *name, int priority,
                                    GError **error);

struct _MienCharacter {
  GObject parent_instance;
  MienLook *look;
  MienMouth mouth;
  MienHud *hud;
  char *emotion;
  MienDirection direction; /* points at the four above */
  MienDirector *director;  /* made when first needed, as setting up a still needs none */
  MienScene *scene;

  /* The last gesture or emote that the character was asked for as a still. */
  struct {
    MienPlayFunc play;
    char *name;
    int priority;
  } opening;

  gboolean has_started, is_advancing;
  gboolean is_dirty; /* set since the last advance */
  gint64 origin;     /* the caller's time at the first advance */
  gint64 now;        /* this and the next count from there */
  gint64 state_ends_at;
};

/* Acts on a change to the direction. */
void mien_character_redirect(MienCharacter *self);
/* Emits the signals of a state, which may be NULL, and of the gestures that have ended. */
void mien_character_announce(MienCharacter *self, const char *ended_state);

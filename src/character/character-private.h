/* For the files that together are MienCharacter. */
#pragma once

#include "character/character.h"

typedef MienOutcome (*MienPlayFunc)(MienCharacter *self, const char *name, int priority,
                                    GError **error);

/* What is left to do of a reply whose text has all come. */
typedef struct {
  const char *state; /* to take once the words are said, or NULL if that is done */
  gint64 duration;   /* of that state */
  gboolean holds_cue;
} MienClosing;

struct _MienCharacter {
  GObject parent_instance;
  MienLook *look;
  MienHud *hud;
  char *emotion;
  GPtrArray *worn;         /* of the wardrobe's expressions, or NULL */
  MienDirection direction; /* points at the four above */
  MienDirector *director;  /* made when first needed, as setting up a still needs none */
  MienPackage *package;
  MienPackage *embodiment; /* whose model is its body, or NULL for a mark */
  MienWardrobe *wardrobe;
  char **wear;          /* the host's names, or NULL for the wardrobe's own */
  MienOverlay *overlay; /* made with the director */

  GQueue openings; /* what it was asked to perform as a still, for an animation to replay */

  gboolean has_started, is_advancing;
  guint open_changes, staged_sources;
  gboolean is_dirty; /* set since the last advance */
  gint64 origin;     /* the caller's time at the first advance */
  gint64 now;        /* this and the next count from there */
  gint64 state_ends_at;
  MienClosing closing;
};

/* Emits "changing" now, and "changed" when the block is left. Only the outermost one does. */
#define MIEN_CHANGE(self) G_GNUC_UNUSED g_autoptr(MienChange) change = mien_change_begin(self)

typedef MienCharacter MienChange;
MienChange *mien_change_begin(MienCharacter *self);
void mien_change_end(MienChange *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienChange, mien_change_end)

MienBody *mien_character_make_body(MienCharacter *self);
/* It may be NULL. The caller redirects. */
void mien_character_take_wardrobe(MienCharacter *self, MienWardrobe *wardrobe);
/* Names that the wardrobe lacks are kept, and show nothing. */
void mien_character_take_wear(MienCharacter *self, const char *const *names);
void mien_character_forget_openings(MienCharacter *self);
/* The seconds of speech that are yet to be mouthed. */
double mien_character_backlog(MienCharacter *self);
/* Acts on a change to the direction. */
void mien_character_redirect(MienCharacter *self);
/* Emits the signals of a state, which may be NULL, and of the gestures that have ended. */
void mien_character_announce(MienCharacter *self, const char *ended_state);

/* A timed list of changes to a character. Times are in microseconds. */
#pragma once

#include <mien/mien-character.h>

typedef struct {
  gint64 at;
  guint place;          /* in the file's list */
  MienCharacter *model; /* a still with every setting as it is from then on, but not the body */
  gboolean sets_state, sets_theme;
  char *gesture, *emote; /* at most one of them */
} MienStep;

/* Starts the step's gesture or emote, if it has one. */
void mien_step_perform(const MienStep *step, MienCharacter *character, GError **error);

typedef struct {
  char *source;
  double duration; /* in seconds, or 0 if the file gives none */
  MienStep *steps; /* in order of time */
  guint count;
} MienScript;

/* Checks every step, by making its changes to a copy of `start`. */
MienScript *mien_script_read(GBytes *bytes, const char *source, MienCharacter *start,
                             GError **error);
void mien_script_free(MienScript *script);

/* Refuses a step that sets the theme. `script` may be NULL. */
gboolean mien_script_check_auto_theme(const MienScript *script, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienScript, mien_script_free)

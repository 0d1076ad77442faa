/* A gesture, an emote or a cue's motion, resolved to what a body can play. */
#pragma once

#include "director/fallback.h"
#include "director/pack.h"

/* An expression, with the fades that its binding gives it. */
typedef struct {
  MienExpression *expression; /* or NULL */
  double fade_in, fade_out;
} MienMood;

typedef struct {
  char *name;
  int priority;
  gboolean is_interruptible;
  gboolean is_emote;
  /* Any of these three may be missing. */
  MienClip *clip;
  MienMood mood;
  const char *state; /* one of the body's own, to show meanwhile */
  double tempo;
} MienRequest;

/* Moods and requests hold references, so that they outlast a change of package or pack. */
MienMood mien_mood_new(MienExpression *expression, const MienBinding *binding);
/* `name` is a canonical emotion. */
MienMood mien_mood_for_emotion(const MienCapabilities *capabilities, const char *name);
/* Any word for a feeling: the body's own expression of that name, or the nearest built-in one. */
MienMood mien_mood_for_word(const MienCapabilities *capabilities, const char *word);
void mien_mood_clear(MienMood *mood);

/* A priority of 0 is the default. */
MienRequest *mien_request_new(const char *name, int priority, MienClip *clip);
MienRequest *mien_request_new_gesture(const MienCapabilities *capabilities, const char *name,
                                      int priority, guint32 seed);
MienRequest *mien_request_new_emote(const MienCapabilities *capabilities, const MienEmote *emote,
                                    int priority);
void mien_request_free(MienRequest *request);

/* In microseconds. */
gint64 mien_request_duration(const MienRequest *request);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienRequest, mien_request_free)

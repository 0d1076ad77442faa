/* What the character's body has and does, in the words of the interface. */
#pragma once

#include "document.h"

typedef struct {
  const char *group, *file;
  int index;
  double duration;
  char *name;    /* for mien_character_play_motion() */
  char *title;   /* "TapBody 2" */
  char *details; /* "tap_02.motion3.json · 1.5 s" */
} StudioClip;

/* Of StudioClip, by group. It lasts until the document changes. */
GArray *studio_body_list_clips(StudioDocument *document);
/* What an empty list of the body's clips says. */
const char *studio_body_explain_no_clips(void);
/* The clip that one of a binding's `motions` names, or NULL. */
const StudioClip *studio_body_find_clip(const GArray *clips, const cJSON *motion);
const cJSON *studio_body_get(StudioDocument *document, const char *capability);

/* Shows an intent in the preview, whatever is playing. */
void studio_body_perform(gpointer document, const char *intent);
void studio_body_play_clip(gpointer document, const char *name);
/* What the preview is doing, such as "Working · Happy · Nod". */
char *studio_body_describe_performance(StudioDocument *document);
/* A step of a fallback chain, such as "Nod (gesture)". */
char *studio_body_name_step(const char *step);
/* Which step of an intent's chain answers. */
char *studio_body_describe_answer(StudioDocument *document, const char *intent);

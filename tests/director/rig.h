/* Profiles and bodies made by hand, with clips whose effect is plain to see. */
#pragma once

#include "support/probe.h"
#include "support/support.h"

typedef struct {
  MienProfile *profile;
  MienClipLibrary *clip_library;
} Rig;

Rig rig_new(void);
void rig_clear(Rig *rig);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Rig, rig_clear)

/* Adds a clip that holds a parameter at a value for two seconds, with fades of a tenth of one. */
void rig_add_clip(Rig *rig, const char *group, const char *file, const char *id, double value);
/* Adds such a clip to an intent's binding, or an expression that sets the parameter. */
MienBinding *rig_bind_clip(Rig *rig, const char *intent, const char *id, double value);
MienBinding *rig_bind_expression(Rig *rig, const char *intent, const char *id, double value);
/* Binds an intent to nothing but a fallback chain, which has spaces between its intents. */
void rig_bind_fallback(Rig *rig, const char *intent, const char *chain);

/* A mark with the rig, that has been advanced to time 0. */
MienCharacter *rig_character(const Rig *rig, const char *words);

/* A body that has these parameters, from -30 to 30, and nothing else. The list must last. */
MienBody *rig_body_new(const char *const *ids);

#pragma once

#include <mien/mien-character.h>

#include "director/director.h"
#include "director/wardrobe.h"

MienDirector *mien_character_director(MienCharacter *self);

/* Gives it the body of a package, which may be NULL, and nothing else of that. */
void mien_character_embody(MienCharacter *self, MienPackage *package);
MienPackage *mien_character_embodiment(MienCharacter *self); /* NULL for a mark */
/* All of a package, which may be NULL, but its look. */
void mien_character_take_package(MienCharacter *self, MienPackage *package);

/* Gives a character what came with its body. Either may be NULL. */
void mien_character_equip(MienCharacter *self, MienProfile *profile, MienClipLibrary *clip_library);

/* What its package can wear, or NULL. */
const MienWardrobe *mien_character_wardrobe(MienCharacter *self);
/* Wears what another does, from that one's wardrobe. */
void mien_character_dress_like(MienCharacter *self, MienCharacter *model);

/* As mien_character_set_state(), for a state that its catalog need not have. */
void mien_character_take_state(MienCharacter *self, const MienState *state);

/* Takes every setting of another but the state and its rest, which come and go. The body and its
 * packs stay. */
void mien_character_imitate(MienCharacter *self, MienCharacter *model);
/* A new still with the settings and the state of one character, and the body and packs of another.
 * With NULL for that it is a mark, and costs little. */
MienCharacter *mien_character_new_like(MienCharacter *settings, MienCharacter *body);

/* Plays the gesture or emote that `model`, a still, was last asked for, if any. */
void mien_character_replay(MienCharacter *self, MienCharacter *model);

/* Takes a state once the words are said, for a duration that may be MIEN_NEVER. The last cue lasts
 * until that is over. Setting a state meanwhile calls all of it off. The name must be static. */
void mien_character_close_reply(MienCharacter *self, const char *state, gint64 duration);

MienMixer *mien_character_mixer(MienCharacter *self);
const MienDirection *mien_character_direction(MienCharacter *self);

/* Counts a source that joins a stage, or with FALSE one that leaves. The first to join and the last
 * to leave end every transition, though no gesture. */
void mien_character_count_staged(MienCharacter *self, gboolean joins);

/* Settles, and bends all motion so that `length` microseconds later the frame is this one again,
 * provided that every setting has by then been back as it is now for a second. */
void mien_character_set_loop(MienCharacter *self, gint64 length);

/* Whether so many pixels, at that scale, are a size that can be drawn. */
gboolean mien_character_can_scale(int side, double scale);

/* The one way from a character to a scene: its pose, its body, and then its overlay. Returns
 * whether the scene differs from what it last held. */
gboolean mien_character_compose(MienCharacter *self, MienView view, MienScene *scene);
/* The same into a scene of this thread's, which its next call writes over. A scene of its own would
 * be half of a character's memory. */
const MienScene *mien_character_scene(MienCharacter *self, MienView view);

/* What plays over the state: gestures, emotes and cues. */
#include "character/character-private.h"

#include <string.h>

#include "base/error.h"
#include "base/limit.h"
#include "character/character.h"
#include "director/capabilities.h"
#include "director/clip-library.h"
#include "director/fallback.h"
#include "director/prompt.h"

/* More than can be playing and waiting at once. */
#define MOST_OPENINGS 32

static MienOutcome
conclude(MienCharacter *self, MienOutcome outcome)
{
  self->is_dirty = TRUE;
  mien_character_announce(self, NULL);
  return outcome;
}

static gboolean
check_priority(int priority, GError **error)
{
  return mien_check_range("a priority", priority, MIEN_PRIORITY_DEFAULT, MIEN_PRIORITY_CRITICAL,
                          error);
}

/* A call to repeat: `play`, or else a cue, or else the end of a reply. */
typedef struct {
  MienPlayFunc play;
  char *name, *motion;
  int priority;
} Opening;

static void
opening_free(gpointer data)
{
  Opening *opening = data;

  g_free(opening->name);
  g_free(opening->motion);
  g_free(opening);
}

void
mien_character_forget_openings(MienCharacter *self)
{
  g_queue_clear_full(&self->openings, opening_free);
}

static void
note_opening(MienCharacter *self, MienPlayFunc play, const char *name, const char *motion,
             int priority)
{
  if (self->has_started)
    return;

  Opening opening = { play, g_strdup(name), g_strdup(motion), priority };
  g_queue_push_tail(&self->openings, g_memdup2(&opening, sizeof opening));
  if (self->openings.length > MOST_OPENINGS)
    opening_free(g_queue_pop_head(&self->openings));
}

void
mien_character_replay(MienCharacter *self, MienCharacter *model)
{
  for (const GList *link = model->openings.head; link && !model->has_started; link = link->next) {
    const Opening *opening = link->data;

    if (opening->play)
      opening->play(self, opening->name, opening->priority, NULL);
    else if (opening->name)
      mien_character_play_cue(self, opening->name, opening->motion, NULL);
    else
      mien_character_end_reply(self);
  }
}

/**
 * mien_character_play_gesture:
 * @self: a character
 * @name: a gesture such as `nod` or `custom.shrug`
 * @priority: a [enum@Priority], or any number from 1 to 100
 * @error: return location for an error
 *
 * Plays a gesture once, over the state. It wins over a lower or equal priority, unless what is
 * playing is not interruptible; that yields only to critical. A body that lacks the gesture does
 * the next best thing, which [method@Character.resolve] tells.
 *
 * A still, and a character under reduced motion, shows the gesture's most telling moment.
 *
 * Returns: whether it won; if so, [signal@Character::gesture-ended] will follow
 */
MienOutcome
mien_character_play_gesture(MienCharacter *self, const char *name, int priority, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), MIEN_OUTCOME_ERROR);
  g_return_val_if_fail(name != NULL, MIEN_OUTCOME_ERROR);

  MIEN_CHANGE(self);
  const MienProfile *profile = mien_director_capabilities(mien_character_director(self))->profile;
  g_autofree char *canonical = mien_profile_parse_name(profile, MIEN_INTENT_GESTURE, name, error);

  if (!canonical || !check_priority(priority, error))
    return MIEN_OUTCOME_ERROR;

  MienOutcome outcome =
      mien_director_play_gesture(mien_character_director(self), canonical, priority);
  if (outcome == MIEN_OUTCOME_PLAYING)
    note_opening(self, mien_character_play_gesture, canonical, NULL, priority);
  return conclude(self, outcome);
}

/**
 * mien_character_play_emote:
 * @self: a character
 * @word: the name of an emote or an idle flavor, or any word for an emotion
 * @priority: a [enum@Priority], or any number from 1 to 100
 * @error: return location for an error
 *
 * Plays an emote of the character's packs, as a gesture. One that cannot play now waits in a queue
 * of four, and so does one that would only cut another emote short.
 *
 * Returns: whether it plays, waits or is lost
 */
MienOutcome
mien_character_play_emote(MienCharacter *self, const char *word, int priority, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), MIEN_OUTCOME_ERROR);
  g_return_val_if_fail(word != NULL, MIEN_OUTCOME_ERROR);

  MIEN_CHANGE(self);
  if (!check_priority(priority, error))
    return MIEN_OUTCOME_ERROR;

  MienOutcome outcome =
      mien_director_play_emote(mien_character_director(self), word, priority, error);
  if (outcome == MIEN_OUTCOME_PLAYING || outcome == MIEN_OUTCOME_QUEUED)
    note_opening(self, mien_character_play_emote, word, NULL, priority);
  return conclude(self, outcome);
}

/**
 * mien_character_play_motion:
 * @self: a character
 * @name: a group such as `TapBody`, a group and an index such as `TapBody:2`, or a file or the end
 * of its path; `:2` is of the group that has no name
 * @priority: a [enum@Priority], or any number from 1 to 100
 * @error: return location for an error
 *
 * Plays one of the package's own clips once, as a gesture, whether or not its profile binds it.
 *
 * Returns: whether it won; if so, [signal@Character::gesture-ended] will follow, with @name
 */
MienOutcome
mien_character_play_motion(MienCharacter *self, const char *name, int priority, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), MIEN_OUTCOME_ERROR);
  g_return_val_if_fail(name != NULL, MIEN_OUTCOME_ERROR);

  MIEN_CHANGE(self);
  MienDirector *director = mien_character_director(self);
  MienClip *clip =
      mien_clip_choose(mien_director_capabilities(director)->clip_library, name, error);

  if (!clip || !check_priority(priority, error))
    return MIEN_OUTCOME_ERROR;

  MienOutcome outcome = mien_director_play_clip(director, name, clip, priority);
  if (outcome == MIEN_OUTCOME_PLAYING)
    note_opening(self, mien_character_play_motion, name, NULL, priority);
  return conclude(self, outcome);
}

/**
 * mien_character_play_cue:
 * @self: a character
 * @expression: an emotion, or `down`, `fun` or `surprise`
 * @motion: (nullable): a gesture, or `none`, `fast`, `normal`, `slow`, or `idle-1` to `idle-3`
 * @error: return location for an error
 *
 * Acts on a directive from a language model's reply, at the priority of speech. Its expression
 * stays, whatever the state and emotion, until the next cue or [method@Character.end_reply].
 *
 * Returns: whether its motion won; its expression is taken unless something critical is playing
 */
MienOutcome
mien_character_play_cue(MienCharacter *self, const char *expression, const char *motion,
                        GError **error)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), MIEN_OUTCOME_ERROR);
  g_return_val_if_fail(expression != NULL, MIEN_OUTCOME_ERROR);

  MIEN_CHANGE(self);
  MienOutcome outcome = mien_director_play_cue(mien_character_director(self), expression,
                                               motion ? motion : "none", error);
  if (outcome != MIEN_OUTCOME_ERROR)
    note_opening(self, NULL, expression, motion, 0);
  return conclude(self, outcome);
}

/**
 * mien_character_end_reply:
 * @self: a character
 *
 * Lets go of the last cue's expression.
 */
void
mien_character_end_reply(MienCharacter *self)
{
  g_return_if_fail(MIEN_IS_CHARACTER(self));

  MIEN_CHANGE(self);
  if (!self->director)
    return;
  self->is_dirty = TRUE;
  note_opening(self, NULL, NULL, NULL, 0);
  mien_director_end_reply(self->director);
}

/**
 * mien_character_poke:
 * @self: a character
 *
 * Reacts to a click or a touch, with the next of the character's emotes in turn.
 *
 * Returns: whether the reaction won
 */
MienOutcome
mien_character_poke(MienCharacter *self)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), MIEN_OUTCOME_ERROR);

  MIEN_CHANGE(self);
  return conclude(self, mien_director_poke(mien_character_director(self)));
}

/**
 * mien_character_get_gesture:
 * @self: a character
 *
 * Gets the gesture or emote that is playing.
 *
 * Returns: (nullable): its name, or `NULL` if there is none
 */
const char *
mien_character_get_gesture(MienCharacter *self)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), NULL);

  return self->director ? mien_director_gesture(self->director) : NULL;
}

void
mien_character_equip(MienCharacter *self, MienProfile *profile, MienClipLibrary *clip_library)
{
  self->is_dirty = TRUE;
  mien_director_equip(mien_character_director(self), profile, clip_library);
}

/**
 * mien_character_add_pack:
 * @self: a character
 * @pack: an emote pack
 *
 * Adds a pack, which wins any clash of names with earlier ones. A personality replaces the last.
 *
 * Returns: `FALSE` if the pack is skipped for now, since it extends another personality
 */
gboolean
mien_character_add_pack(MienCharacter *self, MienPack *pack)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), FALSE);
  g_return_val_if_fail(pack != NULL, FALSE);

  MIEN_CHANGE(self);
  MienDirector *director = mien_character_director(self);
  g_autoptr(MienPackSet) packs = mien_pack_set_new(mien_director_packs(director), pack);

  self->is_dirty = TRUE;
  mien_director_set_packs(director, packs);
  return mien_pack_set_fits(packs, pack);
}

/**
 * mien_character_clear_packs:
 * @self: a character
 *
 * Leaves the character with the built-in emotes alone.
 */
void
mien_character_clear_packs(MienCharacter *self)
{
  g_return_if_fail(MIEN_IS_CHARACTER(self));

  MIEN_CHANGE(self);
  self->is_dirty = TRUE;
  mien_director_set_packs(mien_character_director(self), NULL);
}

/**
 * mien_character_resolve:
 * @self: a character
 * @intent: such as `gesture.nod`, `state.working` or `emotion.happy`
 * @error: return location for an error
 *
 * Tells which steps of its fallback chain the character would try for an intent. A name without a
 * kind is a gesture if there is one of that name, or else an emotion, or else a state.
 *
 * Returns: (transfer full): the steps, or `NULL` if that is no intent
 */
MienTrace *
mien_character_resolve(MienCharacter *self, const char *intent, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), NULL);
  g_return_val_if_fail(intent != NULL, NULL);

  return mien_trace_new(mien_director_capabilities(mien_character_director(self)), &self->direction,
                        intent, error);
}

/**
 * mien_character_dup_capabilities:
 * @self: a character
 *
 * Describes what the character's body has, as a JSON object with the keys `motionGroups`,
 * `expressions`, `parameters`, `lipSyncParameterIds`, `eyeBlinkParameterIds`, `supportsGaze`,
 * `supportsAngle`, `supportsMouthForm` and `partGroups`.
 *
 * Returns: (transfer full): the JSON text
 */
char *
mien_character_dup_capabilities(MienCharacter *self)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), NULL);

  return mien_capabilities_to_json(mien_director_capabilities(mien_character_director(self)));
}

/* What a language model is told of a character. */

/**
 * mien_character_dup_prompt:
 * @self: a character
 *
 * Writes a part of a system prompt that teaches a language model the directives which
 * [class@DirectiveFilter] reads, with the words that this character and its packs can play. The
 * wording may change between releases.
 *
 * Returns: (transfer full): the text, in English
 */
char *
mien_character_dup_prompt(MienCharacter *self)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), NULL);

  const MienDirector *director = mien_character_director(self);
  return mien_prompt_to_text(mien_director_capabilities(director), mien_director_packs(director));
}

/**
 * mien_character_dup_tool_schema:
 * @self: a character
 *
 * Offers the choices of [method@Character.dup_prompt] as a tool for a language model to call: a
 * JSON object with `name`, `description`, and a JSON Schema as `parameters`. A call's `expression`
 * and `motion` are for [method@Character.play_cue], and its `emote` is for
 * [method@Character.play_emote]. A call may leave any of them out.
 *
 * Returns: (transfer full): the JSON text
 */
char *
mien_character_dup_tool_schema(MienCharacter *self)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), NULL);

  const MienDirector *director = mien_character_director(self);
  return mien_prompt_to_tool_schema(mien_director_capabilities(director),
                                    mien_director_packs(director));
}

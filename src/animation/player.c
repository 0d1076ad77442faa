#include "animation/player.h"

#include "base/error.h"
#include "base/number.h"
#include "character/character.h"

static gint64
return_time(gint64 loop)
{
  return loop > 0 ? MAX(loop - MIEN_LOOP_RETURN, 0) : MIEN_NEVER;
}

static MienNumberText
seconds_text(gint64 time)
{
  return mien_number_text((double)time / G_USEC_PER_SEC);
}

gboolean
mien_player_check(const MienScript *script, gint64 loop, GError **error)
{
  for (guint i = script ? script->count : 0; i-- > 0;) {
    const MienStep *step = &script->steps[i];

    if (step->at > return_time(loop) && step->at < loop)
      return mien_fail(error, MIEN_ERROR_INVALID_VALUE,
                       "%s: steps[%u]: %s s is too late for a loop of %s s, which spends its last "
                       "second going back to its start; make the duration over %s s",
                       script->source, step->place, seconds_text(step->at).text,
                       seconds_text(loop).text, seconds_text(step->at + MIEN_LOOP_RETURN).text);
  }
  return TRUE;
}

/* The next step if its time has come, or NULL. */
static const MienStep *
take_step(MienPlayer *player, gint64 time)
{
  const MienScript *script = player->script;

  if (!script || player->next_step == script->count || script->steps[player->next_step].at > time)
    return NULL;
  return &script->steps[player->next_step++];
}

/* A model, or a copy of it in the theme that the player holds. */
static MienCharacter *
dup_settings(const MienPlayer *player, MienCharacter *model)
{
  if (!player->holds_theme)
    return g_object_ref(model);

  MienCharacter *copy = mien_character_new_like(model, NULL);
  mien_character_set_theme(copy, player->theme);
  return copy;
}

static void
start(MienPlayer *player, MienCharacter *model, const MienScript *script, gint64 loop)
{
  const MienStep *step;

  player->opening = model;
  player->script = script;
  player->returns_at = return_time(loop);
  /* The first frame already has the changes of time 0, with nothing to ease from. */
  while ((step = take_step(player, 0)))
    player->opening = step->model;

  g_autoptr(MienCharacter) settings = dup_settings(player, player->opening);
  player->character = mien_character_new_like(settings, model);
  mien_character_set_loop(player->character, loop);
  mien_character_replay(player->character, model);
  for (guint i = 0; i < player->next_step; i++)
    mien_step_perform(&script->steps[i], player->character, NULL);
  mien_character_advance(player->character, 0);
}

void
mien_player_init(MienPlayer *player, MienCharacter *model, const MienScript *script, gint64 loop)
{
  *player = (MienPlayer){ 0 };
  start(player, model, script, loop);
}

void
mien_player_init_in_theme(MienPlayer *player, MienCharacter *model, const MienScript *script,
                          gint64 loop, MienTheme theme)
{
  *player = (MienPlayer){ .holds_theme = TRUE, .theme = theme };
  start(player, model, script, loop);
}

void
mien_player_clear(MienPlayer *player)
{
  g_clear_object(&player->character);
}

static void
play(MienPlayer *player, const MienStep *step)
{
  g_autoptr(MienCharacter) settings = dup_settings(player, step->model);

  mien_character_advance(player->character, step->at);
  mien_character_imitate(player->character, settings);
  if (step->sets_state)
    mien_character_take_state(player->character, mien_character_direction(step->model)->state);
}

static void
return_to_opening(MienPlayer *player)
{
  play(player, &(MienStep){ player->returns_at, .model = player->opening, .sets_state = TRUE });
  /* A state that ends by itself has to last until the join. */
  mien_character_end_state_after(player->character, MIEN_NEVER);
  player->has_returned = TRUE;
}

void
mien_player_advance(MienPlayer *player, gint64 time)
{
  const MienStep *step;

  while ((step = take_step(player, MIN(time, player->returns_at)))) {
    play(player, step);
    mien_step_perform(step, player->character, NULL);
  }
  if (time >= player->returns_at && !player->has_returned)
    return_to_opening(player);
  mien_character_advance(player->character, time);
}

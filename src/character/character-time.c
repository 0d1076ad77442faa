/* The time contract. */
#include "character/character-private.h"

#include "overlay/overlay.h"

/* These count from the first advance, as `now` does. */

static gint64
next_deadline(MienCharacter *self)
{
  return MIN(self->state_ends_at,
             self->director ? mien_director_next_deadline(self->director) : MIEN_NEVER);
}

static gint64
next_change(MienCharacter *self)
{
  const MienMixer *mixer = mien_character_mixer(self);
  gboolean overlay_moves = !self->direction.settings.reduced_motion &&
                           mien_overlay_is_moving(self->overlay, mien_mixer_moment(mixer));
  double wait = overlay_moves ? 0 : floor(mien_mixer_next_change(mixer) * G_USEC_PER_SEC);

  return MIN(isinf(wait) ? MIEN_NEVER : mien_time_after(self->now, (gint64)wait),
             next_deadline(self));
}

static void
move_to(MienCharacter *self, gint64 now)
{
  self->now = now;
  mien_director_advance(self->director, now);
}

/* Goes on to what follows the state, which is `idle` unless a reply is closing. */
static void
end_state(MienCharacter *self)
{
  MienClosing closing = self->closing;
  double backlog = closing.state ? mien_character_backlog(self) : 0;

  if (backlog > 0) {
    self->state_ends_at = mien_time_after(self->now, (gint64)ceil(backlog * G_USEC_PER_SEC));
    return;
  }

  gboolean is_passing = closing.state && closing.duration != MIEN_NEVER;
  self->is_advancing = TRUE;
  self->closing.holds_cue &= !is_passing;
  if (closing.state)
    mien_character_stop_speech(self);
  mien_character_set_state(self, closing.state, NULL);
  if (is_passing) {
    mien_character_end_state_after(self, closing.duration);
    self->closing = (MienClosing){ .holds_cue = TRUE };
  }
  self->is_advancing = FALSE;
}

void
mien_character_close_reply(MienCharacter *self, const char *state, gint64 duration)
{
  MIEN_CHANGE(self);
  self->closing = (MienClosing){ state, duration, TRUE };
  g_object_freeze_notify(G_OBJECT(self));
  end_state(self);
  g_object_thaw_notify(G_OBJECT(self));
  mien_character_announce(self, NULL);
}

/**
 * mien_character_advance:
 * @self: a character
 * @time: microseconds on any monotonic clock, such as GTK's frame clock
 *
 * Moves the character to a time. The first call starts its life, in the pose of its still. A time
 * before the last one counts as the last. A long gap costs no more than a short one.
 *
 * Returns: `FALSE` if the picture is the same as after the last call
 */
gboolean
mien_character_advance(MienCharacter *self, gint64 time)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), FALSE);

  if (!self->has_started) {
    self->origin = time;
    self->has_started = TRUE;
    mien_mixer_start(mien_character_mixer(self), time);
  }

  guint64 elapsed = time > self->origin ? (guint64)time - (guint64)self->origin : 0;
  gint64 now = MAX((gint64)MIN(elapsed, MIEN_NEVER - 1), self->now);
  gboolean changed = (now > self->now && next_change(self) <= now) || next_deadline(self) <= now;
  gboolean is_due = self->state_ends_at <= now;
  const MienState *ended = NULL;

  /* What ends does so at its own time, however late this call is. Handlers run after the move. */
  if (is_due)
    g_object_freeze_notify(G_OBJECT(self));
  while (self->state_ends_at <= now) {
    MIEN_ENTRY_SET(ended, self->closing.state ? NULL : self->direction.state);
    move_to(self, self->state_ends_at);
    end_state(self);
  }
  move_to(self, now);
  changed |= self->is_dirty;
  self->is_dirty = FALSE;

  G_GNUC_UNUSED g_autoptr(MienCharacter) kept_alive = g_object_ref(self);
  if (is_due)
    g_object_thaw_notify(G_OBJECT(self));
  mien_character_announce(self, ended ? ended->name : NULL);
  mien_entry_unref(ended);
  return changed;
}

/**
 * mien_character_settle:
 * @self: a character
 *
 * Ends every transition and gesture at once. The character is then exactly its still, with its
 * eyes open, and lives on from there. One that has never been advanced is a still already, and
 * keeps its gesture.
 */
void
mien_character_settle(MienCharacter *self)
{
  g_return_if_fail(MIEN_IS_CHARACTER(self));

  MIEN_CHANGE(self);
  self->is_dirty = TRUE;
  if (self->director)
    mien_director_settle(self->director, self->has_started);
  mien_character_announce(self, NULL);
}

/**
 * mien_character_end_transitions:
 * @self: a character
 *
 * Like [method@Character.settle], but a gesture that is playing starts again instead of ending. It
 * suits changes that nobody saw being made.
 */
void
mien_character_end_transitions(MienCharacter *self)
{
  g_return_if_fail(MIEN_IS_CHARACTER(self));

  MIEN_CHANGE(self);
  self->is_dirty = TRUE;
  if (self->director)
    mien_director_settle(self->director, FALSE);
}

static gint64
to_callers_time(MienCharacter *self, gint64 time)
{
  return time == MIEN_NEVER ? MIEN_NEVER : mien_time_after(self->origin, time);
}

/**
 * mien_character_get_next_redraw:
 * @self: a character
 *
 * Tells when time will next change the picture. A host that shows the character needs no frames
 * before then. Ask again after a setter.
 *
 * Returns: the character's time while it moves, a later one while it rests, or [const@NEVER]
 */
gint64
mien_character_get_next_redraw(MienCharacter *self)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), MIEN_NEVER);

  return to_callers_time(self, next_change(self));
}

/**
 * mien_character_get_next_deadline:
 * @self: a character
 *
 * Tells when something next ends by itself. A host that does not show the character needs only
 * advance it then, for its signals to come on time.
 *
 * Returns: that time, or [const@NEVER]
 */
gint64
mien_character_get_next_deadline(MienCharacter *self)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), MIEN_NEVER);

  return to_callers_time(self, next_deadline(self));
}

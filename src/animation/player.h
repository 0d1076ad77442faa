/* Plays a script, once, on a character of its own. Times are in microseconds. */
#pragma once

#include "animation/script.h"

/* A loop spends its last second going back to its first settings, as every spring rests by then. */
#define MIEN_LOOP_RETURN G_USEC_PER_SEC

typedef struct {
  MienCharacter *character;
  MienCharacter *opening; /* has the settings of time 0 */
  const MienScript *script;
  guint next_step;
  gint64 returns_at;
  gboolean has_returned, holds_theme;
  MienTheme theme; /* that it holds */
} MienPlayer;

/* Refuses a step in a loop's last second, which could be neither shown nor undone. Here and below,
 * `script` may be NULL, and `loop` is the length of a seamless loop or 0. */
gboolean mien_player_check(const MienScript *script, gint64 loop, GError **error);

/* `model` and `script` must outlast the player. */
void mien_player_init(MienPlayer *player, MienCharacter *model, const MienScript *script,
                      gint64 loop);
/* The same, in one theme from start to end, whatever the model's. */
void mien_player_init_in_theme(MienPlayer *player, MienCharacter *model, const MienScript *script,
                               gint64 loop, MienTheme theme);
void mien_player_clear(MienPlayer *player);

/* Moves forward, and makes each change on the way at its own time. */
void mien_player_advance(MienPlayer *player, gint64 time);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MienPlayer, mien_player_clear)

#include <string.h>

#include "support/shuffle.h"
#include "support/support.h"

#define SIDE 40
#define FRAME (SECOND / 60)
#define CROWD 24

static void
assert_draws_as_alone(MienSource *source, MienCharacter *character, int side, double scale)
{
  g_autofree guint32 *alone = g_new(guint32, (gsize)side * (gsize)side);
  gsize size;

  mien_character_draw_pixels(character, alone, side, (gsize)side * sizeof *alone, scale);
  mien_source_draw(source, side, scale);

  const guint8 *pixels = mien_source_get_pixels(source, &size);
  cr_assert_eq(size, (gsize)side * (gsize)side * sizeof *alone);
  cr_assert(memcmp(pixels, alone, size) == 0, "%s differs", mien_character_get_state(character));
}

Test(source, what_it_keeps_never_shows)
{
  for (guint32 seed = 0; seed < 30; seed++) {
    g_autoptr(Shuffle) shuffle = shuffle_new(seed);
    g_autoptr(MienCharacter) character =
        support_character("hud={\"kind\":\"progress\",\"value\":0.4}");
    g_autoptr(MienSource) source = mien_source_new(character);

    mien_character_set_breathing(character, seed % 2 == 0);
    for (int frame = 0; frame < 120; frame++) {
      if (frame % 24 == 23)
        shuffle_change(shuffle, character);
      mien_character_advance(character, 3 * FRAME * frame);
      assert_draws_as_alone(source, character, frame < 100 ? SIDE : 2 * SIDE, frame < 110 ? 1 : 2);
    }
  }
}

Test(source, the_serial_changes_only_with_the_picture)
{
  g_autoptr(MienCharacter) character = support_character("shape=cat");
  g_autoptr(MienSource) source = mien_source_new(character);
  guint64 first = mien_source_draw(source, SIDE, 1);

  cr_assert_neq(first, 0);
  cr_assert_eq(mien_source_draw(source, SIDE, 1), first);
  support_direct(character, "state=error");
  cr_assert_neq(mien_source_draw(source, SIDE, 1), first);

  mien_source_release(source);
  cr_assert_null(mien_source_get_pixels(source, NULL));
  assert_draws_as_alone(source, character, SIDE, 1);
}

typedef struct {
  MienStage *stage;
  MienCharacter *characters[CROWD];
  MienSource *sources[CROWD];
} Crowd;

/* Each is born at another time, as the rows of a list are. */
static Crowd
crowd_new(const char *words)
{
  Crowd crowd = { .stage = mien_stage_new() };

  for (int i = 0; i < CROWD; i++) {
    g_autofree char *own = g_strdup_printf(
        "key=agent-%d shape=cat color=teal eye-style=owl rest-mouth=cat %s", i, words);

    crowd.characters[i] = support_character(own);
    crowd.sources[i] = mien_source_new(crowd.characters[i]);
    mien_source_set_stage(crowd.sources[i], crowd.stage);
    mien_character_advance(crowd.characters[i], i * FRAME);
  }
  return crowd;
}

static void
crowd_clear(Crowd *crowd)
{
  for (int i = 0; i < CROWD; i++) {
    g_object_unref(crowd->sources[i]);
    g_object_unref(crowd->characters[i]);
  }
  cr_assert_eq(mien_stage_count_appearances(crowd->stage), 0);
  g_assert_finalize_object(crowd->stage);
}

/* Returns how many different serials it drew. */
static guint
crowd_draw(Crowd *crowd, gint64 time)
{
  g_autoptr(GHashTable) seen = g_hash_table_new(g_int64_hash, g_int64_equal);
  guint64 serials[CROWD];

  for (int i = 0; i < CROWD; i++) {
    mien_character_advance(crowd->characters[i], time);
    serials[i] = mien_source_draw(crowd->sources[i], SIDE, 1);
    g_hash_table_add(seen, &serials[i]);
    assert_draws_as_alone(crowd->sources[i], crowd->characters[i], SIDE, 1);
  }
  return g_hash_table_size(seen);
}

Test(stage, twins_share_four_phases)
{
  Crowd crowd = crowd_new("state=thinking");

  cr_assert_eq(crowd_draw(&crowd, SECOND), 4);
  cr_assert_eq(crowd_draw(&crowd, SECOND + FRAME), 4);
  cr_assert_eq(mien_stage_count_appearances(crowd.stage), 4);
  crowd_clear(&crowd);
}

Test(stage, the_nose_counts_only_on_the_line_face)
{
  Crowd crowd = crowd_new("face=line");

  cr_assert_gt(crowd_draw(&crowd, SECOND), 4);
  crowd_clear(&crowd);
}

Test(stage, an_accessory_s_color_counts)
{
  Crowd crowd = crowd_new("accessory=beanie");

  cr_assert_gt(crowd_draw(&crowd, SECOND), 4);
  crowd_clear(&crowd);
}

Test(stage, one_with_its_own_leaves_until_it_has_settled)
{
  Crowd crowd = crowd_new("state=working");
  MienCharacter *odd = crowd.characters[0];

  crowd_draw(&crowd, SECOND);
  assert_ok(mien_character_set_gaze(odd, 1, 0, &error));
  cr_assert_eq(crowd_draw(&crowd, 5 * SECOND), 5);
  assert_ok(mien_character_set_gaze(odd, 0, 0, &error));
  cr_assert_eq(crowd_draw(&crowd, 5 * SECOND + FRAME), 5);
  cr_assert_eq(crowd_draw(&crowd, 10 * SECOND), 4);

  mien_character_play_gesture(odd, "nod", 0, NULL);
  cr_assert_eq(crowd_draw(&crowd, 10 * SECOND + 9 * FRAME), 5);
  cr_assert_eq(crowd_draw(&crowd, 20 * SECOND), 4);
  crowd_clear(&crowd);
}

Test(stage, only_those_that_feel_alike_share)
{
  Crowd crowd = crowd_new("emotion=sad");
  MienCharacter *odd = crowd.characters[0];

  cr_assert_eq(crowd_draw(&crowd, SECOND), 4);
  mien_character_set_emotion(odd, "scared", NULL);
  cr_assert_eq(crowd_draw(&crowd, 5 * SECOND), 5);
  mien_character_set_emotion(odd, "sad", NULL);
  mien_character_play_cue(odd, "proud", NULL, NULL);
  cr_assert_eq(crowd_draw(&crowd, 10 * SECOND), 5);
  mien_character_end_reply(odd);
  cr_assert_eq(crowd_draw(&crowd, 10 * SECOND + FRAME), 5);
  cr_assert_eq(crowd_draw(&crowd, 15 * SECOND), 4);
  crowd_clear(&crowd);
}

/* Each makes the same changes at another time, so that their pasts differ and their presents meet.
 */
Test(stage, a_shared_picture_is_the_one_that_each_would_draw)
{
  for (guint32 seed = 0; seed < 6; seed++) {
    Crowd crowd = crowd_new(seed % 2 ? "face=eyes" : "");
    gint64 now = SECOND;

    for (guint32 change = 0; change < 4; change++) {
      for (int i = 0; i < CROWD; i++) {
        g_autoptr(Shuffle) shuffle = shuffle_new(seed * 10 + change);

        if (i % 4 == 0)
          crowd_draw(&crowd, now += SECOND / 2);
        if (change % 2 == 0)
          mien_character_set_state(crowd.characters[i], shuffle_name(shuffle, MIEN_KIND_STATE),
                                   NULL);
        else
          shuffle_change(shuffle, crowd.characters[i]);
      }
    }
    crowd_clear(&crowd);
  }
}

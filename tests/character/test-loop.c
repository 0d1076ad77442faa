#include <stdlib.h>

#include "animation/player.h"
#include "support/support.h"

#define SIZE 48
#define FPS 25

static const char *const FACES[] = { "cute", "eyes", "line" };

static MienImage *
frame_at(MienPlayer *player, gint64 time)
{
  mien_player_advance(player, time);
  return support_render(player->character, SIZE);
}

/* Sums the differences of premultiplied pixels. */
static int
step_between(const MienImage *a, const MienImage *b)
{
  const guint8 *p = support_pixel(a, 0, 0);
  const guint8 *q = support_pixel(b, 0, 0);
  int sum = 0;

  for (int i = 0; i < SIZE * SIZE; i++, p += 4, q += 4) {
    for (int channel = 0; channel < 3; channel++)
      sum += abs(p[channel] * p[3] - q[channel] * q[3]) / 255;
    sum += abs(p[3] - q[3]);
  }
  return sum;
}

static void
expect_seamless(const char *words, const char *json, int frames)
{
  g_autoptr(MienCharacter) model = support_character(words);
  g_autoptr(GBytes) bytes = support_bytes(json);
  g_autoptr(MienScript) script = NULL;
  g_auto(MienPlayer) player = { 0 };
  gint64 length = frames * SECOND / FPS;
  int largest = 0;

  assert_ok(script = mien_script_read(bytes, "script", model, &error));
  assert_ok(mien_player_check(script, length, &error));
  mien_player_init(&player, model, script, length);

  g_autoptr(MienImage) first = frame_at(&player, 0);
  g_autoptr(MienImage) last = mien_image_ref(first);
  for (int i = 1; i < frames; i++) {
    g_autoptr(MienImage) before = g_steal_pointer(&last);

    last = frame_at(&player, i * SECOND / FPS);
    largest = MAX(largest, step_between(before, last));
  }

  g_autoptr(MienImage) again = frame_at(&player, length);
  int join = step_between(last, first);
  cr_expect(support_images_match(first, again, 1), "%s, %d frames: the ends differ by %d", words,
            frames, step_between(first, again));
  /* Some motion is at its fastest in the still, and so at the join. */
  cr_expect_leq(join, largest * 1.1, "%s, %d frames: a join of %d, and other steps of %d", words,
                frames, join, largest);
}

static void
expect_all_states_seamless(const char *json, int frames)
{
  g_auto(GStrv) states = support_list(MIEN_KIND_STATE);

  for (char **state = states; *state; state++) {
    for (gsize i = 0; i < G_N_ELEMENTS(FACES); i++) {
      g_autofree char *words =
          g_strdup_printf("shape=cat state=%s face=%s badge=always", *state, FACES[i]);

      expect_seamless(words, json, frames);
    }
  }
}

Test(loop, every_state_and_face_joins)
{
  expect_all_states_seamless("[]", 83);
}

Test(loop, so_does_a_short_loop)
{
  expect_all_states_seamless("[]", 20);
}

Test(loop, a_script_is_undone_in_time)
{
  expect_all_states_seamless(
      "[{\"at\": 0.3, \"state\": \"error\", \"key\": \"b\", \"theme\": \"dark\", \"eyes\": "
      "\"wink\"},"
      " {\"at\": 1, \"shape\": \"star\", \"variant\": \"glass\", \"roll\": 170, \"gaze\": [1, 1]}]",
      50);
}

Test(loop, starts_after_the_steps_of_time_zero)
{
  expect_seamless("shape=cat", "[{\"at\": 0, \"shape\": \"egg\"}, {\"at\": 1, \"turn\": 30}]", 75);
}

Test(loop, every_variant_joins)
{
  g_auto(GStrv) variants = support_list(MIEN_KIND_VARIANT);

  for (char **variant = variants; *variant; variant++) {
    g_autofree char *words = g_strdup_printf("font=pinned state=working variant=%s", *variant);

    expect_seamless(words, "[]", 60);
    expect_seamless(words, "[{\"at\": 1, \"state\": \"error\", \"shape\": \"cat\"}]", 60);
  }
}

Test(loop, a_hud_joins)
{
  const char *json = "[{\"at\": 1, \"hud\": {\"kind\": \"progress\", \"value\": 1}}]";

  expect_seamless("hud={\"kind\":\"sync\",\"state\":\"syncing\"}", "[]", 60);
  expect_seamless("hud={\"kind\":\"sync\",\"state\":\"syncing\"}", json, 60);
  expect_seamless("hud={\"kind\":\"progress\",\"value\":0}", json, 60);
  expect_seamless("", json, 60);
}

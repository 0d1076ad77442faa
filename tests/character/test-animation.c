#include <gio/gio.h>
#include <math.h>
#include <string.h>

#include "animation/player.h"
#include "support/support.h"

#define SIZE 48

/* Tests write their JSON with single quotes. */
static GBytes *
json_bytes(const char *json)
{
  g_autofree char *text = g_strdelimit(g_strdup(json), "'", '"');

  return g_bytes_new(text, strlen(text));
}

static gboolean
load(MienAnimation *animation, const char *json, GError **error)
{
  g_autoptr(GBytes) bytes = json_bytes(json);

  return mien_animation_load_script_bytes(animation, bytes, error);
}

static MienAnimation *
animate(const char *words)
{
  g_autoptr(MienCharacter) character = support_character(words);
  g_autoptr(MienCanvas) canvas = mien_canvas_new();

  assert_ok(mien_canvas_set_size(canvas, SIZE, &error));
  return mien_animation_new(character, canvas);
}

/* The frame at `time`, reached in strides. */
static MienImage *
play(const char *words, const char *json, gint64 time, gint64 stride)
{
  g_autoptr(MienCharacter) model = support_character(words);
  g_autoptr(GBytes) bytes = json_bytes(json);
  g_autoptr(MienScript) script = NULL;
  g_auto(MienPlayer) player = { 0 };

  assert_ok(script = mien_script_read(bytes, "script", model, &error));
  mien_player_init(&player, model, script, 0);
  for (gint64 now = 0; now < time; now += stride)
    mien_player_advance(&player, now);
  mien_player_advance(&player, time);
  return support_render(player.character, SIZE);
}

static void
expect_shows(MienImage *taken, MienCharacter *character, const char *json)
{
  g_autoptr(MienImage) actual = taken;
  g_autoptr(MienImage) expected = support_render(character, SIZE);

  cr_expect(support_images_match(expected, actual, 1), "%s", json);
}

Test(animation, steps_change_and_clear_what_hosts_can)
{
  static const char *const cases[][3] = {
    { "", "'state': 'error', 'eyes': 'wink', 'theme': 'dark'", "state=error eyes=wink theme=dark" },
    { "", "'mouth': [1, 0.5, 1, 0, 0, 0]", "mouth=1,0.5,1,0,0,0" },
    { "", "'hud': {'kind': 'progress', 'value': 0.5}",
      "hud={\"kind\":\"progress\",\"value\":0.5}" },
    { "hud={\"kind\":\"progress\",\"value\":0.5}", "'hud': null", "" },
    { "pose=10,20,30", "'tilt': -5, 'gaze': [1, -1]", "pose=10,-5,30 gaze=1,-1" },
    { "", "'shape': 'cat', 'color': 'red', 'variant': 'glass'",
      "shape=cat color=red variant=glass" },
    { "", "'key': 'k', 'face': 'line', 'lineWeight': 1.2", "key=k face=line line-weight=1.2" },
    { "key=k state=error eyes=wink shape=cat theme=dark pose=9,0,0 gaze=1,0 mouth=1,1,1,0,0,0",
      "'state': null, 'eyes': null, 'shape': null, 'theme': null, 'turn': null, 'gaze': null,"
      "'mouth': null, 'lineWeight': null, 'grid': null, 'preset': null",
      "key=k" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *json = g_strdup_printf("[{'at': 0, %s}]", cases[i][1]);
    g_autoptr(MienCharacter) expected = support_character(cases[i][2]);

    expect_shows(play(cases[i][0], json, 0, 1), expected, json);
  }
}

Test(animation, steps_act_at_their_times_at_any_rate_and_in_any_order)
{
  const char *json = "[{'at': 0.71, 'shape': 'cat'}, {'at': 0.333, 'state': 'error'}]";
  g_autoptr(MienCharacter) host = support_character("key=k");

  mien_character_advance(host, 0);
  mien_character_advance(host, 333000);
  support_direct(host, "state=error");
  mien_character_advance(host, 710000);
  support_direct(host, "shape=cat");
  mien_character_advance(host, 800000);
  expect_shows(play("key=k", json, 800000, SECOND), host, json);
  expect_shows(play("key=k", json, 800000, SECOND / 60), host, json);
}

Test(animation, a_state_that_has_ended_stays_ended)
{
  const char *json = "[{'at': 5, 'color': 'red'}]";
  g_autoptr(MienCharacter) host = support_character("state=waking");

  mien_character_advance(host, 0);
  mien_character_advance(host, 5 * SECOND);
  support_direct(host, "color=red");
  mien_character_advance(host, 5500000);
  expect_shows(play("state=waking", json, 5500000, SECOND), host, json);
}

Test(animation, bad_scripts_name_the_step_and_change_nothing)
{
  static const char *const cases[][2] = {
    { "[{'at': 0}, {'at': 1, 'state': 'thinkng'}]", "script: [1].state: " },
    { "{'steps': [{'at': 0, 'colour': 'red'}]}", "did you mean 'color'" },
    { "{'steps': [{'state': 'idle'}]}", "steps[0]: 'at' is missing" },
    { "[{'at': -1}]", "[0].at: " },
    { "[{'at': '1'}]", "expected a number" },
    { "[{'at': 0, 'gaze': [1]}]", "a list of 2 numbers" },
    { "[{'at': 0, 'mouth': [9, 0, 0, 0, 0, 0]}]", "[0].mouth: " },
    { "[{'at': 0, 'grid': 8.5}]", "whole number" },
    { "[{'at': 0, 'series': 'vector', 'variant': 'dot'}]",
      "belongs to the pixel series, not to vector" },
    { "[{'at': 0, 'hud': {'kind': 'progress'}}]", "[0].hud: HUD: 'value' is missing" },
    { "[null]", "[0]: expected an object" },
    { "{'duration': 0, 'steps': []}", "more than 0" },
    { "{'schemaVersion': 2, 'scenes': []}", "needs a newer Mien" },
    { "{}", "'steps' is missing" },
  };
  g_autoptr(MienAnimation) animation = animate("");

  assert_ok(load(animation, "{'duration': 7, 'steps': []}", &error));
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_fails(load(animation, cases[i][0], &error), MIEN_ERROR_INVALID_DATA, cases[i][1]);
  assert_fails(load(animation, "[{'at': 3601}]", &error), MIEN_ERROR_LIMIT, "3600 seconds");
  assert_fails_in(mien_animation_load_script_resource(animation, "/none.json", &error),
                  G_FILE_ERROR, G_FILE_ERROR_NOENT, "/none.json");
  cr_assert_eq(mien_animation_get_duration(animation), 7);
}

Test(animation, the_duration_has_defaults)
{
  g_autoptr(MienAnimation) animation = animate("");

  cr_assert_eq(mien_animation_get_duration(animation), 4);
  assert_ok(load(animation, "[{'at': 3.5}, {'at': 1}]", &error));
  cr_assert_eq(mien_animation_get_duration(animation), 5.5);
  mien_animation_set_loop(animation, TRUE);
  cr_assert_eq(mien_animation_get_duration(animation), 6.5);
  assert_ok(mien_animation_set_duration(animation, 2, &error));
  assert_fails(mien_animation_set_duration(animation, NAN, &error), MIEN_ERROR_INVALID_VALUE, "");
  cr_assert_eq(mien_animation_get_duration(animation), 2);
}

Test(animation, leaves_its_character_alone_and_starts_from_the_still)
{
  g_autoptr(MienCharacter) character = support_character("state=working");
  g_autoptr(MienImage) still = support_render(character, 128);
  g_autoptr(GBytes) apng = NULL;
  g_autoptr(MienImage) first = NULL;

  mien_character_advance(character, 0);
  mien_character_advance(character, SECOND);

  g_autoptr(MienImage) before = support_render(character, SIZE);
  g_autoptr(MienAnimation) animation = mien_animation_new(character, NULL);
  assert_ok(load(animation, "{'duration': 0.2, 'steps': [{'at': 0.1, 'shape': 'cat'}]}", &error));
  assert_ok(apng =
                mien_animation_encode(animation, MIEN_ANIMATION_FORMAT_APNG, NULL, NULL, &error));
  assert_ok(first = mien_image_new_from_bytes(apng, &error));
  cr_assert(g_bytes_equal(mien_image_get_pixels(still), mien_image_get_pixels(first)));
  expect_shows(g_steal_pointer(&before), character, "the character");
}

static gboolean
stop_late(double fraction, gpointer last)
{
  cr_assert_gt(fraction, *(double *)last);
  *(double *)last = fraction;
  return fraction < 0.75;
}

Test(animation, cancelling_leaves_no_file)
{
  static const char *const names[] = { "a.apng", "a.gif", "a.png" };
  g_autoptr(SupportFolder) folder = support_folder_new();
  g_autoptr(MienAnimation) animation = animate("");

  for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *path = g_build_filename(folder, names[i], NULL);
    double last = -1;

    assert_fails_in(mien_animation_save(animation, path, stop_late, &last, &error), G_IO_ERROR,
                    G_IO_ERROR_CANCELLED, "cancelled");
    cr_assert_eq(last, 0.75);
  }

  g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
  cr_assert_null(g_dir_read_name(listing));
}

#include <stdlib.h>

#include "animation/animation.h"
#include "animation/states.h"
#include "character/character.h"
#include "director/rig.h"

#define SIZE 48
#define FPS 50

#define NAMES(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* What a format was last given. */
static GString *seen_markers;
static GPtrArray *seen_images;

static gboolean
keep_frames(MienFrames *frames, MienOutput *output, GError **error)
{
  g_string_truncate(seen_markers, 0);
  g_ptr_array_set_size(seen_images, 0);
  for (const MienMarker *at = frames->markers; at < frames->markers + frames->marker_count; at++)
    g_string_append_printf(seen_markers, "%s%s%s %u+%u;", at->is_initial ? "*" : "",
                           at->is_state ? "@" : "", at->name, at->first, at->count);
  for (guint i = 0; i <= frames->count; i++) {
    MienImage *image = mien_frames_render(frames, i, error);

    if (!image)
      return FALSE;
    g_ptr_array_add(seen_images, image);
  }
  return TRUE;
}

static void
set_up(void)
{
  seen_markers = g_string_new(NULL);
  seen_images = g_ptr_array_new_with_free_func((GDestroyNotify)mien_image_unref);
}

static void
tear_down(void)
{
  g_string_free(seen_markers, TRUE);
  g_ptr_array_unref(seen_images);
}

TestSuite(state_markers, .init = set_up, .fini = tear_down);

static MienAnimation *
animation_of(MienCharacter *character, double seconds)
{
  g_autoptr(MienCanvas) canvas = mien_canvas_new();

  assert_ok(mien_canvas_set_size(canvas, SIZE, &error));

  MienAnimation *animation = mien_animation_new(character, canvas);
  assert_ok(mien_animation_set_duration(animation, seconds, &error));
  assert_ok(mien_animation_set_fps(animation, 10, &error));
  return animation;
}

static gboolean
record(MienAnimation *animation, GError **error)
{
  static const MienFileFormat format = { .write_frames = keep_frames, .has_markers = TRUE };
  g_autoptr(MienOutput) output = mien_output_new_memory();

  return mien_animation_write(animation, (MienRecording){ .format = &format }, output, NULL, NULL,
                              error);
}

static void
expect_markers(const char *words, const char *const *names, const char *expected)
{
  g_autoptr(MienCharacter) character = support_character(words);
  g_autoptr(MienAnimation) animation = animation_of(character, 2);

  assert_ok(mien_animation_set_states(animation, names, &error));
  assert_ok(record(animation, &error));
  cr_expect_str_eq(seen_markers->str, expected);
}

Test(state_markers, each_state_has_a_way_in_a_loop_and_a_way_out)
{
  expect_markers("", NAMES("Waiting-User", "idle", "waiting_user"),
                 "waiting_user-in 0+4;@waiting_user 4+20;waiting_user-out 24+3;"
                 "idle-in 27+2;*@idle 29+20;idle-out 49+2;");
  expect_markers("catalog=entries state=error", NAMES("custom.testing"),
                 "custom.testing-in 0+4;*@custom.testing 4+20;custom.testing-out 24+3;");
  expect_markers("", NULL, "");
}

Test(state_markers, core_stands_for_eight)
{
  g_autoptr(MienCharacter) character = support_character("");
  g_autoptr(GPtrArray) states = NULL;

  assert_ok(states = mien_states_find(character, NAMES("reading", "core", "idle"), &error));
  cr_assert_eq(states->len, 9);
  cr_expect_str_eq(((const MienState *)states->pdata[0])->name, "reading");
  cr_expect_str_eq(((const MienState *)states->pdata[8])->name, "error");
}

/* `waking` ends by itself, part of the way through its loop. */
Test(state_markers, a_loop_is_that_of_its_state_alone)
{
  const char *const *names = NAMES("thinking", "waking", "custom.deploying");
  const guint in = 4;
  const guint loop = 40;
  const guint out = 3;
  g_autoptr(MienCharacter) character = support_character("catalog=entries shape=cat state=error");
  g_autoptr(MienAnimation) animation = animation_of(character, 4);
  g_autoptr(GPtrArray) run = NULL;

  assert_ok(mien_animation_set_states(animation, names, &error));
  assert_ok(record(animation, &error));
  run = g_ptr_array_copy(seen_images, (GCopyFunc)(GCallback)mien_image_ref, NULL);
  cr_expect(support_images_match(run->pdata[0], run->pdata[run->len - 1], 0));

  for (guint i = 0; names[i]; i++) {
    assert_ok(mien_character_set_state(character, names[i], &error));

    g_autoptr(MienAnimation) alone = animation_of(character, 4);
    mien_animation_set_loop(alone, TRUE);
    assert_ok(record(alone, &error));
    for (guint frame = 0; frame <= loop; frame++)
      cr_expect(support_images_match(run->pdata[i * (in + loop + out) + in + frame],
                                     seen_images->pdata[frame], frame == loop),
                "%s differs in frame %u", names[i], frame);
  }
}

static void
expect_frame(MienStatePlayer *player, const MienFrames *frames, guint marker, gboolean at_end,
             MienImage *expected, const char *words)
{
  guint offset = at_end ? frames->markers[marker].count : 0;
  g_autoptr(MienImage) image =
      support_render(mien_state_player_seek_in(player, marker, offset), SIZE);

  cr_expect(support_images_match(image, expected, 0), "%s: %s %s elsewhere", words,
            frames->markers[marker].name, at_end ? "ends" : "starts");
}

/* The end of a way is drawn from its own motion, and not as the first frame of the next marker. */
static void
expect_ways_to_join(MienCharacter *model, const char *const *names, const char *words)
{
  g_autoptr(MienImage) idle = support_render(model, SIZE);
  g_autoptr(GPtrArray) states = NULL;
  g_autoptr(MienStatePlayer) player = NULL;
  MienFrames frames = { .count = 4 * FPS, .fps = FPS };

  assert_ok(states = mien_states_find(model, names, &error));
  assert_ok(player = mien_state_player_new(model, states, &frames, &error));
  cr_assert_eq(frames.marker_count, 3 * g_strv_length((char **)names));
  for (guint in = 0; in < frames.marker_count; in += 3) {
    g_autoptr(MienImage) first = support_render(mien_state_player_seek_in(player, in + 1, 0), SIZE);

    expect_frame(player, &frames, in, FALSE, idle, words);
    expect_frame(player, &frames, in, TRUE, first, words);
    expect_frame(player, &frames, in + 2, FALSE, first, words);
    expect_frame(player, &frames, in + 2, TRUE, idle, words);
  }
}

static void
expect_all_ways_to_join(const char *words)
{
  g_autoptr(MienCharacter) model = support_character(words);
  MienCatalog *catalog = mien_look_get_catalog(mien_character_get_look(model));
  g_auto(GStrv) names =
      catalog ? mien_catalog_list(catalog, MIEN_KIND_STATE) : support_list(MIEN_KIND_STATE);

  expect_ways_to_join(model, (const char *const *)names, words);
}

Test(state_markers, ways_join_in_every_face)
{
  g_auto(GStrv) faces = support_list(MIEN_KIND_FACE);

  for (char **face = faces; *face; face++) {
    g_autofree char *words = g_strdup_printf("catalog=entries shape=cat face=%s", *face);

    expect_all_ways_to_join(words);
  }
}

Test(state_markers, ways_join_in_every_series)
{
  expect_all_ways_to_join("variant=crisp");
  expect_all_ways_to_join("font=pinned variant=bubble");
}

Test(state_markers, ways_join_with_all_that_a_mark_can_have)
{
  expect_all_ways_to_join("catalog=entries badge=always accessory=beacon emotion=love count=3");
  expect_all_ways_to_join("acting=quiet hud={\"kind\":\"sync\",\"state\":\"syncing\"}");
}

Test(state_markers, ways_join_where_states_have_clips_and_expressions)
{
  g_autoptr(MienCharacter) model = support_character("");
  g_auto(Rig) rig = rig_new();

  rig_bind_clip(&rig, "state.idle", "ParamAngleX", -15);
  rig_bind_clip(&rig, "state.working", "ParamAngleZ", 20);
  rig_bind_clip(&rig, "state.working", "ParamAngleZ", -20);
  rig_bind_expression(&rig, "state.error", "ParamAngleY", 25);
  mien_character_equip(model, rig.profile, rig.clip_library);
  expect_ways_to_join(model, NAMES("working", "error"), "a profile");
}

Test(state_markers, ways_join_under_reduced_motion)
{
  g_autoptr(MienCharacter) model = support_character("");

  mien_character_set_reduced_motion(model, TRUE);
  expect_ways_to_join(model, NAMES("idle", "working"), "reduced motion");
}

/* Sums the differences of premultiplied pixels. */
static int
distance(const MienImage *a, const MienImage *b)
{
  const guint8 *p = support_pixel(a, 0, 0);
  const guint8 *q = support_pixel(b, 0, 0);
  int sum = 0;

  for (int i = 0; i < 4 * SIZE * SIZE; i++)
    sum += abs(p[i] * (i % 4 == 3 ? 255 : p[i | 3]) - q[i] * (i % 4 == 3 ? 255 : q[i | 3])) / 255;
  return sum;
}

Test(state_markers, a_way_eases_and_has_no_blink)
{
  g_autoptr(MienCharacter) model = support_character("shape=cat acting=quiet");
  g_autoptr(GPtrArray) states = NULL;
  g_autoptr(MienStatePlayer) player = NULL;
  MienFrames frames = { .count = FPS, .fps = FPS };

  assert_ok(states = mien_states_find(model, NAMES("thinking", "working", "error"), &error));
  assert_ok(player = mien_state_player_new(model, states, &frames, &error));
  for (guint marker = 0; marker < frames.marker_count; marker += marker % 3 == 0 ? 2 : 1) {
    const MienMarker *way = &frames.markers[marker];
    g_autoptr(MienImage) start = support_render(mien_state_player_seek(player, way->first), SIZE);
    g_autoptr(MienImage) last = mien_image_ref(start);
    int step = 0;
    int largest = 0;

    for (guint i = 1; i <= way->count; i++) {
      MienCharacter *character = mien_state_player_seek(player, way->first + i);
      g_autoptr(MienImage) before = g_steal_pointer(&last);
      double openness = mien_character_get_parameter(character, "ParamEyeLOpen");

      cr_expect_eq(openness, 1, "%s blinks in frame %u", way->name, i);
      last = support_render(character, SIZE);
      step = distance(before, last);
      largest = MAX(largest, step);
    }
    cr_expect_lt(largest, distance(start, last) / 2, "%s jumps", way->name);
    cr_expect_lt(step, largest / 20, "%s does not come to rest", way->name);
  }
}

Test(state_markers, what_cannot_apply_is_an_error)
{
  g_autoptr(MienCharacter) character = support_character("");
  g_autoptr(MienAnimation) animation = animation_of(character, 1);
  g_autoptr(GBytes) script = support_bytes("[]");

  assert_ok(mien_animation_set_states(animation, NAMES("core"), &error));
  assert_fails(mien_animation_set_states(animation, NAMES("idle", "thnking"), &error),
               MIEN_ERROR_UNKNOWN_NAME, "did you mean 'thinking'");
  assert_fails(mien_animation_encode(animation, MIEN_ANIMATION_FORMAT_GIF, NULL, NULL, &error),
               MIEN_ERROR_INVALID_VALUE, "lottie (.json) or dotlottie (.lottie)");
  assert_ok(mien_animation_set_duration(animation, 1250, &error));
  assert_fails(record(animation, &error), MIEN_ERROR_LIMIT, "100053 frames");
  assert_ok(mien_animation_load_script_bytes(animation, script, &error));
  assert_fails(record(animation, &error), MIEN_ERROR_INVALID_VALUE, "script or several states");

  assert_ok(mien_character_play_gesture(character, "nod", MIEN_PRIORITY_DEFAULT, &error));
  g_autoptr(MienAnimation) nodding = animation_of(character, 1);
  assert_fails(mien_animation_set_states(nodding, NAMES("core"), &error), MIEN_ERROR_INVALID_VALUE,
               "cannot have a gesture");
}

Test(state_markers, no_two_markers_share_a_name)
{
  g_autoptr(MienCharacter) character = support_character("catalog=entries");
  g_autoptr(GBytes) file = support_bytes("{\"states\": {\"sign\": {\"refines\": \"idle\"},"
                                         " \"sign-in\": {\"refines\": \"working\"}}}");

  assert_ok(mien_catalog_load_bytes(mien_look_get_catalog(mien_character_get_look(character)), file,
                                    &error));

  g_autoptr(MienAnimation) animation = animation_of(character, 1);
  assert_ok(mien_animation_set_states(animation, NAMES("custom.sign-in"), &error));
  assert_fails(mien_animation_set_states(animation, NAMES("custom.sign-in", "custom.sign"), &error),
               MIEN_ERROR_INVALID_VALUE, "'custom.sign-in' has the name of another's way");
}

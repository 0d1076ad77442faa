/* Whole characters, fitted and played again. The suite "web" has the real players. */
#include <string.h>

#include "animation/animation.h"
#include "formats/keyframes.h"
#include "keyframes/replay.h"
#include "support/support.h"

/* Of 255. It leaves the rest of 2 to a player's own smoothing. */
#define LARGEST_MEAN 1.5
#define EVERY 7

typedef void Check(MienFrames *frames, const MienTimeline *timeline, const char *steps);

typedef struct {
  MienFileFormat format;
  Check *check;
  const char *steps;
} Probe;

static Probe probe;

static gboolean
write_frames(MienFrames *frames, MienOutput *output, GError **error)
{
  g_auto(MienKeyframes) keyframes = { 0 };

  if (!mien_keyframes_fit(&keyframes, frames, error))
    return FALSE;
  probe.check(frames, keyframes.light, probe.steps);
  return TRUE;
}

/* `steps` are those of a script, with ' for ". `shape` is the JSON of one named "own", or NULL. */
static MienAnimation *
make_loop(const char *steps, const char *shape)
{
  g_autoptr(MienCharacter) character = mien_character_new(NULL);
  char *text = g_strdelimit(g_strdup_printf("[%s]", steps), "'", '"');
  g_autoptr(GBytes) script = g_bytes_new_take(text, strlen(text));

  if (shape) {
    g_autoptr(MienCatalog) catalog = mien_catalog_new();
    g_autofree char *json = g_strdelimit(g_strdup(shape), "'", '"');
    g_autoptr(GBytes) bytes = g_bytes_new(json, strlen(json));
    g_autoptr(MienLook) look = mien_look_new(catalog);

    g_free(mien_catalog_load_shape_bytes(catalog, bytes, NULL));
    mien_character_set_look(character, look);
  }

  MienAnimation *animation = mien_animation_new(character, NULL);
  mien_animation_set_loop(animation, TRUE);
  assert_ok(mien_animation_set_duration(animation, 2, &error));
  assert_ok(mien_animation_load_script_bytes(animation, script, &error));
  return animation;
}

static void
check_loop(const char *steps, const char *shape, Check *check)
{
  g_autoptr(MienAnimation) animation = make_loop(steps, shape);
  g_autoptr(MienOutput) output = mien_output_new_memory();

  probe = (Probe){ { "probe", .write_frames = write_frames, .has_keyframes = TRUE }, check, steps };
  assert_ok(mien_animation_write(animation, (MienRecording){ .format = &probe.format }, output,
                                 NULL, NULL, &error));
}

static void
expect_frames(MienFrames *frames, const MienTimeline *timeline, const char *steps)
{
  for (guint i = 0; i < frames->count; i += EVERY) {
    g_autoptr(MienImage) expected = mien_frames_render(frames, i, NULL);
    g_autoptr(MienImage) played = replay_draw(timeline, i, frames->side);

    cr_expect_leq(replay_difference(expected, played), LARGEST_MEAN, "frame %u of %s: %.2f", i,
                  steps, replay_difference(expected, played));
  }

  g_autoptr(MienImage) first = replay_draw(timeline, 0, frames->side);
  g_autoptr(MienImage) last = replay_draw(timeline, frames->count, frames->side);
  cr_expect_leq(replay_difference(first, last), 0.4, "the seam of %s", steps);
}

Test(timeline, every_state_in_some_finish_and_face)
{
  g_auto(GStrv) states = support_list(MIEN_KIND_STATE);
  g_auto(GStrv) variants = support_list(MIEN_KIND_VARIANT);
  g_auto(GStrv) faces = support_list(MIEN_KIND_FACE);

  for (guint i = 0; states[i]; i++) {
    g_autofree char *steps =
        g_strdup_printf("{'at': 0, 'key': 'agent-%u', 'state': '%s', 'variant': '%s', 'face': "
                        "'%s', 'outfit': true}",
                        i, states[i], variants[i % g_strv_length(variants)], faces[i % 3]);

    check_loop(steps, NULL, expect_frames);
  }
}

Test(timeline, changes_of_shape_color_count_and_dial)
{
  check_loop("{'at': 0.1, 'shape': 'cat', 'color': 'teal,navy', 'state': 'working'},"
             "{'at': 0.5, 'count': 12, 'hud': {'kind': 'sync', 'state': 'syncing'}}",
             NULL, expect_frames);
}

Test(timeline, a_drawing_with_clips_and_gradients)
{
  static const char shape[] =
      "{'name': 'own', 'parts': ["
      "{'path': 'M0 0H100V100H0Z', 'color': {'center': [0, 0], 'radius': 1,"
      " 'transform': [60, 25, -8, 20, 50, 50], 'stops': [[0, '#ff0000'], [0.5, '#ffff00'], [1, "
      "'#0000ff']]}},"
      "{'path': 'M10 90L90 70', 'stroke': 12, 'color': {'center': [0, 0], 'radius': 1,"
      " 'transform': [50, 0, 0, 9, 50, 80], 'stops': [[0, '#ffffff'], [1, '#00000000']]}},"
      "{'path': 'M10 10L90 20', 'stroke': 12, 'color': {'from': [10, 0], 'to': [90, 0],"
      " 'stops': [[0, '#00ff00'], [1, '#00ff0000']]}},"
      "{'clip': 'M50 0L100 100H0ZM40 60H60V80H40Z', 'clipRule': 'evenodd', 'opacity': 0.5,"
      " 'parts': [{'path': 'M0 30H100V90H0Z', 'color': '#000000'}]}]}";

  check_loop("{'at': 0, 'shape': 'own', 'state': 'success'}", shape, expect_frames);
}

static void
expect_no_frames_between(MienFrames *frames, const MienTimeline *timeline, const char *steps)
{
  for (guint i = 0; i < frames->count; i++) {
    g_autoptr(MienImage) frame = replay_draw(timeline, i, frames->side);
    g_autoptr(MienImage) between = replay_draw(timeline, i + 0.5, frames->side);

    cr_assert_leq(replay_difference(frame, between), 0.1, "frame %u", i);
  }
}

Test(timeline, pixel_art_does_not_slide)
{
  check_loop("{'at': 0, 'variant': 'crisp', 'state': 'success'}", NULL, expect_no_frames_between);
}

static void
expect_few_keyframes(MienFrames *frames, const MienTimeline *timeline, const char *steps)
{
  const MienKeyedLayer *body = timeline->layers->pdata[0];

  cr_assert_eq(mien_channel_count(&body->points), 1);
  cr_assert_not_null(body->bone);
  cr_expect(mien_channel_count(&body->bone->scale) > 1 &&
            mien_channel_count(&body->bone->scale) < frames->count / 10);
  for (guint i = 0; i < timeline->layers->len; i++)
    cr_expect_lt(((MienKeyedLayer *)timeline->layers->pdata[i])->form.verb_count, 12, "layer %u",
                 i);
}

Test(timeline, a_body_is_one_path_on_a_bone_and_a_mouth_is_curves)
{
  check_loop("{'at': 0, 'shape': 'circle'}", NULL, expect_few_keyframes);
}

Test(timeline, too_much_is_refused_at_the_first_frames)
{
  g_autoptr(MienAnimation) animation = make_loop("{'at': 0, 'variant': 'dot'}", NULL);

  assert_ok(mien_animation_set_duration(animation, 1800, &error));
  assert_fails(mien_animation_encode(animation, MIEN_ANIMATION_FORMAT_LOTTIE, NULL, NULL, &error),
               MIEN_ERROR_LIMIT, "write .webp");
}

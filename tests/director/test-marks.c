/* The vocabulary on marks, and the clips of real models. */
#include <cJSON.h>
#include <gio/gio.h>

#include "director/rig.h"

static void
expect_all_distinct(MienKind kind, const char *word)
{
  g_auto(GStrv) names = support_list(kind);
  g_auto(GStrv) faces = support_list(MIEN_KIND_FACE);

  for (char **face = faces; !g_str_equal(*face, "none"); face++) {
    g_autoptr(GPtrArray) images = g_ptr_array_new_with_free_func((GDestroyNotify)mien_image_unref);

    for (char **name = names; *name; name++) {
      g_autofree char *words = g_strdup_printf("face=%s %s=%s", *face, word, *name);
      g_autoptr(MienCharacter) character = support_character(words);
      MienImage *image = support_render(character, 96);

      for (guint i = 0; i < images->len; i++) {
        g_autoptr(MienDiff) diff = mien_diff_new(images->pdata[i], image, 64);

        cr_expect_gt(mien_diff_get_pixel_count(diff), 25, "%s is like %s", words, names[i]);
      }
      g_ptr_array_add(images, image);
    }
  }
}

Test(marks, every_gesture_and_emotion_has_a_still_of_its_own)
{
  expect_all_distinct(MIEN_KIND_GESTURE, "gesture");
  expect_all_distinct(MIEN_KIND_EMOTION, "emotion");
}

Test(marks, under_reduced_motion_a_gesture_is_its_still_until_it_ends)
{
  g_autoptr(MienCharacter) character = mien_character_new(NULL);
  g_autoptr(MienCharacter) still = support_character("gesture=wave");
  g_autoptr(MienImage) expected = support_render(still, 64);
  g_autoptr(MienImage) rest = support_render(character, 64);

  mien_character_set_reduced_motion(character, TRUE);
  mien_character_advance(character, 0);
  support_direct(character, "gesture=wave");
  mien_character_advance(character, SECOND / 10);
  cr_assert_eq(mien_character_get_next_redraw(character),
               mien_character_get_next_deadline(character));

  g_autoptr(MienImage) during = support_render(character, 64);
  cr_assert(mien_character_advance(character, 9 * SECOND));
  g_autoptr(MienImage) after = support_render(character, 64);
  cr_assert(support_images_match(during, expected, 0) && support_images_match(after, rest, 0));
  cr_assert_not(support_images_match(during, after, 64));
}

Test(marks, the_eyes_and_the_head_turn_towards_a_point)
{
  g_autoptr(MienCharacter) character = mien_character_new(NULL);

  assert_ok(mien_character_look_at(character, 24, 24, 48, &error));
  cr_assert_eq(probe_parameter(character, MIEN_ID_EYE_BALL_X), 0);
  assert_ok(mien_character_look_at(character, 1e308, 24, 48, &error));
  cr_assert_float_eq(probe_parameter(character, MIEN_ID_EYE_BALL_X), 1, 1e-9);
  assert_ok(mien_character_look_at(character, 0, -30, 48, &error));
  cr_assert(probe_parameter(character, MIEN_ID_ANGLE_X) < -5 &&
            probe_parameter(character, MIEN_ID_ANGLE_Y) > 12);
  support_direct(character, "gaze=1,0");
  cr_assert_eq(probe_parameter(character, MIEN_ID_ANGLE_X), 0);
  assert_fails(mien_character_look_at(character, 0, 0, 0, &error), MIEN_ERROR_INVALID_VALUE,
               "size");
}

Test(marks, each_public_parameter_moves_the_picture)
{
  g_autoptr(MienCharacter) plain = mien_character_new(NULL);
  g_autofree char *text = mien_character_dup_capabilities(plain);
  cJSON *json = cJSON_Parse(text);
  const cJSON *parameter;

  cr_assert(cJSON_IsTrue(cJSON_GetObjectItem(json, "supportsGaze")));
  cr_assert_eq(cJSON_GetArraySize(cJSON_GetObjectItem(json, "eyeBlinkParameterIds")), 2);
  cr_assert_eq(cJSON_GetArraySize(cJSON_GetObjectItem(json, "parameters")), 28);
  cJSON_ArrayForEach (parameter, cJSON_GetObjectItem(json, "parameters")) {
    const char *id = cJSON_GetObjectItem(parameter, "id")->valuestring;
    MienImage *images[2];

    for (int end = 0; end < 2; end++) {
      g_auto(Rig) rig = rig_new();

      rig_bind_clip(&rig, "state.idle", id,
                    cJSON_GetObjectItem(parameter, end ? "max" : "min")->valuedouble * 0.9);
      rig_bind_expression(&rig, "emotion.neutral",
                          g_str_equal(id, "ParamHandL") ? "ParamArmL" : "ParamArmR",
                          g_str_has_prefix(id, "ParamHand"));

      g_autoptr(MienCharacter) character = rig_character(&rig, "");
      images[end] = support_render(character, 96);
    }
    cr_expect_not(support_images_match(images[0], images[1], 64), "%s", id);
    mien_image_unref(images[0]);
    mien_image_unref(images[1]);
  }
  cJSON_Delete(json);
}

static gboolean
stays_in_the_box(MienCharacter *character, int size)
{
  g_autoptr(GArray) edges =
      probe_edges(mien_scene_nodes(mien_character_scene(character, (MienView){ size, 1, 0 })));
  MienBox box = mien_edges_bounds(edges);

  return edges->len > 0 && fmin(box.left, box.top) > -0.002 * size &&
         fmax(box.right, box.bottom) < 1.002 * size;
}

Test(marks, no_gesture_or_emote_leaves_the_box)
{
  g_auto(GStrv) shapes = support_list(MIEN_KIND_SHAPE);
  const GPtrArray *emotes = mien_pack_set_default()->emotes;

  for (guint i = 0; i < 4 * g_strv_length(shapes); i++) {
    g_autofree char *words =
        g_strdup_printf("shape=%s variant=%s %s=%s", shapes[i / 4], i % 3 ? "solid" : "sticker",
                        i % 4 ? "emote" : "gesture",
                        i % 4 ? ((const MienEmote *)emotes->pdata[i % emotes->len])->name : "wave");
    g_autoptr(MienCharacter) character = support_character(words);

    for (gint64 now = 0; now < 3 * SECOND; now += SECOND / 12) {
      mien_character_advance(character, now);
      if (!stays_in_the_box(character, i % 5 ? 96 : 24))
        cr_assert_fail("%s at %g s", words, (double)now / SECOND);
    }
  }
}

/* The side away from the hand. */
static double
far_side(const char *shape, double height)
{
  g_auto(Rig) rig = rig_new();
  g_autofree char *words = g_strdup_printf("shape=%s", shape);

  /* Against the edge of its box, where any need of room moves it. */
  rig_bind_clip(&rig, "state.idle", "ParamMarkShift", -20);
  rig_bind_expression(&rig, "emotion.neutral", "ParamArmR", height);

  g_autoptr(MienCharacter) character = rig_character(&rig, words);
  g_autoptr(GArray) edges =
      probe_edges(mien_scene_nodes(mien_character_scene(character, (MienView){ 100, 1, 0 })));
  return mien_edges_bounds(edges).right;
}

Test(marks, a_hand_comes_out_without_a_jump)
{
  g_auto(GStrv) shapes = support_list(MIEN_KIND_SHAPE);

  for (char **shape = shapes; *shape; shape++)
    cr_expect_lt(fabs(far_side(*shape, 0.029) - far_side(*shape, 0.031)), 0.01, "%s", *shape);
}

static double
height_of_right_side(Rig *rig, const char *words)
{
  g_autoptr(MienCharacter) character = rig_character(rig, words);
  const MienScene *scene = mien_character_scene(character, (MienView){ 96, 1, 0 });
  g_autoptr(GPtrArray) nodes = probe_nodes(mien_scene_nodes(scene));

  /* The first is the arm, behind the body. */
  return probe_bounds(scene, nodes->pdata[0]).top - probe_bounds(scene, nodes->pdata[1]).top;
}

Test(marks, a_raised_hand_stays_under_a_badge)
{
  g_auto(Rig) rig = rig_new();

  rig_bind_expression(&rig, "emotion.neutral", "ParamArmL", 1);
  cr_expect_gt(height_of_right_side(&rig, "state=thinking acting=quiet badge=always"),
               height_of_right_side(&rig, "state=thinking acting=quiet badge=never") + 8);
}

typedef struct {
  int clips, expressions, moving;
} Tally;

static void
play_file(const char *path, gboolean is_clip, Tally *tally)
{
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(GBytes) bytes = g_file_load_bytes(file, NULL, NULL, NULL);
  g_autoptr(MienClip) clip = NULL;
  g_autoptr(MienExpression) expression = NULL;
  g_autoptr(MienCharacter) character = mien_character_new(NULL);
  g_autoptr(MienCharacter) plain = mien_character_new(NULL);
  gboolean has_moved = FALSE;

  assert_ok(is_clip ? (void *)(clip = mien_clip_read(bytes, path, &error))
                    : (void *)(expression = mien_expression_read(bytes, path, &error)));
  mien_character_advance(character, 0);
  mien_character_advance(plain, 0);
  mien_mixer_play(
      mien_character_mixer(character), is_clip ? MIEN_TRACK_GESTURE : MIEN_TRACK_EXPRESSION,
      &(MienPlayback){ .clips = &clip, .clip_count = is_clip ? 1 : 0, .expression = expression });

  for (int step = 1; step < 12; step++) {
    gint64 now = (gint64)((clip ? clip->duration : 1) * step / 12 * SECOND);

    mien_character_advance(character, now);
    mien_character_advance(plain, now);
    cr_assert(stays_in_the_box(character, 48), "%s", path);

    g_autoptr(MienImage) image = support_render(character, 48);
    g_autoptr(MienImage) usual = support_render(plain, 48);
    has_moved |= !support_images_match(image, usual, 8);
  }
  *(is_clip ? &tally->clips : &tally->expressions) += 1;
  tally->moving += has_moved;
}

static void
play_folder(const char *path, Tally *tally)
{
  g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);

  if (g_str_has_suffix(path, ".motion3.json") || g_str_has_suffix(path, ".mtn"))
    play_file(path, TRUE, tally);
  if (g_str_has_suffix(path, ".exp3.json") || g_str_has_suffix(path, ".exp.json"))
    play_file(path, FALSE, tally);
  for (const char *name; folder && (name = g_dir_read_name(folder));) {
    g_autofree char *child = g_build_filename(path, name, NULL);

    play_folder(child, tally);
  }
}

/* Real models may not be redistributed, so they are kept beside the checkout. */
Test(corpus, every_motion_and_expression_plays_on_a_mark)
{
  g_autofree char *path = support_source_path("../shared/corpus");
  Tally tally = { 0 };

  if (!g_file_test(path, G_FILE_TEST_IS_DIR))
    cr_skip_test("there is no corpus");
  play_folder(path, &tally);
  cr_log_info("%d clips and %d expressions, of which %d move a mark", tally.clips,
              tally.expressions, tally.moving);
  /* The rest move only what a mark lacks, such as hair or a prop. */
  cr_assert_gt(tally.moving, (tally.clips + tally.expressions) * 3 / 4);
}

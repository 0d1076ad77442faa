/* A model as a character. tests/fixtures/live2d/make-doll.py describes it. */
#include <stdio.h>
#include <string.h>

#include "bodies/live2d/model-files.h"
#include "bodies/live2d/texture-use.h"
#include "character/character.h"
#include "package/package.h"
#include "raster/image.h"
#include "scene/texture.h"
#include "support/allocations.h"
#include "support/support.h"

/* The whole canvas at half its size, with 50 px on either side. */
#define SIDE 200

enum {
  BLUE = 0x0000ff,
  GREEN = 0x00ff00,
  RED = 0xff0000,
  YELLOW = 0xffff00,
};

static MienCharacter *
new_doll(MienFraming framing)
{
  MienCharacter *character = mien_character_new(NULL);
  g_autoptr(MienPackage) package = NULL;

  assert_ok(package = mien_package_new_from_path(BUILD_ROOT "/tests/live2d/doll", &error));
  assert_ok(mien_character_set_package(character, package, &error));
  mien_character_set_framing(character, framing);
  mien_character_set_breathing(character, FALSE);
  return character;
}

static guint32
color_at(const MienImage *image, int x, int y)
{
  const guint8 *pixel = support_pixel(image, x, y);

  return pixel[3] == 255 ? (guint32)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]) : G_MAXUINT32;
}

Test(body, is_framed_whole_or_by_its_head)
{
  g_autoptr(MienCharacter) character = new_doll(MIEN_FRAMING_AUTO);
  g_autoptr(MienImage) large = support_render(character, 2 * SIDE);
  g_autoptr(MienImage) small = support_render(character, 124);

  cr_assert_eq(color_at(large, 200, 370), BLUE);
  cr_assert_eq(support_pixel(large, 200, 390)[3], 0);

  cr_assert_eq(color_at(small, 62, 25), YELLOW);
  cr_assert_eq(color_at(small, 62, 53), 0);
  cr_assert_eq(color_at(small, 62, 123), BLUE);
  cr_assert_eq(support_pixel(small, 62, 2)[3], 0);
}

Test(body, a_portrait_fills_a_round_canvas_and_no_more)
{
  g_autoptr(MienCharacter) character = new_doll(MIEN_FRAMING_AUTO);
  g_autoptr(MienCanvas) canvas = mien_canvas_new();

  mien_canvas_set_circle(canvas, TRUE);

  g_autoptr(MienPicture) picture = mien_character_snapshot(character, canvas, NULL);
  g_autoptr(MienImage) image = mien_picture_render(picture, NULL);
  cr_assert_eq(color_at(image, 64, 125), BLUE);
  cr_assert_eq(support_pixel(image, 38, 126)[3], 0);
}

Test(body, knows_its_hit_areas)
{
  g_autoptr(MienCharacter) character = new_doll(MIEN_FRAMING_WHOLE);
  g_autoptr(MienCharacter) mark = mien_character_new(NULL);

  cr_assert_str_eq(mien_character_hit_test(character, 100, 30, SIDE), "Head");
  cr_assert_str_eq(mien_character_hit_test(character, 100, 150, SIDE), "Body");
  cr_assert_null(mien_character_hit_test(character, 120, 30, SIDE));
  assert_ok(mien_character_set_pose(character, 30, 0, 0, &error));
  cr_assert_str_eq(mien_character_hit_test(character, 120, 30, SIDE), "Head");
  cr_assert_null(mien_character_hit_test(character, NAN, 30, SIDE));
  cr_assert_null(mien_character_hit_test(mark, 100, 100, SIDE));
}

static void
assert_arm_is_up(MienCharacter *character, gboolean is_up)
{
  g_autoptr(MienImage) image = support_render(character, SIDE);

  cr_assert_eq(color_at(image, 122, 75), is_up ? RED : G_MAXUINT32);
  cr_assert_eq(color_at(image, 122, 125), is_up ? G_MAXUINT32 : GREEN);
}

/* Takes only the frames that the character asks for, as a widget does. */
static void
play_until(MienCharacter *character, gint64 now, gint64 end)
{
  while (TRUE) {
    now = MAX(mien_character_get_next_redraw(character), now + SECOND / 60);
    if (now > end)
      return;
    mien_character_advance(character, now);
  }
}

Test(body, a_clip_brings_its_arm_and_takes_it_away)
{
  g_autoptr(MienCharacter) character = new_doll(MIEN_FRAMING_WHOLE);

  assert_ok(mien_character_set_gaze(character, 0.1, 0, &error));
  mien_character_advance(character, 0);
  assert_arm_is_up(character, FALSE);
  assert_ok(mien_character_play_motion(character, "Tap", 0, &error));
  play_until(character, 0, SECOND);
  assert_arm_is_up(character, TRUE);
  play_until(character, SECOND, 27 * SECOND / 10);
  assert_arm_is_up(character, FALSE);
}

Test(body, a_motion_goes_by_group_index_or_file)
{
  static const char *const names[] = { "tap", "Tap:0", "m1.motion3.json", "M1" };
  g_autoptr(MienCharacter) character = new_doll(MIEN_FRAMING_WHOLE);
  g_autoptr(MienCharacter) mark = mien_character_new(NULL);

  for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
    assert_ok(mien_character_play_motion(character, names[i], 0, &error));
    assert_arm_is_up(character, TRUE);
  }
  assert_ok(mien_character_play_motion(character, ":0", 0, &error));

  g_autoptr(MienImage) faded = support_render(character, SIDE);
  cr_assert_leq(ABS(support_pixel(faded, 100, 150)[3] - 128), 1);
  assert_fails(mien_character_play_motion(character, "Tap:1", 0, &error), MIEN_ERROR_UNKNOWN_NAME,
               "Tap:0");
  assert_fails(mien_character_play_motion(mark, "Tap", 0, &error), MIEN_ERROR_UNKNOWN_NAME,
               "no motions");
}

Test(body, blinks_sleeps_and_talks_by_the_manifests_groups)
{
  g_autoptr(MienCharacter) character = new_doll(MIEN_FRAMING_AUTO);
  double narrowest = 1;

  for (gint64 time = 0; time < 10 * SECOND; time += SECOND / 50) {
    mien_character_advance(character, time);
    narrowest = MIN(narrowest, mien_character_get_parameter(character, "Lids"));
  }
  cr_assert_lt(narrowest, 0.1);

  support_direct(character, "state=sleeping");
  assert_ok(mien_character_set_speech_level(character, 0.5, &error));
  mien_character_advance(character, 12 * SECOND);
  cr_assert_lt(mien_character_get_parameter(character, "Lids"), 0.01);
  cr_assert_float_eq(mien_character_get_parameter(character, "Jaw"), 0.8, 0.01);
}

static double
hair_after_a_turn(gint64 frame)
{
  g_autoptr(MienCharacter) character = new_doll(MIEN_FRAMING_AUTO);

  mien_character_advance(character, 0);
  mien_character_set_pose(character, 30, 0, 0, NULL);
  for (gint64 time = frame; time < SECOND / 4; time += frame) {
    mien_character_advance(character, time);
    mien_character_get_parameter(character, "Hair");
  }
  mien_character_advance(character, SECOND / 4);
  return mien_character_get_parameter(character, "Hair");
}

Test(body, hair_swings_the_same_at_any_frame_rate)
{
  double hair = hair_after_a_turn(SECOND);

  cr_assert_gt(fabs(hair), 0.1);
  cr_assert_eq(hair_after_a_turn(SECOND / 144), hair);
  cr_assert_eq(hair_after_a_turn(SECOND / 24), hair);
}

Test(body, rests_once_its_hair_has, .timeout = 60)
{
  g_autoptr(MienCharacter) character = new_doll(MIEN_FRAMING_AUTO);
  gint64 time = 1000000000 * SECOND;
  int resting = 0;

  mien_character_advance(character, 0);
  assert_ok(mien_character_look_at(character, 500, 0, 100, &error));
  for (int frame = 0; frame < 300; frame++, time += SECOND / 60) {
    mien_character_advance(character, time);
    resting += mien_character_get_next_redraw(character) > time;
  }
  cr_assert_gt(resting, 150);
}

static int
count_resting_frames(MienCharacter *character, gint64 start)
{
  int resting = 0;

  for (gint64 time = start; time < start + 20 * SECOND; time += SECOND / 60) {
    mien_character_advance(character, time);
    resting += mien_character_get_next_redraw(character) > time;
  }
  return resting;
}

Test(body, an_idle_clip_runs_only_while_it_breathes, .timeout = 60)
{
  g_autofree char *path = support_source_path("demos/packages/sorrel");
  g_autoptr(MienPackage) package = mien_package_new_from_path(path, NULL);
  g_autoptr(MienCharacter) character = mien_character_new(NULL);

  assert_ok(mien_character_set_package(character, package, &error));

  g_autoptr(MienImage) breathing = support_render(character, 64);
  mien_character_set_breathing(character, FALSE);

  g_autoptr(MienImage) resting = support_render(character, 64);
  cr_assert(support_images_match(breathing, resting, 1));
  cr_assert_gt(count_resting_frames(character, 0), 700);

  mien_character_set_breathing(character, TRUE);
  cr_assert(mien_mixer_count_playing(mien_character_mixer(character), MIEN_TRACK_STATE));
  cr_assert_eq(count_resting_frames(character, 20 * SECOND), 0);
}

Test(body, with_no_clips_for_them_the_eight_states_all_differ)
{
  g_auto(GStrv) states = support_list(MIEN_KIND_STATE);
  g_autoptr(GPtrArray) stills = g_ptr_array_new_with_free_func((GDestroyNotify)mien_image_unref);

  for (guint i = 0; i < 8; i++) {
    g_autoptr(MienCharacter) character = new_doll(MIEN_FRAMING_AUTO);

    assert_ok(mien_character_set_state(character, states[i], &error));
    g_ptr_array_add(stills, support_render(character, 48));
    for (guint j = 0; j < i; j++)
      cr_expect_not(support_images_match(stills->pdata[i], stills->pdata[j], 128), "%s, %s",
                    states[i], states[j]);
  }
}

Test(body, a_state_whose_clip_plays_once_shows_before_and_after)
{
  g_autoptr(MienCharacter) character = mien_character_new(NULL);
  g_autoptr(MienPackage) package =
      mien_package_new_from_path(SOURCE_ROOT "/demos/packages/sorrel", NULL);

  assert_ok(mien_character_set_package(character, package, &error));

  double content = mien_character_get_parameter(character, "ParamMouthForm");
  support_direct(character, "state=error");
  cr_assert_lt(mien_character_get_parameter(character, "ParamMouthForm"), content - 0.5);
  mien_character_advance(character, 0);
  mien_character_advance(character, 20 * SECOND);
  cr_assert_lt(mien_character_get_parameter(character, "ParamMouthForm"), content - 0.5);
}

Test(body, a_living_character_changes_bodies_and_keeps_its_state)
{
  g_autoptr(MienCharacter) character = support_character("state=thinking");
  g_autoptr(MienImage) mark = support_render(character, 64);
  g_autoptr(MienCharacter) doll = new_doll(MIEN_FRAMING_AUTO);

  support_direct(doll, "state=thinking");
  mien_character_advance(character, 0);
  mien_character_advance(character, SECOND);
  assert_ok(mien_character_play_gesture(character, "nod", 0, &error));
  assert_ok(mien_character_set_package(character, mien_character_embodiment(doll), &error));
  cr_assert_null(mien_character_get_gesture(character));
  mien_character_settle(character);

  g_autoptr(MienPicture) kept = support_snapshot(character, 64);
  assert_ok(mien_character_set_package(character, NULL, &error));
  mien_character_settle(character);

  g_autoptr(MienImage) as_doll = mien_picture_render(kept, NULL);
  g_autoptr(MienImage) expected = support_render(doll, 64);
  g_autoptr(MienImage) as_mark = support_render(character, 64);
  cr_assert(support_images_match(as_doll, expected, 0));
  cr_assert(support_images_match(as_mark, mark, 0));
}

/* Sorrel's rig, with stripes that are too large to keep whole. */
static void
write_large_model(const char *moc_path, const char *texture_path)
{
  const int side = 1040;
  guint8 *pixels;
  g_autoptr(MienImage) image = mien_image_allocate(side, side, &pixels, NULL);
  g_autofree char *moc = NULL;
  gsize size;

  for (int i = 0; i < side * side * MIEN_PIXEL_BYTES; i++)
    pixels[i] = (guint8)(i * 5 | 0x80);
  assert_ok(mien_image_save(image, texture_path, &error));
  assert_ok(g_file_get_contents(SOURCE_ROOT "/demos/packages/sorrel/avatar/sorrel.moc3", &moc,
                                &size, &error));
  assert_ok(g_file_set_contents(moc_path, moc, (gssize)size, &error));
}

Test(body, a_small_picture_drops_mipmaps_that_a_large_one_brings_back_without_the_file)
{
  g_autoptr(SupportFolder) folder = support_folder_new();
  g_autofree char *texture_path = g_build_filename(folder, "sorrel.png", NULL);
  g_autofree char *moc_path = g_build_filename(folder, "sorrel.moc3", NULL);
  g_autoptr(MienCharacter) character = mien_character_new(NULL);
  g_autoptr(MienPackage) package = NULL;

  write_large_model(moc_path, texture_path);
  assert_ok(package = mien_package_new_from_path(moc_path, &error));
  assert_ok(mien_character_set_package(character, package, &error));
  cr_assert_eq(remove(texture_path), 0);

  MienTexture *texture = mien_asset_get_model(package->asset)->textures->pdata[0];
  mien_texture_hold(texture, 0);

  g_autoptr(MienImage) small = support_render(character, 8);
  mien_texture_release(texture, 0);
  mien_image_unref(support_render(character, 8));
  cr_assert_null(mien_texture_mipmaps(texture)->texels);

  g_autoptr(MienImage) small_again = support_render(character, 8);
  cr_assert(support_images_match(small, small_again, 0));
  mien_image_unref(support_render(character, 1024));
  cr_assert_not_null(mien_texture_mipmaps(texture)->texels);
}

Test(body, a_steady_frame_allocates_nothing)
{
  g_autoptr(MienCharacter) character = new_doll(MIEN_FRAMING_AUTO);
  g_autoptr(MienSource) source = mien_source_new(character);
  gsize before = 0;

  if (!allocations_are_counted())
    cr_skip_test("the allocator cannot be watched here");
  support_direct(character, "state=speaking");
  for (int frame = 0; frame < 120; frame++) {
    if (frame == 60)
      before = allocations_count();
    mien_character_advance(character, frame * SECOND / 60);
    mien_source_draw(source, 64, 1);
  }
  cr_assert_eq(allocations_count(), before);
}

Test(body, its_capabilities_are_the_rigs)
{
  g_autoptr(MienCharacter) character = new_doll(MIEN_FRAMING_AUTO);
  g_autofree char *json = mien_character_dup_capabilities(character);

  cr_assert_not_null(strstr(json, "\"lipSyncParameterIds\":[\"Jaw\"]"), "%s", json);
  cr_assert_not_null(strstr(json, "\"partGroups\":[[\"ArmDown\",\"ArmUp\"]]"), "%s", json);
  cr_assert_null(strstr(json, "\"id\":\"ArmUp"), "%s", json);
  cr_assert_null(strstr(json, "Model:"), "%s", json);
}

Test(body, a_forced_parameter_or_part_beats_all_until_it_is_let_go)
{
  g_autoptr(MienCharacter) character = new_doll(MIEN_FRAMING_WHOLE);

  assert_ok(mien_character_set_gaze(character, 0.1, 0, &error));
  mien_character_advance(character, 0);
  assert_ok(mien_character_set_parameter(character, "Hair", 7, &error));
  assert_ok(mien_character_set_part(character, "ArmUp", &error));
  play_until(character, 0, SECOND);
  cr_assert_eq(mien_character_get_parameter(character, "Hair"), 1);
  assert_arm_is_up(character, TRUE);

  mien_character_unset_parameter(character, NULL);
  cr_assert_lt(mien_character_get_parameter(character, "Hair"), 0.5);
  mien_character_advance(character, 2 * SECOND);
  assert_arm_is_up(character, TRUE);
  mien_character_unset_parts(character);
  play_until(character, 2 * SECOND, 3 * SECOND);
  assert_arm_is_up(character, FALSE);

  assert_fails(mien_character_set_parameter(character, "Hare", 0, &error), MIEN_ERROR_UNKNOWN_NAME,
               "Hair");
  assert_fails(mien_character_set_parameter(character, "Hair", NAN, &error),
               MIEN_ERROR_INVALID_VALUE, "finite");
  assert_fails(mien_character_set_part(character, "Arm", &error), MIEN_ERROR_UNKNOWN_NAME, "ArmUp");
  cr_assert(isnan(mien_character_get_parameter(character, "Hare")));
}

Test(body, a_forced_expression_beats_the_emotion)
{
  g_autoptr(MienCharacter) character = support_character("emotion=happy");
  g_autoptr(MienPackage) package =
      mien_package_new_from_path(SOURCE_ROOT "/demos/packages/sorrel", NULL);

  assert_fails(mien_character_set_expression(character, "annoyed", &error), MIEN_ERROR_UNKNOWN_NAME,
               "no expressions");
  assert_ok(mien_character_set_package(character, package, &error));

  double happy = mien_character_get_parameter(character, "ParamMouthForm");
  assert_ok(mien_character_set_expression(character, "annoyed", &error));
  cr_assert_lt(mien_character_get_parameter(character, "ParamMouthForm"), happy - 0.5);
  assert_ok(mien_character_set_expression(character, NULL, &error));
  cr_assert_eq(mien_character_get_parameter(character, "ParamMouthForm"), happy);
}

Test(body, a_mesh_is_blank_only_if_all_of_its_texels_are_clear)
{
  g_autoptr(MienCharacter) character = new_doll(MIEN_FRAMING_WHOLE);
  MienModel *model = ((MienModelFiles *)mien_character_get_package(character)->asset->data)->model;
  MienMeshSet *set = model->rig->meshes;
  guint8 rgba[64][4] = { [32] = { 0, 0, 0, 1 } };

  mien_texture_unref(model->textures->pdata[0]);
  model->textures->pdata[0] = mien_texture_new(*rgba, 64, 1, NULL);
  for (guint mesh = 0; mesh < 2; mesh++) {
    for (guint i = 0; i < set->meshes[mesh].vertex_count; i++)
      set->uvs[set->meshes[mesh].first_vertex + i].x = i > 0 ? 0 : 0.4F + 0.1F * (float)mesh;
  }
  mien_model_measure_texture_use(model, NULL);
  cr_assert(set->meshes[0].is_blank);
  cr_assert_not(set->meshes[1].is_blank);
}

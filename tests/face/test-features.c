/* Eyes, mouths and the plate, each on its own. */
#include <string.h>

#include "face/pose.h"
#include "face/silhouette.h"
#include "support/shuffle.h"
#include "support/support.h"

/* One eye radius is one unit, from the origin. */
static const MienSeat UNIT_SEAT = { { 0, 0 }, 8, 6, 1, 0 };

static MienBox
bounds_of(const MienPath *path, double pen)
{
  MienPathView view = mien_path_view(path);
  g_autoptr(GArray) edges = mien_edges_new(view, pen);

  cr_assert_geq(view.length, 2);
  for (guint i = 0; i < view.length; i++) {
    const MienSegment *segment = &view.segments[i];

    cr_assert(isfinite(segment->first_handle.x + segment->first_handle.y +
                       segment->second_handle.x + segment->second_handle.y + segment->to.x +
                       segment->to.y));
  }
  return mien_edges_bounds(edges);
}

static MienMouth
mouth_of(const char *text)
{
  MienMouth mouth;

  assert_ok(mien_mouth_parse(text, &mouth, &error));
  return mouth;
}

static MienBox
mouth_bounds(MienMouth mouth)
{
  g_autoptr(MienPath) path = mien_path_new();
  MienPlate plate = mien_plate_new(UNIT_SEAT, 0, 0);

  mien_mouth_add_path(
      path, &(MienPlacedMouth){ &(MienLips){ .mouth = mouth }, &plate, { 0, 0 }, 1, FALSE });
  return bounds_of(path, 1e-9);
}

Test(features, with_no_rotation_the_plate_is_the_identity)
{
  MienPlate plate = mien_plate_new(UNIT_SEAT, 0, 0);
  MienMatrix frame = mien_plate_frame(&plate, 3, -2);

  cr_assert(frame.xx == 1 && frame.yx == 0 && frame.xy == 0 && frame.yy == 1);
  cr_assert(frame.x0 == 3 && frame.y0 == -2);
}

Test(features, a_mouth_is_what_its_six_numbers_say)
{
  MienBox smile = mouth_bounds(mouth_of("1.5, 0.8, 0, 0, 0, 0.25"));
  MienBox round = mouth_bounds(mouth_of("1,0,2,0,0,0"));
  MienBox ripple = mouth_bounds(mouth_of("1,0,0,0.5,0,0"));

  cr_assert(fabs(smile.left + 1.5) + fabs(smile.right - 1.5) < 1e-5);
  cr_assert(fabs(smile.top - 0.25) + fabs(smile.bottom - 1.05) < 1e-5);
  cr_assert_float_eq(round.bottom - round.top, 2, 1e-5);
  cr_assert_lt(-round.top, round.bottom, "most of an opening is below the line");
  cr_assert(fabs(ripple.top + 0.5) + fabs(ripple.bottom - 0.5) < 0.01);
}

Test(features, the_named_mouths_keep_their_character)
{
  MienMouth hum = mouth_of("hum");
  MienMouth tight = mouth_of("Tight");

  cr_assert(hum.open == 0 && hum.bend > 0 && hum.wave > 0 &&
            hum.width < mouth_of("grin").width / 2);
  cr_assert(tight.bend == 0 && tight.width < mouth_of("flat").width &&
            tight.dy > mouth_of("flat").dy);
  cr_assert(mouth_of("smile").bend > 0 && mouth_of("frown").bend < 0);
}

Test(features, a_bad_mouth_is_refused)
{
  MienMouth mouth = { .width = 7 };

  assert_fails(mien_mouth_parse("smle", &mouth, &error), MIEN_ERROR_UNKNOWN_NAME, "'smile'");
  assert_fails(mien_mouth_parse("1,2,3", &mouth, &error), MIEN_ERROR_INVALID_VALUE, "six");
  assert_fails(mien_mouth_parse("1,nan,0,0,0,0", &mouth, &error), MIEN_ERROR_INVALID_VALUE,
               "finite");
  assert_fails(mien_mouth_parse("1,0,-1,0,0,0", &mouth, &error), MIEN_ERROR_INVALID_VALUE,
               "open must be from 0 to 4, not -1");
  cr_assert_eq(mouth.width, 7);
}

Test(features, a_blend_of_mouths_goes_field_by_field)
{
  MienMouth from = { 1, -1, 0, 0, -1, 0 };
  MienMouth to = { 3, 1, 2, 1, 1, -2 };
  MienMouth blend;

  mien_mouth_blend(&from, &to, 0.25, &blend);
  cr_assert_arr_eq(&blend, &((MienMouth){ 1.5, -0.5, 0.5, 0.25, -0.5, -0.5 }), sizeof blend);
  mien_mouth_blend(&from, &to, 7, &blend);
  cr_assert_arr_eq(&blend, &to, sizeof blend);
  mien_mouth_blend(&from, &to, NAN, &blend);
  cr_assert(blend.width == 1 && blend.bend == -1);
}

Test(features, any_blend_of_two_mouths_is_a_mouth)
{
  g_autoptr(Shuffle) shuffle = shuffle_new(12);

  for (int round = 0; round < 2000; round++) {
    MienMouth from = mouth_of(shuffle_name(shuffle, MIEN_KIND_MOUTH));
    MienMouth to =
        round % 2 ? shuffle_mouth(shuffle) : mouth_of(shuffle_name(shuffle, MIEN_KIND_MOUTH));

    mien_mouth_blend(&from, &to, g_rand_double(shuffle->rand), &from);
    assert_ok(mien_mouth_check(&from, &error));

    MienBox box = mouth_bounds(from);
    cr_assert_float_eq(box.right - box.left, 2 * from.width, 1e-4);
  }
}

static MienBox
cut_oval_bounds(MienOval oval, double top, double bottom, double slope)
{
  g_autoptr(MienPath) path = mien_path_new();

  mien_oval_add_path(path, &oval, &(MienLid){ top, slope, .width = 1 },
                     &(MienLid){ bottom, .width = 1 });
  return mien_path_view(path).length > 0 ? bounds_of(path, 1e-9) : MIEN_BOX_EMPTY;
}

Test(features, lids_cut_an_oval_where_they_cross_it)
{
  const MienOval round = { .width = 10, .height = 10 };
  MienBox whole = cut_oval_bounds(round, -11, 11, 0);
  MienBox slit = cut_oval_bounds(round, 6, 8, 0);
  MienBox sloped = cut_oval_bounds(round, 0, 11, 1);

  cr_assert(fabs(whole.left + 10) + fabs(whole.top + 10) + fabs(whole.bottom - 10) < 0.01);
  cr_assert(fabs(slit.top - 6) + fabs(slit.bottom - 8) + fabs(slit.right - 8) < 0.03);
  cr_assert(fabs(sloped.top + 7.07) + fabs(sloped.right - 7.07) < 0.03);
  cr_assert_gt(cut_oval_bounds(round, 3, -3, 0).left, 10, "lids that have passed leave nothing");
}

Test(features, only_in_a_wink_do_the_eyes_differ)
{
  const char *const *names = mien_table_names(&mien_eyes_table);

  for (guint i = 0; names[i]; i++) {
    MienLookValues values = mien_look_values_new();
    const MienEye *eyes = values.face.eyes;

    mien_pose_apply(mien_table_entry(&mien_eyes_table, i), (MienPoseConditions){ 0 },
                    MIEN_REGION_FACE, 1, &values);
    cr_expect_eq(memcmp((const char *)&eyes[0], (const char *)&eyes[1], sizeof(MienEye)) != 0,
                 g_str_equal(names[i], "wink"), "%s", names[i]);
  }
}

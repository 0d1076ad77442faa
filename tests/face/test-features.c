/* Eyes, mouths and the plate, each on its own. */
#include <string.h>

#include "face/eye.h"
#include "face/mouth.h"
#include "face/silhouette.h"
#include "support/shuffle.h"
#include "support/support.h"

/* One eye radius is one unit, from the origin. */
static const MienSeat UNIT_SEAT = { { 0, 0 }, 8, 6, 1 };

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

  mien_mouth_add_path(path, &(MienLips){ .mouth = mouth }, &plate, 0, 0);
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

static void
assert_blends_are_eyes(MienTable *table)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(13);
  guint count = g_strv_length((char **)mien_table_names(table));

  for (guint pair = 0; pair < count * count * 4; pair++) {
    const MienEyes *from = mien_table_entry(table, pair % count);
    const MienEyes *to = mien_table_entry(table, pair / count % count);
    MienEye eye = mien_eye_blend(&from->sides[1], &to->sides[1], g_rand_double(rand));
    g_autoptr(MienPath) path = mien_path_new();
    double pen = mien_eye_add_path(path, &eye, &MIEN_IDENTITY, 0.2);
    MienBox box = bounds_of(path, pen);

    cr_assert(pen >= 0.2 && box.right - box.left > 0.5 && box.bottom - box.top > 0.5, "%s to %s",
              from->name, to->name);
    cr_assert(box.left > -2.3 && box.right < 2.3 && box.top > -2.3 && box.bottom < 2.3, "%s to %s",
              from->name, to->name);
  }
}

Test(features, any_blend_of_two_eyes_is_an_eye)
{
  assert_blends_are_eyes(&mien_eyes_table);
  assert_blends_are_eyes(&mien_cute_eyes_table);
}

Test(features, only_in_a_wink_do_the_eyes_differ)
{
  const char *const *names = mien_table_names(&mien_eyes_table);

  for (guint i = 0; names[i]; i++) {
    const MienEyes *eyes = mien_table_entry(&mien_eyes_table, i);
    gboolean differ =
        memcmp((const char *)&eyes->sides[0], (const char *)&eyes->sides[1], sizeof(MienEye)) != 0;

    cr_expect_eq(differ, g_str_equal(names[i], "wink"), "%s", names[i]);
  }
}

/* What the three faces draw, and with what. */
#include "support/probe.h"
#include "support/support.h"

#define SIZE 200

/* A mochi has no parts, so after its body and its shade come blush, the two eyes, the nose and the
 * mouth. */
typedef struct {
  MienNode node;
  MienBox box;
} Feature;

static guint
find_features(MienCharacter *character, Feature *features)
{
  const MienScene *scene = mien_character_scene(character, (MienView){ SIZE, 1, 0 });
  g_autoptr(GPtrArray) nodes = probe_nodes(mien_scene_nodes(scene));

  cr_assert_leq(nodes->len, 10);
  for (guint i = 2; i < nodes->len; i++)
    features[i - 2] =
        (Feature){ *(MienNode *)nodes->pdata[i], probe_bounds(scene, nodes->pdata[i]) };
  return nodes->len - 2;
}

static guint
features_of(const char *words, Feature *features)
{
  g_autoptr(MienCharacter) character = support_character(words);

  return find_features(character, features);
}

static guint32
color_at_left_eye(const char *words, guint eye)
{
  g_autoptr(MienCharacter) character = support_character(words);
  g_autoptr(MienImage) image = support_render(character, SIZE);
  Feature features[8];

  find_features(character, features);

  MienPoint centre = mien_box_centre(features[eye].box);
  const guint8 *pixel = support_pixel(image, (int)centre.x, (int)centre.y);
  return (guint32)pixel[0] << 24 | (guint32)pixel[1] << 16 | (guint32)pixel[2] << 8 | pixel[3];
}

Test(faces, each_face_has_its_own_features)
{
  Feature features[8];

  cr_assert_eq(features_of("face=cute eye-style=plain", features), 5);
  cr_assert_eq(features_of("face=eyes", features), 2);
  cr_assert_eq(features_of("face=line", features), 4);
  cr_assert_eq(features_of("face=line nose=none", features), 3);
}

Test(faces, eyes_are_paint_holes_or_ink)
{
  cr_assert_eq(color_at_left_eye("face=cute eye-style=plain", 2), 0xffffffff);
  cr_assert_eq(color_at_left_eye("face=cute eye-style=plain color=black theme=dark", 2),
               0x24252bff);
  cr_assert_eq(color_at_left_eye("face=eyes", 0), 0);
  cr_assert_eq(color_at_left_eye("face=line", 0), 0);
  cr_assert_eq(color_at_left_eye("face=line variant=outline", 0), 0x3d86f5ff);
  cr_assert_eq(color_at_left_eye("face=eyes face-color=#102030", 0), 0x102030ff);
}

Test(faces, gaze_moves_the_eyes_nose_and_mouth_by_their_shares)
{
  Feature rest[8];
  Feature moved[8];
  double travel[4];

  features_of("face=line", rest);
  features_of("face=line gaze=0.5,0", moved);
  for (int i = 0; i < 4; i++)
    travel[i] = mien_box_centre(moved[i].box).x - mien_box_centre(rest[i].box).x;

  cr_assert_gt(travel[0], 3);
  cr_assert_float_eq(travel[1] / travel[0], 1.0, 0.01);
  cr_assert_float_eq(travel[2] / travel[0], 0.6, 0.01);
  cr_assert_float_eq(travel[3] / travel[0], 0.5, 0.01);

  features_of("face=line gaze=0,1", moved);
  cr_assert_lt(moved[0].box.top, rest[0].box.top - 3, "a positive y looks up");
}

Test(faces, a_turn_moves_and_foreshortens_all_features_together)
{
  Feature rest[8];
  Feature turned[8];

  features_of("face=line", rest);
  features_of("face=line pose=35,0,0", turned);
  for (int i = 0; i < 4; i++)
    cr_assert_gt(turned[i].box.left, rest[i].box.left + 5);
  cr_assert_lt(turned[1].box.right - turned[0].box.left,
               0.9 * (rest[1].box.right - rest[0].box.left));
  cr_assert_lt(turned[3].box.right - turned[3].box.left,
               0.9 * (rest[3].box.right - rest[3].box.left));
}

Test(faces, one_pen_draws_the_line_face_and_follows_its_weight)
{
  Feature plain[8];
  Feature heavy[8];

  features_of("face=line eyes=happy", plain);
  features_of("face=line eyes=happy line-weight=1.25", heavy);
  for (int i = 0; i < 4; i++) {
    cr_assert_float_eq(plain[i].node.style.pen, plain[3].node.style.pen, 1e-3);
    cr_assert_float_eq(heavy[i].node.style.pen / plain[i].node.style.pen, 1.25, 1e-3);
  }
}

static void
assert_no_eye_thinner_than_the_pen(MienCharacter *character)
{
  Feature features[8];
  guint count = find_features(character, features);
  double pen = features[count - 1].node.style.pen;

  /* A lid is a stroke of its own, before its eye. */
  cr_assert(count == 4 || count == 6);
  for (guint i = 0; i < count - 2; i++) {
    MienBox box = features[i].box;

    cr_assert_geq(fmin(box.right - box.left, box.bottom - box.top), 0.97 * pen);
  }
}

Test(faces, no_line_eye_is_thinner_than_the_pen_even_in_a_blink)
{
  g_auto(GStrv) eyes = support_list(MIEN_KIND_EYES);
  g_autoptr(MienCharacter) character = support_character("face=line line-weight=1.25");
  double most_shut = 1;

  for (char **name = eyes; *name; name++) {
    assert_ok(mien_character_set_eyes(character, *name, &error));
    assert_no_eye_thinner_than_the_pen(character);
  }

  assert_ok(mien_character_set_eyes(character, NULL, &error));
  for (gint64 now = 0; now < 7 * SECOND; now += SECOND / 60) {
    mien_character_advance(character, now);
    most_shut = fmin(most_shut, probe_parameter(character, MIEN_ID_EYE_L_OPEN));
    assert_no_eye_thinner_than_the_pen(character);
  }
  cr_assert_lt(most_shut, 0.05, "it never blinked");
}

Test(faces, a_new_nose_cross_fades_with_the_old)
{
  g_autoptr(MienCharacter) character = support_character("face=line nose=hook");
  Feature features[8];

  mien_character_advance(character, 0);
  support_direct(character, "nose=bow");
  mien_character_advance(character, SECOND / 8);
  cr_assert_eq(find_features(character, features), 5);
  cr_assert_float_eq(features[2].node.style.opacity, 0.5, 0.1);
  cr_assert_float_eq(features[2].node.style.opacity + features[3].node.style.opacity, 1, 1e-5);

  mien_character_advance(character, SECOND);
  cr_assert_eq(find_features(character, features), 4);
}

Test(faces, one_blend_drives_the_nose_and_the_mouth_together)
{
  g_autoptr(MienCharacter) character = support_character("face=eyes");
  Feature features[8];

  mien_character_advance(character, 0);
  support_direct(character, "face=line");
  mien_character_advance(character, SECOND / 10);
  cr_assert_eq(find_features(character, features), 4);

  double blend = probe_parameter(character, "hasNose");
  cr_assert(blend > 0.2 && blend < 0.8);
  cr_assert_float_eq(features[2].node.style.opacity, blend, 1e-5);
  cr_assert_float_eq(features[3].node.style.opacity, blend, 1e-5);
}

/* What a portrait shows. tests/fixtures/live2d/make-sitters.py describes the models. */
#include "character/character.h"
#include "support/support.h"

#define SIDE 128
#define LARGE 300

enum {
  BLACK = 0x000000,
  BLUE = 0x0000ff,
  GREEN = 0x00ff00,
  YELLOW = 0xffff00,
};

static MienCharacter *
new_sitter(const char *name)
{
  MienCharacter *character = mien_character_new(NULL);
  g_autofree char *path = g_build_filename(BUILD_ROOT "/tests/live2d/sitters", name, NULL);
  g_autoptr(MienPackage) package = NULL;

  assert_ok(package = mien_package_new_from_path(path, &error));
  assert_ok(mien_character_set_package(character, package, &error));
  return character;
}

/* In sides of the picture. */
static MienBox
find_color(const MienImage *image, guint32 color)
{
  double side = mien_image_get_width(image);
  MienBox box = MIEN_BOX_EMPTY;

  for (int y = 0; y < side; y++) {
    for (int x = 0; x < side; x++) {
      const guint8 *pixel = support_pixel(image, x, y);

      if (pixel[3] > 128 && (guint32)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]) == color)
        mien_box_add(&box, mien_point((x + 0.5) / side, (y + 0.5) / side), 0.5 / side);
    }
  }
  return box;
}

static MienBox
find_in_sitter(const char *name, int size, guint32 color)
{
  g_autoptr(MienCharacter) character = new_sitter(name);
  g_autoptr(MienImage) image = support_render(character, size);

  return find_color(image, color);
}

static void
assert_is_portrait(const char *name)
{
  MienBox head = find_in_sitter(name, SIDE, YELLOW);

  cr_assert(mien_box_width(head) > 0.35 && mien_box_width(head) < 0.65, "%s: the head is %g wide",
            name, mien_box_width(head));
  cr_assert(head.top > 0.01 && head.bottom < 0.9, "%s: the head runs from %g to %g", name, head.top,
            head.bottom);
  cr_assert(fabs(mien_box_centre(head).x - 0.5) < 0.03, "%s: the head is off centre", name);
}

Test(framing, the_eyes_are_above_the_middle)
{
  double eyes = mien_box_centre(find_in_sitter("plain", SIDE, BLACK)).y;

  assert_is_portrait("plain");
  cr_assert(eyes > 0.38 && eyes < 0.48, "the eyes are at %g", eyes);
}

Test(framing, finds_a_figure_in_a_scene)
{
  assert_is_portrait("scene");
}

Test(framing, one_eye_is_not_a_whole_face)
{
  assert_is_portrait("one-eyed");
}

Test(framing, an_eye_and_its_shut_picture_are_not_a_pair)
{
  assert_is_portrait("dot-eyed");
}

Test(framing, needs_no_blink)
{
  assert_is_portrait("only-talks");
  assert_is_portrait("only-nods");
}

Test(framing, follows_hit_areas_however_they_are_spelt)
{
  assert_is_portrait("hit-english");
  assert_is_portrait("hit-japanese");
  assert_is_portrait("hit-custom");
}

Test(framing, ignores_a_tail_that_moves_with_the_lids)
{
  assert_is_portrait("wagging");
}

Test(framing, chooses_the_main_one_of_two_figures)
{
  assert_is_portrait("pair");
}

Test(framing, looks_where_the_idle_puts_the_figure)
{
  assert_is_portrait("placed-by-idle");
}

Test(framing, shows_a_head_that_is_off_the_canvas)
{
  MienBox head = find_in_sitter("off-canvas", LARGE, YELLOW);

  assert_is_portrait("off-canvas");
  cr_assert_gt(head.top, 0.01);
  cr_assert_float_eq(mien_box_height(head) / mien_box_width(head), 80.0 / 60, 0.05);
}

Test(framing, a_whole_figure_is_not_lost_on_an_empty_canvas)
{
  cr_assert_lt(find_in_sitter("veiled", LARGE, YELLOW).top, 0.1);
  cr_assert_gt(find_in_sitter("veiled", LARGE, BLUE).bottom, 0.9);
  cr_assert_lt(mien_box_width(find_in_sitter("scene", LARGE, YELLOW)), 0.07);
}

static void
assert_hides_cut(MienCharacter *character, int size, gboolean is_circle)
{
  g_autoptr(MienCanvas) canvas = mien_canvas_new();

  assert_ok(mien_canvas_set_size(canvas, size, &error));
  mien_canvas_set_circle(canvas, is_circle);

  g_autoptr(MienPicture) picture = mien_character_snapshot(character, canvas, NULL);
  g_autoptr(MienImage) image = mien_picture_render(picture, NULL);
  cr_assert_gt(support_pixel(image, size / 2, size - 1)[3], 200, "it floats at %d px", size);
  cr_assert_gt(find_color(image, YELLOW).top, 0.01);
}

Test(framing, keeps_the_cut_of_a_bust_out_of_sight)
{
  g_autoptr(MienCharacter) character = new_sitter("bust");

  for (int tilt = -15; tilt <= 15; tilt += 15) {
    assert_ok(mien_character_set_pose(character, 0, tilt, 0, &error));
    assert_hides_cut(character, SIDE, FALSE);
    assert_hides_cut(character, SIDE, TRUE);
    assert_hides_cut(character, LARGE, FALSE);
  }
}

/* Badges, counts and dials on bodies that are not marks. */
#include "support/support.h"

static const char *const BODIES[] = { "demos/packages/sorrel", "demos/lowpoly/humanoid.spec.py" };

#define PROGRESS "hud={\"kind\":\"progress\",\"value\":1}"

static MienCharacter *
new_character(const char *body, const char *words)
{
  g_autofree char *path = support_source_path(body);
  g_autoptr(MienPackage) package = NULL;
  MienCharacter *character = mien_character_new(NULL);

  assert_ok(package = mien_package_new_from_path(path, &error));
  assert_ok(mien_character_set_package(character, package, &error));
  support_direct(character, words);
  return character;
}

static int
count_amber(MienCharacter *character)
{
  g_autoptr(MienImage) image = support_render(character, 32);
  int count = 0;

  for (int y = 0; y < 14; y++) {
    for (int x = 18; x < 32; x++) {
      const guint8 *pixel = support_pixel(image, x, y);

      count += pixel[0] > 235 && ABS(pixel[1] - 163) < 12 && pixel[2] < 30 && pixel[3] == 255;
    }
  }
  return count;
}

Test(overlay, any_body_shows_at_32_px_that_it_waits)
{
  for (gsize i = 0; i < G_N_ELEMENTS(BODIES); i++) {
    g_autoptr(MienCharacter) idle = new_character(BODIES[i], "");
    g_autoptr(MienCharacter) waiting = new_character(BODIES[i], "state=waiting_user");

    cr_assert_leq(count_amber(idle), 2, "%s", BODIES[i]);
    cr_assert_geq(count_amber(waiting), 20, "%s", BODIES[i]);
  }
}

Test(overlay, any_body_has_a_marks_count)
{
  g_autoptr(MienCharacter) mark = support_character("count=3");
  g_autoptr(MienImage) expected = support_render(mark, 32);

  for (gsize i = 0; i < G_N_ELEMENTS(BODIES); i++) {
    g_autoptr(MienCharacter) character = new_character(BODIES[i], "count=3");
    g_autoptr(MienImage) image = support_render(character, 32);

    for (int y = 21; y < 30; y++)
      cr_assert_arr_eq(support_pixel(image, 21, y), support_pixel(expected, 21, y), 36, "%s",
                       BODIES[i]);
  }
}

Test(overlay, any_body_can_go_without_its_badge)
{
  for (gsize i = 0; i < G_N_ELEMENTS(BODIES); i++) {
    g_autoptr(MienCharacter) character = new_character(BODIES[i], "state=waiting_user badge=never");

    cr_assert_leq(count_amber(character), 2, "%s", BODIES[i]);
  }
}

Test(overlay, any_body_has_a_marks_dial_and_stays_inside_it)
{
  g_autoptr(MienCharacter) mark = support_character(PROGRESS);
  g_autoptr(MienImage) expected = support_render(mark, 64);

  for (gsize i = 0; i < 2 * G_N_ELEMENTS(BODIES); i++) {
    g_autoptr(MienCharacter) character = new_character(BODIES[i / 2], PROGRESS);

    mien_character_set_framing(character, i % 2 ? MIEN_FRAMING_WHOLE : MIEN_FRAMING_PORTRAIT);

    g_autoptr(MienImage) image = support_render(character, 64);
    cr_assert_eq(support_pixel(image, 32, 32)[3], 255);
    for (int at = 0; at < 64 * 64; at++) {
      int x = at % 64;
      int y = at / 64;

      if ((x - 31.5) * (x - 31.5) + (y - 31.5) * (y - 31.5) > 27 * 27)
        cr_assert_arr_eq(support_pixel(image, x, y), support_pixel(expected, x, y), 4,
                         "case %zu at %d, %d", i, x, y);
    }
  }
}

static int
count_head_points(MienCharacter *character)
{
  int count = 0;

  for (int at = 0; at < 400; at++) {
    int row = at / 20;

    count += g_strcmp0(mien_character_hit_test(character, at % 20 * 5, row * 5, 100), "Head") == 0;
  }
  return count;
}

Test(overlay, a_model_eases_into_a_dial_and_is_hit_where_it_shows)
{
  g_autoptr(MienCharacter) character = new_character(BODIES[0], "");

  mien_character_set_breathing(character, FALSE);
  mien_character_advance(character, 0);

  int head = count_head_points(character);
  g_autoptr(MienImage) before = support_render(character, 64);
  support_direct(character, PROGRESS);

  g_autoptr(MienImage) at_once = support_render(character, 64);
  cr_assert(support_images_match(before, at_once, 2));
  cr_assert_eq(mien_character_get_next_redraw(character), 0);
  mien_character_advance(character, 2 * SECOND);

  int smaller = count_head_points(character);
  cr_assert(smaller > head / 4 && smaller < head * 2 / 3, "%d of %d", smaller, head);
}

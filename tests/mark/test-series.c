/* What holds in every series. */
#include <string.h>

#include "support/probe.h"
#include "support/support.h"

#define SIZE 48

static void
assert_series(const char *words, const char *expected)
{
  g_autoptr(MienLook) look = support_look(words);
  g_autofree char *actual =
      g_strjoin(" ", mien_look_get_series(look), mien_look_get_variant(look), NULL);

  cr_assert_str_eq(actual, expected, "%s gives %s", words, actual);
}

Test(series, a_variant_brings_its_series_unless_one_is_set)
{
  assert_series("series=pixel", "pixel crisp");
  assert_series("variant=bubble", "kaomoji bubble");
  assert_series("variant=dot series=pixel", "pixel dot");
  assert_series("variant=glass series=kaomoji", "kaomoji plain");
  assert_series("variant=glass series=kaomoji series=vector", "vector glass");
}

static gboolean
draws_inside_its_box(MienCharacter *character)
{
  const MienScene *scene = mien_character_scene(character, (MienView){ SIZE, 1, 0 });
  g_autoptr(GArray) edges = probe_edges(mien_scene_nodes(scene));
  MienBox box = mien_edges_bounds(edges);

  return box.right - box.left > SIZE / 4.0 && box.bottom - box.top > SIZE / 10.0 &&
         box.left > -0.05 && box.top > -0.05 && box.right < SIZE + 0.05 && box.bottom < SIZE + 0.05;
}

static void
sweep(const char *const *variants)
{
  g_auto(GStrv) shapes = support_list(MIEN_KIND_SHAPE);
  g_auto(GStrv) faces = support_list(MIEN_KIND_FACE);
  g_auto(GStrv) states = support_list(MIEN_KIND_STATE);
  g_autoptr(MienCharacter) character = support_character("font=pinned");
  guint state_count = g_strv_length(states);

  for (guint i = 0; i < g_strv_length(shapes) * 3 * state_count; i++) {
    g_autofree char *words =
        g_strdup_printf("shape=%s face=%s state=%s variant=%s", shapes[i / state_count / 3],
                        faces[i / state_count % 3], states[i % state_count],
                        variants[(i + i / state_count) % g_strv_length((char **)variants)]);

    support_direct(character, words);
    if (!draws_inside_its_box(character))
      cr_assert_fail("%s", words);
  }
}

Test(series, every_vector_shape_face_and_state_draws_inside_its_box)
{
  sweep((const char *[]){ "solid", "outline", "glass", "sticker", "soft", NULL });
}

Test(series, every_pixel_shape_face_and_state_draws_inside_its_box)
{
  sweep((const char *[]){ "crisp", "dot", "block", NULL });
}

Test(series, every_kaomoji_shape_face_and_state_draws_inside_its_box)
{
  sweep((const char *[]){ "plain", "bubble", NULL });
}

static MienImage *
render(const char *variant, const char *words)
{
  g_autofree char *all = g_strdup_printf("font=pinned variant=%s %s", variant, words);
  g_autoptr(MienCharacter) character = support_character(all);

  return support_render(character, 96);
}

Test(series, each_variant_shows_the_face_the_state_and_the_pose)
{
  static const char *const changes[] = { "face=eyes",   "face=line",   "state=thinking",
                                         "pose=30,0,0", "pose=0,25,0", "pose=0,0,30",
                                         "eyes=closed" };
  g_auto(GStrv) variants = support_list(MIEN_KIND_VARIANT);

  for (char **variant = variants; *variant; variant++) {
    g_autoptr(MienImage) plain = render(*variant, "");

    for (gsize i = 0; i < G_N_ELEMENTS(changes); i++) {
      g_autoptr(MienImage) changed = render(*variant, changes[i]);

      cr_expect_not(support_images_match(plain, changed, 100), "%s ignores %s", *variant,
                    changes[i]);
    }
    for (char **other = variants; other < variant; other++) {
      g_autoptr(MienImage) image = render(*other, "");

      cr_expect_not(support_images_match(plain, image, 30), "%s is %s", *variant, *other);
    }
  }
}

Test(series, a_change_of_series_leaves_every_parameter_on_its_course)
{
  g_autoptr(MienCharacter) steady = support_character("key=a state=speaking face=line");
  g_autoptr(MienCharacter) changed = support_character("key=a state=speaking face=line");

  for (gint64 now = 0; now < 6 * SECOND; now += SECOND / 20) {
    mien_character_advance(steady, now);
    mien_character_advance(changed, now);
    support_direct(changed, now / SECOND % 2 ? "series=pixel" : "series=kaomoji");

    g_autoptr(GArray) expected = probe_parameters(steady);
    g_autoptr(GArray) actual = probe_parameters(changed);
    for (guint i = 0; i < expected->len; i++)
      cr_assert_float_eq(g_array_index(actual, double, i), g_array_index(expected, double, i),
                         1e-6);
  }
}

Test(series, a_sticker_has_a_white_border_and_a_shadow)
{
  g_autoptr(MienImage) image = render("sticker", "shape=circle color=black theme=dark");
  int y = 95;

  while (support_pixel(image, 48, y)[3] < 16)
    y--;
  cr_assert(support_pixel(image, 48, y)[3] < 90 && support_pixel(image, 48, y)[0] < 90);
  cr_assert_arr_eq(support_pixel(image, 48, y - 4), "\xff\xff\xff\xff", 4);
  cr_assert_arr_eq(support_pixel(image, 48, y - 10), "\x2b\x2d\x35\xff", 4);
}

/* Marks the clear pixels that can be reached from the edge of the picture. */
static void
flood_outside(const MienImage *image, int x, int y, gboolean outside[][96])
{
  if (x < 0 || y < 0 || x >= 96 || y >= 96 || outside[y][x] || support_pixel(image, x, y)[3] == 255)
    return;
  outside[y][x] = TRUE;
  for (int i = 0; i < 9; i++)
    flood_outside(image, x + i % 3 - 1, y + i / 3 - 1, outside);
}

Test(series, a_sticker_s_border_goes_round_hands_and_art_and_has_no_holes)
{
  static const char *const poses[] = { "state=listening",
                                       "state=listening shape=star",
                                       "state=success accessory=beanie",
                                       "state=waiting_user",
                                       "state=working",
                                       "state=speaking shape=hex" };

  for (gsize i = 0; i < G_N_ELEMENTS(poses); i++) {
    g_autofree char *words = g_strconcat("badge=never color=red ", poses[i], NULL);
    g_autoptr(MienImage) image = render("sticker", words);
    gboolean outside[96][96] = { { 0 } };

    flood_outside(image, 0, 0, outside);
    for (int at = 0; at < 96 * 96; at++) {
      const guint8 *pixel = support_pixel(image, at % 96, at / 96);

      cr_assert(pixel[3] == 255 || outside[at / 96][at % 96], "a hole: %s", words);
      cr_assert(pixel[3] == 255 || pixel[3] < 64 || pixel[0] - pixel[2] < 24, "a bare edge: %s",
                words);
    }
  }
}

static int
count_pixels(const MienImage *image, const char *rgba)
{
  int count = 0;

  for (int at = 0; at < 96 * 96; at++)
    count += memcmp(support_pixel(image, at % 96, at / 96), rgba, 4) == 0;
  return count;
}

Test(series, line_art_draws_hands_and_props_with_the_body_s_pen)
{
  static const char *const slate = "\x33\x3a\x52\xff";
  static const char *const paper = "\xff\xff\xff\xff";
  g_autoptr(MienImage) solid = render("solid", "badge=never color=red state=working");
  g_autoptr(MienImage) outline = render("outline", "badge=never color=red state=working");
  g_autoptr(MienImage) quiet = render("outline", "badge=never face=eyes state=success");
  g_autoptr(MienImage) acted = render("outline", "badge=never face=eyes state=success acting=full");

  cr_assert(count_pixels(solid, slate) > 200 && count_pixels(outline, slate) == 0);
  /* The inside of a hand is opaque, and so hides the line behind it. */
  cr_assert(count_pixels(quiet, paper) == 0 && count_pixels(acted, paper) > 60);
}

Test(series, the_soft_finish_shades_a_glove)
{
  static const char *const amber = "\xff\xb4\x1f\xff";
  g_autoptr(MienImage) solid = render("solid", "badge=never state=waiting_user");
  g_autoptr(MienImage) soft = render("soft", "badge=never state=waiting_user");

  cr_assert_lt(count_pixels(soft, amber), count_pixels(solid, amber) / 4);
}

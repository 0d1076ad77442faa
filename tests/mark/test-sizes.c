/* Optical sizes. */
#include <stdlib.h>

#include "support/probe.h"
#include "support/support.h"

static double
share_of_box(const char *words, int size, guint index)
{
  g_autoptr(MienCharacter) character = support_character(words);
  const MienScene *scene = mien_character_scene(character, (MienView){ size, 1, 0 });
  g_autoptr(GPtrArray) nodes = probe_nodes(mien_scene_nodes(scene));
  MienBox box = probe_bounds(scene, nodes->pdata[index]);

  return (box.right - box.left) / size;
}

static guint
count_nodes(const char *words, int size)
{
  g_autoptr(MienCharacter) character = support_character(words);
  g_autoptr(GPtrArray) nodes =
      probe_nodes(mien_scene_nodes(mien_character_scene(character, (MienView){ size, 1, 0 })));

  return nodes->len;
}

Test(sizes, from_32_px_down_the_body_and_the_face_grow)
{
  double body = share_of_box("face=eyes", 128, 0);
  double eye = share_of_box("face=eyes", 128, 2);

  cr_assert_gt(share_of_box("face=eyes", 32, 0), 1.05 * body);
  cr_assert_gt(share_of_box("face=eyes", 16, 0), 0.95);
  cr_assert_gt(share_of_box("face=eyes", 24, 1) / share_of_box("face=eyes", 24, 0),
               1.12 * eye / body);
}

Test(sizes, from_32_px_down_shade_blush_catchlights_and_fine_parts_drop_out)
{
  cr_assert_eq(count_nodes("shape=mochi", 33) - count_nodes("shape=mochi", 32), 5);
  cr_assert_eq(count_nodes("shape=strawberry face=eyes", 33) -
                   count_nodes("shape=strawberry face=eyes", 32),
               2);
}

Test(sizes, no_stroke_is_under_a_pixel)
{
  g_auto(GStrv) shapes = support_list(MIEN_KIND_SHAPE);
  g_auto(GStrv) states = support_list(MIEN_KIND_STATE);
  g_auto(GStrv) faces = support_list(MIEN_KIND_FACE);
  g_auto(GStrv) variants = support_list(MIEN_KIND_VARIANT);

  for (guint i = 0; i < 3 * g_strv_length(shapes); i++) {
    g_autofree char *words =
        g_strdup_printf("shape=%s state=%s face=%s variant=%s line-weight=0.8 %s", shapes[i / 3],
                        states[i % g_strv_length(states)], faces[i % 3], variants[i / 2 % 3],
                        /* In line art, the wash inside a prop's line is a stroke too. */
                        i / 2 % 3 ? "acting=quiet" : "");
    g_autoptr(MienCharacter) character = support_character(words);
    g_autoptr(GPtrArray) nodes =
        probe_nodes(mien_scene_nodes(mien_character_scene(character, (MienView){ 16, 1, 0 })));

    for (guint j = 0; j < nodes->len; j++) {
      const MienStyle *style = &((const MienNode *)nodes->pdata[j])->style;

      cr_assert(style->filled || style->pen > 0.999, "%s has a pen of %g", words, style->pen);
    }
  }
}

static int
grey_on_white(const guint8 *pixel)
{
  int grey = (299 * pixel[0] + 587 * pixel[1] + 114 * pixel[2]) / 1000;

  return 255 - (255 - grey) * pixel[3] / 255;
}

static int
count_clear_differences(const char *words, const char *other_words)
{
  g_autoptr(MienCharacter) character = support_character(words);
  g_autoptr(MienCharacter) other = support_character(other_words);
  g_autoptr(MienImage) a = support_render(character, 24);
  g_autoptr(MienImage) b = support_render(other, 24);
  int count = 0;

  for (int y = 0; y < 24; y++) {
    for (int x = 0; x < 24; x++)
      count +=
          abs(grey_on_white(support_pixel(a, x, y)) - grey_on_white(support_pixel(b, x, y))) > 48;
  }
  return count;
}

static void
expect_distinct(const char *base, const char *word, char **names, guint count, int least)
{
  for (guint i = 0; i < count; i++) {
    for (guint j = 0; j < i; j++) {
      g_autofree char *a = g_strdup_printf("%s %s=%s", base, word, names[i]);
      g_autofree char *b = g_strdup_printf("%s %s=%s", base, word, names[j]);
      int differences = count_clear_differences(a, b);

      cr_expect_geq(differences, least, "%s and %s differ in %d pixels", a, names[j], differences);
    }
  }
}

Test(sizes, the_core_states_differ_in_grey_at_24_px)
{
  g_auto(GStrv) states = support_list(MIEN_KIND_STATE);

  expect_distinct("face=cute badge=never", "state", states, 8, 24);
  expect_distinct("face=eyes badge=never", "state", states, 8, 24);
  expect_distinct("face=line badge=never", "state", states, 8, 24);
}

Test(sizes, no_two_shapes_are_alike_at_24_px)
{
  g_auto(GStrv) shapes = support_list(MIEN_KIND_SHAPE);

  expect_distinct("color=black face=eyes face-color=transparent", "shape", shapes,
                  g_strv_length(shapes), 30);
}

/* What holds in every series. */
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

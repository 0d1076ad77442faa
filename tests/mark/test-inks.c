#include "face/inks.h"
#include "face/values.h"
#include "support/support.h"

static const MienColor WHITE = MIEN_COLOR_HEX(0xffffff);
static const MienColor DARK_PAGE = MIEN_COLOR_HEX(0x242424);

static MienInks
inks_of(const char *color, MienTheme theme)
{
  g_autoptr(MienLook) look = mien_look_new(NULL);

  assert_ok(mien_look_set_color(look, color, &error));
  return mien_inks_new(look, theme, FALSE);
}

Test(inks, every_palette_color_but_yellow_holds_three_to_one_and_has_a_white_face)
{
  g_auto(GStrv) colors = support_list(MIEN_KIND_COLOR);

  for (char **color = colors; *color; color++) {
    MienInks light = inks_of(*color, MIEN_THEME_LIGHT);
    MienInks dark = inks_of(*color, MIEN_THEME_DARK);
    gboolean is_yellow = g_str_equal(*color, "yellow");

    cr_expect_geq(mien_color_contrast(light.body_start, WHITE), is_yellow ? 1.5 : 3, "%s on white",
                  *color);
    cr_expect_geq(mien_color_contrast(dark.body_start, DARK_PAGE), 3, "%s on dark", *color);
    cr_expect_eq(mien_color_pack(light.face) != 0xffffffff, is_yellow, "%s", *color);
  }
}

Test(inks, line_art_can_be_seen_in_the_page_s_own_color)
{
  static const char *const looks[] = { "variant=outline color=white", "variant=glass color=white",
                                       "variant=outline color=#242424",
                                       "variant=glass color=yellow" };

  for (guint i = 0; i < 4 * G_N_ELEMENTS(looks); i++) {
    g_autoptr(MienLook) look = support_look(looks[i / 4]);
    gboolean high_contrast = i % 4 >= 2;
    MienInks inks = mien_inks_new(look, i % 2 ? MIEN_THEME_DARK : MIEN_THEME_LIGHT, high_contrast);

    cr_expect_geq(mien_color_contrast(inks.body_start, inks.page), high_contrast ? 4.5 : 1.5, "%s",
                  looks[i / 4]);
    cr_expect_geq(mien_color_contrast(inks.face, inks.page), 3, "%s", looks[i / 4]);
  }
}

Test(inks, the_face_can_be_read_on_any_host_color)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(5);

  for (int round = 0; round < 500; round++) {
    g_autofree char *color = g_strdup_printf("#%06x", g_rand_int(rand) & 0xffffff);
    MienInks inks = inks_of(color, MIEN_THEME_LIGHT);

    cr_assert_geq(mien_color_contrast(inks.face, inks.body_start), 3, "%s", color);
  }
}

Test(inks, blush_is_pink_on_green_and_cyan_too)
{
  g_auto(GStrv) colors = support_list(MIEN_KIND_COLOR);

  for (char **color = colors; *color; color++) {
    MienInks inks = inks_of(*color, MIEN_THEME_LIGHT);
    MienLch blush = mien_color_to_lch(inks.blush);

    cr_expect(inks.blush.alpha == 1 && blush.chroma > 0.07 && fabs(blush.hue - 12) < 10, "%s",
              *color);
  }
}

Test(inks, a_translucent_mark_fades_as_one)
{
  g_autoptr(MienCharacter) character = support_character("shape=cherry color=#ff000080");
  g_autoptr(MienImage) image = support_render(character, 96);
  int most = 0;

  for (int y = 0; y < 96; y++) {
    for (int x = 0; x < 96; x++)
      most = MAX(most, support_pixel(image, x, y)[3]);
  }
  cr_assert_eq(most, 0x80);
}

Test(inks, every_field_of_a_mark_is_a_parameter_with_its_own_id)
{
  for (guint i = 0; i < MIEN_LOOK_PARAMETER_COUNT; i++) {
    const MienParameter *parameter = &mien_look_parameters[i];

    cr_assert_not_null(parameter->id, "field %u has no row", i);
    cr_assert_eq(mien_parameter_find(mien_look_parameters, i, parameter->id), -1);
    cr_assert(parameter->min <= parameter->initial && parameter->initial <= parameter->max);
  }
}

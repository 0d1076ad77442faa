#include "face/color-spec.h"
#include "support/support.h"

Test(color_spec, every_notation_has_a_canonical_name_that_reads_back)
{
  static const char *const cases[][2] = {
    { " Red ", "red" },
    { "tomato", "#ff6347" },
    { "#ABC", "#aabbcc" },
    { "rgb(0 128 255 / 50%)", "#0080ff80" },
    { "red,#00f", "linear-gradient(180deg, red, #0000ff)" },
    { "rgb(1, 2, 3), black", "linear-gradient(180deg, #010203, black)" },
    { "linear-gradient(to right, pink, teal)", "linear-gradient(90deg, pink, #008080)" },
    { "Linear-Gradient( to top left , red , blue )", "linear-gradient(315deg, red, blue)" },
    { "linear-gradient(-0.25turn, #111 0%, #222 100%)",
      "linear-gradient(270deg, #111111, #222222)" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    MienColorSpec color_spec;
    MienColorSpec again;

    assert_ok(mien_color_spec_parse(cases[i][0], TRUE, &color_spec, &error));
    cr_expect_str_eq(color_spec.name, cases[i][1]);
    assert_ok(mien_color_spec_parse(color_spec.name, TRUE, &again, &error));
    cr_expect_str_eq(again.name, color_spec.name);
  }
}

Test(color_spec, the_palette_comes_first_only_for_a_body)
{
  MienColorSpec color_spec;

  assert_ok(mien_color_spec_parse("black", TRUE, &color_spec, &error));
  cr_assert_eq(mien_color_pack(color_spec.in_theme[MIEN_THEME_LIGHT].start), 0x2b2d35ff);
  cr_assert_eq(mien_color_pack(color_spec.in_theme[MIEN_THEME_DARK].start), 0xecedf1ff);
  assert_ok(mien_color_spec_parse("black", FALSE, &color_spec, &error));
  cr_assert_eq(mien_color_pack(color_spec.in_theme[MIEN_THEME_DARK].start), 0x000000ff);
}

Test(color_spec, a_malformed_color_is_refused)
{
  static const char *const cases[] = { "#12345",
                                       "rgb(1,2)",
                                       "red,",
                                       "red,blue,green",
                                       "#fff fff",
                                       "linear-gradient(red)",
                                       "linear-gradient(to, red, blue)" };
  MienColorSpec color_spec;

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_fails(mien_color_spec_parse(cases[i], TRUE, &color_spec, &error),
                 MIEN_ERROR_INVALID_VALUE, cases[i]);
  assert_fails(mien_color_spec_parse("3d86f5", TRUE, &color_spec, &error), MIEN_ERROR_INVALID_VALUE,
               "'#3d86f5'");
  assert_fails(mien_color_spec_parse("", TRUE, &color_spec, &error), MIEN_ERROR_UNKNOWN_NAME,
               "color ''");
}

Test(color_spec, a_gradient_runs_the_way_that_css_has_it)
{
  g_autoptr(MienCharacter) character =
      support_character("shape=pill color=linear-gradient(90deg,#f00,#00f)");
  g_autoptr(MienImage) image = support_render(character, 100);

  cr_assert(support_pixel(image, 9, 50)[0] > 240 && support_pixel(image, 9, 50)[2] < 15);
  cr_assert(support_pixel(image, 90, 50)[2] > 240 && support_pixel(image, 90, 50)[0] < 15);
}

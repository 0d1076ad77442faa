#include <math.h>

#include "base/css.h"
#include "support/support.h"

typedef struct {
  const char *text;
  guint32 rgba;
} Case;

static void
check_colors(const Case *cases, gsize count)
{
  for (gsize i = 0; i < count; i++) {
    const char *cursor = cases[i].text;
    MienColor color;

    cr_assert(mien_css_scan_color(&cursor, &color), "%s", cases[i].text);
    cr_expect_str_empty(cursor);
    cr_expect_eq(mien_color_pack(color), cases[i].rgba, "%s is %08x", cases[i].text,
                 mien_color_pack(color));
  }
}

Test(color, names_are_those_of_css_and_not_of_x11)
{
  static const Case cases[] = {
    { "gray", 0x808080ff },
    { "grey", 0x808080ff },
    { "green", 0x008000ff },
    { "purple", 0x800080ff },
    { "rebeccapurple", 0x663399ff },
    { "maroon", 0x800000ff },
    { "lime", 0x00ff00ff },
    { " CornflowerBlue", 0x6495edff },
    { "transparent", 0 },
    { "teal", 0x008080ff },
    { "silver", 0xc0c0c0ff },
  };

  check_colors(cases, G_N_ELEMENTS(cases));
}

Test(color, hex_has_three_four_six_or_eight_digits)
{
  static const Case cases[] = {
    { "#f80", 0xff8800ff },
    { "#f808", 0xff880088 },
    { "#12AbEf", 0x12abefff },
    { "#12abef01", 0x12abef01 },
  };

  check_colors(cases, G_N_ELEMENTS(cases));
}

Test(color, every_function_gives_the_values_of_css)
{
  static const Case cases[] = {
    { "rgb(255, 128, 0)", 0xff8000ff },
    { "RGBA( 1 , 2 , 3 , .5 )", 0x01020380 },
    { "rgb(100% 20% none / 25%)", 0xff330040 },
    { "rgb(300 -5 1e2 / 7)", 0xff0064ff },
    { "hsl(120, 100%, 25%)", 0x008000ff },
    { "hsl(270 50% 40%)", 0x663399ff },
    { "hsla(-120deg, 100%, 50%, 0.2)", 0x0000ff33 },
    { "hsl(0.5turn 100% 50%)", 0x00ffffff },
    { "hwb(270 20% 40%)", 0x663399ff },
    { "hwb(0 80% 80%)", 0x808080ff },
    { "lab(54.29 80.8 69.89)", 0xff0000ff },
    { "lab(29.2345% 39.3825 20.0664)", 0x7d2329ff },
    { "lch(32.39 61.24 308.86)", 0x663399ff },
    { "oklab(0.62796 0.22486 0.12585)", 0xff0000ff },
    { "oklch(44.03% 0.1603 303.37)", 0x663399ff },
    { "oklch(1 0 none)", 0xffffffff },
  };

  check_colors(cases, G_N_ELEMENTS(cases));
}

Test(color, slips_are_refused)
{
  static const char *const texts[] = {
    "",
    "#",
    "#12",
    "#12345",
    "#1234567",
    "#123456789",
    "#ggg",
    "reddish",
    "rgb",
    "rgb(1 2)",
    "rgb(1 2 3",
    "rgb(1 2 3 4)",
    "rgb(1,2,3,)",
    "rgb(nan 0 0)",
    "rgb(1e999 0 0)",
    "hsl(10% 1% 1%)",
  };

  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    const char *cursor = texts[i];
    MienColor color;

    cr_expect_not(mien_css_scan_color(&cursor, &color), "%s", texts[i]);
  }
}

Test(color, angles_come_in_four_units)
{
  static const char *const texts[] = { "90deg", "450DEG", "100grad", "1.5707963rad", ".25turn" };

  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    const char *cursor = texts[i];
    double degrees;

    cr_assert(mien_css_scan_angle(&cursor, &degrees), "%s", texts[i]);
    cr_expect_float_eq(degrees, 90, 1e-4, "%s", texts[i]);
  }
}

Test(color, contrast_is_the_wcag_ratio_either_way_round)
{
  static const struct {
    guint32 a, b;
    double ratio;
  } cases[] = {
    { 0x000000ff, 0xffffffff, 21 },   { 0x767676ff, 0xffffffff, 4.54 },
    { 0xff0000ff, 0xffffffff, 4.00 }, { 0x0000ffff, 0xffffffff, 8.59 },
    { 0x663399ff, 0x663399ff, 1 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    MienColor one = mien_color_unpack(cases[i].a);
    MienColor other = mien_color_unpack(cases[i].b);

    cr_expect_float_eq(mien_color_contrast(one, other), cases[i].ratio, 0.005);
    cr_expect_float_eq(mien_color_contrast(other, one), cases[i].ratio, 0.005);
  }
}

Test(color, any_color_survives_a_trip_through_oklch)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(1);

  for (int i = 0; i < 2000; i++) {
    guint32 rgba = g_rand_int(random) | 0xff;
    MienLch lch = mien_color_to_lch(mien_color_unpack(rgba));

    cr_assert_eq(mien_color_pack(mien_color_from_lch(lch)), rgba, "%08x", rgba);
  }
}

Test(color, a_color_outside_srgb_keeps_its_lightness_and_hue)
{
  MienLch fitted = mien_color_to_lch(mien_color_from_lch((MienLch){ 0.7, 0.4, 150 }));

  cr_expect_float_eq(fitted.lightness, 0.7, 0.005);
  cr_expect_float_eq(fitted.hue, 150, 1);
  cr_expect_float_eq(fitted.chroma, 0.19, 0.01);
}

Test(color, packing_clamps_every_value)
{
  cr_expect_eq(mien_color_pack((MienColor){ NAN, 2, -1, 0.5 }), 0x00ff0080);
}

/* Drawings in each variant, theme and series. */
#include "base/color.h"
#include "compose/describe.h"
#include "face/look.h"
#include "raster/image.h"
#include "support/support.h"

#define SIDE 120
#define RED 0xe02020ff
#define GREEN 0x20a040ff

#define BOX(color) "{'path': 'M0 0H100V100H0Z', 'color': '" color "'}"
/* Green below red, whose corners are clipped off. */
#define FLAG                                                                                       \
  "{'clip': 'M20 0H80L100 20V100H0V20Z', 'parts': [{'path': 'M-50 -50H150V150H-50Z', "             \
  "'color': '#e02020'}]}, {'path': 'M0 75H100V100H0Z', 'color': '#20a040'}"

static MienCharacter *
character_of(const char *parts, const char *words)
{
  MienCharacter *character = support_character_of_parts(parts);

  support_direct(character, words);
  return character;
}

static MienImage *
render(const char *parts, const char *words)
{
  g_autoptr(MienCharacter) character = character_of(parts, words);

  return support_render(character, SIDE);
}

static guint32
color_at(const MienImage *image, int x, int y)
{
  const guint8 *pixel = support_pixel(image, x, y);

  return (guint32)pixel[0] << 24 | (guint32)pixel[1] << 16 | (guint32)pixel[2] << 8 | pixel[3];
}

static int
count(const MienImage *image, guint32 rgba)
{
  int found = 0;

  for (int at = 0; at < image->width * image->height; at++)
    found += color_at(image, at % image->width, at / image->width) == rgba;
  return found;
}

/* The first opaque color from the left, halfway down. */
static MienColor
edge_of(const MienImage *image)
{
  int x = 0;

  while (x < SIDE / 2 && support_pixel(image, x, SIDE / 2)[3] < 128)
    x++;
  return mien_color_unpack(color_at(image, x, SIDE / 2));
}

Test(own_colors, neither_a_key_nor_a_color_changes_those_of_a_drawing)
{
  g_autoptr(MienImage) plain = render(FLAG, "face=none");
  g_autoptr(MienImage) other = render(FLAG, "face=none key=ada color=blue theme=dark");

  cr_expect_gt(count(plain, RED), 4000);
  cr_expect_gt(count(plain, GREEN), 1400);
  cr_expect(support_images_match(plain, other, 0));
}

Test(own_colors, one_flat_color_gives_way_only_to_one_that_is_set)
{
  const char *parts = BOX("#e02020") ", {'path': 'M0 110H100V130H0Z', 'color': '#e0202080'}";
  g_autoptr(MienImage) dealt = render(parts, "face=none key=ada");
  g_autoptr(MienImage) set = render(parts, "face=none key=ada color=#0000ff");

  cr_expect_gt(count(dealt, RED), 4000);
  cr_expect_eq(count(set, 0x0000ffff), count(dealt, RED));
  cr_expect_gt(count(set, 0x0000ff80), 500);
}

Test(own_colors, a_dealt_color_never_comes_to_count_as_set)
{
  g_autoptr(MienCharacter) character = character_of(BOX("#e02020"), "state=idle");
  g_autoptr(MienLook) look = mien_look_copy(mien_character_get_look(character));
  g_autoptr(MienLook) keyed = support_look("key=ada");
  MienCatalog *catalog = mien_look_get_catalog(look);

  mien_look_inherit(look, keyed);
  cr_expect(mien_look_keeps_own_colors(look), "by inheriting");

  g_autoptr(MienLook) saved = mien_look_new(catalog);
  assert_ok(mien_catalog_add_preset(catalog, "saved", look, &error));
  assert_ok(mien_look_set_preset(saved, "saved", &error));
  cr_expect(mien_look_keeps_own_colors(saved), "in a preset");

  mien_look_repick(look, NULL, 0, g_str_equal(mien_look_get_color(look), "red") ? 5 : 0);
  g_autofree char *text = mien_look_to_string(look);
  cr_expect_null(strstr(text, "color"), "%s", text);

  g_autoptr(MienLook) set = mien_look_copy(look);
  assert_ok(mien_look_set_color(set, mien_look_get_color(look), &error));
  cr_expect_not(mien_look_is_twin(look, set));
}

Test(own_colors, a_title_names_no_color_that_does_not_show)
{
  g_autoptr(MienCharacter) character = character_of(FLAG, "key=ada");
  g_autofree char *title = mien_describe_character(character);

  cr_expect_str_eq(title, "Own, idle");
}

Test(own_colors, a_group_fades_as_one)
{
  g_autoptr(MienImage) image =
      render("{'opacity': 0.5, 'parts': [" BOX("#ff0000") ", " BOX("#0000ff") "]}", "face=none");

  cr_expect_eq(color_at(image, SIDE / 2, SIDE / 2), 0x0000ff80);
}

Test(own_colors, a_hairline_is_not_widened)
{
  g_autoptr(MienImage) image = render(
      BOX("#ffffff") ", {'path': 'M50 10V90', 'color': '#000000', 'stroke': 0.25}", "face=none");
  int ink = 0;

  /* The box is about 80 px wide, so the line is a fifth of a pixel. */
  for (int x = SIDE / 2 - 5; x < SIDE / 2 + 5; x++)
    ink += 255 - support_pixel(image, x, SIDE / 2)[0];
  cr_expect(ink > 40 && ink < 62, "%d", ink);
}

Test(own_colors, a_keyline_shows_only_where_the_page_would_hide_the_edge)
{
  static const struct {
    const char *parts, *words;
    gboolean has_keyline;
  } cases[] = {
    { BOX("#000000"), "theme=dark", TRUE },
    { BOX("#000000"), "theme=light", FALSE },
    { BOX("#000000"), "theme=dark face=none", FALSE },
    { BOX("#ffffff"), "theme=light", TRUE },
    { BOX("#ffffff"), "theme=dark", FALSE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(MienImage) image = render(cases[i].parts, cases[i].words);
    MienColor own = mien_color_unpack(strstr(cases[i].parts, "#000") ? 0xff : 0xffffffff);

    cr_expect_eq(mien_color_contrast(edge_of(image), own) > 1.5, cases[i].has_keyline, "%zu", i);
  }
}

Test(own_colors, the_edge_stands_out_in_high_contrast)
{
  static const char *const drawings[] = {
    BOX("#ffd040"),
    BOX("#ffd040") ", {'path': 'M0 90H100V100H0Z', 'color': '#20a040'}",
  };

  for (gsize i = 0; i < G_N_ELEMENTS(drawings); i++) {
    g_autoptr(MienImage) image = render(drawings[i], "high-contrast=yes");

    cr_expect_geq(mien_color_contrast(edge_of(image), mien_color_unpack(0xffffffff)), 3, "%zu", i);
  }
}

Test(own_colors, an_outline_has_the_edges_of_areas_and_hides_those_behind)
{
  g_autoptr(MienImage) image =
      render(BOX("#e02020") ", {'path': 'M30 70H70V130H30Z', 'color': '#20a040'}",
             "face=none variant=outline");
  g_autoptr(GString) lines = g_string_new(NULL);

  /* Down the middle: the top of the box, and both ends of what covers its bottom. */
  for (int y = 1; y < SIDE; y++) {
    guint32 color = color_at(image, SIDE / 2, y);

    if ((color & 0xff) == 0xff && color != color_at(image, SIDE / 2, y - 1))
      g_string_append_c(lines, color == RED ? 'r' : color == GREEN ? 'g' : '?');
  }
  cr_expect_str_eq(lines->str, "rgg");
}

Test(own_colors, every_series_shows_them)
{
  static const char *const looks[] = { "variant=sticker", "series=pixel", "variant=glass" };

  for (gsize i = 0; i < G_N_ELEMENTS(looks); i++) {
    g_autoptr(MienImage) image = render(FLAG, looks[i]);

    cr_expect(count(image, RED) > 50 && count(image, GREEN) > 50, "%s", looks[i]);
  }

  g_autoptr(MienImage) bubble = render(FLAG, "variant=bubble");
  cr_expect_gt(count(bubble, RED), 2000);
}

Test(own_colors, soft_light_stays_out_of_a_hole)
{
  g_autoptr(MienImage) image = render("{'path': 'M0 0H100V100H0ZM30 30H70V70H30Z', "
                                      "'fillRule': 'evenodd', 'color': '#e02020'}",
                                      "face=none variant=soft");

  cr_expect_eq(color_at(image, SIDE / 2, SIDE / 2), 0);
  cr_expect_gt(support_pixel(image, SIDE / 2, 30)[0], support_pixel(image, SIDE / 2, 90)[0] + 15);
}

Test(own_colors, a_morph_never_lets_the_page_through)
{
  g_autoptr(MienCharacter) character = character_of(FLAG, "face=none");
  gint64 now = 0;

  mien_character_advance(character, now);
  for (int i = 0; i < 2; i++) {
    g_autoptr(MienLook) look = mien_look_copy(mien_character_get_look(character));
    guint32 pixels[24 * 24];

    assert_ok(mien_look_set_shape(look, i == 0 ? "cat" : "own", &error));
    mien_character_set_look(character, look);
    for (int frame = 0; frame < 40; frame++) {
      mien_character_advance(character, now += SECOND / 40);
      mien_character_draw_pixels(character, pixels, 24, 24 * sizeof *pixels, 1);
      cr_assert_geq(pixels[12 * 24 + 12] >> 24, 254, "frame %d", frame);
    }
    cr_expect_eq(pixels[12 * 24 + 12] == 0xffe02020, i == 1);
  }
}

/* Other programs draw our SVG and PDF files as we draw the PNG. */
#include "cli/shell.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

SHELL_SUITE(viewers);

#define SIDE 128
#define COLUMNS 8

/* Renderers smooth edges differently. These allow for that, but not for a wrong eye or tint. */
#define FAR_OFF 96
#define MOST_FAR_OFF 8
#define LARGEST_MEAN 2.75
/* In the dot variant nearly every pixel is an edge. */
#define LARGEST_MEAN_OF_DOTS 7
/* Poppler widens any stroke to a pixel, and a kaomoji has a thinner one round every glyph. */
#define MOST_FAR_OFF_IN_KAOMOJI 80

static const char *const PAINTS[] = {
  "",
  "--color 'linear-gradient(135deg, gold, crimson)' --turn 20 --roll 10",
  "--color '#3d86f580' --theme dark",
  "--color '#ff000040,#0000ffc0' --background '#fed,#def8' --circle",
};

/* Writes N.png, and N in another format, for each face, variant and paint. Returns their options.
 */
static GPtrArray *
draw_cases(const char *format)
{
  GPtrArray *cases = g_ptr_array_new_with_free_func(g_free);
  g_auto(GStrv) faces = support_list(MIEN_KIND_FACE);
  g_auto(GStrv) variants = support_list(MIEN_KIND_VARIANT);
  g_auto(GStrv) states = support_list(MIEN_KIND_STATE);

  for (char **face = faces; *face; face++) {
    for (char **variant = variants; *variant; variant++) {
      for (gsize paint = 0; paint < G_N_ELEMENTS(PAINTS); paint++) {
        guint n = cases->len;
        char *options =
            g_strdup_printf("--key %u --face %s --variant %s --state %s %s", n, *face, *variant,
                            states[n * 5 % g_strv_length(states)], PAINTS[paint]);

        shell_run("for format in png %s; do mien render %s -o %u.$format; done", format, options,
                  n);
        g_ptr_array_add(cases, options);
      }
    }
  }
  return cases;
}

/* Premultiplied, since the color of a clear pixel means nothing. */
static int
distance(const guint8 *a, const guint8 *b)
{
  int largest = abs(a[3] - b[3]);

  for (int channel = 0; channel < 3; channel++)
    largest = MAX(largest, abs(a[channel] * a[3] - b[channel] * b[3]) / 255);
  return largest;
}

/* Says how a part of `seen` differs from an image, or returns NULL if they look alike. */
static char *
compare(const MienImage *expected, const char *options, const MienImage *seen, int left, int top)
{
  int width = mien_image_get_width(expected);
  int height = mien_image_get_height(expected);
  double mean = 0;
  int far_off = 0;

  cr_assert(left + width <= mien_image_get_width(seen) &&
            top + height <= mien_image_get_height(seen));
  for (int y = 0; y < height; y++) {
    for (int x = 0; x < width; x++) {
      int off = distance(support_pixel(expected, x, y), support_pixel(seen, left + x, top + y));

      mean += (double)off / (width * height);
      far_off += off > FAR_OFF;
    }
  }
  gboolean is_kaomoji = strstr(options, "variant plain") || strstr(options, "variant bubble");
  if (mean <= (strstr(options, "variant dot") ? LARGEST_MEAN_OF_DOTS : LARGEST_MEAN) &&
      far_off <= (is_kaomoji ? MOST_FAR_OFF_IN_KAOMOJI : MOST_FAR_OFF))
    return NULL;
  return g_strdup_printf("off by %.2f on average, and %d pixels by far", mean, far_off);
}

/* Compares with N.png. */
static char *
find_difference(guint n, const char *options, const MienImage *seen, int left, int top)
{
  g_autofree char *path = g_strdup_printf("%u.png", n);
  g_autoptr(MienImage) expected = read_image(path);

  return compare(expected, options, seen, left, top);
}

/* `converter` is a shell line that turns the file $in into seen.png. */
static void
assert_converts_alike(const char *format, const char *converter)
{
  g_autoptr(GPtrArray) cases = draw_cases(format);

  for (guint n = 0; n < cases->len; n++) {
    shell_run("unset G_DEBUG; in=%u.%s; %s", n, format, converter);

    g_autoptr(MienImage) seen = read_image("seen.png");
    g_autofree char *difference = find_difference(n, cases->pdata[n], seen, 0, 0);
    cr_expect_null(difference, "%s: %s", (char *)cases->pdata[n], difference);
  }
}

Test(viewers, the_comparison_sees_small_faults)
{
  static const char *const faults[] = {
    "--face line --color '#3d86f5' --eyes wink",
    "--face line --color '#3d76f5' --eyes neutral",
    "--face line --color '#3d86f5f0' --eyes neutral",
  };

  shell_run("mien render --face line --color '#3d86f5' --eyes neutral -o 0.png");
  for (gsize i = 0; i < G_N_ELEMENTS(faults); i++) {
    g_autoptr(MienImage) faulty = render(faults[i]);
    g_autofree char *difference = find_difference(0, faults[i], faulty, 0, 0);

    cr_expect_not_null(difference, "%s", faults[i]);
  }
}

Test(viewers, librsvg)
{
  shell_need("rsvg-convert");
  assert_converts_alike("svg", "rsvg-convert $in -o seen.png");
}

Test(viewers, poppler)
{
  shell_need("pdftocairo");
  assert_converts_alike("pdf", "pdftocairo -png -transp -singlefile -scale-to 128 $in seen");
}

/* Inlines N.svg for each N, after a hidden copy of each if that is asked for. */
static void
write_page(guint count, gboolean hides_copies)
{
  g_autoptr(GString) stills = g_string_new(NULL);

  for (guint n = 0; n < count; n++) {
    g_autofree char *path = g_strdup_printf("%u.svg", n);
    g_autofree char *svg = read_text(path);

    g_string_append(stills, svg);
  }
  /* Without ids there would be nothing to clash. */
  assert_contains(stills->str, "Gradient id=");

  g_autofree char *page =
      g_strdup_printf("<!DOCTYPE html><body style='margin: 0; display: grid;"
                      " grid-template-columns: repeat(%d, %dpx)'><p style='display: none'>%s</p>%s",
                      COLUMNS, SIDE, hides_copies ? stills->str : "", stills->str);
  write_text("page.html", page);
}

static MienImage *
take_screenshot(guint rows, MienTheme preference)
{
  /* The window is taller than the page, as some versions count a toolbar in it. */
  g_autofree char *line = g_strdup_printf(
      "unset G_DEBUG; HOME=$PWD chromium --headless --disable-gpu --disable-quic --no-first-run"
      " --disable-background-networking --disable-component-update --disable-sync %s"
      " --user-data-dir=profile --hide-scrollbars --force-device-scale-factor=1"
      " --blink-settings=preferredColorScheme=%d"
      " --default-background-color=00000000 --window-size=%d,%u --screenshot=page.png"
      " \"file://$PWD/page.html\"",
      geteuid() == 0 ? "--no-sandbox" : "", preference == MIEN_THEME_LIGHT, COLUMNS * SIDE,
      (rows + 2) * SIDE);
  g_auto(ShellResult) result = shell_try(line);

  cr_assert_eq(result.status, 0, "%s", result.errors);
  return read_image("page.png");
}

Test(viewers, chromium_with_all_inlined_in_one_page)
{
  shell_need("chromium");

  g_autoptr(GPtrArray) cases = draw_cases("svg");
  write_page(cases->len, FALSE);

  g_autoptr(MienImage) page = take_screenshot(cases->len / COLUMNS + 1, MIEN_THEME_LIGHT);
  for (guint n = 0; n < cases->len; n++) {
    g_autofree char *difference = find_difference(
        n, cases->pdata[n], page, (int)(n % COLUMNS * SIDE), (int)(n / COLUMNS * SIDE));

    cr_expect_null(difference, "%s: %s", (char *)cases->pdata[n], difference);
  }
}

Test(viewers, chromium_with_a_hidden_copy_first)
{
  /* A gradient that cannot be found is its middle color. */
  static const struct {
    const char *drawn, *seen;
  } cases[] = {
    { "--key agent-10 --face eyes", NULL },
    { "--shape cat --face line --state error --variant sticker", NULL },
    { "--shape cat --variant outline --hud '{\"kind\": \"progress\", \"value\": 1}' --state "
      "success",
      NULL },
    { "--shape clipped.json --face none", NULL },
    { "--face eyes --color '#ff0000,#0000ff'", "--face eyes --color '#800080'" },
    { "--face eyes --color '#ff000040,#0000ffc0'", "--face eyes --color '#80008080'" },
  };

  shell_need("chromium");
  write_text("clipped.json",
             "{\"parts\": [{\"clip\": \"M5 0L10 10H0ZM4 6H6V8H4Z\", \"clipRule\": \"evenodd\","
             " \"parts\": [{\"path\": \"M0 0H10V10H0Z\", \"color\": \"#e5484d\"}]}]}");
  for (guint n = 0; n < G_N_ELEMENTS(cases); n++)
    shell_run("mien render %s -o %u.svg; mien render %s -o %u.png", cases[n].drawn, n,
              cases[n].seen ? cases[n].seen : cases[n].drawn, n);
  write_page(G_N_ELEMENTS(cases), TRUE);

  g_autoptr(MienImage) page = take_screenshot(1, MIEN_THEME_LIGHT);
  for (guint n = 0; n < G_N_ELEMENTS(cases); n++) {
    g_autofree char *difference = find_difference(n, cases[n].drawn, page, (int)(n * SIDE), 0);

    cr_expect_null(difference, "%s: %s", cases[n].drawn, difference);
  }
}

/* With a gradient and a clip, which both themes must find. */
static const char *const THEMED[] = {
  "--shape cat --color black --variant soft",
  "--shape black.json --state thinking",
};
static const char *const SCHEMES[] = { "normal", "light", "dark", "light dark" };

/* A row for each scheme. Each file is in an <img>, inlined, and inlined as the dark theme alone. */
static void
write_page_of_schemes(void)
{
  g_autoptr(GString) page = g_string_new("<!DOCTYPE html><body style='margin: 0'>");

  write_text("black.json", "{\"parts\": [{\"clip\": \"M5 0L10 5L5 10L0 5Z\", \"parts\":"
                           " [{\"path\": \"M1 1H9V9H1Z\", \"color\": \"#111111\"}]}]}");
  for (guint n = 0; n < G_N_ELEMENTS(THEMED); n++)
    shell_run("draw() { mien render %s --theme $1 -o $2; }; draw light %u.png; draw dark %u.png;"
              "draw auto auto-%u.svg; draw dark dark-%u.svg",
              THEMED[n], 2 * n, 2 * n + 1, n, n);
  for (guint row = 0; row < G_N_ELEMENTS(SCHEMES); row++) {
    support_append(page, "<div style='display: flex; color-scheme: %s'>", SCHEMES[row]);
    for (guint n = 0; n < G_N_ELEMENTS(THEMED); n++) {
      g_autofree char *inlined = shell_read("cat auto-%u.svg dark-%u.svg", n, n);

      support_append(page, "<img src='auto-%u.svg'>%s", n, inlined);
    }
    g_string_append(page, "</div>");
  }
  write_text("page.html", page->str);
}

/* `shown` has an L or a D for each cell of a file, in each row. */
static void
assert_themes_shown(MienTheme preference, const char *const shown[G_N_ELEMENTS(SCHEMES)])
{
  shell_need("chromium");
  write_page_of_schemes();

  g_autoptr(MienImage) page = take_screenshot(G_N_ELEMENTS(SCHEMES), preference);
  for (guint row = 0; row < G_N_ELEMENTS(SCHEMES); row++) {
    for (guint column = 0; column < 3 * G_N_ELEMENTS(THEMED); column++) {
      guint n = column / 3;
      guint is_dark = shown[row][column % 3] == 'D';
      int left = (int)column * SIDE;
      int top = (int)row * SIDE;
      g_autofree char *difference = find_difference(2 * n + is_dark, THEMED[n], page, left, top);
      g_autofree char *from_other = find_difference(2 * n + !is_dark, THEMED[n], page, left, top);

      cr_expect_null(difference, "%s, column %u: %s", SCHEMES[row], column, difference);
      cr_expect_not_null(from_other, "%s, column %u", SCHEMES[row], column);
    }
  }
}

Test(viewers, chromium_switches_themes_for_a_reader_who_prefers_light)
{
  assert_themes_shown(MIEN_THEME_LIGHT, (const char *[]){ "LLD", "LLD", "DDD", "LLD" });
}

/* A page with no color-scheme stays light, but Chromium tells its images the preference. */
Test(viewers, chromium_switches_themes_for_a_reader_who_prefers_dark)
{
  assert_themes_shown(MIEN_THEME_DARK, (const char *[]){ "DLD", "LLD", "DDD", "DDD" });
}

static void
assert_every_format_alike(const char *command)
{
  static const char *const converters[] = {
    "rsvg-convert a.svg -o seen.png",
    "pdftocairo -png -transp -singlefile -r 72 a.pdf seen",
  };

  shell_need("rsvg-convert");
  shell_need("pdftocairo");
  shell_run("for format in png svg pdf; do mien %s -o a.$format; done", command);

  g_autoptr(MienImage) expected = read_image("a.png");
  for (gsize i = 0; i < G_N_ELEMENTS(converters); i++) {
    shell_run("unset G_DEBUG; %s", converters[i]);

    g_autoptr(MienImage) seen = read_image("seen.png");
    g_autofree char *difference = compare(expected, command, seen, 0, 0);
    cr_expect_null(difference, "%s, %s: %s", command, converters[i], difference);
  }
}

Test(viewers, stacks_and_emoji)
{
  assert_every_format_alike("stack a b c --max 2 --face line --state error");
  assert_every_format_alike("stack a b --shape cat --variant outline");
  assert_every_format_alike("card --name 'Bot 🚀' --size 300 --font $FIXTURES/fonts/DejaVuSans.ttf"
                            " --font $FIXTURES/fonts/NotoColorEmoji-subset.ttf");
}

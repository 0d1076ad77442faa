#include "cli/shell.h"

SHELL_SUITE(diff);

/* Writes 4 x 2 grey pixels, of which the first is lighter by some amount. */
static void
write_grey(const char *path, guint8 lighter)
{
  guint8 pixels[4 * 2 * 4];
  g_autoptr(MienImage) image = NULL;

  for (gsize i = 0; i < sizeof pixels; i++)
    pixels[i] = i % 4 == 3 ? 255 : 100;
  pixels[0] += lighter;

  g_autoptr(GBytes) bytes = g_bytes_new(pixels, sizeof pixels);
  assert_ok(image = mien_image_new(4, 2, bytes, &error));
  assert_ok(mien_image_save(image, path, &error));
}

Test(diff, the_same_pixels_match)
{
  write_grey("a.png", 0);
  assert_prints("mien diff a.png a.png", "{\"match\":true,\"pixels\":0,\"largest\":0}\n");
}

Test(diff, a_difference_is_status_1_and_three_panels)
{
  write_grey("a.png", 0);
  write_grey("b.png", 10);

  g_auto(ShellResult) result = shell_try("mien diff a.png b.png -o panels.png");
  g_autoptr(MienImage) panels = read_image("panels.png");
  cr_assert_eq(result.status, 1);
  cr_assert_str_eq(result.output, "{\"match\":false,\"pixels\":1,\"largest\":10}\n");
  cr_assert_geq(mien_image_get_width(panels), 3 * 4);
}

Test(diff, the_tolerance_is_inclusive)
{
  write_grey("a.png", 0);
  write_grey("b.png", 10);
  shell_run("mien diff a.png b.png --tolerance 10 >/dev/null");
  assert_refused("mien diff a.png b.png --tolerance 9 >/dev/null", 1, "differ");
}

Test(diff, bad_input)
{
  shell_run("mien render -o a.png; mien render --size 64 -o small.png; mien render -o a.svg;"
            "head -c 200 a.png >cut.png");
  assert_refused("mien diff a.png small.png >/dev/null", 1, "128 x 128, got 64 x 64");
  assert_refused("mien diff a.png gone.png", 1, "gone.png: cannot read");
  assert_refused("mien diff a.svg a.png", 1, "a.svg: not a PNG file");
  assert_refused("mien diff a.png cut.png -o panels.png", 1, "cut.png");
  assert_refused("mien diff a.png a.png --tolerance 256", 1, "--tolerance");
}

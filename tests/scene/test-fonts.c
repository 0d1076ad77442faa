#include <glib/gstdio.h>

#include "support/support.h"
#include "text/text.h"

#define THREADS 4

static char *
fixture(const char *name)
{
  return g_build_filename(SOURCE_ROOT, "tests/fixtures/fonts", name, NULL);
}

static MienFonts *
load(const MienFonts *others, const char *name)
{
  g_autofree char *path = fixture(name);
  MienFonts *fonts = NULL;

  assert_ok(fonts = mien_fonts_new(others, path, &error));
  return fonts;
}

/* In the units of DejaVu Sans. */
static long
width_of(const char *text, MienFonts *fonts, gboolean is_bold)
{
  g_autoptr(MienLettering) lettering = mien_lettering_new();

  return lround(mien_text_add_line(lettering, text, (MienTypeface){ fonts, is_bold }, 2048));
}

Test(fonts, the_weight_comes_before_the_order)
{
  g_autoptr(MienFonts) bold = load(NULL, "DejaVuSans-Bold-subset.ttf");
  g_autoptr(MienFonts) both = load(bold, "DejaVuSans.ttf");

  cr_expect_eq(width_of("H", both, FALSE), 1540);
  cr_expect_eq(width_of("H", both, TRUE), 1714);
  cr_expect_eq(width_of("H", bold, FALSE), 1714);
  /* Cyrillic is only in the regular font. */
  cr_expect_eq(width_of("\u041D", both, TRUE), 1540);
}

Test(fonts, installed_fonts_fill_no_gap)
{
  g_autoptr(MienFonts) cjk = load(NULL, "NotoSansCJK-subset.otf");

  cr_expect_eq(width_of("H H", cjk, FALSE), lround(2048 * (0.72 + 0.3 + 0.72)));
}

Test(fonts, a_file_that_is_no_font_is_refused)
{
  g_autofree char *path = fixture("DejaVu-LICENSE.txt");

  assert_fails(mien_fonts_new(NULL, path, &error), MIEN_ERROR_INVALID_DATA, "DejaVu-LICENSE.txt");
}

Test(fonts, a_file_may_go_once_it_is_loaded)
{
  g_autoptr(SupportFolder) folder = support_folder_new();
  g_autofree char *original = fixture("DejaVuSans-Bold-subset.ttf");
  g_autofree char *copy = g_build_filename(folder, "font.ttf", NULL);
  g_autofree char *bytes = NULL;
  g_autoptr(MienFonts) fonts = NULL;
  gsize size = 0;

  assert_ok(g_file_get_contents(original, &bytes, &size, &error));
  assert_ok(g_file_set_contents(copy, bytes, (gssize)size, &error));
  assert_ok(fonts = mien_fonts_new(NULL, copy, &error));
  cr_assert_eq(g_remove(copy), 0);
  cr_expect_eq(width_of("H", fonts, TRUE), 1714);
}

static gpointer
count_wrong_widths(gpointer fonts)
{
  int wrong = 0;

  for (int i = 0; i < 50; i++)
    wrong += width_of("H", fonts, FALSE) != 1540;
  return GINT_TO_POINTER(wrong);
}

Test(fonts, threads_can_share_them)
{
  g_autoptr(MienFonts) fonts = load(NULL, "DejaVuSans.ttf");
  GThread *threads[THREADS];

  for (int i = 0; i < THREADS; i++)
    threads[i] = g_thread_new("text", count_wrong_widths, fonts);
  for (int i = 0; i < THREADS; i++)
    cr_expect_eq(GPOINTER_TO_INT(g_thread_join(threads[i])), 0);
}

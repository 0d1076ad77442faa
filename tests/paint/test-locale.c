/* Every number that is read or written, from JSON to PDF, where the decimal mark is not a dot. */
#include <locale.h>

#include "base/css.h"
#include "base/error.h"
#include "scene/path-data.h"
#include "sketch.h"
#include "support/outputs.h"

static void
read_scene(MienScene *scene)
{
  g_autoptr(GBytes) bytes = support_bytes("{\"d\": \"M1.5 2.25L30.5,9.75\", \"pen\": [1.5,0.25]}");
  g_autoptr(MienJsonReader) reader = mien_json_reader_new(bytes, "a.json");
  MienJson root = mien_json_reader_root(reader);
  const char *css = "rgba(10.6,20,30,0.5)";
  MienColor color;
  double pen[2] = { 0 };

  mien_json_numbers(mien_json_get(root, "pen"), 0, 9, pen, 2);
  assert_ok(mien_json_reader_finish(reader, &error));
  cr_assert(mien_css_scan_color(&css, &color));
  sketch_draw(scene, mien_json_string(mien_json_get(root, "d"), NULL),
              mien_style_stroke(mien_paint_flat(color), pen[1], pen[0]));
}

/* These locales are built from Debian's "locales" package, so that none need be installed. */
static void
enter_locale(const char *folder, const char *language)
{
  g_autofree char *source = g_build_filename("/usr/share/i18n/locales", language, NULL);
  g_autofree char *command = g_strdup_printf("localedef -i %s -f UTF-8 ./%s", language, language);

  if (!g_file_test(source, G_FILE_TEST_EXISTS))
    cr_skip_test("%s is not installed", source);
  g_free(sketch_run(folder, command));
  g_setenv("LOCPATH", folder, TRUE);
  cr_assert_not_null(setlocale(LC_ALL, language));
}

static void
check_locale(const char *language, const char *decimal_mark)
{
  g_autoptr(SupportFolder) folder = support_folder_new();
  g_autoptr(MienScene) plain = sketch_scene(read_scene);
  g_autoptr(GBytes) plain_svg = scene_to_svg(plain, 1.5, NULL);
  g_autoptr(GBytes) plain_pdf = scene_to_pdf(plain, 1.5, NULL);

  enter_locale(folder, language);

  g_autoptr(MienScene) scene = sketch_scene(read_scene);
  g_autoptr(GBytes) svg = scene_to_svg(scene, 1.5, NULL);
  g_autoptr(GBytes) pdf = scene_to_pdf(scene, 1.5, NULL);
  cr_expect(g_bytes_equal(svg, plain_svg));
  cr_expect(g_bytes_equal(pdf, plain_pdf));
  assert_fails(mien_check_range("x", 2.5, 0, 1.5, &error), MIEN_ERROR_INVALID_VALUE,
               "from 0 to 1.5, not 2.5");
  cr_expect_str_eq(localeconv()->decimal_point, decimal_mark);
}

Test(locale, a_decimal_comma_changes_nothing)
{
  check_locale("de_DE", ",");
}

Test(locale, a_decimal_mark_of_two_bytes_changes_nothing)
{
  check_locale("ps_AF", "\u066B");
}

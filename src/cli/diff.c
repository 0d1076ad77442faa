#include "cli/cli.h"

#include "base/error.h"

static gboolean
write_panels(const MienDiff *diff, const char *output, GError **error)
{
  g_autoptr(MienImage) panels = mien_diff_render(diff, error);

  return panels && mien_image_save(panels, output, error);
}

static gboolean
report(const MienDiff *diff, GError **error)
{
  g_autofree char *summary = mien_diff_to_string(diff);
  g_autofree char *json = g_strdup_printf(
      "{\"match\":%s,\"pixels\":%u,\"largest\":%u}\n", mien_diff_is_match(diff) ? "true" : "false",
      mien_diff_get_pixel_count(diff), mien_diff_get_largest_difference(diff));

  return cli_print(json, error) &&
         (mien_diff_is_match(diff) || mien_fail(error, MIEN_ERROR_GOLDEN_DIFFERS, "%s", summary));
}

gboolean
cli_diff(char **arguments, GError **error)
{
  g_autofree char *output = NULL;
  g_autofree char *tolerance_text = NULL;
  const GOptionEntry entries[] = {
    CLI_TEXT(
        "tolerance", 0, &tolerance_text, "N",
        "How far a channel may be off, of 255 (default: " G_STRINGIFY(MIEN_DEFAULT_TOLERANCE) ")"),
    CLI_TEXT("output", 'o', &output, "FILE", "A PNG file for expected, difference and actual"),
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr(GOptionContext) context =
      cli_context_new("EXPECTED.png ACTUAL.png",
                      "Compares two images by their pixels. Exits with 1 if they differ.", entries);
  g_auto(GStrv) words = cli_parse(context, arguments, 2, error);
  int tolerance = MIEN_DEFAULT_TOLERANCE;
  MienPictureFormat format;

  if (!words)
    return FALSE;
  if (g_strv_length(words) < 2)
    return cli_fail_usage(error, "give two PNG files");
  if (output && g_str_equal(output, "-"))
    return cli_fail_usage(error, "standard output is for the result; give -o a file");
  if (!cli_parse_integer("tolerance", tolerance_text, 0, 255, &tolerance, error) ||
      (output && !cli_choose_format(output, "png", &format, error)))
    return FALSE;

  g_autoptr(MienImage) expected = mien_image_new_from_path(words[0], error);
  g_autoptr(MienImage) actual = expected ? mien_image_new_from_path(words[1], error) : NULL;
  if (!actual)
    return FALSE;

  g_autoptr(MienDiff) diff = mien_diff_new(expected, actual, (guint)tolerance);
  return (!output || write_panels(diff, output, error)) && report(diff, error);
}

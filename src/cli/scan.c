/* The commands that take a Live2D model as it was downloaded, a picture, or an SVG. */
#include "base/address.h"
#include "base/file.h"
#include "bodies/image/kind.h"
#include "cli/shape-file.h"
#include "cli/warnings.h"
#include "svg/svg.h"

gboolean
cli_scan(char **arguments, GError **error)
{
  g_autoptr(GOptionContext) context = cli_context_new(
      "PATH", "Prints what a Live2D model has, what is wrong with it, and a suggested profile.",
      (GOptionEntry[]){ G_OPTION_ENTRY_NULL });
  g_auto(GStrv) words = cli_parse(context, arguments, 1, error);

  if (!words)
    return FALSE;
  if (!words[0])
    return cli_fail_usage(error, "give a model's manifest, or a folder above it");

  g_autoptr(MienScan) scan = mien_scan_new_from_path(words[0]);
  g_autofree char *json = mien_scan_to_json(scan);
  return cli_print(json, error) && cli_print("\n", error) &&
         mien_findings_check(mien_scan_get_findings(scan), error);
}

static gboolean
is_picture(const char *address)
{
  g_autofree char *path = NULL;
  g_autoptr(MienRoot) root = mien_address_open(address, &path, NULL);

  return root && path && mien_image_kind.probe(root, path);
}

gboolean
cli_import(char **arguments, GError **error)
{
  g_autofree char *output = NULL;
  g_autoptr(GOptionContext) context = cli_context_new(
      "MODEL|PICTURE -o DIR | FILE.svg -o FILE.json",
      "Makes a character package from a Live2D model or a picture, or a shape file from an SVG.",
      (GOptionEntry[]){ CLI_TEXT("output", 'o', &output, "PATH",
                                 "The package's folder, which is new or empty, or the shape file"),
                        G_OPTION_ENTRY_NULL });
  g_auto(GStrv) words = cli_parse(context, arguments, 1, error);

  if (!words)
    return FALSE;
  if (!words[0])
    return cli_fail_usage(error, "give a model's manifest, a folder above it, a picture or an SVG");
  if (mien_svg_is_path(words[0]) && !g_file_test(words[0], G_FILE_TEST_IS_DIR)) {
    if (!output || !(g_str_equal(output, "-") || mien_path_has_ending(output, ".json")))
      return cli_fail_usage(error, "give the shape file with -o, as FILE.json or -");
    return cli_shape_import(words[0], output, error);
  }
  if (!output || !*output)
    return cli_fail_usage(error, "give the package's folder with -o");
  if (is_picture(words[0])) {
    g_autoptr(MienPackage) package = cli_package_load(words[0], error);

    return package && mien_package_save(package, output, error);
  }

  g_autoptr(MienScan) scan = mien_scan_new_from_path(words[0]);
  if (!mien_scan_save_package(scan, output, error))
    return cli_suggest_option(words[0], error);
  cli_warn_of_findings(mien_scan_get_findings(scan), words[0]);
  return TRUE;
}

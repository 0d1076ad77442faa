/* The commands that take a Live2D model as it was downloaded. */
#include "cli/warnings.h"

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

gboolean
cli_import(char **arguments, GError **error)
{
  g_autofree char *output = NULL;
  g_autoptr(GOptionContext) context = cli_context_new(
      "MODEL -o DIR", "Makes a character package from a Live2D model's manifest, folder or zip.",
      (GOptionEntry[]){
          CLI_TEXT("output", 'o', &output, "DIR", "The package's folder, which is new or empty"),
          G_OPTION_ENTRY_NULL });
  g_auto(GStrv) words = cli_parse(context, arguments, 1, error);

  if (!words)
    return FALSE;
  if (!words[0])
    return cli_fail_usage(error, "give a model's manifest, or a folder above it");
  if (!output || !*output)
    return cli_fail_usage(error, "give the package's folder with -o");

  g_autoptr(MienScan) scan = mien_scan_new_from_path(words[0]);
  if (!mien_scan_save_package(scan, output, error))
    return FALSE;
  cli_warn_of_findings(mien_scan_get_findings(scan), words[0]);
  return TRUE;
}

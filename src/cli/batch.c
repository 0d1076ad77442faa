#include "base/name.h"
#include "cli/folder.h"

/* Those of MienPictureFormat, and then text. */
static const char *const FORMATS[] = { "png", "svg", "pdf", CLI_TEXT_FORMAT, NULL };

/* `data` points at an index in FORMATS. */
static GBytes *
make_still(const CliRequest *row, const char *path, MienTransaction *transaction,
           gconstpointer data, GError **error)
{
  int format = *(const int *)data;

  if (g_str_equal(FORMATS[format], CLI_TEXT_FORMAT))
    return cli_request_draw_text(row, error);

  g_autoptr(MienPicture) picture = cli_request_draw(row, error);
  return picture ? cli_encode_picture(picture, (MienPictureFormat)format, error) : NULL;
}

gboolean
cli_batch(char **arguments, GError **error)
{
  g_auto(CliRequest) request = { 0 };
  g_auto(CliKeys) keys = { 0 };
  g_autofree char *folder = NULL;
  g_autofree char *format_name = NULL;
  const GOptionEntry entries[] = {
    CLI_TEXT("output", 'o', &folder, "DIR", "The folder for the stills and index.json"),
    CLI_TEXT("format", 0, &format_name, "NAME", "png (the default), svg, pdf or txt"),
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr(GOptionContext) context =
      cli_context_new("--keys FILE -o DIR", "Draws a still for each key, with an index.", entries);

  cli_keys_add_options(&keys, context);
  cli_request_add_options(&request, context);

  g_auto(GStrv) words = cli_parse(context, arguments, 0, error);
  if (!words)
    return FALSE;
  if (!keys.path || CLI_KEY(&request))
    return cli_fail_usage(error, "give the keys in a file, with --keys FILE");
  if (!cli_folder_check_usage(folder, error))
    return FALSE;

  int format = mien_name_find(FORMATS, format_name ? format_name : "png", "format", error);
  return format >= 0 && cli_request_load(&request, error) &&
         cli_keys_load(&keys, NULL, &request, error) &&
         cli_folder_write(&(CliFolder){ folder, FORMATS[format], make_still, .data = &format },
                          &keys, error);
}

#include "cli/request.h"

static gboolean
write_text(const CliRequest *request, const char *output, GError **error)
{
  g_autoptr(GBytes) text = cli_request_draw_text(request, error);

  return text && cli_write(text, output, error);
}

gboolean
cli_render(char **arguments, GError **error)
{
  g_auto(CliRequest) request = { 0 };
  g_autofree char *output = NULL;
  g_autofree char *format_name = NULL;
  const GOptionEntry entries[] = {
    CLI_TEXT("output", 'o', &output, "FILE",
             "A .png, .svg, .pdf or .txt file, or - for standard output"),
    CLI_TEXT("format", 0, &format_name, "NAME", "png, svg, pdf or txt, where FILE does not say"),
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr(GOptionContext) context = cli_context_new("-o FILE", "Draws one still.", entries);
  MienPictureFormat format;

  cli_request_add_options(&request, context);

  g_auto(GStrv) words = cli_parse(context, arguments, 0, error);
  if (words && cli_wants_text(output, format_name))
    return cli_request_load(&request, error) && write_text(&request, output, error);
  if (!words || !cli_choose_format(output, format_name, &format, error) ||
      !cli_request_load(&request, error))
    return FALSE;

  g_autoptr(MienPicture) picture = cli_request_draw(&request, error);
  return picture && cli_write_picture(picture, output, format, error);
}

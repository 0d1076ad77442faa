#include "base/limit.h"
#include "cli/keys.h"

/* Only the members that are drawn get a character. */
static gboolean
add_members(MienStack *stack, MienCanvas *canvas, const CliKeys *keys, guint max, GError **error)
{
  mien_stack_set_total(stack, cli_keys_count(keys));
  for (guint i = 0; i < MIN(max, cli_keys_count(keys)); i++) {
    g_autoptr(MienCharacter) character = mien_character_new(NULL);
    CliRequest row = cli_keys_request(keys, i);

    if (!cli_request_set_up(&row, character, canvas, error))
      return FALSE;
    mien_stack_add(stack, character);
  }
  return TRUE;
}

gboolean
cli_stack(char **arguments, GError **error)
{
  g_auto(CliRequest) request = { 0 };
  g_auto(CliKeys) keys = { 0 };
  g_autofree char *max_text = NULL;
  g_autofree char *output = NULL;
  g_autofree char *format_name = NULL;
  gboolean right_to_left = FALSE;
  const GOptionEntry entries[] = {
    CLI_TEXT("max", 0, &max_text, "N", "Draw this many at most, and count the rest on a disc"),
    CLI_FLAG("right-to-left", &right_to_left, "Put the first member on the right"),
    CLI_TEXT("output", 'o', &output, "FILE", "A .png, .svg or .pdf file, or - for standard output"),
    CLI_TEXT("format", 0, &format_name, "NAME", "png, svg or pdf, where FILE does not say"),
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr(GOptionContext) context = cli_context_new(
      "KEY... -o FILE", "Draws a row of overlapping characters. --size is its height.", entries);
  MienPictureFormat format;
  /* Each member takes a pixel at least, so no more could ever be drawn. */
  int max = MIEN_MAX_OUTPUT_SIDE + 1;

  cli_keys_add_options(&keys, context);
  cli_request_add_options(&request, context);

  g_auto(GStrv) words = cli_parse(context, arguments, G_MAXUINT, error);
  if (!words)
    return FALSE;
  if (!keys.path == !words[0] || CLI_KEY(&request))
    return cli_fail_usage(error, "give either some keys or --keys FILE");
  if (!cli_keys_check_usage(&keys, &request, error) ||
      !cli_choose_format(output, format_name, &format, error) ||
      !cli_parse_integer("max", max_text, 1, G_MAXINT, &max, error) ||
      !cli_request_load(&request, error) || !cli_keys_load(&keys, words, &request, error))
    return FALSE;

  g_autoptr(MienStack) stack = mien_stack_new();
  g_autoptr(MienCanvas) canvas = mien_canvas_new();
  if (!add_members(stack, canvas, &keys, (guint)max, error))
    return FALSE;

  mien_stack_set_right_to_left(stack, right_to_left);

  g_autoptr(MienPicture) picture = mien_stack_snapshot(stack, canvas, error);
  return picture && cli_write_picture(picture, output, format, error);
}

#include "base/limit.h"
#include "cli/keys.h"
#include "cli/request.h"

static gboolean
add_member(MienStack *stack, MienCanvas *canvas, const CliRequest *request, MienRoster *roster,
           const char *key, GError **error)
{
  g_autoptr(MienLook) look = cli_keys_look(roster, key);

  if (!cli_request_dress(request, look, error))
    return FALSE;

  g_autoptr(MienCharacter) character = mien_character_new(look);
  mien_stack_add(stack, character);
  return cli_request_pose(request, character, canvas, error);
}

/* Only the members that are drawn get a character. */
static gboolean
add_members(MienStack *stack, MienCanvas *canvas, const CliRequest *request, char **keys, guint max,
            gboolean distinct, GError **error)
{
  g_autoptr(MienRoster) roster = NULL;

  if (!cli_keys_prepare(keys, distinct, &roster, error))
    return FALSE;

  mien_stack_set_total(stack, g_strv_length(keys));
  for (guint i = 0; i < max && keys[i]; i++) {
    if (!add_member(stack, canvas, request, roster, keys[i], error))
      return FALSE;
  }
  return TRUE;
}

gboolean
cli_stack(char **arguments, GError **error)
{
  g_auto(CliRequest) request = { 0 };
  g_autofree char *keys_path = NULL;
  g_autofree char *max_text = NULL;
  g_autofree char *output = NULL;
  g_autofree char *format_name = NULL;
  gboolean distinct = FALSE;
  gboolean right_to_left = FALSE;
  const GOptionEntry entries[] = {
    CLI_TEXT("keys", 0, &keys_path, "FILE", "One key a line, or - for standard input"),
    CLI_TEXT("max", 0, &max_text, "N", "Draw this many at most, and count the rest on a disc"),
    CLI_FLAG("roster", &distinct, "Give twins distinct looks"),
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

  cli_request_add_options(&request, context);

  g_auto(GStrv) words = cli_parse(context, arguments, G_MAXUINT, error);
  if (!words)
    return FALSE;
  if (!keys_path == !words[0] || request.key)
    return cli_fail_usage(error, "give either some keys or --keys FILE");
  if (!cli_choose_format(output, format_name, &format, error) ||
      !cli_parse_integer("max", max_text, 1, G_MAXINT, &max, error) ||
      !cli_request_load(&request, error))
    return FALSE;

  g_auto(GStrv) keys = keys_path ? cli_keys_read(keys_path, error) : g_steal_pointer(&words);
  g_autoptr(MienStack) stack = mien_stack_new();
  g_autoptr(MienCanvas) canvas = mien_canvas_new();
  if (!keys || !add_members(stack, canvas, &request, keys, (guint)max, distinct, error))
    return FALSE;

  mien_stack_set_right_to_left(stack, right_to_left);

  g_autoptr(MienPicture) picture = mien_stack_snapshot(stack, canvas, error);
  return picture && cli_write_picture(picture, output, format, error);
}

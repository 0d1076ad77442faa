#include "character/card.h"

#include "base/limit.h"
#include "base/maths.h"
#include "cli/request.h"

typedef struct {
  const char *name, *caption, *height;
} Options;

/* --size is the width, and the height keeps in proportion unless it is given. */
static gboolean
set_size(MienCard *card, const char *width_text, const char *height_text, GError **error)
{
  int width = MIEN_CARD_WIDTH;

  if (!cli_parse_integer("size", width_text, 1, MIEN_MAX_OUTPUT_SIDE, &width, error))
    return FALSE;

  int height = (int)lround((double)width * MIEN_CARD_HEIGHT / MIEN_CARD_WIDTH);
  return cli_parse_integer("height", height_text, 1, MIEN_MAX_OUTPUT_SIDE, &height, error) &&
         mien_card_set_size(card, width, height, error);
}

static MienPicture *
draw(const CliRequest *request, Options options, GError **error)
{
  g_autoptr(MienCharacter) character = mien_character_new(NULL);
  g_autoptr(MienCard) card = mien_card_new(character);
  g_autoptr(MienCanvas) canvas = mien_canvas_new();

  if (!cli_request_set_up(request, character, canvas, error) ||
      !set_size(card, request->size, options.height, error) ||
      !mien_card_set_name(card, options.name, error) ||
      !mien_card_set_caption(card, options.caption, error))
    return NULL;
  return mien_card_snapshot(card, canvas, error);
}

gboolean
cli_card(char **arguments, GError **error)
{
  g_auto(CliRequest) request = { 0 };
  g_autofree char *name = NULL;
  g_autofree char *caption = NULL;
  g_autofree char *height = NULL;
  g_autofree char *output = NULL;
  g_autofree char *format_name = NULL;
  const GOptionEntry entries[] = {
    CLI_TEXT("name", 0, &name, "TEXT", "The name, in bold"),
    CLI_TEXT("caption", 0, &caption, "TEXT", "A sentence or two under it"),
    CLI_TEXT("height", 0, &height, "PX", "The height (default: in proportion to the width)"),
    CLI_TEXT("output", 'o', &output, "FILE", "A .png, .svg or .pdf file, or - for standard output"),
    CLI_TEXT("format", 0, &format_name, "NAME", "png, svg or pdf, where FILE does not say"),
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr(GOptionContext) context = cli_context_new(
      "--name TEXT -o FILE", "Draws a share card of 1200 x 630. --size is its width.", entries);
  MienPictureFormat format;

  cli_request_add_options(&request, context);

  g_auto(GStrv) words = cli_parse(context, arguments, 0, error);
  if (!words)
    return FALSE;
  if (!name)
    return cli_fail_usage(error, "give a name, with --name TEXT");
  if (!cli_choose_format(output, format_name, &format, error) || !cli_request_load(&request, error))
    return FALSE;

  g_autoptr(MienPicture) picture = draw(&request, (Options){ name, caption, height }, error);
  return picture && cli_write_picture(picture, output, format, error);
}

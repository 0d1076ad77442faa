#include "compose/card.h"

#include "base/limit.h"
#include "base/maths.h"
#include "base/name.h"
#include "cli/folder.h"
#include "formats/picture.h"

typedef struct {
  const char *height;
  MienPictureFormat format;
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
draw(const CliRequest *request, const char *height, GError **error)
{
  g_autoptr(MienCharacter) character = mien_character_new(NULL);
  g_autoptr(MienCard) card = mien_card_new(character);
  g_autoptr(MienCanvas) canvas = mien_canvas_new();

  if (!cli_request_set_up(request, character, canvas, error) ||
      !set_size(card, request->size, height, error) ||
      !mien_card_set_name(card, request->name ? request->name : CLI_KEY(request), error) ||
      !mien_card_set_caption(card, request->caption, error))
    return NULL;
  return mien_card_snapshot(card, canvas, error);
}

static GBytes *
make_card(const CliRequest *row, const char *path, MienTransaction *transaction, gconstpointer data,
          GError **error)
{
  const Options *options = data;
  g_autoptr(MienPicture) picture = draw(row, options->height, error);

  return picture ? cli_encode_picture(picture, options->format, error) : NULL;
}

static gboolean
write_cards(CliKeys *keys, CliRequest *request, const char *folder, const char *format_name,
            const char *height, GError **error)
{
  const char *const *names = mien_picture_format_names;
  int format = mien_name_find(names, format_name ? format_name : "png", "format", error);
  Options options = { height, (MienPictureFormat)format };

  return format >= 0 && cli_folder_check_usage(folder, error) && cli_request_load(request, error) &&
         cli_keys_load(keys, NULL, request, error) &&
         cli_folder_write(&(CliFolder){ folder, names[format], make_card, .data = &options }, keys,
                          error);
}

gboolean
cli_card(char **arguments, GError **error)
{
  g_auto(CliRequest) request = { 0 };
  g_auto(CliKeys) keys = { 0 };
  g_autofree char *height = NULL;
  g_autofree char *output = NULL;
  g_autofree char *format_name = NULL;
  const GOptionEntry entries[] = {
    CLI_TEXT("name", 0, &request.name, "TEXT", "The name, in bold (default with --keys: the key)"),
    CLI_TEXT("caption", 0, &request.caption, "TEXT", "A sentence or two under it"),
    CLI_TEXT("height", 0, &height, "PX", "The height (default: in proportion to the width)"),
    CLI_TEXT("output", 'o', &output, "FILE",
             "A .png, .svg or .pdf file, - for standard output, or with --keys a folder"),
    CLI_TEXT("format", 0, &format_name, "NAME", "png, svg or pdf, where FILE does not say"),
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr(GOptionContext) context = cli_context_new(
      "--name TEXT -o FILE", "Draws a share card of 1200 x 630. --size is its width.", entries);
  MienPictureFormat format;

  cli_keys_add_options(&keys, context);
  cli_request_add_options(&request, context);

  g_auto(GStrv) words = cli_parse(context, arguments, 0, error);
  if (!words || !cli_keys_check_usage(&keys, &request, error))
    return FALSE;
  if (keys.path)
    return write_cards(&keys, &request, output, format_name, height, error);
  if (!request.name)
    return cli_fail_usage(error, "give a name, with --name TEXT");
  if (!cli_choose_format(output, format_name, &format, error) || !cli_request_load(&request, error))
    return FALSE;

  g_autoptr(MienPicture) picture = draw(&request, height, error);
  return picture && cli_write_picture(picture, output, format, error);
}

#include "compose/card.h"

#include "base/limit.h"
#include "base/maths.h"
#include "cli/export.h"
#include "cli/warnings.h"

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
draw(const CliRequest *request, gconstpointer height, GError **error)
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

gboolean
cli_card(char **arguments, GError **error)
{
  g_auto(CliExport) job = { "--name TEXT -o FILE",
                            "Draws a share card of 1200 x 630. --size is its width.",
                            .keys_use = CLI_KEYS_MAKE_FOLDER };
  g_autofree char *height = NULL;

  job.entries = (const GOptionEntry[]){
    CLI_TEXT("name", 0, &job.request.name, "TEXT",
             "The name, in bold (default with --keys: the key)"),
    CLI_TEXT("caption", 0, &job.request.caption, "TEXT", "A sentence or two under it"),
    CLI_TEXT("height", 0, &height, "PX", "The height (default: in proportion to the width)"),
    G_OPTION_ENTRY_NULL,
  };
  if (!cli_export_parse(&job, arguments, error) ||
      !cli_keys_check_usage(&job.keys, &job.request, error))
    return FALSE;
  if (!job.keys.path && !job.request.name)
    return cli_fail_usage(error, "give a name, with --name TEXT");
  if (job.request.circle)
    cli_warn("--circle does nothing to a card");
  return cli_export_load(&job, error) && cli_export_stills(&job, draw, height, error);
}

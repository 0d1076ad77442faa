#include "base/limit.h"
#include "cli/export.h"

typedef struct {
  const CliKeys *keys;
  int max;
  gboolean right_to_left;
} Options;

static MienPicture *
draw(const CliRequest *request, gconstpointer data, GError **error)
{
  const Options *options = data;
  g_autoptr(MienStack) stack = mien_stack_new();
  g_autoptr(MienCanvas) canvas = mien_canvas_new();
  guint total = cli_keys_count(options->keys);

  mien_stack_set_total(stack, total);
  mien_stack_set_right_to_left(stack, options->right_to_left);
  /* Only the members that are drawn get a character. */
  for (guint i = 0; i < MIN((guint)options->max, total); i++) {
    g_autoptr(MienCharacter) character = mien_character_new(NULL);
    CliRequest row = cli_keys_request(options->keys, i);

    row.page = request->page;
    if (!cli_request_set_up(&row, character, canvas, error))
      return NULL;
    mien_stack_add(stack, character);
  }
  return mien_stack_snapshot(stack, canvas, error);
}

gboolean
cli_stack(char **arguments, GError **error)
{
  g_auto(CliExport) job = { "KEY... -o FILE",
                            "Draws a row of overlapping characters. --size is its height.",
                            .refused_option = "key", .most_words = G_MAXUINT,
                            .keys_use = CLI_KEYS_IN_ONE_FILE };
  /* Each member takes a pixel at least, so no more could ever be drawn. */
  Options options = { &job.keys, .max = MIEN_MAX_OUTPUT_SIDE + 1 };
  g_autofree char *max = NULL;

  job.entries = (const GOptionEntry[]){
    CLI_TEXT("max", 0, &max, "N", "Draw this many at most, and count the rest on a disc"),
    CLI_FLAG("right-to-left", &options.right_to_left, "Put the first member on the right"),
    G_OPTION_ENTRY_NULL,
  };
  if (!cli_export_parse(&job, arguments, error))
    return FALSE;
  if (CLI_KEY(&job.request))
    return cli_fail_usage(error, "write the keys without --key, as in 'mien stack ada bob'");
  if (!job.keys.path == !job.words[0])
    return cli_fail_usage(error, "give either some keys or --keys FILE");
  return cli_export_load(&job, error) &&
         cli_parse_integer("max", max, 1, G_MAXINT, &options.max, error) &&
         cli_export_stills(&job, draw, &options, error);
}

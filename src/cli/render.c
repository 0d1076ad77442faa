/* mien render and mien batch. */
#include "cli/export.h"

static MienPicture *
draw(const CliRequest *request, gconstpointer data, GError **error)
{
  return cli_request_draw(request, error);
}

gboolean
cli_render(char **arguments, GError **error)
{
  g_auto(CliExport) job = { "-o FILE", "Draws one still.", .takes_text = TRUE };

  return cli_export_parse(&job, arguments, error) && cli_export_load(&job, error) &&
         cli_export_stills(&job, draw, NULL, error);
}

gboolean
cli_batch(char **arguments, GError **error)
{
  g_auto(CliExport) job = { "--keys FILE -o DIR", "Draws a still for each key, with an index.",
                            .refused_option = "key", .keys_use = CLI_KEYS_ONLY_FOLDER,
                            .takes_text = TRUE };

  if (!cli_export_parse(&job, arguments, error))
    return FALSE;
  if (!job.keys.path || CLI_KEY(&job.request))
    return cli_fail_usage(error, "give the keys in a file, with --keys FILE");
  return cli_export_load(&job, error) && cli_export_stills(&job, draw, NULL, error);
}

#include <locale.h>
#include <stdlib.h>

#include "cli/cli.h"
#include "cli/guard.h"

#ifdef WITHOUT_LIVE2D
gboolean
cli_inspect(char **arguments, GError **error)
{
  return cli_run_unsupported(arguments, "Live2D models", "live2d", error);
}
#endif

#ifdef WITHOUT_LOWPOLY
gboolean
cli_mesh(char **arguments, GError **error)
{
  return cli_run_unsupported(arguments, "low-poly specs", "lowpoly", error);
}
#endif

static const struct {
  const char *name;
  CliRun *run;
  const char *summary;
} COMMANDS[] = {
  { "render", cli_render, "Draw one still" },
  { "animate", cli_animate, "Draw an animation" },
  { "batch", cli_batch, "Draw a still for each key in a file" },
  { "sheet", cli_sheet, "Draw a labelled contact sheet" },
  { "stack", cli_stack, "Draw a row of overlapping characters" },
  { "card", cli_card, "Draw a share card with a name and a caption" },
  { "list", cli_list, "Print the names of shapes, colors, states and more" },
  { "look", cli_look, "Print the look of each key" },
  { "diff", cli_diff, "Compare two PNG files, or two folders" },
  { "resolve", cli_resolve, "Print the fallback chain of an intent" },
  { "scan", cli_scan, "Describe a Live2D model, and suggest a profile for it" },
  { "import", cli_import, "Make a package from a model or a picture, or a shape from an SVG" },
  { "validate", cli_validate, "Check a package, a model or any other file that Mien reads" },
  { "inspect", cli_inspect, "Print the parameters and meshes of a Live2D model" },
  { "mesh", cli_mesh, "Build a rigged GLB from a low-poly spec" },
  { "pack", cli_pack, "List the emotes of a pack, or convert its FBX clips" },
  { "prompt", cli_prompt, "Print what teaches a language model its directives" },
  { "events", cli_events, "Turn an agent's events into states, or a model's text into cues" },
  { "hook", cli_hook, "Hand an agent's events to mien-companion" },
};

static gboolean
print_help(GError **error)
{
  g_autoptr(GString) help = g_string_new("Usage: mien COMMAND [OPTION...]\n\n"
                                         "Gives AI agents a face.\n\n");

  for (gsize i = 0; i < G_N_ELEMENTS(COMMANDS); i++)
    g_string_append_printf(help, "  %-8s %s\n", COMMANDS[i].name, COMMANDS[i].summary);
  g_string_append(help, "\nFor example: mien render --key agent-42 --state thinking -o agent.png\n"
                        "'mien COMMAND --help' lists a command's options.\n");
  return cli_print(help->str, error);
}

static gboolean
dispatch(char **arguments, GError **error)
{
  const char *word = arguments[0];
  const char *names[G_N_ELEMENTS(COMMANDS) + 1] = { NULL };

  if (word && g_strv_contains((const char *[]){ "--help", "-h", "help", NULL }, word)) {
    if (!arguments[1])
      return print_help(error);
    return dispatch((char *[]){ arguments[1], (char[]){ "--help" }, NULL }, error);
  }
  if (g_strcmp0(word, "--version") == 0) {
    g_autofree char *version =
        g_strdup_printf("mien %s (art revision %d)\n", mien_get_version(), mien_get_art_revision());

    return cli_print(version, error);
  }

  for (gsize i = 0; i < G_N_ELEMENTS(COMMANDS); i++)
    names[i] = COMMANDS[i].name;

  int index = cli_choose(names, word, "command", error);
  if (index < 0)
    return FALSE;

  g_autofree char *program = g_strconcat("mien ", names[index], NULL);
  g_set_prgname(program);
  /* A hook forks, and answers signals in its own way. */
  if (COMMANDS[index].run != cli_hook)
    cli_guard_files();
  return COMMANDS[index].run(arguments, error);
}

int
main(int count, char **arguments)
{
  g_autoptr(GError) error = NULL;

  (void)setlocale(LC_ALL, "");
  g_set_prgname("mien");

  return dispatch(arguments + MIN(count, 1), &error) ? EXIT_SUCCESS : cli_report(error);
}

/* What the commands share: parsing their arguments, and writing their results. */
#pragma once

#include <cJSON.h>
#include <mien/mien.h>

/* The command's words and options, in `arguments`, start with its name. A failure whose error is
 * a G_OPTION_ERROR is wrong usage; any other is bad input. */
typedef gboolean CliRun(char **arguments, GError **error);

CliRun cli_inspect, cli_mesh;
CliRun cli_resolve, cli_validate, cli_pack, cli_prompt, cli_scan, cli_import;
CliRun cli_render, cli_animate, cli_batch, cli_sheet, cli_stack, cli_card, cli_list, cli_look,
    cli_diff, cli_events, cli_hook;

/* Values are taken as the bytes that were given, so that no locale converts them. */
#define CLI_TEXT(name, letter, target, placeholder, help)                                          \
  {                                                                                                \
    name, letter, 0, G_OPTION_ARG_FILENAME, target, help, placeholder                              \
  }
#define CLI_LIST(name, target, placeholder, help)                                                  \
  {                                                                                                \
    name, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, target, help, placeholder                             \
  }
#define CLI_FLAG(name, target, help)                                                               \
  {                                                                                                \
    name, 0, 0, G_OPTION_ARG_NONE, target, help, NULL                                              \
  }

GOptionContext *cli_context_new(const char *synopsis, const char *summary,
                                const GOptionEntry *entries);

/* Parses options and returns the other words, of which there may be at most `most_words`. For
 * --help it prints the help and exits. */
char **cli_parse(GOptionContext *context, char **arguments, guint most_words, GError **error);

/* All of a command that the build left out: its help and its error name the Meson feature. */
gboolean cli_run_unsupported(char **arguments, const char *what, const char *option,
                             GError **error);

gboolean cli_fail_usage(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Finds a word of the command line in a list. A missing or unknown one is wrong usage. */
int cli_choose(const char *const *names, const char *word, const char *kind, GError **error);

/* These leave `value` alone when `text` is NULL. */
gboolean cli_parse_number(const char *option, const char *text, double *value, GError **error);
gboolean cli_parse_integer(const char *option, const char *text, int min, int max, int *value,
                           GError **error);
/* Reads a size such as 512000, 512k, 500 KiB or 1.5MB. */
gboolean cli_parse_bytes(const char *option, const char *text, guint64 *value, GError **error);

gboolean cli_print(const char *text, GError **error);
char *cli_make_one_line(const char *message);
/* Prints an error as one line, and returns its exit status. */
int cli_report(const GError *error);
/* Takes the JSON, and appends it as one line. */
void cli_append_json(GString *text, cJSON *json);

/* "-" is standard output. The folders of a file are made. */
gboolean cli_write(GBytes *bytes, const char *output, GError **error);

/* Shows a count on a terminal. It clears itself when `done` reaches `total`. */
void cli_show_progress(guint done, guint total);

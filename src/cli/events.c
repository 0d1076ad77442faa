#include <errno.h>
#include <unistd.h>

#include "agent/protocol.h"
#include "base/file.h"
#include "cli/cli.h"

#define CHUNK_BYTES 65536
#define TEXT_FORMAT "text"

/* Ends an object with a pair, and prints it at once. A handler cannot fail, so it leaves its error
 * in `failure`, which stops the reading. */
static void
print_pair(cJSON *json, const char *key, const char *value, GError **failure)
{
  g_autoptr(GString) line = g_string_new(NULL);

  if (value)
    cJSON_AddStringToObject(json, key, value);
  cli_append_json(line, json);
  if (!*failure)
    cli_print(line->str, failure);
}

static void
print_text(MienDirectiveFilter *filter, const char *text, GError **failure)
{
  print_pair(cJSON_CreateObject(), "text", text, failure);
}

static void
print_cue(MienDirectiveFilter *filter, const char *expression, const char *motion, GError **failure)
{
  cJSON *json = cJSON_CreateObject();

  cJSON_AddStringToObject(json, "expression", expression);
  print_pair(json, "motion", motion, failure);
}

static void
print_emote(MienDirectiveFilter *filter, const char *word, GError **failure)
{
  print_pair(cJSON_CreateObject(), "emote", word, failure);
}

static void
print_state(MienAdapter *adapter, const char *conversation, const char *state, const char *activity,
            GError **failure)
{
  cJSON *json = cJSON_CreateObject();

  cJSON_AddStringToObject(json, "conversation", conversation);
  cJSON_AddStringToObject(json, "state", state);
  print_pair(json, "activity", activity, failure);
}

static void
print_skipped(MienAdapter *adapter, const GError *error, gpointer unused)
{
  cli_report(error);
}

/* Takes what has come, where fread() would wait for a full chunk. 0 at the end or on failure. */
static gssize
read_chunk(char *chunk, GError **failure)
{
  while (!*failure) {
    gssize length = read(STDIN_FILENO, chunk, CHUNK_BYTES);

    if (length >= 0)
      return length;
    if (errno != EINTR)
      mien_file_fail("read", "standard input", errno, failure);
  }
  return 0;
}

static void
follow_text(char *chunk, GError **failure)
{
  g_autoptr(MienDirectiveFilter) filter = mien_directive_filter_new();

  g_signal_connect(filter, "text", G_CALLBACK(print_text), failure);
  g_signal_connect(filter, "cue", G_CALLBACK(print_cue), failure);
  g_signal_connect(filter, "emote", G_CALLBACK(print_emote), failure);
  for (gssize length; (length = read_chunk(chunk, failure)) > 0;)
    mien_directive_filter_feed(filter, chunk, length);
  mien_directive_filter_finish(filter);
}

static void
follow_events(const char *format, char *chunk, GError **failure)
{
  g_autoptr(MienAdapter) adapter = mien_adapter_new(format, NULL);

  g_signal_connect(adapter, "report::change", G_CALLBACK(print_state), failure);
  g_signal_connect(adapter, "skipped", G_CALLBACK(print_skipped), NULL);
  for (gssize length; (length = read_chunk(chunk, failure)) > 0;)
    mien_adapter_feed(adapter, chunk, length);
  mien_adapter_finish(adapter);
}

static gboolean
follow(const char *format, GError **error)
{
  g_autofree char *chunk = g_malloc(CHUNK_BYTES);
  GError *failure = NULL;

  if (g_str_equal(format, TEXT_FORMAT))
    follow_text(chunk, &failure);
  else
    follow_events(format, chunk, &failure);

  if (failure)
    g_propagate_error(error, failure);
  return failure == NULL;
}

static char **
list_formats(void)
{
  g_autoptr(GStrvBuilder) formats = g_strv_builder_new();

  g_strv_builder_addv(formats, (const char **)mien_protocol_names);
  g_strv_builder_add(formats, TEXT_FORMAT);
  return g_strv_builder_end(formats);
}

gboolean
cli_events(char **arguments, GError **error)
{
  g_auto(GStrv) formats = list_formats();
  g_autofree char *choices = g_strjoinv(", ", formats);
  g_autofree char *from = NULL;
  const GOptionEntry entries[] = {
    CLI_TEXT("from", 0, &from, "FORMAT", choices),
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr(GOptionContext) context = cli_context_new(
      "--from FORMAT",
      "Reads an agent's events, or a model's text, from standard input.\n"
      "Prints each change of state, or the text and its directives, as lines of JSON.",
      entries);
  g_auto(GStrv) words = cli_parse(context, arguments, 0, error);

  if (!words)
    return FALSE;
  if (!from)
    return cli_fail_usage(error, "give --from FORMAT: %s", choices);

  int index = cli_choose((const char *const *)formats, from, "format", error);
  return index >= 0 && follow(formats[index], error);
}

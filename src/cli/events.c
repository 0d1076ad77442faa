#include <errno.h>
#include <poll.h>
#include <unistd.h>

#include "agent/adapter.h"
#include "agent/protocol.h"
#include "base/error.h"
#include "base/file.h"
#include "cli/cli.h"

#define CHUNK_BYTES 65536
#define TEXT_FORMAT "text"
#define MOST_HELD_ERRORS 100
#define PAUSE_MILLISECONDS 1000

/* The errors of skipped events wait until some event is understood, so that input of the wrong
 * kind gets one error and not one for each line. */
typedef struct {
  const char *format;
  MienAdapter *adapter;
  GPtrArray *held;
  guint64 unlisted; /* past MOST_HELD_ERRORS */
  gboolean has_warned;
  GError **failure;
} Stream;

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
print_held(Stream *stream)
{
  if (*stream->failure || !mien_adapter_get_stats(stream->adapter).has_understood)
    return;

  for (guint i = 0; i < stream->held->len; i++)
    cli_report(stream->held->pdata[i]);
  if (stream->unlisted > 0)
    g_printerr("mien: %" G_GUINT64_FORMAT " more were skipped\n", stream->unlisted);
  g_ptr_array_set_size(stream->held, 0);
  stream->unlisted = 0;
}

static void
print_skipped(MienAdapter *adapter, const GError *error, Stream *stream)
{
  print_held(stream);
  if (stream->held->len < MOST_HELD_ERRORS)
    g_ptr_array_add(stream->held, g_error_copy(error));
  else
    stream->unlisted++;
  print_held(stream);
}

static gboolean
is_misread(const Stream *stream)
{
  return !*stream->failure && mien_adapter_get_stats(stream->adapter).event_count > 0 &&
         !mien_adapter_get_stats(stream->adapter).has_understood;
}

static void
fail_as_misread(const Stream *stream, GError **error)
{
  const char *likely = mien_adapter_get_stats(stream->adapter).likely_format;
  g_autofree char *cause = NULL;

  if (likely)
    cause = g_strdup_printf("it looks like %s, so try --from %s", likely, likely);
  else if (stream->held->len + stream->unlisted <
           mien_adapter_get_stats(stream->adapter).event_count)
    cause = g_strdup("its JSON is in no format that Mien knows");
  else
    cause = g_strdup_printf("%s; a model's reply needs --from " TEXT_FORMAT,
                            ((GError *)stream->held->pdata[0])->message);
  mien_fail(error, MIEN_ERROR_INVALID_DATA, "standard input: nothing was understood as %s: %s",
            stream->format, cause);
}

/* A server's stream has no end to wait for. */
static void
warn_at_a_pause(Stream *stream)
{
  g_autoptr(GError) warning = NULL;

  if (stream->has_warned || !is_misread(stream) ||
      poll(&(struct pollfd){ STDIN_FILENO, POLLIN, 0 }, 1, PAUSE_MILLISECONDS) != 0)
    return;
  fail_as_misread(stream, &warning);
  cli_report(warning);
  stream->has_warned = TRUE;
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
  g_autoptr(GPtrArray) held = g_ptr_array_new_with_free_func((GDestroyNotify)g_error_free);
  Stream stream = { .format = format, .adapter = adapter, .held = held, .failure = failure };

  g_signal_connect(adapter, "report::change", G_CALLBACK(print_state), failure);
  g_signal_connect(adapter, "skipped", G_CALLBACK(print_skipped), &stream);
  for (gssize length; (length = read_chunk(chunk, failure)) > 0;) {
    mien_adapter_feed(adapter, chunk, length);
    print_held(&stream);
    warn_at_a_pause(&stream);
  }
  mien_adapter_finish(adapter);
  print_held(&stream);
  if (is_misread(&stream))
    fail_as_misread(&stream, failure);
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

gboolean
cli_events(char **arguments, GError **error)
{
  g_autofree char *protocols = g_strjoinv(", ", (char **)mien_protocol_names);
  g_autofree char *choices = g_strconcat(protocols, ", " TEXT_FORMAT, NULL);
  g_auto(GStrv) formats = g_strsplit(choices, ", ", -1);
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

#include "agent/transcript.h"

#include <string.h>

#include "agent/hooks.h"

static void
log_report(MienAdapter *adapter, const char *conversation, const char *state, const char *activity,
           Transcript *transcript)
{
  g_string_append_printf(transcript->log, " %s:%s", conversation, state);
  if (activity)
    g_string_append_printf(transcript->log, "/%s", activity);
}

static void
log_skipped(MienAdapter *adapter, const GError *error, Transcript *transcript)
{
  guint64 line = g_ascii_strtoull(error->message + strlen("line "), NULL, 10);

  g_string_append_printf(transcript->log, " !%" G_GUINT64_FORMAT, line);
  g_clear_error(&transcript->error);
  transcript->error = g_error_copy(error);
}

Transcript *
transcript_new(const char *format, const char *signal)
{
  Transcript *transcript = g_new0(Transcript, 1);

  assert_ok(transcript->adapter = mien_adapter_new(format, &error));
  transcript->log = g_string_new(NULL);
  g_signal_connect(transcript->adapter, signal, G_CALLBACK(log_report), transcript);
  g_signal_connect(transcript->adapter, "skipped", G_CALLBACK(log_skipped), transcript);
  return transcript;
}

void
transcript_free(Transcript *transcript)
{
  g_object_unref(transcript->adapter);
  g_string_free(transcript->log, TRUE);
  g_clear_error(&transcript->error);
  g_free(transcript);
}

void
transcript_feed(Transcript *transcript, const char *text)
{
  g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');

  mien_adapter_feed(transcript->adapter, json, -1);
}

gboolean
transcript_feed_outline(Transcript *transcript, const char *json)
{
  g_autoptr(GString) text = g_string_new(json);
  g_autoptr(MienEvent) event = mien_event_new(text, NULL);

  if (!event || !mien_hook_protocol(event))
    return FALSE;

  g_autofree char *outline = mien_hook_outline(event);
  mien_adapter_feed(transcript->adapter, outline, -1);
  mien_adapter_feed(transcript->adapter, "\n", -1);
  return TRUE;
}

void
transcript_expect(Transcript *transcript, const char *expected)
{
  const char *log = g_strchug(transcript->log->str);

  cr_assert_str_eq(log, expected, "got '%s', not '%s'", log, expected);
  g_string_truncate(transcript->log, 0);
}

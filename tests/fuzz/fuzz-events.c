/* A stream of events in each agent's format, which must read the same however it is cut. */
#include "agent/protocol.h"
#include "fuzz.h"

typedef struct {
  GString *log;
  MienArbiter *arbiter;
  guint reports;
} Listener;

static void
take_report(MienAdapter *adapter, const char *conversation, const char *state, const char *activity,
            Listener *listener)
{
  GError *error = NULL;

  g_assert_true(g_utf8_validate(conversation, -1, NULL));
  g_string_append_printf(listener->log, "%s %s %s\n", conversation, state,
                         activity ? activity : "");
  mien_arbiter_report(listener->arbiter, conversation, state, &error);
  g_assert_no_error(error);
  mien_arbiter_advance(listener->arbiter, ++listener->reports * G_GINT64_CONSTANT(300000));
}

static void
take_skipped(MienAdapter *adapter, const GError *error, Listener *listener)
{
  g_string_append_printf(listener->log, "%s\n", error->message);
  fuzz_check_message(error->message);
}

static char *
follow(GBytes *input, const char *format, gsize chunk, guint *reports)
{
  g_autoptr(MienAdapter) adapter = mien_adapter_new(format, NULL);
  g_autoptr(MienArbiter) arbiter = mien_arbiter_new();
  Listener listener = { g_string_new(NULL), arbiter, 0 };
  gsize size;
  const char *data = g_bytes_get_data(input, &size);

  g_signal_connect(adapter, "report", G_CALLBACK(take_report), &listener);
  g_signal_connect(adapter, "skipped", G_CALLBACK(take_skipped), &listener);
  for (gsize at = 0; at < size; at += chunk)
    mien_adapter_feed(adapter, data + at, (gssize)MIN(chunk, size - at));
  mien_adapter_finish(adapter);
  *reports += listener.reports;
  return g_string_free(listener.log, FALSE);
}

static char *
play(GBytes *input, const char *format, gsize chunk)
{
  g_autoptr(MienCharacter) character = mien_character_new(NULL);
  g_autoptr(MienReply) reply = mien_reply_new(character, format, NULL);
  gsize size;
  const char *data = g_bytes_get_data(input, &size);

  for (gsize at = 0; at < size; at += chunk) {
    g_autofree char *text = mien_reply_feed(reply, data + at, (gssize)MIN(chunk, size - at));

    g_assert_true(g_utf8_validate(text, -1, NULL));
  }
  g_free(mien_reply_finish(reply));
  return g_strconcat(mien_reply_get_state(reply), " ", mien_reply_get_text(reply), NULL);
}

static gboolean
run(GBytes *input)
{
  guint reports = 0;

  for (const char *const *format = mien_protocol_names; *format; format++) {
    g_autofree char *whole = follow(input, *format, G_MAXSSIZE, &reports);

    /* All formats share the framing. */
    if (format == mien_protocol_names) {
      g_autofree char *cut = follow(input, *format, 1 + g_bytes_get_size(input) % 7, &reports);

      g_assert_cmpstr(cut, ==, whole);
    }
  }
  for (const char *const *format = MIEN_PATHS("text", "openai", "anthropic", "ollama"); *format;
       format++) {
    g_autofree char *whole = play(input, *format, G_MAXSSIZE);
    g_autofree char *cut = play(input, *format, 1 + g_bytes_get_size(input) % 7);

    g_assert_cmpstr(cut, ==, whole);
  }
  return reports > 0;
}

const FuzzTarget fuzz_events = { .name = "events", .run = run };

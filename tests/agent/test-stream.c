#include <cJSON.h>
#include <stdlib.h>
#include <string.h>

#include "agent/transcript.h"
#include "base/limit.h"

#define START "{'type':'RUN_STARTED','threadId':'a'}"
#define FINISH "{'type':'RUN_FINISHED'}"
#define BOTH "a:thinking a:success"

static Transcript *
new_transcript(void)
{
  return transcript_new("ag-ui", "report::change");
}

/* Whole, and a byte at a time. */
static void
assert_reads(const char *stream, const char *expected)
{
  g_autoptr(Transcript) transcript = new_transcript();
  g_autoptr(Transcript) trickled = new_transcript();

  transcript_feed(transcript, stream);
  mien_adapter_finish(transcript->adapter);
  transcript_expect(transcript, expected);

  for (; *stream; stream++)
    transcript_feed(trickled, (char[]){ *stream, '\0' });
  mien_adapter_finish(trickled->adapter);
  transcript_expect(trickled, expected);
}

Test(stream, takes_lines_server_sent_events_and_pretty_objects)
{
  assert_reads("\xef\xbb\xbf" START "\r\r\n  " FINISH, BOTH);
  assert_reads(": hi\nevent: e\nid: 1\ndata: " START "\n\ndata:" FINISH "\ndata: [DONE]\n", BOTH);
  assert_reads("data: {'type':\r\n: hi\r\ndata: 'RUN_STARTED','threadId':'a'}\r\n\r\n" FINISH,
               BOTH);
  assert_reads("{\n  'a': '}\\'}',\n\n  'type': 'RUN_STARTED',\n  'threadId': 'a'\n}\n" FINISH,
               BOTH);
  assert_reads("{\n'a': [\n{\n}\n],\n'type': 'RUN_ERROR'\n}", "default:error");
}

Test(stream, takes_what_its_byte_order_mark_says)
{
  static const char *const encodings[] = { "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE" };

  for (gsize i = 0; i < G_N_ELEMENTS(encodings); i++) {
    g_autoptr(Transcript) transcript = new_transcript();
    gsize length;
    g_autofree char *bytes = g_convert("\ufeff{\"type\":\"RUN_ERROR\",\"threadId\":\"é😀\"}\r\n", -1,
                                       encodings[i], "UTF-8", NULL, &length, NULL);

    for (gsize n = 0; n < length; n++)
      mien_adapter_feed(transcript->adapter, bytes + n, 1);
    transcript_expect(transcript, "é😀:error");
  }
}

Test(stream, a_bad_event_costs_no_other)
{
  assert_reads("oops\n[1]\n" START "\r\n{'type':'RUN_\r\n{'a':[1,\n" FINISH,
               "!1 !2 a:thinking !4 !5 a:success");
  assert_reads("data: {'a':\n\ndata: " START "\n\n", "!1 a:thinking");
  assert_reads("{\n  'a': 1,\n{\n  'type': 'RUN_ERROR'\n}\n{\n", "!1 default:error !6");
  assert_reads("{'a':{'b' 1}}\n{'a':1} x\n{'a':[,1]}\n{'a':/*}\n" START, "!1 !2 !3 !4 a:thinking");
  assert_reads("{'type':7}\n{}\n{'type':'RUN_ERROR','threadId':[]}", "default:error");
}

Test(stream, whatever_a_tool_printed_the_event_counts)
{
  assert_reads(
      "{'a':'\\u0000 \\ud83d x \\ude00 \\ud83d\\ud83d\\ude00 \xff\x1b','b':[NaN,-Infinity],"
      "'type':'RUN_ERROR','threadId':'NaN\\\\u0000\\ud83d\\ude00'}",
      "NaN\\u0000😀:error");
  assert_reads("{'type':'RUN_STARTED','type':'RUN_ERROR'}", "default:error");
  assert_reads("{'type':'RUN_ERROR\\u0000x'}", "");
  assert_reads("{'type':'RUN_ERROR','threadId':'\\ud83d\xff'}", "\\ud83d\ufffd:error");
  assert_reads("{'a':{'type':'RUN_STARTED','b':'\\\\'},'\\u0074ype':'RUN_ERROR'}", "default:error");
  assert_reads("{\n  'a': [1,], // b\n  'type': /* c */ 'RUN_ERROR',\n}", "default:error");
}

/* Enough for the strings that are read, and for no tree. */
static void *
allocate_a_little(size_t size)
{
  static int count;

  return ++count < 100 ? malloc(size) : NULL;
}

Test(stream, what_is_not_read_is_not_built_at_any_size_or_depth)
{
  g_autoptr(Transcript) transcript = transcript_new("claude-code", "report::change");
  g_autoptr(GString) value = g_string_new(NULL);
  g_autofree char *closing = g_strnfill(10000, ']');

  for (int i = 0; closing[i]; i++)
    g_string_append(value, "[1,");

  g_autofree char *events =
      g_strdup_printf("{'tool_input':%s1%s,'hook_event_name':'PreToolUse','tool_use_id':'1'}\n"
                      "{'tool_response':%s1%s,'hook_event_name':'PostToolUse','tool_use_id':'1'}\n",
                      value->str, closing, value->str, closing);
  cJSON_InitHooks(&(cJSON_Hooks){ allocate_a_little, free });
  transcript_feed(transcript, events);
  transcript_expect(transcript, "default:working default:thinking");
}

Test(stream, an_event_over_a_limit_is_skipped)
{
  g_autoptr(Transcript) transcript = new_transcript();
  g_autofree char *mebibyte = g_strnfill(1 << 20, 'x');
  g_autofree char *long_id = g_strdup_printf("{'type':'RUN_ERROR','threadId':'%s'}\n", mebibyte);

  transcript_feed(transcript, "{'type':'RUN_ERROR','message':'");
  for (int i = 0; i < 32; i++)
    mien_adapter_feed(transcript->adapter, mebibyte, -1);
  /* It is reported before its end, which may never come. */
  support_check_error(transcript->error, MIEN_ERROR, MIEN_ERROR_LIMIT, "32 MiB", "a long line");
  transcript_feed(transcript, "'}\n" START "\n");
  transcript_feed(transcript, long_id);
  support_check_error(transcript->error, MIEN_ERROR, MIEN_ERROR_LIMIT, "4 KiB", "a long id");
  transcript_expect(transcript, "!1 a:thinking !3");
}

static void
feed_numbered(Transcript *transcript, const char *start, int first, int last)
{
  for (int i = first; i <= last; i++) {
    g_autofree char *event = g_strdup_printf("%s:'%d'}\n", start, i);

    transcript_feed(transcript, event);
  }
}

Test(stream, the_oldest_conversations_are_forgotten)
{
  g_autoptr(Transcript) transcript = new_transcript();

  feed_numbered(transcript, "{'type':'RUN_STARTED','threadId'", 0, MIEN_MAX_CONVERSATIONS);
  g_string_truncate(transcript->log, 0);
  feed_numbered(transcript, "{'type':'RUN_STARTED','threadId'", 1, 1);
  feed_numbered(transcript, "{'type':'RUN_STARTED','threadId'", 0, 0);
  transcript_expect(transcript, "0:thinking");
}

Test(stream, the_oldest_calls_are_forgotten)
{
  g_autoptr(Transcript) transcript = new_transcript();

  feed_numbered(transcript, "{'type':'TOOL_CALL_START','toolCallId'", 0, 256);
  feed_numbered(transcript, "{'type':'TOOL_CALL_RESULT','toolCallId'", 2, 256);
  transcript_expect(transcript, "default:working");
  feed_numbered(transcript, "{'type':'TOOL_CALL_RESULT','toolCallId'", 1, 1);
  transcript_expect(transcript, "default:thinking");
}

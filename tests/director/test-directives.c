#include <string.h>

#include "support/support.h"

#define REPLACED "\xef\xbf\xbd"

static void
log_text(MienDirectiveFilter *filter, const char *text, GString *log)
{
  cr_assert(*text && g_utf8_validate(text, -1, NULL));
  g_string_append(log, text);
}

static void
log_cue(MienDirectiveFilter *filter, const char *expression, const char *motion, GString *log)
{
  g_string_append_printf(log, "[%s %s]", expression, motion);
}

static void
log_emote(MienDirectiveFilter *filter, const char *word, GString *log)
{
  g_string_append_printf(log, "[%s]", word);
}

static MienDirectiveFilter *
logging_filter(GString *log)
{
  MienDirectiveFilter *filter = mien_directive_filter_new();

  g_signal_connect(filter, "text", G_CALLBACK(log_text), log);
  g_signal_connect(filter, "cue", G_CALLBACK(log_cue), log);
  g_signal_connect(filter, "emote", G_CALLBACK(log_emote), log);
  return filter;
}

/* Bit i of `cuts` cuts after byte i, and again every 32 bytes. */
static char *
filtered(const char *reply, guint32 cuts)
{
  GString *log = g_string_new(NULL);
  g_autoptr(MienDirectiveFilter) filter = logging_filter(log);
  gssize start = 0;

  for (gssize i = 0; reply[i]; i++) {
    if (cuts >> (i % 32) & 1) {
      mien_directive_filter_feed(filter, reply + start, i + 1 - start);
      start = i + 1;
    }
  }
  mien_directive_filter_feed(filter, reply + start, -1);
  mien_directive_filter_finish(filter);
  return g_string_free(log, FALSE);
}

static void
assert_cut(const char *reply, guint32 cuts, const char *expected)
{
  g_autofree char *log = filtered(reply, cuts);

  if (!g_str_equal(log, expected))
    cr_assert_fail("'%s' cut at %x gave '%s', not '%s'", reply, cuts, log, expected);
}

static void
assert_filters(const char *reply, const char *expected)
{
  assert_cut(reply, 0, expected);
  assert_cut(reply, G_MAXUINT32, expected);
}

Test(directives, come_in_order_and_in_canonical_spelling)
{
  assert_filters("Oh<!--live2d:surprise:fast-->! <!--live2d:sad-->No",
                 "Oh[surprise fast]![sad none] No");
  assert_filters("<!--\n\u00a0LIVE2D:Fun:IDLE-2\u3000-->", "[fun idle-2]");
  assert_filters("<!--mien:happy--><!--Mien:Annoyed:Shake-Head-->",
                 "[happy none][annoyed shake_head]");
  assert_filters("<!--mien:focused:slow-->", "[focused slow]");
  assert_filters("<!--mien:custom.Smug:custom.bow-->", "[custom.smug custom.bow]");
  assert_filters("<!-- emote:Shrug --><!--emote:喜び-->", "[shrug][喜び]");
  assert_filters("```\n<!--mien:happy-->\n```", "```[happy none]\n\n```");
}

Test(directives, other_comments_stay_in_the_text)
{
  static const char *const replies[] = {
    "<!--live2d:happy-->",
    "<!--live2d:fun:wave-->",
    "<!--live2d:fun:idle1-->",
    "<!--live2d: fun-->",
    "<!--live2d:fun:-->",
    "<!--live2d:fun:fast:fast-->",
    "<!--live2d:custom.x-->",
    "<!--mien:happy :nod-->",
    "<!--mien:happy:dance-->",
    "<!--mien:custom.-->",
    "<!--mien:nod-->",
    "<!--emote:-->",
    "<!--emote:a b-->",
    "<!--emote:a:b-->",
    "<!-- a note -->",
    "<!---->",
    "<!-->",
    "<!--->",
    "a < b <! c <!- d",
    "<!--mien:happy--",
  };

  for (gsize i = 0; i < G_N_ELEMENTS(replies); i++)
    assert_filters(replies[i], replies[i]);
  assert_filters("<<!-- a <!--mien:happy-->", "<<!-- a[happy none]");
}

Test(directives, the_text_is_tidied)
{
  assert_filters(" \n<!--mien:happy-->\n Hi \n<!--emote:bow-->\n", "[happy none]Hi[bow]");
  assert_filters("a\n\n\n\nb\n\n<!--emote:bow-->\n\nc\n \n\nd", "a\n\nb[bow]\n\nc\n \n\nd");
  assert_filters("a\xe2\x82<!--emote:bow-->\xff\xf0\x9f", "a" REPLACED "[bow]" REPLACED REPLACED);
}

Test(directives, text_comes_as_soon_as_it_is_certain)
{
  g_autoptr(GString) log = g_string_new(NULL);
  g_autoptr(MienDirectiveFilter) filter = logging_filter(log);

  mien_directive_filter_feed(filter, "a<!-", -1);
  cr_assert_str_eq(log->str, "a");
  mien_directive_filter_feed(filter, "b\0c ", 4);
  cr_assert_str_eq(log->str, "a<!-b" REPLACED "c");

  mien_directive_filter_finish(filter);
  g_string_truncate(log, 0);
  mien_directive_filter_feed(filter, " Next", -1);
  cr_assert_str_eq(log->str, "Next");
}

Test(directives, at_most_256_bytes_are_held)
{
  static const char *const fillers[] = { "x", " ", "\u3000", "😀" };

  for (gsize i = 0; i < G_N_ELEMENTS(fillers); i++) {
    g_autoptr(GString) log = g_string_new(NULL);
    g_autoptr(MienDirectiveFilter) filter = logging_filter(log);
    gsize fed = strlen("a  <!--");

    mien_directive_filter_feed(filter, "a  <!--", -1);
    for (gsize n = 0; n < 1000; n++) {
      mien_directive_filter_feed(filter, fillers[i] + n % strlen(fillers[i]), 1);
      cr_assert_leq(++fed - log->len, 256);
    }
  }
}

Test(directives, a_long_run_of_spaces_costs_no_directive)
{
  g_autofree char *reply = g_strdup_printf("a%250s<!--emote:bow-->b", "");
  g_autofree char *expected = g_strdup_printf("a%250s[bow]b", "");

  assert_filters(reply, expected);
}

Test(directives, every_cutting_gives_the_same)
{
  const char *reply = "é<!--emote:x--> b";

  for (guint32 cuts = 0; cuts < 1U << (strlen(reply) - 1); cuts++)
    assert_cut(reply, cuts, "é[x] b");
}

Test(directives, random_replies_give_the_same_however_they_are_cut)
{
  static const char *const parts[] = {
    "<",       "<!--",
    "-->",     "<!--mien:happy:nod-->",
    "emote:x", "live2d:fun",
    "\n\n",    " ",
    "\u3000",  "😀",
    "\xe2",    "\x82",
    "word",    "                                                           ",
  };
  g_autoptr(GRand) rand = g_rand_new_with_seed(15);

  for (int round = 0; round < 300; round++) {
    g_autoptr(GString) reply = g_string_new(NULL);

    for (int i = 0; i < 60; i++)
      g_string_append(reply, parts[g_rand_int_range(rand, 0, G_N_ELEMENTS(parts))]);

    g_autofree char *whole = filtered(reply->str, 0);
    assert_cut(reply->str, G_MAXUINT32, whole);
    assert_cut(reply->str, g_rand_int(rand), whole);
  }
}

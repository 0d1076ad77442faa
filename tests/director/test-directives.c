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
}

Test(directives, other_comments_stay_in_the_text)
{
  static const char *const replies[] = {
    "<!-- a note -->",
    "<!-- emote list -->",
    "<!--emotes:bow-->",
    "<!-- see mien:happy -->",
    "<!---->",
    "<!-->",
    "<!--->",
    "a < b <! c <!- d",
    "a <",
    "<!-- a cut note",
  };

  for (gsize i = 0; i < G_N_ELEMENTS(replies); i++)
    assert_filters(replies[i], replies[i]);
  assert_filters("<<!-- a <!--mien:happy-->", "<<!-- a[happy none]");
}

Test(directives, ours_never_show_and_play_what_is_understood)
{
  static const char *const cases[][2] = {
    { "<!--mien:jealous-->Hi", "Hi" },
    { "<!--live2d:jealous:fast--><!--mien:custom.--><!--emote:--><!--mien:-->Hi", "Hi" },
    { "<!--mien:happy:dance-->Hi", "[happy none]Hi" },
    { "<!--mien:nod-->Hi", "[neutral nod]Hi" },
    { "<!--mien:Love:wave--><!--mien:surprised:fast-->", "[love wave][surprised fast]" },
    { "<!--live2d:sad-->a<!--mien:jealous:custom.bow-->", "[sad none]a[sad custom.bow]" },
    { "<!--live2d:happy:idle1--><!--mien:sad:wave:nod-->", "[happy idle-1][sad wave]" },
    { "<!--- mien : Happy : look at user --->Hi", "[happy look_at_user]Hi" },
    { "<!--mien: \"happy\", wave--><!--mien:happy nod-->", "[happy wave][happy nod]" },
    { "<!--mien:happy as a -> b\nworks -->Hi", "[happy none]Hi" },
    { "<!--mien:not happy-->Hi", "Hi" },
    { "<!--emote: bow, deeply--><!--emote:a:b-->Hi", "[bow][a]Hi" },
    { "<!--mien:happy->Hi, a > b", "[happy none]Hi, a > b" },
    { "<!--emote:bow\u2014>Hi", "[bow]Hi" },
    { "<!--mien:happy Hi\n\na --> b", "[happy none]Hi\n\na --> b" },
    { "<!--mien:happy<!--emote:bow-->Hi", "[happy none][bow]Hi" },
    { "<!--mien:happy\n```\na --> b\n```", "[happy none]```\na --> b\n```" },
    { "Hi <!--mien:happy:wa", "Hi[happy none]" },
    { "Hi <!--emote:bow--", "Hi[bow]" },
    { "Hi <!--emote:bo", "Hi" },
    { "Hi <!--mien:custom.sm", "Hi" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_filters(cases[i][0], cases[i][1]);
}

Test(directives, one_that_is_cut_off_anywhere_does_not_show)
{
  const char *whole = "Hi <!-- live2d: glum and slow -->";

  for (gsize length = strlen("Hi <!--"); whole[length]; length++) {
    g_autofree char *reply = g_strndup(whole, length);

    assert_filters(reply, "Hi");
  }
}

#define LIST "<!--emote:list-->"

/* Each is a whole reply, which has code wherever it has a directive or odd white space. */
static const char *const CODE[] = {
  "```html\n<ul>  \n\n\n\n\t " LIST "\n```",
  "~~~ `\r\n" LIST " \r\n\r\n\r\n```\r\n" LIST "\r\n~~~~",
  "````md\n```\n" LIST "\n```\n\n\n\n````",
  "```\n``` a\n    ```\n" LIST "\n```",
  "  ```\n  " LIST "\n  ```",
  "1. a\n\n   - b\n     ```\n     " LIST "\n\n\n\n     ```",
  "> - ~~~\n>   " LIST "  \n>\n>   ~~~",
  "    " LIST "  \n\n\n\n\tb",
  "# a\n    " LIST,
  "a\n===\n    " LIST,
  "* * *\n    " LIST,
  "-\n\n    " LIST,
  "  - a\n\n        " LIST,
  "a `" LIST "` b",
  "a `` ` " LIST "  \n b`` c",
  "```" LIST "``` a",
  "a ` b ``" LIST "``",
  "\\\\`" LIST "\\`",
  "\\``" LIST "`",
  "> `a " LIST "\nlazy`",
  "`<!--mien:` or `<!--`",
};

Test(directives, code_passes_unchanged_and_is_not_played)
{
  for (gsize i = 0; i < G_N_ELEMENTS(CODE); i++)
    assert_filters(CODE[i], CODE[i]);
  assert_filters("```\n" LIST " \n\n\n", "```\n" LIST " \n\n\n");
  assert_filters("```\n<!--mien:", "```\n<!--mien:");
  assert_filters("\n    12  \n\n", "    12  ");
  assert_filters("\ufeff<!--mien:happy--> ```\n" LIST, "[happy none]```\n" LIST);
  assert_filters("a\n<!--mien:happy-->~~~\n" LIST, "a[happy none]\n~~~\n" LIST);
}

Test(directives, a_fence_may_have_any_length)
{
  g_autofree char *fence = g_strnfill(2000, '`');
  g_autofree char *code = g_strdup_printf("%s\n%s\n" LIST "\n%s", fence, fence + 1, fence);
  g_autofree char *reply = g_strconcat(code, "\n" LIST, NULL);
  g_autofree char *expected = g_strconcat(code, "[list]", NULL);

  assert_filters(reply, expected);
}

Test(directives, what_only_looks_like_code_is_prose)
{
  static const char *const cases[][2] = {
    { "a `b", "c" },
    { "a `b", "c\n\nd`" },
    { "a `b", "c\n- d`" },
    { "a ```b", "c\n```\nd" },
    { "# a `b", "c\nd`" },
    { "a ``b", "c`" },
    { "a \\`b", "c`" },
    { "`a`b", "c`d`" },
    { "a\n    b", "" },
    { "a\n2. b\n\n10. c\n\n    d", "" },
    { "- a\n\n    b", "" },
    { "> ```\nb", "" },
    { "- ```\n  a\nb", "" },
    { "~~\na", "" },
    { "```\r\na\r\n``` \r\nb", "" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *reply = g_strconcat(cases[i][0], LIST, cases[i][1], NULL);
    g_autofree char *expected = g_strconcat(cases[i][0], "[list]", cases[i][1], NULL);

    assert_filters(reply, expected);
  }
  assert_filters("a `b\n" LIST "c `" LIST "`", "a `b[list]\nc `" LIST "`");
  assert_filters(" 42 is `a`", "42 is `a`");
}

Test(directives, code_among_prose_passes_however_it_is_cut)
{
  static const char *const prose[][2] = {
    { "\n\nSo<!--mien:jealous-->.\n\n\n\n.\n\n", "\n\nSo.\n\n.\n\n" },
    { "\n\nA ` tick<!--emote:bow-->.\n\n", "\n\nA ` tick[bow].\n\n" },
    { "\n\né<!--mien: happy-->!\r\n\r\n", "\n\né[happy none]!\r\n\r\n" },
  };
  g_autoptr(GRand) rand = g_rand_new_with_seed(13);

  for (int round = 0; round < 100; round++) {
    g_autoptr(GString) reply = g_string_new(NULL);
    g_autoptr(GString) expected = g_string_new(NULL);

    for (int i = 0; i < 30; i++) {
      const char *code = CODE[g_rand_int_range(rand, 0, G_N_ELEMENTS(CODE))];
      const char *const *after = prose[g_rand_int_range(rand, 0, G_N_ELEMENTS(prose))];

      g_string_append_printf(reply, "%s%s", code, after[0]);
      g_string_append_printf(expected, "%s%s", code, after[1]);
    }
    g_strchomp(expected->str);
    assert_cut(reply->str, 0, expected->str);
    assert_cut(reply->str, g_rand_int(rand), expected->str);
  }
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

Test(directives, a_reply_leaves_nothing_for_the_next)
{
  g_autoptr(GString) log = g_string_new(NULL);
  g_autoptr(MienDirectiveFilter) filter = logging_filter(log);

  mien_directive_filter_feed(filter, "<!--mien:happy-->```\n", -1);
  mien_directive_filter_finish(filter);
  mien_directive_filter_feed(filter, "<!--mien:nod-->", -1);
  cr_assert_str_eq(log->str, "[happy none]```\n[neutral nod]");
}

Test(directives, what_is_held_back_has_a_limit)
{
  static const struct {
    const char *start, *filler;
    gsize most_held;
  } cases[] = {
    { "a", "\u3000", 256 + 2 },     { "a `", "b", 0 },
    { "```\n", " \n", 0 },          { "a <!--", "😀", 1 + 4 + 3 },
    { "a <!--", " ", 1 + 1024 },    { "a `<!--mien:x-->", "😀", 1024 + 3 },
    { "a<!--mien:x ", "b ", 1024 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GString) log = g_string_new(NULL);
    g_autoptr(MienDirectiveFilter) filter = logging_filter(log);
    gsize fed = strlen(cases[i].start);
    gsize most_held = 0;

    mien_directive_filter_feed(filter, cases[i].start, -1);
    for (gsize n = 0; n < 3000; n++) {
      mien_directive_filter_feed(filter, cases[i].filler + n % strlen(cases[i].filler), 1);
      fed++;
      most_held = MAX(most_held, fed - log->len);
    }
    cr_assert_leq(most_held, cases[i].most_held, "%s: %zu", cases[i].start, most_held);
    cr_assert_null(strstr(log->str, "mien"));
  }
}

Test(directives, a_long_run_of_spaces_costs_no_directive)
{
  g_autofree char *reply = g_strdup_printf("a%257s<!--emote:bow-->b", "");
  g_autofree char *expected = g_strdup_printf("a%257s[bow]b", "");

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
    "`",       "\n```",
    "\n> ",    "<!--mien:",
    "word",    "                                                           ",
  };
  g_autoptr(GRand) rand = g_rand_new_with_seed(15);

  for (int round = 0; round < 100; round++) {
    g_autoptr(GString) reply = g_string_new(NULL);

    for (int i = 0; i < 200; i++)
      g_string_append(reply, parts[g_rand_int_range(rand, 0, G_N_ELEMENTS(parts))]);

    g_autofree char *whole = filtered(reply->str, 0);
    assert_cut(reply->str, G_MAXUINT32, whole);
    assert_cut(reply->str, g_rand_int(rand), whole);
  }
}

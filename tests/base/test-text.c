#include "base/limit.h"
#include "base/text.h"
#include "support/support.h"

#define RAW(literal) literal, sizeof(literal) - 1

typedef struct {
  const char *data;
  gsize length;
  const char *expected;
} Case;

static char *
decode(const char *data, gsize length, GError **error)
{
  g_autoptr(GBytes) bytes = g_bytes_new(data, length);

  return mien_text_decode(bytes, "a.txt", error);
}

Test(text, every_encoding_and_line_end_gives_plain_utf8)
{
  static const Case cases[] = {
    { RAW(""), "" },
    { RAW("\xef\xbb\xbf"), "" },
    { RAW("\xef\xbb\xbfé"), "é" },
    { RAW("a\r\nb\rc\n\r\r\nd\r"), "a\nb\nc\n\n\nd\n" },
    { RAW("\xff\xfe"), "" },
    { RAW("\xff\xfex\0\r\0\n\0\xe9\0"), "x\né" },
    { RAW("\xfe\xff\0x\xd8\x3d\xde\x00"), "x😀" },
    { RAW("\xff\xfe\0\0x\0\0\0\0\xf6\1\0"), "x😀" },
    { RAW("\0\0\xfe\xff\0\0\0x"), "x" },
    { RAW("a\0\n\0\0"), "a \n  " },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = NULL;

    assert_ok(text = decode(cases[i].data, cases[i].length, &error));
    cr_expect_str_eq(text, cases[i].expected);
  }
}

Test(text, what_is_not_text_is_refused_with_its_place)
{
  static const Case cases[] = {
    { RAW("a\r\né\xe9"), "a.txt:2:2: not UTF-8" },
    { RAW("ab\xc3"), "a.txt:1:3: not UTF-8" },
    { RAW("ab\0c"), "a.txt:1:3: a zero byte" },
    { RAW("\xff\xfex\0\0\0y\0"), "a.txt:1:2: a zero byte" },
    { RAW("{\0}\0"), "a.txt:1:2: a zero byte is not text; UTF-16 needs its byte order mark" },
    { RAW("\0{\0}"), "a.txt:1:1: a zero byte is not text; UTF-16 needs its byte order mark" },
    { RAW("\xff"), "a.txt:1:1: not UTF-8" },
    { RAW("\xff\xfex\0y"), "a.txt: broken UTF-16" },
    { RAW("\xff\xfe\x3d\xd8x\0"), "a.txt: broken UTF-16" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_fails(decode(cases[i].data, cases[i].length, &error), MIEN_ERROR_INVALID_DATA,
                 cases[i].expected);
}

Test(text, a_stream_may_be_cut_anywhere_and_goes_on_after_a_bad_unit)
{
  static const Case cases[] = {
    { RAW("\xef\xbb\xbfx\r\n\r\r\n\xff"), "x\n\n\n\xff" },
    { RAW("\xef\xbb"), "\xef\xbb" },
    { RAW("\xff\xfe\x3d\xd8x\0\r\0\n\0\x3d\xd8\x00\xde"), "\uFFFDx\n😀" },
    { RAW("\xff\xfe\0\0\0\0\0\1x\0\0\0"), "\uFFFDx" },
  };

  for (const Case *next = cases; next < cases + G_N_ELEMENTS(cases); next++) {
    for (gsize cut = 0; cut <= next->length; cut++) {
      g_autoptr(MienDecoder) decoder = mien_decoder_new();
      g_autoptr(GString) head = mien_decoder_feed(decoder, next->data, cut, FALSE);
      g_autoptr(GString) tail =
          mien_decoder_feed(decoder, next->data + cut, next->length - cut, TRUE);

      cr_expect_str_eq(g_string_append(head, tail->str)->str, next->expected);
    }
  }
}

Test(text, text_over_the_limit_is_refused)
{
  g_autoptr(GBytes) bytes =
      g_bytes_new_take(g_malloc0(MIEN_MAX_TEXT_BYTES + 1), MIEN_MAX_TEXT_BYTES + 1);

  assert_fails(mien_text_decode(bytes, "a.txt", &error), MIEN_ERROR_LIMIT,
               "a.txt: over the limit of 32 MiB");
}

#include "base/json-comments.h"
#include "base/json-parse.h"
#include "support/support.h"

static void
assert_carried(const char *old_text, const char *edited_text, const char *expected)
{
  g_autoptr(GBytes) old = support_bytes(old_text);
  g_autoptr(GBytes) edited = support_bytes(edited_text);
  g_autoptr(GBytes) result = mien_json_carry_comments(old, edited);
  g_autofree char *text = g_strndup(g_bytes_get_data(result, NULL), g_bytes_get_size(result));
  g_autoptr(cJSON) before = mien_json_parse(edited, "edited", NULL);
  g_autoptr(cJSON) after = mien_json_parse(result, "result", NULL);

  cr_assert_str_eq(text, expected, "%s", text);
  cr_assert(cJSON_Compare(before, after, TRUE), "%s", text);
}

Test(json_comments, each_stays_beside_its_key_or_item)
{
  assert_carried("// top\r\n{ // open\r\n"
                 "\t/* about\r\n\t   b */\r\n\t\"b\": { \"a\": 1 /* inner */ },\r\n"
                 "\t\"a\": [1, // first\r\n2,],\r\n"
                 "\t// last\r\n}\r\n// end",
                 "{\n  \"a\": [\n    7,\n    8\n  ],\n  \"b\": {\n    \"a\": \"x\"\n  }\n}\n",
                 "// top\n{ // open\n  \"a\": [\n    7, // first\n    8\n  ],\n"
                 "  /* about\n\t   b */\n  \"b\": {\n    \"a\": \"x\" /* inner */\n  }\n"
                 "  // last\n}\n// end\n");
}

Test(json_comments, a_line_comment_never_hides_what_follows)
{
  assert_carried("{\"a\": 1, // one\n\"b\": 2}", "{\"a\":3,\"b\":4}", "{\"a\":3, // one\n\"b\":4}");
}

Test(json_comments, one_whose_value_is_gone_goes_to_the_end)
{
  assert_carried("{\n// why\n\"a\": 1 // how\n}", "{}\n", "{}\n// why\n// how\n");
}

Test(json_comments, a_string_is_no_comment)
{
  assert_carried("{\"a\\\"//\": \"/* x */\"}", "{\"b\": \"//\"}", "{\"b\": \"//\"}");
}

Test(json_comments, a_text_with_its_own_keeps_just_those)
{
  assert_carried("{} // old", "{} // new", "{} // new");
}

#include <string.h>

#include "base/json-parse.h"
#include "support/support.h"

static cJSON *
parse(const char *text, GError **error)
{
  g_autoptr(GBytes) bytes = support_bytes(text);

  return mien_json_parse(bytes, "a.json", error);
}

Test(json_parse, files_as_people_save_them_read_as_clean_ones)
{
  static const struct {
    const char *text, *clean;
  } cases[] = {
    { "\uFEFF1", "1" },
    { " {\"a\": 1}\r\n", "{\"a\":1}" },
    { "// one\r[1, /* two,\n] */ 2] // end", "[1,2]" },
    { "{\"a\": [1, 2,], /* it's \" */ }", "{\"a\":[1,2]}" },
    { "[\"http://a/*b*/\", \",]\", \"\\\"//\"]", "[\"http://a/*b*/\",\",]\",\"\\\"//\"]" },
    { "[\"\\\\u0000\", \"\\\\\"]", "[\"\\\\u0000\",\"\\\\\"]" },
    { "\"\\u00e9\\ud83d\\ude00\"", "\"é😀\"" },
    { "\"a\nb\"", "\"a\\nb\"" },
    { "[01, 1., -.5]", "[1,1,-0.5]" },
    { "{\"a\": 1, \"b\": {\"a\": 2, \"a\": 3}, \"A\": 4, \"a\": 5, \"a\": 6}",
      "{\"b\":{\"a\":3},\"A\":4,\"a\":6}" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(cJSON) root = NULL;

    assert_ok(root = parse(cases[i].text, &error));
    g_autofree char *printed = cJSON_PrintUnformatted(root);
    cr_expect_str_eq(printed, cases[i].clean);
  }
}

Test(json_parse, errors_name_the_file_the_place_and_the_cause)
{
  static const struct {
    const char *text, *message;
  } cases[] = {
    { "", "a.json:1:1: the file is empty" },
    { "// nothing\n", "a.json:2:1: the file is empty" },
    { "{\"a\":1} junk", "a.json:1:9: text after the end" },
    { "{}{}", "a.json:1:3: text after the end" },
    { "[1,\001 2]", "a.json:1:4: a control character" },
    { "\"ab\\u0000cd\"", "a.json:1:4: a string cannot hold \\u0000" },
    { "{\"id\\u0000x\":1}", "a.json:1:5: a string cannot hold" },
    { "\"ab\\uZZZZcd\"", "a.json:1:4: bad escape" },
    { "\"\\u12", "a.json:1:2: bad escape" },
    { "\"C:\\Models\"", "a.json:1:4: bad escape" },
    { "\"\\ud83d\"", "a.json:1:2: not valid JSON" },
    { "\"\xff\"", "a.json:1:2: not UTF-8" },
    { "[\"a\\", "a.json:1:2: this string has no closing quote" },
    { "[\"a\",\n \"b,\n \"c\",\n \"d\"]", "a.json:2:2: this string has no closing quote" },
    { "[1 /* 2", "a.json:1:4: this comment has no end" },
    { "{'a': 1}", "a.json:1:2: JSON needs straight double quotes" },
    { "{“a”: 1}", "a.json:1:2: JSON needs straight double quotes" },
    { "[1, -Infinity]", "a.json:1:6: a number must be finite" },
    { "```json\n{}\n```", "a.json:1:1: a Markdown fence is not JSON" },
    { "{\"a\": [1]", "a.json:1:10: the file ends before" },
    { "/*\n*/ [\"é\" 2]", "a.json:2:9: not valid JSON" },
    { "[,]", "a.json:1:2: not valid JSON" },
    { "[1,,]", "a.json:1:4: not valid JSON" },
    { "[NaN]", "a.json:1:2: a number must be finite" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_fails(parse(cases[i].text, &error), MIEN_ERROR_INVALID_DATA, cases[i].message);
}

Test(json_parse, long_whole_numbers_keep_their_digits_for_printing)
{
  g_autoptr(GBytes) bytes =
      support_bytes("{\"a\": 11111111111111111111, /* 2 */ \"3\": [true, 1e2, "
                    "-9007199254740993], \"a\": 44444444444444444444}");
  g_autoptr(cJSON) root = mien_json_parse_for_printing(bytes);
  g_autofree char *printed = cJSON_PrintUnformatted(root);

  cr_expect_str_eq(printed, "{\"3\":[true,100,-9007199254740993],\"a\":44444444444444444444}");
}

Test(json_parse, a_zero_byte_does_not_hide_what_follows)
{
  g_autoptr(GBytes) bytes = g_bytes_new_static("{}\0junk", 7);

  assert_fails(mien_json_parse(bytes, "a.json", &error), MIEN_ERROR_INVALID_DATA,
               "a.json:1:3: a zero byte");
}

static cJSON *
parse_nested(gsize depth, GError **error)
{
  g_autofree char *text = g_strnfill(2 * depth, ']');

  memset(text, '[', depth);
  return parse(text, error);
}

Test(json_parse, nesting_stops_at_64_levels)
{
  g_autoptr(cJSON) root = NULL;

  assert_ok(root = parse_nested(64, &error));
  assert_fails(parse_nested(65, &error), MIEN_ERROR_LIMIT,
               "a.json:1:65: nested over the limit of 64 levels");
  cr_expect_null(parse_nested(100000, NULL));
}

Test(json_parse, damaged_text_either_parses_or_says_where)
{
  static const char damage[] = "{}[],:\"\\/*\n u0-";
  g_autoptr(GRand) random = g_rand_new_with_seed(1);

  for (int i = 0; i < 3000; i++) {
    char text[] = "{\"a\": [1, -2.5e1, \"\\u00e9\\n\",], /* b */ \"c\": {\"d\": null}} // e";
    g_autoptr(GError) error = NULL;

    for (int j = 0; j < 2; j++)
      text[g_rand_int(random) % (sizeof text - 1)] = damage[g_rand_int(random) % sizeof damage];

    g_autoptr(cJSON) root = parse(text, &error);
    cr_assert(root ? !error : g_str_has_prefix(error->message, "a.json:"), "%s", text);
  }
}

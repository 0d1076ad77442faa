#include "base/json.h"
#include "support/support.h"

typedef struct {
  const char *name;
  double size;
  double at[2];
  gboolean shiny;
  int tone;
  double total_weight;
} Toy;

/* A small format that uses every part of the reader. */
static gboolean
read_toy(const char *text, Toy *toy, GError **error)
{
  g_autoptr(GBytes) bytes = support_bytes(text);
  g_autoptr(MienJsonReader) reader = mien_json_reader_new(bytes, "toy.json");
  MienJson root = mien_json_reader_root(reader);

  *toy = (Toy){ 0 };
  mien_json_check_version(root, 2);
  mien_json_allow_keys(
      root, MIEN_JSON_KEYS("schemaVersion", "name", "size", "at", "shiny", "tone", "parts"));
  toy->name = g_intern_string(mien_json_string(mien_json_get(root, "name"), "toy"));
  toy->size = mien_json_number(mien_json_get(root, "size"), 0, 10, 5);
  toy->shiny = mien_json_boolean(mien_json_get(root, "shiny"), TRUE);
  toy->tone =
      mien_json_choice(mien_json_get(root, "tone"), MIEN_JSON_KEYS("light", "dark"), "tone", 0);
  mien_json_numbers(mien_json_get(root, "at"), -9, 9, toy->at, 2);
  MIEN_JSON_FOREACH (part, mien_json_first_item(mien_json_get(root, "parts")))
    toy->total_weight += mien_json_number(mien_json_require(part, "weight"), 0, 9, 0);
  return mien_json_reader_finish(reader, error);
}

Test(json, values_are_read)
{
  Toy toy;

  assert_ok(read_toy("{\"schemaVersion\": 2, \"name\": \"top\", \"size\": 2.9, \"at\": [1, -2],"
                     " \"shiny\": false, \"tone\": \"DARK\", \"$schema\": 1, \"x-note\": 1,"
                     " \"parts\": [{\"Weight\": 9, \"weight\": 1}, {\"weight\": 2}]}",
                     &toy, &error));
  cr_expect_str_eq(toy.name, "top");
  cr_expect_eq(toy.size, 2.9);
  cr_expect(toy.at[0] == 1 && toy.at[1] == -2);
  cr_expect_not(toy.shiny);
  cr_expect_eq(toy.tone, 1);
  cr_expect_eq(toy.total_weight, 3);
}

Test(json, absent_and_null_values_give_the_fallbacks)
{
  Toy toy;

  assert_ok(read_toy("{\"size\": null, \"parts\": null}", &toy, &error));
  cr_expect_str_eq(toy.name, "toy");
  cr_expect_eq(toy.size, 5);
  cr_expect(toy.shiny);
}

Test(json, errors_name_the_file_the_place_and_the_cause)
{
  static const struct {
    const char *text, *message;
  } cases[] = {
    { "null", "toy.json: the file holds only null" },
    { "[]", "toy.json: expected an object, not a list" },
    { "{", "toy.json:1:2: the file ends" },
    { "{\"size\": \"1\"}", "toy.json: size: expected a number, not a string" },
    { "{\"size\": 3e10}", "size: the value must be from 0 to 10, not 3e+10" },
    { "{\"size\": 1e999}", "size: the value must be a finite number" },
    { "{\"name\": true}", "name: expected a string, not a boolean" },
    { "{\"shiny\": 1}", "shiny: expected true or false, not a number" },
    { "{\"tone\": \"drak\"}", "tone: unknown tone 'drak'; did you mean 'dark'?" },
    { "{\"at\": [1, 2, 3]}", "at: expected a list of 2 numbers" },
    { "{\"at\": [1, null]}", "at[1]: expected a number, not null" },
    { "{\"parts\": {}}", "parts: expected a list, not an object" },
    { "{\"parts\": [{\"weight\": 1}, {}]}", "parts[1]: 'weight' is missing" },
    { "{\"parts\": [{\"weight\": -1}]}", "parts[0].weight: the value must be" },
    { "{\"name\": \"a\", \"name\": 2}", "name: expected a string, not a number" },
    { "{\"Size\": 1}", "unknown key 'Size'; did you mean 'size'?" },
    { "{\"schemaVersion\": 3}", "schemaVersion: version 3 needs a newer Mien" },
    { "{\"schemaVersion\": 1.5}", "schemaVersion: 1.5 is not a version; use 2" },
  };
  Toy toy;

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_fails(read_toy(cases[i].text, &toy, &error), MIEN_ERROR_INVALID_DATA, cases[i].message);
}

Test(json, the_first_error_is_kept_and_later_values_fall_back)
{
  Toy toy;

  assert_fails(read_toy("{\"name\": 1, \"size\": 2, \"shiny\": 3}", &toy, &error),
               MIEN_ERROR_INVALID_DATA, "toy.json: name: ");
  cr_expect_eq(toy.size, 5);
}

static gboolean
finish_with(GQuark domain, int code, GError **error)
{
  g_autoptr(GBytes) bytes = support_bytes("{}");
  g_autoptr(MienJsonReader) reader = mien_json_reader_new(bytes, "toy.json");

  mien_json_take_error(mien_json_get(mien_json_reader_root(reader), "skin"),
                       g_error_new_literal(domain, code, "why"));
  return mien_json_reader_finish(reader, error);
}

Test(json, a_taken_error_becomes_invalid_data_unless_it_is_a_limit)
{
  assert_fails(finish_with(G_FILE_ERROR, G_FILE_ERROR_NOENT, &error), MIEN_ERROR_INVALID_DATA,
               "toy.json: skin: why");
  assert_fails(finish_with(MIEN_ERROR, MIEN_ERROR_LIMIT, &error), MIEN_ERROR_LIMIT,
               "toy.json: skin: why");
}

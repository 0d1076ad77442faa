#include <string.h>

#include "base/limit.h"
#include "bodies/lowpoly/literal.h"
#include "lowpoly/specs.h"

/* PART() gives keys twice on purpose. */
static void
expect_finding(const char *text, const char *expected)
{
  g_autoptr(GRegex) repeats = g_regex_new(".*given twice.*\n", 0, 0, NULL);
  g_autofree char *all = spec_findings(text);
  g_autofree char *findings = g_regex_replace_literal(repeats, all, -1, 0, "", 0, NULL);

  cr_expect(*expected ? strstr(findings, expected) != NULL : !*findings, "wanted '%s', got '%s'",
            expected, findings);
}

static MienLiteral *
parse(const char *text, gsize length)
{
  g_autoptr(GBytes) bytes = g_bytes_new(text, length);
  MienLiteral *top;

  assert_ok(top = mien_literal_parse(bytes, "a.py", &error));
  return top;
}

Test(spec_reader, takes_literals_as_people_write_them)
{
  static const char *const texts[] = {
    "SPEC={'k':[-0.5,'é😀',True]}",
    ("\xef\xbb\xbf# é\r\n'''It's in C:\\Users.\r\n'''\r\nSPEC = \\\r\n{\"k\": (-5e-1, 'é' \"😀\", "
     "True,),}"),
    "SPEC = ({'k': 1,\r 'k': [(-.5), '\\xe9\\U0001f600', True] # last\r})",
    "// JSON\n{\"k\": [-0.5, /* c */ \"\\u00e9\\ud83d\\ude00\", true,], \"n\": null}",
  };

  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_autoptr(MienLiteral) top = parse(texts[i], strlen(texts[i]));
    const MienLiteral *item = mien_literal_get(top, "k")->first;

    cr_assert_eq(item->number, -0.5);
    cr_assert_str_eq(item->next->text, "é😀");
    cr_assert(item->next->next->kind == MIEN_LITERAL_BOOLEAN && item->next->next->number == 1);
  }
}

Test(spec_reader, takes_utf16)
{
  gsize length;
  g_autofree char *text = g_convert("SPEC={\n'k':2}", -1, "UTF-16", "UTF-8", NULL, &length, NULL);
  g_autoptr(MienLiteral) top = parse(text, length);

  cr_assert_eq(mien_literal_get(top, "k")->line, 2);
}

Test(spec_reader, refuses_code_with_its_line)
{
  static const char *const texts[] = {
    "\nimport os\nSPEC = {}",   "SPEC = {\n'a': open('x')}", "SPEC = {\n'a': 1 + 2}",
    "SPEC = {}\nprint(1)",      "SPEC = {\n'a': f'{x}'}",    "SPEC = {\n'a': [x for x in y]}",
    "SPEC = {\n**other}",       "SPEC = {\n'a': true}",      "SPEC = {\n'a': 'open\n}",
    "SPEC = {\n'a': 4 // 2\n}", "SPEC = {\n'a': '\\x00'}",   "SPEC = {\n'a': [1,,]}",
    "SPEC = {\n'a': 0x10}",     "SPEC = {\n'a': [",          "\n",
  };

  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
    expect_finding(texts[i], "error malformed-spec: a.py:2:");
}

Test(spec_reader, a_cut_file_is_an_error)
{
  const char *whole = SPEC_OF(PART("a", "'x-note': '''\\u00e9\\''''"));

  expect_finding(whole, "");
  for (gsize length = 0; whole[length]; length++) {
    g_autofree char *cut = g_strndup(whole, length);

    expect_finding(cut, "error malformed-spec");
  }
}

Test(spec_reader, errors_name_the_part_and_line)
{
  static const char *const cases[][2] = {
    { SPEC_OF(PART("a", "'bone': 'x'")), "unknown-bone: a.py:2: part 'a': bone: there is no bone" },
    { SPEC_OF(PART("a", "'base': 'line(2)'")), "a.py:2: part 'a': base: expected 3 or more" },
    { SPEC_OF(PART("a", "'base': None")), "a.py:2: part 'a': 'base' is missing" },
    { SPEC_OF(PART("a", "'base_radius': 1e999")), "a.py:2: part 'a': base_radius: expected a num" },
    { SPEC_OF(PART("a", "'base_radius': -1")), "part 'a': base_radius: a radius cannot" },
    { SPEC_OF(PART("a", "'offset': [1, 2]")), "part 'a': offset: expected 3 numbers" },
    { SPEC_OF(PART("a", "'offset': [1, 2, 1e30]")), "part 'a': offset: expected a number from" },
    { SPEC_OF(PART("a", "'steps': ['scale: [1, 2]']")), "part 'a': a step in a string takes" },
    { SPEC_OF(PART("a", "'steps': [{'scale': 1e3},\n{'scale': 1e3}]")), "3: part 'a': this step" },
    { SPEC_OF(PART("a", "'thumb': {}")), "a.py:2: part 'a.thumb': 'steps' is missing" },
    { SPEC_OF(PART("a", "'base': 'x(999999999999)'")), "too-many-triangles: a.py:2: part 'a'" },
    { SPEC_OF(PART("a", "'base_radius': 0")), "error empty-mesh" },
    { SPEC_OF(PART("a", "") PART("b", "'base_radius': 0")),
      "warning empty-part: a.py:2: part 'b'" },
    { SPEC_OF(PART("a", "") PART("a", "")), "warning duplicate-part: a.py:2: part 'a'" },
    { SPEC_OF(""), "error empty-mesh" },
    { SPEC_OF("'a': {'mirror': 'b'}"), "invalid-mirror: a.py:2: part 'a': there is no part" },
    { SPEC_OF(PART("a", "") "'b': {'mirror': 'a'},\n'c': {'mirror': 'b'}"),
      "invalid-mirror: a.py:3: part 'c': 'b' is itself a mirror" },
    { "{'parts': {'a': {'steps': [\n{'tilt': NaN}]}}}", "a.py:2: part 'a': tilt: expected a num" },
    { "{'skeleton': []}", "skeleton: there are no bones" },
    { "{'skeleton': [{'bone': 'a', 'head': [1,1,1], 'tail': [1,1,1]}]}",
      "zero-length-bone: a.py:1: bone 'a'" },
    { "{'skeleton': [{'bone': 'a', 'parent': 'a'}]}", "unknown-bone: a.py:1: bone 'a': parent" },
    { "{'skeleton': [{'bone': 'a'},\n{'bone': 'a'}]}", "duplicate-bone: a.py:2: bone 'a'" },
    { "SPEC = []", "expected a dict, not a list" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    expect_finding(cases[i][0], cases[i][1]);
}

Test(spec_reader, reports_every_finding)
{
  const char *text = SPEC_OF(PART("a", "'bone': 'x', 'base': 7") PART("b", "'bone': 'y'"));

  expect_finding(text, "part 'a': bone");
  expect_finding(text, "part 'a': base");
  expect_finding(text, "part 'b': bone");
}

Test(spec_reader, warns_only_of_open_joints_that_differ)
{
#define JOINT(low, high) SPEC_OF(PART("a", low) PART("b", "'bone': 'high', " high))
  const char *warning = "warning seam-mismatch: a.py:2: part 'b': it has 6 vertices at its open "
                        "joint with 'a', which has 4";

  expect_finding(JOINT("'cap_end': False", "'base': 'hexagon'"), warning);
  expect_finding(JOINT("", "'base': 'hexagon', 'cap_start': False"), warning);
  expect_finding(JOINT("'cap_start': False", "'base': 'hexagon', 'cap_end': False"), "");
  expect_finding(JOINT("'cap_end': False", "'cap_start': False"), "");
}

#define TUBE "'base': 'x(3)', 'base_radius': 0.1, 'steps': [{}], "
#define BONE "{'bone': 'low', 'head': [0,0,0], 'tail': [0,0,1]}"
#define WITH_BONES(more) "{'parts': {" PART("a", "") "}, 'skeleton': [" BONE ", " more "]}"
#define BESIDE(more) "{'parts': {" PART("a", "") "}, 'skeleton': [" BONE "], " more "}"

Test(spec_reader, a_misspelt_key_or_name_gets_the_nearest_at_every_level)
{
  static const char *const cases[][2] = {
    { BESIDE("'tri_bugdet': 9"), "warning unknown-key: a.py:1: unknown key 'tri_bugdet'; did" },
    { "{'character': " BESIDE("'nmae': 'a'") "}", "did you mean 'name'?" },
    { BESIDE("'texturing': {'use_normal_map': True}"), "did you mean 'use_normal_maps'?" },
    { WITH_BONES("{'bone': 'b', 'miror': 'low'}"), "bone 'b': unknown key 'miror'; did you mean" },
    { WITH_BONES("{'bone': 'b', 'mirror': 'lwo'}"), "called 'lwo'; did you mean 'low'?" },
    { SPEC_OF(PART("a", "'offest': [1, 0, 0]")), "a.py:2: part 'a': unknown key 'offest'; did" },
    { SPEC_OF(PART("a", "'colour': 'red'")), "unknown key 'colour'; use 'bone', " },
    { SPEC_OF(PART("a", "'steps': [\n{'scael': 2}]")), "3: part 'a': unknown key 'scael'; did" },
    { SPEC_OF(PART("a", "'steps': ['extrdue: 1']")), "did you mean 'extrude'?" },
    { SPEC_OF(PART("a", "'instances': [{'postion': [1, 0, 0]}]")), "did you mean 'position'?" },
    { SPEC_OF(PART("a", "'thumb': {" TUBE "'cap_edn': 0}")), "'a.thumb': unknown key 'cap_edn'" },
    { SPEC_OF(PART("arm", "") "'b': {'mirror': 'amr'}"), "did you mean 'arm'?" },
    { SPEC_OF(PART("a", "'x-colour': 'red', '$comment': 1")), "" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    expect_finding(cases[i][0], cases[i][1]);
}

Test(spec_reader, a_key_that_is_not_read_is_a_warning)
{
  static const char *const cases[][2] = {
    { BESIDE("'texturing': {'regions': {}}"), "warning unread-key: a.py:1: 'regions' is not read" },
    { BESIDE("'texturing': {'uv_mode': 'smart_project'}"), "'uv_mode' is not read" },
    { BESIDE("'texturing': 'flat'"), "'texturing' is not read" },
    { BESIDE("'name': 7"), "'name' is not read" },
    { "{'tri_budget': 9, 'character': " BESIDE("") "}", "'tri_budget' is not read" },
    { WITH_BONES("{'bone': 'b', 'mirror': 'low', 'parent': 'low'}"), "'parent' is not read" },
    { WITH_BONES("{'bone': 'b', 'mirror': 'low', 'parent': None}"), "" },
    { SPEC_OF(PART("a", "") "'b': {'mirror': 'a', 'cap_end': 0}"), "'cap_end' is not read" },
    { SPEC_OF(PART("a", "'instances': [{}], 'offset': [1, 0, 0]")), "'offset' is not read" },
  };
  g_autofree char *repeated = spec_findings(SPEC_OF(PART("a", "'base_radius': 1")));

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    expect_finding(cases[i][0], cases[i][1]);
  cr_expect_not_null(
      strstr(repeated, "unread-key: a.py:2: part 'a': 'base_radius' is given twice"));
}

static char *
write_chain(guint bones)
{
  GString *text = g_string_new("{'parts': {" PART("a", "'bone': '0'") "}, 'skeleton': [");

  for (guint i = 0; i < bones; i++)
    g_string_append_printf(text, "{'bone': '%u', 'head': [0,0,0], 'tail': [0,0,1]},", i);
  return g_string_free(g_string_append(text, "]}"), FALSE);
}

Test(spec_reader, has_limits)
{
  g_autofree char *most = write_chain(256);
  g_autofree char *too_many = write_chain(257);
  g_autofree char *brackets = g_strnfill(64, '[');
  g_autofree char *deep = g_strconcat("{'a': ", brackets, NULL);
  g_autofree char *large = g_strnfill(MIEN_MAX_SPEC_BYTES + 1, ' ');

  expect_finding(most, "");
  expect_finding(too_many, "too-many-bones: a.py:1: bone '256'");
  expect_finding(deep, "64 levels");
  expect_finding(large, "error oversized-asset");
}

#include "face/look.h"
#include "support/support.h"

static void
assert_reads_as(const char *typed, const char *expected)
{
  g_autoptr(MienLook) look = NULL;

  assert_ok(look = mien_look_new_from_string(typed, NULL, &error));

  g_autofree char *text = mien_look_to_string(look);
  cr_assert_str_eq(text, expected, "'%s' became '%s'", typed, text);
}

static void
assert_round_trip(const MienLook *look)
{
  g_autofree char *text = mien_look_to_string(look);
  g_autoptr(MienLook) loaded = NULL;

  cr_assert(g_utf8_validate(text, -1, NULL) && !strchr(text, '\n'), "%s", text);
  assert_ok(loaded = mien_look_new_from_string(text, NULL, &error));
  cr_assert(mien_look_equal(loaded, look), "%s", text);
  assert_reads_as(text, text);
}

Test(look_text, it_holds_only_what_was_chosen)
{
  assert_reads_as("", "");
  assert_reads_as("key=agent-42", "key=agent-42");
  assert_reads_as("preset=ember variant=dot", "preset=ember variant=dot");
  assert_reads_as("shape=mochi outfit=false", "shape=mochi outfit=false");
}

Test(look_text, it_reads_what_people_type)
{
  static const char *const cases[][2] = {
    { " Color = RED ,SHAPE=Cat;\n", "shape=cat color=red" },
    { "eyeStyle=owl,rest_mouth=cat, outfit=Yes", "eye-style=owl rest-mouth=cat outfit=true" },
    { "color=rgb(51 102 153) face=line", "color=#336699 face=line" },
    { "color=#f00, #00f, face=line",
      "color=\"linear-gradient(180deg, #ff0000, #0000ff)\" face=line" },
    { "key='Ada \\ \"L\"'", "key=\"Ada \\\\ \\\"L\\\"\"" },
    { "key=O'Neil", "key=\"O'Neil\"" },
    { "key=a=b", "key=\"a=b\"" },
    { "key=''", "key=\"\"" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_reads_as(cases[i][0], cases[i][1]);
}

Test(look_text, an_error_names_the_slip)
{
  static const char *const cases[][2] = {
    { "shap=cat", "did you mean 'shape'" },
    { "shape=catt", "did you mean 'cat'" },
    { "key=Ada Lovelace", "'Lovelace' is not TRAIT=VALUE" },
    { "shape: cat", "'shape:' is not TRAIT=VALUE" },
    { "=cat", "'=cat' is not TRAIT=VALUE" },
    { "key= shape=cat", "key has no value" },
    { "shape=", "shape has no value" },
    { "key=\"ada\\\"", "key has no closing quote" },
    { "key=\"ada\\", "key has no closing quote" },
    { "shape=cat Shape=fox", "shape is given twice" },
    { "key=\xff", "not UTF-8" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GError) error = NULL;

    cr_assert_null(mien_look_new_from_string(cases[i][0], NULL, &error), "%s", cases[i][0]);
    cr_assert_not_null(strstr(error->message, cases[i][1]), "%s", error->message);
  }
}

static const char *
pick(GRand *rand, const char *const *names)
{
  return names[g_rand_int_range(rand, 0, (int)g_strv_length((char **)names))];
}

static char *
random_text(GRand *rand)
{
  static const char *const pieces[] = { "a",    "7",  " ",      "\"",  "'",  "\\", "=",
                                        ",",    ";",  "(",      ")",   "\n", "\t", "\001",
                                        "\177", "小", "shape=", "cat", NULL };
  GString *text = g_string_new(NULL);

  for (int length = g_rand_int_range(rand, 0, 8); length > 0; length--)
    g_string_append(text, pick(rand, pieces));
  return g_string_free(text, FALSE);
}

static char *
random_value(GRand *rand, MienTrait trait)
{
  static const char *const colors[] = { "red", "#12345680", "teal,navy", NULL };
  static const char *const others[] = { "true", "false",       "8",    "33",
                                        "1.1",  "0.987654321", "teal", NULL };
  const MienTraitInfo *info = &mien_traits[trait];

  if (trait == MIEN_TRAIT_KEY)
    return random_text(rand);
  if (trait == MIEN_TRAIT_SHAPE || trait == MIEN_TRAIT_PRESET) {
    g_auto(GStrv) names =
        support_list(trait == MIEN_TRAIT_SHAPE ? MIEN_KIND_SHAPE : MIEN_KIND_PRESET);

    return g_strdup(pick(rand, (const char *const *)names));
  }
  if (info->table)
    return g_strdup(pick(rand, mien_table_names(info->table)));
  if (info->choices)
    return g_strdup(pick(rand, info->choices));
  return g_strdup(pick(rand, trait == MIEN_TRAIT_COLOR ? colors : others));
}

static MienLook *
random_look(GRand *rand, guint uses[MIEN_TRAIT_COUNT])
{
  MienLook *look = mien_look_new(NULL);

  for (MienTrait trait = 0; trait < MIEN_TRAIT_COUNT; trait++) {
    g_autofree char *value = random_value(rand, trait);

    if (g_rand_boolean(rand) && mien_look_set_text(look, trait, value, NULL))
      uses[trait]++;
  }
  return look;
}

Test(look_text, any_look_comes_back)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(17);
  guint uses[MIEN_TRAIT_COUNT] = { 0 };

  for (int i = 0; i < 500; i++) {
    g_autoptr(MienLook) look = random_look(rand, uses);
    g_autoptr(MienLook) base = random_look(rand, uses);

    assert_round_trip(look);
    mien_look_inherit(look, base);
    assert_round_trip(look);
  }
  for (MienTrait trait = 0; trait < MIEN_TRAIT_COUNT; trait++)
    cr_assert_gt(uses[trait], 0, "%s was never set", mien_traits[trait].option.name);
}

Test(look_text, a_rosters_choice_comes_back)
{
  g_autoptr(MienLook) look = mien_look_new_for_key("agent-42", NULL);

  mien_look_repick(look, NULL, 0, 1);

  g_autofree char *text = mien_look_to_string(look);
  cr_assert_str_eq(text, "key=agent-42 shape=mochi color=red");
}

Test(look_text, any_text_is_a_look_or_an_error)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(17);

  for (int i = 0; i < 2000; i++) {
    g_autofree char *tail = random_text(rand);
    g_autofree char *text = g_strconcat("key=", tail, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(MienLook) look = mien_look_new_from_string(text, NULL, &error);

    cr_assert(!look != !error, "%s", text);
    if (look)
      assert_round_trip(look);
  }
}

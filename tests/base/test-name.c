#include "base/name.h"
#include "support/support.h"

static const char *const STATES[] = { "idle", "thinking", "tool-use", "cat", "car", NULL };

Test(name, matching_ignores_case_separators_and_outer_spaces)
{
  static const struct {
    const char *a, *b;
    gboolean equal;
  } cases[] = {
    { "tool-use", "TOOL_USE", TRUE },  { "tool-use", " toolUse\t", TRUE },
    { "café", "CAFÉ", TRUE },          { "café", "cafe\u0301", TRUE },
    { "tool-use", "tool use", FALSE }, { "cat", "cats", FALSE },
    { "café", "cafe", FALSE },         { "cat", "", FALSE },
    { "cat", "cat\xff", FALSE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    cr_expect_eq(mien_name_equal(cases[i].a, cases[i].b), cases[i].equal, "%s", cases[i].b);
    cr_expect_eq(mien_name_equal(cases[i].b, cases[i].a), cases[i].equal, "%s", cases[i].b);
  }
}

static char *
random_name(GRand *random)
{
  static const char *const pieces[] = { "a", "A", "-", "_", " ", "é", "É" };
  GString *name = g_string_new(NULL);

  for (int i = g_rand_int_range(random, 0, 5); i > 0; i--)
    g_string_append(name, pieces[g_rand_int(random) % G_N_ELEMENTS(pieces)]);
  return g_string_free(name, FALSE);
}

Test(name, names_are_equal_exactly_when_their_folds_are)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(1);

  for (int i = 0; i < 5000; i++) {
    g_autofree char *a = random_name(random);
    g_autofree char *b = random_name(random);
    g_autofree char *folded_a = mien_name_fold(a);
    g_autofree char *folded_b = mien_name_fold(b);

    if (mien_name_equal(a, b) != g_str_equal(folded_a, folded_b))
      cr_assert_fail("'%s' and '%s'", a, b);
  }
}

Test(name, a_name_is_found_by_its_index)
{
  cr_expect_eq(mien_name_find(STATES, "Tool_Use", "state", NULL), 2);
  cr_expect_eq(mien_name_index(STATES, "tool"), -1);
}

Test(name, a_miss_offers_the_nearest_names_or_else_all)
{
  static const struct {
    const char *name, *message;
  } cases[] = {
    { "idel", "unknown state 'idel'; did you mean 'idle'?" },
    { "think", "did you mean 'thinking'?" },
    { "TOOLUES", "did you mean 'tool-use'?" },
    { "cab", "did you mean 'cat' or 'car'?" },
    { "thnik", "did you mean 'thinking'?" },
    { "dale", "use 'idle'" },
    { "ink", "use 'idle'" },
    { "c", "use 'idle'" },
    { "zzzzzz", "use 'idle', 'thinking', 'tool-use', 'cat' or 'car'" },
    { "", "unknown state ''; use 'idle'" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_fails(mien_name_find(STATES, cases[i].name, "state", &error) >= 0,
                 MIEN_ERROR_UNKNOWN_NAME, cases[i].message);
}

Test(name, a_long_list_offers_no_far_name)
{
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

  for (int i = 0; i < 30; i++)
    g_strv_builder_add(builder, (char[]){ 'n', (char)('0' + i / 10), (char)('0' + i % 10), 0 });

  g_auto(GStrv) list = g_strv_builder_end(builder);
  const char *const *names = (const char *const *)list;
  assert_fails(mien_name_find(names, "wolf", "shape", &error) >= 0, MIEN_ERROR_UNKNOWN_NAME,
               "unknown shape 'wolf'; 'mien list shapes' lists them");
  assert_fails(mien_name_find(names, "wolf", "part", &error) >= 0, MIEN_ERROR_UNKNOWN_NAME,
               "'n22', 'n23' or one of 6 more");
}

Test(name, any_text_gives_a_name_or_nothing)
{
  static const char *const cases[][2] = {
    { "owl (1)", "owl 1" },
    { "_é - copy!", "é - copy" },
    { "a_b", "a_b" },
    { "(…)", "" },
  };
  g_autofree char *long_text = g_strnfill(100, 'a');
  g_autofree char *longest = mien_name_from_text(long_text);

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *name = mien_name_from_text(cases[i][0]);

    cr_expect_str_eq(name, cases[i][1]);
  }
  assert_ok(mien_name_check(longest, &error));
}

Test(name, a_very_long_name_is_near_to_nothing)
{
  g_autofree char *name = g_strnfill(1000, 'z');

  assert_fails(mien_name_find(STATES, name, "state", &error) >= 0, MIEN_ERROR_UNKNOWN_NAME,
               "zzz...'; use 'idle'");
}

Test(name, a_miss_in_an_empty_list_says_so)
{
  assert_fails(mien_name_find((const char *[]){ NULL }, "a", "preset", &error) >= 0,
               MIEN_ERROR_UNKNOWN_NAME, "unknown preset 'a'; there are none");
}

Test(name, a_users_name_is_letters_and_digits_within_the_limit)
{
  static const char *const refused[] = { "", " a", "a ", "-a", "../a", "a\nb", "<b>", "a\xff" };
  g_autofree char *too_long = g_strnfill(65, 'a');

  assert_ok(mien_name_check("My cat_2-猫", &error));
  assert_ok(mien_name_check(too_long + 1, &error));
  assert_fails(mien_name_check(too_long, &error), MIEN_ERROR_LIMIT, "limit of 64 bytes");
  for (gsize i = 0; i < G_N_ELEMENTS(refused); i++)
    assert_fails(mien_name_check(refused[i], &error), MIEN_ERROR_INVALID_VALUE, "is not a name");
}

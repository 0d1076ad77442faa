#include <math.h>

#include "support/support.h"

static void
assert_traits(const MienLook *look, const char *expected)
{
  g_autofree char *traits = g_strjoin(" ", mien_look_get_shape(look), mien_look_get_color(look),
                                      mien_look_get_nose(look), NULL);

  cr_assert_str_eq(traits, expected);
}

Test(look, keys_keep_their_looks)
{
  static const char *const vectors[][2] = {
    { "agent-42", "pebble brown hook" }, { "agent-43", "hex magenta bow" },
    { "", "apple pink slant" },          { "小明", "onigiri brown bow" },
    { "🤖", "acorn yellow bow" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(vectors); i++) {
    g_autoptr(MienLook) look = mien_look_new_for_key(vectors[i][0], NULL);

    assert_traits(look, vectors[i][1]);
  }
}

/* Pearson's statistic must be within five standard deviations of its mean. */
static void
assert_even(GHashTable *counts, guint kinds, guint total)
{
  g_autoptr(GList) values = g_hash_table_get_values(counts);
  double expected = (double)total / kinds;
  double statistic = 0;

  cr_assert_eq(g_hash_table_size(counts), kinds);
  for (GList *value = values; value; value = value->next)
    statistic += pow(GPOINTER_TO_UINT(value->data) - expected, 2) / expected;
  cr_assert_lt(statistic, kinds - 1 + 5 * sqrt(2.0 * (kinds - 1)));
}

static void
tally(GHashTable *counts, const char *name)
{
  guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, name));

  g_hash_table_insert(counts, g_strdup(name), GUINT_TO_POINTER(count + 1));
}

Test(look, a_hundred_thousand_similar_keys_spread_evenly)
{
  const guint total = 100000;
  const guint kinds[] = { 41, 11, 6, 41 * 11 };
  GHashTable *counts[G_N_ELEMENTS(kinds)];

  for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++)
    counts[i] = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

  for (guint number = 0; number < total; number++) {
    g_autofree char *key = g_strdup_printf("agent-%u", number);
    g_autoptr(MienLook) look = mien_look_new_for_key(key, NULL);
    g_autofree char *pair = g_strconcat(mien_look_get_shape(look), mien_look_get_color(look), NULL);

    tally(counts[0], mien_look_get_shape(look));
    tally(counts[1], mien_look_get_color(look));
    tally(counts[2], mien_look_get_nose(look));
    tally(counts[3], pair);
  }
  cr_assert(!g_hash_table_contains(counts[0], "bob") && !g_hash_table_contains(counts[1], "black"));

  for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
    assert_even(counts[i], kinds[i], total);
    g_hash_table_unref(counts[i]);
  }
}

Test(look, the_default_is_a_cute_blue_mochi)
{
  g_autoptr(MienLook) look = mien_look_new(NULL);

  assert_traits(look, "mochi blue slant");
  cr_assert_str_eq(mien_look_get_face(look), "cute");
  cr_assert_str_eq(mien_look_get_series(look), "vector");
  cr_assert_str_eq(mien_look_get_variant(look), "solid");
  cr_assert_eq(mien_look_get_line_weight(look), 1);
  cr_assert(!mien_look_get_key(look) && !mien_look_get_preset(look) &&
            !mien_look_get_face_color(look));
}

Test(look, a_value_beats_a_preset_which_beats_the_key_in_any_order)
{
  g_autoptr(MienLook) look = support_look("color=cyan preset=soot key=agent-42");
  g_autoptr(MienLook) reversed = support_look("key=agent-42 preset=soot color=cyan");

  assert_traits(look, "cat cyan bow");
  cr_assert(mien_look_equal(look, reversed));
  assert_ok(mien_look_set_color(look, NULL, &error));
  assert_traits(look, "cat black bow");
  assert_ok(mien_look_set_preset(look, NULL, &error));
  assert_traits(look, "pebble brown hook");
}

Test(look, names_match_loosely_and_come_back_canonical)
{
  g_autoptr(MienLook) look = mien_look_new(NULL);

  assert_ok(mien_look_set_shape(look, " Twin-Buns ", &error));
  assert_ok(mien_look_set_color(look, "VIOLET", &error));
  assert_ok(mien_look_set_nose(look, "None", &error));
  assert_traits(look, "twinbuns violet none");
}

Test(look, a_bad_value_is_named_and_changes_nothing)
{
  g_autoptr(MienLook) look = support_look("key=a preset=fern shape=cat line-weight=1.1");
  g_autoptr(MienLook) before = mien_look_copy(look);
  g_autofree char *long_key = g_strnfill(4097, 'k');

  assert_fails(mien_look_set_shape(look, "mochy", &error), MIEN_ERROR_UNKNOWN_NAME, "'mochi'");
  assert_fails(mien_look_set_color(look, "bleu", &error), MIEN_ERROR_UNKNOWN_NAME, "'blue'");
  assert_fails(mien_look_set_face(look, "lines", &error), MIEN_ERROR_UNKNOWN_NAME, "'line'");
  assert_fails(mien_look_set_nose(look, "non", &error), MIEN_ERROR_UNKNOWN_NAME, "'none'");
  assert_fails(mien_look_set_preset(look, "fren", &error), MIEN_ERROR_UNKNOWN_NAME, "'fern'");
  assert_fails(mien_look_set_variant(look, "x", &error), MIEN_ERROR_UNKNOWN_NAME, "'glass'");
  assert_fails(mien_look_set_face_color(look, "red,blue", &error), MIEN_ERROR_INVALID_VALUE,
               "not a gradient");
  assert_fails(mien_look_set_line_weight(look, NAN, &error), MIEN_ERROR_INVALID_VALUE, "NaN");
  assert_fails(mien_look_set_key(look, long_key, &error), MIEN_ERROR_LIMIT, "4 KiB");
  assert_fails(mien_look_set_key(look, "caf\xe9", &error), MIEN_ERROR_INVALID_VALUE, "UTF-8");
  cr_assert(mien_look_equal(look, before));
  cr_assert_str_eq(mien_look_get_preset(look), "fern");
}

Test(look, the_line_weight_is_clamped)
{
  g_autoptr(MienLook) look = support_look("preset=quill line-weight=9");

  cr_assert_eq(mien_look_get_line_weight(look), 1.25);
  assert_ok(mien_look_set_line_weight(look, -1, &error));
  cr_assert_eq(mien_look_get_line_weight(look), 0.8);
  mien_look_unset_line_weight(look);
  cr_assert_eq(mien_look_get_line_weight(look), 0.9);
}

Test(look, any_one_trait_makes_two_looks_unequal)
{
  static const char *const changes[] = { "key=",           "shape=cat",       "color=red",
                                         "face=line",      "nose=bow",        "variant=glass",
                                         "face-color=red", "line-weight=1.1", "eye-style=owl",
                                         "rest-mouth=cat", "outfit=true",     "accessory=beanie",
                                         "coat=spots",     "acting=quiet",    "badge=never" };
  g_autoptr(MienLook) plain = support_look("shape=mochi color=blue nose=slant");

  for (gsize i = 0; i < G_N_ELEMENTS(changes); i++) {
    g_autofree char *words = g_strconcat("shape=mochi color=blue nose=slant ", changes[i], NULL);
    g_autoptr(MienLook) look = support_look(words);

    cr_expect_not(mien_look_equal(plain, look), "%s", changes[i]);
  }
}

Test(look, a_setter_can_take_the_look_s_own_string)
{
  g_autoptr(MienLook) look = support_look("key=agent-42 preset=fern color=#123456");

  assert_ok(mien_look_set_key(look, mien_look_get_key(look), &error));
  assert_ok(mien_look_set_preset(look, mien_look_get_preset(look), &error));
  assert_ok(mien_look_set_color(look, mien_look_get_color(look), &error));
  assert_traits(look, "sprout #123456 curve");
  cr_assert_str_eq(mien_look_get_key(look), "agent-42");
}

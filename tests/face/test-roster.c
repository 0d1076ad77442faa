#include "support/support.h"

static char *
pair_of(MienLook *owned)
{
  g_autoptr(MienLook) look = owned;

  return g_strjoin(" ", mien_look_get_shape(look), mien_look_get_color(look), NULL);
}

static char **
make_keys(guint count)
{
  char **keys = g_new0(char *, count + 1);

  for (guint i = 0; i < count; i++)
    keys[i] = g_strdup_printf("agent-%u", i);
  return keys;
}

static MienRoster *
roster_of(char **keys)
{
  MienRoster *roster = mien_roster_new();

  assert_ok(mien_roster_set_keys(roster, (const char *const *)keys, &error));
  return roster;
}

Test(roster, only_later_twins_change_and_all_are_distinct)
{
  g_auto(GStrv) keys = make_keys(451);
  g_autoptr(MienRoster) roster = roster_of(keys);
  g_autoptr(GHashTable) own_pairs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GHashTable) given_pairs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

  for (char **key = keys; *key; key++) {
    char *own = pair_of(mien_look_new_for_key(*key, NULL));
    char *given = pair_of(mien_roster_dup_look(roster, *key));
    gboolean is_kept = g_str_equal(own, given);

    cr_assert_eq(g_hash_table_add(own_pairs, own), is_kept, "%s", *key);
    cr_assert(g_hash_table_add(given_pairs, given), "%s is a twin", *key);
  }
  cr_assert_lt(g_hash_table_size(own_pairs), 451, "these keys have no twins to test with");
}

Test(roster, a_look_stays_when_others_leave)
{
  g_auto(GStrv) keys = make_keys(200);
  g_autoptr(MienRoster) whole = roster_of(keys);
  g_autoptr(MienRoster) shrunk = roster_of(keys);

  cr_assert(mien_roster_remove(shrunk, keys[0]));
  cr_assert_not(mien_roster_remove(shrunk, "never a member"));
  assert_ok(mien_roster_set_keys(shrunk, (const char *const *)keys + 100, &error));
  assert_ok(mien_roster_add(shrunk, "newcomer", &error));

  cr_assert_null(mien_roster_dup_look(shrunk, keys[99]));
  for (char **key = keys + 100; *key; key++) {
    g_autoptr(MienLook) before = mien_roster_dup_look(whole, *key);
    g_autoptr(MienLook) after = mien_roster_dup_look(shrunk, *key);

    cr_assert(mien_look_equal(before, after), "%s", *key);
  }
}

Test(roster, a_larger_team_shares_the_looks_evenly)
{
  g_auto(GStrv) keys = make_keys(3 * 451);
  g_autoptr(MienRoster) roster = roster_of(keys);
  g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

  for (char **key = keys; *key; key++) {
    char *pair = pair_of(mien_roster_dup_look(roster, *key));
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, pair)) + 1;

    g_hash_table_insert(counts, pair, GUINT_TO_POINTER(count));
    cr_assert_leq(count, 3);
  }
}

Test(roster, a_bad_key_changes_nothing)
{
  g_autoptr(MienRoster) roster = mien_roster_new();
  g_autoptr(MienLook) look = NULL;

  assert_ok(mien_roster_add(roster, "agent-42", &error));
  assert_fails(mien_roster_set_keys(roster, (const char *[]){ "a", "\xff", NULL }, &error),
               MIEN_ERROR_INVALID_VALUE, "UTF-8");
  cr_assert_null(mien_roster_dup_look(roster, "a"));
  cr_assert_not_null(look = mien_roster_dup_look(roster, "agent-42"));
}

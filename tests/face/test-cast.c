#include <math.h>

#include "support/support.h"

#define KEY_COUNT 3000
#define BRAND "{'shapes': ['fox', 'bot', 'drop', 'cat'], 'colors': ['#0f766e', 'orange']}"

/* The text has single quotes for double ones. */
static gboolean
load(MienCatalog *catalog, const char *text, GError **error)
{
  g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
  g_autoptr(GBytes) bytes = support_bytes(json);

  return mien_catalog_load_cast_bytes(catalog, bytes, error);
}

static MienCatalog *
catalog_with(const char *text)
{
  MienCatalog *catalog = mien_catalog_new();

  assert_ok(load(catalog, text, &error));
  return catalog;
}

/* The first shapes, and as many grays. */
static MienCatalog *
catalog_of_size(guint shapes, guint colors)
{
  g_auto(GStrv) names = support_list(MIEN_KIND_SHAPE);
  g_autoptr(GString) text = g_string_new("{'shapes': [");

  for (guint i = 0; i < shapes; i++)
    g_string_append_printf(text, "'%s',", names[i]);
  g_string_append(text, "], 'colors': [");
  for (guint i = 0; i < colors; i++)
    g_string_append_printf(text, "'#%06x',", i * 0x010101);
  return catalog_with(g_string_append(text, "]}")->str);
}

static MienLook *
look_of(MienCatalog *catalog, guint agent)
{
  g_autofree char *key = g_strdup_printf("agent-%u", agent);
  MienLook *look = mien_look_new(catalog);

  mien_look_set_key(look, key, NULL);
  return look;
}

static char *
pair_of(const MienLook *look)
{
  return g_strjoin(" ", mien_look_get_shape(look), mien_look_get_color(look), NULL);
}

static GHashTable *
tally_new(void)
{
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

/* Returns the new count. */
static guint
tally_pair(GHashTable *tally, const MienLook *look)
{
  char *pair = pair_of(look);
  guint count = GPOINTER_TO_UINT(g_hash_table_lookup(tally, pair)) + 1;

  g_hash_table_insert(tally, pair, GUINT_TO_POINTER(count));
  return count;
}

/* Within four standard deviations. */
static void
assert_one_in(guint count, guint choices)
{
  double expected = (double)KEY_COUNT / choices;

  cr_assert_lt(fabs(count - expected), 4 * sqrt(expected * (1 - 1.0 / choices)),
               "%u keys are not one in %u", count, choices);
}

Test(cast, keys_spread_evenly_over_the_pairs)
{
  g_autoptr(MienCatalog) catalog = catalog_of_size(6, 6);
  g_autoptr(GHashTable) tally = tally_new();

  for (guint i = 0; i < KEY_COUNT; i++) {
    g_autoptr(MienLook) look = look_of(catalog, i);

    tally_pair(tally, look);
  }

  g_autoptr(GList) counts = g_hash_table_get_values(tally);
  cr_assert_eq(g_hash_table_size(tally), 36);
  for (const GList *count = counts; count; count = count->next)
    assert_one_in(GPOINTER_TO_UINT(count->data), 36);
}

static void
assert_takes_its_share(MienCatalog *before, MienCatalog *after, const char *trait, MienKind kind)
{
  g_auto(GStrv) pool = mien_catalog_list_cast(after, kind);
  guint size = g_strv_length(pool);
  guint changed = 0;

  for (guint i = 0; i < KEY_COUNT; i++) {
    g_autoptr(MienLook) old = look_of(before, i);
    g_autoptr(MienLook) look = look_of(after, i);

    if (g_str_equal(mien_look_get_trait(look, trait), pool[size - 1])) {
      changed++;
      mien_look_set_trait(old, trait, pool[size - 1], NULL);
    }
    if (!g_str_equal(mien_look_get_shape(old), mien_look_get_shape(look)) ||
        !g_str_equal(mien_look_get_color(old), mien_look_get_color(look)))
      cr_assert_fail("agent-%u has moved between old entries", i);
  }
  assert_one_in(changed, size);
}

Test(cast, a_new_entry_takes_its_share_and_moves_no_other_key)
{
  for (guint size = 1; size < 32; size *= 3) {
    g_autoptr(MienCatalog) before = catalog_of_size(size, size);
    g_autoptr(MienCatalog) with_shape = catalog_of_size(size + 1, size);
    g_autoptr(MienCatalog) with_color = catalog_of_size(size, size + 1);

    assert_takes_its_share(before, with_shape, "shape", MIEN_KIND_SHAPE);
    assert_takes_its_share(before, with_color, "color", MIEN_KIND_COLOR);
  }
}

/* Adds the key, and returns its look. */
static MienLook *
join(MienRoster *roster, guint agent)
{
  g_autofree char *key = g_strdup_printf("agent-%u", agent);

  mien_roster_add(roster, key, NULL);
  return mien_roster_dup_look(roster, key);
}

Test(cast, order_and_spelling_change_nothing)
{
  g_autoptr(MienCatalog) one = catalog_with(BRAND);
  g_autoptr(MienCatalog) other = catalog_with(
      "{'colors': [' Orange', 'rgb(15 118 110)'], 'shapes': ['CAT', 'drop', 'fox', 'b-o-t']}");
  g_autoptr(MienRoster) one_roster = mien_roster_new_for_catalog(one);
  g_autoptr(MienRoster) other_roster = mien_roster_new_for_catalog(other);

  for (guint i = 0; i < 50; i++) {
    g_autoptr(MienLook) a = look_of(one, i);
    g_autoptr(MienLook) b = look_of(other, i);
    g_autoptr(MienLook) member_a = join(one_roster, i);
    g_autoptr(MienLook) member_b = join(other_roster, i);

    cr_assert(mien_look_equal(a, b) && mien_look_equal(member_a, member_b), "agent-%u", i);
  }
}

Test(cast, what_it_leaves_out_stays_as_the_key_had_it)
{
  g_autoptr(MienCatalog) shapes = catalog_with("{'shapes': ['bob']}");
  g_autoptr(MienCatalog) colors = catalog_with("{'colors': ['black']}");
  g_autoptr(MienLook) keyless = mien_look_new(shapes);

  for (guint i = 0; i < 50; i++) {
    g_autoptr(MienLook) plain = look_of(NULL, i);
    g_autoptr(MienLook) shaped = look_of(shapes, i);
    g_autoptr(MienLook) colored = look_of(colors, i);

    mien_look_set_shape(plain, "bob", NULL);
    cr_assert(mien_look_equal(plain, shaped));
    mien_look_set_shape(plain, NULL, NULL);
    mien_look_set_color(plain, "black", NULL);
    cr_assert(mien_look_equal(plain, colored));
  }
  cr_assert_str_eq(mien_look_get_shape(keyless), "mochi");
}

Test(cast, a_look_keeps_its_cast_until_its_catalog_is_set)
{
  g_autoptr(MienCatalog) catalog = catalog_with("{'shapes': ['fox']}");
  g_autoptr(MienLook) look = look_of(catalog, 42);

  assert_ok(load(catalog, "{'shapes': ['bot']}", &error));
  cr_assert_str_eq(mien_look_get_shape(look), "fox");
  mien_look_set_catalog(look, catalog);
  cr_assert_str_eq(mien_look_get_shape(look), "bot");
  assert_ok(mien_look_set_shape(look, "cat", &error));
  cr_assert_str_eq(mien_look_get_shape(look), "cat");
  assert_ok(mien_look_set_shape(look, NULL, &error));
  g_object_set(catalog, "cast", NULL, NULL);
  mien_look_set_catalog(look, catalog);
  cr_assert_str_eq(mien_look_get_shape(look), "pebble");
}

Test(cast, a_text_brings_the_look_back_with_the_cast_or_without)
{
  g_autoptr(MienCatalog) catalog = catalog_with(BRAND);
  g_autoptr(MienRoster) roster = mien_roster_new_for_catalog(catalog);

  for (guint i = 0; i < 100; i++) {
    g_autoptr(MienLook) look = i % 2 ? join(roster, i) : look_of(catalog, i);

    mien_look_set_trait(look, "outfit", "true", NULL);

    g_autofree char *text = mien_look_to_string(look);
    g_autoptr(MienLook) with = mien_look_new_from_string(text, catalog, NULL);
    g_autoptr(MienLook) without = mien_look_new_from_string(text, NULL, NULL);
    cr_assert(mien_look_equal(look, with) && mien_look_equal(look, without), "%s", text);
  }
}

Test(cast, a_roster_uses_every_pair_before_any_twice)
{
  static const guint sizes[][2] = { { 1, 1 }, { 1, 5 }, { 4, 4 }, { 6, 4 }, { 3, 10 }, { 7, 5 } };

  for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
    g_autoptr(MienCatalog) catalog = catalog_of_size(sizes[i][0], sizes[i][1]);
    g_autoptr(MienRoster) roster = mien_roster_new_for_catalog(catalog);
    g_autoptr(GHashTable) tally = tally_new();
    guint pairs = sizes[i][0] * sizes[i][1];

    for (guint agent = 0; agent < 3 * pairs; agent++) {
      g_autoptr(MienLook) look = join(roster, agent);

      cr_assert_eq(tally_pair(tally, look), agent / pairs + 1);
    }
    cr_assert_eq(g_hash_table_size(tally), pairs);
  }
}

Test(cast, a_roster_of_one_shape_gets_every_color)
{
  g_autoptr(MienCatalog) catalog = catalog_of_size(4, 6);

  /* One is in the cast, and the other is not. */
  for (const char *const *shape = (const char *const[]){ "blob", "fox", NULL }; *shape; shape++) {
    g_autoptr(MienRoster) roster = mien_roster_new_for_catalog(catalog);
    g_autoptr(GHashTable) tally = tally_new();

    for (guint agent = 0; agent < 6; agent++) {
      g_autoptr(MienLook) own = look_of(catalog, agent);

      mien_look_set_shape(own, *shape, NULL);
      mien_roster_add_look(roster, own);

      g_autoptr(MienLook) given = join(roster, agent);
      mien_look_set_shape(given, *shape, NULL);
      cr_assert_eq(tally_pair(tally, given), 1);
    }
  }
}

Test(cast, an_outfit_suits_what_was_dealt)
{
  g_autoptr(MienCatalog) sprouts = catalog_with("{'shapes': ['sprout']}");
  g_autoptr(MienCatalog) coffee = catalog_with("{'shapes': ['drop'], 'colors': ['#6f4e37']}");
  g_autoptr(MienCatalog) amber = catalog_with("{'shapes': ['drop'], 'colors': ['#f59e0b']}");
  g_autoptr(GHashTable) suiting = tally_new();
  g_autoptr(MienLook) brown = look_of(coffee, 0);
  g_autoptr(MienLook) bright = look_of(amber, 0);

  cr_assert_str_eq(mien_look_get_trait(brown, "coat"), "icing");
  cr_assert_str_eq(mien_look_get_trait(bright, "coat"), "none");
  for (guint i = 0; i < 600; i++) {
    g_autoptr(MienLook) look = look_of(i < 400 ? NULL : sprouts, i);

    mien_look_set_trait(look, "outfit", "true", NULL);
    if (i < 400) {
      mien_look_set_shape(look, "sprout", NULL);
      g_hash_table_add(suiting, g_strdup(mien_look_get_trait(look, "accessory")));
    } else {
      cr_assert(g_hash_table_contains(suiting, mien_look_get_trait(look, "accessory")));
    }
  }
}

Test(cast, a_shape_file_lasts_through_presets_and_inheritance)
{
  g_autoptr(MienCatalog) catalog = mien_catalog_new();
  g_autofree char *path = support_source_path("tests/fixtures/brand.json");
  g_autoptr(MienLook) base = support_look("shape=pig face=line");
  g_autoptr(MienLook) named = mien_look_new(catalog);
  g_autoptr(MienLook) look = NULL;

  assert_ok(mien_catalog_load_cast(catalog, path, &error));
  for (guint i = 0; !look || !g_str_equal(mien_look_get_shape(look), "kite"); i++) {
    cr_assert_lt(i, 100);
    mien_look_free(look);
    look = look_of(catalog, i);
  }
  assert_ok(mien_catalog_add_preset(catalog, "ours", look, &error));
  assert_ok(mien_look_set_preset(named, "ours", &error));
  cr_assert_str_eq(mien_look_get_shape(named), "kite");
  mien_look_inherit(look, base);
  cr_assert_str_eq(mien_look_get_shape(look), "kite");
  assert_ok(mien_look_set_shape(named, "kite", &error));
}

Test(cast, a_broken_one_changes_nothing)
{
  static const char *const cases[][2] = {
    { "{}", "needs 'shapes', 'colors' or both" },
    { "{'shapes': [], 'colors': ['red']}", "shapes: the list is empty" },
    { "{'shapes': 'cat'}", "expected a list" },
    { "{'shapes': [3]}", "shapes[0]: expected a string" },
    { "{'shapes': ['cat', 'kat']}", "shapes[1]: unknown shape" },
    { "{'shapes': ['fox', 'cat', 'Cat']}", "'cat' is in the cast already, as shapes[1]" },
    { "{'colors': ['#f00', 'rgb(255 0 0)']}", "'#ff0000' is in the cast already, as colors[0]" },
    { "{'colors': ['#12']}", "colors[0]" },
    { "{'colours': ['red']}", "did you mean 'colors'" },
    { "{'shapes': ['kite.json']}", "a cast from memory has no folder" },
    { "{'presets': {}}", "this is a file of presets, not a cast" },
  };
  g_autoptr(MienCatalog) catalog = catalog_with("{'shapes': ['bot']}");

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_fails(load(catalog, cases[i][0], &error), MIEN_ERROR_INVALID_DATA, cases[i][1]);

  g_autoptr(MienLook) look = look_of(catalog, 0);
  cr_assert_str_eq(mien_look_get_shape(look), "bot");
}

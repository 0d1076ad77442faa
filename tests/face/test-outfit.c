/* What a key deals beside its shape, color and nose, and where that goes. */
#include "face/inks.h"
#include "face/look.h"
#include "support/support.h"

#define TEAM 12
#define SEED 15

static void
assert_trait(const MienLook *look, const char *name, const char *expected)
{
  cr_assert_str_eq(mien_look_get_trait(look, name), expected, "%s is %s, not %s", name,
                   mien_look_get_trait(look, name), expected);
}

static MienLook *
dress(const MienLook *look)
{
  MienLook *dressed = mien_look_copy(look);

  assert_ok(mien_look_set_trait(dressed, "outfit", "true", &error));
  return dressed;
}

static MienLook *
numbered_look(guint number)
{
  g_autofree char *key = g_strdup_printf("agent-%u", number);

  return mien_look_new_for_key(key, NULL);
}

/* The first one from a number on that has both an accessory and a coat. */
static MienLook *
find_dressed(guint number)
{
  for (;; number++) {
    g_autoptr(MienLook) plain = numbered_look(number);
    g_autoptr(MienLook) look = dress(plain);

    if (mien_look_accessory(look) && mien_look_coat(look))
      return g_steal_pointer(&look);
  }
}

Test(outfit, keys_keep_their_eye_styles_and_mouths)
{
  static const char *const vectors[][3] = {
    { "agent-42", "button", "wide" },
    { "agent-43", "button", "cat" },
    { "", "sly", "tiny" },
    { "小明", "button", "cat" },
    { "🤖", "round", "tiny" },
    { "a", "lash", "tiny" },
    { "b", "owl", "cat" },
    { "agent-4", "tall", "smile" },
    { "agent-27", "mellow", "smirk" },
    { "agent-16", "square", "tooth" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(vectors); i++) {
    g_autoptr(MienLook) look = mien_look_new_for_key(vectors[i][0], NULL);

    assert_trait(look, "eye-style", vectors[i][1]);
    assert_trait(look, "rest-mouth", vectors[i][2]);
  }
}

Test(outfit, keys_keep_their_accessories_and_coats)
{
  static const char *const vectors[][2] = {
    { "bandana", "spots" },  { "tophat", "none" }, { "cowboy", "tabby" },
    { "goggles", "none" },   { "none", "icing" },  { "bowtie", "freckles" },
    { "antennae", "spots" },
  };

  for (guint number = 0; number < G_N_ELEMENTS(vectors); number++) {
    g_autoptr(MienLook) plain = numbered_look(number);
    g_autoptr(MienLook) look = dress(plain);

    assert_trait(look, "accessory", vectors[number][0]);
    assert_trait(look, "coat", vectors[number][1]);
  }
}

/* What suits a shape follows from the art, so a redrawn shape or hat could move keys. Mend the art
 * or the rule then, and never this sum. */
Test(outfit, every_pool_is_frozen)
{
  static const char *const dealt[] = { "shape",      "color",     "nose", "eye-style",
                                       "rest-mouth", "accessory", "coat" };
  g_autoptr(GString) looks = g_string_new(NULL);

  for (guint number = 0; number < 20000; number++) {
    g_autoptr(MienLook) plain = numbered_look(number);
    g_autoptr(MienLook) look = dress(plain);

    for (gsize i = 0; i < G_N_ELEMENTS(dealt); i++)
      g_string_append_printf(looks, "%s ", mien_look_get_trait(look, dealt[i]));
    if (mien_look_accessory(look))
      g_string_append_printf(looks, "%08x",
                             mien_color_pack(mien_inks_new(look, MIEN_THEME_LIGHT, FALSE).trim));
    g_string_append_c(looks, '\n');
  }

  g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, looks->str, -1);
  cr_assert_str_eq(sum, "94db4b6589e544c30a21d4167c665a6590747c537afe51b5762920c03bdc768c");
}

Test(outfit, adds_an_accessory_and_a_coat_and_changes_nothing_else)
{
  static const char *const kept[] = { "shape", "color", "nose", "eye-style", "rest-mouth" };

  for (guint number = 0; number < 5000; number++) {
    g_autoptr(MienLook) plain = numbered_look(number);
    g_autoptr(MienLook) dressed = dress(plain);

    for (gsize i = 0; i < G_N_ELEMENTS(kept); i++)
      assert_trait(dressed, kept[i], mien_look_get_trait(plain, kept[i]));
    assert_trait(plain, "accessory", "none");
    if (mien_look_coat(plain)) {
      assert_trait(plain, "color", "brown");
      assert_trait(plain, "coat", "icing");
    }
  }
}

Test(outfit, is_a_switch)
{
  static const char *const spellings[][2] = { { "TRUE", "true" }, { "False", "false" },
                                              { "yes", "true" },  { "no", "false" },
                                              { "1", "true" },    { "0", "false" } };
  g_autoptr(MienLook) look = mien_look_new(NULL);

  assert_trait(look, "outfit", "false");
  for (gsize i = 0; i < G_N_ELEMENTS(spellings); i++) {
    assert_ok(mien_look_set_trait(look, "outfit", spellings[i][0], &error));
    assert_trait(look, "outfit", spellings[i][1]);
  }
  assert_fails(mien_look_set_trait(look, "outfit", "hat", &error), MIEN_ERROR_INVALID_VALUE,
               "true or false");
}

/* How many of some random keys have each look. The nose and an accessory's colors are left out,
 * since they are easy to miss. */
static GHashTable *
count_looks(guint total, const char *outfit)
{
  GHashTable *counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GRand) rand = g_rand_new_with_seed(SEED);
  g_autoptr(MienLook) look = mien_look_new(NULL);

  assert_ok(mien_look_set_trait(look, "outfit", outfit, &error));
  for (guint i = 0; i < total; i++) {
    g_autofree char *key = g_strdup_printf("%08x-%u", g_rand_int(rand), i);
    GString *text = g_string_new(NULL);

    mien_look_set_key(look, key, NULL);
    for (MienTrait trait = 0; trait < MIEN_TRAIT_COUNT; trait++) {
      if (mien_traits[trait].dealt != MIEN_DEALT_NEVER && trait != MIEN_TRAIT_NOSE)
        g_string_append_c(g_string_append(text, mien_look_text(look, trait)), ' ');
    }

    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, text->str));
    g_hash_table_insert(counts, g_string_free(text, FALSE), GUINT_TO_POINTER(count + 1));
  }
  return counts;
}

/* The share of all the teams among many keys that have twins. */
static double
chance_of_twins(const char *outfit)
{
  const guint total = 100000;
  g_autoptr(GHashTable) counts = count_looks(total, outfit);
  g_autoptr(GList) values = g_hash_table_get_values(counts);
  double twinless[TEAM + 1] = { 1 }; /* the teams of each size, among the looks so far */
  double teams = 1;

  for (const GList *value = values; value; value = value->next) {
    for (int size = TEAM; size > 0; size--)
      twinless[size] += twinless[size - 1] * GPOINTER_TO_UINT(value->data);
  }
  for (guint i = 0; i < TEAM; i++)
    teams *= (double)(total - i) / (i + 1);
  return 1 - twinless[TEAM] / teams;
}

static void
assert_twins_under(const char *outfit, double most)
{
  g_autoptr(GHashTable) looks = count_looks(5000, outfit);
  double chance = chance_of_twins(outfit);

  cr_log_info("outfit %s: %.4f%% of teams have twins, and 5,000 keys have %u looks", outfit,
              100 * chance, g_hash_table_size(looks));
  cr_assert_lt(chance, most);
}

Test(outfit, twins_are_rare_in_a_team)
{
  assert_twins_under("false", 0.0035);
  assert_twins_under("true", 0.002);
}

Test(outfit, a_preset_keeps_what_a_key_dealt)
{
  static const char *const dealt[] = { "eye-style", "rest-mouth", "accessory", "coat" };
  g_autoptr(MienCatalog) catalog = mien_catalog_new();
  g_autoptr(MienLook) model = find_dressed(0);
  g_autoptr(MienLook) look = mien_look_new(catalog);

  assert_ok(mien_catalog_add_preset(catalog, "model", model, &error));
  assert_ok(mien_look_set_preset(look, "model", &error));
  assert_ok(mien_look_set_key(look, "another", &error));
  for (gsize i = 0; i < G_N_ELEMENTS(dealt); i++)
    assert_trait(look, dealt[i], mien_look_get_trait(model, dealt[i]));
}

Test(outfit, an_heir_s_own_key_deals_its_outfit)
{
  g_autoptr(MienLook) base = find_dressed(1000);
  g_autoptr(MienLook) keyless = mien_look_new(NULL);

  mien_look_inherit(keyless, base);
  cr_assert(mien_look_equal(keyless, base));
  for (guint number = 0; number < 50; number++) {
    g_autoptr(MienLook) heir = numbered_look(number);
    g_autoptr(MienLook) expected = dress(heir);

    mien_look_inherit(heir, base);
    cr_assert(mien_look_equal(heir, expected), "%u", number);
  }
}

Test(outfit, a_roster_takes_away_nothing_but_a_hat)
{
  g_autoptr(MienRoster) roster = mien_roster_new();

  for (guint number = 0; number < 400; number++) {
    g_autoptr(MienLook) plain = numbered_look(number);
    g_autoptr(MienLook) own = dress(plain);

    mien_roster_add_look(roster, own);

    g_autoptr(MienLook) member = mien_roster_dup_look(roster, mien_look_get_key(own));
    g_autoptr(MienLook) dressed = dress(member);
    const MienArt *accessory = mien_look_accessory(own);

    assert_trait(member, "eye-style", mien_look_get_trait(own, "eye-style"));
    assert_trait(member, "rest-mouth", mien_look_get_trait(own, "rest-mouth"));
    cr_assert(mien_look_accessory(dressed) == accessory ||
              mien_art_uses(accessory, MIEN_ANCHOR_CROWN) ||
              mien_art_uses(accessory, MIEN_ANCHOR_FOREHEAD));
  }
}

Test(outfit, a_built_in_preset_has_its_own_features_and_wears_nothing)
{
  g_auto(GStrv) names = support_list(MIEN_KIND_PRESET);

  for (char **name = names; *name; name++) {
    g_autoptr(MienLook) look = mien_look_new_for_key("agent-42", NULL);

    assert_ok(mien_look_set_preset(look, *name, &error));
    cr_assert(mien_look_chosen(look, MIEN_TRAIT_EYE_STYLE) &&
                  mien_look_chosen(look, MIEN_TRAIT_REST_MOUTH),
              "%s", *name);
    cr_assert(!mien_look_accessory(look) && !mien_look_coat(look), "%s", *name);
  }
}

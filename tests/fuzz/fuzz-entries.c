/* Users' own families, eye styles, art, badges and states. */
#include "show.h"

#define MOST_SHOWN 2

static const char *const VARIANTS[] = { "solid", "crisp", "outline", "plain" };

/* The last of a kind are the file's own, if it has any. */
static const char *
name_from_end(char **names, guint count)
{
  return names[g_strv_length(names) - 1 - count];
}

static void
show_round(MienCatalog *catalog, guint round, const char *variant)
{
  static const struct {
    const char *trait;
    MienKind kind;
  } traits[] = { { "face", MIEN_KIND_FACE },
                 { "eye-style", MIEN_KIND_EYE_STYLE },
                 { "accessory", MIEN_KIND_ACCESSORY },
                 { "coat", MIEN_KIND_COAT } };
  g_autoptr(MienLook) look = mien_look_new(catalog);
  g_auto(GStrv) states = mien_catalog_list(catalog, MIEN_KIND_STATE);

  for (gsize i = 0; i < G_N_ELEMENTS(traits); i++) {
    g_auto(GStrv) names = mien_catalog_list(catalog, traits[i].kind);

    g_assert_true(mien_look_set_trait(look, traits[i].trait, name_from_end(names, round), NULL));
  }
  g_assert_true(mien_look_set_variant(look, variant, NULL));
  g_assert_true(mien_look_set_trait(look, "acting", round ? "quiet" : "full", NULL));
  g_assert_true(mien_look_set_trait(look, "badge", "always", NULL));

  g_autoptr(MienCharacter) character = mien_character_new(look);
  g_assert_true(mien_character_set_state(character, name_from_end(states, round), NULL));
  show_still(character);
  show_character(character);
}

static gboolean
run(GBytes *input)
{
  g_autoptr(MienCatalog) catalog = mien_catalog_new();
  GError *error = NULL;

  if (!fuzz_check_outcome(mien_catalog_load_bytes(catalog, input, &error), &error))
    return FALSE;
  for (guint round = 0; round < MOST_SHOWN; round++)
    show_round(catalog, round,
               VARIANTS[(g_bytes_get_size(input) + round) % G_N_ELEMENTS(VARIANTS)]);
  return TRUE;
}

const FuzzTarget fuzz_entries = {
  .name = "entries",
  .run = run,
  .seeds = FUZZ_SEEDS(FUZZ_FIXTURES "entries/*.json", SOURCE_ROOT "/tests/compat/v1/entries.json",
                      SOURCE_ROOT "/faces/styles.json", SOURCE_ROOT "/faces/coats.json"),
};

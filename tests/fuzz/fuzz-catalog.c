/* The JSON that describes marks: shapes, presets, casts, HUDs and scripts, and their colors. */
#include "animation/script.h"
#include "show.h"

#define MOST_SHOWN 4

static gboolean
run_presets(GBytes *input, MienCatalog *catalog)
{
  GError *error = NULL;
  g_auto(GStrv) built_in = mien_catalog_list(catalog, MIEN_KIND_PRESET);

  if (!fuzz_check_outcome(mien_catalog_load_presets_bytes(catalog, input, &error), &error))
    return FALSE;

  g_auto(GStrv) names = mien_catalog_list(catalog, MIEN_KIND_PRESET);
  for (guint i = 0, shown = 0; names[i] && shown < MOST_SHOWN; i++) {
    if (g_strv_contains((const char *const *)built_in, names[i]))
      continue;

    g_autoptr(MienLook) look = mien_look_new(catalog);
    g_assert_true(mien_look_set_preset(look, names[i], NULL));

    g_autoptr(MienCharacter) character = mien_character_new(look);
    show_still(character);
    shown++;
  }
  return TRUE;
}

static gboolean
run_cast(GBytes *input, MienCatalog *catalog)
{
  static const char *const keys[] = { "ada", "bob", "cy", NULL };
  GError *error = NULL;

  if (!fuzz_check_outcome(mien_catalog_load_cast_bytes(catalog, input, &error), &error))
    return FALSE;

  g_autoptr(MienRoster) roster = mien_roster_new_for_catalog(catalog);
  g_assert_true(mien_roster_set_keys(roster, keys, NULL));

  g_autoptr(MienLook) look = mien_roster_dup_look(roster, "cy");
  g_autoptr(MienCharacter) character = mien_character_new(look);
  show_still(character);
  return TRUE;
}

static gboolean
run_hud(GBytes *input)
{
  GError *error = NULL;
  g_autofree char *text = fuzz_dup_text(input);
  g_autoptr(MienHud) hud = mien_hud_new_from_json(text, &error);

  if (!fuzz_check_outcome(hud != NULL, &error))
    return FALSE;

  g_autoptr(MienCharacter) character = mien_character_new(NULL);
  g_assert_true(mien_character_set_hud(character, hud, NULL));
  g_free(mien_hud_dup_caption(hud));
  g_free(mien_character_to_text(character));
  show_still(character);
  show_character(character);
  return TRUE;
}

static gboolean
run_script(GBytes *input)
{
  GError *error = NULL;
  g_autoptr(MienCharacter) start = mien_character_new(NULL);
  g_autoptr(MienScript) script = mien_script_read(input, "input", start, &error);

  if (!fuzz_check_outcome(script != NULL, &error))
    return FALSE;
  for (guint i = 0; i < MIN(script->count, MOST_SHOWN); i++) {
    g_free(mien_character_to_text(script->steps[i].model));
    show_still(script->steps[i].model);
  }
  return TRUE;
}

static gboolean
run(GBytes *input)
{
  g_autoptr(MienCatalog) catalog = mien_catalog_new();

  return show_shape(input, catalog) || run_presets(input, catalog) || run_cast(input, catalog) ||
         run_hud(input) || run_script(input);
}

const FuzzTarget fuzz_catalog = {
  .name = "catalog",
  .run = run,
  .seeds = FUZZ_SEEDS(FUZZ_FIXTURES "*.json", FUZZ_PACKAGES "wick/avatar/lantern.json",
                      SOURCE_ROOT "/shapes/c*.json"),
};

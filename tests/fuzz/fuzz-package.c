/* The JSON of packages and packs. The input stands in for one file of a sound folder. */
#include "package/package.h"
#include "scratch.h"
#include "show.h"

static void
lay_out_folders(void)
{
  scratch_copy(FUZZ_PACKAGES "wick", "package");
  scratch_copy(FUZZ_PACKAGES "quill/voice", "package/voice");
  scratch_copy(FUZZ_MODELS "doll", "package/doll");
  scratch_copy(FUZZ_FIXTURES "specs/everything.spec.py", "package/everything.spec.py");
  scratch_copy(FUZZ_PACKAGES "quill/character.json", "voiced/character.json");
  scratch_copy(FUZZ_FIXTURES "packages/missing-transcript/voice", "voiced/voice");
  scratch_copy(FUZZ_FIXTURES "packs/polite", "listed");
  scratch_copy(FUZZ_FIXTURES "packs/polite", "described");
  scratch_copy(FUZZ_MODELS "doll/m1.motion3.json", "described/upper_idle.motion3.json");
}

static void
perform(MienCharacter *character)
{
  g_free(mien_character_dup_capabilities(character));
  g_free(mien_character_dup_prompt(character));
  g_free(mien_character_dup_tool_schema(character));
  show_still(character);
  mien_character_advance(character, 0);
  mien_character_set_state(character, "success", NULL);
  mien_character_set_emotion(character, "concerned", NULL);
  mien_character_play_gesture(character, "celebrate", 0, NULL);
  mien_character_play_emote(character, "salute", 0, NULL);
  mien_character_set_speech_level(character, 0.5, NULL);
  show_character(character);
}

static gboolean
run_package(const char *folder)
{
  g_autofree char *path = scratch_locate(folder);
  g_autoptr(MienPackage) package = mien_package_read(path, NULL);
  GError *error = NULL;

  fuzz_check_findings(package->findings);
  if (!mien_findings_check(package->findings, NULL))
    return FALSE;

  g_autoptr(MienCharacter) character = mien_character_new(NULL);
  g_free(mien_package_dup_record(package));
  if (fuzz_check_outcome(mien_character_set_package(character, package, &error), &error))
    perform(character);
  return TRUE;
}

static gboolean
run_pack(const char *folder)
{
  g_autofree char *path = scratch_locate(folder);
  GError *error = NULL;
  g_autoptr(MienPack) pack = mien_pack_new_from_path(path, &error);

  if (!fuzz_check_outcome(pack != NULL, &error))
    return FALSE;

  g_autoptr(MienCharacter) character = mien_character_new(NULL);
  mien_character_add_pack(character, pack);
  perform(character);
  return TRUE;
}

static gboolean
run(GBytes *input)
{
  static gboolean is_laid_out;

  if (!is_laid_out)
    lay_out_folders();
  is_laid_out = TRUE;

  if (fuzz_mentions(input, "\"avatar\"")) {
    scratch_write("package/character.json", input);
    return run_package("package");
  }
  if (fuzz_mentions(input, "\"kind\"")) {
    scratch_write("described/pack.json", input);
    return run_pack("described");
  }
  if (fuzz_mentions(input, "\"emotion\"")) {
    scratch_write("listed/emotes.json", input);
    return run_pack("listed");
  }
  scratch_write("voiced/voice/voice.json", input);
  scratch_write("voiced/persona/default.json", input);
  return run_package("voiced");
}

const FuzzTarget fuzz_package = {
  .name = "package",
  .run = run,
  .seeds = FUZZ_SEEDS(
      FUZZ_PACKAGES "*/character.json", FUZZ_PACKAGES "quill/*/*.json",
      FUZZ_FIXTURES "packages/*/character.json", FUZZ_FIXTURES "packages/*/voice/voice.json",
      FUZZ_FIXTURES "packs/polite/emotes.json", SOURCE_ROOT "/faces/packs/*/pack.json"),
};

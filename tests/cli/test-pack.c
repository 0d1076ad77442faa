#include <string.h>

#include "cli/shell.h"

SHELL_SUITE(pack);

Test(pack, list_prints_a_line_for_each_pack)
{
  assert_prints(
      "mien pack list $FIXTURES/packs/polite",
      "{\"id\":\"polite\",\"kind\":\"emotion\",\"extends\":null,\"emotes\":["
      "{\"name\":\"curtsy\",\"animation\":\"deepBow2\",\"emotion\":\"grateful\",\"found\":true},"
      "{\"name\":\"salute\",\"animation\":\"salute\",\"emotion\":\"proud\",\"found\":true}],"
      "\"flavors\":[\"lean\"],\"warnings\":[]}\n");
  assert_prints("mien pack list perky mellow | cut -d, -f1",
                "{\"id\":\"perky\"\n{\"id\":\"mellow\"\n");
  assert_refused("mien pack list nowhere", 1, "nowhere");
  assert_refused("mien pack list", 2, "folder");
  assert_refused("mien pack convert here", 2, "-o");
}

Test(pack, a_folder_beats_a_built_in_name)
{
  shell_run("cp -r $FIXTURES/packs/polite perky");
  assert_prints("mien pack list perky | cut -d, -f2", "\"kind\":\"emotion\"\n");
}

Test(pack, an_emote_of_a_pack_is_drawn)
{
  g_autoptr(MienImage) plain = render("--pack $FIXTURES/packs/polite");
  g_autoptr(MienImage) bowing = render("--pack $FIXTURES/packs/polite --emote curtsy");

  cr_assert_not(support_images_match(plain, bowing, 8));
  assert_refused("mien render --emote curtsy -o a.png", 1, "curtsy");
}

Test(pack, one_for_another_personality_is_skipped_with_a_warning)
{
  shell_run("cp -r $FIXTURES/packs/polite more");
  write_text("more/pack.json", "{\"extends\":\"perky\"}");

  g_auto(ShellResult) skipped = shell_try("mien prompt --pack mellow --pack more");
  g_autofree char *used = shell_read("mien prompt --pack more --pack perky");

  cr_assert_eq(skipped.status, 0);
  assert_contains(skipped.errors, "'more' is skipped: it extends 'perky'");
  cr_assert_null(strstr(skipped.output, "curtsy"));
  assert_contains(used, "curtsy");
}

Test(pack, a_prompt_offers_only_what_a_directive_can_play)
{
  shell_run("cp -r $FIXTURES/packs/polite odd");
  write_text("odd/emotes.json",
             "[{\"name\":\"zorp\"},{\"name\":\"two words\",\"animation\":\"salute\"},"
             "{\"name\":\"salute\"}]");
  assert_prints("mien prompt --schema --pack odd 2>/dev/null | grep -oE 'zorp|two words|salute'",
                "salute\n");
}

#ifdef HAVE_ASSIMP

static const cJSON *
find_segments(const cJSON *motion, const char *id)
{
  const cJSON *curve;

  cJSON_ArrayForEach (curve, cJSON_GetObjectItem(motion, "Curves")) {
    if (g_str_equal(json_text(curve, "Id"), id))
      return cJSON_GetObjectItem(curve, "Segments");
  }
  cr_assert_fail("no curve for %s", id);
  return NULL;
}

/* Every segment is a line: its type, a time and a value. */
static double
value_at(const cJSON *segments, double time)
{
  const cJSON *from = segments->child;

  while (from->next->next && from->next->next->next->valuedouble < time)
    from = from->next->next->next;
  cr_assert_not_null(from->next->next);

  const cJSON *to = from->next->next->next;
  return from->next->valuedouble + (to->next->valuedouble - from->next->valuedouble) *
                                       (time - from->valuedouble) /
                                       (to->valuedouble - from->valuedouble);
}

/* Row N is the dance of fixtures/fbx/make.py at N + 1 seconds, when no other parameter moves. */
static void
assert_dance(const char *path)
{
  static const struct {
    const char *id;
    double rest, peak, tolerance;
  } moves[] = {
    { "ParamAngleX", 0, 20, 0.2 },    { "ParamAngleY", 0, -15, 0.2 },
    { "ParamAngleZ", 0, 10, 0.2 },    { "ParamBodyAngleX", 0, -8, 0.1 },
    { "ParamBodyAngleY", 0, 6, 0.1 }, { "ParamBodyAngleZ", 0, -10, 0.1 },
    { "ParamArmL", 0.5, 1, 0.01 },    { "ParamArmR", 0.5, 0, 0.01 },
  };
  g_autoptr(cJSON) motion = read_json(path);

  for (guint i = 0; i < G_N_ELEMENTS(moves); i++) {
    const cJSON *segments = find_segments(motion, moves[i].id);

    cr_assert_leq(cJSON_GetArraySize(segments), 2 + 3 * 12, "%s is not thinned", moves[i].id);
    for (guint second = 1; second <= 9; second++) {
      double value = value_at(segments, second);

      cr_assert_float_eq(value, second == i + 1 ? moves[i].peak : moves[i].rest, moves[i].tolerance,
                         "%s: %s is %g at %u s", path, moves[i].id, value, second);
    }
  }
}

Test(pack, convert_carries_known_rotations_from_each_kind_of_rig)
{
  shell_run("cp -r $FIXTURES/fbx in");
  write_text("in/emotes.json", "[{\"name\":\"vrm\"}]");
  assert_refused("mien pack list in", 1, "run: mien pack convert 'in' -o 'in'");

  g_auto(ShellResult) result = shell_try("mien pack convert in -o out");
  cr_assert_eq(result.status, 0, "%s", result.errors);
  assert_contains(result.errors, "upper_mixamo.fbx: the motion of 'mixamorig:Hips' is not carried");
  assert_contains(result.errors, "ParamBodyAngleZ reaches 25 degrees, and is held at 10");
  assert_dance("out/upper_mixamo.motion3.json");
  assert_dance("out/upper_vrm.motion3.json");
  assert_dance("out/upper_blender.motion3.json");
  assert_prints("mien pack list out | grep -o '\"found\":true'", "\"found\":true\n");
}

Test(pack, convert_writes_nothing_if_a_clip_is_broken)
{
  shell_run("cp -r $FIXTURES/fbx in && head -c 3000 in/upper_vrm.fbx >in/upper_zoo.fbx");

  g_auto(ShellResult) result = shell_try("mien pack convert in -o out");
  cr_assert_eq(result.status, 1);
  assert_contains(result.errors, "upper_zoo.fbx: cannot be read as FBX");
  cr_assert_not(g_file_test("out", G_FILE_TEST_EXISTS));
  assert_refused("mien pack convert $FIXTURES/packs/polite -o out", 1, "no .fbx files");
}

#endif

Test(pack, convert_says_what_the_build_lacks)
{
  shell_run("cp \"$(command -v mien)\" alone");
  assert_refused("./alone pack convert $FIXTURES/fbx -o out", 1, "-Dassimp=enabled");
}

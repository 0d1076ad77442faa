/* Files as people type them read as clean ones do, or say what is amiss. */
#include "cli/shell.h"

SHELL_SUITE(spellings);

#define SAVED "\"$FIXTURES\"/../compat/v1/"

/* Runs a line before and after a file of the copied folder is edited. */
static void
assert_same(const char *line, const char *file, const char *edit)
{
  g_autofree char *before = shell_read("%s", line);

  shell_run("cp %s old; sed -i '%s' %s; ! cmp -s old %s", file, edit, file, file);
  assert_prints(line, before);
}

static void
assert_warns(const char *line, const char *file, const char *edit, const char *warning)
{
  g_autofree char *output = shell_read("sed -i '%s' %s; %s", edit, file, line);

  assert_contains(output, warning);
}

Test(spellings, a_name_in_any_case_or_width)
{
  const char *line = "mien validate mark; mien resolve --character mark state.idle 2>&1";

  shell_run("cp -r " SAVED "mark .");
  assert_same(line, "mark/character.json", "s/\"Rest\"/\" rest \"/");
  assert_same(line, "mark/character.json", "s/\"weighted\"/\"ｗｅｉｇｈｔｅｄ\"/");
}

Test(spellings, a_slip_in_a_key_of_a_package_is_a_warning)
{
  static const char *const keys[][2] = {
    { "name", "Name" },  { "gain", "gian" },        { "attackMs", "attack_ms" },
    { "index", "indx" }, { "gestures", "gesture" }, { "offsetX", "offsetx" },
  };

  shell_run("cp -r " SAVED "mark " SAVED "live2d .");
  for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
    g_autofree char *edit = g_strdup_printf("s/\"%s\"/\"%s\"/", keys[i][0], keys[i][1]);
    g_autofree char *warning =
        g_strdup_printf("key '%s'; did you mean '%s'?", keys[i][1], keys[i][0]);

    assert_warns("mien validate mark live2d", "*/character.json", edit, warning);
  }
}

Test(spellings, a_slip_in_a_voice_a_manifest_or_a_name_is_a_warning)
{
  static const char *const slips[][3] = {
    { "mark/voice/voice.json", "s/engineId/engineID/", "did you mean 'engineId'?" },
    { "mark/voice/voice.json", "s/\"transcript/\"langauge\": 1, &/", "did you mean 'language'?" },
    { "mark/voice/voice.json", "s/\"reference\"/\"referense\"/", "did you mean 'reference'?" },
    { "mark/character.json", "s/\"Rest\"/\"Rets\"/", "'Rets'; did you mean 'Rest'?" },
    { "mark/character.json", "s/\"dim\"/\"dmi\"/", "'dmi'; did you mean 'dim'?" },
    { "mark/character.json", "s/MouthForm/MuothForm/", "did you mean 'ParamMouthForm'?" },
    { "mark/character.json", "s/\"custom.glow\",/\"custom.golw\",/",
      "shows emotion.custom.golw, which has no binding; did you mean 'custom.glow'?" },
    { "live2d/avatar/pip.model3.json", "s/FadeInTime/FadeIn/", "did you mean 'FadeInTime'?" },
    { "live2d/avatar/pip.model3.json", "s/Motions/Motoins/", "did you mean 'Motions'?" },
    { "live2d/avatar/pip.model3.json",
      "s/\"Version/\"Groups\": [{\"Name\": \"LipSync\", \"Ids\": [\"Jaw\"]}], &/",
      "the group LipSync names 'Jaw', which the moc lacks" },
  };

  shell_run("cp -r " SAVED "mark " SAVED "live2d .");
  for (gsize i = 0; i < G_N_ELEMENTS(slips); i++)
    assert_warns("mien validate mark live2d", slips[i][0], slips[i][1], slips[i][2]);
}

Test(spellings, a_key_that_does_nothing_where_it_is_is_a_warning)
{
  static const char *const slips[][3] = {
    { "mark", "s/\"priority/\"loop\": true, &/", "custom.swing: 'loop' is not read" },
    { "mark", "s/\"priority/\"emotion\": \"happy\", &/", "'emotion' is not read" },
    { "mark", "s/\"priority/\"fadeInMs\": 9, &/", "'fadeInMs' is not read" },
    { "mark", "s/\"dim\"/&, \"priority\": 9/", "concerned: 'priority' is not read" },
    { "mark", "s/\"dim\"/&, \"motions\": [{\"group\": \"Rest\"}]/", "'motions' is not read" },
    { "mark", "/\"weighted\"/d", "'weight' is not read" },
    { "mark", "s/\"file/\"index\": 1, &/", "'index' is not read" },
    { "mark", "s/\"dot\"/\"glass\"/", "'variant' is not read" },
    { "mark", "s/\"look/\"display\": {}, &/", "'display' is not read" },
    { "live2d", "s/\"anchorX\": 0.5/\"anchorX\": 0/", "'anchorX' is not read" },
    { "live2d", "s/\"display/\"look\": {}, &/", "'look' is not read" },
    { "lowpoly", "s/\"preset/\"shape\": \"cat\", &/", "'shape' is not read" },
  };

  shell_run("cp -r " SAVED "mark " SAVED "live2d " SAVED "lowpoly .");
  for (gsize i = 0; i < G_N_ELEMENTS(slips); i++) {
    g_autofree char *line = g_strconcat("mien validate ", slips[i][0], NULL);
    g_autofree char *file = g_strconcat(slips[i][0], "/character.json", NULL);

    assert_warns(line, file, slips[i][1], slips[i][2]);
  }
}

Test(spellings, a_slip_in_a_key_of_a_pack_is_a_warning)
{
  const char *line = "mien pack list personality 2>&1";

  shell_run("cp -r " SAVED "personality .");
  assert_same(line, "personality/pack.json", "s/\"id\"/\"x-author\": \"Ada\", &/");
  assert_warns(line, "personality/pack.json", "s/x-author/author/", "unknown key 'author'; use");
  assert_warns(line, "personality/pack.json", "s/author/extends/", "'extends' is not read");
  assert_warns(line, "personality/emotes.json", "s/schemaVersion/version/", "key 'version'");
  assert_warns(line, "personality/pack.json", "s/\"kind\"/\"Kind\"/", "did you mean 'kind'?");
  assert_warns(line, "personality/emotes.json", "s/animation/animaton/",
               "did you mean 'animation'?");
}

Test(spellings, what_a_clip_or_an_expression_leaves_unclear_is_a_warning)
{
  shell_run("cp -r " SAVED "mark " SAVED "live2d " SAVED "personality .");
  shell_run(
      "find . -name '*3.json' | xargs sed -i 's/\"Parameter\"/\"Param\"/; s/\"Add\"/\"Sum\"/'");
  shell_run("mien validate mark >mark.json; mien validate live2d >live2d.json");
  shell_run("mien pack list personality >pack.json 2>&1");
  assert_prints("grep -l 'its Target is not' *.json", "live2d.json\nmark.json\npack.json\n");
  assert_prints("grep -l 'unknown way to blend' *.json", "live2d.json\nmark.json\n");
}

Test(spellings, a_number_in_quotes_in_a_manifest)
{
  shell_run("cp -r " SAVED "live2d/avatar model");
  assert_same(
      "mien render --character model --motion Idle --time 0.5 --size 32 -o a.png; cksum a.png",
      "model/pip.model3.json", "s/0.25/\"0.25\"/");
}

Test(spellings, lists_of_keys_that_were_joined_or_pasted)
{
  g_autofree char *expected = shell_read("mien look a b c");

  assert_prints("printf 'a\\n\\357\\273\\277b\\nc\\342\\200\\213' | mien look --keys -", expected);
}

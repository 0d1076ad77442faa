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
  const char *line = "mien validate mark; mien resolve --character mark state.idle";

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

Test(spellings, a_slip_in_a_key_of_a_pack_is_a_warning)
{
  const char *line = "mien pack list personality 2>&1";

  shell_run("cp -r " SAVED "personality .");
  assert_same(line, "personality/pack.json", "s/\"id\"/\"uid\": 1, \"author\": \"Ada\", &/");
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

#include "cli/shell.h"

static void
enter_with_entries(void)
{
  shell_enter();
  shell_run("cp \"$FIXTURES\"/entries/*.json .");
}

TestSuite(entries, .init = enter_with_entries, .fini = shell_leave);

#define ALL "--catalog gear.json --catalog faces.json --catalog deploy.json"

static gboolean
draw_alike(const char *options, const char *other)
{
  g_autoptr(MienImage) a = render(options);
  g_autoptr(MienImage) b = render(other);

  return support_images_match(a, b, 0);
}

Test(entries, lists_sheets_and_looks_have_them)
{
  assert_prints("for kind in faces eye-styles accessories coats states; do"
                " mien list $kind " ALL " | tail -n 1; done",
                "doodle\ndoe\nbeacon\nblaze\ncustom.testing\n");
  shell_run("mien sheet faces --size 16 " ALL " -o a.svg && mien sheet faces --size 16 -o b.svg &&"
            " ! cmp -s a.svg b.svg");

  g_autofree char *look = shell_read("mien look ada " ALL " --look eye-style=doe");
  assert_contains(look, "\"eyeStyle\":\"doe\"");
  assert_refused("mien render --accessory beacon -o c.png", 1, "unknown accessory 'beacon'");
}

Test(entries, a_script_names_them)
{
  write_text("steps.json", "[{\"at\": 0, \"state\": \"custom.deploying\", \"coat\": \"blaze\"}]");
  shell_run("mien animate " ALL " --script steps.json --duration 0.3 --size 32 -o a.gif &&"
            " mien animate " ALL " --state custom.deploying --coat blaze --duration 0.3 --size 32"
            " -o b.gif && cmp a.gif b.gif");
  assert_prints("mien validate gear.json deploy.json steps.json", "{\"issues\":[]}\n");
}

Test(entries, validate_names_the_place_of_a_mistake)
{
  write_text("bad.json", "{\"states\": {\"a\": {\"refines\": \"idle\", \"prop\": \"rocke\"}}}");

  g_auto(ShellResult) result = shell_try("mien validate deploy.json bad.json");
  cr_assert_eq(result.status, 1);
  assert_contains(result.output,
                  "bad.json: states.a.prop: unknown prop 'rocke'; did you mean 'rocket'?");
}

Test(entries, a_package_brings_its_own)
{
  shell_run("mkdir pal && cp gear.json deploy.json pal");
  write_text("pal/character.json",
             "{\"id\": \"pal\", \"avatar\": {\"type\": \"mark\", \"catalog\": [\"gear.json\","
             " \"deploy.json\"], \"look\": {\"accessory\": \"beacon\"}}}");
  cr_assert(draw_alike("--character pal --state custom.deploying --coat blaze",
                       ALL " --accessory beacon --state custom.deploying --coat blaze"));
  assert_prints("mien resolve --character pal custom.testing | cut -d'\"' -f6", "state.working\n");

  write_text(
      "pal/character.json",
      "{\"id\": \"pal\", \"avatar\": {\"type\": \"mark\", \"catalog\": [\"../faces.json\"]}}");
  assert_refused("mien render --character pal -o c.png", 1, "../faces.json");
}

static void
expect_core_state_with_its_emotion_and_badge(const char *body)
{
  g_autofree char *custom = g_strconcat(body, " " ALL " --state custom.deploying", NULL);
  g_autofree char *core = g_strconcat(body, " --state working --emotion excited", NULL);
  g_autofree char *bare_custom = g_strconcat(custom, " --badge never", NULL);
  g_autofree char *bare_core = g_strconcat(core, " --badge never", NULL);

  cr_expect(draw_alike(bare_custom, bare_core), "%s", body);
  cr_expect_not(draw_alike(custom, core), "%s", body);
}

Test(entries, other_bodies_play_the_core_state)
{
  expect_core_state_with_its_emotion_and_badge("--character " SOURCE_ROOT "/golden/lowpoly.png");
#ifndef WITHOUT_LOWPOLY
  expect_core_state_with_its_emotion_and_badge("--character " SOURCE_ROOT
                                               "/demos/lowpoly/humanoid.spec.py");
#endif
#ifndef WITHOUT_LIVE2D
  expect_core_state_with_its_emotion_and_badge("--character " BUILD_ROOT "/tests/live2d/doll");
#endif
}

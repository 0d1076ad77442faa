#include <unistd.h>

#include "cli/shell.h"

#define PACKAGES "\"$FIXTURES\"/packages/"
#define DEMOS "\"$FIXTURES\"/../../demos/packages/"

SHELL_SUITE(packages);

/* `expected` has "severity code;" for each finding. */
static void
assert_findings(const char *paths, const char *expected)
{
  g_autofree char *line = g_strconcat("mien validate ", paths, NULL);
  g_auto(ShellResult) result = shell_try(line);
  g_autoptr(cJSON) json = cJSON_Parse(result.output);
  g_autoptr(GString) found = g_string_new(NULL);
  const cJSON *finding;

  cr_assert_not_null(json, "%s: %s", line, result.errors);
  cJSON_ArrayForEach (finding, cJSON_GetObjectItem(json, "issues")) {
    g_string_append_printf(found, "%s %s;", json_text(finding, "severity"),
                           json_text(finding, "code"));
    cr_assert(*json_text(finding, "message") && *json_text(finding, "path"));
  }
  cr_assert_str_eq(found->str, expected, "%s: %s", line, result.output);
  cr_assert_eq(result.status, strstr(expected, "error") != NULL, "%s", line);
}

Test(packages, each_fixture_has_its_finding)
{
#ifdef WITHOUT_LIVE2D
  assert_findings(DEMOS "*", "error unsupported-body;");
#else
  assert_findings(DEMOS "*", "");
#endif
  assert_findings("nowhere", "error missing-character;");
  assert_findings(PACKAGES "missing-character", "error missing-character;");
  assert_findings(PACKAGES "malformed-json", "error malformed-json;");
  assert_findings(PACKAGES "unsupported-version", "error unsupported-version;");
  assert_findings(PACKAGES "missing-asset", "error missing-asset;");
  assert_findings(PACKAGES "climbs-out", "error unsafe-path;");
  assert_findings(PACKAGES "absolute-path", "error unsafe-path;");
  assert_findings(PACKAGES "url", "error unsafe-path;");
  assert_findings(PACKAGES "malformed-asset", "error malformed-asset;");
  assert_findings(PACKAGES "missing-transcript", "error missing-transcript;");
  assert_findings(PACKAGES "fallback-cycle", "warning fallback-cycle;");
  assert_findings(PACKAGES "missing-clip", "warning missing-clip;");
  assert_findings(PACKAGES "missing-expression", "warning missing-expression;");
  assert_findings(PACKAGES "unknown-key", "warning unknown-key;");
}

Test(packages, slips_in_a_binding_are_warnings)
{
  write_text("character.json", "{\"id\":\"a\",\"avatar\":{\"type\":\"mark\",\"gestures\":"
                               "{\"nod\":{\"motion\":[],\"fallback\":\"custom.typo\"}}}}");
  assert_findings(".", "warning unknown-key;warning missing-fallback;");
}

Test(packages, every_bad_field_is_reported)
{
  g_auto(ShellResult) result = shell_try("mien validate " PACKAGES "invalid-field");
  const char *places[] = { "look.face:",    "states.dancing:", "idle.loop:",   "idle.selection:",
                           "nod.priority:", "nod.motions[0]:", "lipSync.gate:" };

  for (gsize i = 0; i < G_N_ELEMENTS(places); i++)
    assert_contains(result.output, places[i]);
  assert_contains(result.errors, "the first of 7 errors");
}

Test(packages, links_pipes_large_files_and_twins_are_errors)
{
  shell_run("for copy in link pipe large; do cp -r " DEMOS "wick $copy; done");
  shell_run("mv link/avatar/expressions/dim.exp3.json . && "
            "ln -s ../../../dim.exp3.json link/avatar/expressions/");
  shell_run("mkfifo pipe/avatar/a.mtn");
  shell_run("truncate -s 33M large/avatar/a.mtn && truncate -s 257M large/avatar/b.bin");
  assert_findings("link", "error unsafe-path;warning missing-expression;");
  assert_findings("large", "error oversized-asset;error oversized-asset;");
  assert_findings(DEMOS "wick pipe", "error unsafe-path;error duplicate-id;");
}

Test(packages, a_file_that_cannot_be_read_is_an_error)
{
  shell_run("cp -r " DEMOS "wick . && chmod 0 wick/avatar/expressions/dim.exp3.json");

  /* Root reads anything, unless it gives that right up. */
  g_auto(ShellResult) result = shell_try(
      geteuid() == 0 ? "setpriv --bounding-set -dac_override,-dac_read_search mien validate wick"
                     : "mien validate wick");
  assert_contains(result.output, "unreadable-asset");
  assert_contains(result.errors, "dim.exp3.json");
}

Test(packages, findings_have_an_end)
{
  shell_run("echo \"{\\\"id\\\":\\\"a\\\",\\\"avatar\\\":{\\\"type\\\":\\\"mark\\\",\\\"states\\\":"
            "{\\\"idle\\\":{\\\"fallback\\\":[$(seq -s, 1500)]}}}}\" > character.json");

  g_auto(ShellResult) result = shell_try("mien validate .");
  assert_contains(result.output, "too-many-findings");
  assert_contains(result.errors, "the first of 1001 errors");
}

static void
assert_same_picture(const char *options, const char *others)
{
  shell_run("mien render %s -o a.png && mien render %s -o b.png && cmp a.png b.png", options,
            others);
}

Test(packages, options_beat_the_look)
{
  assert_same_picture("--character " DEMOS "quill",
                      "--shape penguin --color '#5b7fd6' --face line");
  assert_same_picture("--character " DEMOS "quill --shape cat",
                      "--shape cat --color '#5b7fd6' --face line");
  assert_same_picture("--character " DEMOS "quill --key k", "--key k --face line");
}

Test(packages, commands_play_the_bindings)
{
  g_autofree char *trace = shell_read("mien resolve --character " DEMOS "wick gesture.celebrate");

  assert_contains(trace, "\"chosen\":{\"try\":\"gesture.custom.swing\"");
  shell_run("mien render --character " DEMOS "wick -o a.png && mien render --character " DEMOS
            "wick --gesture custom.swing -o b.png && ! cmp -s a.png b.png");
  shell_run("mien prompt --character " DEMOS "wick | grep -q custom.swing");
  assert_refused("mien render --character " PACKAGES "url -o c.png", 1, "a URL");
}

Test(packages, a_command_shows_a_few_warnings_and_counts_the_rest)
{
  shell_run("(echo '{\"id\":\"a\",'; seq -f '\"k%%g\":0,' 1500; echo }) >character.json");
  assert_prints("mien render --character . --size 8 -o a.png 2>&1 | cut -d';' -f1",
                "mien: warning: ./character.json: unknown key 'k1'\n"
                "mien: warning: ./character.json: over the limit of 1000 warnings\n"
                "mien: warning: and 999 more\n");
  assert_prints("mien prompt --character . 2>&1 >prompt.txt | tail -n 1",
                "mien: warning: and 999 more; run: mien validate '.'\n");
}

Test(packages, a_state_that_refines_another_plays_its_own_binding)
{
  shell_run("cp -r " DEMOS "wick .; sed -i 's/\"success\":/\"searching\": "
            "{\"motions\": [{\"group\": \"swing\"}], \"loop\": false}, &/' wick/character.json");
  assert_same_picture("--character wick --state reading",
                      "--character " DEMOS "wick --state reading");
  shell_run(
      "mien render --character wick --state searching -o a.png && mien render --character " DEMOS
      "wick --state searching -o b.png && ! cmp -s a.png b.png");
  assert_prints("mien resolve --character wick searching | grep -o 'chosen.*'",
                "chosen\":{\"try\":\"state.searching\",\"kind\":\"motion\",\"found\":true}}\n");
}

Test(packages, validate_takes_our_other_files_too)
{
  shell_run("cd \"$FIXTURES\"; cp -r kite.json team.json script.json ../compat/v1/emotes "
            "../compat/v1/flavors \"$OLDPWD\"");
  assert_findings("kite.json team.json script.json emotes flavors flavors/*", "");

  write_text("uses.json", "[{\"at\": 0, \"shape\": \"kite\", \"emote\": \"salute\"}]");
  assert_findings("uses.json", "error malformed-asset;");
  assert_findings("kite.json emotes uses.json", "");

  shell_run("sed -i 's/L92/X92/' kite.json; sed -i s/icon/ikon/ emotes/emotes.json");
  assert_findings("kite.json emotes", "error malformed-asset;warning odd-asset;");
}

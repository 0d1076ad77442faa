/* `mien hook --install`, `--uninstall` and `--status`. */
#include <string.h>

#include "cli/fake-agents.h"

#define CLAUDE "home/.claude/settings.json"
#define CODEX "home/.codex/hooks.json"
#define CODEX_CONFIG "home/.codex/config.toml"
#define GEMINI "home/.gemini/settings.json"
#define PLUGIN "home/.config/opencode/plugins/mien.js"
#define HOOK(command) "{\"type\": \"command\", \"command\": \"" command "\"}"
#define GROUP(command) "{\"hooks\": [" HOOK(command) "]}"
#define OURS "mien hook --from claude-code"

static const char *const AGENTS[] = { "claude-code", "codex", "gemini", "opencode" };

static void
enter(void)
{
  shell_enter();
  fake_agents_enter();
}

TestSuite(install, .init = enter, .fini = shell_leave);

static void
assert_says(const char *options, const char *part)
{
  g_autofree char *output = shell_read("mien hook %s", options);

  assert_contains(output, part);
}

static void
assert_status(const char *agent, const char *status)
{
  g_autofree char *output = g_strchomp(shell_read("mien hook --status %s", agent));

  cr_assert_str_eq(output, status, "%s is %s", agent, output);
}

static guint
count_in_file(const char *path, const char *part)
{
  g_autofree char *text = read_text(path);
  guint count = 0;

  for (const char *at = text; (at = strstr(at, part)); at++)
    count++;
  return count;
}

static void
assert_holds(const char *path, const char *expected)
{
  g_autofree char *text = read_text(path);

  cr_assert_str_eq(text, expected, "%s has\n%s\nand not\n%s", path, text, expected);
}

/* To install only adds bytes, a second time adds none, and to uninstall takes them all away. */
static void
assert_round_trip(const char *agent, const char *path, const char *original)
{
  write_text(path, original);
  shell_run("mien hook --install %s > /dev/null", agent);

  g_autofree char *installed = read_text(path);
  const char *rest = original;
  for (const char *at = installed; *at; at++)
    rest += *at == *rest;
  cr_assert_str_empty(rest, "lost from\n%s", installed);

  assert_status(agent, "connected");
  shell_run("mien hook --install %s | grep -q 'connected already'", agent);
  assert_holds(path, installed);
  shell_run("mien hook --uninstall %s > /dev/null", agent);
  assert_holds(path, original);
}

Test(install, leaves_no_file_behind)
{
  for (gsize i = 0; i < G_N_ELEMENTS(AGENTS); i++) {
    assert_status(AGENTS[i], "disconnected");
    shell_run("mien hook --uninstall %s | grep -q 'was not connected'", AGENTS[i]);
    shell_run("mien hook --install=%s | grep -q \"^Wrote $HOME/\"", AGENTS[i]);
    assert_status(AGENTS[i], "connected");
    shell_run("mien hook --uninstall %s | grep -q \"^Removed $HOME/\"", AGENTS[i]);
    shell_run("find home -type f");
  }
}

Test(install, keeps_every_other_byte)
{
  static const char *const files[] = {
    "{}",
    "{ }\n",
    "{\"hooks\":{}}",
    "{\"z\":12345678901234567890123,\"a\":1.10,\"s\":\"\\u00e9\\/ } \\\" é\"}",
    "{\n\t\"z\": [1, {\"hooks\": 2}],\n\t\"a\": null\n}\n",
    "\xef\xbb\xbf{\r\n  \"model\": \"x\"\r\n}\r\n",
    ("{\n  \"hooks\": {\n    \"Stop\": [\n      " GROUP(
        "say done") "\n    ],\n"
                    "    \"Other\": [],\n    \"odd\": true\n  },\n  \"last\": 1\n}\n"),
    ("{\"hooks\": {\"Stop\": [1, {\"hooks\": 2}, " GROUP(OURS " --name mine") ", " GROUP(
        "echo mien hook") ", " GROUP("") "]}}"),
  };

  for (gsize i = 0; i < G_N_ELEMENTS(files); i++)
    assert_round_trip("claude-code", CLAUDE, files[i]);
}

Test(install, keeps_comments_where_the_agent_allows_them)
{
  assert_round_trip("gemini", GEMINI, "// mine\n{\n  // none yet\n}\n");
  assert_round_trip("gemini", GEMINI, "{\n  \"a\": 1 // one, }\n  /* end */ }");
  assert_round_trip("gemini", GEMINI,
                    "{\"hooks\": /* { */ {\r\n  \"AfterAgent\": [ // later\r\n  ] // too\r\n}}");
}

Test(install, refuses_a_file_that_it_cannot_keep_whole)
{
  static const char *const cases[][2] = {
    { "{\"a\": 1", "settings.json:1:" },
    { "{} {}", "text after the end" },
    { "[]", "must be an object" },
    { "{\"a\": 1,}", "trailing comma" },
    { "{} // mine", "no comments" },
    { "{\"hooks\": []}", "\"hooks\" must be an object" },
    { "{\"hooks\": {\"Stop\": {}}}", "\"Stop\" must be an array" },
    { "{\"a\": \"\xe9\"}", "not UTF-8" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    write_text(CLAUDE, cases[i][0]);
    assert_refused("mien hook --install claude-code", 1, cases[i][1]);
    assert_holds(CLAUDE, cases[i][0]);
  }
  shell_run("mkfifo " GEMINI);
  assert_refused("mien hook --install gemini", 1, "not a regular file");
}

Test(install, refuses_wrong_usage)
{
  assert_refused("mien hook --install claude", 2, "claude-code");
  assert_refused("mien hook --install", 2, "--install");
  assert_refused("mien hook --install codex --uninstall codex", 2, "give one of");
  assert_refused("unset HOME; mien hook --install codex", 1, "HOME");
}

Test(install, keeps_a_link_and_a_mode)
{
  write_text("dotfile", "{\n}\n");
  shell_run("chmod 640 dotfile; ln -s ../../dotfile " CLAUDE);
  assert_says("--install claude-code", "Changed ");
  cr_assert_gt(count_in_file("dotfile", OURS), 0);
  assert_says("--uninstall claude-code", "Changed ");
  assert_prints("test -L " CLAUDE "; stat -c %a dotfile; cat dotfile", "640\n{\n}\n");
}

Test(install, looks_where_the_agent_does)
{
  assert_prints("exec 3>&1 > /dev/null; mkdir to; cd to;"
                "CLAUDE_CONFIG_DIR=a mien hook --install claude-code;"
                "CODEX_HOME=b mien hook --install codex;"
                "GEMINI_CLI_HOME=c mien hook --install gemini;"
                "export XDG_CONFIG_HOME=$PWD/d; mien hook --install opencode;"
                "OPENCODE_CONFIG_DIR=e mien hook --install opencode;"
                "find . ../home -type f | sort >&3",
                "./a/settings.json\n./b/config.toml\n./b/hooks.json\n./c/.gemini/settings.json\n"
                "./d/opencode/plugins/mien.js\n./e/plugins/mien.js\n");
}

Test(install, upgrades_pasted_lines)
{
  write_text(CLAUDE,
             "{\"hooks\": {\"Stop\": [" GROUP(OURS) "], \"PreToolUse\": [{\"hooks\": [" HOOK(
                 "/old/mien hook") ", " HOOK("lint") "]}]}}");
  assert_status("claude-code", "outdated");
  assert_says("--install claude-code", "Claude Code 2.1.358 is connected");
  cr_assert_eq(count_in_file(CLAUDE, "mien hook"), 20);
  cr_assert_eq(count_in_file(CLAUDE, OURS), 20);
  assert_says("--uninstall claude-code", "disconnected");
  assert_holds(CLAUDE, "{\"hooks\": { \"PreToolUse\": [{\"hooks\": [ " HOOK("lint") "]}]}}");

  write_text(CODEX_CONFIG, "notify = [\"mien\", \"hook\", \"--from\", \"codex\"]\nmodel = \"m\"\n");
  assert_status("codex", "outdated");
  assert_says("--install codex", "config.toml");
  cr_assert_eq(count_in_file(CODEX_CONFIG, "notify"), 0);
}

Test(install, suits_the_version)
{
  assert_says("--install claude-code", "connected");
  cr_assert_eq(count_in_file(CLAUDE, "\"Interrupt\""), 1);

  fake_agent("claude", "echo '2.1.328 (Claude Code)'");
  assert_status("claude-code", "outdated");
  assert_says("--install claude-code", "Interrupt needs Claude Code 2.1.335");
  cr_assert_eq(count_in_file(CLAUDE, "\"Interrupt\""), 0);
  cr_assert_eq(count_in_file(CLAUDE, "\"MessageDisplay\""), 1);

  fake_agent("claude", "echo 2.1.99");
  assert_refused("mien hook --install claude-code", 1, "too old");
  assert_status("claude-code", "connected");
  assert_says("--uninstall claude-code", "Removed");
  fake_agent("opencode", "echo 2.0.1");
  assert_refused("mien hook --install opencode", 1, "too new");
}

Test(install, goes_on_without_a_version)
{
  fake_agent("claude", "echo 'needs Node 1.2.3'; exit 1");
  assert_says("--install claude-code", "gave no version");
  fake_agent("gemini", "exec sleep 600");
  assert_says("--install gemini", "gave no version");
}

Test(install, tells_of_hooks_that_are_turned_off)
{
  write_text(CLAUDE, "{\"disableAllHooks\": true}");
  assert_says("--install claude-code", "turn all hooks off");
  write_text(CODEX_CONFIG, "[features]\nhooks = false\n");
  assert_says("--install codex", "turn all hooks off");
}

Test(install, names_a_command_that_is_not_on_the_path_in_full)
{
  shell_run(
      "mkdir \"it's \\\"a\\\" \\$x\"; cp \"$(command -v mien)\" it*/;"
      "it*/mien hook --install claude-code > /dev/null; printf '#!/bin/sh\\necho ran $*' > new;"
      "chmod +x new; mv new it*/mien");

  g_autoptr(cJSON) settings = read_json(CLAUDE);
  const cJSON *stop = cJSON_GetObjectItem(cJSON_GetObjectItem(settings, "hooks"), "Stop");
  assert_prints(json_text(cJSON_GetObjectItem(stop->child, "hooks")->child, "command"),
                "ran hook --from claude-code\n");
  assert_says("--uninstall claude-code", "Removed");
}

Test(install, codex_trusts_our_hooks_alone)
{
  write_text(CODEX, "{\"hooks\": {\"Stop\": [" GROUP("theirs") "]}}");
  assert_says("--install codex", "config.toml");
  cr_assert_eq(count_in_file(CODEX_CONFIG, ":stop:0:0"), 0);
  cr_assert_eq(count_in_file(CODEX_CONFIG,
                             "/home/.codex/hooks.json:stop:1:0\"]\n"
                             "trusted_hash = \"sha256:2e931b428794cc7f384e836cead0dac4"
                             "a6c37a5add3661dc1df159f1b3611737\"\n"),
               1);
  assert_says("--uninstall codex", "Removed");

  assert_round_trip("codex", CODEX_CONFIG, "model = \"m\" # no line break");
  assert_round_trip("codex", CODEX_CONFIG,
                    "notify = [\"say\"]\n\n[hooks.state]\n\n[hooks.state.\"x:stop:0:0\"]\n"
                    "trusted_hash = \"sha256:0\"\n");
}

Test(install, codex_keeps_what_was_added_later)
{
  write_text(CODEX_CONFIG, "model = \"m\"");
  assert_says("--install codex", "config.toml");
  shell_run("printf '[tui]\\na = 1\\n' >> " CODEX_CONFIG);
  assert_says("--uninstall codex", "config.toml");
  assert_holds(CODEX_CONFIG, "model = \"m\"\n[tui]\na = 1\n");
}

Test(install, codex_is_left_to_ask_if_its_table_is_inline)
{
  write_text(CODEX_CONFIG, "hooks = { state = {} }\n");
  assert_says("--install codex", "will ask you to trust");
  assert_holds(CODEX_CONFIG, "hooks = { state = {} }\n");
}

Test(install, keeps_a_plugin_that_is_not_ours)
{
  shell_run("mkdir -p $(dirname " PLUGIN "); echo mine > " PLUGIN);
  assert_refused("mien hook --install opencode", 1, "did not write");
  assert_says("--uninstall opencode", "was not connected");
  assert_holds(PLUGIN, "mine\n");
}

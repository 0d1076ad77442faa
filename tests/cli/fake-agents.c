#include "cli/fake-agents.h"

void
fake_agent(const char *program, const char *line)
{
  g_autofree char *path = g_build_filename("agents", program, NULL);
  g_autofree char *script = g_strdup_printf("#!/bin/sh\n%s\n", line);

  write_text(path, script);
  shell_run("chmod +x %s", path);
}

void
fake_agents_enter(void)
{
  static const char *const variables[] = { "CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME",
                                           "OPENCODE_CONFIG_DIR", "XDG_CONFIG_HOME" };
  g_autofree char *home = g_canonicalize_filename("home", NULL);
  g_autofree char *agents = g_canonicalize_filename("agents", NULL);
  g_autofree char *path = g_strconcat(agents, ":", g_getenv("PATH"), NULL);

  g_setenv("HOME", home, TRUE);
  g_setenv("PATH", path, TRUE);
  for (gsize i = 0; i < G_N_ELEMENTS(variables); i++)
    g_unsetenv(variables[i]);

  shell_run("mkdir -p agents home/.claude home/.codex home/.gemini");
  fake_agent("claude", "echo '2.1.358 (Claude Code)'");
  fake_agent("codex", "echo codex-cli 0.177.4");
  fake_agent("gemini", "echo 0.72.0");
  fake_agent("opencode", "echo 1.19.5");
}

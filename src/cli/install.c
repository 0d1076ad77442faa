#include "cli/install.h"

#include <errno.h>
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/transaction.h"
#include "cli/guard.h"
#include "cli/install-edit.h"
#include "cli/program-version.h"

#define INSTALL_AGENTS "claude-code, codex, gemini or opencode"
#define MOST_BYTES ((gsize)4 * 1024 * 1024)
#define PLAIN_IN_A_SHELL G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "/._-+"

static const char *const CLAUDE_CODE_EVENTS[] = {
  "SessionStart",       "UserPromptSubmit",  "PreToolUse",
  "PermissionRequest",  "PermissionDenied",  "PostToolUse",
  "PostToolUseFailure", "PostToolBatch",     "Notification",
  "Elicitation",        "ElicitationResult", "MessageDisplay",
  "SubagentStart",      "SubagentStop",      "PreCompact",
  "PostCompact",        "Interrupt",         "Stop",
  "StopFailure",        "SessionEnd",        NULL,
};

/* Codex passes over an event that it does not know. */
static const char *const CODEX_EVENTS[] = {
  "SessionStart",  "UserPromptSubmit", "PreToolUse", "PermissionRequest", "PostToolUse",
  "SubagentStart", "SubagentStop",     "PreCompact", "PostCompact",       "Interrupt",
  "Stop",          "SessionEnd",       NULL,
};

static const char *const GEMINI_EVENTS[] = {
  "SessionStart", "BeforeAgent", "BeforeTool", "Notification",
  "AfterTool",    "AfterAgent",  "SessionEnd", NULL,
};

static const Agent AGENTS[] = {
  { .name = "claude-code",
    .title = "Claude Code",
    .program = "claude",
    .oldest = "2.1.101", /* before it, one unknown event voids the whole file */
    .folders = { { "CLAUDE_CONFIG_DIR", "" }, { "HOME", ".claude" } },
    .file = "settings.json",
    .edit = install_edit_hooks,
    .events = CLAUDE_CODE_EVENTS,
    .since = { { "PostToolBatch", "2.1.118" },
               { "MessageDisplay", "2.1.152" },
               { "Interrupt", "2.1.335" } },
    .switched_off = "\"disableAllHooks\"\\s*:\\s*true" },
  { .name = "codex",
    .title = "Codex",
    .program = "codex",
    .oldest = "0.124.0",
    .folders = { { "CODEX_HOME", "" }, { "HOME", ".codex" } },
    .file = "hooks.json",
    .trust_file = "config.toml",
    .edit = install_edit_hooks,
    .events = CODEX_EVENTS,
    .switched_off = "(?m)^\\s*(features\\.)?(codex_)?hooks\\s*=\\s*false" },
  { .name = "gemini",
    .title = "Gemini CLI",
    .program = "gemini",
    .oldest = "0.27.0",
    .folders = { { "GEMINI_CLI_HOME", ".gemini" }, { "HOME", ".gemini" } },
    .file = "settings.json",
    .edit = install_edit_hooks,
    .events = GEMINI_EVENTS,
    .allows_comments = TRUE,
    .switched_off = "\"hooksConfig\"\\s*:\\s*\\{[^}]*\"enabled\"\\s*:\\s*false" },
  { .name = "opencode",
    .title = "OpenCode",
    .program = "opencode",
    .oldest = "1.0.0",
    .too_new = "2.0.0", /* it has another kind of plugin */
    .folders = { { "OPENCODE_CONFIG_DIR", "" },
                 { "XDG_CONFIG_HOME", "opencode" },
                 { "HOME", ".config/opencode" } },
    .file = "plugins/mien.js",
    .edit = install_edit_plugin },
};

static char *to_install, *to_uninstall, *to_report;

const GOptionEntry install_options[] = {
  CLI_TEXT("install", 0, &to_install, "AGENT", "Connect an agent: " INSTALL_AGENTS),
  CLI_TEXT("uninstall", 0, &to_uninstall, "AGENT", "Disconnect an agent: " INSTALL_AGENTS),
  CLI_TEXT("status", 0, &to_report, "AGENT", "Print whether it is connected: " INSTALL_AGENTS),
  G_OPTION_ENTRY_NULL,
};

static gboolean
check_version(Plan *plan, GError **error)
{
  const Agent *agent = plan->agent;

  plan->version = program_ask_version(agent->program);
  if (!plan->version)
    g_string_append_printf(plan->notes,
                           "'%s --version' gave no version, so a recent one is assumed.\n",
                           agent->program);
  else if (program_version_is_older(plan->version, agent->oldest))
    return mien_fail(error, MIEN_ERROR_UNSUPPORTED, "%s %s is too old; update it to %s or later",
                     agent->title, plan->version, agent->oldest);
  else if (agent->too_new && !program_version_is_older(plan->version, agent->too_new))
    return mien_fail(error, MIEN_ERROR_UNSUPPORTED, "%s %s is too new; Mien knows those before %s",
                     agent->title, plan->version, agent->too_new);
  return TRUE;
}

/* A relative folder on the path would be another one for the agent. */
static gboolean
is_on_the_path(void)
{
  g_auto(GStrv) folders = g_strsplit(g_getenv("PATH") ? g_getenv("PATH") : "", ":", -1);
  GStatBuf self;
  GStatBuf found;

  for (char **folder = folders; *folder; folder++) {
    g_autofree char *path = g_build_filename(*folder, "mien", NULL);

    if (g_stat(path, &found) == 0 && S_ISREG(found.st_mode) && g_stat(SELF, &self) == 0)
      return g_path_is_absolute(path) && found.st_dev == self.st_dev && found.st_ino == self.st_ino;
  }
  return FALSE;
}

static char *
choose_command(const Agent *agent, GError **error)
{
  g_autofree char *path = is_on_the_path() ? g_strdup("mien") : g_file_read_link(SELF, error);

  if (!path)
    return NULL;
  if (!g_utf8_validate(path, -1, NULL)) {
    mien_fail(error, MIEN_ERROR_INVALID_VALUE, "the path of mien is not UTF-8; put it on PATH");
    return NULL;
  }

  g_autofree char *word =
      path[strspn(path, PLAIN_IN_A_SHELL)] ? g_shell_quote(path) : g_strdup(path);
  return g_strdup_printf("%s hook --from %s", word, agent->name);
}

static char *
find_folder(const Agent *agent, GError **error)
{
  for (gsize i = 0; i < G_N_ELEMENTS(agent->folders) && agent->folders[i][0]; i++) {
    const char *base = g_getenv(agent->folders[i][0]);

    if (!base || !*base)
      continue;

    /* Codex resolves the links in CODEX_HOME, and its trust goes by the result. */
    g_autofree char *real = i == 0 && agent->trust_file ? realpath(base, NULL) : NULL;
    g_autofree char *folder = g_build_filename(real ? real : base, agent->folders[i][1], NULL);
    return g_canonicalize_filename(folder, NULL);
  }
  mien_fail(error, MIEN_ERROR_INVALID_VALUE, "HOME is not set");
  return NULL;
}

static gboolean
file_read(File *file, const char *folder, const char *name, GError **error)
{
  GStatBuf status;

  file->path = g_build_filename(folder, name, NULL);
  file->text = g_string_new(NULL);
  if (g_stat(file->path, &status) != 0)
    return errno == ENOENT || mien_file_fail("read", file->path, errno, error);
  if (!S_ISREG(status.st_mode))
    return mien_fail(error, MIEN_ERROR_INVALID_DATA, "%s: not a regular file", file->path);

  g_autoptr(GBytes) bytes =
      mien_file_read_full(file->path, file->path, MOST_BYTES, MIEN_READ_PROBE, error);
  if (!bytes)
    return FALSE;
  g_string_append_len(file->text, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
  file->old = g_strdup(file->text->str);
  return g_utf8_validate_len(file->text->str, file->text->len, NULL) ||
         mien_fail(error, MIEN_ERROR_INVALID_DATA, "%s: not UTF-8 text", file->path);
}

static void
file_clear(File *file)
{
  g_free(file->path);
  g_free(file->old);
  if (file->text)
    g_string_free(file->text, TRUE);
}

static void
plan_clear(Plan *plan)
{
  g_free(plan->command);
  g_free(plan->version);
  file_clear(&plan->settings);
  file_clear(&plan->trust);
  if (plan->notes)
    g_string_free(plan->notes, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Plan, plan_clear)

static gboolean
plan_make(Plan *plan, const Agent *agent, gboolean installs, GError **error)
{
  g_autofree char *folder = find_folder(agent, error);

  plan->agent = agent;
  plan->notes = g_string_new(NULL);
  if (!folder)
    return FALSE;
  /* An agent may take a while to answer, so its files are read afterwards. */
  if (installs && !(check_version(plan, error) && (plan->command = choose_command(agent, error))))
    return FALSE;
  return file_read(&plan->settings, folder, agent->file, error) &&
         (!agent->trust_file || file_read(&plan->trust, folder, agent->trust_file, error)) &&
         agent->edit(plan, error);
}

static gboolean
plan_changes_something(const Plan *plan)
{
  return file_is_changed(&plan->settings) || file_is_changed(&plan->trust);
}

static gboolean
plan_write(const Plan *plan, GString *report, GError **error)
{
  const File *files[] = { &plan->settings, &plan->trust };
  g_autoptr(MienTransaction) transaction = mien_transaction_new();
  g_autoptr(GPtrArray) emptied = g_ptr_array_new();

  for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
    const File *file = files[i];

    if (!file_is_changed(file))
      continue;

    g_autoptr(GBytes) bytes = g_bytes_new(file->text->str, file->text->len);
    gboolean goes = file->text->len == 0 && !g_file_test(file->path, G_FILE_TEST_IS_SYMLINK);
    if (goes)
      g_ptr_array_add(emptied, file->path);
    else if (!mien_transaction_make_parent(transaction, file->path, error) ||
             !mien_transaction_write(transaction, file->path, bytes, error))
      return FALSE;
    g_string_append_printf(report, "%s %s\n",
                           goes        ? "Removed"
                           : file->old ? "Changed"
                                       : "Wrote",
                           file->path);
  }
  if (!mien_transaction_commit(transaction, error))
    return FALSE;

  for (guint i = 0; i < emptied->len; i++) {
    if (g_unlink(emptied->pdata[i]) != 0)
      return mien_file_fail("remove", emptied->pdata[i], errno, error);
  }
  return TRUE;
}

static gboolean
change(const Agent *agent, gboolean installs, GError **error)
{
  g_auto(Plan) plan = { 0 };
  g_autoptr(GString) report = g_string_new(NULL);

  if (!plan_make(&plan, agent, installs, error) || !plan_write(&plan, report, error))
    return FALSE;

  g_string_append(report, agent->title);
  if (plan.version)
    g_string_append_printf(report, " %s", plan.version);
  if (plan_changes_something(&plan))
    g_string_append_printf(report, " is %s from its next start.\n",
                           installs ? "connected" : "disconnected");
  else
    g_string_append(report, installs ? " is connected already.\n" : " was not connected.\n");
  g_string_append(report, plan.notes->str);
  return cli_print(report->str, error);
}

static gboolean
print_status(const Agent *agent, GError **error)
{
  g_auto(Plan) removal = { 0 };
  g_auto(Plan) renewal = { 0 };

  if (!plan_make(&removal, agent, FALSE, error))
    return FALSE;
  if (!plan_changes_something(&removal))
    return cli_print("disconnected\n", error);

  gboolean is_outdated = plan_make(&renewal, agent, TRUE, NULL) && plan_changes_something(&renewal);
  return cli_print(is_outdated ? "outdated\n" : "connected\n", error);
}

gboolean
install_is_wanted(char **arguments)
{
  for (char **word = arguments + 1; *word; word++) {
    if (g_regex_match_simple("^--(install|uninstall|status)(=|$)", *word, G_REGEX_RAW, 0))
      return TRUE;
    /* The next word is a value, whatever it looks like. */
    word += word[1] && g_str_equal(*word, "--name");
  }
  return FALSE;
}

gboolean
install_run(char **arguments, GError **error)
{
  g_autoptr(GOptionContext) context =
      cli_context_new("", "Connects an agent to mien-companion.", install_options);
  g_auto(GStrv) words = cli_parse(context, arguments, 0, error);
  const char *names[G_N_ELEMENTS(AGENTS) + 1] = { NULL };

  if (!words)
    return FALSE;
  if (!!to_install + !!to_uninstall + !!to_report != 1)
    return cli_fail_usage(error, "give one of --install, --uninstall and --status");

  for (gsize i = 0; i < G_N_ELEMENTS(AGENTS); i++)
    names[i] = AGENTS[i].name;

  const char *name = to_install ? to_install : to_uninstall;
  int index = cli_choose(names, name ? name : to_report, "agent", error);
  if (index < 0)
    return FALSE;

  cli_guard_files();
  return to_report ? print_status(&AGENTS[index], error)
                   : change(&AGENTS[index], to_install != NULL, error);
}

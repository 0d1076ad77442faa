#include "cli/install.h"

#include <errno.h>
#include <gio/gio.h>
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/transaction.h"
#include "cli/codex-config.h"
#include "cli/guard.h"
#include "cli/json-edit.h"

#define INSTALL_AGENTS "claude-code, codex, gemini or opencode"
#define SELF "/proc/self/exe"
#define MOST_BYTES ((gsize)4 * 1024 * 1024)
#define VERSION_SECONDS 10
#define PLAIN_IN_A_SHELL G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "/._-+"
/* A new settings file. One that is just this again is removed. */
#define NO_SETTINGS "{\n}\n"
#define PLUGIN_MARK "// Written by `mien hook --install opencode`."

/* `mien hook` returns at once and reads on in the background. `cat` keeps the child alive, since
 * the runtime closes the pipe of one that has exited. */
#define PLUGIN                                                                                     \
  PLUGIN_MARK " It hands OpenCode's events to mien-companion.\n"                                   \
              "import { spawn } from \"node:child_process\";\n"                                    \
              "\n"                                                                                 \
              "export const Mien = async ({ directory }) => {\n"                                   \
              "  const hook = spawn(\"/bin/sh\", [\"-c\", \"cat | \" + %s], {\n"                   \
              "    cwd: directory,\n"                                                              \
              "    stdio: [\"pipe\", \"ignore\", \"ignore\"],\n"                                   \
              "  });\n"                                                                            \
              "  hook.on(\"error\", () => {});\n"                                                  \
              "  hook.stdin.on(\"error\", () => {});\n"                                            \
              "  hook.unref();\n"                                                                  \
              "  return {\n"                                                                       \
              "    event: async ({ event }) => void hook.stdin.write(JSON.stringify(event) + "     \
              "\"\\n\"),\n"                                                                        \
              "    dispose: async () => void hook.stdin.end(),\n"                                  \
              "  };\n"                                                                             \
              "};\n"

typedef struct {
  char *path;
  char *old;     /* NULL if there is no such file */
  GString *text; /* empty for a file that need not exist */
} File;

typedef struct Agent Agent;

/* All the changes are made in memory, and then written together. */
typedef struct {
  const Agent *agent;
  char *command; /* NULL to uninstall */
  char *version; /* NULL if it is unknown */
  File settings;
  File trust; /* Codex's alone */
  GString *notes;
} Plan;

struct Agent {
  const char *name, *title, *program;
  const char *oldest, *too_new;
  /* The first of these variables that is set gives the folder, with the path beside it. */
  const char *folders[3][2];
  const char *file, *trust_file;
  gboolean (*edit)(Plan *plan, GError **error);
  const char *const *events;
  const char *since[3][2]; /* events that came after `oldest`, and the versions that brought them */
  gboolean allows_comments;
  const char *switched_off; /* a pattern for the setting that stops all hooks */
};

static gboolean edit_hooks(Plan *plan, GError **error);
static gboolean edit_plugin(Plan *plan, GError **error);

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
    .edit = edit_hooks,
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
    .edit = edit_hooks,
    .events = CODEX_EVENTS,
    .switched_off = "(?m)^\\s*(features\\.)?(codex_)?hooks\\s*=\\s*false" },
  { .name = "gemini",
    .title = "Gemini CLI",
    .program = "gemini",
    .oldest = "0.27.0",
    .folders = { { "GEMINI_CLI_HOME", ".gemini" }, { "HOME", ".gemini" } },
    .file = "settings.json",
    .edit = edit_hooks,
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
    .edit = edit_plugin },
};

static char *to_install, *to_uninstall, *to_report;

const GOptionEntry install_options[] = {
  CLI_TEXT("install", 0, &to_install, "AGENT", "Connect an agent: " INSTALL_AGENTS),
  CLI_TEXT("uninstall", 0, &to_uninstall, "AGENT", "Disconnect an agent: " INSTALL_AGENTS),
  CLI_TEXT("status", 0, &to_report, "AGENT", "Print whether it is connected: " INSTALL_AGENTS),
  G_OPTION_ENTRY_NULL,
};

static gboolean
is_older(const char *version, const char *other)
{
  while (*version && *other) {
    char *rest;
    char *other_rest;
    guint64 part = g_ascii_strtoull(version, &rest, 10);
    guint64 other_part = g_ascii_strtoull(other, &other_rest, 10);

    if (part != other_part)
      return part < other_part;
    version = rest + (*rest == '.');
    other = other_rest + (*other_rest == '.');
  }
  return FALSE;
}

static void
keep_result(GObject *source, GAsyncResult *result, gpointer place)
{
  *(GAsyncResult **)place = g_object_ref(result);
}

static gboolean
cancel(gpointer cancellable)
{
  g_cancellable_cancel(cancellable);
  return G_SOURCE_CONTINUE;
}

/* NULL if the agent is not on the path, or names no version in time. */
static char *
ask_version(const Agent *agent)
{
  GSubprocessFlags flags = G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE;
  g_autoptr(GSubprocess) process = g_subprocess_new(flags, NULL, agent->program, "--version", NULL);
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(GAsyncResult) result = NULL;
  g_autofree char *output = NULL;

  if (!process)
    return NULL;

  guint timer = g_timeout_add_seconds(VERSION_SECONDS, cancel, cancellable);
  g_subprocess_communicate_utf8_async(process, NULL, cancellable, keep_result, &result);
  while (!result)
    g_main_context_iteration(NULL, TRUE);
  g_source_remove(timer);
  if (!g_subprocess_communicate_utf8_finish(process, result, &output, NULL, NULL)) {
    g_subprocess_force_exit(process);
    g_subprocess_wait(process, NULL, NULL);
    return NULL;
  }

  /* A build from source calls itself 0.0.0. */
  g_autoptr(GRegex) regex = g_regex_new("\\b(?!0\\.0\\.0)[0-9]+\\.[0-9]+\\.[0-9]+", 0, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  return g_subprocess_get_successful(process) && g_regex_match(regex, output, 0, &match)
             ? g_match_info_fetch(match, 0)
             : NULL;
}

static gboolean
check_version(Plan *plan, GError **error)
{
  const Agent *agent = plan->agent;

  plan->version = ask_version(agent);
  if (!plan->version)
    g_string_append_printf(plan->notes,
                           "'%s --version' gave no version, so a recent one is assumed.\n",
                           agent->program);
  else if (is_older(plan->version, agent->oldest))
    return mien_fail(error, MIEN_ERROR_UNSUPPORTED, "%s %s is too old; update it to %s or later",
                     agent->title, plan->version, agent->oldest);
  else if (agent->too_new && !is_older(plan->version, agent->too_new))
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

/* It may be any copy of Mien. A command with more in it is the user's own. */
static gboolean
is_our_command(const Plan *plan, const char *command)
{
  g_auto(GStrv) words = NULL;

  if (!command || !g_shell_parse_argv(command, NULL, &words, NULL))
    return FALSE;

  g_autofree char *program = g_path_get_basename(words[0]);
  g_autofree char *self = g_file_read_link(SELF, NULL);
  const char *const *rest = (const char *const *)words + 1;
  return (g_str_equal(program, "mien") || g_strcmp0(words[0], self) == 0) &&
         (g_strv_equal(rest, (const char *[]){ "hook", NULL }) ||
          g_strv_equal(rest, (const char *[]){ "hook", "--from", plan->agent->name, NULL }));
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

static gboolean
file_is_changed(const File *file)
{
  return file->text && !g_str_equal(file->text->str, file->old ? file->old : "");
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
note_once(Plan *plan, const char *note)
{
  if (!strstr(plan->notes->str, note))
    g_string_append(plan->notes, note);
}

static void
set_trust(Plan *plan, const char *event, guint group, guint hook, gboolean is_trusted)
{
  if (!plan->trust.text)
    return;

  g_autofree char *key = codex_config_key(plan->settings.path, event, group, hook);
  if (!is_trusted)
    codex_config_forget(plan->trust.text, key);
  else if (!codex_config_trust(plan->trust.text, key, event, plan->command))
    note_once(plan, "Codex will ask you to trust the hooks when it next starts.\n");
}

static guint
count_items(const GString *text, gsize container)
{
  g_autoptr(GArray) items = json_edit_items(text, container);

  return items->len;
}

/* Renews or removes our hooks in the list of one event, and returns whether it had any. It goes
 * backwards, so that an edit moves nothing that is yet to be read. */
static gboolean
edit_groups(Plan *plan, const char *event, gsize list, gboolean keeps)
{
  GString *text = plan->settings.text;
  g_autoptr(GArray) groups = json_edit_items(text, list);
  gboolean had_ours = FALSE;

  for (guint g = groups->len; g-- > 0;) {
    JsonItem group = g_array_index(groups, JsonItem, g);
    JsonItem inner;

    if (!json_edit_find(text, group.value, "hooks", &inner))
      continue;

    g_autoptr(GArray) hooks = json_edit_items(text, inner.value);
    for (guint h = hooks->len; h-- > 0;) {
      JsonItem hook = g_array_index(hooks, JsonItem, h);
      JsonItem found;
      g_autofree char *command = json_edit_find(text, hook.value, "command", &found)
                                     ? json_edit_string(text, found.value)
                                     : NULL;

      if (!is_our_command(plan, command))
        continue;
      had_ours = TRUE;
      set_trust(plan, event, g, h, keeps);
      if (!keeps && count_items(text, inner.value) == 1) {
        json_edit_remove(text, list, group.start);
      } else if (!keeps) {
        json_edit_remove(text, inner.value, hook.start);
      } else if (!g_str_equal(command, plan->command)) {
        g_autofree char *quoted = json_edit_quote(plan->command);

        g_string_erase(text, (gssize)found.value, (gssize)(found.end - found.value));
        g_string_insert(text, (gssize)found.value, quoted);
      }
    }
  }
  return had_ours;
}

/* The version that an event needs, if the agent is older. */
static const char *
find_lacking_version(const Plan *plan, const char *event)
{
  for (gsize i = 0; plan->version && i < G_N_ELEMENTS(plan->agent->since); i++) {
    const char *const *since = plan->agent->since[i];

    if (g_strcmp0(since[0], event) == 0 && is_older(plan->version, since[1]))
      return since[1];
  }
  return NULL;
}

static gboolean
is_wanted(const Plan *plan, const char *event)
{
  return plan->command && g_strv_contains(plan->agent->events, event) &&
         !find_lacking_version(plan, event);
}

/* Finds a member, which is added with the value `empty` if it is not there. */
static gboolean
need_member(Plan *plan, gsize object, const char *key, const char *empty, JsonItem *member,
            GError **error)
{
  GString *text = plan->settings.text;

  if (!json_edit_find(text, object, key, member)) {
    g_autofree char *added = g_strdup_printf("\"%s\": %s", key, empty);

    json_edit_append(text, object, added);
    json_edit_find(text, object, key, member);
  }
  return text->str[member->value] == *empty ||
         mien_fail(error, MIEN_ERROR_INVALID_DATA, "%s: \"%s\" must be %s", plan->settings.path,
                   key, *empty == '{' ? "an object" : "an array");
}

static gboolean
add_hooks(Plan *plan, gsize root, GError **error)
{
  GString *text = plan->settings.text;
  g_autofree char *quoted = json_edit_quote(plan->command);
  g_autofree char *group =
      g_strdup_printf("{\"hooks\": [{\"type\": \"command\", \"command\": %s}]}", quoted);
  JsonItem hooks = { 0 };
  JsonItem list = { 0 };

  if (!need_member(plan, root, "hooks", "{\n}", &hooks, error))
    return FALSE;

  for (const char *const *event = plan->agent->events; *event; event++) {
    const char *needed = find_lacking_version(plan, *event);

    if (needed) {
      g_string_append_printf(plan->notes, "%s needs %s %s. Install again after you update.\n",
                             *event, plan->agent->title, needed);
    } else if (!need_member(plan, hooks.value, *event, "[]", &list, error)) {
      return FALSE;
    } else if (!edit_groups(plan, *event, list.value, TRUE)) {
      set_trust(plan, *event, count_items(text, list.value), 0, TRUE);
      json_edit_append(text, list.value, group);
    }
  }
  return TRUE;
}

static void
remove_unwanted_hooks(Plan *plan, gsize root)
{
  GString *text = plan->settings.text;
  JsonItem hooks;

  if (!json_edit_find(text, root, "hooks", &hooks) || text->str[hooks.value] != '{')
    return;

  g_autoptr(GArray) events = json_edit_items(text, hooks.value);
  for (guint i = events->len; i-- > 0;) {
    JsonItem list = g_array_index(events, JsonItem, i);
    g_autofree char *event = json_edit_string(text, list.start);

    if (!is_wanted(plan, event) && edit_groups(plan, event, list.value, FALSE) &&
        text->str[list.value + 1 + strspn(text->str + list.value + 1, " \t\r\n")] == ']')
      json_edit_remove(text, hooks.value, list.start);
  }

  /* An empty object on one line is the user's, as add_hooks() writes two. */
  const char *inside = text->str + hooks.value + 1;
  gsize spaces = strspn(inside, " \t\r\n");
  if (events->len > 0 && inside[spaces] == '}' && memchr(inside, '\n', spaces))
    json_edit_remove(text, root, hooks.start);
}

static gboolean
edit_hooks(Plan *plan, GError **error)
{
  const Agent *agent = plan->agent;
  File *file = &plan->settings;
  gboolean is_link = g_file_test(file->path, G_FILE_TEST_IS_SYMLINK);

  if (plan->trust.text)
    codex_config_remove_notify(plan->trust.text);
  if (file->text->len == 0 && !plan->command)
    return TRUE;
  if (file->text->len == 0)
    g_string_assign(file->text, NO_SETTINGS);
  if (!json_edit_check(file->text, file->path, agent->allows_comments, error))
    return FALSE;

  gsize root = json_edit_root(file->text).value;
  remove_unwanted_hooks(plan, root);
  if (!plan->command) {
    if (file_is_changed(file) && !is_link && g_str_equal(file->text->str, NO_SETTINGS))
      g_string_truncate(file->text, 0);
    return TRUE;
  }

  if (g_regex_match_simple(agent->switched_off, (plan->trust.text ? plan->trust : *file).text->str,
                           0, 0))
    g_string_append_printf(plan->notes, "%s's settings turn all hooks off. Turn them on.\n",
                           agent->title);
  return add_hooks(plan, root, error);
}

static gboolean
edit_plugin(Plan *plan, GError **error)
{
  File *file = &plan->settings;

  if (file->text->len > 0 && !g_str_has_prefix(file->text->str, PLUGIN_MARK))
    return !plan->command ||
           mien_fail(error, MIEN_ERROR_INVALID_DATA,
                     "%s: Mien did not write this plugin; move it away", file->path);

  g_autofree char *quoted = plan->command ? json_edit_quote(plan->command) : NULL;
  g_string_truncate(file->text, 0);
  if (quoted)
    g_string_append_printf(file->text, PLUGIN, quoted);
  return TRUE;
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

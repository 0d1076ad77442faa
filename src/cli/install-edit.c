#include "cli/install-edit.h"

#include <string.h>

#include "base/error.h"
#include "cli/codex-config.h"
#include "cli/json-edit.h"
#include "cli/program-version.h"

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

    if (g_strcmp0(since[0], event) == 0 && program_version_is_older(plan->version, since[1]))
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

gboolean
install_edit_hooks(Plan *plan, GError **error)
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

gboolean
install_edit_plugin(Plan *plan, GError **error)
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

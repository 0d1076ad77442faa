#include "cli/codex-config.h"

#include <string.h>

#include "cli/json-edit.h"

#define NOTIFY                                                                                     \
  "^notify *= *\\[ *\"([^\"\\n]*/)?mien\", *\"hook\"(, *\"--from\", *\"codex\")? *\\] "            \
  "*(\\r?\\n|\\z)"
/* TOML lets no header extend a table that was written inline, or with dotted keys. */
#define OTHER_FORM "^\\s*[\"']?(hooks|state)[\"']?\\s*(=\\s*\\{|\\.)"

/* "PreToolUse" is "pre_tool_use". */
static char *
to_snake_case(const char *event)
{
  GString *name = g_string_new(NULL);

  for (; *event; event++) {
    if (g_ascii_isupper(*event) && name->len > 0)
      g_string_append_c(name, '_');
    g_string_append_c(name, g_ascii_tolower(*event));
  }
  return g_string_free(name, FALSE);
}

char *
codex_config_key(const char *path, const char *event, guint group, guint hook)
{
  g_autofree char *name = to_snake_case(event);

  return g_strdup_printf("%s:%s:%u:%u", path, name, group, hook);
}

/* Codex hashes the hook as sorted JSON, with its defaults filled in. Should that change, it asks
 * the user to review the hook. */
static char *
hash_hook(const char *event, const char *command)
{
  gboolean is_brief = g_str_equal(event, "SessionEnd") || g_str_equal(event, "Interrupt");
  g_autofree char *name = to_snake_case(event);
  g_autofree char *quoted = json_edit_quote(command);
  g_autofree char *json = g_strdup_printf("{\"event_name\":\"%s\",\"hooks\":[{\"async\":false,"
                                          "\"command\":%s,\"timeout\":%d,\"type\":\"command\"}]}",
                                          name, quoted, is_brief ? 1 : 600);

  return g_compute_checksum_for_string(G_CHECKSUM_SHA256, json, -1);
}

void
codex_config_forget(GString *config, const char *key)
{
  g_autofree char *quoted = json_edit_quote(key);
  g_autofree char *escaped = g_regex_escape_string(quoted, -1);
  /* With the line break before it, and only if no line of the table would be left behind. */
  g_autofree char *table = g_strdup_printf(
      "(\\r?\\n|\\A)\\[hooks\\.state\\.%s\\]\\r?\\n((trusted_hash|enabled) *=[^\\n]*(\\n|\\z))++"
      "(?=(\\s|#[^\\n]*+)*+(\\[|\\z))",
      escaped);
  g_autoptr(GRegex) regex = g_regex_new(table, 0, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  int start;
  int end;

  if (!g_regex_match(regex, config->str, 0, &match))
    return;
  g_match_info_fetch_pos(match, 0, &start, &end);
  /* That line break stays if it is all that parts two lines. */
  if (start > 0 && config->str[start - 1] != '\n' && !strchr("\r\n", config->str[end]))
    end--;
  g_string_erase(config, start, end - start);
}

gboolean
codex_config_trust(GString *config, const char *key, const char *event, const char *command)
{
  g_autofree char *quoted = json_edit_quote(key);
  g_autofree char *hash = hash_hook(event, command);
  g_autofree char *table =
      g_strdup_printf("\n[hooks.state.%s]\ntrusted_hash = \"sha256:%s\"\n", quoted, hash);

  if (strstr(config->str, table))
    return TRUE;
  if (g_regex_match_simple(OTHER_FORM, config->str, G_REGEX_MULTILINE, 0))
    return FALSE;

  codex_config_forget(config, key);
  if (strstr(config->str, key) || strstr(config->str, quoted))
    return FALSE;
  g_string_append(config, table);
  return TRUE;
}

void
codex_config_remove_notify(GString *config)
{
  g_autoptr(GRegex) regex = g_regex_new(NOTIFY, G_REGEX_MULTILINE, 0, NULL);
  g_autofree char *rest = g_regex_replace_literal(regex, config->str, -1, 0, "", 0, NULL);

  g_string_assign(config, rest);
}

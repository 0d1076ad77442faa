/* Edits the text of Codex's config.toml, which lists the hooks that Codex trusts, and so runs. */
#pragma once

#include <glib.h>

/* Codex knows a hook by its file and its position there. */
char *codex_config_key(const char *path, const char *event, guint group, guint hook);

/* FALSE, with nothing changed, if the file lists its hooks in a form that a new table may clash
 * with. */
gboolean codex_config_trust(GString *config, const char *key, const char *event,
                            const char *command);
void codex_config_forget(GString *config, const char *key);

/* Removes a `notify` that runs `mien hook`, since the hooks report the same turns. */
void codex_config_remove_notify(GString *config);

/* Puts Mien's hooks in the text of an agent's settings, or takes them out. */
#pragma once

#include <glib.h>

#define SELF "/proc/self/exe"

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

static inline gboolean
file_is_changed(const File *file)
{
  return file->text && !g_str_equal(file->text->str, file->old ? file->old : "");
}

gboolean install_edit_hooks(Plan *plan, GError **error);
gboolean install_edit_plugin(Plan *plan, GError **error);

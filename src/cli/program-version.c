#include "cli/program-version.h"

#include <gio/gio.h>

#define VERSION_SECONDS 10

gboolean
program_version_is_older(const char *version, const char *other)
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

char *
program_ask_version(const char *program)
{
  GSubprocessFlags flags = G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE;
  g_autoptr(GSubprocess) process = g_subprocess_new(flags, NULL, program, "--version", NULL);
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

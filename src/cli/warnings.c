#include "cli/warnings.h"

#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/file-type.h"
#include "director/pack.h"
#include "package/package.h"

#define MOST_SHOWN 5

void
cli_warn(const char *format, ...)
{
  static GMutex lock;
  static GHashTable *printed;
  va_list arguments;

  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);

  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
  char *line = cli_make_one_line(message);
  if (!printed)
    printed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  if (g_hash_table_add(printed, line))
    (void)fprintf(stderr, "mien: warning: %s\n", line);
}

void
cli_warn_of_missing(const char *characters)
{
  static GMutex lock;
  static GHashTable *named;
  g_autoptr(GString) codes = g_string_new(NULL);

  g_mutex_lock(&lock);
  if (!named)
    named = g_hash_table_new(NULL, NULL);
  for (const char *at = characters; *at; at = g_utf8_next_char(at)) {
    if (g_hash_table_add(named, GUINT_TO_POINTER(g_utf8_get_char(at))))
      g_string_append_printf(codes, " U+%04X", g_utf8_get_char(at));
  }
  g_mutex_unlock(&lock);
  if (codes->len > 0)
    cli_warn("no font can draw%s; install one, or give --font FILE", codes->str);
}

/* What is left of a message without its file, its quotations and its numbers. */
static char *
describe_cause(const char *message)
{
  g_autoptr(GRegex) particulars = g_regex_new("^.*?: |(?<!\\w)'.*?'(?!\\w)|[0-9]+", 0, 0, NULL);
  g_autofree char *valid = g_utf8_make_valid(message, -1);

  return g_regex_replace_literal(particulars, valid, -1, 0, "", 0, NULL);
}

/* The first few that differ in their cause, so that a hundred missing sounds hide nothing else. */
static GPtrArray *
pick_samples(const GPtrArray *messages)
{
  g_autoptr(GHashTable) causes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  GPtrArray *samples = g_ptr_array_new();

  for (guint i = 0; i < messages->len && samples->len < MOST_SHOWN; i++) {
    if (g_hash_table_add(causes, describe_cause(messages->pdata[i])))
      g_ptr_array_add(samples, messages->pdata[i]);
  }
  return samples;
}

static void
warn_of_each(GPtrArray *messages, const char *path)
{
  /* A count of one would take the line that the warning could have. */
  g_autoptr(GPtrArray) shown =
      messages->len > MOST_SHOWN + 1 ? pick_samples(messages) : g_ptr_array_ref(messages);

  for (guint i = 0; i < shown->len; i++)
    cli_warn("%s", (const char *)shown->pdata[i]);
  if (shown->len < messages->len) {
    g_autofree char *name = g_filename_display_name(path);
    g_autofree char *word = g_shell_quote(name);

    cli_warn("and %u more; run: mien validate %s", messages->len - shown->len, word);
  }
}

void
cli_warn_of_findings(const MienFindings *findings, const char *path)
{
  g_autoptr(GPtrArray) messages = g_ptr_array_new();

  for (guint i = 0; i < mien_findings_get_length(findings); i++) {
    MienSeverity severity;
    const char *message = mien_findings_get_message(findings, i, &severity, NULL, NULL);

    if (severity == MIEN_SEVERITY_WARNING)
      g_ptr_array_add(messages, (gpointer)message);
  }
  warn_of_each(messages, path);
}

gboolean
cli_print_findings(cJSON *json, const MienFindings *findings, GError **error)
{
  g_autoptr(GString) line = g_string_new(NULL);

  mien_findings_add_to_json(findings, json);
  cli_append_json(line, json);
  return cli_print(line->str, error) && mien_findings_check(findings, error);
}

void
cli_warn_of_pack(const MienPack *pack, const char *path)
{
  warn_of_each(pack->warnings, path);
}

gboolean
cli_suggest_option(const char *path, GError **error)
{
  static const char *const options[][2] = {
    { "an SVG drawing", "--shape" },      { "a PNG picture", "--character" },
    { "a JPEG picture", "--character" },  { "a WebP picture", "--character" },
    { "a low-poly spec", "--character" },
  };
  const char *type = mien_file_type_describe_path(path);

  for (gsize i = 0; error && type && i < G_N_ELEMENTS(options); i++) {
    if (g_str_equal(type, options[i][0]) && strstr((*error)->message, type)) {
      g_autofree char *cause = (*error)->message;

      (*error)->message = g_strconcat(cause, "; give it to ", options[i][1], NULL);
    }
  }
  return FALSE;
}

MienPackage *
cli_package_load(const char *path, GError **error)
{
  g_autoptr(MienPackage) package = mien_package_read(path, NULL);

  cli_warn_of_findings(package->findings, path);
  return mien_findings_check(package->findings, error) ? g_steal_pointer(&package) : NULL;
}

/* The canonical name, if it is a custom one that has no binding. */
static char *
find_unbound(const MienPackage *package, MienIntentKind kind, const char *name)
{
  g_autofree char *canonical = name ? mien_intent_parse_name(kind, name, NULL) : NULL;

  return canonical && mien_profile_lacks(package ? package->profile : NULL, kind, canonical)
             ? g_steal_pointer(&canonical)
             : NULL;
}

void
cli_warn_of_unbound(const MienPackage *package, MienIntentKind kind, const char *name)
{
  g_autofree char *unbound = find_unbound(package, kind, name);

  if (!unbound)
    return;

  g_autofree char *quoted = mien_quote(unbound);
  g_autofree char *advice = mien_profile_advise(package ? package->profile : NULL, kind, unbound);
  cli_warn("the character has no %s %s, so the fallback plays%s", mien_intent_noun(kind), quoted,
           advice);
}

/* `seen` has the intents that were found before. */
static void
warn_of_step(const MienPackage *package, MienIntentKind kind, const char *name, GHashTable *seen)
{
  g_autofree char *unbound = find_unbound(package, kind, name);

  if (unbound && g_hash_table_add(seen, mien_intent_join(kind, unbound)) &&
      g_hash_table_size(seen) <= MOST_SHOWN)
    cli_warn_of_unbound(package, kind, unbound);
}

static void
warn_of_late_steps(const MienScript *script)
{
  for (guint i = 0; i < script->count; i++) {
    if ((double)script->steps[i].at > script->duration * G_USEC_PER_SEC + 1) {
      cli_warn("%s: steps[%u] and any later step never play: they are past its 'duration'",
               script->source, script->steps[i].place);
      return;
    }
  }
}

void
cli_warn_of_script(const MienPackage *package, const MienScript *script, double duration)
{
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

  if (!script)
    return;
  if (duration == script->duration)
    warn_of_late_steps(script);
  for (guint i = 0; i < script->count; i++) {
    const MienStep *step = &script->steps[i];

    warn_of_step(package, MIEN_INTENT_GESTURE, step->gesture, seen);
    warn_of_step(package, MIEN_INTENT_EMOTION, mien_character_get_emotion(step->model), seen);
  }
  if (g_hash_table_size(seen) > MOST_SHOWN)
    cli_warn("%s: and %u more that the character lacks", script->source,
             g_hash_table_size(seen) - MOST_SHOWN);
}

#include "bodies/live2d/model-reader.h"

#include "base/error.h"
#include "base/findings.h"
#include "base/limit.h"
#include "bodies/live2d/model-find.h"

/* Warnings stop at the limit, but an error must still be seen after them. */
static void
take(MienModelReader *reader, MienSeverity severity, const char *code, const char *path,
     GError *error)
{
  MienFindings *findings = reader->files->findings;

  if (mien_findings_get_length(findings) < MIEN_MAX_FINDINGS ||
      (severity == MIEN_SEVERITY_ERROR && mien_findings_check(findings, NULL)))
    mien_findings_take(findings, severity, code, path, error);
  else
    g_error_free(error);
}

void
mien_model_reader_refuse(MienModelReader *reader, const char *path, MienSeverity severity,
                         const char *code, GError *error)
{
  g_autofree char *source = mien_root_locate(reader->root, path);

  if (g_error_matches(error, MIEN_ERROR, MIEN_ERROR_LIMIT))
    code = "oversized-asset";
  take(reader, severity, code, source, error);
}

static GError *
error_in(const MienModelReader *reader, const char *path, const char *cause)
{
  g_autofree char *source = mien_root_locate(reader->root, path);
  g_autofree char *shown = g_filename_display_name(source);

  return g_error_new(MIEN_ERROR, MIEN_ERROR_INVALID_DATA, "%s: %s", shown, cause);
}

void
mien_model_reader_report(MienModelReader *reader, const char *path, MienSeverity severity,
                         const char *code, const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  g_autofree char *cause = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  mien_model_reader_refuse(reader, path, severity, code, error_in(reader, path, cause));
}

/* Hand-edited manifests have stray spaces around names. */
static MienPathKind
resolve(const MienRoot *root, const char *manifest, const char *written, char **found)
{
  g_autofree char *trimmed = g_strstrip(g_strdup(written));
  MienPathKind kind = mien_root_resolve(root, manifest, written, found);

  if (kind != MIEN_PATH_ABSENT || g_str_equal(trimmed, written))
    return kind;
  return mien_root_resolve(root, manifest, trimmed, found);
}

char *
mien_model_files_stamp(const MienRoot *root, const char *manifest, const char *written)
{
  g_autofree char *found = NULL;
  MienPathKind kind = resolve(root, manifest, written, &found);

  return kind == MIEN_PATH_FILE ? mien_root_stamp(root, found) : g_strdup_printf("%d", kind);
}

/* It comes before the reading, so that a change during that shows the next time. */
static void
stamp(MienModelReader *reader, const char *written)
{
  MienModelFiles *files = reader->files;

  if (!g_hash_table_contains(files->stamps, written))
    g_hash_table_insert(files->stamps, g_strdup(written),
                        mien_model_files_stamp(reader->root, files->path, written));
}

static void
report_path(MienModelReader *reader, const char *written, const char *what, MienSeverity severity,
            const char *code, const char *problem)
{
  g_autofree char *quoted = mien_quote(written);
  g_autofree char *cause = g_strdup_printf("the %s %s %s", what, quoted, problem);

  take(reader, severity, code, written, error_in(reader, reader->files->path, cause));
}

static void
report_kind(MienModelReader *reader, const char *written, const char *what, MienPathKind kind,
            MienSeverity if_absent)
{
  const char *problem = mien_path_kind_describe(kind);

  if (kind == MIEN_PATH_ABSENT && !g_str_is_ascii(written))
    problem = "is missing; if its name on disk is garbled, unpack the archive again in its own "
              "encoding, such as GBK or Shift-JIS";
  if (kind == MIEN_PATH_ABSENT || kind == MIEN_PATH_FOLDER)
    report_path(reader, written, what, if_absent, "missing-asset", problem);
  else
    report_path(reader, written, what, MIEN_SEVERITY_ERROR, "unsafe-path", problem);
}

/* Whether two paths from a manifest differ only in their separators and dots. */
static gboolean
have_same_names(const char *manifest, const char *written, const char *found)
{
  g_autofree char *folder = mien_model_file_folder(manifest);
  g_autofree char *slashed = g_strdelimit(g_strdup(written), "\\", '/');
  g_autofree char *joined = g_strconcat("/", folder, slashed, NULL);
  g_autofree char *plain = g_canonicalize_filename(joined, "/");

  return g_str_equal(plain + 1, found);
}

static void
respell(MienModelReader *reader, cJSON *written, const char *what, const char *found)
{
  g_autofree char *actual = mien_model_file_relative(found, reader->files->path);

  if (g_str_equal(actual, written->valuestring))
    return;
  if (!have_same_names(reader->files->path, written->valuestring, found)) {
    g_autofree char *quoted = mien_quote(actual);
    g_autofree char *problem = g_strdup_printf(
        "is %s on disk, which differs in letter case, spaces or Unicode form", quoted);

    report_path(reader, written->valuestring, what, MIEN_SEVERITY_WARNING, "inexact-path", problem);
  }
  cJSON_SetValuestring(written, actual);
  reader->files->is_respelt = TRUE;
}

char *
mien_model_reader_find(MienModelReader *reader, cJSON *written, const char *what,
                       MienSeverity if_absent)
{
  g_autofree char *found = NULL;

  if (!written || g_cancellable_is_cancelled(reader->cancellable))
    return NULL;
  stamp(reader, written->valuestring);

  MienPathKind kind = resolve(reader->root, reader->files->path, written->valuestring, &found);
  if (kind != MIEN_PATH_FILE) {
    report_kind(reader, written->valuestring, what, kind, if_absent);
    return NULL;
  }
  respell(reader, written, what, found);
  g_hash_table_add(reader->files->used, g_strdup(found));
  return g_steal_pointer(&found);
}

GBytes *
mien_model_reader_load(MienModelReader *reader, const char *path, gsize limit,
                       MienSeverity if_unreadable)
{
  g_autofree char *relative = mien_model_file_relative(path, reader->files->path);
  GError *error = NULL;
  GBytes *bytes = NULL;

  if (g_cancellable_is_cancelled(reader->cancellable))
    return NULL;
  stamp(reader, relative);

  MienPathKind kind = mien_root_resolve(reader->root, NULL, path, NULL);
  if (kind != MIEN_PATH_FILE || mien_root_check_size(reader->root, path, limit, &error))
    bytes = mien_root_read(reader->root, path, limit, &error);
  if (!bytes)
    mien_model_reader_refuse(reader, path, if_unreadable,
                             kind == MIEN_PATH_LINKS_OUT ? "unsafe-path" : "unreadable-asset",
                             error);
  return bytes;
}

cJSON *
mien_model_reader_load_json(MienModelReader *reader, const char *path, MienSeverity if_unreadable)
{
  g_autoptr(GBytes) bytes =
      mien_model_reader_load(reader, path, MIEN_MAX_TEXT_BYTES, if_unreadable);
  g_autofree char *source = mien_root_locate(reader->root, path);
  GError *error = NULL;
  cJSON *json = bytes ? mien_json_parse(bytes, source, &error) : NULL;

  if (error)
    mien_model_reader_refuse(reader, path, if_unreadable, "malformed-json", error);
  return json;
}

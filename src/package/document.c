/* A JSON file of a package, and the findings about it. */
#include <math.h>

#include "base/error.h"
#include "base/limit.h"
#include "package/reader.h"

#define SCHEMA_VERSION 1

/* Warnings alone never keep a package from loading, however many there are. */
static gboolean
has_room(const MienDocument *document, MienSeverity severity)
{
  MienFindings *findings = document->reader->package->findings;

  if (mien_findings_get_length(findings) < MIEN_MAX_FINDINGS)
    return TRUE;
  mien_findings_take(findings, severity, "too-many-findings", document->source,
                     g_error_new(MIEN_ERROR, MIEN_ERROR_LIMIT, "%s: over the limit of %d %s",
                                 document->source, MIEN_MAX_FINDINGS,
                                 severity == MIEN_SEVERITY_ERROR ? "findings" : "warnings"));
  return FALSE;
}

static gboolean
report_field(const GError *error, gpointer data)
{
  MienDocument *document = data;

  mien_findings_take(document->reader->package->findings, MIEN_SEVERITY_ERROR, "invalid-field",
                     document->source, g_error_copy(error));
  return has_room(document, MIEN_SEVERITY_ERROR);
}

MienDocument *
mien_document_new(MienPackageReader *reader, const char *path, GBytes *bytes)
{
  GError *error = NULL;
  g_autofree char *source = mien_root_locate(reader->package->root, path);
  g_autoptr(MienDocument) document = g_new(MienDocument, 1);
  MienJsonReader *json = mien_json_reader_new(bytes, source);
  *document = (MienDocument){ reader, g_filename_display_name(source), bytes, json,
                              mien_json_reader_root(json) };

  mien_json_first_member(document->top);
  if (!mien_json_reader_finish(json, &error)) {
    mien_loader_take(&reader->loader, path, MIEN_SEVERITY_ERROR, "malformed-json", error);
    return NULL;
  }
  mien_json_reader_keep_going(json, report_field, document);
  return g_steal_pointer(&document);
}

void
mien_document_free(MienDocument *document)
{
  g_free(document->source);
  g_bytes_unref(document->bytes);
  mien_json_reader_free(document->json);
  g_free(document);
}

static void
report(MienDocument *document, MienJson place, MienSeverity severity, const char *code,
       const char *path, const char *cause)
{
  if (!has_room(document, severity))
    return;

  GError *error = g_error_new_literal(MIEN_ERROR, MIEN_ERROR_INVALID_DATA, cause);
  mien_json_prefix_error(place, &error);
  mien_findings_take(document->reader->package->findings, severity, code, path, error);
}

void
mien_document_report(MienDocument *document, MienJson place, MienSeverity severity,
                     const char *code, const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  g_autofree char *cause = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  report(document, place, severity, code, document->source, cause);
}

void
mien_document_check_version(MienDocument *document)
{
  MienJson json = mien_json_get(document->top, "schemaVersion");
  g_autoptr(GError) error = NULL;

  if (mien_json_exists(json) &&
      !mien_check_version(cJSON_GetNumberValue(json.node), SCHEMA_VERSION, &error))
    mien_document_report(document, json, MIEN_SEVERITY_ERROR, "unsupported-version", "%s",
                         error->message);
}

char *
mien_document_find_file(MienDocument *document, MienJson json, const char *const *folders,
                        MienSeverity if_absent)
{
  MienPackage *package = document->reader->package;
  const char *written = mien_json_string(json, NULL);
  MienPathKind kind = MIEN_PATH_ABSENT;
  g_autofree char *found = NULL;

  if (!written)
    return NULL;
  for (; *folders && kind == MIEN_PATH_ABSENT; folders++)
    kind = mien_root_resolve(package->root, *folders, written, &found);
  if (kind == MIEN_PATH_FILE) {
    g_hash_table_add(package->used, g_strdup(found));
    return g_steal_pointer(&found);
  }

  g_autofree char *quoted = mien_quote(written);
  g_autofree char *cause = g_strconcat(quoted, " ", mien_path_kind_describe(kind), NULL);
  if (kind == MIEN_PATH_ABSENT || kind == MIEN_PATH_FOLDER)
    report(document, json, if_absent, "missing-asset", written, cause);
  else
    report(document, json, MIEN_SEVERITY_ERROR, "unsafe-path", written, cause);
  return NULL;
}

gboolean
mien_document_takes_warnings(const MienDocument *document)
{
  return mien_findings_get_length(document->reader->package->findings) <= MIEN_MAX_FINDINGS;
}

void
mien_document_check_keys(MienDocument *document, MienJson json, const char *const *keys)
{
  MIEN_JSON_FOREACH (member, mien_json_first_member(json)) {
    g_autoptr(GError) error = NULL;

    if (mien_document_takes_warnings(document) && !mien_json_check_key(member.key, keys, &error))
      mien_document_report(document, json, MIEN_SEVERITY_WARNING, "unknown-key", "%s",
                           error->message);
  }
}

void
mien_document_check_unread(MienDocument *document, MienJson json, const char *const *keys,
                           const char *reason)
{
  for (; *keys; keys++) {
    if (mien_json_exists(mien_json_get(json, *keys)))
      mien_document_report(document, json, MIEN_SEVERITY_WARNING, "unread-key",
                           "'%s' is not read: %s", *keys, reason);
  }
}

int
mien_document_read_integer(MienJson json, int max)
{
  double value = mien_json_number(json, 0, max, 0);

  if (value == floor(value))
    return (int)value;
  mien_json_fail(json, "expected a whole number");
  return 0;
}

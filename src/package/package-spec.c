/* The low-poly spec of a package, or one that stands for a package. */
#include <string.h>

#include "base/findings.h"
#include "base/limit.h"
#include "bodies/lowpoly/spec.h"
#include "package/package-reader.h"

typedef struct {
  MienFindings *findings;
  const char *source;
} Recipient;

static void
take_finding(MienSeverity severity, const char *code, GError *error, gpointer data)
{
  const Recipient *recipient = data;

  mien_findings_take(recipient->findings, severity, code, recipient->source, error);
}

void
mien_package_read_spec(MienPackageReader *reader, const char *path)
{
  MienPackage *package = reader->package;
  g_autoptr(GBytes) bytes = mien_package_reader_load(reader, path, MIEN_MAX_SPEC_BYTES);
  g_autofree char *source = mien_root_locate(package->root, path);
  Recipient recipient = { package->findings, source };
  MienSpecOptions options = { .report = take_finding, .data = &recipient };

  if (bytes)
    package->sculpture = mien_spec_build(bytes, source, &options, NULL);
}

gboolean
mien_package_is_spec(const MienRoot *root, const char *path)
{
  g_autofree char *lower = g_ascii_strdown(path, -1);

  if (g_str_has_suffix(lower, ".py") || g_str_has_suffix(lower, ".spec.json"))
    return TRUE;
  if (!g_str_has_suffix(lower, ".json") || strcmp(lower, MIEN_PACKAGE_RECORD) == 0)
    return FALSE;

  g_autoptr(GBytes) bytes = mien_root_read(root, path, MIEN_MAX_SPEC_BYTES, NULL);
  return bytes && mien_spec_recognize(bytes);
}

/* "knight.spec.py" gives "knight". */
static char *
make_id(const char *path)
{
  char *id = g_filename_display_basename(path);
  char *ending = strrchr(id, '.');

  if (ending && ending > id)
    *ending = '\0';
  ending = strrchr(id, '.');
  if (ending && ending > id && g_ascii_strcasecmp(ending, ".spec") == 0)
    *ending = '\0';
  return id;
}

GBytes *
mien_package_write_spec_record(const MienPackage *package, const char *path)
{
  g_autofree char *id = make_id(path);
  g_autofree char *shown = g_utf8_make_valid(path, -1);
  const char *name = package->sculpture ? package->sculpture->name : NULL;
  cJSON *record = cJSON_CreateObject();

  cJSON_AddNumberToObject(record, "schemaVersion", 1);
  cJSON_AddStringToObject(record, "id", id);
  cJSON_AddStringToObject(record, "name", name ? name : id);

  cJSON *avatar = cJSON_AddObjectToObject(record, "avatar");
  cJSON_AddStringToObject(avatar, "type", mien_avatar_type_names[MIEN_AVATAR_LOWPOLY]);
  cJSON_AddStringToObject(avatar, "modelAssetId", shown);

  char *text = cJSON_Print(record);
  cJSON_Delete(record);
  return g_bytes_new_with_free_func(text, strlen(text), cJSON_free, text);
}

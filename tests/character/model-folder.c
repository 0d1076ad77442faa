#include "character/model-folder.h"

#include <glib/gstdio.h>
#include <string.h>

#include "formats/png-file.h"

static SupportFolder *scratch;

void
model_folder_enter(void)
{
  scratch = support_folder_new();
  cr_assert_eq(g_chdir(scratch), 0);
}

void
model_folder_leave(void)
{
  support_folder_free(scratch);
}

static void
put_bytes(const char *path, GBytes *bytes)
{
  g_autofree char *folder = g_path_get_dirname(path);
  gsize size;
  const char *data = g_bytes_get_data(bytes, &size);

  cr_assert_eq(g_mkdir_with_parents(folder, 0777), 0);
  assert_ok(g_file_set_contents(path, data, (gssize)size, &error));
}

void
put(const char *path, const char *text)
{
  g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
  g_autoptr(GBytes) bytes = support_bytes(json);

  put_bytes(path, bytes);
}

void
put_rig(const char *folder, int generation)
{
  const char *name = generation == 2 ? "rig.moc" : "rig.moc3";
  g_autofree char *built = g_build_filename(BUILD_ROOT, "tests/character", name, NULL);
  g_autofree char *moc_path = g_strconcat(folder, name, NULL);
  g_autofree char *png_path = g_strconcat(folder, "skin.png", NULL);
  g_autoptr(GMappedFile) file = g_mapped_file_new(built, FALSE, NULL);
  g_autoptr(GBytes) moc = g_mapped_file_get_bytes(file);
  guint8 *pixels;
  g_autoptr(MienImage) image = mien_image_allocate(4, 4, &pixels, NULL);
  g_autoptr(GBytes) png = mien_image_encode(image, NULL);

  put_bytes(moc_path, moc);
  put_bytes(png_path, png);
}

void
put_model(const char *folder, const char *references, const char *members)
{
  g_autofree char *path = g_strconcat(folder, "pip.model3.json", NULL);
  g_autofree char *text = g_strdup_printf(
      "{'Version': 3, 'FileReferences': {'Moc': 'rig.moc3', 'Textures': ['skin.png'] %s} %s}",
      references, members);

  put_rig(folder, 3);
  put(path, text);
}

void
put_clip(const char *path)
{
  put(path, g_str_has_suffix(path, ".mtn")
                ? "$fps=10\r\nPARAM_ANGLE_X=0,1,2,3,4,5,6,7,8,9\r"
                : "{'Meta': {'Duration': 1, 'FadeInTime': 0.25}, 'Curves': [{'Target': 'Parameter',"
                  " 'Id': 'ParamAngleX', 'Segments': [0,0, 0,1,20]}]}");
}

void
put_expression(const char *path)
{
  put(path, g_str_has_suffix(path, ".exp.json")
                ? "{'params': [{'id': 'PARAM_ANGLE_X', 'val': 5}]}"
                : "{'Parameters': [{'Id': 'ParamAngleX', 'Value': 5}]}");
}

cJSON *
scan_json(const char *path)
{
  g_autoptr(MienScan) scan = mien_scan_new_from_path(path);
  g_autofree char *text = mien_scan_to_json(scan);

  cr_assert(g_utf8_validate(text, -1, NULL));
  return cJSON_Parse(text);
}

void
assert_json(const cJSON *json, const char *keys, const char *expected)
{
  g_auto(GStrv) names = g_strsplit(keys, ".", -1);

  for (char **name = names; *name; name++)
    json = cJSON_IsArray(json) ? cJSON_GetArrayItem(json, (int)g_ascii_strtoll(*name, NULL, 10))
                               : cJSON_GetObjectItemCaseSensitive(json, *name);

  g_autofree char *text = json ? g_strdelimit(cJSON_PrintUnformatted(json), "\"", '\'') : NULL;
  cr_assert_eq(g_strcmp0(text, expected), 0, "%s is %s, not %s", keys, text ? text : "absent",
               expected ? expected : "absent");
}

void
assert_issues(const char *path, const char *expected)
{
  g_autoptr(MienScan) scan = mien_scan_new_from_path(path);
  g_autoptr(GString) codes = g_string_new(NULL);
  const MienFindings *findings = mien_scan_get_findings(scan);
  const char *message = "";

  for (guint i = 0; i < mien_findings_get_length(findings); i++) {
    MienSeverity severity;
    const char *code;

    message = mien_findings_get_message(findings, i, &severity, &code, NULL);
    g_string_append_printf(codes, "%s%s %s", i > 0 ? ", " : "",
                           severity == MIEN_SEVERITY_ERROR ? "error" : "warning", code);
  }
  cr_assert_str_eq(codes->str, expected, "'%s', not '%s': %s", codes->str, expected, message);
}

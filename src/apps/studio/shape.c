#include "shape.h"

#include <string.h>

#include "base/file.h"
#include "base/limit.h"
#include "base/text.h"
#include "json-member.h"
#include "svg/svg.h"

/* The key of a shape's art, or NULL if it has none. A spec has parts too, but not as a list. */
static const char *
find_art(const char *text)
{
  const char *parts = studio_json_find(text, "parts");

  if (studio_json_find(text, "outline"))
    return "outline";
  return parts && *parts == '[' ? "parts" : NULL;
}

gboolean
studio_shape_probe(const char *path)
{
  if (mien_svg_is_path(path))
    return !g_file_test(path, G_FILE_TEST_IS_DIR);

  g_autoptr(GBytes) bytes = mien_file_probe(path, MIEN_MAX_TEXT_BYTES);
  g_autofree char *text = bytes ? mien_text_decode(bytes, path, NULL) : NULL;
  return text && find_art(text);
}

/* Takes the text. */
static StudioShape *
new_from_text(char *text, char **findings, const char *svg_path, GError **error)
{
  g_autoptr(StudioShape) self = g_atomic_rc_box_new(StudioShape);
  g_autoptr(MienCatalog) catalog = mien_catalog_new();
  g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
  g_autofree char *name = mien_catalog_load_shape_bytes(catalog, bytes, error);

  *self = (StudioShape){ mien_look_new(catalog), g_strdupv(findings), g_strdup(svg_path), text };
  return name && mien_look_set_shape(self->look, name, error) ? g_steal_pointer(&self) : NULL;
}

static StudioShape *
new_from_svg(const char *path, GError **error)
{
  g_autoptr(GBytes) svg = mien_file_read(path, MIEN_MAX_SVG_BYTES, error);
  g_auto(GStrv) findings = NULL;
  g_autoptr(GBytes) json = svg ? mien_svg_import(svg, path, &findings, error) : NULL;
  char *text = json ? mien_text_decode(json, path, error) : NULL;

  return text ? new_from_text(text, findings, path, error) : NULL;
}

/* The catalog reads the file first, since it names the file in an error, and a shape after it. */
static StudioShape *
new_from_json(const char *path, GError **error)
{
  g_autoptr(MienCatalog) catalog = mien_catalog_new();
  g_autofree char *name = mien_catalog_load_shape(catalog, path, error);
  g_autoptr(GBytes) bytes = name ? mien_file_read(path, MIEN_MAX_TEXT_BYTES, error) : NULL;
  g_autofree char *decoded = bytes ? mien_text_decode(bytes, path, error) : NULL;

  if (!decoded)
    return NULL;

  g_autoptr(cJSON) value = cJSON_CreateString(name);
  GString *text = g_string_new(decoded);
  studio_json_set(text, "name", value, find_art(text->str));
  return new_from_text(g_string_free(text, FALSE), NULL, NULL, error);
}

StudioShape *
studio_shape_new_from_path(const char *path, GError **error)
{
  return mien_svg_is_path(path) ? new_from_svg(path, error) : new_from_json(path, error);
}

/* While "snowy owl" is being typed, "snowy " must pass for a name. */
static cJSON *
trim_name(const char *typed)
{
  g_autofree char *name = g_strdup(typed);

  for (gsize end = strlen(name); end > 1 && strchr(" -_", name[end - 1]); end--)
    name[end - 1] = '\0';
  return cJSON_CreateString(name);
}

StudioShape *
studio_shape_edit(const StudioShape *self, const char *record, GError **error)
{
  g_autoptr(cJSON) tree = cJSON_Parse(record);
  g_autoptr(cJSON) name = trim_name(studio_record_get_text(tree, "name"));
  GString *text = g_string_new(self->text);

  studio_json_set(text, "name", name, find_art(text->str));
  studio_json_set(text, "face", studio_record_get(tree, "face"), find_art(text->str));
  return new_from_text(g_string_free(text, FALSE), self->findings, self->svg_path, error);
}

StudioShape *
studio_shape_ref(StudioShape *self)
{
  return g_atomic_rc_box_acquire(self);
}

static void
clear(gpointer data)
{
  StudioShape *self = data;

  mien_look_free(self->look);
  g_strfreev(self->findings);
  g_free(self->svg_path);
  g_free(self->text);
}

void
studio_shape_unref(StudioShape *self)
{
  g_atomic_rc_box_release_full(self, clear);
}

char *
studio_shape_dup_record(const StudioShape *self)
{
  g_autoptr(cJSON) record = cJSON_CreateObject();

  studio_record_set(record, "name", studio_json_get(self->text, "name"));
  studio_record_set(record, "face", studio_json_get(self->text, "face"));
  return cJSON_PrintUnformatted(record);
}

gboolean
studio_shape_save(const StudioShape *self, const char *path, GError **error)
{
  g_autoptr(GFile) file = g_file_new_for_path(path);

  return g_file_replace_contents(file, self->text, strlen(self->text), NULL, FALSE,
                                 G_FILE_CREATE_NONE, NULL, NULL, error);
}

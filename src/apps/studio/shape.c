#include "shape.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>

#include "base/limit.h"
#include "json-member.h"
#include "svg/svg.h"

static GBytes *
read_file(const char *path, gsize limit, GError **error)
{
  g_autoptr(GFile) file = g_file_new_for_path(path);
  GStatBuf status;

  if (g_stat(path, &status) == 0 && (!S_ISREG(status.st_mode) || (gsize)status.st_size > limit)) {
    g_autofree char *name = g_filename_display_name(path);
    g_autofree char *size = g_format_size_full(limit, G_FORMAT_SIZE_IEC_UNITS);

    /* Translators: a path, and a size such as “16 MiB”. */
    g_set_error(error, MIEN_ERROR, MIEN_ERROR_LIMIT, _("%s: not a file of %s or less"), name, size);
    return NULL;
  }
  return g_file_load_bytes(file, NULL, NULL, error);
}

/* As UTF-8 with no byte order mark, or NULL if it is not what its mark says. */
static char *
decode(GBytes *bytes)
{
  static const struct {
    const char *mark;
    gsize length;
    const char *charset;
  } encodings[] = {
    { "\xff\xfe\0\0", 4, "UTF-32LE" }, { "\0\0\xfe\xff", 4, "UTF-32BE" },
    { "\xff\xfe", 2, "UTF-16LE" },     { "\xfe\xff", 2, "UTF-16BE" },
    { "\xef\xbb\xbf", 3, "UTF-8" },    { "", 0, "UTF-8" },
  };
  gsize size = 0;
  const char *data = g_bytes_get_data(bytes, &size);

  for (gsize i = 0; size > 0 && i < G_N_ELEMENTS(encodings); i++) {
    gsize skipped = encodings[i].length;

    if (size >= skipped && memcmp(data, encodings[i].mark, skipped) == 0)
      return g_convert(data + skipped, (gssize)(size - skipped), "UTF-8", encodings[i].charset,
                       NULL, NULL, NULL);
  }
  return NULL;
}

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

  g_autoptr(GBytes) bytes = read_file(path, MIEN_MAX_TEXT_BYTES, NULL);
  g_autofree char *text = bytes ? decode(bytes) : NULL;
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
  g_autoptr(GBytes) svg = read_file(path, MIEN_MAX_SVG_BYTES, error);
  g_auto(GStrv) findings = NULL;
  g_autoptr(GBytes) json = svg ? mien_svg_import(svg, path, &findings, error) : NULL;

  return json ? new_from_text(decode(json), findings, path, error) : NULL;
}

/* The catalog reads the file first, since it names the file in an error, and a shape after it. */
static StudioShape *
new_from_json(const char *path, GError **error)
{
  g_autoptr(MienCatalog) catalog = mien_catalog_new();
  g_autofree char *name = mien_catalog_load_shape(catalog, path, error);
  g_autoptr(GBytes) bytes = name ? read_file(path, MIEN_MAX_TEXT_BYTES, error) : NULL;

  if (!bytes)
    return NULL;

  g_autofree char *decoded = decode(bytes);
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

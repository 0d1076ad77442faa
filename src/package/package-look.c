/* The "look" of a package's mark. */
#include <math.h>
#include <string.h>

#include "base/limit.h"
#include "base/name.h"
#include "face/catalog.h"
#include "face/traits.h"
#include "package/package-reader.h"

static const char *const KEYS[] = { "key",    "preset",  "color", "face",       "faceColor", "nose",
                                    "series", "variant", "shape", "lineWeight", "grid",      NULL };

/* Those of the first keys. */
static gboolean (*const SETTERS[])(MienLook *, const char *, GError **) = {
  mien_look_set_key,        mien_look_set_preset, mien_look_set_color,  mien_look_set_face,
  mien_look_set_face_color, mien_look_set_nose,   mien_look_set_series, mien_look_set_variant,
};

/* Returns the shape's name. */
static char *
load_shape(MienDocument *record, MienJson json, MienCatalog *catalog)
{
  MienPackageReader *reader = record->reader;
  g_autofree char *path =
      mien_document_find_file(record, json, MIEN_FOLDERS("", "avatar/"), MIEN_SEVERITY_ERROR);

  if (!path)
    return NULL;

  g_autoptr(GBytes) bytes = mien_package_reader_load(reader, path, MIEN_MAX_TEXT_BYTES);
  g_autofree char *source = mien_root_locate(reader->package->root, path);
  GError *error = NULL;
  char *name = mien_catalog_add_shape(catalog, bytes, source, &error);
  if (error)
    mien_package_reader_refuse(reader, path, "malformed-asset", error);
  return name;
}

static void
read_shape(MienDocument *record, MienJson json, MienLook *look)
{
  const char *text = mien_json_string(json, NULL);
  GError *error = NULL;

  if (!text)
    return;

  /* No name has a dot or a slash in it. */
  g_autofree char *name = strpbrk(text, "./\\")
                              ? load_shape(record, json, mien_look_get_catalog(look))
                              : g_strdup(text);
  if (!mien_look_set_shape(look, name, &error))
    mien_json_take_error(json, error);
}

static void
read_numbers(MienJson json, MienLook *look)
{
  MienJson grid = mien_json_get(json, "grid");
  double cells = mien_json_number(grid, 0, G_MAXINT, 0);
  double weight = mien_json_number(mien_json_get(json, "lineWeight"), -HUGE_VAL, HUGE_VAL, NAN);
  GError *error = NULL;

  if (!isnan(weight))
    mien_look_set_line_weight(look, weight, NULL);
  if (cells != floor(cells))
    mien_json_fail(grid, "expected a whole number");
  else if (!mien_look_set_grid(look, (int)cells, &error))
    mien_json_take_error(grid, error);
}

static void
check_effect(MienDocument *record, MienJson json, const MienLook *look)
{
  const char *variant = mien_json_string(mien_json_get(json, "variant"), "");

  if (record->reader->package->type == MIEN_AVATAR_LOWPOLY)
    mien_document_check_unread(record, json, MIEN_JSON_KEYS("shape", "series", "variant", "grid"),
                               "it does nothing to a low-poly character");
  else if (mien_name_index(mien_variant_names, variant) >= 0 &&
           !mien_name_equal(variant, mien_look_get_variant(look)))
    mien_document_check_unread(record, json, MIEN_JSON_KEYS("variant"),
                               "it belongs to another series");
}

void
mien_package_read_look(MienDocument *record, MienJson json)
{
  g_autoptr(MienCatalog) catalog = mien_catalog_new();
  MienLook *look = record->reader->package->look = mien_look_new(catalog);

  mien_document_check_keys(record, json, KEYS);
  for (gsize i = 0; i < G_N_ELEMENTS(SETTERS); i++) {
    MienJson member = mien_json_get(json, KEYS[i]);
    GError *error = NULL;

    if (!SETTERS[i](look, mien_json_string(member, NULL), &error))
      mien_json_take_error(member, error);
  }
  read_shape(record, mien_json_get(json, "shape"), look);
  read_numbers(json, look);
  check_effect(record, json, look);
}

/* Reads shapes, presets and entries into a catalog, from files, memory and resources. */
#include "face/catalog.h"

#include "base/error.h"
#include "base/file-type.h"
#include "base/file.h"
#include "base/limit.h"
#include "base/name.h"
#include "face/entries.h"
#include "face/presets.h"

/* Without a path, the text is from memory. Without bytes, reading has already failed. */
char *
mien_catalog_add_shape(MienCatalog *self, GBytes *bytes, const char *path, GError **error)
{
  if (!bytes)
    return NULL;

  if (g_strcmp0(mien_file_type_describe(bytes), "an SVG drawing") == 0 ||
      (path && mien_path_has_ending(path, ".svgz") && mien_file_type_is_binary(bytes))) {
    mien_file_type_fail(path ? path : "shape", "an SVG drawing",
                        "JSON; make a shape of it with 'mien import FILE.svg -o FILE.json'", error);
    return NULL;
  }

  g_autoptr(MienJsonReader) reader = mien_json_reader_new(bytes, path ? path : "shape");
  g_autofree char *default_name = path ? mien_name_from_path(path) : NULL;
  MienShape *shape = mien_shape_read(reader, default_name, error);
  if (!shape)
    return NULL;

  char *name = g_strdup(shape->name);
  mien_catalog_take_shape(self, shape);
  return name;
}

/**
 * mien_catalog_load_shape:
 * @self: a catalog
 * @path: (type filename): a shape file
 * @error: return location for an error
 *
 * Adds a shape, or replaces the one of its name. A file without a `name` is named after itself.
 *
 * Returns: (transfer full): the shape's name, or `NULL` on error
 */
char *
mien_catalog_load_shape(MienCatalog *self, const char *path, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CATALOG(self), NULL);
  g_return_val_if_fail(path != NULL, NULL);

  g_autoptr(GBytes) bytes = mien_file_read(path, MIEN_MAX_TEXT_BYTES, error);

  return mien_catalog_add_shape(self, bytes, path, error);
}

/**
 * mien_catalog_load_shape_bytes:
 * @self: a catalog
 * @bytes: the contents of a shape file, which must have a `name`
 * @error: return location for an error
 *
 * Does [method@Catalog.load_shape] from memory.
 *
 * Returns: (transfer full): the shape's name, or `NULL` on error
 */
char *
mien_catalog_load_shape_bytes(MienCatalog *self, GBytes *bytes, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CATALOG(self), NULL);
  g_return_val_if_fail(bytes != NULL, NULL);

  return mien_catalog_add_shape(self, bytes, NULL, error);
}

/**
 * mien_catalog_load_shape_resource:
 * @self: a catalog
 * @resource_path: the path of a shape file in a registered `GResource`
 * @error: return location for an error
 *
 * Does [method@Catalog.load_shape] from a resource.
 *
 * Returns: (transfer full): the shape's name, or `NULL` on error
 */
char *
mien_catalog_load_shape_resource(MienCatalog *self, const char *resource_path, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CATALOG(self), NULL);
  g_return_val_if_fail(resource_path != NULL, NULL);

  g_autoptr(GBytes) bytes = mien_file_read_resource(resource_path, MIEN_MAX_TEXT_BYTES, error);

  return mien_catalog_add_shape(self, bytes, resource_path, error);
}

/* Without bytes, reading has already failed. */
static gboolean
add_presets(MienCatalog *self, GBytes *bytes, const char *source, GError **error)
{
  if (!bytes)
    return FALSE;

  g_autoptr(MienJsonReader) reader = mien_json_reader_new(bytes, source);
  MienNameMap *presets = mien_presets_read(reader, self, error);
  if (!presets)
    return FALSE;
  mien_catalog_take_presets(self, presets);
  return TRUE;
}

/**
 * mien_catalog_load_presets:
 * @self: a catalog
 * @path: (type filename): a file of presets
 * @error: return location for an error
 *
 * Adds every preset of a file, or on error none. Load the shapes that they name first.
 *
 * Returns: whether they were added
 */
gboolean
mien_catalog_load_presets(MienCatalog *self, const char *path, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CATALOG(self), FALSE);
  g_return_val_if_fail(path != NULL, FALSE);

  g_autoptr(GBytes) bytes = mien_file_read(path, MIEN_MAX_TEXT_BYTES, error);

  return add_presets(self, bytes, path, error);
}

/**
 * mien_catalog_load_presets_bytes:
 * @self: a catalog
 * @bytes: the contents of a file of presets
 * @error: return location for an error
 *
 * Does [method@Catalog.load_presets] from memory.
 *
 * Returns: whether they were added
 */
gboolean
mien_catalog_load_presets_bytes(MienCatalog *self, GBytes *bytes, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CATALOG(self), FALSE);
  g_return_val_if_fail(bytes != NULL, FALSE);

  return add_presets(self, bytes, "presets", error);
}

/**
 * mien_catalog_load_presets_resource:
 * @self: a catalog
 * @resource_path: the path of a file of presets in a registered `GResource`
 * @error: return location for an error
 *
 * Does [method@Catalog.load_presets] from a resource.
 *
 * Returns: whether they were added
 */
gboolean
mien_catalog_load_presets_resource(MienCatalog *self, const char *resource_path, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CATALOG(self), FALSE);
  g_return_val_if_fail(resource_path != NULL, FALSE);

  g_autoptr(GBytes) bytes = mien_file_read_resource(resource_path, MIEN_MAX_TEXT_BYTES, error);

  return add_presets(self, bytes, resource_path, error);
}

gboolean
mien_catalog_add(MienCatalog *self, GBytes *bytes, const char *path, GError **error)
{
  if (!bytes)
    return FALSE;

  const char *source = path ? path : "catalog";
  g_autoptr(MienJsonReader) reader = mien_json_reader_new(bytes, source);
  MienJson root = mien_json_reader_root(reader);
  MienFormat format = mien_format_of_json(root.node, MIEN_FORMAT_ENTRIES);

  if (format == MIEN_FORMAT_PRESETS)
    return add_presets(self, bytes, source, error);
  if (format == MIEN_FORMAT_SHAPE) {
    g_autofree char *name = mien_catalog_add_shape(self, bytes, path, error);

    return name != NULL;
  }
  if (format == MIEN_FORMAT_ENTRIES && g_bytes_get_size(bytes) > MIEN_MAX_ENTRY_FILE_BYTES)
    mien_json_take_error(root, g_error_new(MIEN_ERROR, MIEN_ERROR_LIMIT, "over the limit of %d MiB",
                                           (int)(MIEN_MAX_ENTRY_FILE_BYTES >> 20)));
  return mien_entries_read(mien_catalog_entries(self), reader, error);
}

/**
 * mien_catalog_load:
 * @self: a catalog
 * @path: (type filename): a JSON file
 * @error: return location for an error
 *
 * Adds all that a file holds, or on error nothing. Its keys tell what that is: a shape, presets, or
 * any of face families, eye styles, accessories, coats, props, signs, badges and states.
 *
 * An entry replaces the one of its name, but what uses that already keeps it. Load the files that
 * a file refers to first.
 *
 * Returns: whether it was added
 *
 * Since: 1.1
 */
gboolean
mien_catalog_load(MienCatalog *self, const char *path, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CATALOG(self), FALSE);
  g_return_val_if_fail(path != NULL, FALSE);

  g_autoptr(GBytes) bytes = mien_file_read(path, MIEN_MAX_TEXT_BYTES, error);

  return mien_catalog_add(self, bytes, path, error);
}

/**
 * mien_catalog_load_bytes:
 * @self: a catalog
 * @bytes: the contents of a JSON file
 * @error: return location for an error
 *
 * Does [method@Catalog.load] from memory.
 *
 * Returns: whether it was added
 *
 * Since: 1.1
 */
gboolean
mien_catalog_load_bytes(MienCatalog *self, GBytes *bytes, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CATALOG(self), FALSE);
  g_return_val_if_fail(bytes != NULL, FALSE);

  return mien_catalog_add(self, bytes, NULL, error);
}

/**
 * mien_catalog_load_resource:
 * @self: a catalog
 * @resource_path: the path of a JSON file in a registered `GResource`
 * @error: return location for an error
 *
 * Does [method@Catalog.load] from a resource.
 *
 * Returns: whether it was added
 *
 * Since: 1.1
 */
gboolean
mien_catalog_load_resource(MienCatalog *self, const char *resource_path, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CATALOG(self), FALSE);
  g_return_val_if_fail(resource_path != NULL, FALSE);

  g_autoptr(GBytes) bytes = mien_file_read_resource(resource_path, MIEN_MAX_TEXT_BYTES, error);

  return mien_catalog_add(self, bytes, resource_path, error);
}

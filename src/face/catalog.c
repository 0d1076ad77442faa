#include "face/catalog.h"

#include <string.h>

#include "base/error.h"
#include "base/file-type.h"
#include "base/file.h"
#include "base/limit.h"
#include "base/name.h"
#include "face/builtin-shapes.h"
#include "face/entries.h"
#include "face/look.h"
#include "face/name-map.h"
#include "face/state.h"
#include "face/traits.h"

/* Named looks, as shelves of MienTraits. */

#define SCHEMA_VERSION 1

static void
free_traits(gpointer traits)
{
  mien_traits_clear(traits);
  g_free(traits);
}

static MienNameMap *
presets_new(void)
{
  return mien_name_map_new(free_traits);
}

static void
read_preset(MienNameMap *name_map, MienJson json, MienCatalog *catalog)
{
  g_autoptr(MienLook) look = mien_look_new(catalog);
  MienTraits *traits = g_new0(MienTraits, 1);
  GError *error = NULL;
  const char *twin;

  if (!mien_name_check(json.key, &error))
    mien_json_take_error(json, error);
  if (mien_name_map_find(name_map, json.key, &twin))
    mien_json_fail(json, "this is the same name as '%s'", twin);
  mien_json_allow_keys(json, mien_trait_keys() + MIEN_FIRST_PRESET_TRAIT);
  mien_look_read_text(look, json);
  for (MienTrait trait = MIEN_FIRST_PRESET_TRAIT; trait < MIEN_TRAIT_COUNT; trait++) {
    if (mien_json_exists(mien_json_get(json, mien_traits[trait].option.key)))
      mien_look_read_trait(look, trait, json);
  }
  mien_look_collect_traits(look, traits);
  mien_name_map_put(name_map, json.key, traits);
}

/* Reads a file of presets. `catalog`, which may be NULL, has the shapes that they name. */
static MienNameMap *
presets_read(MienJsonReader *reader, MienCatalog *catalog, GError **error)
{
  g_autoptr(MienNameMap) name_map = presets_new();
  MienJson root = mien_json_reader_root(reader);

  mien_json_check_format(root, MIEN_FORMAT_PRESETS);
  mien_json_check_version(root, SCHEMA_VERSION);
  mien_json_allow_keys(root, MIEN_JSON_KEYS("schemaVersion", "presets"));

  MienJson presets = mien_json_require(root, "presets");
  mien_json_check_count(presets, MIEN_MAX_PRESETS, "presets");
  MIEN_JSON_FOREACH (member, mien_json_first_member(presets))
    read_preset(name_map, member, catalog);
  return mien_json_reader_finish(reader, error) ? g_steal_pointer(&name_map) : NULL;
}

/* They are read on first use, and last for ever. */
static const MienNameMap *
builtin_presets(void)
{
  static MienNameMap *presets;
  static gsize loaded;

  if (g_once_init_enter(&loaded)) {
    MienJsonReader *reader = mien_data_open("shapes/presets.json");

    presets = presets_read(reader, NULL, NULL);
    mien_data_close(reader);
    g_once_init_leave(&loaded, TRUE);
  }
  return presets;
}

/**
 * MienCatalog:
 *
 * The built-in entries, and an app's own shapes, presets, accessories, faces, states and fonts.
 *
 * Names match whatever their letter case, `-`, `_` and outer spaces. An app's entry hides a
 * built-in one of the same name, so a later release cannot change what a name means. Keys pick
 * built-in shapes and colors, unless the catalog has a [property@Catalog:cast]. A catalog can be
 * used from any thread.
 */
struct _MienCatalog {
  GObject parent_instance;
  GMutex lock;
  MienNameMap *shapes;
  MienNameMap *presets;
  MienEntries *entries; /* has its own lock */
  MienFonts *fonts;
  MienCast *cast;
};

enum {
  PROP_CAST = 1,
};

G_DEFINE_FINAL_TYPE(MienCatalog, mien_catalog, G_TYPE_OBJECT)

static void
mien_catalog_finalize(GObject *object)
{
  MienCatalog *self = MIEN_CATALOG(object);

  g_mutex_clear(&self->lock);
  mien_name_map_free(self->shapes);
  mien_name_map_free(self->presets);
  mien_entries_free(self->entries);
  g_clear_pointer(&self->fonts, mien_fonts_unref);
  g_clear_pointer(&self->cast, mien_cast_unref);
  G_OBJECT_CLASS(mien_catalog_parent_class)->finalize(object);
}

static void
mien_catalog_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_autoptr(MienCast) cast = mien_catalog_dup_cast(MIEN_CATALOG(object));

  g_value_set_string(value, cast ? cast->location : NULL);
}

static void
mien_catalog_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  g_autoptr(GError) error = NULL;

  if (!mien_catalog_load_cast_at(MIEN_CATALOG(object), g_value_get_string(value), &error))
    g_warning("MienCatalog:cast: %s", error->message);
}

static void
mien_catalog_class_init(MienCatalogClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS(klass);

  object_class->finalize = mien_catalog_finalize;
  object_class->get_property = mien_catalog_get_property;
  object_class->set_property = mien_catalog_set_property;

  /**
   * MienCatalog:cast:
   *
   * The file of the shapes and colors that keys pick from, as a path or a `resource://` URI. It is
   * notified for each cast that is loaded, and reads `NULL` for one from memory.
   *
   * Setting it does [method@Catalog.load_cast], with a warning for an error. `NULL` or the empty
   * text brings back the built-in pools.
   *
   * Since: 1.1
   */
  g_object_class_install_property(
      object_class, PROP_CAST,
      g_param_spec_string("cast", NULL, NULL, NULL,
                          G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS));
}

static void
mien_catalog_init(MienCatalog *self)
{
  g_mutex_init(&self->lock);
  self->shapes = mien_name_map_new((GDestroyNotify)mien_shape_unref);
  self->presets = presets_new();
  self->entries = mien_entries_new();
}

/**
 * mien_catalog_new:
 *
 * Makes a catalog with the built-in entries. It reads no files.
 *
 * Returns: (transfer full): the catalog
 */
MienCatalog *
mien_catalog_new(void)
{
  return g_object_new(MIEN_TYPE_CATALOG, NULL);
}

MienEntries *
mien_catalog_entries(MienCatalog *self)
{
  return self ? self->entries : NULL;
}

/* NULL for a kind that has none. */
static MienTable *
table_of(MienKind kind)
{
  for (const MienTraitInfo *trait = mien_traits; trait < mien_traits + MIEN_TRAIT_COUNT; trait++) {
    if (trait->table && trait->kind == kind)
      return trait->table;
  }
  return kind == MIEN_KIND_MOUTH   ? &mien_mouths_table
         : kind == MIEN_KIND_EYES  ? &mien_eyes_table
         : kind == MIEN_KIND_STATE ? &mien_states_table
                                   : NULL;
}

static const char *const *
builtin_names(MienKind kind)
{
  switch (kind) {
  case MIEN_KIND_SHAPE:
    return mien_builtin_shape_names();
  case MIEN_KIND_COLOR:
    return mien_palette_names();
  case MIEN_KIND_PRESET:
    return mien_name_map_names(builtin_presets());
  case MIEN_KIND_GESTURE:
    return mien_gesture_names;
  case MIEN_KIND_EMOTION:
    return mien_emotion_names;
  case MIEN_KIND_HUD:
    return mien_hud_kind_names;
  default:
    break;
  }
  for (const MienTraitInfo *trait = mien_traits; trait < mien_traits + MIEN_TRAIT_COUNT; trait++) {
    if (trait->kind == kind)
      return trait->choices;
  }
  g_return_val_if_reached(mien_series_names + 1);
}

static char **
list(MienCatalog *self, MienKind kind)
{
  if (table_of(kind))
    return mien_entries_list(mien_catalog_entries(self), table_of(kind));

  const char *const *builtin = builtin_names(kind);
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

  g_strv_builder_addv(builder, (const char **)builtin);
  if (self && (kind == MIEN_KIND_SHAPE || kind == MIEN_KIND_PRESET)) {
    const MienNameMap *name_map = kind == MIEN_KIND_SHAPE ? self->shapes : self->presets;

    g_mutex_lock(&self->lock);
    for (const char *const *name = mien_name_map_names(name_map); *name; name++) {
      if (mien_name_index(builtin, *name) < 0)
        g_strv_builder_add(builder, *name);
    }
    g_mutex_unlock(&self->lock);
  }
  return g_strv_builder_end(builder);
}

/**
 * mien_catalog_list:
 * @self: a catalog
 * @kind: what to list
 *
 * Lists names: the built-in ones in their order, and then the app's in the order that they came.
 *
 * Returns: (transfer full) (array zero-terminated=1): the names
 */
char **
mien_catalog_list(MienCatalog *self, MienKind kind)
{
  g_return_val_if_fail(MIEN_IS_CATALOG(self), NULL);

  return list(self, kind);
}

static void
fail_unknown(MienCatalog *self, MienKind kind, const char *name, GError **error)
{
  g_auto(GStrv) names = list(self, kind);

  mien_name_fail((const char *const *)names, name, kind == MIEN_KIND_SHAPE ? "shape" : "preset",
                 error);
}

MienShape *
mien_catalog_find_shape(MienCatalog *self, const char *name, GError **error)
{
  if (self) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    MienShape *own = mien_name_map_find(self->shapes, name, NULL);

    if (own)
      return mien_shape_ref(own);
  }

  int index = mien_name_index(mien_builtin_shape_names(), name);
  if (index >= 0)
    return mien_shape_ref(mien_builtin_shape((guint)index));
  fail_unknown(self, MIEN_KIND_SHAPE, name, error);
  return NULL;
}

static char *
take_preset(const MienNameMap *name_map, const char *name, MienTraits *traits)
{
  const char *canonical = NULL;
  const MienTraits *preset = mien_name_map_find(name_map, name, &canonical);

  if (preset)
    mien_traits_overlay(traits, preset);
  return g_strdup(canonical);
}

char *
mien_catalog_find_preset(MienCatalog *self, const char *name, MienTraits *traits, GError **error)
{
  char *canonical = NULL;

  if (self) {
    g_mutex_lock(&self->lock);
    canonical = take_preset(self->presets, name, traits);
    g_mutex_unlock(&self->lock);
  }
  if (!canonical)
    canonical = take_preset(builtin_presets(), name, traits);
  if (!canonical)
    fail_unknown(self, MIEN_KIND_PRESET, name, error);
  return canonical;
}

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
  g_mutex_lock(&self->lock);
  mien_name_map_put(self->shapes, name, shape);
  g_mutex_unlock(&self->lock);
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

/**
 * mien_catalog_add_preset:
 * @self: a catalog
 * @name: letters and digits, with `-`, `_` or spaces between, of up to 64 bytes
 * @look: the look to name
 * @error: return location for an error
 *
 * Adds a preset, or replaces the one of that name. It has each trait that @look has from itself,
 * its preset or its key.
 *
 * Returns: whether the name was good
 */
gboolean
mien_catalog_add_preset(MienCatalog *self, const char *name, const MienLook *look, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CATALOG(self), FALSE);
  g_return_val_if_fail(name != NULL, FALSE);
  g_return_val_if_fail(look != NULL, FALSE);

  if (!mien_name_check(name, error))
    return FALSE;

  MienTraits *traits = g_new0(MienTraits, 1);
  mien_look_collect_traits(look, traits);
  g_mutex_lock(&self->lock);
  mien_name_map_put(self->presets, name, traits);
  g_mutex_unlock(&self->lock);
  return TRUE;
}

/* Without bytes, reading has already failed. */
static gboolean
add_presets(MienCatalog *self, GBytes *bytes, const char *source, GError **error)
{
  if (!bytes)
    return FALSE;

  g_autoptr(MienJsonReader) reader = mien_json_reader_new(bytes, source);
  MienNameMap *presets = presets_read(reader, self, error);
  if (!presets)
    return FALSE;

  g_mutex_lock(&self->lock);
  mien_name_map_take_all(self->presets, presets);
  g_mutex_unlock(&self->lock);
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
  return mien_entries_read(self->entries, reader, error);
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

/**
 * mien_catalog_load_font:
 * @self: a catalog
 * @path: (type filename): a TrueType or OpenType file
 * @error: return location for an error
 *
 * Pins a font. Once a catalog has one, the text of its looks uses its fonts alone, in the order
 * that they were loaded, and so is the same whatever else is installed. Bold text tries the bold
 * fonts first, and other text tries them last. Load fonts before making characters.
 *
 * Returns: whether the file is a font
 */
gboolean
mien_catalog_load_font(MienCatalog *self, const char *path, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CATALOG(self), FALSE);
  g_return_val_if_fail(path != NULL, FALSE);

  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  MienFonts *fonts = mien_fonts_new(self->fonts, path, error);

  if (!fonts)
    return FALSE;
  g_clear_pointer(&self->fonts, mien_fonts_unref);
  self->fonts = fonts;
  return TRUE;
}

MienFonts *
mien_catalog_dup_fonts(MienCatalog *self)
{
  if (!self)
    return NULL;

  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  return self->fonts ? mien_fonts_ref(self->fonts) : NULL;
}

MienCast *
mien_catalog_dup_cast(MienCatalog *self)
{
  if (!self)
    return NULL;

  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  return self->cast ? mien_cast_ref(self->cast) : NULL;
}

void
mien_catalog_set_cast(MienCatalog *self, MienCast *cast)
{
  g_mutex_lock(&self->lock);
  for (guint i = 0; cast && i < cast->shapes.entries->len; i++) {
    const MienCastEntry *entry = &g_array_index(cast->shapes.entries, MienCastEntry, i);
    MienShape *shape = entry->traits.at[MIEN_TRAIT_SHAPE]->shape;

    if (entry->is_from_file)
      mien_name_map_put(self->shapes, shape->name, mien_shape_ref(shape));
  }
  g_clear_pointer(&self->cast, mien_cast_unref);
  self->cast = cast ? mien_cast_ref(cast) : NULL;
  g_mutex_unlock(&self->lock);
  g_object_notify(G_OBJECT(self), "cast");
}

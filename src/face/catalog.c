#include "face/catalog.h"

#include "base/name.h"
#include "face/builtin-shapes.h"
#include "face/entries.h"
#include "face/look.h"
#include "face/presets.h"
#include "face/state.h"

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
  self->presets = mien_presets_new();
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
    return mien_name_map_names(mien_builtin_presets());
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
    canonical = take_preset(mien_builtin_presets(), name, traits);
  if (!canonical)
    fail_unknown(self, MIEN_KIND_PRESET, name, error);
  return canonical;
}

void
mien_catalog_take_shape(MienCatalog *self, MienShape *shape)
{
  g_mutex_lock(&self->lock);
  mien_name_map_put(self->shapes, shape->name, shape);
  g_mutex_unlock(&self->lock);
}

void
mien_catalog_take_presets(MienCatalog *self, MienNameMap *presets)
{
  g_mutex_lock(&self->lock);
  mien_name_map_take_all(self->presets, presets);
  g_mutex_unlock(&self->lock);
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

#include <mien/mien-registry.h>

#include "base/error.h"
#include "base/name.h"
#include "package/package.h"

/**
 * MienRegistry:
 *
 * Packages by their ids, which match exactly. A registry is for one thread at a time.
 */
struct _MienRegistry {
  GObject parent_instance;
  GHashTable *packages;
};

G_DEFINE_FINAL_TYPE(MienRegistry, mien_registry, G_TYPE_OBJECT)

static void
mien_registry_finalize(GObject *object)
{
  g_hash_table_unref(MIEN_REGISTRY(object)->packages);
  G_OBJECT_CLASS(mien_registry_parent_class)->finalize(object);
}

static void
mien_registry_class_init(MienRegistryClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = mien_registry_finalize;
}

static void
mien_registry_init(MienRegistry *self)
{
  self->packages =
      g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)mien_package_unref);
}

/**
 * mien_registry_new:
 *
 * Makes an empty registry.
 *
 * Returns: (transfer full): the registry
 */
MienRegistry *
mien_registry_new(void)
{
  return g_object_new(MIEN_TYPE_REGISTRY, NULL);
}

static gboolean
check_id_is_free(MienRegistry *self, const MienPackage *package, GError **error)
{
  const MienPackage *holder = g_hash_table_lookup(self->packages, package->id);

  if (!holder)
    return TRUE;

  g_autofree char *quoted = mien_quote(package->id);
  return mien_fail(error, MIEN_ERROR_INVALID_DATA, "%s: id: %s is already the id of %s",
                   package->source, quoted, holder->source);
}

/**
 * mien_registry_add:
 * @self: a registry
 * @package: a package
 * @error: where to put an error
 *
 * Adds a package. An id that is taken is an error, which changes nothing.
 *
 * Returns: `TRUE` on success
 */
gboolean
mien_registry_add(MienRegistry *self, MienPackage *package, GError **error)
{
  g_return_val_if_fail(MIEN_IS_REGISTRY(self) && package != NULL, FALSE);

  if (!check_id_is_free(self, package, error))
    return FALSE;
  g_hash_table_insert(self->packages, package->id, mien_package_ref(package));
  return TRUE;
}

/**
 * mien_registry_remove:
 * @self: a registry
 * @id: a package's id
 *
 * Removes a package. Characters that show it go on doing so.
 *
 * Returns: `FALSE` if there was none of that id
 */
gboolean
mien_registry_remove(MienRegistry *self, const char *id)
{
  g_return_val_if_fail(MIEN_IS_REGISTRY(self) && id != NULL, FALSE);

  return g_hash_table_remove(self->packages, id);
}

/**
 * mien_registry_lookup:
 * @self: a registry
 * @id: a package's id
 *
 * Finds a package.
 *
 * Returns: (transfer none) (nullable): the package, or `NULL` if there is none of that id
 */
MienPackage *
mien_registry_lookup(MienRegistry *self, const char *id)
{
  g_return_val_if_fail(MIEN_IS_REGISTRY(self) && id != NULL, NULL);

  return g_hash_table_lookup(self->packages, id);
}

/**
 * mien_registry_list:
 * @self: a registry
 *
 * Lists the ids, in the order of their bytes.
 *
 * Returns: (transfer full): the ids
 */
char **
mien_registry_list(MienRegistry *self)
{
  g_return_val_if_fail(MIEN_IS_REGISTRY(self), NULL);

  guint count;
  g_autofree gpointer *ids = g_hash_table_get_keys_as_array(self->packages, &count);

  qsort(ids, count, sizeof *ids, mien_name_compare_bytes);
  return g_strdupv((char **)ids);
}

/**
 * mien_registry_validate:
 * @self: a registry
 * @paths: (array zero-terminated=1) (element-type filename): folders of packages, or their
 *   `character.json` files
 *
 * Finds all that is wrong with some packages, including an id that two of them share or that the
 * registry holds. It adds none of them.
 *
 * Returns: (transfer full): the findings
 */
MienFindings *
mien_registry_validate(MienRegistry *self, const char *const *paths)
{
  g_return_val_if_fail(MIEN_IS_REGISTRY(self) && paths != NULL, NULL);

  g_autoptr(MienRegistry) seen = mien_registry_new();
  MienFindings *findings = mien_findings_new();

  for (; *paths; paths++) {
    g_autoptr(MienPackage) package = mien_package_read(*paths, NULL);
    GError *error = NULL;

    mien_findings_add_all(findings, package->findings);
    if (package->id &&
        !(check_id_is_free(self, package, &error) && mien_registry_add(seen, package, &error)))
      mien_findings_take(findings, MIEN_SEVERITY_ERROR, "duplicate-id", package->source, error);
  }
  return findings;
}

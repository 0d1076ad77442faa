/* What a package can wear, and the `wear` of character.json. */
#include "base/limit.h"
#include "package/reader.h"

/* The name as it is listed. An unknown one stays as it was written, so that no edit loses it. */
static const char *
read_name(MienDocument *record, MienJson json)
{
  const MienWardrobe *wardrobe = record->reader->package->wardrobe;
  const char *name = mien_json_string(json, NULL);
  gboolean warns = mien_document_knows_clips(record) && mien_document_takes_warnings(record);
  g_autoptr(GError) error = NULL;
  const MienExpression *expression =
      name ? mien_wardrobe_find(wardrobe, name, warns ? &error : NULL) : NULL;

  if (error)
    mien_document_report(record, json, MIEN_SEVERITY_WARNING, "missing-expression", "%s",
                         error->message);

  const char *listed = g_hash_table_lookup(wardrobe->names, expression);
  return listed ? listed : name;
}

void
mien_package_read_wear(MienDocument *record, MienJson avatar)
{
  MienPackage *package = record->reader->package;
  MienJson list = mien_json_get(avatar, "wear");
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();

  package->wardrobe =
      mien_wardrobe_new(package->clip_library, package->asset ? package->asset->aliases : NULL);
  if (!mien_json_check_count(list, MIEN_MAX_BINDINGS, "expressions"))
    return;
  MIEN_JSON_FOREACH (item, mien_json_first_item(list)) {
    const char *name = read_name(record, item);

    if (name)
      g_strv_builder_add(names, name);
  }
  package->wardrobe->worn = g_strv_builder_end(names);
}

/**
 * mien_package_list_expressions:
 * @self: a package
 *
 * Lists what [method@Character.set_wear] can put on. Each expression is there once: by the name of
 * its VTube Studio hotkey, or else by its id.
 *
 * Returns: (transfer none) (array zero-terminated=1): the names, of which there may be none
 *
 * Since: 1.1
 */
const char *const *
mien_package_list_expressions(const MienPackage *self)
{
  g_return_val_if_fail(self != NULL, NULL);

  return (const char *const *)self->wardrobe->listed->pdata;
}

/**
 * mien_package_get_wear:
 * @self: a package
 *
 * Gets the expressions that it wears unless [property@Character:wear] is set. Those that it has are
 * named as in [method@Package.list_expressions].
 *
 * Returns: (transfer none) (array zero-terminated=1): the names, of which there may be none
 *
 * Since: 1.1
 */
const char *const *
mien_package_get_wear(const MienPackage *self)
{
  g_return_val_if_fail(self != NULL, NULL);

  return (const char *const *)self->wardrobe->worn;
}

#include "bodies/image/kind.h"

#include "base/file.h"
#include "base/limit.h"
#include "bodies/export.h"
#include "bodies/image/body.h"
#include "formats/image-file.h"
#include "formats/image-header.h"

/* With its mipmaps. */
#define TEXTURE_BYTES_A_PIXEL 7

/* Pictures that Mien cannot read are here too, so that the error says which it can. */
static const char *const ENDINGS[] = { ".png",  ".jpg",  ".jpeg", ".webp", ".avif",
                                       ".heic", ".heif", ".gif",  ".tif",  ".tiff" };

/* A cache of avatars often names them by a hash alone. */
static gboolean
probe(const MienRoot *root, const char *path)
{
  for (gsize i = 0; i < G_N_ELEMENTS(ENDINGS); i++) {
    if (mien_path_has_ending(path, ENDINGS[i]))
      return TRUE;
  }
  if (mien_path_has_ending(path, ".json"))
    return FALSE;

  g_autoptr(GBytes) bytes = mien_root_probe(root, path, MIEN_MAX_TEXT_BYTES);
  return bytes && mien_image_type_of(bytes) != MIEN_IMAGE_UNKNOWN;
}

static gpointer
parse(GBytes *file, const char *source, GError **error)
{
  g_autoptr(MienImage) image = mien_image_decode(file, source, MIEN_PHOTO_SIDE, error);

  return image ? mien_photo_new(image, error) : NULL;
}

static gpointer
load(MienLoader *loader)
{
  MienPhoto *photo = mien_loader_parse(loader, loader->asset->path, MIEN_MAX_ASSET_BYTES,
                                       MIEN_SEVERITY_ERROR, "malformed-asset", parse);

  if (!photo)
    return NULL;
  if (photo->edge.alpha == 0)
    mien_loader_report(loader, loader->asset->path, MIEN_SEVERITY_WARNING, "odd-asset",
                       "all of it is transparent, or nearly so");
  loader->asset->weight += (gsize)photo->width * (gsize)photo->height * TEXTURE_BYTES_A_PIXEL;
  return photo;
}

/* A file is copied as it is, and a picture from memory becomes a PNG. */
static gboolean
import(const MienAsset *asset, GBytes *record, const char *folder, GError **error)
{
  g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GHashTable) edits = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GBytes) png = NULL;

  if (!g_hash_table_contains(asset->used, asset->path)) {
    png = mien_photo_encode(asset->data, error);
    if (!png)
      return FALSE;
    g_hash_table_insert(edits, asset->path, png);
  }
  g_hash_table_insert(files, g_utf8_make_valid(asset->path, -1), asset->path);
  return mien_export_package(asset->root, files, edits, record, folder, error);
}

const MienBodyKind mien_image_kind = {
  .name = "image",
  .noun = "picture",
  .capabilities = MIEN_BODY_USES_LOOK,
  .probe = probe,
  .load = load,
  .free = (GDestroyNotify)mien_photo_free,
  .instantiate = (MienInstantiateFunc)mien_image_body_new,
  .import = import,
};

MienAsset *
mien_image_asset_new(const MienImage *image, GError **error)
{
  MienPhoto *photo = mien_photo_new(image, error);
  MienAsset *asset =
      photo ? mien_asset_new(&mien_image_kind, mien_root_new_empty(), "picture.png") : NULL;

  if (asset)
    asset->data = photo;
  return asset;
}

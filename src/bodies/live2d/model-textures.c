/* Checks and decodes a model's textures. */
#include "base/error.h"
#include "base/limit.h"
#include "bodies/live2d/model-infer.h"
#include "bodies/live2d/model-reader.h"
#include "formats/image-file.h"
#include "formats/image-header.h"
#include "scene/texture.h"

static gboolean
is_drawn_with(const MienMeshSet *set, guint texture)
{
  for (guint i = 0; i < set->mesh_count; i++) {
    if (set->meshes[i].index_count > 0 && set->meshes[i].texture == texture)
      return TRUE;
  }
  return FALSE;
}

/* A list must be this long to reach the last that is drawn with. G_MAXINT stands for none. */
static guint
count_textures(const MienMeshSet *set)
{
  guint count = 1;

  for (guint i = 0; i < set->mesh_count; i++) {
    if (set->meshes[i].index_count > 0 && set->meshes[i].texture < G_MAXINT)
      count = MAX(count, set->meshes[i].texture + 1);
  }
  return count;
}

/* Adds the bytes that it would take to `total`. A model can do without one that it never draws. */
static char *
check_texture(MienModelReader *reader, cJSON *written, guint index, guint64 *total)
{
  const MienModel *model = reader->files->model;
  gboolean is_needed = !model || is_drawn_with(model->rig->meshes, index);
  MienSeverity severity = is_needed ? MIEN_SEVERITY_ERROR : MIEN_SEVERITY_WARNING;

  if (is_needed && (!cJSON_IsString(written) || !*written->valuestring))
    mien_loader_report(reader->loader, reader->path, severity, "invalid-field",
                       "texture %u is not a path", index);

  g_autofree char *path = mien_model_find_file(reader, written, "texture", severity);
  g_autoptr(GBytes) file = mien_loader_read(reader->loader, path, MIEN_MAX_ASSET_BYTES, severity);
  GError *error = NULL;
  g_auto(MienImageHeader) header = { 0 };
  if (!file)
    return NULL;

  g_autofree char *source = mien_root_locate(reader->loader->root, path);
  if (mien_image_header_read(&header, file, source, &error))
    *total += (guint64)header.width * (guint64)header.height * MIEN_PIXEL_BYTES;
  else
    mien_loader_take(reader->loader, path, severity, "malformed-asset", error);
  return g_steal_pointer(&path);
}

/* The manifest's list, or else one from the files' names. NULL after an error. */
static const cJSON *
list_textures(MienModelReader *reader)
{
  MienModelFiles *files = reader->files;
  const char *key = reader->manifest.keys->textures;
  cJSON *list = mien_loose_list(reader->manifest.files, key);

  if (list && list->child)
    return list;
  if (!files->model)
    return NULL;
  if (g_str_equal(reader->path, files->path))
    mien_loader_report(reader->loader, reader->path, MIEN_SEVERITY_WARNING, "invalid-field",
                       "lists no textures, so they are found by their names");
  list = mien_model_infer_textures(reader->loader, files->loose, files->path, reader->moc,
                                   count_textures(files->model->rig->meshes));
  if (list)
    mien_manifest_set(&reader->manifest, key, list);
  files->is_mended = TRUE;
  return list;
}

static guint8 *
decode_pixels(GBytes *file, const char *source, int *width, int *height, GError **error)
{
  MienImage *image = mien_image_decode(file, source, G_MAXINT, error);

  if (!image)
    return NULL;

  GBytes *pixels = g_bytes_ref(image->pixels);
  gsize size;
  *width = image->width;
  *height = image->height;
  mien_image_unref(image);
  return g_bytes_unref_to_data(pixels, &size);
}

static gpointer
decode_texture(GBytes *file, const char *source, GError **error)
{
  return mien_texture_new_for_file(file, source, decode_pixels, error);
}

/* None is decoded until all their headers are within the limits. */
void
mien_model_read_textures(MienModelReader *reader)
{
  MienLoader *loader = reader->loader;
  MienModel *model = reader->files->model;
  const cJSON *list = list_textures(reader);
  guint count = (guint)cJSON_GetArraySize(list);
  g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
  g_autofree char *shown = mien_root_display_name(loader->root, reader->path);
  guint64 total = 0;

  if (!list)
    return;
  if (model && count_textures(model->rig->meshes) > count)
    mien_loader_report(loader, reader->path, MIEN_SEVERITY_WARNING, "odd-asset",
                       "lists %u textures, but the moc uses more, so some meshes will not show",
                       count);
  for (cJSON *item = list->child; item && total <= MIEN_MAX_TEXTURE_BYTES; item = item->next)
    g_ptr_array_add(paths, check_texture(reader, item, paths->len, &total));
  if (total > MIEN_MAX_TEXTURE_BYTES)
    mien_loader_take(loader, reader->path, MIEN_SEVERITY_ERROR, "oversized-asset",
                     g_error_new(MIEN_ERROR, MIEN_ERROR_LIMIT,
                                 "%s: the textures are over the limit of %d GiB decoded", shown,
                                 (int)(MIEN_MAX_TEXTURE_BYTES >> 30)));
  if (loader->asset->purpose != MIEN_LOAD_TO_DRAW || !model ||
      !mien_findings_check(loader->findings, NULL))
    return;

  loader->asset->weight += (gsize)total;
  model->textures = g_ptr_array_new_with_free_func((GDestroyNotify)mien_texture_unref);
  for (guint i = 0; i < count; i++) {
    /* Some manifests list spare costumes, for which one clear pixel keeps the numbering. */
    MienTexture *texture =
        is_drawn_with(model->rig->meshes, i)
            ? mien_loader_parse(loader, paths->pdata[i], MIEN_MAX_ASSET_BYTES, MIEN_SEVERITY_ERROR,
                                "malformed-asset", decode_texture)
            : mien_texture_new((const guint8[MIEN_PIXEL_BYTES]){ 0 }, 1, 1, NULL);

    if (!texture)
      return;
    g_ptr_array_add(model->textures, texture);
  }
}

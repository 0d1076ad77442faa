/* A model's textures. None is decoded until all their headers are within the limits. */
#include "base/error.h"
#include "base/limit.h"
#include "bodies/live2d/model-reader.h"
#include "formats/png-file.h"
#include "scene/texture.h"

/* Adds the bytes that it would take to `total`. */
static char *
check_texture(MienModelReader *reader, guint index, guint64 *total)
{
  cJSON *written = reader->files->manifest->textures->pdata[index];
  g_autofree char *path = mien_model_reader_find(reader, written, "texture", MIEN_SEVERITY_ERROR);
  g_autoptr(GBytes) png =
      path ? mien_model_reader_load(reader, path, MIEN_MAX_ASSET_BYTES, MIEN_SEVERITY_ERROR) : NULL;
  GError *error = NULL;
  gsize pixels = 0;

  if (!written)
    mien_model_reader_report(reader, reader->files->path, MIEN_SEVERITY_ERROR, "invalid-field",
                             "texture %u is not a path", index);
  if (!png)
    return NULL;

  g_autofree char *source = mien_root_locate(reader->root, path);
  if (!mien_png_count_pixels(png, source, &pixels, &error))
    mien_model_reader_refuse(reader, path, MIEN_SEVERITY_ERROR, "malformed-asset", error);
  *total += (guint64)pixels * MIEN_PIXEL_BYTES;
  return g_steal_pointer(&path);
}

static gboolean
is_drawn_with(const MienMeshSet *set, guint first, guint last)
{
  for (guint i = 0; i < set->mesh_count; i++) {
    const MienMesh *mesh = &set->meshes[i];

    if (mesh->index_count > 0 && mesh->texture >= first && mesh->texture <= last)
      return TRUE;
  }
  return FALSE;
}

static void
check_count(MienModelReader *reader, guint count)
{
  const MienModelFiles *files = reader->files;

  if (count == 0)
    mien_model_reader_report(reader, files->path, MIEN_SEVERITY_ERROR, "invalid-field",
                             "lists no textures");
  else if (files->model && is_drawn_with(files->model->rig->meshes, count, G_MAXUINT))
    mien_model_reader_report(
        reader, files->path, MIEN_SEVERITY_WARNING, "odd-asset",
        "lists %u textures, but the moc uses more, so some meshes will not show", count);
}

static MienTexture *
decode_texture(MienModelReader *reader, const char *path)
{
  g_autoptr(GBytes) png =
      mien_model_reader_load(reader, path, MIEN_MAX_ASSET_BYTES, MIEN_SEVERITY_ERROR);
  g_autofree char *source = mien_root_locate(reader->root, path);
  GError *error = NULL;
  g_autoptr(MienImage) image = png ? mien_png_decode(png, source, &error) : NULL;
  MienTexture *texture =
      image ? mien_texture_new(mien_image_pixel(image, 0, 0), image->width, image->height, &error)
            : NULL;

  if (error)
    mien_model_reader_refuse(reader, path, MIEN_SEVERITY_ERROR, "malformed-asset", error);
  return texture;
}

/* Some manifests list spare costumes, for which one clear pixel keeps the numbering. */
static void
decode_textures(MienModelReader *reader, const GPtrArray *paths)
{
  static const guint8 CLEAR[MIEN_PIXEL_BYTES];
  MienModel *model = reader->files->model;

  model->textures = g_ptr_array_new_with_free_func((GDestroyNotify)mien_texture_unref);
  for (guint i = 0; i < paths->len; i++) {
    MienTexture *texture = is_drawn_with(model->rig->meshes, i, i)
                               ? decode_texture(reader, paths->pdata[i])
                               : mien_texture_new(CLEAR, 1, 1, NULL);

    if (!texture)
      return;
    g_ptr_array_add(model->textures, texture);
  }
}

void
mien_model_read_textures(MienModelReader *reader, MienTextureUse use)
{
  MienModelFiles *files = reader->files;
  g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
  guint64 total = 0;

  check_count(reader, files->manifest->textures->len);
  for (guint i = 0; i < files->manifest->textures->len && total <= MIEN_MAX_TEXTURE_BYTES; i++)
    g_ptr_array_add(paths, check_texture(reader, i, &total));
  if (total > MIEN_MAX_TEXTURE_BYTES) {
    g_autofree char *source = mien_root_locate(reader->root, files->path);
    g_autofree char *shown = g_filename_display_name(source);

    mien_model_reader_refuse(reader, files->path, MIEN_SEVERITY_ERROR, "oversized-asset",
                             g_error_new(MIEN_ERROR, MIEN_ERROR_LIMIT,
                                         "%s: the textures are over the limit of %d GiB decoded",
                                         shown, (int)(MIEN_MAX_TEXTURE_BYTES >> 30)));
  }
  if (use == MIEN_TEXTURES_DECODED && !g_cancellable_is_cancelled(reader->cancellable) &&
      mien_findings_check(files->findings, NULL)) {
    decode_textures(reader, paths);
    files->weight += (gsize)total;
  }
}

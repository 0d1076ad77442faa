#include "text/lettering.h"

#include <png.h>

#include "scene/texture.h"

#define LARGEST_BITMAP_SIDE 1024
#define CORNERS 4

struct MienBitmap {
  MienMeshSet *quad;
  GPtrArray *textures;
};

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(png_image, png_image_free)

static MienTexture *
decode_texture(gconstpointer png, gsize length)
{
  g_auto(png_image) image = { .version = PNG_IMAGE_VERSION };

  if (!png_image_begin_read_from_memory(&image, png, length) ||
      MAX(image.width, image.height) > LARGEST_BITMAP_SIDE)
    return NULL;
  image.format = PNG_FORMAT_RGBA;

  g_autofree guint8 *rgba = g_malloc_n((gsize)image.width * image.height, 4);
  if (!png_image_finish_read(&image, NULL, rgba, 0, NULL))
    return NULL;
  return mien_texture_new(rgba, (int)image.width, (int)image.height, NULL);
}

static MienMeshSet *
quad_new(void)
{
  static const guint32 indices[] = { 0, 1, 2, 2, 1, 3 };
  MienMeshSet *quad = mien_mesh_set_new(1, 0, CORNERS);

  quad->meshes[0] = (MienMesh){ .vertex_count = CORNERS,
                                .indices = g_memdup2(indices, sizeof indices),
                                .index_count = G_N_ELEMENTS(indices),
                                .is_double_sided = TRUE };
  for (int i = 0; i < CORNERS; i++)
    quad->uvs[i] = mien_box_corner((MienBox){ 0, 0, 1, 1 }, i);
  return quad;
}

MienBitmap *
mien_bitmap_new(gconstpointer png, gsize length)
{
  MienTexture *texture = decode_texture(png, length);

  if (!texture)
    return NULL;

  MienBitmap *bitmap = g_new(MienBitmap, 1);
  *bitmap = (MienBitmap){ quad_new(),
                          g_ptr_array_new_with_free_func((GDestroyNotify)mien_texture_unref) };
  g_ptr_array_add(bitmap->textures, texture);
  return bitmap;
}

static void
bitmap_free(MienBitmap *bitmap)
{
  mien_mesh_set_unref(bitmap->quad);
  g_ptr_array_unref(bitmap->textures);
  g_free(bitmap);
}

/* Stretches it over a box, which goes through the matrix. */
static void
bitmap_draw(const MienBitmap *bitmap, MienScene *scene, MienBox box, const MienMatrix *matrix,
            double opacity)
{
  static const MienTint plain = { TRUE, 1, .multiply = { 1, 1, 1 } };
  static const MienMeshStep step = { MIEN_MESH_STEP_DRAW, 0 };
  MienPoint corners[CORNERS];
  MienMeshFrame frame = { bitmap->quad, bitmap->textures, corners, &plain, NULL, &step, 1 };
  MienBox clip = MIEN_BOX_EMPTY;

  for (int i = 0; i < CORNERS; i++) {
    corners[i] = mien_box_corner(box, i);
    mien_box_add(&clip, mien_matrix_apply(matrix, corners[i]), 1);
  }
  mien_scene_draw_meshes(scene, &frame, matrix, clip, opacity);
}

static void
piece_clear(gpointer data)
{
  MienColorPiece *piece = data;

  mien_path_free(piece->path);
  g_clear_pointer(&piece->bitmap, bitmap_free);
}

MienLettering *
mien_lettering_new(void)
{
  MienLettering *lettering = g_new(MienLettering, 1);

  *lettering = (MienLettering){ mien_path_new(), g_array_new(FALSE, FALSE, sizeof(MienColorPiece)),
                                g_string_new(NULL) };
  g_array_set_clear_func(lettering->pieces, piece_clear);
  return lettering;
}

void
mien_lettering_free(MienLettering *lettering)
{
  mien_path_free(lettering->outlines);
  g_array_unref(lettering->pieces);
  g_string_free(lettering->missing, TRUE);
  g_free(lettering);
}

MienBox
mien_lettering_bounds(const MienLettering *lettering)
{
  MienBox box = mien_path_loose_bounds(mien_path_view(lettering->outlines));

  for (guint i = 0; i < lettering->pieces->len; i++) {
    const MienColorPiece *piece = &g_array_index(lettering->pieces, MienColorPiece, i);

    box = mien_box_union(box, mien_path_loose_bounds(mien_path_view(piece->path)));
  }
  return box;
}

void
mien_lettering_draw(const MienLettering *lettering, MienScene *scene, const MienMatrix *matrix,
                    MienStyle style)
{
  mien_scene_draw(scene, mien_path_view(lettering->outlines), matrix, style);
  mien_lettering_draw_pieces(lettering, scene, matrix, style);
}

void
mien_lettering_draw_pieces(const MienLettering *lettering, MienScene *scene,
                           const MienMatrix *matrix, MienStyle style)
{
  mien_scene_note_missing(scene, lettering->missing->str);
  if (lettering->pieces->len == 0)
    return;

  /* Layers fade as one, so that none shows through another. */
  guint group = mien_scene_begin_group(scene, style.opacity);
  for (guint i = 0; i < lettering->pieces->len; i++) {
    const MienColorPiece *piece = &g_array_index(lettering->pieces, MienColorPiece, i);
    MienPathView path = mien_path_view(piece->path);
    MienPaint paint = piece->has_color ? mien_paint_flat(piece->color) : style.paint;

    if (piece->bitmap)
      bitmap_draw(piece->bitmap, scene, mien_path_loose_bounds(path), matrix, 1);
    else
      mien_scene_draw(scene, path, matrix, mien_style_fill(paint, 1));
  }
  mien_scene_end_group(scene, group);
}

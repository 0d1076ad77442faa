#include "text/lettering.h"

static void
piece_clear(gpointer data)
{
  MienColorPiece *piece = data;

  mien_path_free(piece->path);
  g_clear_pointer(&piece->bitmap, mien_bitmap_free);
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
      mien_bitmap_draw(piece->bitmap, scene, mien_path_loose_bounds(path), matrix, 1);
    else
      mien_scene_draw(scene, path, matrix, mien_style_fill(paint, 1));
  }
  mien_scene_end_group(scene, group);
}

#include "text/glyph.h"

#include <hb-ot.h>

#include "text/fonts-private.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hb_blob_t, hb_blob_destroy)

typedef struct {
  MienPath *path;
  MienMatrix matrix; /* from one glyph's own space */
} Pen;

static MienPoint
place(const Pen *pen, float x, float y)
{
  return mien_matrix_apply(&pen->matrix, (MienPoint){ x, y });
}

static void
on_move(hb_draw_funcs_t *funcs, void *data, hb_draw_state_t *state, float x, float y, void *unused)
{
  const Pen *pen = data;

  mien_path_move_to(pen->path, place(pen, x, y));
}

static void
on_line(hb_draw_funcs_t *funcs, void *data, hb_draw_state_t *state, float x, float y, void *unused)
{
  const Pen *pen = data;

  mien_path_line_to(pen->path, place(pen, x, y));
}

static void
on_curve(hb_draw_funcs_t *funcs, void *data, hb_draw_state_t *state, float x1, float y1, float x2,
         float y2, float x, float y, void *unused)
{
  const Pen *pen = data;

  mien_path_curve_to(pen->path, place(pen, x1, y1), place(pen, x2, y2), place(pen, x, y));
}

static void
on_close(hb_draw_funcs_t *funcs, void *data, hb_draw_state_t *state, void *unused)
{
  const Pen *pen = data;

  mien_path_close(pen->path);
}

static hb_draw_funcs_t *
draw_funcs(void)
{
  static hb_draw_funcs_t *funcs;
  static gsize made;

  if (g_once_init_enter(&made)) {
    funcs = hb_draw_funcs_create();
    hb_draw_funcs_set_move_to_func(funcs, on_move, NULL, NULL);
    hb_draw_funcs_set_line_to_func(funcs, on_line, NULL, NULL);
    hb_draw_funcs_set_cubic_to_func(funcs, on_curve, NULL, NULL);
    hb_draw_funcs_set_close_path_func(funcs, on_close, NULL, NULL);
    hb_draw_funcs_make_immutable(funcs);
    g_once_init_leave(&made, TRUE);
  }
  return funcs;
}

static void
add_outline(MienPath *path, hb_font_t *font, hb_codepoint_t glyph, const MienMatrix *matrix)
{
  Pen pen = { path, *matrix };

#if HB_VERSION_ATLEAST(7, 0, 0)
  hb_font_draw_glyph(font, glyph, draw_funcs(), &pen);
#else
  hb_font_get_glyph_shape(font, glyph, draw_funcs(), &pen);
#endif
}

static guint
count_layers(hb_font_t *font, hb_codepoint_t glyph)
{
  return hb_ot_color_glyph_get_layers(hb_font_get_face(font), glyph, 0, NULL, NULL);
}

static void
add_layer(MienLettering *lettering, hb_font_t *font, hb_codepoint_t glyph, guint index,
          const MienMatrix *matrix)
{
  hb_face_t *face = hb_font_get_face(font);
  hb_ot_color_layer_t layer = { 0 };
  hb_color_t color = 0;
  guint count = 1;

  hb_ot_color_glyph_get_layers(face, glyph, index, &count, &layer);
  /* The index 0xFFFF, which is in no palette, stands for the text's color. */
  hb_ot_color_palette_get_colors(face, 0, layer.color_index, &count, &color);

  MienColorPiece piece = { mien_path_new(),
                           NULL,
                           count > 0,
                           { hb_color_get_red(color) / 255.0, hb_color_get_green(color) / 255.0,
                             hb_color_get_blue(color) / 255.0,
                             hb_color_get_alpha(color) / 255.0 } };
  add_outline(piece.path, font, layer.glyph, matrix);
  g_array_append_val(lettering->pieces, piece);
}

static gboolean
add_bitmap(MienLettering *lettering, hb_font_t *font, hb_codepoint_t glyph, hb_blob_t *png,
           const MienMatrix *matrix)
{
  hb_glyph_extents_t ink;

  if (!hb_font_get_glyph_extents(font, glyph, &ink))
    return FALSE;

  MienBitmap *bitmap = mien_bitmap_new(hb_blob_get_data(png, NULL), hb_blob_get_length(png));
  if (!bitmap)
    return FALSE;

  MienColorPiece piece = { .path = mien_path_new(), .bitmap = bitmap };
  mien_path_add_box(piece.path,
                    (MienBox){ ink.x_bearing, ink.y_bearing, (double)ink.x_bearing + ink.width,
                               (double)ink.y_bearing + ink.height });
  mien_path_transform(piece.path, 0, matrix);
  g_array_append_val(lettering->pieces, piece);
  return TRUE;
}

gboolean
mien_glyph_add(MienLettering *lettering, PangoFont *font, PangoGlyph glyph,
               const MienMatrix *matrix)
{
  hb_font_t *shaper = pango_font_get_hb_font(font);
  g_autoptr(hb_blob_t) png = hb_ot_color_glyph_reference_png(shaper, glyph);
  guint layers = count_layers(shaper, glyph);
  /* HarfBuzz has y upwards. */
  MienMatrix upright = mien_matrix_then((MienMatrix){ .xx = 1, .yy = -1 }, *matrix);

  if (layers == 0 && hb_blob_get_length(png) > 0)
    return add_bitmap(lettering, shaper, glyph, png, &upright);
  if (layers == 0)
    add_outline(lettering->outlines, shaper, glyph, &upright);
  for (guint i = 0; i < layers; i++)
    add_layer(lettering, shaper, glyph, i, &upright);
  return TRUE;
}

gboolean
mien_glyph_is_unsupported(PangoFont *font, PangoGlyph glyph)
{
  hb_font_t *shaper = pango_font_get_hb_font(font);

  if (!mien_face_has_colors(hb_font_get_face(shaper)))
    return FALSE;

  g_autoptr(hb_blob_t) png = hb_ot_color_glyph_reference_png(shaper, glyph);
  g_autoptr(MienPath) outline = mien_path_new();
  add_outline(outline, shaper, glyph, &MIEN_IDENTITY);
  return mien_path_view(outline).length == 0 && hb_blob_get_length(png) == 0 &&
         count_layers(shaper, glyph) == 0;
}

void
mien_glyph_add_box(MienPath *path, const MienMatrix *matrix)
{
  static const MienBox outer = { 0.08, -0.73, MIEN_BOX_ADVANCE - 0.08, 0 };
  static const double pen = 0.07;
  static const double radius = 0.14;
  guint first = mien_path_view(path).length;

  mien_path_add_round_box(
      path, (MienBox){ outer.left + pen, outer.top + pen, outer.right - pen, outer.bottom - pen },
      radius - pen);
  /* Mirrored, the inner edge runs the other way round, and so makes a hole. */
  mien_path_transform(path, first, &(MienMatrix){ .xx = -1, .yy = 1, .x0 = MIEN_BOX_ADVANCE });
  mien_path_add_round_box(path, outer, radius);
  mien_path_transform(path, first, matrix);
}

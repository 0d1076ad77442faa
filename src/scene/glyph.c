#include "scene/glyph.h"

#include <hb-ot.h>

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

void
mien_glyph_add_outline(MienPath *path, PangoFont *font, PangoGlyph glyph, const MienMatrix *matrix)
{
  /* HarfBuzz has y upwards. */
  Pen pen = { path, mien_matrix_then((MienMatrix){ .xx = 1, .yy = -1 }, *matrix) };

#if HB_VERSION_ATLEAST(7, 0, 0)
  hb_font_draw_glyph(pango_font_get_hb_font(font), glyph, draw_funcs(), &pen);
#else
  hb_font_get_glyph_shape(pango_font_get_hb_font(font), glyph, draw_funcs(), &pen);
#endif
}

static gboolean
has_colors(PangoFont *font)
{
  hb_face_t *face = hb_font_get_face(pango_font_get_hb_font(font));

#if HB_VERSION_ATLEAST(7, 0, 0)
  if (hb_ot_color_has_paint(face))
    return TRUE;
#endif
  return hb_ot_color_has_png(face) || hb_ot_color_has_svg(face) || hb_ot_color_has_layers(face);
}

gboolean
mien_glyph_is_picture(PangoFont *font, PangoGlyph glyph)
{
  if (!has_colors(font))
    return FALSE;

  g_autoptr(MienPath) outline = mien_path_new();
  mien_glyph_add_outline(outline, font, glyph, &MIEN_IDENTITY);
  return mien_path_view(outline).length == 0;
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

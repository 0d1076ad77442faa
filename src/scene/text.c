#include "scene/text.h"

#include <hb.h>
#include <pango/pangocairo.h>

/* Text is laid out large and scaled down, so that its spacing is the same at every size. */
#define LAYOUT_EM (256 * PANGO_SCALE)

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
add_glyph(Pen *pen, PangoFont *font, PangoGlyph glyph)
{
  if (!font || glyph == PANGO_GLYPH_EMPTY)
    return;
  /* Every font draws its first glyph as the sign of a missing character. */
  if (glyph & PANGO_GLYPH_UNKNOWN_FLAG)
    glyph = 0;

#if HB_VERSION_ATLEAST(7, 0, 0)
  hb_font_draw_glyph(pango_font_get_hb_font(font), glyph, draw_funcs(), pen);
#else
  hb_font_get_glyph_shape(pango_font_get_hb_font(font), glyph, draw_funcs(), pen);
#endif
}

static PangoLayout *
lay_out(PangoFontMap *map, const char *text, MienTypeface typeface)
{
  PangoContext *context = pango_font_map_create_context(map);
  g_autoptr(PangoFontDescription) description = pango_font_description_new();
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  cairo_font_options_t *options = cairo_font_options_create();

  /* Neither the user's hinting nor their language may change the result. */
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  pango_cairo_context_set_font_options(context, options);
  cairo_font_options_destroy(options);
  pango_context_set_round_glyph_positions(context, FALSE);
  pango_context_set_language(context, pango_language_from_string("en"));

  PangoLayout *layout = pango_layout_new(context);
  pango_font_description_set_family(description, mien_fonts_families(typeface.fonts));
  pango_font_description_set_weight(description,
                                    typeface.is_bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_font_description_set_absolute_size(description, LAYOUT_EM);
  pango_layout_set_font_description(layout, description);
  pango_layout_set_single_paragraph_mode(layout, TRUE);
  pango_layout_set_text(layout, valid, -1);
  g_object_unref(context);
  return layout;
}

double
mien_text_add_outlines(MienPath *path, const char *text, MienTypeface typeface, double size)
{
  PangoLayout *layout = lay_out(mien_fonts_lock(typeface.fonts), text, typeface);
  double scale = size / LAYOUT_EM;
  double x = 0;

  for (GSList *runs = pango_layout_get_line_readonly(layout, 0)->runs; runs; runs = runs->next) {
    const PangoGlyphItem *run = runs->data;

    for (int i = 0; i < run->glyphs->num_glyphs; i++) {
      const PangoGlyphInfo *info = &run->glyphs->glyphs[i];
      /* HarfBuzz has y upwards. */
      Pen pen = { path,
                  { scale, 0, 0, -scale, x + info->geometry.x_offset * scale,
                    info->geometry.y_offset * scale } };

      add_glyph(&pen, run->item->analysis.font, info->glyph);
      x += info->geometry.width * scale;
    }
  }
  g_object_unref(layout);
  mien_fonts_unlock(typeface.fonts);
  return x;
}

void
mien_text_memo_set(MienTextMemo *memo, const char *text, MienTypeface typeface)
{
  if (g_strcmp0(memo->text, text) == 0 && memo->typeface.fonts == typeface.fonts &&
      memo->typeface.is_bold == typeface.is_bold)
    return;

  MienTextMemo fresh = { g_strdup(text), typeface, mien_path_new(), 0 };
  if (typeface.fonts)
    mien_fonts_ref(typeface.fonts);
  fresh.width = mien_text_add_outlines(fresh.path, text, typeface, 1);
  mien_text_memo_clear(memo);
  *memo = fresh;
}

void
mien_text_memo_clear(MienTextMemo *memo)
{
  g_clear_pointer(&memo->text, g_free);
  g_clear_pointer(&memo->typeface.fonts, mien_fonts_unref);
  g_clear_pointer(&memo->path, mien_path_free);
}

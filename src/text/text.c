#include "text/text.h"

#include "text/font-map.h"
#include "text/glyph.h"
#include "text/text-layout.h"

#define BALANCE_STEPS 6

/* `matrix` takes a glyph's own space to the lettering's. */
static void
add_glyph(MienLettering *lettering, PangoLayout *layout, const PangoGlyphItem *run, int index,
          const MienMatrix *matrix)
{
  const PangoGlyphInfo *info = &run->glyphs->glyphs[index];
  MienMatrix from_ems =
      mien_matrix_then((MienMatrix){ .xx = MIEN_LAYOUT_EM, .yy = MIEN_LAYOUT_EM }, *matrix);

  if (mien_text_layout_is_box(layout, run, index)) {
    mien_glyph_add_box(lettering->outlines, &from_ems);
  } else if (info->glyph & PANGO_GLYPH_UNKNOWN_FLAG) {
    /* All else that is missing has become a box, so this is one of an ellipsis's three dots. */
    double radius = fmin(0.3 * info->geometry.width, 0.06 * MIEN_LAYOUT_EM);
    MienPoint centre = mien_matrix_apply(matrix, mien_point(info->geometry.width / 2.0, -radius));

    mien_path_add_ellipse(lettering->outlines, centre, radius * matrix->xx, radius * matrix->xx);
  } else if (info->glyph != PANGO_GLYPH_EMPTY &&
             !mien_glyph_add(lettering, run->item->analysis.font, info->glyph, matrix)) {
    mien_glyph_add_box(lettering->outlines, &from_ems);
    g_string_append_unichar(lettering->missing, mien_text_layout_character(layout, run, index));
  }
}

static double
line_width(const PangoLayoutLine *line, double size)
{
  double width = 0;

  for (const GSList *runs = line->runs; runs; runs = runs->next)
    width += pango_glyph_string_get_width(((const PangoGlyphItem *)runs->data)->glyphs);
  return width * size / MIEN_LAYOUT_EM;
}

static void
add_line(MienLettering *lettering, const PangoLayoutLine *line, double size, double x, double y)
{
  double scale = size / MIEN_LAYOUT_EM;

  for (const GSList *runs = line->runs; runs; runs = runs->next) {
    const PangoGlyphItem *run = runs->data;

    for (int i = 0; i < run->glyphs->num_glyphs; i++) {
      PangoGlyphGeometry geometry = run->glyphs->glyphs[i].geometry;
      MienMatrix matrix = {
        scale, 0, 0, scale, x + geometry.x_offset * scale, y + geometry.y_offset * scale
      };

      add_glyph(lettering, line->layout, run, i, &matrix);
      x += geometry.width * scale;
    }
  }
}

static double
add_text(MienLettering *lettering, PangoFontMap *map, const char *text, gboolean is_bold,
         double size)
{
  PangoLayout *layout = mien_text_layout_new(map, text, is_bold, lettering->missing);
  const PangoLayoutLine *line = pango_layout_get_line_readonly(layout, 0);
  double width = line_width(line, size);

  add_line(lettering, line, size, 0, 0);
  g_object_unref(layout);
  return width;
}

double
mien_text_add_line(MienLettering *lettering, const char *text, MienTypeface typeface, double size)
{
  double width = add_text(lettering, mien_fonts_lock(typeface.fonts), text, typeface.is_bold, size);

  mien_fonts_unlock(typeface.fonts);
  return width;
}

static void
symbol_free(gpointer data)
{
  MienSymbol *symbol = data;

  mien_lettering_free(symbol->lettering);
  g_free(symbol);
}

const MienSymbol *
mien_text_symbol(const char *text, MienFonts *fonts)
{
  PangoFontMap *map = mien_fonts_lock(fonts);
  GHashTable *symbols = mien_fonts_kept(fonts, symbol_free);
  MienSymbol *symbol = g_hash_table_lookup(symbols, text);

  if (!symbol) {
    symbol = g_new(MienSymbol, 1);
    symbol->lettering = mien_lettering_new();
    symbol->width = add_text(symbol->lettering, map, text, FALSE, 1);
    g_hash_table_insert(symbols, (gpointer)text, symbol);
  }
  mien_fonts_unlock(fonts);
  return symbol;
}

static gboolean
splits_a_word(PangoLayout *layout)
{
  const char *text = pango_layout_get_text(layout);
  const PangoLogAttr *breaks = pango_layout_get_log_attrs_readonly(layout, NULL);

  for (int i = 1; i < pango_layout_get_line_count(layout); i++) {
    const PangoLayoutLine *line = pango_layout_get_line_readonly(layout, i);

    if (!breaks[g_utf8_strlen(text, line->start_index)].is_line_break)
      return TRUE;
  }
  return FALSE;
}

static MienTextFit
wrap(PangoLayout *layout, int width)
{
  pango_layout_set_width(layout, width);
  return (MienTextFit){ (guint)pango_layout_get_line_count(layout),
                        pango_layout_is_ellipsized(layout), splits_a_word(layout) };
}

/* Narrows a paragraph as far as costs no line, so that the last is not left with one word. */
static void
balance(PangoLayout *layout, guint lines)
{
  int enough = pango_layout_get_width(layout);
  int too_little = enough / 2;

  for (int step = 0; step < BALANCE_STEPS; step++) {
    int tried = too_little + (enough - too_little) / 2;
    MienTextFit fit = wrap(layout, tried);

    if (fit.lines > lines || fit.is_cut || fit.splits_a_word)
      too_little = tried;
    else
      enough = tried;
  }
  pango_layout_set_width(layout, enough);
}

static void
add_lines(MienLettering *lettering, PangoLayout *layout, const MienParagraph *paragraph)
{
  for (int i = 0; i < pango_layout_get_line_count(layout); i++) {
    const PangoLayoutLine *line = pango_layout_get_line_readonly(layout, i);
    double x = paragraph->is_flush_right ? paragraph->width - line_width(line, paragraph->size) : 0;

    add_line(lettering, line, paragraph->size, x, i * paragraph->leading * paragraph->size);
  }
}

MienTextFit
mien_text_add_paragraph(MienLettering *lettering, const char *text, const MienParagraph *paragraph)
{
  MienTypeface typeface = paragraph->typeface;
  PangoLayout *layout =
      mien_text_layout_new(mien_fonts_lock(typeface.fonts), text, typeface.is_bold,
                           lettering ? lettering->missing : NULL);

  pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
  /* A negative height counts lines. */
  pango_layout_set_height(layout, -(int)paragraph->max_lines);

  MienTextFit fit = wrap(
      layout, (int)mien_clamp(paragraph->width / paragraph->size * MIEN_LAYOUT_EM, 1, G_MAXINT));
  if (lettering && fit.lines > 1 && !fit.is_cut)
    balance(layout, fit.lines);
  if (lettering)
    add_lines(lettering, layout, paragraph);
  g_object_unref(layout);
  mien_fonts_unlock(typeface.fonts);
  return fit;
}

gboolean
mien_text_is_right_to_left(const char *text)
{
  return mien_text_layout_direction(text) == PANGO_DIRECTION_RTL;
}

void
mien_text_memo_set(MienTextMemo *memo, const char *text, MienTypeface typeface)
{
  if (g_strcmp0(memo->text, text) == 0 && memo->typeface.fonts == typeface.fonts &&
      memo->typeface.is_bold == typeface.is_bold)
    return;

  MienTextMemo fresh = { g_strdup(text), typeface, mien_lettering_new(), 0 };
  if (typeface.fonts)
    mien_fonts_ref(typeface.fonts);
  fresh.width = mien_text_add_line(fresh.lettering, text, typeface, 1);
  mien_path_trim(fresh.lettering->outlines);
  mien_text_memo_clear(memo);
  *memo = fresh;
}

void
mien_text_memo_clear(MienTextMemo *memo)
{
  g_clear_pointer(&memo->text, g_free);
  g_clear_pointer(&memo->typeface.fonts, mien_fonts_unref);
  g_clear_pointer(&memo->lettering, mien_lettering_free);
}

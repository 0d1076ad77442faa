#include "text/text.h"

#include <hb-ot.h>
#include <pango/pangocairo.h>
#include <string.h>

#include "text/fonts-private.h"

#define BALANCE_STEPS 6

#define SYSTEM_FAMILIES "DejaVu Sans, Sans"
/* The object replacement character. */
#define BOX "\uFFFC"
#define SPACE_ADVANCE 0.3
#define LEFT_TO_RIGHT_MARK 0x200e
#define RIGHT_TO_LEFT_MARK 0x200f

/* The room, in ems, that the sign of a missing character takes. */
#define BOX_ADVANCE 0.72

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

/* A glyph stands at the origin, on its baseline, with y downwards, and the matrix starts from
 * Pango's units. Returns FALSE, and adds nothing, for a broken bitmap. */
static gboolean
add_font_glyph(MienLettering *lettering, PangoFont *font, PangoGlyph glyph,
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

/* Whether a color font has a glyph only in a form that is not drawn: SVG, or COLR version 1. */
static gboolean
glyph_is_unsupported(PangoFont *font, PangoGlyph glyph)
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

/* The sign of a missing character. The matrix starts from ems. */
static void
add_box(MienPath *path, const MienMatrix *matrix)
{
  static const MienBox outer = { 0.08, -0.73, BOX_ADVANCE - 0.08, 0 };
  static const double pen = 0.07;
  static const double radius = 0.14;
  guint first = mien_path_view(path).length;

  mien_path_add_round_box(
      path, (MienBox){ outer.left + pen, outer.top + pen, outer.right - pen, outer.bottom - pen },
      radius - pen);
  /* Mirrored, the inner edge runs the other way round, and so makes a hole. */
  mien_path_transform(path, first, &(MienMatrix){ .xx = -1, .yy = 1, .x0 = BOX_ADVANCE });
  mien_path_add_round_box(path, outer, radius);
  mien_path_transform(path, first, matrix);
}

gboolean
mien_text_is_right_to_left(const char *text)
{
  for (; *text; text = g_utf8_next_char(text)) {
    gunichar character = g_utf8_get_char(text);
    hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
    gboolean is_letter = g_unichar_isalpha(character);

    if (character == RIGHT_TO_LEFT_MARK ||
        (is_letter && hb_script_get_horizontal_direction(script) == HB_DIRECTION_RTL))
      return TRUE;
    if (character == LEFT_TO_RIGHT_MARK || is_letter)
      break;
  }
  return FALSE;
}

static char *
make_one_line(const char *text)
{
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  GString *line = g_string_new(NULL);

  for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
    gunichar character = g_utf8_get_char(at);
    GUnicodeType type = g_unichar_type(character);
    gboolean is_control = type == G_UNICODE_CONTROL || type == G_UNICODE_LINE_SEPARATOR ||
                          type == G_UNICODE_PARAGRAPH_SEPARATOR;

    g_string_append_unichar(line, is_control ? ' ' : character);
  }
  return g_string_free(line, FALSE);
}

/* Neither the user's hinting nor their language may change the result. */
static PangoContext *
context_new(PangoFontMap *map, PangoDirection direction)
{
  PangoContext *context = pango_font_map_create_context(map);
  cairo_font_options_t *options = cairo_font_options_create();

  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  pango_cairo_context_set_font_options(context, options);
  cairo_font_options_destroy(options);
  pango_context_set_round_glyph_positions(context, FALSE);
  pango_context_set_language(context, pango_language_from_string("en"));
  pango_context_set_base_dir(context, direction);
  return context;
}

/* The first character of the cluster that a glyph belongs to. */
static gunichar
character_of(PangoLayout *layout, const PangoGlyphItem *run, int glyph_index)
{
  return g_utf8_get_char(pango_layout_get_text(layout) + run->item->offset +
                         run->glyphs->log_clusters[glyph_index]);
}

/* The character for which a glyph cannot be drawn, or 0 if it can. */
static gunichar
missing_character(PangoLayout *layout, const PangoGlyphItem *run, int index)
{
  const PangoGlyphInfo *info = &run->glyphs->glyphs[index];

  if (info->glyph == PANGO_GLYPH_EMPTY)
    return 0;
  if (info->glyph & PANGO_GLYPH_UNKNOWN_FLAG)
    return info->glyph & ~PANGO_GLYPH_UNKNOWN_FLAG;
  if (info->geometry.width > 0 && glyph_is_unsupported(run->item->analysis.font, info->glyph))
    return character_of(layout, run, index);
  return 0;
}

/* Has a byte for each of the text's, which is 1 where a missing character's cluster starts. */
static guint8 *
find_missing(PangoLayout *layout, GString *characters)
{
  const PangoLayoutLine *line = pango_layout_get_line_readonly(layout, 0);
  guint8 *missing = g_malloc0((gsize)line->length + 1);

  for (const GSList *runs = line->runs; runs; runs = runs->next) {
    const PangoGlyphItem *run = runs->data;

    for (int i = 0; i < run->glyphs->num_glyphs; i++) {
      gunichar character = missing_character(layout, run, i);

      if (!character)
        continue;
      missing[run->item->offset + run->glyphs->log_clusters[i]] = 1;
      if (characters && !g_unichar_isspace(character))
        g_string_append_unichar(characters, character);
    }
  }
  return missing;
}

/* Appends a character that takes a width in ems, whatever the fonts say. */
static void
append_room(GString *text, PangoAttrList *attributes, const char *character, double width)
{
  PangoRectangle room = { .width = (int)(width * MIEN_LAYOUT_EM) };
  PangoAttribute *shape = pango_attr_shape_new(&room, &room);

  shape->start_index = (guint)text->len;
  shape->end_index = (guint)g_string_append(text, character)->len;
  pango_attr_list_insert(attributes, shape);
}

static void
replace_missing(PangoLayout *layout, GString *characters)
{
  g_autofree guint8 *missing = find_missing(layout, characters);
  g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
  g_autoptr(GString) drawable = g_string_new(NULL);
  const PangoLogAttr *boundary = pango_layout_get_log_attrs_readonly(layout, NULL);
  const char *text = pango_layout_get_text(layout);

  /* A long word is split without a hyphen, which could be taken for part of a name. */
  pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(FALSE));
  for (const char *start = text, *end = text; *start; start = end) {
    do
      end = g_utf8_next_char(end);
    while (!(++boundary)->is_cursor_position && *end);

    gboolean is_missing = memchr(missing + (start - text), 1, (gsize)(end - start)) != NULL;
    if (is_missing && g_unichar_isspace(g_utf8_get_char(start)))
      append_room(drawable, attributes, " ", SPACE_ADVANCE);
    else if (is_missing || g_utf8_get_char(start) == g_utf8_get_char(BOX))
      append_room(drawable, attributes, BOX, BOX_ADVANCE);
    else
      g_string_append_len(drawable, start, end - start);
  }
  pango_layout_set_text(layout, drawable->str, -1);
  pango_layout_set_attributes(layout, attributes);
}

/* Makes any bytes into one paragraph. Line breaks and other controls become spaces. A character
 * that no font can draw, together with its accents or the rest of its emoji sequence, becomes the
 * room for one box. It is appended to `missing`, which may be NULL. */
static PangoLayout *
layout_new(PangoFontMap *map, const char *text, gboolean is_bold, GString *missing)
{
  g_autofree char *line = make_one_line(text);
  PangoContext *context = context_new(map, mien_text_is_right_to_left(line) ? PANGO_DIRECTION_RTL
                                                                            : PANGO_DIRECTION_LTR);
  g_autoptr(PangoFontDescription) description = pango_font_description_new();
  PangoLayout *layout = pango_layout_new(context);

  pango_font_description_set_family(description, SYSTEM_FAMILIES);
  pango_font_description_set_weight(description, is_bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_font_description_set_absolute_size(description, MIEN_LAYOUT_EM);
  pango_layout_set_font_description(layout, description);
  /* Boxes have no direction, so the text's own is taken before any is put in. */
  pango_layout_set_auto_dir(layout, FALSE);
  pango_layout_set_text(layout, line, -1);
  replace_missing(layout, missing);
  g_object_unref(context);
  return layout;
}

static gboolean
is_box(PangoLayout *layout, const PangoGlyphItem *run, int glyph_index)
{
  return !(run->item->analysis.flags & PANGO_ANALYSIS_FLAG_IS_ELLIPSIS) &&
         character_of(layout, run, glyph_index) == g_utf8_get_char(BOX);
}

/* `matrix` takes a glyph's own space to the lettering's. */
static void
add_glyph(MienLettering *lettering, PangoLayout *layout, const PangoGlyphItem *run, int index,
          const MienMatrix *matrix)
{
  const PangoGlyphInfo *info = &run->glyphs->glyphs[index];
  MienMatrix from_ems =
      mien_matrix_then((MienMatrix){ .xx = MIEN_LAYOUT_EM, .yy = MIEN_LAYOUT_EM }, *matrix);

  if (is_box(layout, run, index)) {
    add_box(lettering->outlines, &from_ems);
  } else if (info->glyph & PANGO_GLYPH_UNKNOWN_FLAG) {
    /* All else that is missing has become a box, so this is one of an ellipsis's three dots. */
    double radius = fmin(0.3 * info->geometry.width, 0.06 * MIEN_LAYOUT_EM);
    MienPoint centre = mien_matrix_apply(matrix, mien_point(info->geometry.width / 2.0, -radius));

    mien_path_add_ellipse(lettering->outlines, centre, radius * matrix->xx, radius * matrix->xx);
  } else if (info->glyph != PANGO_GLYPH_EMPTY &&
             !add_font_glyph(lettering, run->item->analysis.font, info->glyph, matrix)) {
    add_box(lettering->outlines, &from_ems);
    g_string_append_unichar(lettering->missing, character_of(layout, run, index));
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
  PangoLayout *layout = layout_new(map, text, is_bold, lettering->missing);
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
  PangoLayout *layout = layout_new(mien_fonts_lock(typeface.fonts), text, typeface.is_bold,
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

gboolean *
mien_text_find_graphemes(const char *text)
{
  int length = (int)g_utf8_strlen(text, -1);
  g_autofree PangoLogAttr *breaks = g_new(PangoLogAttr, (gsize)length + 1);
  gboolean *starts = g_new(gboolean, (gsize)length);

  pango_get_log_attrs(text, -1, -1, pango_language_from_string("en"), breaks, length + 1);
  for (int i = 0; i < length; i++)
    starts[i] = breaks[i].is_cursor_position != 0;
  return starts;
}

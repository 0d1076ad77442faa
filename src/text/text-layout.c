#include "text/text-layout.h"

#include <pango/pangocairo.h>
#include <string.h>

#include "text/font-map.h"
#include "text/glyph.h"

#define SYSTEM_FAMILIES "DejaVu Sans, Sans"
/* The object replacement character. */
#define BOX "\uFFFC"
#define SPACE_ADVANCE 0.3
#define LEFT_TO_RIGHT_MARK 0x200e
#define RIGHT_TO_LEFT_MARK 0x200f

PangoDirection
mien_text_layout_direction(const char *text)
{
  for (; *text; text = g_utf8_next_char(text)) {
    gunichar character = g_utf8_get_char(text);
    hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
    gboolean is_letter = g_unichar_isalpha(character);

    if (character == RIGHT_TO_LEFT_MARK ||
        (is_letter && hb_script_get_horizontal_direction(script) == HB_DIRECTION_RTL))
      return PANGO_DIRECTION_RTL;
    if (character == LEFT_TO_RIGHT_MARK || is_letter)
      break;
  }
  return PANGO_DIRECTION_LTR;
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

gunichar
mien_text_layout_character(PangoLayout *layout, const PangoGlyphItem *run, int glyph_index)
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
  if (info->geometry.width > 0 && mien_glyph_is_unsupported(run->item->analysis.font, info->glyph))
    return mien_text_layout_character(layout, run, index);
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
      append_room(drawable, attributes, BOX, MIEN_BOX_ADVANCE);
    else
      g_string_append_len(drawable, start, end - start);
  }
  pango_layout_set_text(layout, drawable->str, -1);
  pango_layout_set_attributes(layout, attributes);
}

PangoLayout *
mien_text_layout_new(PangoFontMap *map, const char *text, gboolean is_bold, GString *missing)
{
  g_autofree char *line = make_one_line(text);
  PangoContext *context = context_new(map, mien_text_layout_direction(line));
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

gboolean
mien_text_layout_is_box(PangoLayout *layout, const PangoGlyphItem *run, int glyph_index)
{
  return !(run->item->analysis.flags & PANGO_ANALYSIS_FLAG_IS_ELLIPSIS) &&
         mien_text_layout_character(layout, run, glyph_index) == g_utf8_get_char(BOX);
}

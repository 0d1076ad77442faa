#include "scene/font-map.h"

#define LIGHTEST_BOLD 600
#define UNKNOWN_GLYPH_WIDTH (MIEN_LAYOUT_EM / 4)

/* G_DECLARE_FINAL_TYPE needs cleanup functions that Pango 1.50 does not declare. */
typedef PangoFontClass MienFontClass;
typedef PangoFontMapClass MienFontMapClass;

GType mien_font_get_type(void);
GType mien_font_map_get_type(void);

#define MIEN_FONT(object) G_TYPE_CHECK_INSTANCE_CAST(object, mien_font_get_type(), MienFont)
#define MIEN_FONT_MAP(object)                                                                      \
  G_TYPE_CHECK_INSTANCE_CAST(object, mien_font_map_get_type(), MienFontMap)

typedef struct {
  PangoFont parent_instance;
  PangoFontMap *map; /* which owns the font */
  hb_font_t *shaper;
  PangoCoverage *coverage;
} MienFont;

typedef struct {
  PangoFontMap parent_instance;
  PangoFontset *regular, *bold;
} MienFontMap;

G_DEFINE_FINAL_TYPE(MienFont, mien_font, PANGO_TYPE_FONT)
G_DEFINE_FINAL_TYPE(MienFontMap, mien_font_map, PANGO_TYPE_FONT_MAP)

static PangoFontDescription *
font_describe(PangoFont *font)
{
  PangoFontDescription *description = pango_font_description_new();

  pango_font_description_set_absolute_size(description, MIEN_LAYOUT_EM);
  return description;
}

static PangoCoverage *
font_get_coverage(PangoFont *font, PangoLanguage *language)
{
  return g_object_ref(MIEN_FONT(font)->coverage);
}

/* Lines are spaced by the em and drawn from outlines, so only the advance matters. */
static void
font_get_glyph_extents(PangoFont *font, PangoGlyph glyph, PangoRectangle *ink,
                       PangoRectangle *logical)
{
  PangoRectangle box = { 0, -MIEN_LAYOUT_EM, 0, MIEN_LAYOUT_EM };

  if (glyph & PANGO_GLYPH_UNKNOWN_FLAG)
    box.width = UNKNOWN_GLYPH_WIDTH;
  else if (glyph != PANGO_GLYPH_EMPTY)
    box.width = hb_font_get_glyph_h_advance(MIEN_FONT(font)->shaper, glyph);
  if (ink)
    *ink = box;
  if (logical)
    *logical = box;
}

/* Pango's defaults, which it gives for no font. */
static PangoFontMetrics *
font_get_metrics(PangoFont *font, PangoLanguage *language)
{
  return pango_font_get_metrics(NULL, language);
}

static PangoFontMap *
font_get_font_map(PangoFont *font)
{
  return MIEN_FONT(font)->map;
}

static hb_font_t *
font_create_hb_font(PangoFont *font)
{
  return hb_font_reference(MIEN_FONT(font)->shaper);
}

static void
font_finalize(GObject *object)
{
  hb_font_destroy(MIEN_FONT(object)->shaper);
  g_object_unref(MIEN_FONT(object)->coverage);
  G_OBJECT_CLASS(mien_font_parent_class)->finalize(object);
}

static void
mien_font_class_init(MienFontClass *klass)
{
  PangoFontClass *font_class = PANGO_FONT_CLASS(klass);

  G_OBJECT_CLASS(klass)->finalize = font_finalize;
  font_class->describe = font_describe;
  font_class->describe_absolute = font_describe;
  font_class->get_coverage = font_get_coverage;
  font_class->get_glyph_extents = font_get_glyph_extents;
  font_class->get_metrics = font_get_metrics;
  font_class->get_font_map = font_get_font_map;
  font_class->create_hb_font = font_create_hb_font;
}

static void
mien_font_init(MienFont *self)
{
  self->coverage = pango_coverage_new();
}

static MienFont *
font_new(PangoFontMap *map, hb_face_t *face)
{
  MienFont *font = g_object_new(mien_font_get_type(), NULL);
  hb_set_t *characters = hb_set_create();

  font->map = map;
  font->shaper = hb_font_create(face);
  hb_font_set_scale(font->shaper, MIEN_LAYOUT_EM, MIEN_LAYOUT_EM);
  hb_face_collect_unicodes(face, characters);
  for (hb_codepoint_t character = HB_SET_VALUE_INVALID; hb_set_next(characters, &character);)
    pango_coverage_set(font->coverage, (int)character, PANGO_COVERAGE_EXACT);
  hb_set_destroy(characters);
  return font;
}

static PangoFontset *
choose_fontset(PangoFontMap *map, const PangoFontDescription *description)
{
  gboolean is_bold = pango_font_description_get_weight(description) >= LIGHTEST_BOLD;

  return is_bold ? MIEN_FONT_MAP(map)->bold : MIEN_FONT_MAP(map)->regular;
}

static PangoFontset *
map_load_fontset(PangoFontMap *map, PangoContext *context, const PangoFontDescription *description,
                 PangoLanguage *language)
{
  return g_object_ref(choose_fontset(map, description));
}

static PangoFont *
map_load_font(PangoFontMap *map, PangoContext *context, const PangoFontDescription *description)
{
  return pango_fontset_get_font(choose_fontset(map, description), ' ');
}

static void
map_finalize(GObject *object)
{
  g_object_unref(MIEN_FONT_MAP(object)->regular);
  g_object_unref(MIEN_FONT_MAP(object)->bold);
  G_OBJECT_CLASS(mien_font_map_parent_class)->finalize(object);
}

static void
mien_font_map_class_init(MienFontMapClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = map_finalize;
  PANGO_FONT_MAP_CLASS(klass)->load_fontset = map_load_fontset;
  PANGO_FONT_MAP_CLASS(klass)->load_font = map_load_font;
}

static void
mien_font_map_init(MienFontMap *self)
{
}

static void
append_weight(PangoFontsetSimple *set, const GPtrArray *fonts, gboolean is_bold)
{
  for (guint i = 0; i < fonts->len; i++) {
    MienFont *font = fonts->pdata[i];

    if ((hb_style_get_value(font->shaper, HB_STYLE_TAG_WEIGHT) >= LIGHTEST_BOLD) == is_bold)
      pango_fontset_simple_append(set, PANGO_FONT(g_object_ref(font)));
  }
}

static PangoFontset *
fontset_new(const GPtrArray *fonts, gboolean is_bold)
{
  PangoFontsetSimple *set = pango_fontset_simple_new(pango_language_from_string("en"));

  append_weight(set, fonts, is_bold);
  append_weight(set, fonts, !is_bold);
  return PANGO_FONTSET(set);
}

PangoFontMap *
mien_font_map_new(const GPtrArray *faces)
{
  MienFontMap *self = g_object_new(mien_font_map_get_type(), NULL);
  g_autoptr(GPtrArray) fonts = g_ptr_array_new_with_free_func(g_object_unref);

  for (guint i = 0; i < faces->len; i++)
    g_ptr_array_add(fonts, font_new(PANGO_FONT_MAP(self), faces->pdata[i]));
  self->regular = fontset_new(fonts, FALSE);
  self->bold = fontset_new(fonts, TRUE);
  return PANGO_FONT_MAP(self);
}

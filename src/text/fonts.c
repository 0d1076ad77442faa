/* Pinned fonts get a Pango font map of their own. Fontconfig has no part in it, so nothing that is
 * installed or configured can change its text, or print a warning. */
#include "text/fonts-private.h"

#include <hb-ot.h>
#include <pango/pangocairo.h>

#include "base/error.h"
#include "base/file-type.h"
#include "base/file.h"
#include "base/limit.h"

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

typedef enum {
  KIND_REGULAR,
  KIND_BOLD,
  KIND_COLOR,
} Kind;

typedef struct {
  PangoFont parent_instance;
  PangoFontMap *map; /* which owns the font */
  hb_font_t *shaper;
  PangoCoverage *coverage;
} MienFont;

typedef struct {
  PangoFontMap parent_instance;
  PangoFontset *regular, *bold, *emoji;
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

  /* Pango asks for this family wherever Unicode's rules call for an emoji. */
  if (g_strcmp0(pango_font_description_get_family(description), "emoji") == 0)
    return MIEN_FONT_MAP(map)->emoji;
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
  g_object_unref(MIEN_FONT_MAP(object)->emoji);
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

static gboolean
face_has_table(hb_face_t *face, const char *name)
{
  hb_blob_t *table = hb_face_reference_table(face, hb_tag_from_string(name, -1));
  gboolean is_there = hb_blob_get_length(table) > 0;

  hb_blob_destroy(table);
  return is_there;
}

gboolean
mien_face_has_colors(hb_face_t *face)
{
  /* HarfBuzz 6 does not know version 1 of COLR. */
  return hb_ot_color_has_png(face) || hb_ot_color_has_svg(face) || face_has_table(face, "COLR");
}

static Kind
kind_of(const MienFont *font)
{
  if (mien_face_has_colors(hb_font_get_face(font->shaper)))
    return KIND_COLOR;
  return hb_style_get_value(font->shaper, HB_STYLE_TAG_WEIGHT) >= LIGHTEST_BOLD ? KIND_BOLD
                                                                                : KIND_REGULAR;
}

static PangoFontset *
fontset_new(const GPtrArray *fonts, Kind first, Kind second, Kind third)
{
  PangoFontsetSimple *set = pango_fontset_simple_new(pango_language_from_string("en"));
  const Kind order[] = { first, second, third };

  for (gsize rank = 0; rank < G_N_ELEMENTS(order); rank++) {
    for (guint i = 0; i < fonts->len; i++) {
      if (kind_of(fonts->pdata[i]) == order[rank])
        pango_fontset_simple_append(set, g_object_ref(fonts->pdata[i]));
    }
  }
  return PANGO_FONTSET(set);
}

/* Takes an array of hb_face_t. A character comes from the first face that has it, trying those of
 * the weight that was asked for before the others. Emoji try color faces first, and all else tries
 * them last. */
static PangoFontMap *
font_map_new(const GPtrArray *faces)
{
  MienFontMap *self = g_object_new(mien_font_map_get_type(), NULL);
  g_autoptr(GPtrArray) fonts = g_ptr_array_new_with_free_func(g_object_unref);

  for (guint i = 0; i < faces->len; i++)
    g_ptr_array_add(fonts, font_new(PANGO_FONT_MAP(self), faces->pdata[i]));
  self->regular = fontset_new(fonts, KIND_REGULAR, KIND_BOLD, KIND_COLOR);
  self->bold = fontset_new(fonts, KIND_BOLD, KIND_REGULAR, KIND_COLOR);
  self->emoji = fontset_new(fonts, KIND_COLOR, KIND_REGULAR, KIND_BOLD);
  return PANGO_FONT_MAP(self);
}

struct MienFonts {
  GPtrArray *faces; /* of hb_face_t */
  GMutex lock;
  PangoFontMap *map; /* made by the first text */
  GHashTable *kept;
};

static gboolean
can_set_text(hb_face_t *face)
{
  return hb_face_get_glyph_count(face) > 0 && face_has_table(face, "cmap") &&
         (face_has_table(face, "glyf") || face_has_table(face, "CFF ") ||
          face_has_table(face, "CFF2") || hb_ot_color_has_png(face));
}

static hb_face_t *
read_face(const char *path, GError **error)
{
  GBytes *bytes = mien_file_read(path, MIEN_MAX_FONT_BYTES, error);

  if (!bytes)
    return NULL;

  hb_blob_t *blob =
      hb_blob_create(g_bytes_get_data(bytes, NULL), (guint)g_bytes_get_size(bytes),
                     HB_MEMORY_MODE_READONLY, bytes, (hb_destroy_func_t)g_bytes_unref);
  hb_face_t *face = hb_face_create(blob, 0);
  hb_blob_destroy(blob);
  if (can_set_text(face))
    return face;

  g_autofree char *name = g_filename_display_name(path);
  mien_fail(error, MIEN_ERROR_INVALID_DATA,
            "%s: not a TrueType or OpenType font with outlines or PNG glyphs", name);
  mien_file_type_explain(bytes, path, "a font", error);
  hb_face_destroy(face);
  return NULL;
}

MienFonts *
mien_fonts_new(const MienFonts *others, const char *path, GError **error)
{
  hb_face_t *face = read_face(path, error);

  if (!face)
    return NULL;

  MienFonts *fonts = g_atomic_rc_box_new0(MienFonts);
  fonts->faces = g_ptr_array_new_with_free_func((GDestroyNotify)hb_face_destroy);
  for (guint i = 0; others && i < others->faces->len; i++)
    g_ptr_array_add(fonts->faces, hb_face_reference(others->faces->pdata[i]));
  g_ptr_array_add(fonts->faces, face);
  g_mutex_init(&fonts->lock);
  return fonts;
}

MienFonts *
mien_fonts_ref(MienFonts *fonts)
{
  return g_atomic_rc_box_acquire(fonts);
}

static void
fonts_clear(gpointer data)
{
  MienFonts *fonts = data;

  g_clear_object(&fonts->map);
  g_clear_pointer(&fonts->kept, g_hash_table_unref);
  g_ptr_array_unref(fonts->faces);
  g_mutex_clear(&fonts->lock);
}

void
mien_fonts_unref(MienFonts *fonts)
{
  g_atomic_rc_box_release_full(fonts, fonts_clear);
}

PangoFontMap *
mien_fonts_lock(MienFonts *fonts)
{
  /* Each thread has a default map of its own. */
  if (!fonts)
    return pango_cairo_font_map_get_default();

  g_mutex_lock(&fonts->lock);
  if (!fonts->map)
    fonts->map = font_map_new(fonts->faces);
  return fonts->map;
}

void
mien_fonts_unlock(MienFonts *fonts)
{
  if (fonts)
    g_mutex_unlock(&fonts->lock);
}

GHashTable *
mien_fonts_kept(MienFonts *fonts, GDestroyNotify free_value)
{
  static GPrivate of_system_fonts = G_PRIVATE_INIT((GDestroyNotify)g_hash_table_unref);
  GHashTable *kept = fonts ? fonts->kept : g_private_get(&of_system_fonts);

  if (kept)
    return kept;
  kept = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_value);
  if (fonts)
    fonts->kept = kept;
  else
    g_private_set(&of_system_fonts, kept);
  return kept;
}

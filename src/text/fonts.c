#include "text/fonts.h"

#include <hb-ot.h>
#include <pango/pangocairo.h>

#include "base/error.h"
#include "base/file-type.h"
#include "base/file.h"
#include "base/limit.h"
#include "text/font-map.h"

struct MienFonts {
  GPtrArray *faces; /* of hb_face_t */
  GMutex lock;
  PangoFontMap *map; /* made by the first text */
  GHashTable *kept;
};

static void
release_bytes(gpointer bytes)
{
  g_bytes_unref(bytes);
}

static void
release_face(gpointer face)
{
  hb_face_destroy(face);
}

static gboolean
can_set_text(hb_face_t *face)
{
  return hb_face_get_glyph_count(face) > 0 && mien_face_has_table(face, "cmap") &&
         (mien_face_has_table(face, "glyf") || mien_face_has_table(face, "CFF ") ||
          mien_face_has_table(face, "CFF2") || hb_ot_color_has_png(face));
}

static hb_face_t *
read_face(const char *path, GError **error)
{
  GBytes *bytes = mien_file_read(path, MIEN_MAX_FONT_BYTES, error);

  if (!bytes)
    return NULL;

  hb_blob_t *blob = hb_blob_create(g_bytes_get_data(bytes, NULL), (guint)g_bytes_get_size(bytes),
                                   HB_MEMORY_MODE_READONLY, bytes, release_bytes);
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
  fonts->faces = g_ptr_array_new_with_free_func(release_face);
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
    fonts->map = mien_font_map_new(fonts->faces);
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

#include "scene/fonts.h"

#include <fontconfig/fontconfig.h>
/* This needs the one above. */
#include <fontconfig/fcfreetype.h>
#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>

#include "base/error.h"
#include "base/file.h"
#include "base/limit.h"

#define SYSTEM_FAMILIES "DejaVu Sans, Sans"

struct MienFonts {
  char **paths;
  char *families;
  GMutex lock;
  PangoFontMap *map; /* made by the first text */
};

static char *
read_family(const char *path, GError **error)
{
  g_autoptr(GBytes) readable = mien_file_read(path, MIEN_MAX_FONT_BYTES, error);
  int count;
  FcPattern *pattern = readable ? FcFreeTypeQuery((const FcChar8 *)path, 0, NULL, &count) : NULL;
  FcChar8 *family = NULL;
  FcBool has_outlines = FcFalse;
  char *copy = NULL;

  if (pattern) {
    FcPatternGetString(pattern, FC_FAMILY, 0, &family);
    FcPatternGetBool(pattern, FC_OUTLINE, 0, &has_outlines);
    copy = has_outlines ? g_strdup((const char *)family) : NULL;
    FcPatternDestroy(pattern);
  }
  if (readable && !copy) {
    g_autofree char *name = g_filename_display_name(path);

    mien_fail(error, MIEN_ERROR_INVALID_DATA, "%s: not a TrueType or OpenType font with outlines",
              name);
  }
  return copy;
}

MienFonts *
mien_fonts_new(const MienFonts *others, const char *path, GError **error)
{
  g_autofree char *family = read_family(path, error);

  if (!family)
    return NULL;

  g_autofree char *absolute = g_canonicalize_filename(path, NULL);
  g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
  if (others)
    g_strv_builder_addv(paths, (const char **)others->paths);
  g_strv_builder_add(paths, absolute);

  MienFonts *fonts = g_atomic_rc_box_new0(MienFonts);
  fonts->paths = g_strv_builder_end(paths);
  fonts->families = others ? g_strjoin(",", others->families, family, NULL) : g_strdup(family);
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

  g_strfreev(fonts->paths);
  g_free(fonts->families);
  g_mutex_clear(&fonts->lock);
  g_clear_object(&fonts->map);
}

void
mien_fonts_unref(MienFonts *fonts)
{
  g_atomic_rc_box_release_full(fonts, fonts_clear);
}

const char *
mien_fonts_families(const MienFonts *fonts)
{
  return fonts ? fonts->families : SYSTEM_FAMILIES;
}

/* An empty configuration knows neither the system's fonts nor its rules. */
static PangoFontMap *
make_map(char **paths)
{
  PangoFontMap *map = pango_cairo_font_map_new_for_font_type(CAIRO_FONT_TYPE_FT);
  FcConfig *config = FcConfigCreate();

  for (; *paths; paths++)
    FcConfigAppFontAddFile(config, (const FcChar8 *)*paths);
  pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(map), config);
  FcConfigDestroy(config);
  return map;
}

PangoFontMap *
mien_fonts_lock(MienFonts *fonts)
{
  /* Each thread has a default map of its own. */
  if (!fonts)
    return pango_cairo_font_map_get_default();

  g_mutex_lock(&fonts->lock);
  if (!fonts->map)
    fonts->map = make_map(fonts->paths);
  return fonts->map;
}

void
mien_fonts_unlock(MienFonts *fonts)
{
  if (fonts)
    g_mutex_unlock(&fonts->lock);
}

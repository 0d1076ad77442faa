#pragma once

#if !defined(MIEN_INSIDE) && !defined(MIEN_COMPILATION)
#error "Include <mien/mien.h> instead."
#endif

#include <mien/mien-version.h>

G_BEGIN_DECLS

/**
 * MienTheme:
 * @MIEN_THEME_LIGHT: A light page.
 * @MIEN_THEME_DARK: A dark page.
 *
 * The kind of page that a character is drawn on.
 */
typedef enum {
  MIEN_THEME_LIGHT = 0,
  MIEN_THEME_DARK = 1,
} MienTheme;

/**
 * MienFormat:
 * @MIEN_FORMAT_PNG: 8-bit RGBA pixels.
 * @MIEN_FORMAT_SVG: Paths alone: no bitmap, font or script.
 * @MIEN_FORMAT_PDF: One page, a point to a pixel.
 *
 * The file formats of a still.
 */
typedef enum {
  MIEN_FORMAT_PNG = 0,
  MIEN_FORMAT_SVG = 1,
  MIEN_FORMAT_PDF = 2,
} MienFormat;

/**
 * MienKind:
 * @MIEN_KIND_SHAPE: Body shapes.
 * @MIEN_KIND_COLOR: The colors of the palette.
 * @MIEN_KIND_FACE: Face styles.
 * @MIEN_KIND_NOSE: Noses of the `line` face.
 * @MIEN_KIND_MOUTH: Named mouths.
 * @MIEN_KIND_EYES: Named eyes.
 * @MIEN_KIND_STATE: States.
 * @MIEN_KIND_SERIES: Ways of drawing a character.
 * @MIEN_KIND_VARIANT: Finishes within a series.
 * @MIEN_KIND_PRESET: Named looks.
 * @MIEN_KIND_HUD: Kinds of [struct@Hud].
 *
 * The kinds of entry in a [class@Catalog].
 */
typedef enum {
  MIEN_KIND_SHAPE = 0,
  MIEN_KIND_COLOR = 1,
  MIEN_KIND_FACE = 2,
  MIEN_KIND_NOSE = 3,
  MIEN_KIND_MOUTH = 4,
  MIEN_KIND_EYES = 5,
  MIEN_KIND_STATE = 6,
  MIEN_KIND_SERIES = 7,
  MIEN_KIND_VARIANT = 8,
  MIEN_KIND_PRESET = 9,
  MIEN_KIND_HUD = 10,
} MienKind;

#define MIEN_TYPE_THEME (mien_theme_get_type())
#define MIEN_TYPE_FORMAT (mien_format_get_type())
#define MIEN_TYPE_KIND (mien_kind_get_type())

MIEN_API
GType mien_theme_get_type(void);
MIEN_API
GType mien_format_get_type(void);
MIEN_API
GType mien_kind_get_type(void);

G_END_DECLS

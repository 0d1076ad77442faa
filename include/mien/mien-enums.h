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
 * MienFraming:
 * @MIEN_FRAMING_AUTO: the head and shoulders up to 256 logical pixels or in a round frame, and
 *   otherwise the whole
 * @MIEN_FRAMING_PORTRAIT: the head and shoulders
 * @MIEN_FRAMING_WHOLE: the whole figure
 *
 * How much of a model shows. A mark always shows whole.
 */
typedef enum {
  MIEN_FRAMING_AUTO = 0,
  MIEN_FRAMING_PORTRAIT = 1,
  MIEN_FRAMING_WHOLE = 2,
} MienFraming;

/**
 * MienPictureFormat:
 * @MIEN_PICTURE_FORMAT_PNG: 8-bit RGBA pixels.
 * @MIEN_PICTURE_FORMAT_SVG: Paths, with no font or script. A Live2D model, a picture or a bitmap
 *   emoji is an embedded PNG.
 * @MIEN_PICTURE_FORMAT_PDF: One page, a point to a pixel.
 * @MIEN_PICTURE_FORMAT_WEBP: The pixels of a PNG, as lossless WebP. Since: 1.1
 *
 * The file formats of a still.
 */
typedef enum {
  MIEN_PICTURE_FORMAT_PNG = 0,
  MIEN_PICTURE_FORMAT_SVG = 1,
  MIEN_PICTURE_FORMAT_PDF = 2,
  MIEN_PICTURE_FORMAT_WEBP = 3,
} MienPictureFormat;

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
 * @MIEN_KIND_GESTURE: Gestures, but for custom ones.
 * @MIEN_KIND_EMOTION: Emotions, but for custom ones.
 * @MIEN_KIND_EYE_STYLE: Forms of the eyes. Since: 1.1
 * @MIEN_KIND_REST_MOUTH: Mouths of an idle face. Since: 1.1
 * @MIEN_KIND_ACCESSORY: Hats, glasses and the like. Since: 1.1
 * @MIEN_KIND_COAT: Markings on the body. Since: 1.1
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
  MIEN_KIND_GESTURE = 11,
  MIEN_KIND_EMOTION = 12,
  MIEN_KIND_EYE_STYLE = 13,
  MIEN_KIND_REST_MOUTH = 14,
  MIEN_KIND_ACCESSORY = 15,
  MIEN_KIND_COAT = 16,
} MienKind;

/**
 * MienPriority:
 * @MIEN_PRIORITY_DEFAULT: That of the character's profile, or else that of a gesture.
 * @MIEN_PRIORITY_IDLE: That of the idle state.
 * @MIEN_PRIORITY_STATE: That of any other state.
 * @MIEN_PRIORITY_GESTURE: That of gestures and emotes.
 * @MIEN_PRIORITY_SPEECH: That of cues.
 * @MIEN_PRIORITY_INTERACTION: That of a poke.
 * @MIEN_PRIORITY_CRITICAL: Wins over anything.
 *
 * The named priorities. Any number from 1 to 100 is one too.
 */
typedef enum {
  MIEN_PRIORITY_DEFAULT = 0,
  MIEN_PRIORITY_IDLE = 10,
  MIEN_PRIORITY_STATE = 20,
  MIEN_PRIORITY_GESTURE = 30,
  MIEN_PRIORITY_SPEECH = 40,
  MIEN_PRIORITY_INTERACTION = 50,
  MIEN_PRIORITY_CRITICAL = 100,
} MienPriority;

/**
 * MienOutcome:
 * @MIEN_OUTCOME_ERROR: The request was bad, and the error says why.
 * @MIEN_OUTCOME_PLAYING: It won, and has begun.
 * @MIEN_OUTCOME_QUEUED: It waits for its turn.
 * @MIEN_OUTCOME_LOST: Something that outranks it is playing, or the queue is full.
 *
 * What came of a request to play something. Only an error is zero.
 */
typedef enum {
  MIEN_OUTCOME_ERROR = 0,
  MIEN_OUTCOME_PLAYING = 1,
  MIEN_OUTCOME_QUEUED = 2,
  MIEN_OUTCOME_LOST = 3,
} MienOutcome;

/**
 * MienSampleFormat:
 * @MIEN_SAMPLE_FORMAT_S16LE: Signed 16-bit integers, low byte first.
 * @MIEN_SAMPLE_FORMAT_F32LE: 32-bit floats from -1 to 1, low byte first.
 *
 * The formats of PCM audio.
 */
typedef enum {
  MIEN_SAMPLE_FORMAT_S16LE = 0,
  MIEN_SAMPLE_FORMAT_F32LE = 1,
} MienSampleFormat;

/**
 * MienSeverity:
 * @MIEN_SEVERITY_WARNING: The package loads, but may not do what its author meant.
 * @MIEN_SEVERITY_ERROR: The package does not load.
 *
 * How bad a finding is.
 */
typedef enum {
  MIEN_SEVERITY_WARNING = 0,
  MIEN_SEVERITY_ERROR = 1,
} MienSeverity;

#define MIEN_TYPE_SEVERITY (mien_severity_get_type())
#define MIEN_TYPE_PRIORITY (mien_priority_get_type())
#define MIEN_TYPE_OUTCOME (mien_outcome_get_type())
#define MIEN_TYPE_SAMPLE_FORMAT (mien_sample_format_get_type())
#define MIEN_TYPE_THEME (mien_theme_get_type())
#define MIEN_TYPE_FRAMING (mien_framing_get_type())
#define MIEN_TYPE_PICTURE_FORMAT (mien_picture_format_get_type())
#define MIEN_TYPE_KIND (mien_kind_get_type())

MIEN_API
GType mien_theme_get_type(void);
MIEN_API
GType mien_framing_get_type(void);
MIEN_API
GType mien_picture_format_get_type(void);
MIEN_API
GType mien_kind_get_type(void);
MIEN_API
GType mien_severity_get_type(void);
MIEN_API
GType mien_priority_get_type(void);
MIEN_API
GType mien_outcome_get_type(void);
MIEN_API
GType mien_sample_format_get_type(void);

G_END_DECLS

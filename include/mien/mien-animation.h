#pragma once

#if !defined(MIEN_INSIDE) && !defined(MIEN_COMPILATION)
#error "Include <mien/mien.h> instead."
#endif

#include <mien/mien-character.h>

G_BEGIN_DECLS

/**
 * MienAnimationFormat:
 * @MIEN_ANIMATION_FORMAT_APNG: Animated PNG: every frame exactly, with its alpha.
 * @MIEN_ANIMATION_FORMAT_GIF: 255 colors, hard transparency, and 50 frames a second at most.
 * @MIEN_ANIMATION_FORMAT_SPRITE_SHEET: One PNG image with the frames in rows.
 * @MIEN_ANIMATION_FORMAT_WEBP: Animated WebP, with soft alpha. Since: 1.1
 * @MIEN_ANIMATION_FORMAT_SVG: SVG that moves without a script. Since: 1.1
 * @MIEN_ANIMATION_FORMAT_LOTTIE: Lottie 1.0, as JSON. Since: 1.1
 * @MIEN_ANIMATION_FORMAT_DOTLOTTIE: dotLottie 2: Lottie in a zip, with a state machine. Since: 1.1
 *
 * The file formats of an animation.
 */
typedef enum {
  MIEN_ANIMATION_FORMAT_APNG = 0,
  MIEN_ANIMATION_FORMAT_GIF = 1,
  MIEN_ANIMATION_FORMAT_SPRITE_SHEET = 2,
  MIEN_ANIMATION_FORMAT_WEBP = 3,
  MIEN_ANIMATION_FORMAT_SVG = 4,
  MIEN_ANIMATION_FORMAT_LOTTIE = 5,
  MIEN_ANIMATION_FORMAT_DOTLOTTIE = 6,
} MienAnimationFormat;

/**
 * MienProgressFunc:
 * @fraction: how much of the work is done, from 0 to 1
 * @user_data: the data that came with the function
 *
 * Hears how long work is going, on the thread that does it.
 *
 * Returns: `TRUE` to go on, or `FALSE` to make the work fail with `G_IO_ERROR_CANCELLED`
 */
typedef gboolean (*MienProgressFunc)(double fraction, gpointer user_data);

#define MIEN_TYPE_ANIMATION_FORMAT (mien_animation_format_get_type())
#define MIEN_TYPE_ANIMATION (mien_animation_get_type())

MIEN_API
GType mien_animation_format_get_type(void);

MIEN_API
G_DECLARE_FINAL_TYPE(MienAnimation, mien_animation, MIEN, ANIMATION, GObject)

MIEN_API
MienAnimation *mien_animation_new(MienCharacter *character, const MienCanvas *canvas);

MIEN_API
gboolean mien_animation_set_duration(MienAnimation *self, double seconds, GError **error);
MIEN_API
double mien_animation_get_duration(MienAnimation *self);
MIEN_API
gboolean mien_animation_set_fps(MienAnimation *self, double fps, GError **error);
MIEN_API
void mien_animation_set_loop(MienAnimation *self, gboolean loop);
MIEN_API
void mien_animation_set_auto_theme(MienAnimation *self, gboolean auto_theme);
MIEN_API
gboolean mien_animation_set_columns(MienAnimation *self, int columns, GError **error);
MIEN_API
void mien_animation_set_max_bytes(MienAnimation *self, guint64 max_bytes);
MIEN_API
gboolean mien_animation_get_reduction(MienAnimation *self, double *loss, double *fps);
MIEN_API
gboolean mien_animation_set_states(MienAnimation *self, const char *const *names, GError **error);

MIEN_API
gboolean mien_animation_load_script(MienAnimation *self, const char *path, GError **error);
MIEN_API
gboolean mien_animation_load_script_bytes(MienAnimation *self, GBytes *bytes, GError **error);
MIEN_API
gboolean mien_animation_load_script_resource(MienAnimation *self, const char *resource_path,
                                             GError **error);

MIEN_API
GBytes *mien_animation_encode(MienAnimation *self, MienAnimationFormat format,
                              MienProgressFunc progress, gpointer user_data, GError **error);
MIEN_API
gboolean mien_animation_save(MienAnimation *self, const char *path, MienProgressFunc progress,
                             gpointer user_data, GError **error);

G_END_DECLS

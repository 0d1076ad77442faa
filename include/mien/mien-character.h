#pragma once

#if !defined(MIEN_INSIDE) && !defined(MIEN_COMPILATION)
#error "Include <mien/mien.h> instead."
#endif

#include <mien/mien-canvas.h>
#include <mien/mien-hud.h>
#include <mien/mien-look.h>
#include <mien/mien-mouth.h>
#include <mien/mien-pack.h>
#include <mien/mien-package.h>
#include <mien/mien-picture.h>
#include <mien/mien-trace.h>

G_BEGIN_DECLS

/**
 * MIEN_NEVER: (value 9007199254740991) (type gint64)
 *
 * The time of something that is not due. It is 285 years, the most microseconds that a JavaScript
 * number holds exactly.
 */
#define MIEN_NEVER G_GINT64_CONSTANT(9007199254740991)

#define MIEN_TYPE_CHARACTER (mien_character_get_type())

MIEN_API
G_DECLARE_FINAL_TYPE(MienCharacter, mien_character, MIEN, CHARACTER, GObject)

MIEN_API
MienCharacter *mien_character_new(const MienLook *look);
MIEN_API
MienCharacter *mien_character_new_for_key(const char *key, GError **error);

MIEN_API
void mien_character_set_look(MienCharacter *self, const MienLook *look);
MIEN_API
gboolean mien_character_set_package(MienCharacter *self, MienPackage *package, GError **error);
MIEN_API
MienPackage *mien_character_get_package(MienCharacter *self);
MIEN_API
const MienLook *mien_character_get_look(MienCharacter *self);
MIEN_API
void mien_character_set_framing(MienCharacter *self, MienFraming framing);
MIEN_API
MienFraming mien_character_get_framing(MienCharacter *self);
MIEN_API
gboolean mien_character_set_wear(MienCharacter *self, const char *const *names, GError **error);
MIEN_API
const char *const *mien_character_get_wear(MienCharacter *self);
MIEN_API
void mien_character_set_theme(MienCharacter *self, MienTheme theme);
MIEN_API
MienTheme mien_character_get_theme(MienCharacter *self);
MIEN_API
void mien_character_set_high_contrast(MienCharacter *self, gboolean high_contrast);
MIEN_API
gboolean mien_character_get_high_contrast(MienCharacter *self);
MIEN_API
void mien_character_set_right_to_left(MienCharacter *self, gboolean right_to_left);
MIEN_API
gboolean mien_character_get_right_to_left(MienCharacter *self);
MIEN_API
void mien_character_set_reduced_motion(MienCharacter *self, gboolean reduced_motion);
MIEN_API
gboolean mien_character_get_reduced_motion(MienCharacter *self);
MIEN_API
void mien_character_set_breathing(MienCharacter *self, gboolean breathing);
MIEN_API
gboolean mien_character_get_breathing(MienCharacter *self);
MIEN_API
void mien_character_set_blinks_at_rest(MienCharacter *self, gboolean blinks_at_rest);
MIEN_API
gboolean mien_character_get_blinks_at_rest(MienCharacter *self);
MIEN_API
void mien_character_set_resting(MienCharacter *self, gboolean resting);
MIEN_API
gboolean mien_character_get_resting(MienCharacter *self);

MIEN_API
gboolean mien_character_set_state(MienCharacter *self, const char *name, GError **error);
MIEN_API
const char *mien_character_get_state(MienCharacter *self);
MIEN_API
const char *mien_character_get_core_state(MienCharacter *self);
MIEN_API
void mien_character_end_state_after(MienCharacter *self, gint64 duration);

MIEN_API
gboolean mien_character_set_eyes(MienCharacter *self, const char *name, GError **error);
MIEN_API
gboolean mien_character_set_mouth(MienCharacter *self, const MienMouth *mouth, GError **error);
MIEN_API
gboolean mien_character_set_pose(MienCharacter *self, double turn, double tilt, double roll,
                                 GError **error);
MIEN_API
gboolean mien_character_set_gaze(MienCharacter *self, double x, double y, GError **error);
MIEN_API
gboolean mien_character_set_hud(MienCharacter *self, const MienHud *hud, GError **error);
MIEN_API
const MienHud *mien_character_get_hud(MienCharacter *self);
MIEN_API
void mien_character_set_count(MienCharacter *self, guint count);
MIEN_API
guint mien_character_get_count(MienCharacter *self);
MIEN_API
gboolean mien_character_look_at(MienCharacter *self, double x, double y, double size,
                                GError **error);

MIEN_API
gboolean mien_character_set_emotion(MienCharacter *self, const char *name, GError **error);
MIEN_API
const char *mien_character_get_emotion(MienCharacter *self);
MIEN_API
MienOutcome mien_character_play_gesture(MienCharacter *self, const char *name, int priority,
                                        GError **error);
MIEN_API
MienOutcome mien_character_play_emote(MienCharacter *self, const char *word, int priority,
                                      GError **error);
MIEN_API
MienOutcome mien_character_play_motion(MienCharacter *self, const char *name, int priority,
                                       GError **error);
MIEN_API
MienOutcome mien_character_play_cue(MienCharacter *self, const char *expression, const char *motion,
                                    GError **error);
MIEN_API
void mien_character_end_reply(MienCharacter *self);
MIEN_API
MienOutcome mien_character_poke(MienCharacter *self);
MIEN_API
const char *mien_character_hit_test(MienCharacter *self, double x, double y, double size);
MIEN_API
const char *mien_character_get_gesture(MienCharacter *self);

MIEN_API
gboolean mien_character_set_speech_level(MienCharacter *self, double level, GError **error);
MIEN_API
gboolean mien_character_queue_speech(MienCharacter *self, GBytes *samples, MienSampleFormat format,
                                     guint channels, guint rate, GError **error);
MIEN_API
gboolean mien_character_queue_viseme(MienCharacter *self, const char *viseme, double seconds,
                                     GError **error);
MIEN_API
void mien_character_say(MienCharacter *self, const char *text);
MIEN_API
gboolean mien_character_is_saying(MienCharacter *self);
MIEN_API
void mien_character_stop_speech(MienCharacter *self);

MIEN_API
gboolean mien_character_add_pack(MienCharacter *self, MienPack *pack);
MIEN_API
void mien_character_clear_packs(MienCharacter *self);
MIEN_API
MienTrace *mien_character_resolve(MienCharacter *self, const char *intent, GError **error);
MIEN_API
char *mien_character_dup_capabilities(MienCharacter *self);
MIEN_API
char *mien_character_dup_prompt(MienCharacter *self);
MIEN_API
char *mien_character_dup_tool_schema(MienCharacter *self);

MIEN_API
gboolean mien_character_set_parameter(MienCharacter *self, const char *id, double value,
                                      GError **error);
MIEN_API
void mien_character_unset_parameter(MienCharacter *self, const char *id);
MIEN_API
double mien_character_get_parameter(MienCharacter *self, const char *id);
MIEN_API
gboolean mien_character_set_part(MienCharacter *self, const char *part, GError **error);
MIEN_API
void mien_character_unset_parts(MienCharacter *self);
MIEN_API
gboolean mien_character_set_expression(MienCharacter *self, const char *id, GError **error);

MIEN_API
gboolean mien_character_advance(MienCharacter *self, gint64 time);
MIEN_API
void mien_character_settle(MienCharacter *self);
MIEN_API
void mien_character_end_transitions(MienCharacter *self);
MIEN_API
gint64 mien_character_get_next_redraw(MienCharacter *self);
MIEN_API
gint64 mien_character_get_next_deadline(MienCharacter *self);

MIEN_API
void mien_character_draw(MienCharacter *self, cairo_t *cr, double x, double y, double size);
MIEN_API
void mien_character_draw_pixels(MienCharacter *self, guint32 *pixels, int side, gsize stride,
                                double scale);
MIEN_API
MienPicture *mien_character_snapshot(MienCharacter *self, const MienCanvas *canvas, GError **error);
MIEN_API
char *mien_character_to_text(MienCharacter *self);

G_END_DECLS

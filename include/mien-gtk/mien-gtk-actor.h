#pragma once

#if !defined(MIEN_GTK_INSIDE) && !defined(MIEN_GTK_COMPILATION)
#error "Include <mien-gtk/mien-gtk.h> instead."
#endif

#include <mien-gtk/mien-gtk-wearer.h>

G_BEGIN_DECLS

/**
 * MienGtkAnimationMode:
 * @MIEN_GTK_ANIMATION_MODE_WHILE_BUSY: it moves while the agent is busy, and otherwise for a few
 * seconds after a change
 * @MIEN_GTK_ANIMATION_MODE_ALWAYS: it never rests, breathes while idle, and takes every frame
 * @MIEN_GTK_ANIMATION_MODE_ON_HOVER: it is a still unless the pointer is on its widget
 * @MIEN_GTK_ANIMATION_MODE_NEVER: it is a still, as suits an old message
 *
 * When an actor moves.
 */
typedef enum {
  MIEN_GTK_ANIMATION_MODE_WHILE_BUSY = 0,
  MIEN_GTK_ANIMATION_MODE_ALWAYS = 1,
  MIEN_GTK_ANIMATION_MODE_ON_HOVER = 2,
  MIEN_GTK_ANIMATION_MODE_NEVER = 3,
} MienGtkAnimationMode;

#define MIEN_GTK_TYPE_ANIMATION_MODE (mien_gtk_animation_mode_get_type())
#define MIEN_GTK_TYPE_ACTOR (mien_gtk_actor_get_type())

MIEN_GTK_API
GType mien_gtk_animation_mode_get_type(void);

MIEN_GTK_API
G_DECLARE_INTERFACE(MienGtkActor, mien_gtk_actor, MIEN_GTK, ACTOR, MienGtkWearer)

MIEN_GTK_API
void mien_gtk_actor_set_character(MienGtkActor *self, MienCharacter *character);
MIEN_GTK_API
MienCharacter *mien_gtk_actor_get_character(MienGtkActor *self);

MIEN_GTK_API
gboolean mien_gtk_actor_set_state(MienGtkActor *self, const char *name, GError **error);
MIEN_GTK_API
const char *mien_gtk_actor_get_state(MienGtkActor *self);
MIEN_GTK_API
gboolean mien_gtk_actor_set_emotion(MienGtkActor *self, const char *name, GError **error);
MIEN_GTK_API
const char *mien_gtk_actor_get_emotion(MienGtkActor *self);
MIEN_GTK_API
gboolean mien_gtk_actor_set_hud(MienGtkActor *self, const MienHud *hud, GError **error);
MIEN_GTK_API
const MienHud *mien_gtk_actor_get_hud(MienGtkActor *self);
MIEN_GTK_API
void mien_gtk_actor_set_count(MienGtkActor *self, guint count);
MIEN_GTK_API
guint mien_gtk_actor_get_count(MienGtkActor *self);
MIEN_GTK_API
void mien_gtk_actor_set_animation(MienGtkActor *self, MienGtkAnimationMode animation);
MIEN_GTK_API
MienGtkAnimationMode mien_gtk_actor_get_animation(MienGtkActor *self);

MIEN_GTK_API
gboolean mien_gtk_actor_set_package(MienGtkActor *self, MienPackage *package, GError **error);
MIEN_GTK_API
MienPackage *mien_gtk_actor_get_package(MienGtkActor *self);
MIEN_GTK_API
void mien_gtk_actor_set_package_path(MienGtkActor *self, const char *path);
MIEN_GTK_API
const char *mien_gtk_actor_get_package_path(MienGtkActor *self);
MIEN_GTK_API
gboolean mien_gtk_actor_get_loading(MienGtkActor *self);
MIEN_GTK_API
void mien_gtk_actor_set_stage(MienGtkActor *self, MienStage *stage);
MIEN_GTK_API
MienStage *mien_gtk_actor_get_stage(MienGtkActor *self);

MIEN_GTK_API
MienOutcome mien_gtk_actor_play_gesture(MienGtkActor *self, const char *name, GError **error);
MIEN_GTK_API
MienOutcome mien_gtk_actor_play_emote(MienGtkActor *self, const char *word, GError **error);

MIEN_GTK_API
GIcon *mien_gtk_actor_create_icon(MienGtkActor *self, GError **error);

MIEN_GTK_API
MienPackage *mien_gtk_package_new_for_texture(GdkTexture *texture, GError **error);

G_END_DECLS

/* All that an actor is: a character, kept in step with a widget and its surroundings. */
#pragma once

#include "lookout.h"
#include "pointer.h"
#include "screen.h"

typedef struct {
  MienGtkActor *owner;
  MienCharacter *character;
  MienLook *known_look; /* the last that the owner told of */
  MienGtkScreen screen;
  MienGtkPacer pacer;

  GtkWidget *widget;     /* not owned; may be NULL */
  GtkSettings *settings; /* while that is mapped */
  gulong settings_handler;
  MienGtkLookout lookout;
  MienGtkPointer pointer;

  MienGtkAnimationMode animation;
  gboolean follows_pointer, reacts_to_click;
  gboolean dark, dark_set, high_contrast;
  char *hud_json;

  MienPackage *package;
  MienLook *own_look; /* while there is a package to inherit from */
  char *package_path;
  GCancellable *loading;
} MienGtkPuppet;

/* The app's handlers may drop the owner, so what goes on after changing the character holds it. */
#define MIEN_GTK_HOLD_OWNER(puppet)                                                                \
  G_GNUC_UNUSED g_autoptr(GObject) held_owner = g_object_ref(G_OBJECT((puppet)->owner))

void mien_gtk_puppet_init(MienGtkPuppet *puppet, gpointer owner, MienGtkOwnerFunc redraw);
/* For the owner's dispose, and then its finalize. */
void mien_gtk_puppet_dispose(MienGtkPuppet *puppet);
void mien_gtk_puppet_clear(MienGtkPuppet *puppet);

/* The widget must be unset before it is disposed. */
void mien_gtk_puppet_set_widget(MienGtkPuppet *puppet, GtkWidget *widget);
/* Acts on a change to the puppet's options, or to the widget's style. */
void mien_gtk_puppet_review(MienGtkPuppet *puppet);
MienTheme mien_gtk_puppet_choose_theme(const MienGtkPuppet *puppet);

/* Draws in the middle of a rectangle. */
void mien_gtk_puppet_snapshot(MienGtkPuppet *puppet, GtkSnapshot *snapshot, double width,
                              double height, double size);

/* Drops all that was left of the last agent, and shows the next with no blend. */
void mien_gtk_puppet_recast(MienGtkPuppet *puppet);

void mien_gtk_puppet_wear(MienGtkPuppet *puppet, const MienLook *look);
const MienLook *mien_gtk_puppet_own_look(const MienGtkPuppet *puppet);
gboolean mien_gtk_puppet_set_package(MienGtkPuppet *puppet, MienPackage *package, GError **error);
void mien_gtk_puppet_load_package(MienGtkPuppet *puppet, const char *path);

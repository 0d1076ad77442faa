/* Drives an actor's character from its widget: visibility, theme, settings and the pointer. */
#pragma once

#include "actor-appearance.h"
#include "frame-scheduler.h"
#include "style.h"
#include "texture-cache.h"

typedef struct {
  MienGtkActor *owner;
  MienCharacter *character;
  MienGtkAppearance *appearance; /* the character's */
  MienLook *known_look;          /* as of the last notification */
  MienGtkTextureCache cache;
  MienGtkView view;
  MienGtkStyleWatch watch;

  GtkWidget *widget; /* not owned; may be NULL */
  /* These are set while the widget is mapped. */
  GtkSettings *settings;
  GdkSurface *surface;
  GdkFrameClock *clock;
  gulong settings_handler, state_handler, scale_handler, layout_handler, paint_handler;
  gboolean is_visible; /* neither scrolled out nor in a minimized window */
  gboolean is_scrolled_out;
  GtkEventController *hover, *follow, *click;

  MienGtkAnimationMode animation;
  gboolean follows_pointer, reacts_to_click;
  gboolean dark, dark_set, high_contrast, follows_accent;
  char *hud_json;
} MienGtkDriver;

/* Changing the character runs the app's handlers, which may drop the last reference. */
#define MIEN_GTK_HOLD_OWNER(driver)                                                                \
  G_GNUC_UNUSED g_autoptr(GObject) held_owner = g_object_ref(G_OBJECT((driver)->owner))

void mien_gtk_driver_init(MienGtkDriver *driver, gpointer owner, MienGtkOwnerFunc redraw);
/* For the owner's finalize. */
void mien_gtk_driver_clear(MienGtkDriver *driver);

/* Shows another character, or with NULL a new one, and notifies all that may differ. */
void mien_gtk_driver_set_character(MienGtkDriver *driver, MienCharacter *character);
/* The widget must be unset before it is disposed. */
void mien_gtk_driver_set_widget(MienGtkDriver *driver, GtkWidget *widget);
/* Acts on a change to the driver's options, or to the widget's style. */
void mien_gtk_driver_update(MienGtkDriver *driver);

/* For a new key or package: ends speech and gestures, and skips the blend. */
void mien_gtk_driver_reset(MienGtkDriver *driver);

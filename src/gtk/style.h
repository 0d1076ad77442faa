/* What the theme, the desktop and libadwaita ask of a character in a widget. */
#pragma once

#include "frame-scheduler.h"
#include "private.h"

typedef struct {
  MienTheme theme;
  gboolean is_high_contrast;
  GdkRGBA accent;  /* transparent if the theme has none */
  GdkRGBA keyline; /* transparent on a plain page, which needs none */
} MienGtkStyle;

/* Tells when the style of a widget changes. GTK does not, if only an ancestor's background has. */
typedef struct {
  MienGtkStyle style; /* as it was last seen */
  MienGtkOwnerFunc changed;
  gpointer data;

  GtkWidget *widget;
  GdkFrameClock *clock;
  gulong layout_handler;
} MienGtkStyleWatch;

/* Reads and follows the style of a mapped widget. NULL stops that. */
void mien_gtk_style_watch(MienGtkStyleWatch *watch, GtkWidget *widget);

GdkRGBA mien_gtk_text_color_of(GtkWidget *widget);
MienTheme mien_gtk_theme_of(GtkWidget *widget);
gboolean mien_gtk_prefers_high_contrast(GtkWidget *widget);
gboolean mien_gtk_prefers_reduced_motion(GtkWidget *widget);

/* The accent as a CSS color, or NULL if the theme has none. */
char *mien_gtk_dup_accent_of(GtkWidget *widget);
/* What is drawn between these gets a keyline round it, if the style has one. */
void mien_gtk_style_push_keyline(const MienGtkStyle *style, GtkSnapshot *snapshot, double size);
void mien_gtk_style_pop_keyline(const MienGtkStyle *style, GtkSnapshot *snapshot);

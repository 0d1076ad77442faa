/* Controls that each choose one property of an avatar, from the names in the catalog. */
#pragma once

#include <mien-gtk/mien-gtk.h>

#define DARK_SETTING "gtk-application-prefer-dark-theme"

typedef struct {
  const char *property;
  MienKind kind;
  gboolean (*set)(MienLook *look, const char *name, GError **error); /* for previews */
} Choice;

/* For a few names. */
GtkWidget *control_new_toggles(MienGtkAvatar *avatar, const Choice *choice);
/* For any number of names. */
GtkWidget *control_new_drop_down(MienGtkAvatar *avatar, const Choice *choice);
/* A still of the avatar for each name. */
GtkWidget *control_new_previews(MienGtkAvatar *avatar, const Choice *choice);

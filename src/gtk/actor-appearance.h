#pragma once

#include <mien-gtk/mien-gtk.h>

/* A character holds one, for all of its actors, so a load outlasts the row that began it. */
typedef struct {
  MienCharacter *character;
  MienLook *own_look;   /* while a package or the accent may change it */
  char *accent;         /* a color that replaces the look's, or NULL */
  MienPackage *package; /* the character's, as of the last notification */
  char *path;
  char *loaded_path, *loaded_key; /* where the package came from, and the key that it came for */
  GCancellable *loading;
  gboolean is_wear_unchecked; /* it was set for a package that is yet to come */
} MienGtkAppearance;

MienGtkAppearance *mien_gtk_appearance_of(MienCharacter *character);
void mien_gtk_appearance_set_accent(MienGtkAppearance *self, const char *accent);
void mien_gtk_appearance_set_wear(MienGtkAppearance *self, const char *const *names,
                                  GError **error);
/* Starts to load a package, or with NULL drops the one that it has. */
void mien_gtk_appearance_load_package(MienGtkAppearance *self, const char *path);
/* Drops a package that was for another key, if the path has moved on from it too. */
void mien_gtk_appearance_drop_stale_package(MienGtkAppearance *self);

/* For the types that implement MienGtkWearer. */
#pragma once

#include <mien-gtk/mien-gtk.h>

#define MIEN_GTK_PROPERTY (G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS)

/* A type's own property ids stay below this. */
#define MIEN_GTK_FIRST_WEARER_PROPERTY 100

struct _MienGtkWearerInterface {
  GTypeInterface parent;
  const MienLook *(*get_look)(MienGtkWearer *self);
  /* What was last given to `wear`, if that can differ from the look. May be NULL. */
  const MienLook *(*get_own_look)(MienGtkWearer *self);
  /* The object that has the look, if wearers can share that. May be NULL. */
  GObject *(*get_look_holder)(MienGtkWearer *self);
  /* Copies a look, and then calls mien_gtk_wearer_notify_changes(). */
  void (*wear)(MienGtkWearer *self, const MienLook *look);
};

void mien_gtk_wearer_override_properties(GObjectClass *object_class);
/* For the `default` case of a type's own two functions. */
void mien_gtk_wearer_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec);
void mien_gtk_wearer_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec);

/* Whether any property would read differently. */
gboolean mien_gtk_looks_differ(const MienLook *a, const MienLook *b);
void mien_gtk_wearer_notify_changes(MienGtkWearer *self, const MienLook *before);

/* Sets the catalog again whenever its cast changes, until the wearer is disposed. */
void mien_gtk_wearer_follow_cast(MienGtkWearer *self);

/* All of `wear` for a type that keeps its look in a field. `show` runs before anyone is told. */
void mien_gtk_wearer_keep_look(MienGtkWearer *self, MienLook **field, const MienLook *look,
                               void (*show)(MienGtkWearer *self));
/* Gives a wearer exactly this look, even if it has no catalog. */
void mien_gtk_wearer_wear(gpointer wearer, const MienLook *look);

/* For the types that implement MienGtkActor, each of which has a driver. */
#pragma once

#include "driver.h"

struct _MienGtkActorInterface {
  GTypeInterface parent;
  gsize driver_offset; /* in the instance */
};

MienGtkDriver *mien_gtk_driver_of(gpointer actor);
void mien_gtk_actor_init_wearer(MienGtkWearerInterface *iface);

/* These handle the wearer's properties too. */
void mien_gtk_actor_override_properties(GObjectClass *object_class);
void mien_gtk_actor_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec);
void mien_gtk_actor_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec);
/* Sets a text of the driver's, and notifies its property if that changes it. */
void mien_gtk_actor_set_text(MienGtkDriver *driver, char **field, const char *text,
                             const char *property);

/* Starts to load a package, or with NULL drops the one that it has. */
void mien_gtk_actor_load_package(MienGtkDriver *driver, const char *path);
/* For a package that the character got elsewhere: takes note of it, and gives up any load. */
void mien_gtk_actor_adopt_package(MienGtkDriver *driver);
/* Drops a package that was for another key, if `package-path` has moved on from it too. */
void mien_gtk_actor_drop_stale_package(MienGtkDriver *driver);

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
/* For the types that implement MienGtkActor, each round a puppet. */
#pragma once

#include "puppet.h"
#include "wearer.h"

struct _MienGtkActorInterface {
  GTypeInterface parent;
  MienGtkPuppet *(*get_puppet)(MienGtkActor *self);
};

void mien_gtk_actor_init_wearer(MienGtkWearerInterface *iface);

/* As the wearer's three, whose work they include. */
void mien_gtk_actor_override_properties(GObjectClass *object_class);
void mien_gtk_actor_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec);
void mien_gtk_actor_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec);

/* One of a stack's characters. It copies an item of the model, which may be shown elsewhere too. */
#pragma once

#include "actor.h"

typedef struct {
  GtkWidget *stack; /* a wearer, whose look is the template; not owned */
  MienGtkPaintable *actor;
  GObject *item;
} MienGtkStackMember;

MienGtkStackMember *mien_gtk_stack_member_new(GtkWidget *stack, GObject *item);
void mien_gtk_stack_member_free(MienGtkStackMember *member);

/* Acts on a change to the stack's look. */
void mien_gtk_stack_member_dress(MienGtkStackMember *member);
/* Acts on a change to the stack's style. */
void mien_gtk_stack_member_restyle(MienGtkStackMember *member);

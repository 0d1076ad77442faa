/* What an avatar stack shows for one item of its model: a living character, or a photo. */
#pragma once

#include "private.h"

typedef struct {
  GtkWidget *stack; /* not owned */
  void (*changed)(GtkWidget *stack);
  GObject *item;
  MienGtkPaintable *actor; /* NULL for a photo */
  GBindingGroup *copies;   /* from the item, while the actor cannot share its character */
  MienImage *photo;        /* once it has been needed */
} MienGtkStackMember;

/* `changed` gets the stack whenever the member's place, photo or description may be another. */
MienGtkStackMember *mien_gtk_stack_member_new(GtkWidget *stack, GObject *item,
                                              void (*changed)(GtkWidget *stack));
void mien_gtk_stack_member_free(MienGtkStackMember *member);

/* For a change to the stack's look. */
void mien_gtk_stack_member_update_look(MienGtkStackMember *member);
/* A photo is taken for a member of `size` logical pixels. */
void mien_gtk_stack_member_join(MienGtkStackMember *member, MienStack *row, int size);
/* NULL for a photo, and for an idle character that has neither a count nor a HUD. */
char *mien_gtk_stack_member_describe(const MienGtkStackMember *member);

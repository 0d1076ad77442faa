/* Lets a character notice the pointer. */
#pragma once

#include "pacer.h"

typedef struct {
  gboolean hovers, follows, clicks;
} MienGtkSenses;

/* The owner sets the first three fields, and leaves the rest zero. */
typedef struct {
  MienCharacter *character;
  MienGtkOwnerFunc hover_changed;
  gpointer data;

  GtkWidget *widget;
  GtkEventController *hover, *follow, *click;
} MienGtkPointer;

/* Keeps a controller for each of those senses and no other. `widget` is mapped, or NULL. */
void mien_gtk_pointer_attach(MienGtkPointer *pointer, GtkWidget *widget, MienGtkSenses senses);
gboolean mien_gtk_pointer_is_hovering(const MienGtkPointer *pointer);

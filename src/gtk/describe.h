/* What a screen reader says of a character, in the user's language. */
#pragma once

#include "private.h"

/* Adds to a list of phrases. NULL adds nothing. */
void mien_gtk_append_phrase(GString *list, const char *phrase);

/* Such as "3 unread" and "65%". They are NULL for a count of 0, and for no HUD. */
char *mien_gtk_describe_count(guint count);
char *mien_gtk_describe_reading(const MienHud *hud);

/* Such as "Thinking". */
char *mien_gtk_describe_state(MienGtkActor *actor);
/* Such as "Quill: Thinking, 3 unread, Progress: 65%". Without a name it is the package's. */
char *mien_gtk_describe_actor(MienGtkActor *actor, const char *name);
/* Whether that says more than that the actor is idle. */
gboolean mien_gtk_actor_has_news(MienGtkActor *actor);
/* Calls back, swapped, whenever it may have changed. */
void mien_gtk_follow_description(gpointer actor, GCallback callback, gpointer data);

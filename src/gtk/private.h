/* What all the widgets share. */
#pragma once

#include "wearer.h"

#define MIEN_GTK_LARGEST_SIZE 8192
#define MIEN_GTK_DEFAULT_SIZE 48

/* Call it before translating, since an app that has no UI files may never call mien_gtk_init(). */
void mien_gtk_bind_text_domain(void);
/* For a widget's init. Gives Mien's stylesheet to every display that the widget is ever on. */
void mien_gtk_use_stylesheet(GtkWidget *widget);

MienImage *mien_gtk_texture_to_image(GdkTexture *texture, GError **error);

/* For a property that is kept in a field: a string, or an int, guint, gboolean or enum. */
void mien_gtk_field_get(gconstpointer field, GValue *value);
/* Returns whether the field changed. */
gboolean mien_gtk_field_set(gpointer field, const GValue *value);

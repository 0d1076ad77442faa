#pragma once

#if !defined(MIEN_GTK_INSIDE) && !defined(MIEN_GTK_COMPILATION)
#error "Include <mien-gtk/mien-gtk.h> instead."
#endif

#include <gtk/gtk.h>
#include <mien/mien.h>

G_BEGIN_DECLS

#define MIEN_GTK_API __attribute__((visibility("default"))) extern

MIEN_GTK_API
void mien_gtk_init(void);

G_END_DECLS

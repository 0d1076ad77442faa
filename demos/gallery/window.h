/* The gallery: a sidebar of pages, and a header bar with what they all share. */
#pragma once

#include <adwaita.h>
#include <mien-gtk/mien-gtk.h>

#define DEMO_TYPE_WINDOW (demo_window_get_type())
G_DECLARE_FINAL_TYPE(DemoWindow, demo_window, DEMO, WINDOW, AdwApplicationWindow)

GtkWindow *demo_window_new(GtkApplication *app);
/* The name is one of demo_window_list_pages(). */
void demo_window_show_page(DemoWindow *self, const char *name);

char **demo_window_list_pages(void);

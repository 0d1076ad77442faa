#pragma once

#include <adwaita.h>

#include "document.h"

G_DECLARE_FINAL_TYPE(StudioWindow, studio_window, STUDIO, WINDOW, AdwWindow)

/* Starts the libraries and loads the style and the icon, once GTK has a display. */
void studio_init(void);

StudioWindow *studio_window_new(void);
StudioDocument *studio_window_get_document(StudioWindow *self);
/* Asks first, if that would lose unsaved work. */
void studio_window_open(gpointer self, const char *path);

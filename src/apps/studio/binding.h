#pragma once

#include "document.h"

/* The groups that edit what one state, gesture or emotion is bound to. */
GtkWidget *studio_binding_editor_new(StudioDocument *document, const char *intent);

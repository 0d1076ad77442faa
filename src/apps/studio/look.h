#pragma once

#include "document.h"

/* The group that edits how the character looks, with what its type of avatar can show. */
GtkWidget *studio_look_editor_new(StudioDocument *document);

#pragma once

#include "document.h"

/* Opens a dialog that writes the preview's state and emotion as a picture or an animation. */
void studio_export_present(GtkWindow *parent, StudioDocument *document);

/* The pages beside the preview. Each needs a document that has a character open. */
#pragma once

#include <adwaita.h>

#include "document.h"

GtkWidget *studio_overview_new(StudioDocument *document);
GtkWidget *studio_mapping_new(StudioDocument *document);
GtkWidget *studio_lip_sync_new(StudioDocument *document);
GtkWidget *studio_workbench_new(StudioDocument *document);
/* In place of those, for a shape. */
GtkWidget *studio_shape_page_new(StudioDocument *document);

/* Adds the group of expressions to wear to an AdwPreferencesPage. */
void studio_wear_add(GtkWidget *page, StudioDocument *document);

/* Opens a dialog that writes the preview's state and emotion as a picture or an animation, over the
 * window of the overlay that tells of its success. */
void studio_export_present(AdwToastOverlay *toasts, StudioDocument *document);

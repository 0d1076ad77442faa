/* The pages beside the preview. Each needs a document that has a character open. */
#pragma once

#include "document.h"

/* overview.c */
GtkWidget *studio_overview_new(StudioDocument *document);
/* mapping.c */
GtkWidget *studio_mapping_new(StudioDocument *document);
/* lip-sync.c */
GtkWidget *studio_lip_sync_new(StudioDocument *document);

/* The workbench: clips.c, packs.c, parameters.c and reply.c */
GtkWidget *studio_clips_new(StudioDocument *document);
GtkWidget *studio_packs_new(StudioDocument *document);
GtkWidget *studio_parameters_new(StudioDocument *document);
GtkWidget *studio_reply_new(StudioDocument *document);

/* Coats, accessories and props on a low-poly body. The art is flat and always faces the viewer. It
 * is pinned to the skull, whose anchors are measured as those of a mark's shape are. */
#pragma once

#include "bodies/lowpoly/camera.h"

typedef struct MienWornArt MienWornArt;

/* It must not outlive any of these. */
MienWornArt *mien_worn_art_new(const MienRenderMesh *mesh, const MienAnatomy *anatomy,
                               const MienFaceDecal *decal, const MienCamera *camera);
void mien_worn_art_free(MienWornArt *worn);

/* Whether the figure has a place for every piece of a prop, which may be NULL. */
gboolean mien_worn_art_can_show(const MienAnatomy *anatomy, const MienArt *prop);

/* Sets the bounds of a clearance to those of the art. The frame needs no projection yet. */
void mien_worn_art_measure(const MienWornArt *worn, const MienLowpolyFrame *frame,
                           MienClearance *clearance);

/* Draws what is painted on the body: coats, and a glove. */
void mien_worn_art_draw_skin(MienWornArt *worn, const MienLowpolyFrame *frame,
                             MienVisibility *visibility, MienScene *scene);
/* Draws all else, less what the body hides. */
void mien_worn_art_draw(MienWornArt *worn, const MienLowpolyFrame *frame,
                        MienVisibility *visibility, MienScene *scene);

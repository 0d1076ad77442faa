/* A frame round a shape's face, to lay over the preview. The pointer and the keys move and resize
 * the face by it. */
#pragma once

#include "document.h"

#define STUDIO_SMALLEST_FACE 0.25
#define STUDIO_LARGEST_FACE 4.0

G_DECLARE_FINAL_TYPE(StudioFaceFrame, studio_face_frame, STUDIO, FACE_FRAME, GtkWidget)

/* The document has a shape open. */
GtkWidget *studio_face_frame_new(StudioDocument *document);

/* The face's center, and a round length of about a hundredth of the picture, in the shape's units.
 */
void studio_face_locate(StudioDocument *document, double *x, double *y, double *step);
/* Leaves the face's place and size to Mien again. */
void studio_face_reset(gpointer document, const char *unused);
gboolean studio_face_can_reset(StudioDocument *document);

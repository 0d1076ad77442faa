#pragma once

#include "bodies/mark/pixel-grid.h"

/* Puts a face on the body that a frame has left in a grid. Its eyes match each other, are never
 * lost and never touch. */
void mien_pixel_face_stamp(MienPixelGrid *grid, const MienMarkFrame *frame,
                           const MienFaceValues *values);

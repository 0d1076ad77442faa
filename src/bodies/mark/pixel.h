/* The pixel series. */
#pragma once

#include "bodies/mark/frame.h"

void mien_pixel_paint(const MienMarkFrame *frame, MienScene *scene);

/* As colored half-blocks, two rows of cells to a line. */
void mien_pixel_write(const MienMarkFrame *frame, GString *text);

#pragma once

#include "mark/figure.h"

/* Draws one frame of a mark into the square from the origin to (size, size). */
void mien_mark_paint(const MienMarkFrame *frame, double size, MienScene *scene);

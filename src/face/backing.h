/* Carries out a seating: edits the drawing, and backs the face. */
#pragma once

#include "face/seating.h"

/* The seating must be that of this shape, and is of no more use after. */
void mien_backing_add(MienShape *shape, const MienSeating *seating);

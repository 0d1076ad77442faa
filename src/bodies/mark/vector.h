/* The vector series. */
#pragma once

#include "bodies/mark/frame.h"

void mien_vector_paint(const MienMarkFrame *frame, MienScene *scene);

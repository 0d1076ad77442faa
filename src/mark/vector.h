/* The vector series. */
#pragma once

#include "mark/frame.h"

void mien_vector_paint(const MienMarkFrame *frame, MienScene *scene);

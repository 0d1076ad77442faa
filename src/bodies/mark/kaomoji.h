/* The kaomoji series. */
#pragma once

#include "bodies/mark/frame.h"

void mien_kaomoji_paint(const MienMarkFrame *frame, MienScene *scene);
void mien_kaomoji_write(const MienMarkFrame *frame, GString *text);

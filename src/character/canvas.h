#pragma once

#include <mien/mien-canvas.h>
#include <mien/mien-picture.h>

#include "motion/body.h"

/* The square, in the middle of the canvas, that is left for a subject. */
gboolean mien_canvas_view(const MienCanvas *self, MienView *view, GError **error);

/* Puts a subject of that size on the canvas's background. */
MienPicture *mien_canvas_frame(const MienCanvas *self, const MienScene *subject, GError **error);

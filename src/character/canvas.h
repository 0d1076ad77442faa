#pragma once

#include <mien/mien-canvas.h>
#include <mien/mien-picture.h>

#include "scene/scene.h"

/* The side of the square, in the middle of the canvas, that is left for a subject. */
gboolean mien_canvas_inner_size(const MienCanvas *self, double *size, GError **error);

/* Puts a subject of that size on the canvas's background. */
MienPicture *mien_canvas_frame(const MienCanvas *self, const MienScene *subject, GError **error);

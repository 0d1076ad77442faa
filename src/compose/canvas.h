#pragma once

#include <mien/mien-canvas.h>
#include <mien/mien-picture.h>

#include "face/color-spec.h"
#include "motion/body.h"

/* The square, in the middle of the canvas, that is left for a subject. */
gboolean mien_canvas_view(const MienCanvas *self, MienView *view, GError **error);

/* Puts a subject of that height on the canvas's background. A wider one widens the picture. It
 * takes the title. */
MienPicture *mien_canvas_frame(const MienCanvas *self, const MienScene *subject, char *title,
                               GError **error);

/* These serve a composition that has its own size, and draws its own page. */

gboolean mien_canvas_pad(const MienCanvas *self, MienBox *box, GError **error);
double mien_canvas_scale(const MienCanvas *self);
const MienColorSpec *mien_canvas_background(const MienCanvas *self); /* or NULL */
/* Takes a finished scene. */
MienPicture *mien_canvas_finish(const MienCanvas *self, MienScene *scene, GError **error);

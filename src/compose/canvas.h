#pragma once

#include <mien/mien-canvas.h>
#include <mien/mien-picture.h>

#include "base/limit.h"
#include "face/color-spec.h"
#include "motion/body.h"

struct MienCanvas {
  int size;
  double scale;
  double padding;
  gboolean is_circle;
  gboolean has_background;
  MienColorSpec background;
  char id_prefix[MIEN_MAX_NAME_BYTES + 1];
};

/* The square, in the middle of the canvas, that is left for a subject. */
gboolean mien_canvas_view(const MienCanvas *self, MienView *view, GError **error);

/* Puts a subject of that height on the canvas's background. A wider one widens the picture. It
 * takes the title. */
MienPicture *mien_canvas_frame(const MienCanvas *self, const MienScene *subject, char *title,
                               GError **error);

/* Fails if the padding leaves nothing of a side. */
gboolean mien_canvas_check_padding(const MienCanvas *self, double side, GError **error);
gboolean mien_check_side(const char *what, int side, GError **error);

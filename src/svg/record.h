/* Has librsvg draw on Cairo's SVG surface, and reads the tree from what that writes. Styles, units,
 * shapes, markers and text are gone by then: only paths, paints, clips, masks and groups are left.
 */
#pragma once

#include "svg/node.h"

/* `frame` is the part of the page that fills the canvas. The canvas is drawn at `scale`, and the
 * tree is at its full size. */
SvgNode *svg_record(const SvgDocument *document, int pass, MienBox frame, double scale,
                    GError **error);

/* From the page to the canvas. */
static inline MienMatrix
svg_frame_matrix(MienBox frame)
{
  double scale = SVG_CANVAS_SIDE / mien_box_side(frame);

  return (MienMatrix){ scale, 0, 0, scale, -frame.left * scale, -frame.top * scale };
}

/* Sizes a drawing, finds its silhouette, and edits it while its shape is being read. */
#pragma once

#include "face/drawing-map.h"

/* Makes a shape's outline its lowest front part, so that the shape can be treated as a drawing. */
void mien_drawing_from_outline(MienShape *shape);

/* Centres and scales a drawing as mien_shape_fit_box() does an outline, and adds that to `to_box`.
 * Fails if nothing of it shows. */
gboolean mien_drawing_fit_box(MienShape *shape, MienMatrix *to_box);

/* All that is inked, with narrow gaps bridged and holes filled. */
MienMask mien_drawing_silhouette(const MienDrawingMap *map);
/* Those that must be taken before a drawing is edited. */
MienDrawingColors mien_drawing_colors(const MienShape *shape, const MienDrawingMap *map);
/* Once it has its seat and its last part, sets its outline and the rest of its colors. */
void mien_drawing_finish(MienShape *shape);

/* Editors merge a pair of eyes, or a whole icon, into one path, so the unit of an edit is this. */
typedef struct {
  const MienPart *part;
  MienPathView path;
  MienBox box; /* with its pen */
  gboolean is_chosen;
} MienSubpath;

/* An array of MienSubpath in drawing order, which lasts until the drawing is edited. */
GArray *mien_drawing_subpaths(const MienShape *shape);

void mien_drawing_remove(MienShape *shape, const GArray *subpaths);
/* Moves and evenly scales the chosen subpaths, with the gradients and clips that are only theirs.
 */
void mien_drawing_move(MienShape *shape, const GArray *subpaths, const MienMatrix *matrix);

/* Puts all of it in a group, which takes the clip. */
void mien_drawing_clip(MienShape *shape, MienPath *clip);
/* Takes the part's path. */
void mien_drawing_insert(MienShape *shape, guint index, MienPart part);

/* Puts the parts of a shape into a scene, within the groups that fade and clip them. */
#pragma once

#include "face/shape.h"
#include "scene/scene.h"

/* Its own color, which is clear if it has a tone. */
MienPaint mien_part_paint(const MienPart *part);
/* Its fill or its stroke, just as its file has it. Its own opacity does not count. */
MienStyle mien_part_style(const MienPart *part, MienPaint paint, double opacity);
/* Whether it hides what lies under it. */
gboolean mien_part_is_opaque(const MienPart *part);
gboolean mien_part_is_clipped(const MienPart *part);

/* The scene's groups that are open for a shape's, from the outermost in. Set only `scene`. */
typedef struct {
  MienScene *scene;
  struct {
    const MienPartGroup *group;
    guint fade, clip;
  } levels[MIEN_MAX_GROUP_DEPTH];
  guint depth;
  MienMatrix to_scene; /* of the last part */
} MienOpenGroups;

/* Ends the groups that a part is not in, and begins those that it is. */
void mien_groups_enter(MienOpenGroups *open, const MienPart *part, const MienMatrix *to_scene);
void mien_groups_leave(MienOpenGroups *open);

/* One with no opacity leaves the part out. */
typedef MienStyle (*MienPartStyleFunc)(const MienPart *part, gconstpointer data);

/* Draws the back and front parts at rest, to measure them. The box fills `side` by `side` words of
 * premultiplied 0xAARRGGBB. */
void mien_parts_render(const MienShape *shape, MienPartStyleFunc style_of, gconstpointer data,
                       guint32 *pixels, int side);

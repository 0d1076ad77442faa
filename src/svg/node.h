/* A drawing as a tree, in the pixels of the canvas that it was recorded on. */
#pragma once

#include "base/color.h"
#include "formats/cairo-sink.h"
#include "svg/document.h"

/* The longer side of that canvas. Tolerances are in its pixels. */
#define SVG_CANVAS_SIDE 512

#define SVG_CHILD(node, index) ((SvgNode *)(node)->children->pdata[index])

typedef struct SvgNode SvgNode;

struct SvgNode {
  MienPath *path; /* of a part, or a group's clip, which may be NULL */
  gboolean is_even_odd;
  double opacity;
  const SvgMeaning *meaning; /* gives its role, or NULL */

  cairo_pattern_t *paint;
  double pen; /* the width of a round stroke, or 0 for a fill */

  GPtrArray *children; /* NULL for a part */
  SvgNode *mask;
  const SvgTag *tag;
};

/* These take the path and the paint. */
SvgNode *svg_part_new(MienPath *path, cairo_pattern_t *paint);
SvgNode *svg_group_new(MienPath *clip);
/* Takes the child, which may be NULL. */
void svg_group_add(SvgNode *group, SvgNode *child);
/* Moves the children of a group into a new one. */
SvgNode *svg_group_take_content(SvgNode *group);
SvgNode *svg_node_copy(const SvgNode *node);
void svg_node_free(SvgNode *node);

guint svg_node_count(const SvgNode *node);
/* The only part in a node, or NULL. */
const SvgNode *svg_node_sole_part(const SvgNode *node);
/* A close box round what it draws, within the boxes of its clips. */
MienBox svg_node_bounds(const SvgNode *node);
MienBox svg_path_bounds(MienPathView path);
/* Whether the path of a node, filled by its rule, covers all of a box. */
gboolean svg_node_path_covers(const SvgNode *node, MienBox box);

void svg_node_clip(const SvgNode *node, cairo_t *cr);
/* Draws the parts that come before `end`, which may be NULL. Returns whether it was met. */
gboolean svg_node_draw(const SvgNode *node, const SvgNode *end, cairo_t *cr);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SvgNode, svg_node_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_pattern_t, cairo_pattern_destroy)

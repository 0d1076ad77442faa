#include "svg/node.h"

#define BOUNDS_TOLERANCE 0.05

SvgNode *
svg_part_new(MienPath *path, cairo_pattern_t *paint)
{
  return g_memdup2(&(SvgNode){ .path = path, .opacity = 1, .paint = paint }, sizeof(SvgNode));
}

SvgNode *
svg_group_new(MienPath *clip)
{
  SvgNode *group = svg_part_new(clip, NULL);

  group->children = g_ptr_array_new_with_free_func((GDestroyNotify)svg_node_free);
  return group;
}

void
svg_group_add(SvgNode *group, SvgNode *child)
{
  if (child)
    g_ptr_array_add(group->children, child);
}

SvgNode *
svg_group_take_content(SvgNode *group)
{
  SvgNode *content = svg_group_new(NULL);
  GPtrArray *none = content->children;

  content->children = group->children;
  group->children = none;
  return content;
}

SvgNode *
svg_node_copy(const SvgNode *node)
{
  SvgNode *copy = g_memdup2(node, sizeof *node);

  if (node->path) {
    copy->path = mien_path_new();
    mien_path_add(copy->path, mien_path_view(node->path), &MIEN_IDENTITY);
  }
  if (node->mask)
    copy->mask = svg_node_copy(node->mask);
  if (node->children) {
    copy->children = g_ptr_array_new_with_free_func((GDestroyNotify)svg_node_free);
    for (guint i = 0; i < node->children->len; i++)
      svg_group_add(copy, svg_node_copy(SVG_CHILD(node, i)));
  }
  cairo_pattern_reference(copy->paint);
  return copy;
}

void
svg_node_free(SvgNode *node)
{
  g_clear_pointer(&node->path, mien_path_free);
  g_clear_pointer(&node->children, g_ptr_array_unref);
  g_clear_pointer(&node->mask, svg_node_free);
  cairo_pattern_destroy(node->paint);
  g_free(node);
}

guint
svg_node_count(const SvgNode *node)
{
  guint count = node->children ? 0 : 1;

  for (guint i = 0; node->children && i < node->children->len; i++)
    count += svg_node_count(SVG_CHILD(node, i));
  return count;
}

const SvgNode *
svg_node_sole_part(const SvgNode *node)
{
  while (node->children && node->children->len == 1)
    node = SVG_CHILD(node, 0);
  return node->children ? NULL : node;
}

MienBox
svg_path_bounds(MienPathView path)
{
  g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(MienPoint));
  MienBox box = MIEN_BOX_EMPTY;
  MienPathView subpath;

  while (mien_path_next_subpath(&path, &subpath)) {
    if (subpath.length > 1)
      mien_path_flatten(subpath, BOUNDS_TOLERANCE, points);
  }
  for (guint i = 0; i < points->len; i++)
    mien_box_add(&box, g_array_index(points, MienPoint, i), 0);
  return box;
}

MienBox
svg_node_bounds(const SvgNode *node)
{
  MienBox own = node->path ? svg_path_bounds(mien_path_view(node->path)) : MIEN_BOX_ALL;
  MienBox box = MIEN_BOX_EMPTY;

  if (!node->children)
    return mien_box_grow(own, node->pen / 2);
  for (guint i = 0; i < node->children->len; i++) {
    MienBox child = mien_box_intersection(svg_node_bounds(SVG_CHILD(node, i)), own);

    if (!mien_box_is_empty(child))
      box = mien_box_union(box, child);
  }
  return box;
}

gboolean
svg_node_path_covers(const SvgNode *node, MienBox box)
{
  int winding;

  return mien_path_wind_round(mien_path_view(node->path), box, &winding) &&
         (node->is_even_odd ? winding % 2 : winding) != 0;
}

static void
set_path(const SvgNode *node, cairo_t *cr)
{
  MienPathView path = mien_path_view(node->path);

  cairo_set_fill_rule(cr, node->is_even_odd ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING);
  for (guint i = 0; i < path.length; i++) {
    const MienSegment *at = &path.segments[i];

    if (at->verb == MIEN_VERB_MOVE)
      cairo_move_to(cr, at->to.x, at->to.y);
    else if (at->verb == MIEN_VERB_LINE)
      cairo_line_to(cr, at->to.x, at->to.y);
    else if (at->verb == MIEN_VERB_CURVE)
      cairo_curve_to(cr, at->first_handle.x, at->first_handle.y, at->second_handle.x,
                     at->second_handle.y, at->to.x, at->to.y);
    else
      cairo_close_path(cr);
  }
}

void
svg_node_clip(const SvgNode *node, cairo_t *cr)
{
  set_path(node, cr);
  cairo_clip(cr);
}

static void
draw_part(const SvgNode *part, cairo_t *cr)
{
  set_path(part, cr);
  cairo_set_source(cr, part->paint);
  cairo_set_line_width(cr, part->pen);
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  if (part->pen > 0)
    cairo_stroke(cr);
  else
    cairo_fill(cr);
}

static void
apply_mask(const SvgNode *mask, cairo_t *cr)
{
  cairo_push_group(cr);
  svg_node_draw(mask, NULL, cr);
  cairo_pop_group_to_source(cr);
  cairo_set_operator(cr, CAIRO_OPERATOR_DEST_IN);
  cairo_paint(cr);
}

gboolean
svg_node_draw(const SvgNode *node, const SvgNode *end, cairo_t *cr)
{
  gboolean needs_layer = node->opacity < 1 || node->mask;
  gboolean has_ended = FALSE;

  if (node == end)
    return TRUE;

  cairo_save(cr);
  if (node->children && node->path)
    svg_node_clip(node, cr);
  if (needs_layer)
    cairo_push_group(cr);
  if (!node->children)
    draw_part(node, cr);
  for (guint i = 0; node->children && i < node->children->len && !has_ended; i++)
    has_ended = svg_node_draw(SVG_CHILD(node, i), end, cr);
  if (node->mask)
    apply_mask(node->mask, cr);
  if (needs_layer) {
    cairo_pop_group_to_source(cr);
    cairo_paint_with_alpha(cr, node->opacity);
  }
  cairo_restore(cr);
  return has_ended;
}

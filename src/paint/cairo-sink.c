#include "paint/cairo-sink.h"

#include "paint/cairo-holes.h"
#include "paint/cairo-meshes.h"

/* Cairo's own 0.1 px visibly shrinks the round ends of small strokes. */
#define TOLERANCE 0.05

static void draw_range(cairo_t *cr, MienNodeRange range);

void
mien_cairo_append_path(cairo_t *cr, MienPathView path)
{
  for (guint i = 0; i < path.length; i++) {
    const MienSegment *segment = &path.segments[i];

    switch (segment->verb) {
    case MIEN_VERB_MOVE:
      cairo_move_to(cr, segment->to.x, segment->to.y);
      break;
    case MIEN_VERB_LINE:
      cairo_line_to(cr, segment->to.x, segment->to.y);
      break;
    case MIEN_VERB_CURVE:
      cairo_curve_to(cr, segment->first_handle.x, segment->first_handle.y, segment->second_handle.x,
                     segment->second_handle.y, segment->to.x, segment->to.y);
      break;
    case MIEN_VERB_CLOSE:
      cairo_close_path(cr);
      break;
    }
  }
}

static void
set_paint(cairo_t *cr, const MienPaint *paint, double opacity)
{
  MienColor start = mien_color_unpack(paint->start_color);
  MienColor end = mien_color_unpack(paint->end_color);

  if (paint->start_color == paint->end_color) {
    cairo_set_source_rgba(cr, start.red, start.green, start.blue, start.alpha * opacity);
    return;
  }

  MienPoint from = paint->start;
  cairo_pattern_t *gradient =
      paint->is_radial ? cairo_pattern_create_radial(from.x, from.y, 0, from.x, from.y,
                                                     mien_point_distance(from, paint->end))
                       : cairo_pattern_create_linear(from.x, from.y, paint->end.x, paint->end.y);
  cairo_pattern_add_color_stop_rgba(gradient, 0, start.red, start.green, start.blue,
                                    start.alpha * opacity);
  cairo_pattern_add_color_stop_rgba(gradient, 1, end.red, end.green, end.blue, end.alpha * opacity);
  cairo_set_source(cr, gradient);
  cairo_pattern_destroy(gradient);
}

static void
cover(cairo_t *cr, MienPathView path, const MienStyle *style)
{
  mien_cairo_append_path(cr, path);
  if (style->filled)
    cairo_fill_preserve(cr);
  if (style->pen > 0) {
    cairo_set_line_width(cr, style->pen);
    cairo_stroke_preserve(cr);
  }
  cairo_new_path(cr);
}

static void
begin_layer(cairo_t *cr)
{
  cairo_push_group(cr);
  cairo_set_operator(cr, CAIRO_OPERATOR_OVER);
}

static void
end_layer(cairo_t *cr, double opacity)
{
  cairo_pop_group_to_source(cr);
  cairo_paint_with_alpha(cr, opacity);
}

static void
cover_through_mask(cairo_t *cr, MienPathView path, const MienStyle *style)
{
  begin_layer(cr);
  cairo_set_source_rgb(cr, 0, 0, 0);
  cover(cr, path, style);

  cairo_pattern_t *mask = cairo_pop_group(cr);
  set_paint(cr, &style->paint, style->opacity);
  cairo_mask(cr, mask);
  cairo_pattern_destroy(mask);
}

static void
draw_path(cairo_t *cr, MienPathView path, const MienStyle *style)
{
  /* A translucent stroke would show twice where it lies on its own fill. */
  gboolean overlaps = style->filled && style->pen > 0;

  if (overlaps && mien_paint_fades(&style->paint)) {
    cover_through_mask(cr, path, style);
  } else if (overlaps && style->opacity < 1) {
    begin_layer(cr);
    set_paint(cr, &style->paint, 1);
    cover(cr, path, style);
    end_layer(cr, style->opacity);
  } else {
    set_paint(cr, &style->paint, style->opacity);
    cover(cr, path, style);
  }
}

static void
add_range_to_box(MienBox *box, MienNodeRange range)
{
  MienNodeRange children;
  const MienNode *node;

  while ((node = mien_node_range_next(&range, &children))) {
    if (node->kind == MIEN_NODE_GROUP) {
      add_range_to_box(box, children);
    } else if (node->kind == MIEN_NODE_PATH) {
      MienBox bounds = mien_path_loose_bounds(mien_scene_path(range.scene, node));

      mien_box_add(box, mien_point(bounds.left, bounds.top), node->style.pen / 2);
      mien_box_add(box, mien_point(bounds.right, bounds.bottom), node->style.pen / 2);
    } else if (node->kind == MIEN_NODE_MESHES) {
      MienBox clip = mien_scene_mesh_clip(range.scene, node);

      mien_box_add(box, mien_point(clip.left, clip.top), 0);
      mien_box_add(box, mien_point(clip.right, clip.bottom), 0);
    }
  }
}

/* A layer is as large as the clip. One on whole device pixels also costs next to nothing. */
static void
clip_round(cairo_t *cr, MienBox box)
{
  MienBox device = MIEN_BOX_EMPTY;
  cairo_matrix_t matrix;
  double scale_x;
  double scale_y;

  /* What Cairo calls device space is not yet in pixels. */
  cairo_surface_get_device_scale(cairo_get_group_target(cr), &scale_x, &scale_y);
  for (int corner = 0; corner < 4; corner++) {
    double x = corner & 1 ? box.right : box.left;
    double y = corner & 2 ? box.bottom : box.top;

    cairo_user_to_device(cr, &x, &y);
    mien_box_add(&device, mien_point(round(x * scale_x), round(y * scale_y)), 1);
  }
  cairo_get_matrix(cr, &matrix);
  cairo_set_matrix(cr, &(cairo_matrix_t){ .xx = 1 / scale_x, .yy = 1 / scale_y });
  cairo_rectangle(cr, device.left, device.top, device.right - device.left,
                  device.bottom - device.top);
  cairo_clip(cr);
  cairo_set_matrix(cr, &matrix);
}

static void
draw_group(cairo_t *cr, MienNodeRange children, double opacity)
{
  MienNodeRange erasers = mien_node_range_split_erasers(&children);
  MienBox box = MIEN_BOX_EMPTY;

  if (opacity >= 1 && mien_node_range_is_empty(erasers)) {
    draw_range(cr, children);
    return;
  }

  add_range_to_box(&box, children);
  if (box.left > box.right)
    return;

  cairo_save(cr);
  clip_round(cr, box);
  gboolean is_document = mien_cairo_clip_out_holes(cr, erasers, box);
  begin_layer(cr);
  draw_range(cr, children);
  if (is_document) {
    mien_cairo_mask_out_holes(cr, erasers, box);
  } else {
    cairo_set_operator(cr, CAIRO_OPERATOR_DEST_OUT);
    draw_range(cr, erasers);
  }
  end_layer(cr, opacity);
  cairo_restore(cr);
}

static void
draw_range(cairo_t *cr, MienNodeRange range)
{
  MienNodeRange children;
  const MienNode *node;

  while ((node = mien_node_range_next(&range, &children))) {
    if (node->kind == MIEN_NODE_GROUP)
      draw_group(cr, children, node->style.opacity);
    else if (node->kind == MIEN_NODE_MESHES)
      mien_cairo_draw_meshes(cr, range.scene, node);
    else
      draw_path(cr, mien_scene_path(range.scene, node), &node->style);
  }
}

void
mien_cairo_draw_scene(cairo_t *cr, const MienScene *scene, double x, double y)
{
  /* The current path is not part of what cairo_save() keeps. */
  cairo_path_t *callers_path = cairo_copy_path(cr);

  cairo_save(cr);
  cairo_new_path(cr);
  cairo_translate(cr, x, y);
  cairo_set_operator(cr, CAIRO_OPERATOR_OVER);
  cairo_set_fill_rule(cr, CAIRO_FILL_RULE_WINDING);
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  cairo_set_dash(cr, NULL, 0, 0);
  cairo_set_tolerance(cr, TOLERANCE);
  draw_range(cr, mien_scene_nodes(scene));
  cairo_restore(cr);

  cairo_append_path(cr, callers_path);
  cairo_path_destroy(callers_path);
}

double
mien_cairo_scale(cairo_t *cr)
{
  double x = 1;
  double y = 0;
  double scale_x;
  double scale_y;

  cairo_user_to_device_distance(cr, &x, &y);
  cairo_surface_get_device_scale(cairo_get_group_target(cr), &scale_x, &scale_y);
  return mien_length(x * scale_x, y * scale_y);
}

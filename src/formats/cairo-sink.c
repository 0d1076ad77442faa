#include "formats/cairo-sink.h"

#include "formats/holes.h"
#include "raster/mesh-sink.h"

/* Cairo's own 0.1 px visibly shrinks the round ends of small strokes. */
#define TOLERANCE 0.05
/* A document may be printed or enlarged. This gives a PDF 288 pixels an inch. */
#define DOCUMENT_DENSITY 4
#define LARGEST_DOCUMENT_SIDE 4096
#define LARGEST_SIDE 8192
#define LARGEST_RADIUS 1024

static const MienDrawFuncs DRAW_FUNCS;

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

/* Pixman places a gradient's points and steps in 16.16 numbers, which suit neither a unit circle
 * nor one of thousands of units. So the pattern's space is scaled to about the user's. */
static cairo_pattern_t *
create_ellipse(const MienGradient *gradient)
{
  double radius = mien_clamp(mien_matrix_magnification(&gradient->matrix), 1, LARGEST_RADIUS);
  cairo_pattern_t *pattern = cairo_pattern_create_radial(0, 0, 0, 0, 0, radius);
  MienMatrix m;

  mien_gradient_invert(gradient, &m);
  m = mien_matrix_scale(m, radius, radius, mien_point(0, 0));
  cairo_pattern_set_matrix(pattern, &(cairo_matrix_t){ m.xx, m.yx, m.xy, m.yy, m.x0, m.y0 });
  return pattern;
}

static cairo_pattern_t *
create_pattern(const MienGradient *gradient)
{
  const MienMatrix *m = &gradient->matrix;

  if (!gradient->is_radial) {
    MienPoint end = mien_gradient_end(gradient);

    return cairo_pattern_create_linear(m->x0, m->y0, end.x, end.y);
  }
  if (mien_gradient_is_round(gradient))
    return cairo_pattern_create_radial(m->x0, m->y0, 0, m->x0, m->y0, mien_length(m->xx, m->yx));
  return create_ellipse(gradient);
}

static void
set_paint(cairo_t *cr, const MienPaint *paint, double opacity)
{
  if (mien_paint_is_flat(paint)) {
    MienColor color = mien_color_unpack(paint->start_color);

    cairo_set_source_rgba(cr, color.red, color.green, color.blue, color.alpha * opacity);
    return;
  }

  MienGradient storage;
  const MienGradient *gradient = mien_paint_gradient(paint, &storage);
  cairo_pattern_t *pattern = create_pattern(gradient);

  for (guint i = 0; i < gradient->stop_count; i++) {
    MienColor color = mien_color_unpack(gradient->stops[i].color);

    cairo_pattern_add_color_stop_rgba(pattern, gradient->stops[i].offset, color.red, color.green,
                                      color.blue, color.alpha * opacity);
  }
  cairo_set_source(cr, pattern);
  cairo_pattern_destroy(pattern);
}

static void
set_fill_rule(cairo_t *cr, gboolean is_even_odd)
{
  cairo_set_fill_rule(cr, is_even_odd ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING);
}

static void
cover(cairo_t *cr, MienPathView path, const MienStyle *style)
{
  mien_cairo_append_path(cr, path);
  if (style->filled) {
    set_fill_rule(cr, style->is_even_odd);
    cairo_fill_preserve(cr);
  }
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

/* These have no DEST_OUT, and Cairo turns whatever uses it into a bitmap. */
static gboolean
is_document(cairo_t *cr)
{
  cairo_surface_type_t type = cairo_surface_get_type(cairo_get_target(cr));

  return type == CAIRO_SURFACE_TYPE_PDF || type == CAIRO_SURFACE_TYPE_PS ||
         type == CAIRO_SURFACE_TYPE_SVG;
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
draw_path(gpointer cr, MienPathView path, const MienStyle *style)
{
  /* A translucent stroke would show twice where it lies on its own fill. */
  gboolean overlaps = style->filled && style->pen > 0;
  gboolean fades = mien_paint_fades(&style->paint);

  if (overlaps && (fades || style->opacity < 1) && is_document(cr)) {
    /* Viewers cut a layer or a mask from Cairo's SVG surface off near the edge of the fill. */
    g_autoptr(MienPath) outline = mien_merge_fill_and_stroke(path, style);
    MienStyle fill = mien_style_fill(style->paint, style->opacity);

    draw_path(cr, mien_path_view(outline), &fill);
  } else if (overlaps && fades) {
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

/* Cairo makes a group as large as the clip, and a clip on whole device pixels is nearly free. */
static void
clip_to_box(cairo_t *cr, MienBox box)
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

/* The box winds the other way from the holes, as Cairo's SVG surface has no even-odd clips. */
static void
append_cutout(cairo_t *cr, const MienCutout *cutout, MienBox box)
{
  box = mien_box_grow(mien_box_union(box, cutout->box), 1);
  set_fill_rule(cr, FALSE);
  cairo_rectangle(cr, box.right, box.top, box.left - box.right, box.bottom - box.top);
  mien_cairo_append_path(cr, mien_path_view(cutout->holes));
}

/* Each fill goes over the fainter ones, since fills side by side would leave seams. */
static cairo_pattern_t *
make_mask(cairo_t *cr, const GArray *cutouts, MienBox box, double opacity)
{
  double below = 0;

  begin_layer(cr);
  for (guint count = cutouts->len; count > 0; count--) {
    double wanted = opacity * g_array_index(cutouts, MienCutout, count - 1).opacity;

    for (guint i = 0; i < count; i++)
      append_cutout(cr, &g_array_index(cutouts, MienCutout, i), box);
    cairo_set_source_rgba(cr, 0, 0, 0, (wanted - below) / (1 - below));
    cairo_fill(cr);
    below = wanted;
  }
  return cairo_pop_group(cr);
}

static void
draw_cutouts(cairo_t *cr, const MienSceneGroup *group, MienBox box)
{
  g_autoptr(GArray) cutouts = mien_cutouts_new(group->erasers, box);

  begin_layer(cr);
  mien_node_range_walk(group->children, &DRAW_FUNCS, cr);
  cairo_pop_group_to_source(cr);
  if (cutouts->len == 1) {
    append_cutout(cr, &g_array_index(cutouts, MienCutout, 0), box);
    cairo_clip(cr);
    cairo_paint_with_alpha(cr, group->opacity);
  } else {
    cairo_pattern_t *mask = make_mask(cr, cutouts, box, group->opacity);

    cairo_mask(cr, mask);
    cairo_pattern_destroy(mask);
  }
}

/* The children are clipped as one, or each would show through the next along the edge. */
static void
draw_clipped(cairo_t *cr, const MienSceneGroup *group)
{
  const MienStyle fill = { .filled = TRUE, .is_even_odd = group->is_even_odd };
  g_autoptr(MienPath) nonzero = NULL;

  if (group->is_even_odd && cairo_surface_get_type(cairo_get_target(cr)) == CAIRO_SURFACE_TYPE_SVG)
    nonzero = mien_merge_fill_and_stroke(group->clip, &fill);
  begin_layer(cr);
  mien_node_range_walk(group->children, &DRAW_FUNCS, cr);
  cairo_pop_group_to_source(cr);
  mien_cairo_append_path(cr, nonzero ? mien_path_view(nonzero) : group->clip);
  set_fill_rule(cr, group->is_even_odd);
  cairo_clip(cr);
  cairo_paint(cr);
}

static void
draw_group(gpointer cr, const MienSceneGroup *group)
{
  if (!mien_scene_group_needs_layer(group, FALSE)) {
    mien_node_range_walk(group->children, &DRAW_FUNCS, cr);
    return;
  }

  MienBox box = mien_node_range_bounds(group->children);
  if (box.left > box.right)
    return;

  cairo_save(cr);
  clip_to_box(cr, box);
  if (group->clip.length > 0) {
    draw_clipped(cr, group);
  } else if (is_document(cr) && !mien_node_range_is_empty(group->erasers)) {
    draw_cutouts(cr, group, box);
  } else {
    begin_layer(cr);
    mien_node_range_walk(group->children, &DRAW_FUNCS, cr);
    cairo_set_operator(cr, CAIRO_OPERATOR_DEST_OUT);
    mien_node_range_walk(group->erasers, &DRAW_FUNCS, cr);
    end_layer(cr, group->opacity);
  }
  cairo_restore(cr);
}

/* From user space to the target's pixels, which Cairo's device space is not yet in. */
static cairo_matrix_t
pixel_matrix(cairo_t *cr)
{
  cairo_matrix_t matrix;
  cairo_matrix_t device = { 0 };

  cairo_get_matrix(cr, &matrix);
  cairo_surface_get_device_scale(cairo_get_group_target(cr), &device.xx, &device.yy);
  cairo_matrix_multiply(&matrix, &matrix, &device);
  return matrix;
}

static MienExtent
pixels_round(double from, double to, double scale)
{
  return (MienExtent){ (int)mien_clamp(floor(from * scale), 0, G_MAXINT),
                       (int)mien_clamp(ceil(to * scale), 0, G_MAXINT) };
}

static void
paint_area(cairo_t *cr, const MienMeshView *view, MienArea area, double opacity)
{
  static const cairo_user_data_key_t key;
  MienPixels pixels = mien_mesh_sink_render(view, area);

  if (!pixels.words)
    return;

  g_autoptr(cairo_surface_t) image =
      cairo_image_surface_create_for_data((guint8 *)pixels.words, CAIRO_FORMAT_ARGB32, pixels.width,
                                          pixels.height, pixels.width * MIEN_PIXEL_BYTES);
  if (cairo_surface_set_user_data(image, &key, pixels.words, g_free) != CAIRO_STATUS_SUCCESS) {
    g_free(pixels.words);
    return;
  }
  cairo_set_source_surface(cr, image, area.columns.first, area.rows.first);
  cairo_paint_with_alpha(cr, opacity);
}

/* As an image, as fine as the target can show. */
static void
draw_meshes(gpointer cr, const MienMeshes *meshes)
{
  cairo_matrix_t matrix = pixel_matrix(cr);
  MienBox box;

  cairo_clip_extents(cr, &box.left, &box.top, &box.right, &box.bottom);
  box = (MienBox){ fmax(box.left, meshes->clip.left), fmax(box.top, meshes->clip.top),
                   fmin(box.right, meshes->clip.right), fmin(box.bottom, meshes->clip.bottom) };

  double scale_x = mien_length(matrix.xx, matrix.yx);
  double scale_y = mien_length(matrix.xy, matrix.yy);
  double side = fmax((box.right - box.left) * scale_x, (box.bottom - box.top) * scale_y);

  if (!(side > 0 && isfinite(side)))
    return;

  cairo_surface_type_t type = cairo_surface_get_type(cairo_get_target(cr));
  gboolean may_be_enlarged =
      is_document(cr) || type == CAIRO_SURFACE_TYPE_RECORDING || type == CAIRO_SURFACE_TYPE_SCRIPT;
  double density = may_be_enlarged ? fmin(DOCUMENT_DENSITY, LARGEST_DOCUMENT_SIDE / side)
                                   : fmin(1, LARGEST_SIDE / side);
  scale_x *= density;
  scale_y *= density;

  MienMeshView view = mien_mesh_view(meshes, scale_x, scale_y);
  MienArea area =
      mien_area_intersect(view.clip, (MienArea){ pixels_round(box.left, box.right, scale_x),
                                                 pixels_round(box.top, box.bottom, scale_y) });
  if (mien_area_is_empty(area))
    return;
  cairo_save(cr);
  cairo_scale(cr, 1 / scale_x, 1 / scale_y);
  paint_area(cr, &view, area, meshes->opacity);
  cairo_restore(cr);
}

/* Erasers are drawn with another operator. */
static const MienDrawFuncs DRAW_FUNCS = { draw_path, draw_path, draw_meshes, draw_group, NULL };

void
mien_cairo_draw_scene(cairo_t *cr, const MienScene *scene, double x, double y)
{
  /* The current path is not part of what cairo_save() keeps. */
  cairo_path_t *callers_path = cairo_copy_path(cr);

  cairo_save(cr);
  cairo_new_path(cr);
  cairo_translate(cr, x, y);
  cairo_set_operator(cr, CAIRO_OPERATOR_OVER);
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  cairo_set_dash(cr, NULL, 0, 0);
  cairo_set_tolerance(cr, TOLERANCE);
  mien_node_range_walk(mien_scene_nodes(scene), &DRAW_FUNCS, cr);
  cairo_restore(cr);

  cairo_append_path(cr, callers_path);
  cairo_path_destroy(callers_path);
}

double
mien_cairo_scale(cairo_t *cr)
{
  cairo_matrix_t matrix = pixel_matrix(cr);

  return mien_length(matrix.xx, matrix.yx);
}

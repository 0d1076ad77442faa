#include "paint/cairo-holes.h"

#include "paint/cairo-sink.h"

/* As a share of the box, so that a hole stays smooth when the page is enlarged. */
#define TOLERANCE 1e-4

static gboolean
is_document(cairo_t *cr)
{
  cairo_surface_type_t type = cairo_surface_get_type(cairo_get_target(cr));

  return type == CAIRO_SURFACE_TYPE_PDF || type == CAIRO_SURFACE_TYPE_PS ||
         type == CAIRO_SURFACE_TYPE_SVG;
}

/* Each piece is its own clip, since pieces that overlap would cancel under the even-odd rule. */
static void
clip_out_current_path(cairo_t *cr, MienBox box)
{
  cairo_rectangle(cr, box.left - 1, box.top - 1, box.right - box.left + 2,
                  box.bottom - box.top + 2);
  cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
  cairo_clip(cr);
  cairo_set_fill_rule(cr, CAIRO_FILL_RULE_WINDING);
}

/* Positive for a subpath that runs clockwise. Its handles stand in for its curves. */
static double
signed_area(MienPathView subpath)
{
  MienPoint from = subpath.segments[subpath.length - 1].to;
  double sum = 0;

  for (guint i = 0; i < subpath.length; i++) {
    const MienSegment *segment = &subpath.segments[i];
    MienPoint corners[] = { segment->first_handle, segment->second_handle, segment->to };

    for (gsize j = 0; j < G_N_ELEMENTS(corners); from = corners[j++])
      sum += (double)from.x * corners[j].y - (double)from.y * corners[j].x;
  }
  return sum / 2;
}

static gboolean
runs_both_ways(MienPathView path)
{
  MienPathView subpath;
  gboolean clockwise = FALSE;
  gboolean anticlockwise = FALSE;

  while (mien_path_next_subpath(&path, &subpath)) {
    double area = signed_area(subpath);

    clockwise |= area > 0;
    anticlockwise |= area < 0;
  }
  return clockwise && anticlockwise;
}

static void
clip_out_fill(cairo_t *cr, MienPathView path, MienBox box)
{
  MienPathView subpath;

  /* These are meant to cancel, as the two sides of a ring do. */
  if (runs_both_ways(path)) {
    mien_cairo_append_path(cr, path);
    clip_out_current_path(cr, box);
    return;
  }
  while (mien_path_next_subpath(&path, &subpath)) {
    mien_cairo_append_path(cr, subpath);
    clip_out_current_path(cr, box);
  }
}

static void
clip_out_stroke(cairo_t *cr, MienPathView subpath, double radius, MienBox box)
{
  g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(MienPoint));

  mien_path_flatten(subpath, TOLERANCE * (box.right - box.left), points);
  for (guint i = 1; i < points->len; i++) {
    MienPoint from = g_array_index(points, MienPoint, i - 1);
    MienPoint to = g_array_index(points, MienPoint, i);
    double across = atan2((double)to.y - from.y, (double)to.x - from.x) + G_PI / 2;

    cairo_arc(cr, from.x, from.y, radius, across, across + G_PI);
    cairo_arc(cr, to.x, to.y, radius, across + G_PI, across + MIEN_TAU);
    cairo_close_path(cr);
    clip_out_current_path(cr, box);
  }
}

static void
clip_out(cairo_t *cr, const MienScene *scene, const MienNode *eraser, MienBox box)
{
  MienPathView rest = mien_scene_path(scene, eraser);
  MienPathView subpath;

  if (eraser->style.filled)
    clip_out_fill(cr, rest, box);
  while (eraser->style.pen > 0 && mien_path_next_subpath(&rest, &subpath))
    clip_out_stroke(cr, subpath, eraser->style.pen / 2, box);
}

gboolean
mien_cairo_clip_out_holes(cairo_t *cr, MienNodeRange erasers, MienBox box)
{
  const MienNode *eraser;

  if (!is_document(cr))
    return FALSE;

  cairo_set_tolerance(cr, 0.001);
  while ((eraser = mien_node_range_next(&erasers, NULL))) {
    if (eraser->style.opacity >= 1)
      clip_out(cr, erasers.scene, eraser, box);
  }
  return TRUE;
}

/* What an eraser spares: some of everything, and all that is outside it. */
static cairo_pattern_t *
make_mask(cairo_t *cr, const MienScene *scene, const MienNode *eraser, MienBox box)
{
  cairo_push_group(cr);
  cairo_set_source_rgb(cr, 0, 0, 0);
  cairo_paint_with_alpha(cr, 1 - eraser->style.opacity);
  clip_out(cr, scene, eraser, box);
  cairo_paint(cr);
  return cairo_pop_group(cr);
}

void
mien_cairo_mask_out_holes(cairo_t *cr, MienNodeRange erasers, MienBox box)
{
  const MienNode *eraser;

  while ((eraser = mien_node_range_next(&erasers, NULL))) {
    if (eraser->style.opacity >= 1)
      continue;

    cairo_pattern_t *mask = make_mask(cr, erasers.scene, eraser, box);
    cairo_pop_group_to_source(cr);
    cairo_push_group(cr);
    cairo_mask(cr, mask);
    cairo_pattern_destroy(mask);
  }
}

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

static gboolean
are_opaque(MienNodeRange erasers)
{
  const MienNode *eraser;

  while ((eraser = mien_node_range_next(&erasers, NULL))) {
    if (eraser->style.opacity < 1)
      return FALSE;
  }
  return TRUE;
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

static void
clip_out_stroke(cairo_t *cr, MienPathView subpath, double radius, MienBox box)
{
  g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(MienPoint));

  mien_path_flatten(subpath, TOLERANCE * (box.right - box.left), points);
  for (guint i = 1; i < points->len; i++) {
    MienPoint from = g_array_index(points, MienPoint, i - 1);
    MienPoint to = g_array_index(points, MienPoint, i);
    double across = atan2(to.y - from.y, to.x - from.x) + G_PI / 2;

    cairo_arc(cr, from.x, from.y, radius, across, across + G_PI);
    cairo_arc(cr, to.x, to.y, radius, across + G_PI, across + MIEN_TAU);
    cairo_close_path(cr);
    clip_out_current_path(cr, box);
  }
}

gboolean
mien_cairo_clip_out_holes(cairo_t *cr, MienNodeRange erasers, MienBox box)
{
  const MienNode *eraser;

  if (!is_document(cr) || !are_opaque(erasers))
    return FALSE;

  cairo_set_tolerance(cr, 0.001);
  while ((eraser = mien_node_range_next(&erasers, NULL))) {
    MienPathView rest = mien_scene_path(erasers.scene, eraser);
    MienPathView subpath;

    while (mien_path_next_subpath(&rest, &subpath)) {
      if (eraser->style.filled) {
        mien_cairo_append_path(cr, subpath);
        clip_out_current_path(cr, box);
      }
      if (eraser->style.pen > 0)
        clip_out_stroke(cr, subpath, eraser->style.pen / 2, box);
    }
  }
  return TRUE;
}

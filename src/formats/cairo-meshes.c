#include "formats/cairo-meshes.h"

#include "formats/cairo-sink.h"
#include "raster/mesh-sink.h"

/* A document may be printed or enlarged. This gives a PDF 288 pixels an inch. */
#define DOCUMENT_DENSITY 4
#define LARGEST_DOCUMENT_SIDE 4096
#define LARGEST_SIDE 8192

static gboolean
is_document(cairo_t *cr)
{
  cairo_surface_type_t type = cairo_surface_get_type(cairo_get_target(cr));

  return type == CAIRO_SURFACE_TYPE_PDF || type == CAIRO_SURFACE_TYPE_PS ||
         type == CAIRO_SURFACE_TYPE_SVG || type == CAIRO_SURFACE_TYPE_RECORDING ||
         type == CAIRO_SURFACE_TYPE_SCRIPT;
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

/* The part of a node that the context's clip lets through. */
static MienBox
visible_box(cairo_t *cr, const MienScene *scene, const MienNode *node)
{
  MienBox box = mien_scene_mesh_clip(scene, node);
  MienBox clip;

  cairo_clip_extents(cr, &clip.left, &clip.top, &clip.right, &clip.bottom);
  return (MienBox){ fmax(box.left, clip.left), fmax(box.top, clip.top), fmin(box.right, clip.right),
                    fmin(box.bottom, clip.bottom) };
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

void
mien_cairo_draw_meshes(cairo_t *cr, const MienScene *scene, const MienNode *node)
{
  cairo_matrix_t matrix = pixel_matrix(cr);
  MienBox box = visible_box(cr, scene, node);
  double scale_x = mien_length(matrix.xx, matrix.yx);
  double scale_y = mien_length(matrix.xy, matrix.yy);
  double side = fmax((box.right - box.left) * scale_x, (box.bottom - box.top) * scale_y);

  if (!(side > 0 && isfinite(side)))
    return;

  double density = is_document(cr) ? fmin(DOCUMENT_DENSITY, LARGEST_DOCUMENT_SIDE / side)
                                   : fmin(1, LARGEST_SIDE / side);
  scale_x *= density;
  scale_y *= density;

  MienMeshView view = mien_mesh_view(scene, node, scale_x, scale_y);
  MienArea area =
      mien_area_intersect(view.clip, (MienArea){ pixels_round(box.left, box.right, scale_x),
                                                 pixels_round(box.top, box.bottom, scale_y) });
  if (mien_area_is_empty(area))
    return;
  cairo_save(cr);
  cairo_scale(cr, 1 / scale_x, 1 / scale_y);
  paint_area(cr, &view, area, node->style.opacity);
  cairo_restore(cr);
}

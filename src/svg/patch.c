#include "svg/patch.h"

#define MARGIN 3
#define EDGE_STEP 12 /* of 255 */
/* In pixels. A smaller outline is noise. */
#define LEAST_SIDE 1.5

SvgPatch
svg_patch_around(MienBox box, MienBox canvas, double scale)
{
  box = mien_box_intersection(box, canvas);
  if (mien_box_is_empty(box))
    box = (MienBox){ 0 };

  int left = (int)floor(box.left * scale) - MARGIN;
  int top = (int)floor(box.top * scale) - MARGIN;
  return (SvgPatch){ left, top, (int)ceil(box.right * scale) + MARGIN - left,
                     (int)ceil(box.bottom * scale) + MARGIN - top, scale };
}

cairo_t *
svg_patch_begin(const SvgPatch *patch)
{
  g_autoptr(cairo_surface_t) surface =
      cairo_image_surface_create(CAIRO_FORMAT_ARGB32, patch->width, patch->height);
  cairo_t *cr = cairo_create(surface);

  cairo_rectangle(cr, MARGIN, MARGIN, patch->width - 2 * MARGIN, patch->height - 2 * MARGIN);
  cairo_clip(cr);
  cairo_translate(cr, -patch->left, -patch->top);
  cairo_scale(cr, patch->scale, patch->scale);
  return cr;
}

cairo_t *
svg_patch_draw(const SvgPatch *patch, const SvgNode *node)
{
  cairo_t *cr = svg_patch_begin(patch);

  if (node)
    svg_node_draw(node, NULL, cr);
  return cr;
}

const guint32 *
svg_patch_pixels(cairo_t *picture)
{
  cairo_surface_flush(cairo_get_target(picture));
  return (const guint32 *)cairo_image_surface_get_data(cairo_get_target(picture));
}

gboolean
svg_patch_is_edge(const SvgPatch *patch, const guint32 *pixels, int index)
{
  const int beside[] = { -1, 1, -patch->width, patch->width };
  guint32 alpha = pixels[index] >> 24;

  for (gsize i = 0; alpha > 0 && i < G_N_ELEMENTS(beside); i++) {
    guint32 other = pixels[index + beside[i]] >> 24;

    if (other > alpha + EDGE_STEP || (other == 0 && alpha < 0xff))
      return TRUE;
  }
  return FALSE;
}

MienBox
svg_patch_find_ink(const SvgPatch *patch, cairo_t *picture)
{
  const guint32 *pixel = svg_patch_pixels(picture);
  MienBox box = MIEN_BOX_EMPTY;

  for (int y = patch->top; y < patch->top + patch->height; y++) {
    for (int x = patch->left; x < patch->left + patch->width; x++) {
      if (*pixel++)
        mien_box_add(&box, mien_point((x + 0.5) / patch->scale, (y + 0.5) / patch->scale),
                     0.5 / patch->scale);
    }
  }
  return box;
}

float *
svg_field_new(const SvgPatch *patch)
{
  return g_new0(float, (gsize)svg_patch_area(patch));
}

void
svg_field_blur(const SvgPatch *patch, float *field)
{
  g_autofree float *across = svg_field_new(patch);
  int width = patch->width;
  int area = svg_patch_area(patch);

  /* The margin keeps one row's end from the next row's start. */
  for (int i = 1; i < area - 1; i++)
    across[i] = field[i - 1] + field[i] + field[i + 1];
  for (int i = width; i < area - width; i++)
    field[i] = (across[i - width] + across[i] + across[i + width]) * (1 / 9.0F);
}

void
svg_field_trace(const SvgPatch *patch, const float *field, double level, double reach,
                double tolerance, MienPath *path)
{
  g_autofree guint8 *rgba = g_malloc0_n((gsize)svg_patch_area(patch), 4);
  g_autoptr(MienPath) all = mien_path_new();
  double unit = 1 / patch->scale;

  for (int y = 1; y < patch->height - 1; y++) {
    for (int i = y * patch->width + 1; i < (y + 1) * patch->width - 1; i++) {
      double alpha = 128 + 128 * (field[i] - level) / reach;

      rgba[4 * i + 3] = (guint8)CLAMP(alpha, 0, 255);
    }
  }
  mien_path_add_contours(all, rgba, patch->width, patch->height, 128, tolerance,
                         &(MienMatrix){ unit, 0, 0, unit, patch->left * unit, patch->top * unit });

  MienPathView rest = mien_path_view(all);
  for (MienPathView outline; mien_path_next_subpath(&rest, &outline);) {
    if (outline.length > 3 && mien_box_side(mien_path_loose_bounds(outline)) > LEAST_SIDE * unit)
      mien_path_add(path, outline, &MIEN_IDENTITY);
  }
}

/* It is given every advantage: Mien's mipmaps, no antialiasing, no triangle that is out of sight,
 * groups no larger than their meshes, no tints, and plain OVER for the rarer color modes. */
#include "cairo-triangles.h"

#include "scene/texture.h"

struct CairoTriangles {
  const GPtrArray *textures;
  GPtrArray *patterns; /* MIEN_MIPMAP_COUNT for each texture */
  GArray *points;      /* the frame's vertices, in pixels */
  const MienMeshCopy *meshes;
  cairo_t *cr;
};

CairoTriangles *
cairo_triangles_new(const GPtrArray *textures)
{
  CairoTriangles *painter = g_new0(CairoTriangles, 1);

  painter->textures = textures;
  painter->patterns = g_ptr_array_new_with_free_func((GDestroyNotify)cairo_pattern_destroy);
  painter->points = g_array_new(FALSE, FALSE, sizeof(MienPoint));
  for (guint i = 0; i < textures->len; i++)
    mien_texture_hold(textures->pdata[i], 0);
  for (guint i = 0; i < textures->len * MIEN_MIPMAP_COUNT; i++) {
    const MienMipmap *mipmap =
        &mien_texture_mipmaps(textures->pdata[i / MIEN_MIPMAP_COUNT])[i % MIEN_MIPMAP_COUNT];
    cairo_surface_t *surface =
        cairo_image_surface_create_for_data((guint8 *)mipmap->texels, CAIRO_FORMAT_ARGB32,
                                            mipmap->width, mipmap->height, mipmap->stride * 4);
    cairo_pattern_t *pattern = cairo_pattern_create_for_surface(surface);

    cairo_pattern_set_filter(pattern, CAIRO_FILTER_BILINEAR);
    cairo_pattern_set_extend(pattern, CAIRO_EXTEND_PAD);
    g_ptr_array_add(painter->patterns, pattern);
    cairo_surface_destroy(surface);
  }
  return painter;
}

void
cairo_triangles_free(CairoTriangles *painter)
{
  g_ptr_array_unref(painter->patterns);
  for (guint i = 0; i < painter->textures->len; i++)
    mien_texture_release(painter->textures->pdata[i], 0);
  g_array_unref(painter->points);
  g_free(painter);
}

static gboolean
overlaps(MienBox a, MienBox b)
{
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/* From the unit triangle to this one. */
static cairo_matrix_t
basis_of(const MienPoint *points, const guint32 *indices)
{
  MienPoint a = points[indices[0]];
  MienPoint b = points[indices[1]];
  MienPoint c = points[indices[2]];

  return (cairo_matrix_t){ b.x - a.x, b.y - a.y, c.x - a.x, c.y - a.y, a.x, a.y };
}

static double
determinant(cairo_matrix_t matrix)
{
  return matrix.xx * matrix.yy - matrix.xy * matrix.yx;
}

static void
fill_triangle(const CairoTriangles *painter, const MienMesh *mesh, const guint32 *indices,
              MienBox visible)
{
  const MienPoint *points = &g_array_index(painter->points, MienPoint, mesh->first_vertex);
  cairo_matrix_t matrix = basis_of(points, indices);
  cairo_matrix_t uvs = basis_of(painter->meshes->frame.set->uvs + mesh->first_vertex, indices);
  double area = determinant(matrix);
  MienBox box = MIEN_BOX_EMPTY;

  for (int i = 0; i < 3; i++)
    mien_box_add(&box, points[indices[i]], 0);
  if ((mesh->is_double_sided ? fabs(area) : area) < 0.01 || !overlaps(box, visible) ||
      fabs(determinant(uvs)) < 1e-12)
    return;

  const MienMipmap *mipmaps = mien_texture_mipmaps(painter->textures->pdata[mesh->texture]);
  double texels = fabs(determinant(uvs) / area) * mipmaps->width * mipmaps->height;
  guint level = (guint)CLAMP(ilogb(texels), 0, MIEN_MIPMAP_COUNT - 1);
  cairo_pattern_t *pattern = painter->patterns->pdata[mesh->texture * MIEN_MIPMAP_COUNT + level];

  cairo_matrix_invert(&matrix);
  cairo_matrix_multiply(&matrix, &matrix, &uvs);
  cairo_matrix_multiply(
      &matrix, &matrix,
      &(cairo_matrix_t){ .xx = mipmaps[level].width, .yy = mipmaps[level].height });
  cairo_pattern_set_matrix(pattern, &matrix);
  cairo_set_source(painter->cr, pattern);
  for (int i = 0; i < 3; i++)
    cairo_line_to(painter->cr, points[indices[i]].x, points[indices[i]].y);
  cairo_fill(painter->cr);
}

static void
fill_mesh(const CairoTriangles *painter, guint index)
{
  const MienMesh *mesh = &painter->meshes->frame.set->meshes[index];
  MienBox visible;

  if (!painter->meshes->frame.mesh_tints[index].is_active ||
      mesh->texture >= painter->textures->len)
    return;
  cairo_clip_extents(painter->cr, &visible.left, &visible.top, &visible.right, &visible.bottom);
  for (guint i = 0; i + 2 < mesh->index_count; i += 3)
    fill_triangle(painter, mesh, mesh->indices + i, visible);
}

static cairo_operator_t
operator_of(const MienBlending *blending)
{
  switch (blending->color_mode) {
  case MIEN_COLOR_MODE_ADDITIVE:
    return CAIRO_OPERATOR_ADD;
  case MIEN_COLOR_MODE_MULTIPLICATIVE:
  case MIEN_COLOR_MODE_MULTIPLY:
    return CAIRO_OPERATOR_MULTIPLY;
  default:
    if (blending->alpha_mode == MIEN_ALPHA_MODE_OUT)
      return CAIRO_OPERATOR_DEST_OUT;
    return blending->alpha_mode == MIEN_ALPHA_MODE_ATOP ? CAIRO_OPERATOR_ATOP : CAIRO_OPERATOR_OVER;
  }
}

static void
begin_group(const CairoTriangles *painter, MienBox box)
{
  cairo_save(painter->cr);
  cairo_rectangle(painter->cr, floor(box.left), floor(box.top), ceil(box.right) - floor(box.left),
                  ceil(box.bottom) - floor(box.top));
  cairo_clip(painter->cr);
  cairo_push_group(painter->cr);
}

static void
end_group(const CairoTriangles *painter, const MienBlending *blending, double opacity)
{
  cairo_t *cr = painter->cr;

  if (blending->mask_count > 0) {
    cairo_push_group(cr);
    for (guint i = 0; i < blending->mask_count; i++)
      fill_mesh(painter, blending->masks[i]);
    cairo_pop_group_to_source(cr);
    cairo_set_operator(cr,
                       blending->inverts_mask ? CAIRO_OPERATOR_DEST_OUT : CAIRO_OPERATOR_DEST_IN);
    cairo_paint(cr);
  }
  cairo_pop_group_to_source(cr);
  cairo_set_operator(cr, operator_of(blending));
  cairo_paint_with_alpha(cr, opacity);
  cairo_restore(cr);
}

static MienBox
bounds_of(const CairoTriangles *painter, const MienMesh *mesh)
{
  MienBox box = MIEN_BOX_EMPTY;

  for (guint i = 0; i < mesh->vertex_count; i++)
    mien_box_add(&box, g_array_index(painter->points, MienPoint, mesh->first_vertex + i), 0);
  return box;
}

static gboolean
shows(const MienTint *tint)
{
  return tint->is_active && tint->opacity >= 0.5 / 255;
}

static void
paint_mesh(const CairoTriangles *painter, guint index)
{
  const MienMesh *mesh = &painter->meshes->frame.set->meshes[index];
  const MienTint *tint = &painter->meshes->frame.mesh_tints[index];
  MienBox box = bounds_of(painter, mesh);
  gboolean is_plain = mesh->blending.mask_count == 0 && tint->opacity >= 254.5 / 255 &&
                      operator_of(&mesh->blending) == CAIRO_OPERATOR_OVER;

  if (!shows(tint) || !overlaps(box, painter->meshes->clip))
    return;
  if (!is_plain)
    begin_group(painter, box);
  fill_mesh(painter, index);
  if (!is_plain)
    end_group(painter, &mesh->blending, tint->opacity);
}

/* Returns the step that ends the layer which `begin` starts, and a box round its meshes. */
static guint
measure_layer(const CairoTriangles *painter, guint begin, MienBox *box)
{
  const MienMeshFrame *frame = &painter->meshes->frame;
  guint i = begin + 1;

  for (; i < frame->step_count && frame->steps[i].kind != MIEN_MESH_STEP_END_LAYER; i++) {
    MienMeshStep step = frame->steps[i];

    if (step.kind == MIEN_MESH_STEP_BEGIN_LAYER) {
      i = measure_layer(painter, i, box);
    } else if (shows(&frame->mesh_tints[step.index])) {
      MienBox own = bounds_of(painter, &frame->set->meshes[step.index]);

      mien_box_add(box, mien_point(own.left, own.top), 0);
      mien_box_add(box, mien_point(own.right, own.bottom), 0);
    }
  }
  return i;
}

static void
paint_steps(const CairoTriangles *painter, guint first, guint end)
{
  const MienMeshFrame *frame = &painter->meshes->frame;

  for (guint i = first; i < end; i++) {
    guint index = frame->steps[i].index;
    guint begin = i;
    MienBox box = MIEN_BOX_EMPTY;

    if (frame->steps[i].kind == MIEN_MESH_STEP_DRAW) {
      paint_mesh(painter, index);
      continue;
    }
    i = measure_layer(painter, begin, &box);
    if (shows(&frame->layer_tints[index]) && overlaps(box, painter->meshes->clip)) {
      begin_group(painter, box);
      paint_steps(painter, begin + 1, i);
      end_group(painter, &frame->set->layers[index], frame->layer_tints[index].opacity);
    }
  }
}

void
cairo_triangles_paint(CairoTriangles *painter, cairo_t *cr, const MienMeshCopy *meshes)
{
  painter->cr = cr;
  painter->meshes = meshes;
  g_array_set_size(painter->points, meshes->frame.set->vertex_count);
  for (guint i = 0; i < painter->points->len; i++)
    g_array_index(painter->points, MienPoint, i) =
        mien_matrix_apply(&meshes->matrix, meshes->frame.vertices[i]);

  cairo_set_operator(cr, CAIRO_OPERATOR_CLEAR);
  cairo_paint(cr);
  cairo_set_operator(cr, CAIRO_OPERATOR_OVER);
  cairo_set_antialias(cr, CAIRO_ANTIALIAS_NONE);
  paint_steps(painter, 0, meshes->frame.step_count);
}

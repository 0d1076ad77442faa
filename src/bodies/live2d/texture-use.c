#include "bodies/live2d/texture-use.h"

#include "bodies/live2d/silhouette.h"
#include "bodies/live2d/still-pose.h"
#include "raster/area.h"
#include "scene/texture.h"

/* Bounds the time that a load takes. */
#define MOST_TEXELS_READ (1 << 24)
/* A model with no more than this keeps every mipmap, since there is little to save. */
#define FEW_TEXELS (1024 * 1024)

/* The texels that filtering can reach between two coordinates. */
static MienExtent
texels_between(double from, double to, int side)
{
  return (MienExtent){ (int)mien_clamp(from * side - 1, 0, side - 1),
                       (int)mien_clamp(to * side + 2, 1, side) };
}

/* Artists leave such meshes to be hit areas and guides, often as large as the figure. */
static gboolean
is_blank(const MienMeshSet *set, const MienMesh *mesh, const MienMipmap *mipmap, int *budget)
{
  MienBox box = MIEN_BOX_EMPTY;

  for (guint i = 0; i < mesh->vertex_count; i++)
    mien_box_add(&box, set->uvs[mesh->first_vertex + i], 0);

  MienExtent columns = texels_between(box.left, box.right, mipmap->width);
  MienExtent rows = texels_between(box.top, box.bottom, mipmap->height);
  for (gssize y = rows.first; y < rows.end; y++) {
    for (int x = columns.first; x < columns.end; x++) {
      if (mipmap->texels[y * mipmap->stride + x] != 0 || *budget == 0)
        return FALSE;
      --*budget;
    }
  }
  return TRUE;
}

/* A texture of effects alone has nothing to be measured by, and takes the scale of the others. */
static void
set_areas(const GPtrArray *textures, const double *areas)
{
  double largest_texel = 0;
  double texels = 0;

  for (guint i = 0; i < textures->len; i++) {
    texels += mien_texture_count_texels(textures->pdata[i]);
    largest_texel = fmax(largest_texel, areas[i] / mien_texture_count_texels(textures->pdata[i]));
  }
  for (guint i = 0; i < textures->len && texels > FEW_TEXELS && largest_texel > 0; i++) {
    MienTexture *texture = textures->pdata[i];

    mien_texture_set_area(
        texture, areas[i] > 0 ? areas[i] : largest_texel * mien_texture_count_texels(texture));
  }
}

void
mien_model_measure_texture_use(MienModel *model, const MienClip *idle)
{
  if (!model->textures)
    return;

  g_autoptr(MienStillPose) rest = mien_still_pose_new(model, idle);
  MienMeshFrame frame = mien_still_pose_evaluate(rest);
  g_autofree double *areas = g_new0(double, model->textures->len);
  int budget = MOST_TEXELS_READ;

  for (guint i = 0; i < frame.set->mesh_count; i++) {
    MienMesh *mesh = &frame.set->meshes[i];

    if (mesh->index_count == 0 || mesh->texture >= model->textures->len)
      continue;
    mesh->is_blank = is_blank(frame.set, mesh,
                              mien_texture_mipmaps(model->textures->pdata[mesh->texture]), &budget);
    /* Hidden effects are often a few texels, stretched over the whole canvas. */
    mesh->is_unmeasured = mesh->is_blank || !mien_mesh_frame_shows(&frame, i);
    if (!mesh->is_unmeasured)
      areas[mesh->texture] = fmax(areas[mesh->texture], mien_mesh_frame_texture_area(&frame, i));
  }
  set_areas(model->textures, areas);
}

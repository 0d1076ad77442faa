#include "raster/mesh-levels.h"

#include "raster/triangle.h"

/* An unmeasured mesh may stretch its texture to this many times its area without a larger mipmap.
 */
#define SLACK 2

/* Where all of the texture would cover this many pixels. */
static int
level_at(const MienTexture *texture, double pixels)
{
  return mien_triangle_level(mien_texture_count_texels(texture) / pixels);
}

static void
choose_levels(GArray *levels, const MienMeshFrame *frame, double scale)
{
  for (guint i = 0; i < levels->len; i++) {
    const MienTexture *texture = frame->textures->pdata[i];

    g_array_index(levels, int, i) =
        texture ? level_at(texture, mien_texture_get_area(texture) * scale) : 0;
  }
  for (guint i = 0; i < frame->set->mesh_count; i++) {
    const MienMesh *mesh = &frame->set->meshes[i];
    const MienTint *tint = &frame->mesh_tints[i];

    if (!mesh->is_unmeasured || mesh->is_blank || !tint->is_active || !(tint->opacity > 0) ||
        mesh->texture >= levels->len || g_array_index(levels, int, mesh->texture) == 0)
      continue;

    const MienTexture *texture = frame->textures->pdata[mesh->texture];
    double area = mien_mesh_frame_texture_area(frame, i);
    int *level = &g_array_index(levels, int, mesh->texture);
    if (area > SLACK * mien_texture_get_area(texture))
      *level = MIN(*level, level_at(texture, area * scale));
  }
}

void
mien_mesh_levels_hold(GArray *levels, const MienMeshFrame *frame, const MienMatrix *to_pixels,
                      gboolean is_shown)
{
  g_array_set_size(levels, frame->textures ? frame->textures->len : 0);
  if (!frame->textures)
    return;
  choose_levels(levels, frame, fabs(to_pixels->xx * to_pixels->yy - to_pixels->xy * to_pixels->yx));
  for (guint i = 0; i < levels->len; i++) {
    MienTexture *texture = frame->textures->pdata[i];
    int *level = &g_array_index(levels, int, i);

    if (texture)
      *level = mien_texture_hold(texture, *level);
    if (texture && is_shown)
      mien_texture_count_use(texture, *level);
  }
}

void
mien_mesh_levels_release(const GArray *levels, const MienMeshFrame *frame)
{
  for (guint i = 0; i < levels->len; i++) {
    if (frame->textures->pdata[i])
      mien_texture_release(frame->textures->pdata[i], g_array_index(levels, int, i));
  }
}

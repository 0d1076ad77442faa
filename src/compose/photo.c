#include "compose/photo.h"

#include "scene/texture.h"

/* These are shares of a member's size. */
#define RADIUS 0.42
#define MIDDLE 0.52
#define FACE_RADIUS 0.26

#define CORNER_COUNT 4

/* The middle square of an image, as two triangles. */
struct MienPhoto {
  MienMeshSet *quad;
  GPtrArray *textures;
};

static const MienPoint CORNERS[CORNER_COUNT] = { { -1, -1 }, { 1, -1 }, { 1, 1 }, { -1, 1 } };
static const guint32 TRIANGLES[] = { 0, 1, 2, 0, 2, 3 };

static MienMeshSet *
new_quad(double width, double height)
{
  MienMeshSet *quad = mien_mesh_set_new(1, 0, CORNER_COUNT);
  double side = fmin(width, height);

  quad->meshes[0] = (MienMesh){ .vertex_count = CORNER_COUNT,
                                .indices = g_memdup2(TRIANGLES, sizeof TRIANGLES),
                                .index_count = G_N_ELEMENTS(TRIANGLES),
                                .is_double_sided = TRUE };
  for (int i = 0; i < CORNER_COUNT; i++)
    quad->uvs[i] =
        mien_point((1 + CORNERS[i].x * side / width) / 2, (1 + CORNERS[i].y * side / height) / 2);
  return quad;
}

MienPhoto *
mien_photo_new(const MienImage *image, GError **error)
{
  int width = mien_image_get_width(image);
  int height = mien_image_get_height(image);
  MienTexture *texture =
      mien_texture_new(g_bytes_get_data(mien_image_get_pixels(image), NULL), width, height, error);

  if (!texture)
    return NULL;

  MienPhoto *photo = g_new(MienPhoto, 1);
  photo->quad = new_quad(width, height);
  photo->textures = g_ptr_array_new_with_free_func((GDestroyNotify)mien_texture_unref);
  g_ptr_array_add(photo->textures, texture);
  return photo;
}

void
mien_photo_free(MienPhoto *photo)
{
  mien_mesh_set_unref(photo->quad);
  g_ptr_array_unref(photo->textures);
  g_free(photo);
}

/* From the unit circle to the disc. */
static MienMatrix
to_scene(double size)
{
  return (MienMatrix){ RADIUS * size, 0, 0, RADIUS * size, size / 2, MIDDLE * size };
}

static MienPathView
circle(MienScene *scene, double radius)
{
  MienPath *path = mien_scene_scratch(scene);

  mien_path_add_ellipse(path, mien_point(0, 0), radius, radius);
  return mien_path_view(path);
}

MienScene *
mien_photo_draw(const MienPhoto *photo, double size)
{
  /* It reaches a little past the disc, so that the only edge is the eraser's smooth one. */
  const double bleed = 1.04;
  MienMatrix matrix = to_scene(size);
  MienMatrix bled = mien_matrix_then((MienMatrix){ .xx = bleed, .yy = bleed }, matrix);
  MienMeshFrame frame = {
    .set = photo->quad,
    .textures = photo->textures,
    .vertices = CORNERS,
    .mesh_tints = &(MienTint){ .is_active = TRUE, .opacity = 1, .multiply = { 1, 1, 1 } },
    .steps = &(MienMeshStep){ MIEN_MESH_STEP_DRAW, 0 },
    .step_count = 1,
  };
  MienScene *scene = mien_scene_new();

  mien_scene_begin_frame(scene, size, size);

  guint group = mien_scene_begin_group(scene, 1);
  mien_scene_draw_meshes(scene, &frame, &bled, (MienBox){ 0, 0, size, size }, 1);
  mien_scene_erase(scene, circle(scene, 1.5), &matrix, (MienStyle){ .opacity = 1, .pen = 1 });
  mien_scene_end_group(scene, group);
  mien_scene_end_frame(scene);
  return scene;
}

MienScene *
mien_photo_draw_disc(double size)
{
  MienMatrix matrix = to_scene(size);
  MienScene *scene = mien_scene_new();

  mien_scene_begin_frame(scene, size, size);
  mien_scene_draw(scene, circle(scene, 1), &matrix,
                  mien_style_fill(mien_paint_flat((MienColor){ .alpha = 1 }), 1));
  mien_scene_end_frame(scene);
  return scene;
}

MienBox
mien_photo_face(double size)
{
  return mien_box_grow((MienBox){ size / 2, MIDDLE * size, size / 2, MIDDLE * size },
                       FACE_RADIUS * size);
}

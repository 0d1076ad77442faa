#include "bodies/live2d/occlusion.h"

#include "bodies/live2d/silhouette.h"
#include "raster/mesh-sink.h"

/* A face is hidden when less than this share of it comes through. */
#define LEAST_SEEN 0.15
#define CELLS 8
/* Bounds the work for a frame. */
#define MOST_DRAWN 16

struct MienOcclusion {
  MienMeshSet plain; /* the model's, with every color mode normal, so that each mesh paints alone */
  GPtrArray *textures;
  float *usual_opacities; /* of each mesh that is over the face at rest, and otherwise 0 */
  gboolean is_hidden_at_rest;
};

/* The share of what lies below that a premultiplied pixel lets through. */
static double
transmittance(guint32 pixel, MienColorMode mode)
{
  double alpha = (pixel >> 24) / 255.0;
  double red = (pixel >> 16 & 0xff) / 255.0;
  double green = (pixel >> 8 & 0xff) / 255.0;
  double blue = (pixel & 0xff) / 255.0;

  switch (mode) {
  case MIEN_COLOR_MODE_NORMAL:
    return 1 - alpha;
  case MIEN_COLOR_MODE_MULTIPLICATIVE:
  case MIEN_COLOR_MODE_MULTIPLY:
  case MIEN_COLOR_MODE_DARKEN:
    return 1 - alpha + fmax(red, fmax(green, blue));
  case MIEN_COLOR_MODE_ADDITIVE:
  case MIEN_COLOR_MODE_ADD:
  case MIEN_COLOR_MODE_SCREEN:
  case MIEN_COLOR_MODE_LIGHTEN:
    return 1 - fmin(red, fmin(green, blue));
  default:
    return 1;
  }
}

/* Dims each cell of the face by one mesh, which is drawn inside its layers. */
static void
dim_cells(const MienOcclusion *occlusion, const MienMeshFrame *frame, guint mesh, MienBox face,
          double *cells)
{
  g_autofree MienMeshStep *steps = g_new(MienMeshStep, frame->step_count);
  MienMeshSet plain = occlusion->plain;
  MienMeshFrame alone = {
    &plain, occlusion->textures, frame->vertices, frame->mesh_tints, frame->layer_tints, steps, 0
  };
  double x = CELLS / mien_box_width(face);
  double y = CELLS / mien_box_height(face);
  MienMeshView view = { &alone,
                        { x, 0, 0, y, -x * face.left, -y * face.top },
                        { { 0, CELLS }, { 0, CELLS } },
                        .samples = 1 };

  for (guint i = 0; i < frame->step_count; i++) {
    if (frame->steps[i].kind != MIEN_MESH_STEP_DRAW || frame->steps[i].index == mesh)
      steps[alone.step_count++] = frame->steps[i];
  }

  g_autofree guint32 *words = mien_mesh_sink_render(&view, view.clip).words;
  for (int i = 0; words && i < CELLS * CELLS; i++)
    cells[i] *= transmittance(words[i], frame->set->meshes[mesh].blending.color_mode);
}

static double
measure_seen(const MienOcclusion *occlusion, const MienMeshFrame *frame, const guint *meshes,
             guint count, MienBox face)
{
  double cells[CELLS * CELLS];
  double total = 0;

  for (int i = 0; i < CELLS * CELLS; i++)
    cells[i] = 1;
  for (guint i = 0; i < count; i++)
    dim_cells(occlusion, frame, meshes[i], face, cells);
  for (int i = 0; i < CELLS * CELLS; i++)
    total += cells[i];
  return total / (CELLS * CELLS);
}

/* Round the mesh that a step draws, or empty if it draws nothing. */
static MienBox
bounds_of_step(const MienMeshFrame *frame, guint index)
{
  MienMeshStep step = frame->steps[index];

  return step.kind == MIEN_MESH_STEP_DRAW && mien_mesh_frame_shows(frame, step.index)
             ? mien_mesh_frame_bounds(frame, step.index)
             : MIEN_BOX_EMPTY;
}

gboolean
mien_occlusion_hides(const MienOcclusion *occlusion, const MienMeshFrame *frame, guint first,
                     MienBox face)
{
  guint meshes[MOST_DRAWN];
  guint count = 0;
  double most_hidden = 0;

  for (guint i = frame->step_count; i-- > first && count < MOST_DRAWN;) {
    MienBox bounds = bounds_of_step(frame, i);
    MienBox overlap = mien_box_intersection(bounds, face);
    guint mesh = frame->steps[i].index;

    if (mien_box_is_empty(overlap) || mien_box_size(bounds) < mien_box_size(face) ||
        frame->mesh_tints[mesh].opacity < 2 * occlusion->usual_opacities[mesh])
      continue;
    meshes[count++] = mesh;
    most_hidden +=
        frame->mesh_tints[mesh].opacity * pow(mien_box_size(overlap) / mien_box_size(face), 2);
  }
  /* The boxes alone clear most frames, with nothing drawn. */
  return !occlusion->is_hidden_at_rest && most_hidden > 1 - LEAST_SEEN &&
         measure_seen(occlusion, frame, meshes, count, face) < LEAST_SEEN;
}

MienOcclusion *
mien_occlusion_new(const MienMeshFrame *rest, guint first, MienBox face)
{
  MienOcclusion *occlusion = g_new0(MienOcclusion, 1);
  guint count = rest->set->mesh_count;

  occlusion->plain = *rest->set;
  occlusion->plain.meshes = g_memdup2(rest->set->meshes, count * sizeof(MienMesh));
  for (guint mesh = 0; mesh < count; mesh++)
    occlusion->plain.meshes[mesh].blending.color_mode = MIEN_COLOR_MODE_NORMAL;
  occlusion->textures = g_ptr_array_ref(rest->textures);
  occlusion->usual_opacities = g_new0(float, count);
  for (guint i = first; i < rest->step_count; i++) {
    guint mesh = rest->steps[i].index;

    if (mien_box_holds(bounds_of_step(rest, i), mien_box_centre(face)))
      occlusion->usual_opacities[mesh] = rest->mesh_tints[mesh].opacity;
  }
  occlusion->is_hidden_at_rest = mien_occlusion_hides(occlusion, rest, first, face);
  return occlusion;
}

void
mien_occlusion_free(MienOcclusion *occlusion)
{
  g_free(occlusion->plain.meshes);
  g_ptr_array_unref(occlusion->textures);
  g_free(occlusion->usual_opacities);
  g_free(occlusion);
}

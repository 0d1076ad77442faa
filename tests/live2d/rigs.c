#include "rigs.h"

#include <string.h>

#include "base/file.h"
#include "base/limit.h"

GBytes *
rigs_bytes(const char *name)
{
  g_autofree char *path = g_build_filename(BUILD_ROOT, "tests", "live2d", "rigs", name, NULL);
  GBytes *bytes;

  assert_ok(bytes = mien_file_read(path, MIEN_MAX_MOC_BYTES, &error));
  return bytes;
}

MienRig *
rigs_read(const char *name, GError **error)
{
  g_autoptr(GBytes) bytes = rigs_bytes(name);

  return mien_rig_read(bytes, name, error);
}

MienRig *
rigs_load(const char *name)
{
  MienRig *rig;

  assert_ok(rig = rigs_read(name, &error));
  return rig;
}

GBytes *
rigs_json(const char *text)
{
  g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');

  return support_bytes(json);
}

static gboolean
mesh_is_sound(const MienMeshSet *set, const MienMesh *mesh)
{
  gboolean is_sound = mesh->first_vertex + mesh->vertex_count <= set->vertex_count;

  for (guint i = 0; i < mesh->index_count; i++)
    is_sound &= mesh->indices[i] < mesh->vertex_count;
  for (guint i = 0; i < mesh->blending.mask_count; i++)
    is_sound &= mesh->blending.masks[i] < set->mesh_count;
  return is_sound;
}

static gboolean
frame_is_sound(const MienMeshFrame *frame)
{
  int depth = 0;

  for (guint i = 0; i < frame->step_count; i++) {
    MienMeshStep step = frame->steps[i];

    if (step.kind != MIEN_MESH_STEP_DRAW)
      depth += step.kind == MIEN_MESH_STEP_BEGIN_LAYER ? 1 : -1;
    else if (!mesh_is_sound(frame->set, &frame->set->meshes[step.index]))
      return FALSE;
  }
  return depth == 0;
}

static void
check_evaluates(const MienRig *rig, GRand *random)
{
  g_autoptr(MienEvaluator) evaluator = mien_evaluator_new(rig);
  g_autofree double *values = g_new(double, rig->parameter_count);
  MienMeshFrame frame;

  for (guint i = 0; i < rig->parameter_count; i++)
    values[i] = mien_lerp(rig->parameters[i].min, rig->parameters[i].max, g_rand_double(random));
  frame = mien_evaluator_run(evaluator, values, NULL);
  cr_assert(frame_is_sound(&frame));
}

static void
damage(guint8 *data, gsize size, GRand *random)
{
  static const guint32 words[] = { 0,          1,          2,          3,         0xFFFFFFFF,
                                   0x7FFFFFFF, 0x80000000, 0x7F7FFFFF, 0xFFFF7F7F };
  /* The tables of a real model are a small part of it, near its start. */
  gsize reach = g_rand_boolean(random) ? size : size / 6;
  gsize at = (gsize)g_rand_int_range(random, 0, (gint32)reach - 4);

  if (g_rand_boolean(random))
    data[at] ^= (guint8)(1 << g_rand_int_range(random, 0, 8));
  else
    memcpy(data + at - at % 4, &words[g_rand_int(random) % G_N_ELEMENTS(words)], 4);
}

guint
rigs_damage(GBytes *bytes, guint rounds)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(7);
  gsize size = g_bytes_get_size(bytes);
  guint refused = 0;

  for (guint round = 0; round < rounds; round++) {
    guint8 *data = g_memdup2(g_bytes_get_data(bytes, NULL), size);
    g_autoptr(GBytes) copy = g_bytes_new_take(data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(MienRig) rig = NULL;

    for (guint i = 0; i <= round % 4; i++)
      damage(data, size, random);
    rig = mien_rig_read(copy, "a", &error);
    cr_assert(rig ? !error : g_str_has_prefix(error->message, "a: "));
    if (rig)
      check_evaluates(rig, random);
    refused += !rig;
  }
  return refused;
}

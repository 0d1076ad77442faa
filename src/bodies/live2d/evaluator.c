/* One frame of a rig: parts, deformers, meshes, glue, and then the order. */
#include "bodies/live2d/deformer.h"
#include "bodies/live2d/draw-order.h"
#include "bodies/live2d/keyforms.h"

typedef struct {
  gboolean is_active;
  float opacity; /* what it passes down */
} PartState;

struct MienEvaluator {
  const MienRig *rig;
  const MienRigWorks *works;
  MienKeyformMixer *mixer;
  PartState *parts;
  MienDeformation *deformations;
  MienPoint *grids, *vertices;
  MienTint *deformer_tints, *mesh_tints, *layer_tints;
  MienDrawOrder order;
};

static const MienTint no_tint = { TRUE, 1, { 1, 1, 1 }, { 0, 0, 0 } };

static void
share_out_grids(MienEvaluator *evaluator)
{
  const MienRigWorks *works = evaluator->works;
  gsize point_count = 0;
  MienPoint *grid;

  for (guint i = 0; i < works->deformer_count; i++)
    point_count += works->deformers[i].object.point_count;
  grid = evaluator->grids = g_new0(MienPoint, point_count + 1);
  for (guint i = 0; i < works->deformer_count; i++) {
    evaluator->deformations[i] =
        (MienDeformation){ .deformer = &works->deformers[i], .grid = grid };
    grid += works->deformers[i].object.point_count;
  }
}

MienEvaluator *
mien_evaluator_new(const MienRig *rig)
{
  MienEvaluator *evaluator = g_new(MienEvaluator, 1);

  *evaluator = (MienEvaluator){
    .rig = rig,
    .works = rig->works,
    .mixer = mien_keyform_mixer_new(rig),
    .parts = g_new0(PartState, rig->part_count),
    .deformations = g_new0(MienDeformation, rig->works->deformer_count),
    .vertices = g_new0(MienPoint, rig->meshes->vertex_count + 1),
    .deformer_tints = g_new0(MienTint, rig->works->deformer_count),
    .mesh_tints = g_new0(MienTint, rig->meshes->mesh_count),
    .layer_tints = g_new0(MienTint, rig->meshes->layer_count),
  };
  share_out_grids(evaluator);
  mien_draw_order_init(&evaluator->order, rig);
  return evaluator;
}

void
mien_evaluator_free(MienEvaluator *evaluator)
{
  mien_keyform_mixer_free(evaluator->mixer);
  g_free(evaluator->parts);
  g_free(evaluator->deformations);
  g_free(evaluator->grids);
  g_free(evaluator->vertices);
  g_free(evaluator->deformer_tints);
  g_free(evaluator->mesh_tints);
  g_free(evaluator->layer_tints);
  mien_draw_order_clear(&evaluator->order);
  g_free(evaluator);
}

static gboolean
is_active(const MienEvaluator *evaluator, const MienRigObject *object)
{
  return object->is_enabled && mien_keyform_mixer_reaches(evaluator->mixer, object) &&
         (object->part == MIEN_RIG_NONE || evaluator->parts[object->part].is_active) &&
         (object->deformer == MIEN_RIG_NONE ||
          evaluator->deformer_tints[object->deformer].is_active);
}

static float
opacity_from_part(const MienEvaluator *evaluator, const MienRigObject *object)
{
  return object->part == MIEN_RIG_NONE ? 1 : evaluator->parts[object->part].opacity;
}

static const MienDeformation *
parent_of(const MienEvaluator *evaluator, const MienRigObject *object)
{
  return object->deformer == MIEN_RIG_NONE ? NULL : &evaluator->deformations[object->deformer];
}

static MienTint
tint_of(const MienEvaluator *evaluator, const MienRigObject *object, const MienKeyform *form)
{
  MienTint tint =
      object->deformer == MIEN_RIG_NONE ? no_tint : evaluator->deformer_tints[object->deformer];

  tint.opacity *= form->values[MIEN_KEYED_OPACITY];
  for (guint i = 0; i < 3; i++) {
    float screen = form->values[MIEN_KEYED_SCREEN + i];

    tint.multiply[i] *= form->values[MIEN_KEYED_MULTIPLY + i];
    tint.screen[i] += screen - screen * tint.screen[i];
  }
  return tint;
}

static MienTint
final_tint(MienTint tint, float part_opacity)
{
  tint.opacity *= part_opacity;
  if (!isfinite(tint.opacity))
    tint.opacity = 0;
  for (guint i = 0; i < 3; i++) {
    tint.multiply[i] = (float)mien_clamp(tint.multiply[i], 0, 1);
    tint.screen[i] = (float)mien_clamp(tint.screen[i], 0, 1);
  }
  return tint;
}

static int
order_of(const MienKeyform *form)
{
  return (int)mien_clamp(form->values[MIEN_KEYED_ORDER], G_MININT, G_MAXINT);
}

/* A layer takes its part's opacity, in place of what is drawn into it. */
static void
evaluate_layer(MienEvaluator *evaluator, guint index, PartState *owner)
{
  const MienRigObject *layer = &evaluator->works->layers[index];
  MienKeyform form;

  evaluator->layer_tints[index] = (MienTint){ .is_active = FALSE };
  if (!owner->is_active)
    return;
  form = mien_keyform_mixer_mix(evaluator->mixer, layer, NULL);
  evaluator->layer_tints[index] = final_tint(tint_of(evaluator, layer, &form), owner->opacity);
  owner->opacity = 1;
}

static void
evaluate_part(MienEvaluator *evaluator, guint index, float opacity)
{
  const MienPartObject *part = &evaluator->works->parts[index];
  PartState *state = &evaluator->parts[index];

  state->is_active = is_active(evaluator, &part->object);
  state->opacity = (float)mien_clamp(opacity, 0, 1) * opacity_from_part(evaluator, &part->object);
  evaluator->order.part_orders[index] = G_MININT;
  if (state->is_active) {
    MienKeyform form = mien_keyform_mixer_mix(evaluator->mixer, &part->object, NULL);

    evaluator->order.part_orders[index] = order_of(&form);
  }
  if (part->layer != MIEN_RIG_NONE)
    evaluate_layer(evaluator, part->layer, state);
}

static void
evaluate_deformer(MienEvaluator *evaluator, guint index)
{
  const MienRigObject *object = &evaluator->works->deformers[index].object;
  MienDeformation *deformation = &evaluator->deformations[index];
  MienKeyform form;

  if (!is_active(evaluator, object)) {
    evaluator->deformer_tints[index].is_active = FALSE;
    return;
  }
  form = mien_keyform_mixer_mix(evaluator->mixer, object, deformation->grid);
  mien_deformation_resolve(deformation, &form, parent_of(evaluator, object));
  evaluator->deformer_tints[index] = tint_of(evaluator, object, &form);
}

static void
evaluate_mesh(MienEvaluator *evaluator, guint index)
{
  const MienRigObject *mesh = &evaluator->works->meshes[index];
  MienPoint *vertices = evaluator->vertices + evaluator->rig->meshes->meshes[index].first_vertex;
  const MienDeformation *parent = parent_of(evaluator, mesh);
  MienKeyform form;

  if (!is_active(evaluator, mesh)) {
    evaluator->mesh_tints[index] = (MienTint){ .is_active = FALSE };
    evaluator->order.mesh_orders[index] = G_MININT;
    return;
  }
  form = mien_keyform_mixer_mix(evaluator->mixer, mesh, vertices);
  if (parent)
    mien_deformation_map(parent, vertices, mesh->point_count);
  evaluator->mesh_tints[index] =
      final_tint(tint_of(evaluator, mesh, &form), opacity_from_part(evaluator, mesh));
  evaluator->order.mesh_orders[index] = order_of(&form);
}

static void
pull_together(MienPoint *vertices, const MienGluePair *pair, float intensity)
{
  MienPoint a = vertices[pair->vertices[0]];
  MienPoint b = vertices[pair->vertices[1]];
  float pull_a = pair->weights[0] * intensity;
  float pull_b = pair->weights[1] * intensity;

  vertices[pair->vertices[0]] =
      (MienPoint){ a.x + (b.x - a.x) * pull_a, a.y + (b.y - a.y) * pull_a };
  vertices[pair->vertices[1]] =
      (MienPoint){ b.x + (a.x - b.x) * pull_b, b.y + (a.y - b.y) * pull_b };
}

static void
apply_glue(MienEvaluator *evaluator, const MienGlue *glue)
{
  const MienGluePair *pairs =
      &g_array_index(evaluator->works->glue_pairs, MienGluePair, glue->pairs.first);
  MienKeyform form;

  if (!is_active(evaluator, &glue->object) || !evaluator->mesh_tints[glue->meshes[0]].is_active ||
      !evaluator->mesh_tints[glue->meshes[1]].is_active)
    return;
  form = mien_keyform_mixer_mix(evaluator->mixer, &glue->object, NULL);
  for (guint i = 0; i < glue->pairs.count; i++)
    pull_together(evaluator->vertices, &pairs[i], form.values[MIEN_KEYED_OPACITY]);
}

MienMeshFrame
mien_evaluator_run(MienEvaluator *evaluator, const double *values, const float *part_opacities)
{
  const MienRigWorks *works = evaluator->works;
  MienMeshSet *set = evaluator->rig->meshes;

  mien_keyform_mixer_set_values(evaluator->mixer, values);
  for (guint i = 0; i < evaluator->rig->part_count; i++)
    evaluate_part(evaluator, i, part_opacities ? part_opacities[i] : 1);
  for (guint i = 0; i < works->deformer_count; i++)
    evaluate_deformer(evaluator, works->deformer_order[i]);
  for (guint i = 0; i < set->mesh_count; i++)
    evaluate_mesh(evaluator, i);
  for (guint i = 0; i < works->glue_count; i++)
    apply_glue(evaluator, &works->glues[i]);
  for (guint i = 0; works->is_y_up && i < set->vertex_count; i++)
    evaluator->vertices[i].y = -evaluator->vertices[i].y;
  mien_draw_order_update(&evaluator->order, evaluator->mesh_tints, evaluator->layer_tints);

  return (MienMeshFrame){
    .set = set,
    .vertices = evaluator->vertices,
    .mesh_tints = evaluator->mesh_tints,
    .layer_tints = evaluator->layer_tints,
    .steps = evaluator->order.steps,
    .step_count = evaluator->order.step_count,
  };
}

int
mien_evaluator_order(const MienEvaluator *evaluator, guint mesh)
{
  if (evaluator->rig->generation == MIEN_CUBISM_2)
    return evaluator->order.mesh_orders[mesh];
  return evaluator->order.positions[mesh];
}

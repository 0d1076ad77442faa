/* Evaluates one frame of a rig: parts, deformers, meshes, glue, and then the draw order. */
#include <string.h>

#include "bodies/live2d/deformation.h"
#include "bodies/live2d/rig-data.h"

#define LANES 4
#define INLINE static inline

#include "raster/lanes.h"

/* Keeps a sum that should be whole from being truncated to one less. */
#define ORDER_SLACK 0.001F
/* Between the keys of more axes than this, Cubism 2 rounds a draw order once. */
#define MAX_PAIRWISE_AXES 4

typedef struct {
  guint keyform;
  float weight;
} Term;

/* `along` of the way from a key to the next. */
typedef struct {
  guint key;
  double along;
} KeyPosition;

typedef struct {
  gboolean is_active;
  float opacity; /* that its children inherit */
} PartState;

struct MienEvaluator {
  const MienRig *rig;
  const MienRigData *data;

  double *values;
  double *alongs;     /* of each axis */
  Term *terms;        /* neighbors differ in the first axis that is between keys */
  guint *term_counts; /* of each binding; 0 if a parameter is beyond its keys */

  PartState *parts;
  MienDeformation *deformations;
  MienPoint *grids, *vertices;
  MienTint *deformer_tints, *mesh_tints, *layer_tints;

  int *mesh_orders, *part_orders; /* G_MININT for an object that is not active */
  int *positions; /* of each mesh among all meshes and layers, or -1 if no group lists it */
  int next_position;
  guint64 *sorted, *spare; /* sort keys: each item's order above its index */
  MienMeshStep *steps;
  guint step_count;
};

/* Keyforms: each object blends the keyforms around the parameters, and adds its blend shapes. */

static gboolean
find_key(const MienEvaluator *evaluator, const MienRigAxis *axis, KeyPosition *place)
{
  const float *keys = mien_rig_numbers(evaluator->data, axis->keys.first);
  double value = axis->parameter == MIEN_RIG_NONE ? 0 : evaluator->values[axis->parameter];

  for (guint i = 0; i < axis->keys.count; i++) {
    if (value - keys[i] >= axis->snap)
      continue;
    if (keys[i] - value <= axis->snap)
      *place = (KeyPosition){ i, 0 };
    else if (i > 0)
      *place = (KeyPosition){ i - 1, (value - keys[i - 1]) / ((double)keys[i] - keys[i - 1]) };
    else
      return FALSE;
    return TRUE;
  }
  return FALSE;
}

/* For blend shapes and their limits, which clamp at the end keys and do not snap. */
static KeyPosition
find_clamped_key(const MienEvaluator *evaluator, const MienRigAxis *axis)
{
  const float *keys = mien_rig_numbers(evaluator->data, axis->keys.first);
  double value = evaluator->values[axis->parameter];

  if (value <= keys[0])
    return (KeyPosition){ 0, 0 };
  for (guint i = 1; i < axis->keys.count; i++) {
    if (value < keys[i])
      return (KeyPosition){ i - 1, (value - keys[i - 1]) / ((double)keys[i] - keys[i - 1]) };
  }
  return (KeyPosition){ axis->keys.count - 1, 0 };
}

static guint
list_terms(MienEvaluator *evaluator, const MienRigBinding *binding)
{
  Term *terms = evaluator->terms + binding->first_term;
  guint count = 1;
  guint stride = 1;

  terms[0] = (Term){ 0, 1 };
  for (guint a = binding->axes.first; a < binding->axes.first + binding->axes.count; a++) {
    const MienRigAxis *axis = &g_array_index(evaluator->data->axes, MienRigAxis, a);
    KeyPosition place;

    if (!find_key(evaluator, axis, &place))
      return 0;
    evaluator->alongs[a] = place.along;
    for (guint i = 0; i < count; i++) {
      terms[i].keyform += place.key * stride;
      if (place.along == 0)
        continue;
      terms[count + i] = (Term){ terms[i].keyform + stride, terms[i].weight * (float)place.along };
      terms[i].weight *= (float)(1 - place.along);
    }
    count *= place.along == 0 ? 1 : 2;
    stride *= axis->keys.count;
  }
  return count;
}

static void
set_values(MienEvaluator *evaluator, const double *values)
{
  GArray *bindings = evaluator->data->bindings;

  for (guint i = 0; i < evaluator->rig->parameter_count; i++)
    evaluator->values[i] = mien_rig_parameter_fit(&evaluator->rig->parameters[i], values[i]);
  for (guint i = 0; i < bindings->len; i++)
    evaluator->term_counts[i] = list_terms(evaluator, &g_array_index(bindings, MienRigBinding, i));
}

static const MienKeyform *
keyform_at(const MienEvaluator *evaluator, MienKeyforms keyforms, guint number)
{
  return &g_array_index(evaluator->data->keyforms, MienKeyform, keyforms.first + number);
}

/* What has been mixed so far. */
typedef struct {
  MienKeyform form;
  MienPoint *points;
  guint point_count;
} Sum;

static void
add_term(const MienEvaluator *evaluator, MienKeyforms keyforms, Term term, Sum *sum)
{
  const float *restrict values = keyform_at(evaluator, keyforms, term.keyform)->values;
  const float *restrict coordinates = mien_rig_numbers(
      evaluator->data, keyforms.first_coordinate + 2 * term.keyform * sum->point_count);
  MienPoint *restrict points = sum->points;
  gsize count = sum->point_count;

  for (guint i = 0; i < MIEN_KEYED_COUNT; i++)
    sum->form.values[i] += term.weight * values[i];

  gsize i = 0;
  for (; i + 2 <= count; i += 2)
    store(points + i,
          (Vector)((Floats)load(points + i) + term.weight * (Floats)load(coordinates + 2 * i)));
  if (i < count) {
    points[i].x += term.weight * coordinates[2 * i];
    points[i].y += term.weight * coordinates[2 * i + 1];
  }
}

static double
limit_factor(const MienEvaluator *evaluator, MienRigRange limits)
{
  double factor = 1;

  for (guint i = 0; i < limits.count; i++) {
    const MienRigAxis *limit = &g_array_index(evaluator->data->axes, MienRigAxis, limits.first + i);
    const float *weights = mien_rig_numbers(evaluator->data, limit->keys.first + limit->keys.count);
    KeyPosition place = find_clamped_key(evaluator, limit);
    double weight = weights[place.key];

    if (place.along != 0)
      weight = mien_lerp(weight, weights[place.key + 1], place.along);
    factor = MIN(factor, weight);
  }
  return factor;
}

static void
add_blend_shape(const MienEvaluator *evaluator, const MienBlendShape *shape, Sum *sum)
{
  KeyPosition place = find_clamped_key(evaluator, &shape->axis);
  double factor = limit_factor(evaluator, shape->limits);
  Term terms[] = { { place.key, (float)(factor * (1 - place.along)) },
                   { place.key + 1, (float)(factor * place.along) } };

  for (guint i = 0; i < (place.along == 0 ? 1U : 2U); i++) {
    if (terms[i].keyform != shape->neutral_key && terms[i].weight != 0)
      add_term(evaluator, shape->differences, terms[i], sum);
  }
}

static void
clamp_value(float *value, double min, double max)
{
  *value = (float)mien_clamp(*value, min, max);
}

static void
clamp_blended_values(float *values)
{
  clamp_value(&values[MIEN_KEYED_OPACITY], 0, 1);
  clamp_value(&values[MIEN_KEYED_ANGLE], -3600, 3600);
  clamp_value(&values[MIEN_KEYED_SCALE], 0.0001, 100);
  for (guint i = MIEN_KEYED_MULTIPLY; i < MIEN_KEYED_COUNT; i++)
    clamp_value(&values[i], 0, 1);
  values[MIEN_KEYED_ORDER] =
      truncf((float)mien_clamp(values[MIEN_KEYED_ORDER] + ORDER_SLACK, 0, 1000));
}

/* Cubism 2 truncates after mixing along each axis. */
static float
pairwise_order(const MienEvaluator *evaluator, const MienRigObject *object,
               const MienRigBinding *binding, guint count)
{
  double orders[1 << MAX_PAIRWISE_AXES] = { 0 };

  for (guint i = 0; i < count; i++) {
    guint number = evaluator->terms[binding->first_term + i].keyform;

    orders[i] = keyform_at(evaluator, object->keyforms, number)->values[MIEN_KEYED_ORDER];
  }
  for (guint a = 0; a < binding->axes.count; a++) {
    double along = evaluator->alongs[binding->axes.first + a];

    if (along == 0)
      continue;
    count /= 2;
    for (gsize i = 0; i < count; i++)
      orders[i] = trunc(mien_lerp(orders[2 * i], orders[2 * i + 1], along));
  }
  return (float)orders[0];
}

/* The order is a whole number, or not finite. `points` has room for the object's points. */
static MienKeyform
blend_keyforms(const MienEvaluator *evaluator, const MienRigObject *object, MienPoint *points)
{
  const MienRigData *data = evaluator->data;
  const MienRigBinding *binding = &g_array_index(data->bindings, MienRigBinding, object->binding);
  const Term *terms = evaluator->terms + binding->first_term;
  guint count = evaluator->term_counts[object->binding];
  const MienKeyform *lowest = keyform_at(evaluator, object->keyforms, terms[0].keyform);
  Sum sum = { { { 0 }, lowest->flips_x, lowest->flips_y }, points, object->point_count };
  float *order = &sum.form.values[MIEN_KEYED_ORDER];

  if (object->point_count > 0)
    memset(points, 0, object->point_count * sizeof *points);
  for (guint i = 0; i < count; i++)
    add_term(evaluator, object->keyforms, terms[i], &sum);

  if (evaluator->rig->generation == MIEN_CUBISM_3)
    *order = truncf(*order + ORDER_SLACK);
  else if (count <= 1 << MAX_PAIRWISE_AXES)
    *order = pairwise_order(evaluator, object, binding, count);
  else
    *order = truncf(*order + 0.5F);

  for (guint i = object->blend_shape; i != MIEN_RIG_NONE;) {
    const MienBlendShape *shape = &g_array_index(data->blend_shapes, MienBlendShape, i);

    add_blend_shape(evaluator, shape, &sum);
    i = shape->next;
  }
  if (object->blends_values)
    clamp_blended_values(sum.form.values);
  return sum.form;
}

/* Draw order. */

/* Cubism 2 does not draw a mesh that is fainter. */
#define FAINTEST_CUBISM_2_MESH 0.01F

/* qsort() may allocate. */
static void
merge_sort(guint64 *keys, guint64 *spare, guint count)
{
  guint half = count / 2;

  if (count < 2)
    return;
  merge_sort(keys, spare, half);
  merge_sort(keys + half, spare, count - half);
  if (keys[half - 1] <= keys[half])
    return;

  memcpy(spare, keys, half * sizeof *keys);
  for (guint left = 0, right = half, to = 0; left < half; to++)
    keys[to] = right < count && keys[right] < spare[left] ? keys[right++] : spare[left++];
}

static const MienOrderItem *
item_at(const MienEvaluator *evaluator, guint index)
{
  return &g_array_index(evaluator->data->items, MienOrderItem, index);
}

static void
sort_group(MienEvaluator *evaluator, const MienOrderGroup *group)
{
  for (guint i = group->items.first; i < group->items.first + group->items.count; i++) {
    const MienOrderItem *item = item_at(evaluator, i);
    const int *orders =
        item->group == MIEN_RIG_NONE ? evaluator->mesh_orders : evaluator->part_orders;
    gint64 clamped = MAX(MIN(orders[item->object], group->max_order), group->min_order);

    evaluator->sorted[i] = (guint64)(clamped - G_MININT) << 32 | i;
  }
  merge_sort(evaluator->sorted + group->items.first, evaluator->spare, group->items.count);
}

static void
add_step(MienEvaluator *evaluator, MienMeshStepKind kind, guint index)
{
  evaluator->steps[evaluator->step_count++] = (MienMeshStep){ kind, index };
}

static void
lay_out_mesh(MienEvaluator *evaluator, guint mesh, const MienTint *tint)
{
  gboolean is_too_faint =
      evaluator->rig->generation == MIEN_CUBISM_2 && tint->opacity < FAINTEST_CUBISM_2_MESH;

  evaluator->positions[mesh] = evaluator->next_position++;
  if (tint->is_active && !is_too_faint)
    add_step(evaluator, MIEN_MESH_STEP_DRAW, mesh);
}

static void
lay_out_group(MienEvaluator *evaluator, guint index)
{
  const MienOrderGroup *group = &evaluator->data->groups[index];

  sort_group(evaluator, group);
  for (guint i = 0; i < group->items.count; i++) {
    const MienOrderItem *item =
        item_at(evaluator, (guint32)evaluator->sorted[group->items.first + i]);

    if (item->group == MIEN_RIG_NONE) {
      lay_out_mesh(evaluator, item->object, &evaluator->mesh_tints[item->object]);
      continue;
    }

    guint layer = evaluator->data->parts[item->object].layer;
    gboolean shows_layer = layer != MIEN_RIG_NONE && evaluator->layer_tints[layer].is_active;
    if (layer != MIEN_RIG_NONE)
      evaluator->next_position++;
    if (shows_layer)
      add_step(evaluator, MIEN_MESH_STEP_BEGIN_LAYER, layer);
    lay_out_group(evaluator, item->group);
    if (shows_layer)
      add_step(evaluator, MIEN_MESH_STEP_END_LAYER, layer);
  }
}

/* The frame. */

static const MienTint no_tint = { TRUE, 1, { 1, 1, 1 }, { 0, 0, 0 } };

static void
allocate_grids(MienEvaluator *evaluator)
{
  const MienRigData *data = evaluator->data;
  gsize point_count = 0;
  MienPoint *grid;

  for (guint i = 0; i < data->deformer_count; i++)
    point_count += data->deformers[i].object.point_count;
  grid = evaluator->grids = g_new0(MienPoint, point_count + 1);
  for (guint i = 0; i < data->deformer_count; i++) {
    evaluator->deformations[i] = (MienDeformation){ .deformer = &data->deformers[i], .grid = grid };
    grid += data->deformers[i].object.point_count;
  }
}

MienEvaluator *
mien_evaluator_new(const MienRig *rig)
{
  MienEvaluator *evaluator = g_new(MienEvaluator, 1);

  *evaluator = (MienEvaluator){
    .rig = rig,
    .data = rig->data,
    .values = g_new0(double, rig->parameter_count),
    .alongs = g_new0(double, rig->data->axes->len),
    .terms = g_new0(Term, rig->data->term_count),
    .term_counts = g_new0(guint, rig->data->bindings->len),
    .parts = g_new0(PartState, rig->part_count),
    .deformations = g_new0(MienDeformation, rig->data->deformer_count),
    .vertices = g_new0(MienPoint, rig->meshes->vertex_count + 1),
    .deformer_tints = g_new0(MienTint, rig->data->deformer_count),
    .mesh_tints = g_new0(MienTint, rig->meshes->mesh_count),
    .layer_tints = g_new0(MienTint, rig->meshes->layer_count),
    .mesh_orders = g_new0(int, rig->meshes->mesh_count),
    .part_orders = g_new0(int, rig->part_count),
    .positions = g_new(int, rig->meshes->mesh_count),
    .sorted = g_new0(guint64, rig->data->items->len + 1),
    .spare = g_new0(guint64, rig->data->items->len + 1),
    .steps = g_new0(MienMeshStep, rig->meshes->mesh_count + 2 * rig->meshes->layer_count),
  };
  for (guint i = 0; i < rig->meshes->mesh_count; i++)
    evaluator->positions[i] = -1;
  allocate_grids(evaluator);
  return evaluator;
}

void
mien_evaluator_free(MienEvaluator *evaluator)
{
  g_free(evaluator->values);
  g_free(evaluator->alongs);
  g_free(evaluator->terms);
  g_free(evaluator->term_counts);
  g_free(evaluator->parts);
  g_free(evaluator->deformations);
  g_free(evaluator->grids);
  g_free(evaluator->vertices);
  g_free(evaluator->deformer_tints);
  g_free(evaluator->mesh_tints);
  g_free(evaluator->layer_tints);
  g_free(evaluator->mesh_orders);
  g_free(evaluator->part_orders);
  g_free(evaluator->positions);
  g_free(evaluator->sorted);
  g_free(evaluator->spare);
  g_free(evaluator->steps);
  g_free(evaluator);
}

static gboolean
is_active(const MienEvaluator *evaluator, const MienRigObject *object)
{
  return object->is_enabled && evaluator->term_counts[object->binding] > 0 &&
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
  const MienRigObject *layer = &evaluator->data->layers[index];

  evaluator->layer_tints[index] = (MienTint){ .is_active = FALSE };
  if (!owner->is_active)
    return;

  MienKeyform form = blend_keyforms(evaluator, layer, NULL);
  evaluator->layer_tints[index] = final_tint(tint_of(evaluator, layer, &form), owner->opacity);
  owner->opacity = 1;
}

static void
evaluate_part(MienEvaluator *evaluator, guint index, float opacity)
{
  const MienPartObject *part = &evaluator->data->parts[index];
  PartState *state = &evaluator->parts[index];

  state->is_active = is_active(evaluator, &part->object);
  state->opacity = (float)mien_clamp(opacity, 0, 1) * opacity_from_part(evaluator, &part->object);
  evaluator->part_orders[index] = G_MININT;
  if (state->is_active) {
    MienKeyform form = blend_keyforms(evaluator, &part->object, NULL);

    evaluator->part_orders[index] = order_of(&form);
  }
  if (part->layer != MIEN_RIG_NONE)
    evaluate_layer(evaluator, part->layer, state);
}

static void
evaluate_deformer(MienEvaluator *evaluator, guint index)
{
  const MienRigObject *object = &evaluator->data->deformers[index].object;
  MienDeformation *deformation = &evaluator->deformations[index];

  if (!is_active(evaluator, object)) {
    evaluator->deformer_tints[index].is_active = FALSE;
    return;
  }

  MienKeyform form = blend_keyforms(evaluator, object, deformation->grid);
  mien_deformation_resolve(deformation, &form, parent_of(evaluator, object));
  evaluator->deformer_tints[index] = tint_of(evaluator, object, &form);
}

static void
evaluate_mesh(MienEvaluator *evaluator, guint index)
{
  const MienRigObject *mesh = &evaluator->data->meshes[index];
  MienPoint *vertices = evaluator->vertices + evaluator->rig->meshes->meshes[index].first_vertex;
  const MienDeformation *parent = parent_of(evaluator, mesh);

  if (!is_active(evaluator, mesh)) {
    evaluator->mesh_tints[index] = (MienTint){ .is_active = FALSE };
    evaluator->mesh_orders[index] = G_MININT;
    return;
  }

  MienKeyform form = blend_keyforms(evaluator, mesh, vertices);
  if (parent)
    mien_deformation_apply(parent, vertices, mesh->point_count);
  evaluator->mesh_tints[index] =
      final_tint(tint_of(evaluator, mesh, &form), opacity_from_part(evaluator, mesh));
  evaluator->mesh_orders[index] = order_of(&form);
}

static void
pull_together(MienPoint *vertices, const MienGluePair *pair, float intensity)
{
  MienPoint a = vertices[pair->vertices[0]];
  MienPoint b = vertices[pair->vertices[1]];

  vertices[pair->vertices[0]] = mien_rig_lerp_point(a, b, pair->weights[0] * intensity);
  vertices[pair->vertices[1]] = mien_rig_lerp_point(b, a, pair->weights[1] * intensity);
}

static void
apply_glue(MienEvaluator *evaluator, const MienGlue *glue)
{
  const MienGluePair *pairs =
      &g_array_index(evaluator->data->glue_pairs, MienGluePair, glue->pairs.first);

  if (!is_active(evaluator, &glue->object) || !evaluator->mesh_tints[glue->meshes[0]].is_active ||
      !evaluator->mesh_tints[glue->meshes[1]].is_active)
    return;

  MienKeyform form = blend_keyforms(evaluator, &glue->object, NULL);
  for (guint i = 0; i < glue->pairs.count; i++)
    pull_together(evaluator->vertices, &pairs[i], form.values[MIEN_KEYED_OPACITY]);
}

MienMeshFrame
mien_evaluator_run(MienEvaluator *evaluator, const double *values, const float *part_opacities)
{
  const MienRigData *data = evaluator->data;
  MienMeshSet *set = evaluator->rig->meshes;

  set_values(evaluator, values);
  for (guint i = 0; i < evaluator->rig->part_count; i++)
    evaluate_part(evaluator, i, part_opacities ? part_opacities[i] : 1);
  for (guint i = 0; i < data->deformer_count; i++)
    evaluate_deformer(evaluator, data->deformer_order[i]);
  for (guint i = 0; i < set->mesh_count; i++)
    evaluate_mesh(evaluator, i);
  for (guint i = 0; i < data->glue_count; i++)
    apply_glue(evaluator, &data->glues[i]);
  for (guint i = 0; data->is_y_up && i < set->vertex_count; i++)
    evaluator->vertices[i].y = -evaluator->vertices[i].y;
  evaluator->step_count = 0;
  evaluator->next_position = 0;
  if (data->group_count > 0)
    lay_out_group(evaluator, 0);

  return (MienMeshFrame){
    .set = set,
    .vertices = evaluator->vertices,
    .mesh_tints = evaluator->mesh_tints,
    .layer_tints = evaluator->layer_tints,
    .steps = evaluator->steps,
    .step_count = evaluator->step_count,
  };
}

int
mien_evaluator_order(const MienEvaluator *evaluator, guint mesh)
{
  if (evaluator->rig->generation == MIEN_CUBISM_2)
    return evaluator->mesh_orders[mesh];
  return evaluator->positions[mesh];
}

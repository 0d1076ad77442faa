#include "bodies/live2d/keyforms.h"

#include <string.h>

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
} Place;

struct MienKeyformMixer {
  const MienRig *rig;
  const MienRigWorks *works;
  double *values;
  double *alongs;     /* of each axis */
  Term *terms;        /* neighbors differ in the first axis that is between keys */
  guint *term_counts; /* of each binding; 0 if it is out of range */
};

MienKeyformMixer *
mien_keyform_mixer_new(const MienRig *rig)
{
  MienKeyformMixer *mixer = g_new(MienKeyformMixer, 1);

  *mixer = (MienKeyformMixer){
    .rig = rig,
    .works = rig->works,
    .values = g_new0(double, rig->parameter_count),
    .alongs = g_new0(double, rig->works->axes->len),
    .terms = g_new0(Term, rig->works->term_count),
    .term_counts = g_new0(guint, rig->works->bindings->len),
  };
  return mixer;
}

void
mien_keyform_mixer_free(MienKeyformMixer *mixer)
{
  g_free(mixer->values);
  g_free(mixer->alongs);
  g_free(mixer->terms);
  g_free(mixer->term_counts);
  g_free(mixer);
}

static Place
place_before(const float *keys, guint key, double value)
{
  return (Place){ key - 1, (value - keys[key - 1]) / ((double)keys[key] - keys[key - 1]) };
}

static gboolean
find_place(const MienKeyformMixer *mixer, const MienRigAxis *axis, Place *place)
{
  const float *keys = mien_rig_numbers(mixer->works, axis->keys.first);
  double value = axis->parameter == MIEN_RIG_NONE ? 0 : mixer->values[axis->parameter];

  for (guint i = 0; i < axis->keys.count; i++) {
    if (value - keys[i] >= axis->snap)
      continue;
    if (keys[i] - value <= axis->snap)
      *place = (Place){ i, 0 };
    else if (i > 0)
      *place = place_before(keys, i, value);
    else
      return FALSE;
    return TRUE;
  }
  return FALSE;
}

/* For blend shapes and their limits, which hold their ends and do not snap. */
static Place
find_held_place(const MienKeyformMixer *mixer, const MienRigAxis *axis)
{
  const float *keys = mien_rig_numbers(mixer->works, axis->keys.first);
  double value = mixer->values[axis->parameter];

  if (value <= keys[0])
    return (Place){ 0, 0 };
  for (guint i = 1; i < axis->keys.count; i++) {
    if (value < keys[i])
      return place_before(keys, i, value);
  }
  return (Place){ axis->keys.count - 1, 0 };
}

static guint
list_terms(MienKeyformMixer *mixer, const MienRigBinding *binding)
{
  Term *terms = mixer->terms + binding->first_term;
  guint count = 1;
  guint stride = 1;

  terms[0] = (Term){ 0, 1 };
  for (guint a = binding->axes.first; a < binding->axes.first + binding->axes.count; a++) {
    const MienRigAxis *axis = &g_array_index(mixer->works->axes, MienRigAxis, a);
    Place place;

    if (!find_place(mixer, axis, &place))
      return 0;
    mixer->alongs[a] = place.along;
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

void
mien_keyform_mixer_set_values(MienKeyformMixer *mixer, const double *values)
{
  GArray *bindings = mixer->works->bindings;

  for (guint i = 0; i < mixer->rig->parameter_count; i++)
    mixer->values[i] = mien_rig_parameter_fit(&mixer->rig->parameters[i], values[i]);
  for (guint i = 0; i < bindings->len; i++)
    mixer->term_counts[i] = list_terms(mixer, &g_array_index(bindings, MienRigBinding, i));
}

gboolean
mien_keyform_mixer_reaches(const MienKeyformMixer *mixer, const MienRigObject *object)
{
  return mixer->term_counts[object->binding] > 0;
}

static const MienKeyform *
keyform_at(const MienKeyformMixer *mixer, MienKeyforms keyforms, guint number)
{
  return &g_array_index(mixer->works->keyforms, MienKeyform, keyforms.first + number);
}

/* What has been mixed so far. */
typedef struct {
  MienKeyform form;
  MienPoint *points;
  guint point_count;
} Sum;

static void
add_term(const MienKeyformMixer *mixer, MienKeyforms keyforms, Term term, Sum *sum)
{
  const float *values = keyform_at(mixer, keyforms, term.keyform)->values;
  const float *restrict coordinates = mien_rig_numbers(
      mixer->works, keyforms.first_coordinate + 2 * term.keyform * sum->point_count);
  MienPoint *restrict points = sum->points;

  for (guint i = 0; i < MIEN_KEYED_COUNT; i++)
    sum->form.values[i] += term.weight * values[i];
  for (gsize i = 0; i < sum->point_count; i++) {
    points[i].x += term.weight * coordinates[2 * i];
    points[i].y += term.weight * coordinates[2 * i + 1];
  }
}

static double
limit_factor(const MienKeyformMixer *mixer, MienRigRange limits)
{
  double factor = 1;

  for (guint i = 0; i < limits.count; i++) {
    const MienRigAxis *limit = &g_array_index(mixer->works->axes, MienRigAxis, limits.first + i);
    const float *weights = mien_rig_numbers(mixer->works, limit->keys.first + limit->keys.count);
    Place place = find_held_place(mixer, limit);
    double weight = weights[place.key];

    if (place.along != 0)
      weight = mien_lerp(weight, weights[place.key + 1], place.along);
    factor = MIN(factor, weight);
  }
  return factor;
}

static void
add_blend_shape(const MienKeyformMixer *mixer, const MienBlendShape *shape, Sum *sum)
{
  Place place = find_held_place(mixer, &shape->axis);
  double factor = limit_factor(mixer, shape->limits);
  Term terms[] = { { place.key, (float)(factor * (1 - place.along)) },
                   { place.key + 1, (float)(factor * place.along) } };

  for (guint i = 0; i < (place.along == 0 ? 1U : 2U); i++) {
    if (terms[i].keyform != shape->neutral_key && terms[i].weight != 0)
      add_term(mixer, shape->differences, terms[i], sum);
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
pairwise_order(const MienKeyformMixer *mixer, const MienRigObject *object,
               const MienRigBinding *binding, guint count)
{
  double orders[1 << MAX_PAIRWISE_AXES] = { 0 };

  for (guint i = 0; i < count; i++) {
    guint number = mixer->terms[binding->first_term + i].keyform;

    orders[i] = keyform_at(mixer, object->keyforms, number)->values[MIEN_KEYED_ORDER];
  }
  for (guint a = 0; a < binding->axes.count; a++) {
    double along = mixer->alongs[binding->axes.first + a];

    if (along == 0)
      continue;
    count /= 2;
    for (gsize i = 0; i < count; i++)
      orders[i] = trunc(mien_lerp(orders[2 * i], orders[2 * i + 1], along));
  }
  return (float)orders[0];
}

MienKeyform
mien_keyform_mixer_mix(const MienKeyformMixer *mixer, const MienRigObject *object,
                       MienPoint *points)
{
  const MienRigWorks *works = mixer->works;
  const MienRigBinding *binding = &g_array_index(works->bindings, MienRigBinding, object->binding);
  const Term *terms = mixer->terms + binding->first_term;
  guint count = mixer->term_counts[object->binding];
  const MienKeyform *lowest = keyform_at(mixer, object->keyforms, terms[0].keyform);
  Sum sum = { { { 0 }, lowest->flips_x, lowest->flips_y }, points, object->point_count };
  float *order = &sum.form.values[MIEN_KEYED_ORDER];

  if (object->point_count > 0)
    memset(points, 0, object->point_count * sizeof *points);
  for (guint i = 0; i < count; i++)
    add_term(mixer, object->keyforms, terms[i], &sum);

  if (mixer->rig->generation == MIEN_CUBISM_3)
    *order = truncf(*order + ORDER_SLACK);
  else if (count <= 1 << MAX_PAIRWISE_AXES)
    *order = pairwise_order(mixer, object, binding, count);
  else
    *order = truncf(*order + 0.5F);

  for (guint i = object->blend_shape; i != MIEN_RIG_NONE;) {
    const MienBlendShape *shape = &g_array_index(works->blend_shapes, MienBlendShape, i);

    add_blend_shape(mixer, shape, &sum);
    i = shape->next;
  }
  if (object->blends_values)
    clamp_blended_values(sum.form.values);
  return sum.form;
}

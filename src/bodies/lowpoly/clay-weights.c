/* Gives each vertex to its part's bone, and shares it with the next bone near a joint. */
#include "base/limit.h"
#include "bodies/lowpoly/clay.h"

/* How far from a joint the sharing reaches, in lengths of the bone. */
#define BLEND_REACH 0.25
#define LEAST_WEIGHT 0.001

typedef struct {
  double of_bone[MIEN_MAX_SPEC_BONES];
  guint8 bones[MIEN_MAX_SPEC_BONES]; /* those that have any */
  guint count;
} Shares;

static MienVector
span_of(const MienBone *bone)
{
  return mien_vector_subtract(bone->tail, bone->head);
}

/* The child that carries on straightest from a bone's tail. At an even fork there is none. */
static int
find_heir(const GArray *bones, int index)
{
  const MienBone *bone = &g_array_index(bones, MienBone, index);
  double reach = BLEND_REACH * mien_vector_length(span_of(bone));
  double best = -2;
  int heir = MIEN_NO_BONE;

  for (int i = index + 1; i < (int)bones->len; i++) {
    const MienBone *child = &g_array_index(bones, MienBone, i);

    if (child->parent != index || mien_vector_distance(child->head, bone->tail) > reach)
      continue;

    double straightness =
        mien_vector_dot(mien_vector_unit(span_of(bone)), mien_vector_unit(span_of(child)));
    if (straightness > best - 1e-6)
      heir = straightness > best + 1e-6 ? i : MIEN_NO_BONE;
    best = MAX(best, straightness);
  }
  return heir;
}

static void
add_share(Shares *shares, int bone, double share)
{
  if (share <= 0)
    return;
  if (shares->of_bone[bone] == 0)
    shares->bones[shares->count++] = (guint8)bone;
  shares->of_bone[bone] += share;
}

/* A half at the joint and beyond it. */
static double
neighbor_share(int neighbor, double distance)
{
  return neighbor == MIEN_NO_BONE ? 0 : 0.5 * CLAMP(1 - distance / BLEND_REACH, 0, 1);
}

static void
add_point(Shares *shares, const MienClay *clay, const MienRingPoint *point, const int *heirs)
{
  const MienRingStack *stack = mien_clay_stack(clay, point->stack);
  const MienBone *bone = &g_array_index(clay->sculpture->bones, MienBone, stack->bone);
  int parent = stack->form->is_rigid ? MIEN_NO_BONE : bone->parent;
  int heir = stack->form->is_rigid ? MIEN_NO_BONE : heirs[stack->bone];
  MienVector span = span_of(bone);
  double along = mien_vector_dot(mien_vector_subtract(point->position, bone->head), span) /
                 mien_vector_dot(span, span);
  double to_parent = neighbor_share(parent, along);
  double to_heir = neighbor_share(heir, 1 - along);

  add_share(shares, (int)stack->bone, 1 - to_parent - to_heir);
  add_share(shares, parent, to_parent);
  add_share(shares, heir, to_heir);
}

static double
take_largest(Shares *shares, guint8 *bone)
{
  *bone = shares->bones[0];
  for (guint i = 1; i < shares->count; i++) {
    if (shares->of_bone[shares->bones[i]] > shares->of_bone[*bone])
      *bone = shares->bones[i];
  }

  double share = shares->of_bone[*bone];
  shares->of_bone[*bone] = 0;
  return share;
}

/* Leaves the shares empty. */
static void
settle(Shares *shares, MienSkinVertex *vertex)
{
  double kept[MIEN_MOST_INFLUENCES];
  double total = 0;
  double rest = 1;

  for (guint i = 0; i < MIEN_MOST_INFLUENCES; i++) {
    kept[i] = take_largest(shares, &vertex->bones[i]);
    if (kept[i] < LEAST_WEIGHT * total) {
      kept[i] = 0;
      vertex->bones[i] = 0;
    }
    total += kept[i];
  }
  for (guint i = 1; i < MIEN_MOST_INFLUENCES; i++) {
    vertex->weights[i] = (float)(kept[i] / total);
    rest -= vertex->weights[i];
  }
  vertex->weights[0] = (float)rest;
  while (shares->count > 0)
    shares->of_bone[shares->bones[--shares->count]] = 0;
}

void
mien_clay_weigh(MienClay *clay)
{
  GArray *vertices = clay->sculpture->vertices;
  /* The points of each vertex, as lists of indices plus one. */
  g_autofree guint *first = g_new0(guint, vertices->len);
  g_autofree guint *next = g_new0(guint, clay->points->len);
  int heirs[MIEN_MAX_SPEC_BONES] = { 0 };
  Shares shares = { 0 };

  for (int i = 0; i < (int)clay->sculpture->bones->len; i++)
    heirs[i] = find_heir(clay->sculpture->bones, i);
  for (guint i = clay->points->len; i-- > 0;) {
    guint vertex = g_array_index(clay->points, MienRingPoint, i).vertex;

    next[i] = first[vertex];
    first[vertex] = i + 1;
  }
  for (guint i = 0; i < vertices->len; i++) {
    for (guint number = first[i]; number; number = next[number - 1])
      add_point(&shares, clay, &g_array_index(clay->points, MienRingPoint, number - 1), heirs);
    settle(&shares, &g_array_index(vertices, MienSkinVertex, i));
  }
}

#include "bodies/lowpoly/anatomy.h"

#include <string.h>

#define WORDS(...) ((const char *const[]){ __VA_ARGS__, NULL })
/* As a fraction of the longest side. A bone whose tip is farther from the center is a limb. */
#define OFF_CENTRE 0.05
/* As a fraction of the height. A bone that reaches lower may be standing on the ground. */
#define GROUND 0.22
/* As a fraction of the skull's height: how far a loose head sinks in, so that it can nod. */
#define NECK_OVERLAP 0.06

typedef struct {
  const MienRenderMesh *mesh;
  MienAnatomy *anatomy;
  MienBounds *tube_bounds;
} Analysis;

/* A word must start the name or one of its parts, so that "gear" does not match "ear". */
static gboolean
has_word(const char *name, const char *const *words)
{
  for (const char *at = name; at && *at; at++) {
    if (at > name && g_ascii_isalpha(at[-1]) && !(g_ascii_isupper(*at) && g_ascii_islower(at[-1])))
      continue;
    for (const char *const *word = words; *word; word++) {
      if (g_ascii_strncasecmp(at, *word, strlen(*word)) == 0)
        return TRUE;
    }
  }
  return FALSE;
}

static const MienTube *
tube_at(const Analysis *analysis, guint tube)
{
  return &g_array_index(analysis->mesh->source->tubes, MienTube, tube);
}

static gboolean
is_named(const Analysis *analysis, guint bone, const char *const *words)
{
  return has_word(g_array_index(analysis->mesh->source->bones, MienBone, bone).name, words);
}

static gboolean
descends_from(const MienAnatomy *anatomy, guint bone, guint ancestor)
{
  int at = (int)bone;

  while (at > (int)ancestor)
    at = anatomy->limbs[at].parent;
  return at == (int)ancestor;
}

static MienBounds *
measure_tubes(const MienRenderMesh *mesh)
{
  guint count = MAX(mesh->source->tubes->len, 1);
  MienBounds *bounds = g_new(MienBounds, count);

  for (guint i = 0; i < count; i++)
    bounds[i] = MIEN_BOUNDS_EMPTY;
  for (const MienFacet *facet = mesh->facets; facet < mesh->facets + mesh->facet_count; facet++) {
    for (int i = 0; i < 3; i++)
      mien_bounds_add(&bounds[facet->tube], mesh->vertices[facet->corners[i]].position);
  }
  return bounds;
}

/* Names count most. Without them, the highest or most forward central part wins. */
static double
skull_score(const Analysis *analysis, guint index)
{
  const char *const *words = WORDS("head", "skull", "cephal", "cranium");
  const MienTube *tube = tube_at(analysis, index);
  MienVector size = mien_bounds_size(analysis->tube_bounds[index]);
  MienVector centre = mien_bounds_centre(analysis->tube_bounds[index]);
  double width = fmin(size.x, size.y);
  int names = 2 * has_word(tube->name, words) + is_named(analysis, tube->bone, words);

  if (!(width >= 0))
    return -HUGE_VAL;
  if (names > 0)
    return 10 * names + width;
  return centre.y + 2 * analysis->anatomy->length * centre.z - 2 * fabs(centre.x) + width;
}

static void
set_skull(const Analysis *analysis, guint tube)
{
  analysis->anatomy->skull = tube;
  analysis->anatomy->skull_bounds = analysis->tube_bounds[tube];
  analysis->anatomy->head = tube_at(analysis, tube)->bone;
}

/* A head can be hidden inside another part, such as a tall robe. That part then gets the face. */
static void
prefer_covering_tube(const Analysis *analysis)
{
  const MienAnatomy *anatomy = analysis->anatomy;
  MienVector centre = mien_bounds_centre(anatomy->skull_bounds);
  double aside = mien_bounds_size(anatomy->skull_bounds).x / 4;
  int cover = mien_render_mesh_raycast(analysis->mesh, -1, centre.x - aside, centre.y).tube;

  if (cover >= 0 &&
      cover == mien_render_mesh_raycast(analysis->mesh, -1, centre.x + aside, centre.y).tube &&
      !descends_from(anatomy, tube_at(analysis, (guint)cover)->bone, anatomy->head))
    set_skull(analysis, (guint)cover);
}

static void
find_skull(const Analysis *analysis)
{
  double best = -HUGE_VAL;

  analysis->anatomy->skull_bounds = analysis->mesh->bounds;
  for (guint i = 0; i < analysis->mesh->source->tubes->len; i++) {
    double score = skull_score(analysis, i);

    if (score > best) {
      best = score;
      set_skull(analysis, i);
    }
  }
  prefer_covering_tube(analysis);
}

/* If the body descends from the head, as a serpent's may, only bones named as head parts stay
 * attached to it. */
static void
find_head(const Analysis *analysis)
{
  const char *const *words =
      WORDS("ear", "eye", "jaw", "horn", "fang", "snout", "beak", "tongue", "antenna", "hair",
            "hat", "hood", "crest", "mandible", "palp", "pedipalp", "chelicera");
  MienAnatomy *anatomy = analysis->anatomy;
  MienLimb *head = &anatomy->limbs[anatomy->head];
  guint descendants = 0;

  for (guint i = anatomy->head + 1; i < anatomy->limb_count; i++)
    descendants += descends_from(anatomy, i, anatomy->head) && !is_named(analysis, i, words);

  gboolean carries_body = 2 * descendants >= anatomy->limb_count;
  head->role = MIEN_ROLE_HEAD;
  head->is_head = TRUE;
  if (carries_body)
    head->pivot = mien_bounds_centre(anatomy->skull_bounds);
  for (guint i = anatomy->head + 1; i < anatomy->limb_count; i++) {
    MienLimb *limb = &anatomy->limbs[i];

    if (carries_body && limb->parent == (int)anatomy->head && !is_named(analysis, i, words))
      limb->parent = head->parent;
    limb->is_head = limb->parent >= 0 && anatomy->limbs[limb->parent].is_head;
  }
}

static void
measure_head(const Analysis *analysis)
{
  MienAnatomy *anatomy = analysis->anatomy;

  anatomy->head_bounds = anatomy->skull_bounds;
  for (guint i = 0; i < analysis->mesh->source->tubes->len; i++) {
    MienBounds bounds = analysis->tube_bounds[i];

    if (anatomy->limbs[tube_at(analysis, i)->bone].is_head && bounds.low.x <= bounds.high.x) {
      mien_bounds_add(&anatomy->head_bounds, bounds.low);
      mien_bounds_add(&anatomy->head_bounds, bounds.high);
    }
  }
}

/* Many specs have a neck bone with no part on it, which leaves the head in the air. */
static void
measure_neck_gap(const Analysis *analysis)
{
  MienAnatomy *anatomy = analysis->anatomy;
  MienVector centre = mien_bounds_centre(anatomy->skull_bounds);
  double height = mien_bounds_size(anatomy->skull_bounds).y;
  double gap = HUGE_VAL;

  for (guint i = 0; i < analysis->mesh->source->tubes->len; i++) {
    MienBounds part = analysis->tube_bounds[i];

    if (!anatomy->limbs[tube_at(analysis, i)->bone].is_head && part.low.x <= centre.x &&
        part.high.x >= centre.x && part.low.z <= anatomy->head_bounds.high.z &&
        part.high.z >= anatomy->head_bounds.low.z)
      gap = fmin(gap, anatomy->head_bounds.low.y - part.high.y);
  }
  if (gap > NECK_OVERLAP * height && gap < height)
    anatomy->neck_gap = gap + NECK_OVERLAP * height;
}

static gboolean
is_arm_named(const Analysis *analysis, guint bone)
{
  return is_named(analysis, bone, WORDS("arm", "upperarm", "forearm", "hand", "finger", "thumb"));
}

static gboolean
stands(const Analysis *analysis, guint bone)
{
  const MienAnatomy *anatomy = analysis->anatomy;

  for (guint i = bone; i < anatomy->limb_count; i++) {
    const MienLimb *limb = &anatomy->limbs[i];

    if (fmin(limb->pivot.y, limb->tip.y) < GROUND * analysis->mesh->bounds.high.y &&
        !limb->is_head && !is_arm_named(analysis, i) && descends_from(anatomy, i, bone))
      return TRUE;
  }
  return FALSE;
}

static void
find_spine(const Analysis *analysis)
{
  MienAnatomy *anatomy = analysis->anatomy;

  for (int bone = anatomy->limbs[anatomy->head].parent; bone >= 0 && !stands(analysis, (guint)bone);
       bone = anatomy->limbs[bone].parent) {
    anatomy->limbs[bone].role = MIEN_ROLE_SPINE;
    anatomy->spine_count++;
  }
}

static gboolean
is_free(const MienAnatomy *anatomy, guint bone)
{
  return anatomy->limbs[bone].role == MIEN_ROLE_NONE && !anatomy->limbs[bone].is_head &&
         !descends_from(anatomy, anatomy->head, bone);
}

static void
find_tails(const Analysis *analysis)
{
  MienAnatomy *anatomy = analysis->anatomy;

  for (guint i = 0; i < anatomy->limb_count; i++) {
    MienLimb *limb = &anatomy->limbs[i];
    const MienLimb *parent = limb->parent >= 0 ? &anatomy->limbs[limb->parent] : NULL;

    if (!is_free(anatomy, i) ||
        !is_named(analysis, i, WORDS("tail", "segment", "abdomen", "tentacle")))
      continue;
    limb->role = MIEN_ROLE_TAIL;
    limb->rank = parent && parent->role == MIEN_ROLE_TAIL ? parent->rank + 1 : 0;
    anatomy->tail_count = MAX(anatomy->tail_count, limb->rank + 1);
  }
}

static gboolean
is_sideways(const Analysis *analysis, guint bone)
{
  const MienAnatomy *anatomy = analysis->anatomy;

  return is_free(anatomy, bone) &&
         fabs(anatomy->limbs[bone].tip.x - mien_bounds_centre(anatomy->skull_bounds).x) >
             OFF_CENTRE &&
         !is_named(analysis, bone,
                   WORDS("shoulder", "clavicle", "collar", "hip", "pauldron", "cape"));
}

static int
first_child(const MienAnatomy *anatomy, int bone)
{
  for (int i = bone + 1; bone >= 0 && i < (int)anatomy->limb_count; i++) {
    if (anatomy->limbs[i].parent == bone)
      return i;
  }
  return -1;
}

/* If a limb is one bone, its parts may bend away from it, so its tip becomes their farthest
 * point. */
static void
follow_parts(const Analysis *analysis, guint bone)
{
  const MienRenderMesh *mesh = analysis->mesh;
  MienLimb *limb = &analysis->anatomy->limbs[bone];
  double farthest = 0;

  if (first_child(analysis->anatomy, (int)bone) >= 0)
    return;
  for (const MienFacet *facet = mesh->facets; facet < mesh->facets + mesh->facet_count; facet++) {
    MienVector point = mesh->vertices[facet->corners[0]].position;

    if (tube_at(analysis, facet->tube)->bone == bone &&
        mien_vector_distance(point, limb->pivot) > farthest) {
      farthest = mien_vector_distance(point, limb->pivot);
      limb->tip = point;
    }
  }
}

/* A leg counts as an arm only if there are other legs to stand on. */
static double
arm_score(const Analysis *analysis, guint bone, guint limb_count)
{
  const MienLimb *limb = &analysis->anatomy->limbs[bone];

  if (is_arm_named(analysis, bone))
    return 20 + limb->pivot.y;
  if (is_named(analysis, bone, WORDS("wing", "claw", "flipper")))
    return 10 + limb->pivot.y;
  if (limb_count < 4 && stands(analysis, bone))
    return -HUGE_VAL;
  /* What is forward and to the side stands out in a three-quarter view. */
  return limb->pivot.y + limb->pivot.z + limb->tip.z +
         1.3 * (fabs(limb->pivot.x) + fabs(limb->tip.x));
}

static MienArm
arm_from(const Analysis *analysis, guint upper)
{
  int lower = first_child(analysis->anatomy, (int)upper);

  return (MienArm){ (int)upper, lower, first_child(analysis->anatomy, lower),
                    is_arm_named(analysis, upper) };
}

/* Files disagree on which side `_L` is, so sides are told by position. */
static void
find_limbs(const Analysis *analysis)
{
  MienAnatomy *anatomy = analysis->anatomy;
  double best[2] = { -HUGE_VAL, -HUGE_VAL };
  g_autofree guint *starts = g_new(guint, anatomy->limb_count);
  guint count = 0;

  for (guint i = 0; i < anatomy->limb_count; i++) {
    int parent = anatomy->limbs[i].parent;

    if (is_sideways(analysis, i) && (parent < 0 || !is_sideways(analysis, (guint)parent)))
      starts[count++] = i;
  }
  for (guint i = 0; i < count; i++)
    follow_parts(analysis, starts[i]);
  for (guint i = 0; i < count; i++) {
    MienLimb *limb = &anatomy->limbs[starts[i]];
    int side = limb->tip.x > mien_bounds_centre(anatomy->skull_bounds).x;
    double score = arm_score(analysis, starts[i], count);

    if (score > best[side]) {
      best[side] = score;
      anatomy->arms[side] = arm_from(analysis, starts[i]);
    }
    if (count >= 6 && stands(analysis, starts[i])) {
      limb->role = MIEN_ROLE_LEG;
      limb->rank = i;
    }
  }
}

/* The face follows the head's bone alone, and would slide over a skull that bent with the neck. */
static void
stiffen_head(const Analysis *analysis, MienRenderMesh *mesh)
{
  for (const MienFacet *facet = mesh->facets; facet < mesh->facets + mesh->facet_count; facet++) {
    guint bone = tube_at(analysis, facet->tube)->bone;

    for (int i = 0; i < 3 && analysis->anatomy->limbs[bone].is_head; i++) {
      MienSkinVertex *vertex = &mesh->vertices[facet->corners[i]];

      *vertex = (MienSkinVertex){ vertex->position, .bones = { (guint8)bone }, .weights = { 1 } };
    }
  }
}

MienAnatomy *
mien_anatomy_new(MienRenderMesh *mesh)
{
  const GArray *bones = mesh->source->bones;
  MienAnatomy *anatomy = g_new0(MienAnatomy, 1);
  g_autofree MienBounds *tube_bounds = measure_tubes(mesh);
  const Analysis analysis = { mesh, anatomy, tube_bounds };
  MienVector size = mien_bounds_size(mesh->bounds);

  anatomy->limb_count = bones->len;
  anatomy->limbs = g_new0(MienLimb, bones->len);
  for (guint i = 0; i < bones->len; i++) {
    const MienBone *bone = &g_array_index(bones, MienBone, i);

    anatomy->limbs[i] = (MienLimb){ .parent = bone->parent,
                                    .pivot = mien_axes_place(&mesh->from_source, bone->head),
                                    .tip = mien_axes_place(&mesh->from_source, bone->tail) };
  }
  anatomy->arms[0] = anatomy->arms[1] = (MienArm){ .upper = -1, .lower = -1, .hand = -1 };
  anatomy->length = mien_smoothstep(0.5, 1.1, size.z / fmax(fmax(size.x, size.y), 1e-9));
  find_skull(&analysis);
  find_head(&analysis);
  stiffen_head(&analysis, mesh);
  measure_head(&analysis);
  measure_neck_gap(&analysis);
  find_spine(&analysis);
  find_tails(&analysis);
  find_limbs(&analysis);
  return anatomy;
}

void
mien_anatomy_free(MienAnatomy *anatomy)
{
  g_free(anatomy->limbs);
  g_free(anatomy);
}

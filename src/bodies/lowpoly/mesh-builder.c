/* Builds the mesh of a parsed spec: rings, welding, skin weights, holes, UVs and triangles. */
#include "base/limit.h"
#include "bodies/lowpoly/spec-parser.h"

/* A vertex of a ring, before welding. */
typedef struct {
  MienVector position;
  guint stack;
  guint vertex; /* of the skinned mesh, once it is welded */
} RingPoint;

/* A rectangle of the texture. Its size is in metres until it is packed. */
typedef struct {
  double left, top, width, height;
} Island;

/* The rings of one tube. Their points are consecutive. */
typedef struct {
  const MienPart *part;
  const MienTubeShape *shape;
  guint instance, bone;
  guint first_point, ring_count;
  gboolean needs_lid[2];
  gboolean is_reversed; /* its quads would face inward in the order of its points */
  Island wall, ends[2];
} RingStack;

typedef struct {
  MienSkinnedMesh *mesh;
  GArray *points; /* of RingPoint */
  GArray *stacks; /* of RingStack */
  guint polygon;  /* the number of the quad or cap that is being added */
} Builder;

static RingStack *
stack_at(const Builder *builder, guint index)
{
  return &g_array_index(builder->stacks, RingStack, index);
}

/* `side` wraps around. */
static RingPoint *
point_at(const Builder *builder, const RingStack *stack, guint ring, guint side)
{
  guint sides = stack->shape->sides;

  return &g_array_index(builder->points, RingPoint,
                        stack->first_point + ring * sides + side % sides);
}

/* The ring at the start, for 0, or at the end, for 1. */
static guint
end_ring(const RingStack *stack, guint end)
{
  return end * (stack->ring_count - 1);
}

/* Rings: a tube's base, and one more after each step. */

/* In this format the base is a thin slab: its bottom is the first ring, and steps start from its
 * top. */
#define HALF_SLAB 0.0005
#define LEAST_BULGE 0.0001
#define LEAST_TILT 0.001

typedef struct {
  MienVector *points;
  guint count;
} Ring;

/* Turns about X, then Y, then Z. */
static MienAxes
euler_rotation(MienVector degrees, MienVector origin)
{
  MienVector angle = mien_vector_scale(degrees, G_PI / 180);
  MienVector s = { sin(angle.x), sin(angle.y), sin(angle.z) };
  MienVector c = { cos(angle.x), cos(angle.y), cos(angle.z) };

  return (MienAxes){
    origin,
    { c.z * c.y, s.z * c.y, -s.y },
    { c.z * s.y * s.x - s.z * c.x, s.z * s.y * s.x + c.z * c.x, c.y * s.x },
    { c.z * s.y * c.x + s.z * s.x, s.z * s.y * c.x - c.z * s.x, c.y * c.x },
  };
}

static MienVector
box_center(Ring ring)
{
  MienBounds bounds = MIEN_BOUNDS_EMPTY;

  for (guint i = 0; i < ring.count; i++)
    mien_bounds_add(&bounds, ring.points[i]);
  return mien_bounds_centre(bounds);
}

static MienVector
mean(Ring ring)
{
  MienVector sum = { 0 };

  for (guint i = 0; i < ring.count; i++)
    sum = mien_vector_add(sum, ring.points[i]);
  return mien_vector_scale(sum, 1.0 / ring.count);
}

static void
shift(Ring ring, MienVector by)
{
  for (guint i = 0; i < ring.count; i++)
    ring.points[i] = mien_vector_add(ring.points[i], by);
}

/* Transforms about `axes.origin`. */
static void
transform(Ring ring, MienAxes axes)
{
  for (guint i = 0; i < ring.count; i++)
    ring.points[i] = mien_axes_place(&axes, mien_vector_subtract(ring.points[i], axes.origin));
}

static double
zero_if_below(double value, double least)
{
  return fabs(value) > least ? value : 0;
}

static void
bulge(Ring ring, MienVector center, double sides, double front)
{
  for (guint i = 0; i < ring.count; i++) {
    MienVector out = mien_vector_unit(mien_vector_subtract(ring.points[i], center));
    double distance = MAX(0, front * out.y) + sides * fabs(out.x);

    ring.points[i] = mien_vector_add(ring.points[i], mien_vector_scale(out, distance));
  }
}

static void
apply_step(Ring ring, const MienStep *step)
{
  MienVector tilt = { zero_if_below(step->tilt_x, LEAST_TILT),
                      zero_if_below(step->tilt_y, LEAST_TILT), 0 };

  shift(ring, (MienVector){ 0, 0, step->extrude });
  transform(ring, (MienAxes){ box_center(ring), .x.x = step->scale.x, .y.y = step->scale.y,
                              .z.z = step->scale.z });
  shift(ring, step->translate);
  transform(ring, euler_rotation((MienVector){ 0, 0, -step->rotate }, box_center(ring)));

  MienVector center = mean(ring);
  bulge(ring, center, zero_if_below(step->bulge_sides, LEAST_BULGE),
        zero_if_below(step->bulge_front, LEAST_BULGE));
  transform(ring, euler_rotation(tilt, center));
}

static void
add_ring(Builder *builder, Ring ring, const MienAxes *placement, const MienAxes *bone)
{
  for (guint i = 0; i < ring.count; i++) {
    RingPoint point = { mien_axes_place(bone, mien_axes_place(placement, ring.points[i])),
                        .stack = builder->stacks->len };

    g_array_append_val(builder->points, point);
  }
}

static double
triple_product(MienVector origin, const RingPoint *a, const RingPoint *b, const RingPoint *c)
{
  return mien_vector_dot(mien_vector_subtract(a->position, origin),
                         mien_vector_cross(mien_vector_subtract(b->position, origin),
                                           mien_vector_subtract(c->position, origin)));
}

/* Six times the volume of the closed tube. A mirror, or a negative extrusion or scale, makes it
 * negative. */
static double
signed_volume(const Builder *builder, const RingStack *stack)
{
  MienVector origin = point_at(builder, stack, 0, 0)->position;
  guint last = stack->ring_count - 1;
  double volume = 0;

  for (guint i = 0; i < stack->shape->sides; i++) {
    for (guint k = 0; k < last; k++) {
      const RingPoint *start = point_at(builder, stack, k, i);
      const RingPoint *across = point_at(builder, stack, k + 1, i + 1);

      volume += triple_product(origin, start, point_at(builder, stack, k, i + 1), across) +
                triple_product(origin, start, across, point_at(builder, stack, k + 1, i));
    }
    volume +=
        triple_product(origin, point_at(builder, stack, last, 0), point_at(builder, stack, last, i),
                       point_at(builder, stack, last, i + 1));
  }
  return volume;
}

/* Adds a tube's points. Returns NULL, or else the step that took them out of range. */
static const MienStep *
add_rings(Builder *builder, RingStack stack)
{
  const MienTubeShape *shape = stack.shape;
  const MienTubePlacement *placed =
      &g_array_index(shape->placements, MienTubePlacement, stack.instance);
  MienAxes placement = euler_rotation(placed->rotation, placed->offset);
  MienAxes bone = mien_bone_axes(&g_array_index(builder->mesh->bones, MienBone, stack.bone));
  g_autofree MienVector *points = g_new0(MienVector, shape->sides);
  Ring ring = { points, shape->sides };

  if (stack.part->is_mirror)
    bone.x = mien_vector_scale(bone.x, -1);
  for (guint i = 0; i < ring.count; i++) {
    double angle = 2 * G_PI * i / ring.count;

    points[i] = (MienVector){ shape->radius * sin(angle), shape->radius * cos(angle), -HALF_SLAB };
  }
  stack.first_point = builder->points->len;
  stack.ring_count = shape->steps->len + 1;
  add_ring(builder, ring, &placement, &bone);
  shift(ring, (MienVector){ 0, 0, 2 * HALF_SLAB });

  for (guint k = 0; k < shape->steps->len; k++) {
    const MienStep *step = &g_array_index(shape->steps, MienStep, k);

    apply_step(ring, step);
    for (guint i = 0; i < ring.count; i++) {
      if (mien_vector_length(points[i]) > MIEN_MAX_SPEC_NUMBER)
        return step;
    }
    add_ring(builder, ring, &placement, &bone);
  }

  double volume = signed_volume(builder, &stack);
  stack.is_reversed = fabs(volume) > 1e-15 ? volume < 0 : stack.part->is_mirror;
  g_array_append_val(builder->stacks, stack);
  return NULL;
}

/* Welding, in linear time. A point joins the nearest vertex within WELD_DISTANCE or becomes a new
 * one, so each grid cell holds a bounded number of vertices. The hash has a random key, so that no
 * file can overfill a bucket; the result does not depend on it. */

#define WELD_DISTANCE 0.002
/* Smaller cells would mean more lookups, and larger ones more vertices in each. */
#define CELL_SIZE (4 * WELD_DISTANCE)

typedef struct {
  gint64 x, y, z;
} Cell;

typedef struct {
  guint next;  /* in the bucket, plus one */
  guint group; /* only vertices of one group are welded */
} Link;

typedef struct {
  GArray *vertices;
  Link *links;
  guint *buckets; /* the first vertex of each, plus one */
  guint bits;
  guint64 key;
} Grid;

static guint64
mix_hash(guint64 hash, gint64 value)
{
  hash = (hash ^ (guint64)value) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
  return hash ^ (hash >> 29);
}

static Cell
find_cell(MienVector position, double shift)
{
  return (Cell){ (gint64)floor((position.x + shift) / CELL_SIZE),
                 (gint64)floor((position.y + shift) / CELL_SIZE),
                 (gint64)floor((position.z + shift) / CELL_SIZE) };
}

static guint *
find_bucket(const Grid *grid, Cell cell, guint group)
{
  guint64 hash = mix_hash(mix_hash(mix_hash(mix_hash(grid->key, group), cell.x), cell.y), cell.z);

  return &grid->buckets[mix_hash(hash, 0) >> (64 - grid->bits)];
}

/* Updates `nearest`, which is a vertex plus one or 0, and its distance. Ties go to the earlier. */
static void
search_bucket(const Grid *grid, guint first, MienVector position, guint group, guint *nearest,
              double *least)
{
  for (guint number = first; number; number = grid->links[number - 1].next) {
    double distance = mien_vector_distance(
        position, g_array_index(grid->vertices, MienSkinVertex, number - 1).position);

    if (grid->links[number - 1].group == group &&
        (distance < *least || (distance == *least && number < *nearest))) {
      *least = distance;
      *nearest = number;
    }
  }
}

static guint
weld_point(Grid *grid, MienVector position, guint group)
{
  Cell low = find_cell(position, -WELD_DISTANCE);
  Cell high = find_cell(position, WELD_DISTANCE);
  double least = WELD_DISTANCE;
  guint number = 0;

  for (Cell cell = low; cell.x <= high.x; cell.x++) {
    for (cell.y = low.y; cell.y <= high.y; cell.y++) {
      for (cell.z = low.z; cell.z <= high.z; cell.z++)
        search_bucket(grid, *find_bucket(grid, cell, group), position, group, &number, &least);
    }
  }
  if (!number) {
    MienSkinVertex vertex = { .position = position };
    guint *bucket = find_bucket(grid, find_cell(position, 0), group);

    grid->links[grid->vertices->len] = (Link){ *bucket, group };
    g_array_append_val(grid->vertices, vertex);
    number = *bucket = grid->vertices->len;
  }
  return number - 1;
}

static void
weld(Builder *builder)
{
  guint bits = g_bit_storage(builder->points->len) + 1;
  g_autofree Link *links = g_new0(Link, builder->points->len);
  g_autofree guint *buckets = g_new0(guint, (gsize)1 << bits);
  g_autoptr(GRand) random = g_rand_new();
  Grid grid = { builder->mesh->vertices, links, buckets, bits, g_rand_int(random) };

  grid.key = grid.key << 32 | g_rand_int(random);
  for (guint i = 0; i < builder->points->len; i++) {
    RingPoint *point = &g_array_index(builder->points, RingPoint, i);
    gboolean is_rigid = stack_at(builder, point->stack)->shape->is_rigid;

    point->vertex = weld_point(&grid, point->position, is_rigid ? point->stack + 1 : 0);
  }
}

/* Skin weights. A vertex belongs to its part's bone, and blends with the next one near a joint. */

/* How far from a joint weights are blended, in bone lengths. */
#define BLEND_REACH 0.25
#define LEAST_WEIGHT 0.001

typedef struct {
  double of_bone[MIEN_MAX_SPEC_BONES];
  guint8 bones[MIEN_MAX_SPEC_BONES]; /* those with a weight */
  guint count;
} Weights;

static MienVector
span_of(const MienBone *bone)
{
  return mien_vector_subtract(bone->tail, bone->head);
}

/* The child that continues most directly from a bone's tail. A symmetric fork has none. */
static int
find_next_bone(const GArray *bones, int index)
{
  const MienBone *bone = &g_array_index(bones, MienBone, index);
  double reach = BLEND_REACH * mien_vector_length(span_of(bone));
  double best = -2;
  int next_bone = MIEN_NO_BONE;

  for (int i = index + 1; i < (int)bones->len; i++) {
    const MienBone *child = &g_array_index(bones, MienBone, i);

    if (child->parent != index || mien_vector_distance(child->head, bone->tail) > reach)
      continue;

    double straightness =
        mien_vector_dot(mien_vector_unit(span_of(bone)), mien_vector_unit(span_of(child)));
    if (straightness > best - 1e-6)
      next_bone = straightness > best + 1e-6 ? i : MIEN_NO_BONE;
    best = MAX(best, straightness);
  }
  return next_bone;
}

static void
add_weight(Weights *weights, int bone, double weight)
{
  if (weight <= 0)
    return;
  if (weights->of_bone[bone] == 0)
    weights->bones[weights->count++] = (guint8)bone;
  weights->of_bone[bone] += weight;
}

/* 0.5 at the joint and beyond it. */
static double
neighbor_weight(int neighbor, double distance)
{
  return neighbor == MIEN_NO_BONE ? 0 : 0.5 * CLAMP(1 - distance / BLEND_REACH, 0, 1);
}

static void
add_point(Weights *weights, const Builder *builder, const RingPoint *point, const int *next_bones)
{
  const RingStack *stack = stack_at(builder, point->stack);
  const MienBone *bone = &g_array_index(builder->mesh->bones, MienBone, stack->bone);
  int parent = stack->shape->is_rigid ? MIEN_NO_BONE : bone->parent;
  int next_bone = stack->shape->is_rigid ? MIEN_NO_BONE : next_bones[stack->bone];
  MienVector span = span_of(bone);
  double along = mien_vector_dot(mien_vector_subtract(point->position, bone->head), span) /
                 mien_vector_dot(span, span);
  double to_parent = neighbor_weight(parent, along);
  double to_next = neighbor_weight(next_bone, 1 - along);

  add_weight(weights, (int)stack->bone, 1 - to_parent - to_next);
  add_weight(weights, parent, to_parent);
  add_weight(weights, next_bone, to_next);
}

static double
take_largest(Weights *weights, guint8 *bone)
{
  *bone = weights->bones[0];
  for (guint i = 1; i < weights->count; i++) {
    if (weights->of_bone[weights->bones[i]] > weights->of_bone[*bone])
      *bone = weights->bones[i];
  }

  double weight = weights->of_bone[*bone];
  weights->of_bone[*bone] = 0;
  return weight;
}

/* Keeps the largest weights, normalized, and resets `weights` for the next vertex. */
static void
store_weights(Weights *weights, MienSkinVertex *vertex)
{
  double kept[MIEN_MOST_INFLUENCES];
  double total = 0;
  double rest = 1;

  for (guint i = 0; i < MIEN_MOST_INFLUENCES; i++) {
    kept[i] = take_largest(weights, &vertex->bones[i]);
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
  while (weights->count > 0)
    weights->of_bone[weights->bones[--weights->count]] = 0;
}

static void
assign_weights(Builder *builder)
{
  GArray *vertices = builder->mesh->vertices;
  /* The points of each vertex, as lists of indices plus one. */
  g_autofree guint *first = g_new0(guint, vertices->len);
  g_autofree guint *next = g_new0(guint, builder->points->len);
  int next_bones[MIEN_MAX_SPEC_BONES] = { 0 };
  Weights weights = { 0 };

  for (int i = 0; i < (int)builder->mesh->bones->len; i++)
    next_bones[i] = find_next_bone(builder->mesh->bones, i);
  for (guint i = builder->points->len; i-- > 0;) {
    guint vertex = g_array_index(builder->points, RingPoint, i).vertex;

    next[i] = first[vertex];
    first[vertex] = i + 1;
  }
  for (guint i = 0; i < vertices->len; i++) {
    for (guint number = first[i]; number; number = next[number - 1])
      add_point(&weights, builder, &g_array_index(builder->points, RingPoint, number - 1),
                next_bones);
    store_weights(&weights, &g_array_index(vertices, MienSkinVertex, i));
  }
}

/* Holes: open ends that are not welded to another end. */

/* An edge of an open end. Its direction is 1 or -1, or 0 if welding collapsed it. */
typedef struct {
  guint64 vertices;
  int direction;
} Edge;

static Edge
rim_edge(const Builder *builder, const RingStack *stack, guint end, guint side)
{
  guint ring = end_ring(stack, end);
  guint64 from = point_at(builder, stack, ring, side)->vertex;
  guint64 to = point_at(builder, stack, ring, side + 1)->vertex;
  int way = (from < to) - (from > to);

  return (Edge){ MIN(from, to) << 32 | MAX(from, to),
                 (end == 1) == !stack->is_reversed ? way : -way };
}

static int
compare_edges(gconstpointer a, gconstpointer b, gpointer unused)
{
  guint64 first = ((const Edge *)a)->vertices;
  guint64 second = ((const Edge *)b)->vertices;

  return (first > second) - (first < second);
}

/* Sums the directions of each edge. Two ends that are welded together cancel out. */
static void
add_rim(const Builder *builder, const RingStack *stack, guint end, GTree *edges)
{
  for (guint side = 0; side < stack->shape->sides && !stack->shape->caps[end]; side++) {
    Edge edge = rim_edge(builder, stack, end, side);
    int sum = edge.direction + GPOINTER_TO_INT(g_tree_lookup(edges, &edge));

    g_tree_insert(edges, g_memdup2(&edge, sizeof edge), GINT_TO_POINTER(sum));
  }
}

static gboolean
is_hole(const Builder *builder, const RingStack *stack, guint end, GTree *edges)
{
  for (guint side = 0; side < stack->shape->sides && !stack->shape->caps[end]; side++) {
    Edge edge = rim_edge(builder, stack, end, side);

    if (g_tree_lookup(edges, &edge))
      return TRUE;
  }
  return FALSE;
}

static void
find_holes(Builder *builder)
{
  g_autoptr(GTree) edges = g_tree_new_full(compare_edges, NULL, g_free, NULL);

  for (guint i = 0; i < builder->stacks->len; i++) {
    for (guint end = 0; end < 2; end++)
      add_rim(builder, stack_at(builder, i), end, edges);
  }
  for (guint i = 0; i < builder->stacks->len; i++) {
    RingStack *stack = stack_at(builder, i);

    for (guint end = 0; end < 2; end++)
      stack->needs_lid[end] = is_hole(builder, stack, end, edges);
  }
}

/* UVs. Each wall and cap gets an island, all at one scale, packed in rows. */

#define ISLAND_MARGIN 0.02
#define LEAST_SIZE 0.001
#define SEARCH_ROUNDS 16

/* Sums the distances from a ring's points to the points that are some rings and sides further. */
static double
sum_edges(const Builder *builder, const RingStack *stack, guint ring, guint rings, guint sides)
{
  double sum = 0;

  for (guint i = 0; i < stack->shape->sides; i++)
    sum += mien_vector_distance(point_at(builder, stack, ring, i)->position,
                                point_at(builder, stack, ring + rings, i + sides)->position);
  return sum;
}

static double
measure_band(const Builder *builder, const RingStack *stack, guint ring)
{
  return fmax(sum_edges(builder, stack, ring, 1, 0) / stack->shape->sides, LEAST_SIZE);
}

static void
add_islands(const Builder *builder, RingStack *stack, GPtrArray *islands)
{
  for (guint ring = 0; ring < stack->ring_count; ring++) {
    stack->wall.width +=
        fmax(sum_edges(builder, stack, ring, 0, 1), LEAST_SIZE) / stack->ring_count;
    if (ring > 0)
      stack->wall.height += measure_band(builder, stack, ring - 1);
  }
  g_ptr_array_add(islands, &stack->wall);

  for (guint end = 0; end < 2; end++) {
    double diameter =
        fmax(sum_edges(builder, stack, end_ring(stack, end), 0, 1), LEAST_SIZE) / G_PI;

    stack->ends[end] = (Island){ 0, 0, diameter, diameter };
    if (stack->shape->caps[end] || stack->needs_lid[end])
      g_ptr_array_add(islands, &stack->ends[end]);
  }
}

static int
compare_heights(gconstpointer a, gconstpointer b)
{
  double first = (*(Island *const *)a)->height;
  double second = (*(Island *const *)b)->height;

  return (first < second) - (first > second);
}

/* Returns whether they fit in the unit square. */
static gboolean
lay_out(const GPtrArray *islands, double scale, double margin)
{
  double left = margin / 2;
  double top = margin / 2;
  double bottom = 0;

  for (guint i = 0; i < islands->len; i++) {
    Island *island = islands->pdata[i];

    if (left + island->width * scale + margin / 2 > 1) {
      left = margin / 2;
      top = bottom + margin;
    }
    island->left = left;
    island->top = top;
    left += island->width * scale + margin;
    bottom = MAX(bottom, top + island->height * scale);
  }
  return bottom + margin / 2 <= 1;
}

static double
find_scale(const GPtrArray *islands, double margin)
{
  double longest = 0;

  for (guint i = 0; i < islands->len; i++) {
    const Island *island = islands->pdata[i];

    longest = MAX(longest, MAX(island->width, island->height));
  }

  double low = 0;
  double high = (1 - margin) / longest;
  for (guint round = 0; round < SEARCH_ROUNDS; round++) {
    double middle = (low + high) / 2;

    if (lay_out(islands, middle, margin))
      low = middle;
    else
      high = middle;
  }
  return low;
}

static void
unwrap(Builder *builder)
{
  g_autoptr(GPtrArray) islands = g_ptr_array_new();

  for (guint i = 0; i < builder->stacks->len; i++)
    add_islands(builder, stack_at(builder, i), islands);
  g_ptr_array_sort(islands, compare_heights);

  /* With very many islands, full margins would leave no room. */
  double margin = MIN(ISLAND_MARGIN, 0.25 / sqrt(islands->len));
  double scale = find_scale(islands, margin);
  lay_out(islands, scale, margin);
  for (guint i = 0; i < islands->len; i++) {
    Island *island = islands->pdata[i];

    island->width *= scale;
    island->height *= scale;
  }
}

/* Triangles: a tube's wall, its caps, and the lids that close its holes. */

typedef struct {
  guint vertex;
  float u, v;
} Corner;

/* `across` and `up` run from 0 to 1. As in glTF, v runs down. */
static Corner
make_corner(const RingPoint *point, const Island *island, double across, double up)
{
  return (Corner){ point->vertex, (float)(island->left + island->width * across),
                   (float)(island->top + island->height * (1 - up)) };
}

static Corner
wall_corner(const Builder *builder, const RingStack *stack, guint ring, guint side, double up)
{
  double across = (double)side / stack->shape->sides;

  return make_corner(point_at(builder, stack, ring, side), &stack->wall,
                     stack->is_reversed ? 1 - across : across, up);
}

/* Skips a triangle that welding has collapsed. */
static void
add_triangle(Builder *builder, Corner a, Corner b, Corner c, gboolean is_reversed)
{
  Corner second = is_reversed ? c : b;
  Corner third = is_reversed ? b : c;
  MienTriangle triangle = { { a.vertex, second.vertex, third.vertex },
                            { { a.u, a.v }, { second.u, second.v }, { third.u, third.v } },
                            builder->polygon };

  if (a.vertex != b.vertex && b.vertex != c.vertex && c.vertex != a.vertex)
    g_array_append_val(builder->mesh->triangles, triangle);
}

static void
add_band(Builder *builder, const RingStack *stack, guint ring, double low, double high)
{
  for (guint i = 0; i < stack->shape->sides; i++) {
    Corner start = wall_corner(builder, stack, ring, i, low);
    Corner across = wall_corner(builder, stack, ring + 1, i + 1, high);

    builder->polygon++;
    add_triangle(builder, start, wall_corner(builder, stack, ring, i + 1, low), across,
                 stack->is_reversed);
    add_triangle(builder, start, across, wall_corner(builder, stack, ring + 1, i, high),
                 stack->is_reversed);
  }
}

static void
add_wall(Builder *builder, const RingStack *stack)
{
  guint bands = stack->ring_count - 1;
  double length = 0;
  double low = 0;

  for (guint ring = 0; ring < bands; ring++)
    length += measure_band(builder, stack, ring);
  for (guint ring = 0; ring < bands; ring++) {
    double high = low + measure_band(builder, stack, ring) / length;

    add_band(builder, stack, ring, low, high);
    low = high;
  }
}

static gboolean
is_cap_reversed(const RingStack *stack, guint end)
{
  return (end == 0) == !stack->is_reversed;
}

static Corner
cap_corner(const Builder *builder, const RingStack *stack, guint end, guint side)
{
  double angle = (is_cap_reversed(stack, end) ? -2 : 2) * G_PI * side / stack->shape->sides;

  return make_corner(point_at(builder, stack, end_ring(stack, end), side), &stack->ends[end],
                     (1 + cos(angle)) / 2, (1 + sin(angle)) / 2);
}

/* A strip from front to back. A fan would fold over where a bulge has made the ring concave. */
static void
add_cap(Builder *builder, const RingStack *stack, guint end)
{
  guint low = 0;
  guint high = stack->shape->sides - 1;

  builder->polygon++;
  for (gboolean moves_low = TRUE; high - low > 1; moves_low = !moves_low) {
    guint middle = moves_low ? low + 1 : high - 1;

    add_triangle(builder, cap_corner(builder, stack, end, low),
                 cap_corner(builder, stack, end, middle), cap_corner(builder, stack, end, high),
                 is_cap_reversed(stack, end));
    if (moves_low)
      low = middle;
    else
      high = middle;
  }
}

static void
add_caps(Builder *builder, const RingStack *stack, const gboolean *at_end)
{
  for (guint end = 0; end < 2; end++) {
    if (at_end[end])
      add_cap(builder, stack, end);
  }
}

/* The name lasts as long as the mesh. */
static char *
name_stack(const Builder *builder, const RingStack *stack)
{
  g_autoptr(GString) name = g_string_new(stack->part->literal->key);

  if (stack->shape->label)
    g_string_append_printf(name, ".%s", stack->shape->label);
  if (stack->shape->has_instances)
    g_string_append_printf(name, "[%u]", stack->instance);
  return g_string_chunk_insert(builder->mesh->names, name->str);
}

static int
choose_bone(const MienSpecParser *parser, const MienPart *part, const MienTubeShape *shape)
{
  if (shape->bone == g_array_index(part->shapes, MienTubeShape, 0).bone)
    return part->bone;

  int opposite = part->is_mirror ? mien_spec_find_opposite(parser, shape->bone) : MIEN_NO_BONE;
  return opposite == MIEN_NO_BONE ? shape->bone : opposite;
}

static void
add_shape(MienSpecParser *parser, Builder *builder, const MienPart *part,
          const MienTubeShape *shape)
{
  RingStack stack = { part, shape, .bone = (guint)choose_bone(parser, part, shape) };

  for (; stack.instance < shape->placements->len; stack.instance++) {
    const MienStep *out_of_range = add_rings(builder, stack);

    if (out_of_range) {
      mien_spec_set_subject(parser, "part", name_stack(builder, &stack));
      mien_spec_report(parser, out_of_range->line, MIEN_SEVERITY_ERROR, "invalid-field",
                       "this step takes it over %d metres from its bone", MIEN_MAX_SPEC_NUMBER);
      return;
    }
  }
}

static void
add_tube(MienSpecParser *parser, Builder *builder, const RingStack *stack)
{
  const GArray *triangles = builder->mesh->triangles;
  MienTube tube = { .name = name_stack(builder, stack), .bone = stack->bone };

  tube.first_triangle = triangles->len;
  add_wall(builder, stack);
  add_caps(builder, stack, stack->shape->caps);
  tube.triangle_count = triangles->len - tube.first_triangle;
  add_caps(builder, stack, stack->needs_lid);
  tube.lid_count = triangles->len - tube.first_triangle - tube.triangle_count;
  g_array_append_val(builder->mesh->tubes, tube);
  if (tube.triangle_count == 0 && stack->instance == 0) {
    mien_spec_set_subject(parser, "part", tube.name);
    mien_spec_report(parser, stack->part->literal->line, MIEN_SEVERITY_WARNING, "empty-part",
                     "it has no triangles once vertices within 2 mm are welded");
  }
}

void
mien_spec_build_mesh(MienSpecParser *parser, MienSkinnedMesh *mesh)
{
  g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(RingPoint));
  g_autoptr(GArray) stacks = g_array_new(FALSE, FALSE, sizeof(RingStack));
  Builder builder = { mesh, points, stacks, 0 };

  for (guint i = 0; i < parser->parts->len; i++) {
    const MienPart *part = &g_array_index(parser->parts, MienPart, i);

    for (guint j = 0; j < part->shapes->len; j++)
      add_shape(parser, &builder, part, &g_array_index(part->shapes, MienTubeShape, j));
  }
  if (!parser->has_failed && stacks->len > 0) {
    weld(&builder);
    assign_weights(&builder);
    find_holes(&builder);
    unwrap(&builder);
    for (guint i = 0; i < stacks->len; i++)
      add_tube(parser, &builder, stack_at(&builder, i));
  }
  mien_spec_set_subject(parser, NULL, NULL);
}

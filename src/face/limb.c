#include "face/limb.h"

#include "face/drawing.h"
#include "face/eye.h"
#include "face/limb-pivot.h"
#include "face/shape-measure.h"
#include "face/silhouette.h"

/* Of one role on one side. Any more move with the nearest. */
#define MOST_A_SIDE 4
#define MOST_LIMBS (4 * MOST_A_SIDE + 3)
/* Pieces that are this close, in the box's units, are of one limb. */
#define JOINING_GAP 2.0
/* A separate piece under this share of the largest is a detail, such as a claw. */
#define LEAST_SHARE 0.25
/* One path that reaches this share of the trunk's width to both sides is no single limb. */
#define STRADDLE 0.45

typedef struct {
  MienShape *shape;
  GArray *subpaths;      /* of the parts that have a limb's role */
  int *sides;            /* of each of those, or -1 for one that stays in place */
  MienShapeLimb **limbs; /* of each, or NULL */
} Sorter;

static gboolean
needs_sorting(const MienPart *part)
{
  return (MIEN_LOOSE_ROLES >> part->role & 1) && !part->is_arm && part->layer != MIEN_LAYER_SNOUT;
}

static MienShapeLimb *
add_limb(MienShape *shape, MienPartRole role, int side)
{
  MienShapeLimb *limb = g_new0(MienShapeLimb, 1);

  limb->role = role;
  limb->side = side;
  g_ptr_array_add(shape->limbs, limb);
  return limb;
}

/* Some parts as a shape that owns nothing, for what measures shapes. */
static MienShape
shape_of(const GArray *parts)
{
  return (MienShape){ .is_drawing = TRUE,
                      .parts = (MienPart *)(gpointer)parts->data,
                      .part_count = parts->len };
}

static MienDrawingMap *
map_of(const GArray *parts)
{
  MienShape shape = shape_of(parts);

  return mien_drawing_map_new(&shape, 0);
}

static GArray *
parts_new(void)
{
  return g_array_sized_new(FALSE, FALSE, sizeof(MienPart), 1);
}

static MienTrunk *
find_trunk(const MienShape *shape)
{
  g_autoptr(GArray) parts = parts_new();
  MienPart outline = { .path = shape->outline, .opacity = 1 };

  if (!shape->is_drawing)
    g_array_append_val(parts, outline);
  for (guint i = 0; i < shape->part_count; i++) {
    if (!needs_sorting(&shape->parts[i]) && !shape->parts[i].is_arm)
      g_array_append_val(parts, shape->parts[i]);
  }

  g_autofree MienDrawingMap *map = map_of(parts);
  MienMask silhouette = mien_drawing_silhouette(map);
  return mien_mask_extent(&silhouette).area > 0 ? mien_trunk_new(&silhouette) : NULL;
}

/* Sides. */

static const MienSubpath *
subpath_at(const Sorter *sorter, guint index)
{
  return &g_array_index(sorter->subpaths, MienSubpath, index);
}

static int
side_of(MienBox box, double axis)
{
  return mien_box_centre(box).x < axis ? MIEN_LEFT : MIEN_RIGHT;
}

/* Two limbs may touch, as a rabbit's ears do, but then they are alike. A hand that lies across the
 * middle is not like its arm. */
static gboolean
is_pair(MienBox left, MienBox right)
{
  double overlap = left.right - right.left;
  double ratio = mien_box_size(left) / mien_box_size(right);

  if (mien_box_is_empty(left) || mien_box_is_empty(right))
    return FALSE;
  return overlap < 0 || (overlap < fmin(mien_box_width(left), mien_box_width(right)) / 3 &&
                         ratio > 0.75 && ratio < 1 / 0.75);
}

static void
choose_sides(const Sorter *sorter, const MienTrunk *trunk)
{
  MienMaskExtent extent = mien_mask_extent(&trunk->mask);
  double axis = extent.centre.x;
  double far = STRADDLE * mien_box_width(extent.bounds);
  guint count = 2 * (sorter->shape->limb_count + 1);
  g_autofree MienBox *boxes = g_new(MienBox, count); /* both sides of each layer */

  for (guint i = 0; i < count; i++)
    boxes[i] = MIEN_BOX_EMPTY;
  for (guint i = 0; i < sorter->subpaths->len; i++) {
    const MienSubpath *subpath = subpath_at(sorter, i);
    MienBox *box = &boxes[2 * subpath->part->limb + (guint)side_of(subpath->box, axis)];

    *box = mien_box_union(*box, subpath->box);
  }
  for (guint i = 0; i < sorter->subpaths->len; i++) {
    const MienSubpath *subpath = subpath_at(sorter, i);
    const MienBox *both = &boxes[(gsize)2 * subpath->part->limb];
    MienBox box = is_pair(both[MIEN_LEFT], both[MIEN_RIGHT])
                      ? subpath->box
                      : mien_box_union(both[MIEN_LEFT], both[MIEN_RIGHT]);

    if (subpath->part->role == MIEN_PART_HAT)
      sorter->sides[i] = MIEN_LEFT;
    else
      sorter->sides[i] = box.left < axis - far && box.right > axis + far ? -1 : side_of(box, axis);
  }
}

/* Limbs of one side. */

static gboolean
is_on_side(const Sorter *sorter, guint index, MienPartRole role, int side)
{
  return subpath_at(sorter, index)->part->role == role && sorter->sides[index] == side;
}

/* What some of the subpaths of a role cover, with near pieces joined. */
static MienMask
mask_of_side(const Sorter *sorter, MienPartRole role, int side)
{
  g_autoptr(GArray) parts = parts_new();
  g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func((GDestroyNotify)mien_path_free);
  const MienPart *last = NULL;

  for (guint i = 0; i < sorter->subpaths->len; i++) {
    const MienSubpath *subpath = subpath_at(sorter, i);

    if (!is_on_side(sorter, i, role, side))
      continue;
    if (subpath->part != last) {
      MienPart part = *subpath->part;

      part.path = mien_path_new();
      g_ptr_array_add(paths, part.path);
      g_array_append_val(parts, part);
    }
    last = subpath->part;
    mien_path_add(paths->pdata[paths->len - 1], subpath->path, &MIEN_IDENTITY);
  }

  g_autofree MienDrawingMap *map = map_of(parts);
  mien_mask_grow(&map->inked, role == MIEN_PART_HAT ? MIEN_BOX : JOINING_GAP / 2);
  return map->inked;
}

typedef struct {
  MienMask mask;
  MienMaskExtent extent;
} Region;

/* Keeps the largest, from the largest down, and returns how many are not mere details. */
static guint
find_regions(MienMask *mask, Region *regions)
{
  Region *next = &regions[MOST_A_SIDE];
  guint count = 0;

  for (int cell = 0; cell < MIEN_MASK_CELLS; cell++) {
    if (!mask->cells[cell])
      continue;
    mien_mask_take_region(mask, cell, &next->mask);
    next->extent = mien_mask_extent(&next->mask);
    for (Region *at = next; at > regions && at->extent.area > at[-1].extent.area; at--) {
      Region larger = *at;

      *at = at[-1];
      at[-1] = larger;
    }
  }
  while (count < MOST_A_SIDE && regions[count].extent.area > LEAST_SHARE * regions->extent.area)
    count++;
  return count;
}

static guint
nearest_region(const Region *regions, guint count, const MienSubpath *subpath)
{
  MienPoint start = subpath->path.segments[0].to;
  MienPoint centre = mien_box_centre(subpath->box);
  guint nearest = 0;

  for (guint i = 0; i < count; i++) {
    if (regions[i].mask.cells[mien_cell_at(start.x, start.y)])
      return i;
    if (mien_point_distance(regions[i].extent.centre, centre) <
        mien_point_distance(regions[nearest].extent.centre, centre))
      nearest = i;
  }
  return nearest;
}

static void
sort_side(const Sorter *sorter, MienPartRole role, int side)
{
  g_autofree Region *regions = g_new0(Region, MOST_A_SIDE + 1);
  MienMask mask = mask_of_side(sorter, role, side);
  guint count = find_regions(&mask, regions);
  MienShapeLimb *limbs[MOST_A_SIDE] = { NULL };

  for (guint i = 0; i < count; i++)
    limbs[i] = add_limb(sorter->shape, role, side);
  for (guint i = 0; i < sorter->subpaths->len; i++) {
    if (is_on_side(sorter, i, role, side))
      sorter->limbs[i] = limbs[nearest_region(regions, count, subpath_at(sorter, i))];
  }
}

/* Splitting. */

/* What a part has of one limb. */
typedef struct {
  MienShapeLimb *limb;
  MienBox box;
} Share;

/* Returns how many limbs some subpaths of one part have. Fills that overlap count as one, since
 * they may cut each other. */
static guint
find_shares(const Sorter *sorter, guint first, guint end, Share *shares)
{
  guint count = 0;

  for (guint i = first; i < end; i++) {
    guint at = 0;

    while (at < count && shares[at].limb != sorter->limbs[i])
      at++;
    if (at == count)
      shares[count++] = (Share){ sorter->limbs[i], MIEN_BOX_EMPTY };
    shares[at].box = mien_box_union(shares[at].box, subpath_at(sorter, i)->box);
  }
  for (guint i = 0; i < count * count; i++) {
    if (i / count < i % count && subpath_at(sorter, first)->part->pen <= 0 &&
        mien_box_meets(shares[i / count].box, shares[i % count].box)) {
      shares->limb = NULL;
      return 1;
    }
  }
  return count;
}

static void
split_part(const Sorter *sorter, MienPart part, guint first, guint end, GArray *parts)
{
  Share shares[MOST_LIMBS] = { 0 };
  guint count = find_shares(sorter, first, end, shares);

  if (count <= 1) {
    part.moves_with = shares->limb;
    g_array_append_val(parts, part);
    return;
  }
  for (const Share *share = shares; share < shares + count; share++) {
    MienPart piece = part;

    piece.path = mien_path_new();
    piece.gradient = g_memdup2(part.gradient, sizeof *part.gradient);
    piece.moves_with = share->limb;
    for (guint i = first; i < end; i++) {
      if (sorter->limbs[i] == share->limb)
        mien_path_add(piece.path, subpath_at(sorter, i)->path, &MIEN_IDENTITY);
    }
    g_array_append_val(parts, piece);
  }
  mien_path_free(part.path);
  g_free(part.gradient);
}

static void
split_parts(const Sorter *sorter)
{
  MienShape *shape = sorter->shape;
  GArray *parts = parts_new();
  guint end = 0;

  for (const MienPart *part = shape->parts; part < shape->parts + shape->part_count; part++) {
    guint first = end;

    while (end < sorter->subpaths->len && subpath_at(sorter, end)->part == part)
      end++;
    split_part(sorter, *part, first, end, parts);
  }
  g_free(shape->parts);
  shape->part_count = parts->len;
  shape->parts = (MienPart *)(gpointer)g_array_free(parts, FALSE);
}

static void
sort_parts(MienShape *shape, const MienTrunk *trunk)
{
  g_autoptr(GArray) all = mien_drawing_subpaths(shape);
  g_autoptr(GArray) subpaths = g_array_new(FALSE, FALSE, sizeof(MienSubpath));

  for (guint i = 0; i < all->len; i++) {
    if (needs_sorting(g_array_index(all, MienSubpath, i).part))
      g_array_append_val(subpaths, g_array_index(all, MienSubpath, i));
  }

  g_autofree int *sides = g_new0(int, subpaths->len);
  g_autofree MienShapeLimb **limbs = g_new0(MienShapeLimb *, subpaths->len);
  Sorter sorter = { shape, subpaths, sides, limbs };

  choose_sides(&sorter, trunk);
  for (int side = MIEN_LEFT; side <= MIEN_RIGHT; side++) {
    sort_side(&sorter, MIEN_PART_ARM, side);
    sort_side(&sorter, MIEN_PART_EAR, side);
  }
  sort_side(&sorter, MIEN_PART_HAT, MIEN_LEFT);
  split_parts(&sorter);
}

/* Measuring. */

static GArray *
parts_of_limb(const MienShape *shape, const MienShapeLimb *limb)
{
  GArray *parts = parts_new();

  for (guint i = 0; i < shape->part_count; i++) {
    if (shape->parts[i].moves_with == limb)
      g_array_append_val(parts, shape->parts[i]);
  }
  return parts;
}

/* Whether most of what a limb has on the trunk shows in the whole shape. */
static gboolean
is_in_front(const MienShape *shape, const GArray *parts, const MienDrawingMap *limb,
            const MienDrawingMap *whole, const MienTrunk *trunk)
{
  int balance = 0;

  if (!shape->is_drawing)
    return g_array_index(parts, MienPart, 0).layer == MIEN_LAYER_FRONT;
  for (int cell = 0; cell < MIEN_MASK_CELLS; cell++) {
    if (limb->solid.cells[cell] && trunk->depths[cell] > MIEN_MASK_CELL)
      balance += limb->colors[cell] == whole->colors[cell] ? 1 : -1;
  }
  return balance > 0;
}

/* Fails if nothing of it shows. */
static gboolean
measure_limb(const MienShape *shape, MienShapeLimb *limb, const MienDrawingMap *whole,
             const MienTrunk *trunk)
{
  g_autoptr(GArray) parts = parts_of_limb(shape, limb);
  g_autofree MienDrawingMap *map = map_of(parts);
  g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(MienEdge));

  if (mien_mask_extent(&map->inked).area <= 0)
    return FALSE;
  mien_limb_find_pivot(limb, map, trunk, is_in_front(shape, parts, map, whole, trunk));
  for (guint i = 0; i < parts->len; i++) {
    const MienPart *part = &g_array_index(parts, MienPart, i);

    mien_edges_add(edges, mien_path_view(part->path), part->pen);
  }
  mien_edges_hull(edges, limb->hull);
  limb->hull_count = MIEN_HULL_POINTS;
  limb->has_colors &= !shape->is_one_color;
  return TRUE;
}

static void
measure_limbs(MienShape *shape, const MienTrunk *trunk)
{
  g_autofree MienDrawingMap *whole = mien_drawing_map_new(shape, 0);

  for (guint i = shape->limbs->len; i-- > 0;) {
    MienShapeLimb *limb = shape->limbs->pdata[i];

    if (measure_limb(shape, limb, whole, trunk))
      continue;
    for (MienPart *part = shape->parts; part < shape->parts + shape->part_count; part++)
      part->moves_with = part->moves_with == limb ? NULL : part->moves_with;
    g_ptr_array_remove_index(shape->limbs, i);
  }
}

/* Arms with a shoulder. */

static MienPoint
farthest_point(const MienPart *part, MienPoint from)
{
  g_autoptr(GArray) edges = mien_edges_new(mien_path_view(part->path), part->pen);
  MienPoint farthest = from;

  for (guint i = 0; i < edges->len; i++) {
    MienPoint point = g_array_index(edges, MienEdge, i).to;

    if (mien_point_distance(point, from) > mien_point_distance(farthest, from))
      farthest = point;
  }
  return farthest;
}

/* The first part on a side gives the shoulder and the hand, and any others move with it. */
static void
add_sliding_arm(MienShape *shape, int side)
{
  g_autoptr(MienPath) path = mien_path_new();
  MienPiece piece = { .path = path };
  MienShapeLimb *arm = NULL;

  for (MienPart *part = shape->parts; part < shape->parts + shape->part_count; part++) {
    if (!part->is_arm || (part->shoulder.x < shape->seat.centre.x) != (side == MIEN_LEFT))
      continue;
    if (!arm) {
      arm = add_limb(shape, MIEN_PART_ARM, side);
      arm->slides = TRUE;
      arm->pivot = part->shoulder;
      arm->tip = farthest_point(part, part->shoulder);
    }
    part->moves_with = arm;
    mien_path_add(path, mien_path_view(part->path), &MIEN_IDENTITY);
    piece.pen = fmax(piece.pen, part->pen);
  }
  if (!arm)
    return;
  mien_piece_find_corners(&piece, 1);
  for (; arm->hull_count < MIEN_PIECE_CORNERS; arm->hull_count++)
    arm->hull[arm->hull_count] = piece.corners[arm->hull_count];
}

static gboolean
has_limb_roles(const MienShape *shape)
{
  for (guint i = 0; i < shape->part_count; i++) {
    if (needs_sorting(&shape->parts[i]))
      return TRUE;
  }
  return FALSE;
}

void
mien_shape_find_limbs(MienShape *shape)
{
  g_autoptr(MienTrunk) trunk = has_limb_roles(shape) ? find_trunk(shape) : NULL;

  shape->limbs = g_ptr_array_new_with_free_func(g_free);
  if (trunk) {
    sort_parts(shape, trunk);
    measure_limbs(shape, trunk);
  }
  add_sliding_arm(shape, MIEN_LEFT);
  add_sliding_arm(shape, MIEN_RIGHT);
}

const MienShapeLimb *
mien_shape_arm(const MienShape *shape, int side)
{
  const MienShapeLimb *highest = NULL;

  for (guint i = 0; i < shape->limbs->len; i++) {
    const MienShapeLimb *limb = shape->limbs->pdata[i];

    if (limb->role == MIEN_PART_ARM && limb->side == side &&
        (!highest || limb->slides || limb->pivot.y < highest->pivot.y))
      highest = limb;
  }
  return highest;
}

/* The rings of a tube: its base, what each step does, and where they go. */
#include "base/limit.h"
#include "bodies/lowpoly/clay.h"

/* The format's base is a thin slab. Its lower side is the first ring, and steps leave its upper. */
#define HALF_SLAB 0.0005
#define LEAST_BULGE 0.0001
#define LEAST_TILT 0.001

typedef struct {
  MienVector *points;
  guint count;
} Ring;

/* Turns about X, then Y, then Z. */
static MienAxes
turned_axes(MienVector degrees, MienVector origin)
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
  MienVector low = ring.points[0];
  MienVector high = low;

  for (guint i = 1; i < ring.count; i++) {
    MienVector p = ring.points[i];

    low = (MienVector){ MIN(low.x, p.x), MIN(low.y, p.y), MIN(low.z, p.z) };
    high = (MienVector){ MAX(high.x, p.x), MAX(high.y, p.y), MAX(high.z, p.z) };
  }
  return mien_vector_scale(mien_vector_add(low, high), 0.5);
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

/* The origin of the axes stays where it is. */
static void
transform(Ring ring, MienAxes axes)
{
  for (guint i = 0; i < ring.count; i++)
    ring.points[i] = mien_axes_place(&axes, mien_vector_subtract(ring.points[i], axes.origin));
}

static double
unless_below(double value, double least)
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
take_step(Ring ring, const MienStep *step)
{
  MienVector tilt = { unless_below(step->tilt_x, LEAST_TILT),
                      unless_below(step->tilt_y, LEAST_TILT), 0 };

  shift(ring, (MienVector){ 0, 0, step->extrude });
  transform(ring, (MienAxes){ box_center(ring), .x.x = step->scale.x, .y.y = step->scale.y,
                              .z.z = step->scale.z });
  shift(ring, step->translate);
  transform(ring, turned_axes((MienVector){ 0, 0, -step->rotate }, box_center(ring)));

  MienVector center = mean(ring);
  bulge(ring, center, unless_below(step->bulge_sides, LEAST_BULGE),
        unless_below(step->bulge_front, LEAST_BULGE));
  transform(ring, turned_axes(tilt, center));
}

static gboolean
is_in_range(Ring ring)
{
  for (guint i = 0; i < ring.count; i++) {
    if (mien_vector_length(ring.points[i]) > MIEN_MAX_SPEC_NUMBER)
      return FALSE;
  }
  return TRUE;
}

static void
add_ring(MienClay *clay, Ring ring, const MienAxes *placement, const MienAxes *bone)
{
  for (guint i = 0; i < ring.count; i++) {
    MienRingPoint point = { mien_axes_place(bone, mien_axes_place(placement, ring.points[i])),
                            .stack = clay->stacks->len };

    g_array_append_val(clay->points, point);
  }
}

static double
triple_product(MienVector origin, const MienRingPoint *a, const MienRingPoint *b,
               const MienRingPoint *c)
{
  return mien_vector_dot(mien_vector_subtract(a->position, origin),
                         mien_vector_cross(mien_vector_subtract(b->position, origin),
                                           mien_vector_subtract(c->position, origin)));
}

/* Six times the closed tube's. A mirror, or a negative extrusion or scale, makes it negative. */
static double
signed_volume(const MienClay *clay, const MienRingStack *stack)
{
  MienVector origin = mien_clay_point(clay, stack, 0, 0)->position;
  guint last = stack->ring_count - 1;
  double volume = 0;

  for (guint i = 0; i < stack->form->sides; i++) {
    for (guint k = 0; k < last; k++) {
      const MienRingPoint *start = mien_clay_point(clay, stack, k, i);
      const MienRingPoint *across = mien_clay_point(clay, stack, k + 1, i + 1);

      volume += triple_product(origin, start, mien_clay_point(clay, stack, k, i + 1), across) +
                triple_product(origin, start, across, mien_clay_point(clay, stack, k + 1, i));
    }
    volume += triple_product(origin, mien_clay_point(clay, stack, last, 0),
                             mien_clay_point(clay, stack, last, i),
                             mien_clay_point(clay, stack, last, i + 1));
  }
  return volume;
}

const MienStep *
mien_clay_add_rings(MienClay *clay, MienRingStack stack)
{
  const MienForm *form = stack.form;
  const MienPlacement *placed = &g_array_index(form->placements, MienPlacement, stack.instance);
  MienAxes placement = turned_axes(placed->rotation, placed->offset);
  MienAxes bone = mien_bone_axes(&g_array_index(clay->sculpture->bones, MienBone, stack.bone));
  g_autofree MienVector *points = g_new0(MienVector, form->sides);
  Ring ring = { points, form->sides };

  if (stack.part->is_mirror)
    bone.x = mien_vector_scale(bone.x, -1);
  for (guint i = 0; i < ring.count; i++) {
    double angle = 2 * G_PI * i / ring.count;

    points[i] = (MienVector){ form->radius * sin(angle), form->radius * cos(angle), -HALF_SLAB };
  }
  stack.first_point = clay->points->len;
  stack.ring_count = form->steps->len + 1;
  add_ring(clay, ring, &placement, &bone);
  shift(ring, (MienVector){ 0, 0, 2 * HALF_SLAB });

  for (guint k = 0; k < form->steps->len; k++) {
    const MienStep *step = &g_array_index(form->steps, MienStep, k);

    take_step(ring, step);
    if (!is_in_range(ring))
      return step;
    add_ring(clay, ring, &placement, &bone);
  }

  double volume = signed_volume(clay, &stack);
  stack.is_reversed = fabs(volume) > 1e-15 ? volume < 0 : stack.part->is_mirror;
  g_array_append_val(clay->stacks, stack);
  return NULL;
}

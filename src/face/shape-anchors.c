#include "face/shape-anchors.h"

#include "face/drawing.h"
#include "face/silhouette.h"

/* Lengths are in eye radii. A hat sinks until the head is this wide, or fills it this deep. */
#define HAT_CHORD 5.3
#define DEEPEST_HAT 1.6
/* From a hat's middle to its side. */
#define SMALLEST_HAT 2.65
#define LARGEST_HAT 3.2
#define HAT_BETWEEN_EARS 2.3
/* From the middle of the face up to where a hat or a band clears the brows. */
#define BROW_LINE 2.75
#define FARTHEST_EAR 5.2
/* The top of a head is between ears if both sides are this much higher. */
#define EAR_HEIGHT 0.55
#define MOST_HAT_DEGREES 32.0
/* A bow is this far round from the top, and keeps clear of the eye. */
#define TEMPLE_DEGREES 38.0
#define NEAREST_TEMPLE 4.2
#define FARTHEST_TEMPLE 4.9
#define NARROWEST_NECK 2.3
/* One ear may be this many times as far from the face as the other. More than that is a tail. */
#define MOST_LOPSIDED 1.12
/* Points of a round body nearer its middle than this, in the units of art, keep their place on the
 * face. */
#define FACE_ZONE 22.0
/* In eye radii: where that body's outline may be. */
#define NEAREST_RIM 2.6
#define FARTHEST_RIM 5.4

/* A drawing's face may be small for its body, or far from its middle. These are in the box's units.
 * Hands and props shrink with an eye's radius under this one, down to a share. */
#define FULL_ART_EYE 7.6
#define LEAST_ART_SHARE 0.76
#define MOST_OVERHANG 24.0
#define FARTHEST_DRAWN_EAR 44.0
/* A hat is made for a head this many eye radii wide, and for eyes no larger than this. */
#define HEAD_WIDTH 9.5
#define LARGEST_HAT_EYE 8.2
/* What is thinner, such as steam or a whisker, is no part of a head. */
#define THINNEST_HEAD 7.0

/* The nearest and the farthest crossings of a ray. Both are 0 if there is none. */
typedef struct {
  double nearest, farthest;
} Hit;

static Hit
cast(const GArray *edges, MienPoint from, double x, double y)
{
  Hit hit = { HUGE_VAL, 0 };

  for (guint i = 0; i < edges->len; i++) {
    const MienEdge *edge = &g_array_index(edges, MienEdge, i);
    double start = (edge->from.x - from.x) * y - (edge->from.y - from.y) * x;
    double end = (edge->to.x - from.x) * y - (edge->to.y - from.y) * x;

    if ((start <= 0) == (end <= 0))
      continue;

    MienPoint point = mien_point_lerp(edge->from, edge->to, start / (start - end));
    double distance = (point.x - from.x) * x + (point.y - from.y) * y;
    if (distance > 0)
      hit = (Hit){ fmin(hit.nearest, distance - edge->padding),
                   fmax(hit.farthest, distance + edge->padding) };
  }
  hit.nearest = fmin(hit.nearest, hit.farthest);
  return hit;
}

/* Each ray takes the nearest edge on either side of it too, so that no notch falls between two. */
static MienRim
measure_rim(const GArray *edges, MienPoint centre)
{
  double reaches[2 * MIEN_RAYS];
  MienRim rim;

  for (int i = 0; i < 2 * MIEN_RAYS; i++)
    reaches[i] = cast(edges, centre, sin(G_PI * i / MIEN_RAYS), -cos(G_PI * i / MIEN_RAYS)).nearest;
  for (int i = 0; i < 2 * MIEN_RAYS; i += 2)
    rim.reaches[i / 2] = (float)fmin(
        reaches[i], fmin(reaches[i + 1], reaches[(i + 2 * MIEN_RAYS - 1) % (2 * MIEN_RAYS)]));
  rim.least = rim.reaches[0];
  for (int i = 1; i < MIEN_RAYS; i++)
    rim.least = MIN(rim.least, rim.reaches[i]);
  return rim;
}

typedef struct {
  double left, right;
} Chord;

static Chord
chord_at(const GArray *edges, double x, double y, double most)
{
  MienPoint from = mien_point(x, y);

  return (Chord){ x - fmin(cast(edges, from, -1, 0).farthest, most),
                  x + fmin(cast(edges, from, 1, 0).farthest, most) };
}

/* Its ends are at x = ±`half` in the units of art. */
static MienMatrix
along_chord(Chord chord, double half, double y, double unit)
{
  return (MienMatrix){
    fmax(chord.right - chord.left, 1) / 2 / half, 0, 0, unit, (chord.left + chord.right) / 2, y
  };
}

static MienMatrix
at_point(const MienShape *shape, double x, double y, double outwards)
{
  return (MienMatrix){ outwards * shape->art_unit, 0, 0, shape->art_unit, x, y };
}

/* From the leftmost edge at a height to the rightmost. */
static Chord
span_at(const GArray *edges, double y)
{
  Hit hit = cast(edges, mien_point(-MIEN_BOX, y), 1, 0);

  return (Chord){ hit.nearest - MIEN_BOX, hit.farthest - MIEN_BOX };
}

static double
top_between(const GArray *edges, double left, double right)
{
  double top = HUGE_VAL;

  for (guint i = 0; i < edges->len; i++) {
    MienPoint point = g_array_index(edges, MienEdge, i).to;

    if (point.x > left && point.x < right)
      top = fmin(top, point.y);
  }
  return top;
}

/* One horn far above the other is a peak, and not a pair of ears. */
static gboolean
has_ears(const MienSeat *seat, const GArray *head, double top)
{
  double left = top - top_between(head, -HUGE_VAL, seat->centre.x);
  double right = top - top_between(head, seat->centre.x, HUGE_VAL);

  return fmin(left, right) > fmax(EAR_HEIGHT * seat->eye_radius, fmax(left, right) / 2);
}

static MienMatrix
hat_at(const MienSeat *seat, double x, double y, double half)
{
  return (MienMatrix){ half / 10, 0, 0,
                       half / 10, x, fmin(y, seat->centre.y - BROW_LINE * seat->eye_radius) };
}

/* Lowers a hat straight onto the highest point. */
static MienMatrix
lower_hat(const MienSeat *seat, const GArray *head, double unit)
{
  double top = mien_edges_bounds(head).top;
  double depth = 0.6 * unit;
  Chord chord = span_at(head, top + depth);

  while (depth < DEEPEST_HAT * unit && chord.right - chord.left < HAT_CHORD * unit) {
    depth += 0.5;
    chord = span_at(head, top + depth);
  }

  double half =
      mien_clamp(0.56 * (chord.right - chord.left), SMALLEST_HAT * unit, LARGEST_HAT * unit);
  /* On a flat top there is room to move over the face. */
  double slack = fmax((chord.right - chord.left) / 2 - 0.8 * half, 0);
  double middle = (chord.left + chord.right) / 2;
  double x = mien_clamp(seat->centre.x, middle - slack, middle + slack);
  /* Among spikes, it sinks to the gap that is under it. */
  double gap = MIEN_BOX * 2 - cast(head, mien_point(x, MIEN_BOX * 2), 0, -1).farthest;

  return hat_at(seat, x, mien_clamp(gap + 0.6 * unit, top + depth, top + depth + unit) + 1.5, half);
}

/* On a lopsided head, a hat leans as far as the peak does from the face. */
static MienMatrix
find_crown(const MienSeat *seat, const GArray *head, double unit)
{
  MienMatrix upright = lower_hat(seat, head, unit);
  double degrees =
      mien_clamp(atan2(upright.x0 - seat->centre.x, seat->centre.y - upright.y0) * 180 / G_PI,
                 -MOST_HAT_DEGREES, MOST_HAT_DEGREES);
  MienMatrix righted = mien_matrix_rotate(MIEN_IDENTITY, -degrees, seat->centre);
  g_autoptr(GArray) edges = g_array_copy((GArray *)head);

  for (guint i = 0; i < edges->len; i++) {
    MienEdge *edge = &g_array_index(edges, MienEdge, i);

    edge->from = mien_matrix_apply(&righted, edge->from);
    edge->to = mien_matrix_apply(&righted, edge->to);
  }
  return mien_matrix_rotate(lower_hat(seat, edges, unit), degrees, seat->centre);
}

/* What goes round a narrow chord is thinner too, so that it keeps its form. */
static MienMatrix
band_along(Chord chord, double y)
{
  const double half = 40;

  return along_chord(chord, half, y,
                     mien_clamp((chord.right - chord.left) / 2 / half, 0.7 * MIEN_SHAPE_ART_UNIT,
                                MIEN_SHAPE_ART_UNIT));
}

static MienMatrix
find_temple(const MienSeat *seat, const GArray *head, double unit, double farthest)
{
  double x = -sin(mien_radians(TEMPLE_DEGREES));
  double y = -cos(mien_radians(TEMPLE_DEGREES));
  double reach = mien_clamp(cast(head, seat->centre, x, y).farthest - 0.3 * unit,
                            NEAREST_TEMPLE * seat->eye_radius, farthest);
  double scale = mien_lerp(unit / 10, MIEN_SHAPE_ART_UNIT, 0.4);

  return (MienMatrix){ scale, 0, 0, scale, seat->centre.x + x * reach, seat->centre.y + y * reach };
}

/* It is below an open mouth, even where that leaves it hanging from a narrow chin. */
static MienMatrix
find_neck(const MienSeat *seat, const GArray *outline, double chin)
{
  double unit = seat->eye_radius;
  double y =
      mien_clamp(chin - 1.4 * unit, seat->centre.y + 2.6 * unit, seat->centre.y + 3.2 * unit);
  Chord chord = chord_at(outline, seat->centre.x, fmin(y, chin - unit), FARTHEST_EAR * unit);

  return band_along((Chord){ fmin(chord.left, seat->centre.x - NARROWEST_NECK * unit),
                             fmax(chord.right, seat->centre.x + NARROWEST_NECK * unit) },
                    y);
}

static Chord
find_ears(const MienSeat *seat, const GArray *head, double y, double farthest)
{
  double x = seat->centre.x;
  Chord chord = chord_at(head, x, y, farthest);

  return chord_at(head, x, y,
                  fmin(MOST_LOPSIDED * fmin(x - chord.left, chord.right - x), farthest));
}

/* The eye radius that a hat is sized by. */
static double
unit_of_hats(const MienShape *shape, const GArray *head)
{
  double eye = shape->seat.eye_radius;
  double fitting = fmin(mien_box_width(mien_edges_bounds(head)) / HEAD_WIDTH, LARGEST_HAT_EYE);

  return shape->is_drawing ? fmax(eye, fitting) : eye;
}

static void
find_anchors(MienShape *shape, const GArray *outline, const GArray *head)
{
  MienMatrix *anchors = shape->anchors;
  MienPoint centre = shape->seat.centre;
  double unit = shape->seat.eye_radius;
  double hat_unit = unit_of_hats(shape, head);
  double least_reach = shape->is_drawing ? FARTHEST_DRAWN_EAR : 0;
  double farthest = fmax(FARTHEST_EAR * unit, least_reach);
  double skull = centre.y - cast(outline, centre, 0, -1).nearest;
  double top = centre.y - cast(head, centre, 0, -1).farthest;
  double chin = centre.y + cast(outline, centre, 0, 1).nearest;
  double ear = centre.y - 0.4 * unit;
  double forehead =
      mien_clamp(top + 0.7 * unit, centre.y - BROW_LINE * unit, centre.y - 2.5 * unit);
  Chord ears = find_ears(&shape->seat, head, ear, farthest);

  shape->has_ears = has_ears(&shape->seat, head, top);
  anchors[MIEN_ANCHOR_BODY] =
      along_chord(chord_at(outline, centre.x, centre.y, farthest), MIEN_ART_RADIUS,
                  (skull + chin) / 2, (chin - skull) / 2 / MIEN_ART_RADIUS);
  anchors[MIEN_ANCHOR_CROWN] =
      shape->has_ears
          ? hat_at(&shape->seat, centre.x, top + 0.6 * hat_unit, HAT_BETWEEN_EARS * hat_unit)
          : find_crown(&shape->seat, head, hat_unit);
  anchors[MIEN_ANCHOR_FOREHEAD] =
      band_along(chord_at(head, centre.x, forehead, farthest), forehead);
  anchors[MIEN_ANCHOR_TEMPLE] =
      find_temple(&shape->seat, head, hat_unit, fmax(FARTHEST_TEMPLE * unit, least_reach));
  anchors[MIEN_ANCHOR_NECK] = find_neck(&shape->seat, outline, chin);
  anchors[MIEN_ANCHOR_EARS] =
      along_chord(ears, MIEN_ART_RADIUS, ear, (ear - top) / MIEN_ART_RADIUS);
  anchors[MIEN_ANCHOR_LEFT_EAR] = at_point(shape, ears.left, ear, -1);
  anchors[MIEN_ANCHOR_RIGHT_EAR] = at_point(shape, ears.right, ear, 1);
  anchors[MIEN_ANCHOR_CHIN] = at_point(shape, centre.x, fmin(chin, centre.y + 4.4 * unit), 1);
  anchors[MIEN_ANCHOR_GROUND] =
      at_point(shape, centre.x,
               fmax(fmin(shape->bounds.bottom, centre.y + 4.9 * unit), centre.y + 3.7 * unit), 1);
}

static void
measure_part(const MienShape *shape, MienPart *part)
{
  g_autoptr(GArray) edges = mien_edges_new(mien_path_view(part->path), part->pen);

  part->is_under_hat = !shape->is_drawing && !shape->has_ears && part->layer != MIEN_LAYER_SNOUT &&
                       !part->moves_with &&
                       mien_edges_bounds(edges).bottom < shape->anchors[MIEN_ANCHOR_CROWN].y0 + 4;
}

/* The stout piece of a drawing that the face is on, or else all of its outline. */
static GArray *
find_drawn_head(const MienShape *shape)
{
  MienPart part = { .path = shape->outline, .opacity = 1 };
  g_autofree MienDrawingMap *map =
      mien_drawing_map_new(&(MienShape){ .is_drawing = TRUE, .parts = &part, .part_count = 1 }, 0);
  g_autoptr(MienPath) path = mien_path_new();
  MienMask head;

  mien_mask_grow(&map->solid, -THINNEST_HEAD / 2);
  mien_mask_take_region(&map->solid, mien_cell_at(shape->seat.centre.x, shape->seat.centre.y),
                        &head);
  mien_mask_grow(&head, THINNEST_HEAD / 2);
  mien_mask_trace(&head, NULL, path);
  return mien_edges_new(mien_path_view(mien_path_view(path).length > 0 ? path : shape->outline), 0);
}

/* Hands and props go beside a drawing and above it, and halfway past its ears and hat. Under the
 * face they stay with what they hold. */
static MienRim
measure_overhang(const MienShape *shape, const GArray *outline)
{
  g_autoptr(GArray) all = g_array_copy((GArray *)outline);
  MienPoint centre = shape->seat.centre;
  double eye = shape->seat.eye_radius;
  MienRim overhang = { .least = 0 };

  for (const MienPart *part = shape->parts; part < shape->parts + shape->part_count; part++) {
    if (part->role == MIEN_PART_EAR || part->role == MIEN_PART_HAT)
      mien_edges_add(all, mien_path_view(part->path), part->pen);
  }
  for (int i = 0; i < MIEN_RAYS; i++) {
    double degrees = remainder(360.0 * i / MIEN_RAYS, 360);
    double rim = mien_clamp(shape->rim.reaches[i], NEAREST_RIM * eye, FARTHEST_RIM * eye);
    double reach = 0;

    /* A mean over its neighbors, so that a hand does not jump as it passes a spike. */
    for (int ray = -2; ray <= 2; ray++) {
      double angle = mien_radians(degrees + 5 * ray);

      reach += cast(outline, centre, sin(angle), -cos(angle)).farthest / 10 +
               cast(all, centre, sin(angle), -cos(angle)).farthest / 10;
    }
    overhang.reaches[i] = (float)(mien_clamp(reach - rim, 0, MOST_OVERHANG) *
                                  mien_smoothstep(135, 112, fabs(degrees)));
  }
  return overhang;
}

void
mien_shape_find_anchors(MienShape *shape)
{
  g_autoptr(GArray) outline = mien_edges_new(mien_path_view(shape->outline), 0);
  /* The outline with what lies on it: all of that bounds the face, and hair enlarges the head. */
  g_autoptr(GArray) covered = g_array_copy(outline);
  g_autoptr(GArray) head = shape->is_drawing ? find_drawn_head(shape) : g_array_copy(outline);

  for (guint i = 0; i < shape->part_count; i++) {
    const MienPart *part = &shape->parts[i];

    if (shape->is_drawing || part->layer != MIEN_LAYER_FRONT || part->is_fine || part->moves_with ||
        part->tone == MIEN_TONE_INNER)
      continue;
    mien_edges_add(covered, mien_path_view(part->path), part->pen);
    if (part->tone == MIEN_TONE_HAIR && part->pen <= 0)
      mien_edges_add(head, mien_path_view(part->path), 0);
  }
  shape->rim = measure_rim(outline, shape->seat.centre);
  shape->room = covered->len > outline->len ? measure_rim(covered, shape->seat.centre) : shape->rim;
  shape->art_unit = MIEN_SHAPE_ART_UNIT;
  if (shape->is_drawing) {
    shape->overhang = measure_overhang(shape, outline);
    shape->art_unit *= mien_clamp(shape->seat.eye_radius / FULL_ART_EYE, LEAST_ART_SHARE, 1);
  }
  find_anchors(shape, outline, head);
  for (guint i = 0; i < shape->part_count; i++)
    measure_part(shape, &shape->parts[i]);
}

MienPoint
mien_seat_locate(const MienSeat *seat, const MienRim *outline, double x, double y)
{
  double eye = seat->eye_radius;
  double radius = fmax(mien_length(x, y), 1e-6);
  double rim = mien_clamp(mien_rim_towards(outline, x, y), NEAREST_RIM * eye, FARTHEST_RIM * eye);
  double reach = radius <= FACE_ZONE ? radius * eye / 10
                 : radius <= MIEN_ART_RADIUS
                     ? mien_lerp(FACE_ZONE * eye / 10, rim,
                                 (radius - FACE_ZONE) / (MIEN_ART_RADIUS - FACE_ZONE))
                     : rim + (radius - MIEN_ART_RADIUS) * MIEN_SHAPE_ART_UNIT;

  return mien_point(seat->centre.x + x * reach / radius, seat->centre.y + y * reach / radius);
}

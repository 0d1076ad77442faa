#include "face/shape-anchors.h"

#include <string.h>

#include "face/silhouette.h"

/* Lengths are in the face's radius, which is four eye radii. */
#define HAT_CHORD 1.25
#define SMALLEST_HAT 0.6
#define LARGEST_HAT 0.82
#define HAT_BETWEEN_EARS 0.6
#define FARTHEST_EAR 1.3
/* The top of a head is between ears if something is this much higher, in the box's units. */
#define EAR_HEIGHT 5.0
/* Points of a round body nearer its middle than this keep their place on the face. */
#define FACE_ZONE 22.0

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
at_point(double x, double y, double outwards)
{
  return (MienMatrix){ outwards * MIEN_SHAPE_ART_UNIT, 0, 0, MIEN_SHAPE_ART_UNIT, x, y };
}

/* The highest chord that is wide enough for a hat, or the gap between two ears. */
static MienMatrix
find_crown(const MienShape *shape, const GArray *head, double top)
{
  const MienSeat *seat = &shape->seat;
  double radius = 4 * seat->eye_radius;
  double y = top + 4;
  Chord chord = chord_at(head, seat->centre.x, y, 2 * radius);

  while (y < seat->centre.y - 0.68 * radius && chord.right - chord.left < HAT_CHORD * radius) {
    y += 0.5;
    chord = chord_at(head, seat->centre.x, y, 2 * radius);
  }

  double half = shape->has_ears ? HAT_BETWEEN_EARS * radius
                                : mien_clamp(0.56 * (chord.right - chord.left),
                                             SMALLEST_HAT * radius, LARGEST_HAT * radius);
  double x = shape->has_ears ? seat->centre.x : (chord.left + chord.right) / 2;
  return (MienMatrix){ half / 10, 0, 0, half / 10, x, y + 1.5 };
}

static void
find_anchors(MienShape *shape, const GArray *outline, const GArray *head)
{
  MienMatrix *anchors = shape->anchors;
  MienPoint centre = shape->seat.centre;
  double unit = shape->seat.eye_radius;
  double farthest = 4 * unit * FARTHEST_EAR;
  double skull = centre.y - cast(outline, centre, 0, -1).nearest;
  double top = centre.y - fmin(cast(head, centre, 0, -1).farthest, centre.y - skull + 2 * unit);
  double chin = centre.y + cast(outline, centre, 0, 1).nearest;
  double ear = centre.y - 0.4 * unit;
  double forehead = fmax(centre.y - 2.6 * unit, skull + 0.7 * unit);
  double neck = fmin(fmax(centre.y + 2.7 * unit, chin - 1.4 * unit), centre.y + 3.6 * unit);
  Chord ears = chord_at(head, centre.x, ear, farthest);

  shape->has_ears = top - mien_edges_bounds(head).top > EAR_HEIGHT;
  anchors[MIEN_ANCHOR_BODY] =
      along_chord(chord_at(outline, centre.x, centre.y, farthest), MIEN_ART_RADIUS,
                  (skull + chin) / 2, (chin - skull) / 2 / MIEN_ART_RADIUS);
  anchors[MIEN_ANCHOR_CROWN] = find_crown(shape, head, top);
  anchors[MIEN_ANCHOR_FOREHEAD] =
      along_chord(chord_at(head, centre.x, forehead, farthest), 40, forehead, MIEN_SHAPE_ART_UNIT);
  anchors[MIEN_ANCHOR_NECK] = along_chord(
      chord_at(outline, centre.x, neck - 0.3 * unit, 3.8 * unit), 40, neck, MIEN_SHAPE_ART_UNIT);
  anchors[MIEN_ANCHOR_EARS] =
      along_chord(ears, MIEN_ART_RADIUS, ear, (ear - top) / MIEN_ART_RADIUS);
  anchors[MIEN_ANCHOR_LEFT_EAR] = at_point(ears.left, ear, -1);
  anchors[MIEN_ANCHOR_RIGHT_EAR] = at_point(ears.right, ear, 1);
  anchors[MIEN_ANCHOR_CHIN] = at_point(centre.x, fmin(chin, centre.y + 4.4 * unit), 1);
  anchors[MIEN_ANCHOR_GROUND] = at_point(
      centre.x, fmax(fmin(shape->bounds.bottom, centre.y + 4.9 * unit), centre.y + 3.7 * unit), 1);
}

static MienPoint
farthest_point(const GArray *edges, MienPoint from)
{
  MienPoint farthest = from;

  for (guint i = 0; i < edges->len; i++) {
    MienPoint point = g_array_index(edges, MienEdge, i).to;

    if (mien_point_distance(point, from) > mien_point_distance(farthest, from))
      farthest = point;
  }
  return farthest;
}

static void
measure_part(const MienShape *shape, MienPart *part)
{
  g_autoptr(GArray) edges = mien_edges_new(mien_path_view(part->path), part->pen);

  if (part->is_arm) {
    MienPiece piece = { .path = part->path, .pen = part->pen };

    mien_piece_find_corners(&piece, 1);
    memcpy(part->corners, piece.corners, sizeof part->corners);
    part->tip = farthest_point(edges, part->shoulder);
  }
  part->is_under_hat = !shape->has_ears && part->layer != MIEN_LAYER_SNOUT && !part->is_arm &&
                       mien_edges_bounds(edges).bottom < shape->anchors[MIEN_ANCHOR_CROWN].y0 + 4;
}

void
mien_shape_find_anchors(MienShape *shape)
{
  g_autoptr(GArray) outline = mien_edges_new(mien_path_view(shape->outline), 0);
  /* The outline with what lies on it: all of that bounds the face, and hair enlarges the head. */
  g_autoptr(GArray) covered = g_array_copy(outline);
  g_autoptr(GArray) head = g_array_copy(outline);

  for (const MienPart *part = shape->parts; part < shape->parts + shape->part_count; part++) {
    if (part->layer != MIEN_LAYER_FRONT || part->is_fine || part->is_arm ||
        part->tone == MIEN_TONE_INNER)
      continue;
    mien_edges_add(covered, mien_path_view(part->path), part->pen);
    if (part->tone == MIEN_TONE_HAIR && part->pen <= 0)
      mien_edges_add(head, mien_path_view(part->path), 0);
  }
  shape->rim = measure_rim(outline, shape->seat.centre);
  shape->room = covered->len > outline->len ? measure_rim(covered, shape->seat.centre) : shape->rim;
  find_anchors(shape, outline, head);
  for (guint i = 0; i < shape->part_count; i++)
    measure_part(shape, &shape->parts[i]);
}

MienPoint
mien_seat_locate(const MienSeat *seat, const MienRim *outline, double x, double y)
{
  double eye = seat->eye_radius;
  double radius = fmax(mien_length(x, y), 1e-6);
  double rim = mien_clamp(mien_rim_towards(outline, x, y), 2.6 * eye, 5.4 * eye);
  double reach = radius <= FACE_ZONE ? radius * eye / 10
                 : radius <= MIEN_ART_RADIUS
                     ? mien_lerp(FACE_ZONE * eye / 10, rim,
                                 (radius - FACE_ZONE) / (MIEN_ART_RADIUS - FACE_ZONE))
                     : rim + (radius - MIEN_ART_RADIUS) * MIEN_SHAPE_ART_UNIT;

  return mien_point(seat->centre.x + x * reach / radius, seat->centre.y + y * reach / radius);
}

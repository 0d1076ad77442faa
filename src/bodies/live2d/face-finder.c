#include "bodies/live2d/face-finder.h"

#include "bodies/live2d/face-features.h"
#include "bodies/live2d/silhouette.h"

/* How far the other eye and the mouth may be, in the sides of an eye. */
#define FURTHEST_FEATURE 6.0
/* One eye is no more than this many times the size of the other. */
#define MOST_UNEQUAL 3.0
/* A feature that is this much wider than high is both eyes. */
#define WIDEST_EYE 2.6

/* A span, in other measures of a face. */
#define SPAN_IN_EYES 2.9
#define SPAN_IN_DROPS 2.0 /* from the eyes to the mouth */
#define SPAN_IN_SKINS 0.8
#define SPAN_IN_HEADS 0.6

#define FACE_BELOW_EYES 0.65

/* Skin is larger than its features and than a mouth, and has this much above the nose. */
#define LEAST_SKIN_IN_FEATURES 1.25
#define LEAST_SKIN_IN_MOUTHS 2.5
#define LEAST_BROW 0.4
#define MOST_SKINS_TRIED 48

/* Any but the first may be NULL. */
typedef struct {
  const MienFeature *eye, *other_eye, *mouth;
} Candidate;

static double
distance_between(MienBox a, MienBox b)
{
  return mien_point_distance(mien_box_centre(a), mien_box_centre(b));
}

static gboolean
is_both_eyes(MienBox box)
{
  return mien_box_width(box) > WIDEST_EYE * mien_box_height(box);
}

/* A shut eye may be a picture of its own, which lies below the open one. */
static gboolean
is_same_eye(const MienFeature *a, const MienFeature *b)
{
  return a == b ||
         (!(a->cues & b->cues) && a->box.left < b->box.right && b->box.left < a->box.right);
}

/* The nearest that is like it and beside it, and not above it as a brow or an ear is. */
static const MienFeature *
find_other_eye(const GArray *eyes, const MienFeature *eye)
{
  const MienFeature *best = NULL;
  double least = FURTHEST_FEATURE;

  for (guint i = 0; i < eyes->len; i++) {
    const MienFeature *other = &g_array_index(eyes, MienFeature, i);
    double side = fmax(mien_box_side(eye->box), mien_box_side(other->box));
    double inequality = side / fmin(mien_box_side(eye->box), mien_box_side(other->box));
    double rise = fabsf(mien_box_centre(eye->box).y - mien_box_centre(other->box).y);
    double cost = (distance_between(eye->box, other->box) + rise) / side + (inequality - 1) +
                  2 * (eye->cues != other->cues);

    if (!is_same_eye(eye, other) && inequality < MOST_UNEQUAL && cost < least) {
      best = other;
      least = cost;
    }
  }
  return best;
}

static MienBox
box_of_eyes(const Candidate *candidate)
{
  return candidate->other_eye ? mien_box_union(candidate->eye->box, candidate->other_eye->box)
                              : candidate->eye->box;
}

static const MienFeature *
find_mouth(const GArray *mouths, const Candidate *candidate)
{
  MienBox eyes = box_of_eyes(candidate);
  const MienFeature *best = NULL;
  double least = mien_box_side(eyes) * (candidate->other_eye ? 1.5 : FURTHEST_FEATURE / 2);

  for (guint i = 0; i < mouths->len; i++) {
    const MienFeature *mouth = &g_array_index(mouths, MienFeature, i);
    double distance = distance_between(eyes, mouth->box);

    if (distance < least && !mien_box_holds(mouth->box, mien_box_centre(eyes))) {
      best = mouth;
      least = distance;
    }
  }
  return best;
}

/* Signs of a face count most. Among true faces, the larger and more central is the main one. */
static double
score(const Candidate *candidate, const MienFramingHints *hints, MienBox canvas)
{
  MienBox eyes = box_of_eyes(candidate);
  MienPoint centre = mien_box_centre(eyes);
  double signs = ((candidate->eye->cues & MIEN_CUE_BLINK) != 0) +
                 2 * ((candidate->eye->cues & MIEN_CUE_GAZE) != 0) +
                 (candidate->other_eye || is_both_eyes(eyes)) + 2 * (candidate->mouth != NULL);
  double hinted =
      2 * mien_box_holds(hints->head, centre) + mien_box_holds(canvas, centre) +
      (mien_box_holds(hints->custom_head, centre) + mien_box_holds(hints->view, centre)) / 2.0;

  return signs + hinted + log2(mien_box_side(eyes)) / 2 -
         fmin(distance_between(eyes, canvas) / mien_box_side(canvas), 1);
}

static Candidate
choose_candidate(const GArray *eyes, const GArray *mouths, const MienFramingHints *hints,
                 MienBox canvas)
{
  Candidate best = { 0 };

  for (guint i = 0; i < eyes->len; i++) {
    Candidate next = { .eye = &g_array_index(eyes, MienFeature, i) };

    next.other_eye = find_other_eye(eyes, next.eye);
    next.mouth = find_mouth(mouths, &next);
    if (!best.eye || score(&next, hints, canvas) > score(&best, hints, canvas))
      best = next;
  }
  return best;
}

/* The bare face: the smallest mesh over some size that is painted at two points. The upper one is
 * not near its top, as it would be on a neck or a collar. */
static MienBox
find_skin(const MienMeshFrame *frame, double least, MienPoint upper, MienPoint lower)
{
  MienBox best = MIEN_BOX_EMPTY;

  for (guint mesh = 0, tried = 0; mesh < frame->set->mesh_count && tried < MOST_SKINS_TRIED;
       mesh++) {
    MienBox box = mien_mesh_frame_bounds(frame, mesh);

    if (!mien_mesh_frame_shows(frame, mesh) || !mien_box_holds(box, upper) ||
        !mien_box_holds(box, lower) || mien_box_size(box) < least)
      continue;

    g_autoptr(MienSilhouette) paint = mien_silhouette_new_for_mesh(frame, mesh);
    box = mien_silhouette_bounds(paint, MIEN_BOX_ALL);
    if (mien_silhouette_covers(paint, upper) && mien_silhouette_covers(paint, lower) &&
        mien_box_size(box) > least && upper.y > mien_lerp(box.top, box.bottom, LEAST_BROW) &&
        (mien_box_is_empty(best) || mien_box_size(box) < mien_box_size(best)))
      best = box;
    tried++;
  }
  return best;
}

static double
median(double a, double b, double c)
{
  return fmax(fmin(a, b), fmin(fmax(a, b), c));
}

static MienModelFace
make_face(MienPoint centre, double span)
{
  return (MienModelFace){ centre,
                          span,
                          { centre.x - span / 2, centre.y - span / 6, centre.x + span / 2,
                            centre.y + FACE_BELOW_EYES * span } };
}

/* Along the line of the eyes, since a head may lean. */
static double
measure_across(const Candidate *candidate)
{
  MienBox eye = candidate->eye->box;

  if (candidate->other_eye)
    return distance_between(eye, candidate->other_eye->box) +
           (mien_box_width(eye) + mien_box_width(candidate->other_eye->box)) / 2;

  gboolean is_over_mouth =
      candidate->mouth && fabsf(mien_box_centre(candidate->mouth->box).x - mien_box_centre(eye).x) <
                              mien_box_width(eye) / 6;
  return mien_box_side(eye) * (is_both_eyes(eye) || is_over_mouth ? 1 : SPAN_IN_EYES);
}

/* Any one measure may mislead: a profile narrows the eyes, a chibi's mouth is right below them, and
 * the skin may be the whole body's. */
static MienModelFace
measure_face(const Candidate *candidate, const MienMeshFrame *frame)
{
  MienBox eyes = box_of_eyes(candidate);
  MienPoint centre = mien_box_centre(eyes);
  double across = measure_across(candidate);
  MienPoint mouth = candidate->mouth ? mien_box_centre(candidate->mouth->box)
                                     : mien_point(centre.x, centre.y + across / 3);
  MienBox features = mien_box_union(eyes, mien_box_around(mouth, 0));
  MienBox skin =
      find_skin(frame, LEAST_SKIN_IN_FEATURES * mien_box_size(features),
                mien_point_lerp(centre, mouth, 0.4), mien_point_lerp(centre, mouth, 0.75));
  double by_skin = mien_box_is_empty(skin) ? across : SPAN_IN_SKINS * mien_box_size(skin);
  double by_drop = candidate->mouth ? SPAN_IN_DROPS * mien_point_distance(centre, mouth)
                                    : fmin(sqrt(across * by_skin), 2 * across);
  double span = median(across, by_drop, by_skin);

  if (candidate->other_eye)
    span = fmax(span, across);
  else
    centre.x = mouth.x;
  /* A head that is turned lies to one side of its features. */
  if (!mien_box_is_empty(skin) && by_skin < 2 * span)
    centre.x += (float)mien_clamp(mien_box_centre(skin).x - centre.x, -span / 4, span / 4);

  MienModelFace face = make_face(centre, span);
  face.box = candidate->mouth ? mien_box_union(eyes, candidate->mouth->box) : features;
  face.box.bottom = fmax(face.box.bottom, centre.y + FACE_BELOW_EYES * span);
  return face;
}

/* A tall box is a head with long hair or a body. */
static MienModelFace
guess_face(MienBox head)
{
  double side = fmin(mien_box_width(head), 1.5 * mien_box_height(head));

  if (mien_box_is_empty(head))
    return (MienModelFace){ .box = MIEN_BOX_EMPTY };
  return make_face(
      mien_point(mien_box_centre(head).x, fmin(mien_box_centre(head).y, head.top + 0.6 * side)),
      SPAN_IN_HEADS * side);
}

/* Long hair makes a head seem larger than it is, so a mouth in it gives the better measure. */
static MienModelFace
refine_by_mouth(MienModelFace guess, const GArray *mouths, const MienMeshFrame *frame)
{
  for (guint i = 0; i < mouths->len; i++) {
    MienBox mouth = g_array_index(mouths, MienFeature, i).box;
    MienPoint centre = mien_box_centre(mouth);
    double least = fmax(LEAST_SKIN_IN_MOUTHS * mien_box_side(mouth), guess.span / MOST_UNEQUAL);
    MienBox skin = find_skin(frame, least, mien_point(centre.x, mouth.top), centre);
    double span = SPAN_IN_SKINS * mien_box_size(skin);

    if (!mien_box_is_empty(skin) &&
        (guess.span == 0 ||
         (span < 2 * guess.span && mien_point_distance(centre, guess.centre) < 2 * guess.span)))
      return make_face(mien_point(centre.x, centre.y - span / SPAN_IN_DROPS), span);
  }
  return guess;
}

MienModelFace
mien_model_face_find(const MienStillPose *rest, const MienMeshFrame *frame,
                     const MienFramingHints *hints)
{
  g_autoptr(GArray) eyes = mien_features_find_eyes(rest);
  g_autoptr(GArray) mouths = mien_features_find_mouths(rest);
  Candidate candidate = choose_candidate(eyes, mouths, hints, rest->model->rig->canvas);

  if (candidate.eye)
    return measure_face(&candidate, frame);

  MienBox head = mien_box_is_empty(hints->head) ? mien_features_find_head(rest) : hints->head;
  return refine_by_mouth(guess_face(mien_box_is_empty(head) ? hints->custom_head : head), mouths,
                         frame);
}

#include "bodies/lowpoly/camera.h"

#include "bodies/lowpoly/posture.h"
#include "face/shape-measure.h"

/* In logical pixels. A larger view always shows the whole body, and smaller eyes are illegible. */
#define LARGEST_PORTRAIT 256
#define LEAST_EYE_RADIUS 4.2
/* A portrait crops away most of an animal, so long bodies switch to one later. */
#define LEAST_EYE_RADIUS_IF_LONG 3.9
/* Between these view sizes, a portrait widens from a close-up. */
#define SMALL_SIZE 24
#define ROOMY_SIZE 112
/* In eye radii from the face. A taller skull is cropped, or its face would be lost. */
#define FARTHEST_SKULL 5.7
/* In skull widths: how far to each side a part counts as under the head, and the least that a
 * portrait shows under the chin. */
#define UNDER_HEAD 0.3
#define SHORTEST_BUST 0.12
/* A portrait shows at most this much of the way from the chin to the lowest part under it. */
#define LONGEST_BUST 0.62
/* A portrait's side, in the radii of a round frame. */
#define PORTRAIT_IN_DISC 1.8
/* As fractions of the shot's side. */
#define MARGIN 0.03
#define LEAST_MARGIN 0.005
#define TURNS_MEASURED 16
/* A portrait widens to HAND_ROOM times a raised hand's reach. */
#define HAND_ROOM 1.15
/* In skull widths above the scalp. Art on a skull that is cropped itself may be farther, and is
 * cropped too. */
#define TALLEST_HAT 1.8
/* A portrait keeps room for this share of a hop, and follows the rest. */
#define HOP_ROOM 0.6
/* To clear an effect, the whole shot zooms out by at most this fraction, in this many steps. */
#define MOST_RETREAT 0.3
#define RETREAT_STEPS 15

/* In a mark's units: at large sizes, and at the smallest. */
static const double EFFECT_RADII[] = { 17, 21 };

/* Each pair is for a close-up and for a roomy portrait. In skull widths: its least width, and the
 * most that it shows of ears or a hat. Then the fraction of its height that is under the chin. */
static const double PORTRAIT_WIDTH[] = { 1.16, 1.45 };
static const double HEADROOM[] = { 0.2, 0.5 };
static const double BUST[] = { 0.22, 0.27 };
/* In skull widths: the most that it widens to for a hand. */
static const double WIDEST_FOR_HAND[] = { 1.45, 1.8 };
/* How much it grows to clear an effect. */
static const double EFFECT_GROWTH[] = { 0.22, 0.15 };

typedef struct {
  const MienRenderMesh *mesh;
  const MienAnatomy *anatomy;
  MienAxes *bones;
  MienVector *points;
} Poser;

static void
add_posture(const Poser *poser, MienLookValues look, MienBounds *bounds)
{
  mien_posture_bend(&(MienPosture){ .look = look }, poser->anatomy, poser->bones);
  mien_render_mesh_skin(poser->mesh, poser->bones, poser->points);
  for (guint i = 0; i < poser->mesh->vertex_count; i++)
    mien_bounds_add(bounds, poser->points[i]);
}

/* Leaves room for the body to turn and wave. */
static MienShot
measure_whole(const Poser *poser)
{
  MienBounds bounds = { { 0, 0, 0 }, { 0, 0, 0 } };

  for (int i = 0; i < TURNS_MEASURED; i++)
    add_posture(poser, (MienLookValues){ .face.turn = 360.0 * i / TURNS_MEASURED }, &bounds);
  for (int hand = -1; hand <= 1; hand += 2)
    add_posture(
        poser, (MienLookValues){ .face.roll = 8 * hand, .arms = { 1, 1 }, .hands = { hand, hand } },
        &bounds);
  add_posture(poser, (MienLookValues){ .squash = -0.08 }, &bounds);

  MienVector centre = mien_bounds_centre(bounds);
  MienVector size = mien_bounds_size(bounds);
  return (MienShot){ centre.x, centre.y, fmax(fmax(size.x, size.y), 1e-3) / (1 - 2 * MARGIN) };
}

static gboolean
clears_effect(const Poser *poser, MienShot shot, int smallness)
{
  MienPlacement corner = mien_effect_room(EFFECT_RADII[smallness], smallness);
  double unit = shot.side / MIEN_BOX;

  for (guint i = 0; i < poser->mesh->vertex_count; i++) {
    MienVector point = poser->points[i];

    if (mien_length((point.x - shot.x) / unit - corner.dx, (shot.y - point.y) / unit - corner.dy) <
        EFFECT_RADII[smallness])
      return FALSE;
  }
  return TRUE;
}

/* Moves the body left into any free space, and only then shrinks it towards the far corner. */
static MienShot
measure_aside(const Poser *poser, MienShot whole, int smallness, double arms)
{
  MienBounds rest = { { 0, 0, 0 }, { 0, 0, 0 } };
  MienShot shot = whole;

  add_posture(poser,
              (MienLookValues){ .arms = { arms, arms }, .lean = 5 * arms, .squash = -0.1 * arms },
              &rest);

  double slack = fmax(rest.low.x - whole.x + (0.5 - 2 * MARGIN) * whole.side, 0);
  for (int step = 0; step <= RETREAT_STEPS && !clears_effect(poser, shot, smallness); step++) {
    double growth = MOST_RETREAT * whole.side * step / RETREAT_STEPS;

    shot = (MienShot){ whole.x + fmin(slack, 0.03 * (step + 1) * whole.side) + growth / 2,
                       whole.y + growth / 2, whole.side + growth };
  }
  return shot;
}

static double
measure_reach(const Poser *poser, double head_x)
{
  const MienAnatomy *anatomy = poser->anatomy;
  double reach = 0;

  mien_posture_bend(&(MienPosture){ .look.arms = { 1, 1 } }, anatomy, poser->bones);
  for (int side = MIEN_LEFT; side <= MIEN_RIGHT; side++) {
    int last = mien_arm_end(&anatomy->arms[side]);

    if (last >= 0)
      reach = fmax(reach,
                   fabs(mien_axes_place(&poser->bones[last], anatomy->limbs[last].tip).x - head_x));
  }
  return HAND_ROOM * 2 * reach;
}

static void
measure_bust(const Poser *poser, const MienFaceDecal *decal, MienCamera *camera)
{
  const MienAnatomy *anatomy = poser->anatomy;
  MienVector size = mien_bounds_size(anatomy->skull_bounds);
  MienVector centre = mien_bounds_centre(anatomy->skull_bounds);
  MienBounds figure = MIEN_BOUNDS_EMPTY;

  add_posture(poser, (MienLookValues){ 0 }, &figure);

  MienVector seen = mien_axes_place(&poser->bones[anatomy->head], centre);
  double face = seen.y + decal->centre.y - centre.y;

  camera->scalp = fmin(seen.y + size.y / 2, face + FARTHEST_SKULL * decal->eye_radius);
  camera->chin = fmax(seen.y - size.y / 2, face - FARTHEST_SKULL * decal->eye_radius);
  camera->crown = seen.y + anatomy->head_bounds.high.y - centre.y;
  camera->top = figure.high.y;
  camera->ground = figure.low.y;
  camera->head_x = seen.x;
  camera->head_width = fmax(size.x, 1e-3);

  double lowest = camera->chin;
  for (guint i = 0; i < poser->mesh->vertex_count; i++) {
    if (fabs(poser->points[i].x - seen.x) < UNDER_HEAD * size.x)
      lowest = fmin(lowest, poser->points[i].y);
  }
  camera->floor =
      fmin(mien_lerp(camera->chin, lowest, LONGEST_BUST), camera->chin - SHORTEST_BUST * size.x);
}

MienCamera
mien_camera_new(const MienRenderMesh *mesh, const MienAnatomy *anatomy, const MienFaceDecal *decal,
                MienDisplay display)
{
  g_autofree MienAxes *bones = g_new(MienAxes, anatomy->limb_count);
  g_autofree MienVector *points = g_new(MienVector, mesh->vertex_count);
  const Poser poser = { mesh, anatomy, bones, points };
  MienCamera camera = { .whole = measure_whole(&poser),
                        .eye_radius = decal->eye_radius,
                        .least_eye_radius =
                            mien_lerp(LEAST_EYE_RADIUS, LEAST_EYE_RADIUS_IF_LONG, anatomy->length),
                        .display = display };

  for (int arms = 0; arms <= 1; arms++) {
    for (int smallness = 0; smallness <= 1; smallness++)
      camera.aside[arms][smallness] = measure_aside(&poser, camera.whole, smallness, arms);
  }
  measure_bust(&poser, decal, &camera);
  camera.reach = measure_reach(&poser, camera.head_x);
  return camera;
}

gboolean
mien_camera_is_portrait(const MienCamera *camera, MienFraming framing, MienView view)
{
  if (framing != MIEN_FRAMING_AUTO)
    return framing == MIEN_FRAMING_PORTRAIT;
  return view.size <= LARGEST_PORTRAIT &&
         view.size * camera->eye_radius / camera->whole.side < camera->least_eye_radius;
}

static double
by_size(const double *pair, double size)
{
  return mien_lerp(pair[0], pair[1], mien_smoothstep(SMALL_SIZE, ROOMY_SIZE, size));
}

static double
width_to_hold(MienBounds bounds, double x)
{
  return fmax(bounds.high.x - x, x - bounds.low.x) / (0.5 - LEAST_MARGIN);
}

/* The shot stands on a line across the chest and grows upwards, so that the body runs off its
 * bottom edge whatever it makes room for. A round frame shows `bleed` of its side more below. */
static MienShot
shoot_portrait(const MienCamera *camera, double size, double bleed, const MienClearance *clearance)
{
  double room = clearance->effect;
  double bust = by_size(BUST, size);
  double highest = camera->scalp + TALLEST_HAT * camera->head_width;
  double top =
      fmax(fmin(camera->crown, camera->scalp + by_size(HEADROOM, size) * camera->head_width),
           fmin(clearance->worn.high.y, highest)) +
      HOP_ROOM * clearance->hop;
  double height =
      fmin((top - camera->chin) / (1 - MARGIN - bust), (top - camera->floor) / (1 - MARGIN));
  double side = fmax(height, by_size(PORTRAIT_WIDTH, size) * camera->head_width);
  double spare = side - height;

  side += clearance->arm *
          fmax(fmin(camera->reach, by_size(WIDEST_FOR_HAND, size) * camera->head_width) - side, 0);
  side *= 1 + room * by_size(EFFECT_GROWTH, size);

  /* The head moves left of an effect, or under it where a hand needs that room. */
  double ducked = room * clearance->arm * (camera->reach > 0);
  double x = camera->head_x + (0.09 * room - 0.05 * ducked) * side;
  side = fmax(side, fmax(width_to_hold(clearance->worn, x), width_to_hold(clearance->head, x)));

  /* A wide head leaves height to spare, and the body takes half of it. */
  double bottom =
      fmax(camera->chin - (bust - 0.05 * ducked) * side - spare / 2, camera->floor + bleed * side);
  if (clearance->head.high.y < highest + clearance->hop)
    bottom = fmax(bottom, clearance->head.high.y - (1 - LEAST_MARGIN) * side);
  return (MienShot){ x, bottom + side / 2, side };
}

static MienShot
blend_shots(MienShot from, MienShot to, double amount)
{
  return (MienShot){ mien_lerp(from.x, to.x, amount), mien_lerp(from.y, to.y, amount),
                     mien_lerp(from.side, to.side, amount) };
}

static MienShot
shoot_whole(const MienCamera *camera, double size, const MienClearance *clearance)
{
  double smallness = mien_optics_new(size).smallness;
  MienShot aside =
      blend_shots(blend_shots(camera->aside[0][0], camera->aside[0][1], smallness),
                  blend_shots(camera->aside[1][0], camera->aside[1][1], smallness), clearance->arm);
  MienShot shot = blend_shots(camera->whole, aside, clearance->effect);
  MienBounds posed = clearance->posed;
  /* A hop stretches the figure by about as much as it lifts it. */
  double top = fmax(camera->top, clearance->worn.high.y) + 1.8 * clearance->hop;
  double growth = fmax(top - shot.y - (0.5 - MARGIN) * shot.side, 0);

  shot.y += growth / 2;
  shot.side = fmax(fmax(shot.side + growth, width_to_hold(posed, shot.x)),
                   fmax(posed.high.y - shot.y, shot.y - posed.low.y) / (0.5 - LEAST_MARGIN));
  return shot;
}

MienAxes
mien_camera_projection(const MienCamera *camera, MienFraming framing, MienView view,
                       const MienClearance *clearance)
{
  gboolean is_portrait = mien_camera_is_portrait(camera, framing, view);
  gboolean is_round = is_portrait && view.disc > 0;
  double bleed = is_round ? 1 / PORTRAIT_IN_DISC - 0.5 : 0;
  MienShot shot = is_portrait ? shoot_portrait(camera, view.size, bleed, clearance)
                              : shoot_whole(camera, view.size, clearance);
  double side = is_round ? PORTRAIT_IN_DISC * view.disc : view.size;
  double scale = camera->display.scale * side / shot.side;

  return (MienAxes){
    .x.x = scale,
    .y.y = scale,
    .z.z = scale,
    .origin = { (0.5 + camera->display.offset_x) * view.size - scale * shot.x,
                (0.5 - camera->display.offset_y) * view.size - scale * shot.y, 0 },
  };
}

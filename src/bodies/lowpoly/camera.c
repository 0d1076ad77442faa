#include "bodies/lowpoly/camera.h"

#include "bodies/lowpoly/posture.h"
#include "face/shape-measure.h"

/* In logical pixels. A larger view always shows the whole body, and smaller eyes are illegible. */
#define LARGEST_PORTRAIT 256
#define LEAST_EYE_RADIUS 1.9
/* A portrait crops away most of an animal, so long bodies switch to one later. */
#define LEAST_EYE_RADIUS_IF_LONG 1.6
/* Between these view sizes, a portrait widens from CLOSE_UP to PORTRAIT skull sizes. */
#define SMALL_SIZE 24
#define ROOMY_SIZE 112
#define CLOSE_UP 1.25
#define PORTRAIT 2.0
/* A portrait's side, in the radii of a round frame. */
#define PORTRAIT_IN_DISC 1.8
/* As fractions of the shot's side. */
#define MARGIN 0.03
#define LEAST_MARGIN 0.005
#define TURNS_MEASURED 16
/* A portrait's side is at most this fraction of the whole shot's. */
#define WIDEST_PORTRAIT 0.8
/* A portrait widens to HAND_ROOM times a raised wrist's reach, within a limit. */
#define HAND_ROOM 1.25
#define MOST_GROWTH_FOR_HAND 1.7
/* To clear an effect, the whole shot zooms out by at most this fraction, in this many steps. */
#define MOST_RETREAT 0.3
#define RETREAT_STEPS 15

/* In a mark's units: at large sizes, and at the smallest. */
static const double EFFECT_RADII[] = { 17, 21 };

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

/* Leaves room for the body to turn, wave and hop. */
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
  add_posture(poser, (MienLookValues){ .lift = 7, .squash = -0.04 }, &bounds);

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
measure_aside(const Poser *poser, MienShot whole, int smallness)
{
  MienBounds rest = { { 0, 0, 0 }, { 0, 0, 0 } };
  MienShot shot = whole;

  add_posture(poser, (MienLookValues){ 0 }, &rest);

  double slack = fmax(rest.low.x - whole.x + (0.5 - 2 * MARGIN) * whole.side, 0);
  for (int step = 0; step <= RETREAT_STEPS && !clears_effect(poser, shot, smallness); step++) {
    double growth = MOST_RETREAT * whole.side * step / RETREAT_STEPS;

    shot = (MienShot){ whole.x + fmin(slack, 0.03 * (step + 1) * whole.side) + growth / 2,
                       whole.y + growth / 2, whole.side + growth };
  }
  return shot;
}

static double
measure_reach(const Poser *poser, MienShot head)
{
  const MienAnatomy *anatomy = poser->anatomy;
  double reach = 0;

  mien_posture_bend(&(MienPosture){ .look.arms = { 1, 1 } }, anatomy, poser->bones);
  for (int side = MIEN_LEFT; side <= MIEN_RIGHT; side++) {
    int last = MAX(anatomy->arms[side].upper, anatomy->arms[side].lower);

    if (last >= 0)
      reach = fmax(reach,
                   fabs(mien_axes_place(&poser->bones[last], anatomy->limbs[last].tip).x - head.x));
  }
  return HAND_ROOM * 2 * reach;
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
  MienVector size = mien_bounds_size(anatomy->skull_bounds);
  MienVector centre = mien_bounds_centre(anatomy->skull_bounds);

  for (int smallness = 0; smallness <= 1; smallness++)
    camera.aside[smallness] = measure_aside(&poser, camera.whole, smallness);
  mien_posture_bend(&(MienPosture){ 0 }, anatomy, bones);

  MienVector seen = mien_axes_place(&bones[anatomy->head], centre);
  /* A tall, narrow head is cropped, or its face would be lost. */
  camera.head =
      (MienShot){ seen.x, seen.y, mien_clamp(fmax(size.x, size.y), 1e-3, 18 * decal->eye_radius) };
  camera.crown = seen.y + anatomy->head_bounds.high.y - centre.y;
  camera.reach = measure_reach(&poser, camera.head);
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

/* The head moves down to keep its ears in the picture, but never below the middle by much. */
static MienShot
shoot_portrait(const MienCamera *camera, double size, const MienClearance *clearance)
{
  double room = clearance->effect;
  double roominess = mien_smoothstep(SMALL_SIZE, ROOMY_SIZE, size);
  double side = camera->head.side * mien_lerp(CLOSE_UP, PORTRAIT, roominess);

  side = fmin(side, fmax(WIDEST_PORTRAIT * camera->whole.side, CLOSE_UP * camera->head.side));
  side =
      mien_lerp(side, mien_clamp(camera->reach, side, MOST_GROWTH_FOR_HAND * side), clearance->arm);

  double y = mien_clamp(camera->crown - 0.42 * side, camera->head.y - 0.14 * side,
                        camera->head.y + 0.08 * side);

  side *= 1 + room * mien_lerp(0.22, 0.12, roominess);
  return (MienShot){ camera->head.x + room * 0.11 * side, y + room * 0.08 * side, side };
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
  MienShot aside = blend_shots(camera->aside[0], camera->aside[1], mien_optics_new(size).smallness);
  MienShot shot = blend_shots(camera->whole, aside, clearance->effect);
  MienBounds posed = clearance->posed;
  double reach = fmax(fmax(posed.high.x - shot.x, shot.x - posed.low.x),
                      fmax(posed.high.y - shot.y, shot.y - posed.low.y));

  shot.side = fmax(shot.side, reach / (0.5 - LEAST_MARGIN));
  return shot;
}

MienAxes
mien_camera_projection(const MienCamera *camera, MienFraming framing, MienView view,
                       const MienClearance *clearance)
{
  gboolean is_portrait = mien_camera_is_portrait(camera, framing, view);
  MienShot shot = is_portrait ? shoot_portrait(camera, view.size, clearance)
                              : shoot_whole(camera, view.size, clearance);
  double side = is_portrait && view.disc > 0 ? PORTRAIT_IN_DISC * view.disc : view.size;
  double scale = camera->display.scale * side / shot.side;

  return (MienAxes){
    .x.x = scale,
    .y.y = scale,
    .z.z = scale,
    .origin = { (0.5 + camera->display.offset_x) * view.size - scale * shot.x,
                (0.5 - camera->display.offset_y) * view.size - scale * shot.y, 0 },
  };
}

#include "bodies/lowpoly/camera.h"

#include "bodies/lowpoly/posture.h"
#include "face/shape-measure.h"

/* In logical pixels: a larger view is no avatar, and a smaller eye does not read. */
#define LARGEST_PORTRAIT 256
#define LEAST_EYE_RADIUS 1.9
/* A portrait crops away what makes an animal one, so it is put off. */
#define LEAST_EYE_RADIUS_IF_LONG 1.6
/* Between these sizes a portrait draws back, from the first of so many skulls to the second. */
#define SMALL_SIZE 24
#define ROOMY_SIZE 112
#define CLOSE_UP 1.25
#define PORTRAIT 2.0
/* A portrait's side, in the radii of a round frame. */
#define PORTRAIT_IN_DISC 1.8
/* Of the side. */
#define MARGIN 0.03
#define LEAST_MARGIN 0.005
#define TURNS_MEASURED 16
/* A portrait shows at most this much of the whole's side. */
#define WIDEST_PORTRAIT 0.8
/* To show a hand past the wrist, a portrait grows so much wider than that, up to so many times. */
#define HAND_ROOM 1.25
#define MOST_GROWTH_FOR_HAND 1.7
/* To clear an effect, the whole draws back by at most this share, tried in so many steps. */
#define MOST_RETREAT 0.3
#define RETREAT_STEPS 15

/* In a mark's units: at large sizes, and at the smallest. */
static const double EFFECT_RADII[] = { 17, 21 };

typedef struct {
  const MienShell *shell;
  const MienAnatomy *anatomy;
  MienAxes *bones;
  MienVector *points;
} Sitting;

static void
add_posture(const Sitting *sitting, MienLookValues look, MienBounds *bounds)
{
  mien_posture_bend(&(MienPosture){ .look = look }, sitting->anatomy, sitting->bones);
  mien_shell_skin(sitting->shell, sitting->bones, sitting->points);
  for (guint i = 0; i < sitting->shell->vertex_count; i++)
    mien_bounds_add(bounds, sitting->points[i]);
}

/* It has room to turn round, wave and hop. */
static MienShot
measure_whole(const Sitting *sitting)
{
  MienBounds bounds = { { 0, 0, 0 }, { 0, 0, 0 } };

  for (int i = 0; i < TURNS_MEASURED; i++)
    add_posture(sitting, (MienLookValues){ .face.turn = 360.0 * i / TURNS_MEASURED }, &bounds);
  for (int hand = -1; hand <= 1; hand += 2)
    add_posture(
        sitting,
        (MienLookValues){ .face.roll = 8 * hand, .arms = { 1, 1 }, .hands = { hand, hand } },
        &bounds);
  add_posture(sitting, (MienLookValues){ .lift = 7, .squash = -0.04 }, &bounds);

  MienVector centre = mien_bounds_centre(bounds);
  MienVector size = mien_bounds_size(bounds);
  return (MienShot){ centre.x, centre.y, fmax(fmax(size.x, size.y), 1e-3) / (1 - 2 * MARGIN) };
}

static gboolean
clears_effect(const Sitting *sitting, MienShot shot, int smallness)
{
  MienPlacement corner = mien_effect_room(EFFECT_RADII[smallness], smallness);
  double unit = shot.side / MIEN_BOX;

  for (guint i = 0; i < sitting->shell->vertex_count; i++) {
    MienVector point = sitting->points[i];

    if (mien_length((point.x - shot.x) / unit - corner.dx, (shot.y - point.y) / unit - corner.dy) <
        EFFECT_RADII[smallness])
      return FALSE;
  }
  return TRUE;
}

/* It steps into the room on its left, and only then shrinks towards the far corner. */
static MienShot
measure_aside(const Sitting *sitting, MienShot whole, int smallness)
{
  MienBounds rest = { { 0, 0, 0 }, { 0, 0, 0 } };
  MienShot shot = whole;

  add_posture(sitting, (MienLookValues){ 0 }, &rest);

  double slack = fmax(rest.low.x - whole.x + (0.5 - 2 * MARGIN) * whole.side, 0);
  for (int step = 0; step <= RETREAT_STEPS && !clears_effect(sitting, shot, smallness); step++) {
    double growth = MOST_RETREAT * whole.side * step / RETREAT_STEPS;

    shot = (MienShot){ whole.x + fmin(slack, 0.03 * (step + 1) * whole.side) + growth / 2,
                       whole.y + growth / 2, whole.side + growth };
  }
  return shot;
}

static double
measure_reach(const Sitting *sitting, MienShot head)
{
  const MienAnatomy *anatomy = sitting->anatomy;
  double reach = 0;

  mien_posture_bend(&(MienPosture){ .look.arms = { 1, 1 } }, anatomy, sitting->bones);
  for (int side = MIEN_LEFT; side <= MIEN_RIGHT; side++) {
    int last = MAX(anatomy->arms[side].upper, anatomy->arms[side].lower);

    if (last >= 0)
      reach = fmax(
          reach, fabs(mien_axes_place(&sitting->bones[last], anatomy->limbs[last].tip).x - head.x));
  }
  return HAND_ROOM * 2 * reach;
}

MienCamera
mien_camera_new(const MienShell *shell, const MienAnatomy *anatomy, const MienVisage *visage,
                MienDisplay display)
{
  g_autofree MienAxes *bones = g_new(MienAxes, anatomy->limb_count);
  g_autofree MienVector *points = g_new(MienVector, shell->vertex_count);
  const Sitting sitting = { shell, anatomy, bones, points };
  MienCamera camera = { .whole = measure_whole(&sitting),
                        .eye_radius = visage->eye_radius,
                        .least_eye_radius =
                            mien_lerp(LEAST_EYE_RADIUS, LEAST_EYE_RADIUS_IF_LONG, anatomy->length),
                        .display = display };
  MienVector size = mien_bounds_size(anatomy->skull_bounds);
  MienVector centre = mien_bounds_centre(anatomy->skull_bounds);

  for (int smallness = 0; smallness <= 1; smallness++)
    camera.aside[smallness] = measure_aside(&sitting, camera.whole, smallness);
  mien_posture_bend(&(MienPosture){ 0 }, anatomy, bones);

  MienVector seen = mien_axes_place(&bones[anatomy->head], centre);
  /* A tall, narrow head is cropped, or its face would be lost. */
  camera.head =
      (MienShot){ seen.x, seen.y, mien_clamp(fmax(size.x, size.y), 1e-3, 18 * visage->eye_radius) };
  camera.crown = seen.y + anatomy->head_bounds.high.y - centre.y;
  camera.reach = measure_reach(&sitting, camera.head);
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
shoot_portrait(const MienCamera *camera, double size, const MienDemands *demands)
{
  double room = demands->effect;
  double roominess = mien_smoothstep(SMALL_SIZE, ROOMY_SIZE, size);
  double side = camera->head.side * mien_lerp(CLOSE_UP, PORTRAIT, roominess);

  side = fmin(side, fmax(WIDEST_PORTRAIT * camera->whole.side, CLOSE_UP * camera->head.side));
  side =
      mien_lerp(side, mien_clamp(camera->reach, side, MOST_GROWTH_FOR_HAND * side), demands->arm);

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
shoot_whole(const MienCamera *camera, double size, const MienDemands *demands)
{
  MienShot aside = blend_shots(camera->aside[0], camera->aside[1], mien_optics_new(size).smallness);
  MienShot shot = blend_shots(camera->whole, aside, demands->effect);
  MienBounds posed = demands->posed;
  double reach = fmax(fmax(posed.high.x - shot.x, shot.x - posed.low.x),
                      fmax(posed.high.y - shot.y, shot.y - posed.low.y));

  shot.side = fmax(shot.side, reach / (0.5 - LEAST_MARGIN));
  return shot;
}

MienAxes
mien_camera_lens(const MienCamera *camera, MienFraming framing, MienView view,
                 const MienDemands *demands)
{
  gboolean is_portrait = mien_camera_is_portrait(camera, framing, view);
  MienShot shot = is_portrait ? shoot_portrait(camera, view.size, demands)
                              : shoot_whole(camera, view.size, demands);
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

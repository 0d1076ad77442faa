#include "bodies/lowpoly/body.h"

#include <string.h>

#include "bodies/lowpoly/camera.h"
#include "bodies/lowpoly/posture.h"
#include "bodies/lowpoly/shading.h"
#include "face/act.h"
#include "overlay/overlay.h"

#define SWAY_PERIOD 2.8
#define INDEX_OF(field) (offsetof(MienPosture, field) / sizeof(double))

typedef struct {
  MienBody body;
  MienParameter parameters[MIEN_POSTURE_PARAMETER_COUNT];
  MienRenderMesh *render_mesh;
  MienAnatomy *anatomy;
  MienFaceDecal face_decal;
  MienCamera camera;

  MienAct act;
  MienInks inks;
  MienFraming framing;
  MienCrossfade noses;

  /* What a frame is worked out in. */
  MienAxes *bones;
  MienVisibility *visibility;
  MienShading *shading;
} Statue;

static MienIdleMotion
statue_direct(MienBody *body, const MienDirection *direction, double age, gboolean snap)
{
  Statue *statue = (Statue *)body;

  statue->act = mien_act_new(direction);
  statue->inks =
      mien_inks_new_for_variant(direction->look, MIEN_VARIANT_SOLID, direction->settings.theme,
                                direction->settings.high_contrast);
  statue->framing = direction->settings.framing;
  mien_crossfade_choose(&statue->noses, mien_look_nose(direction->look), age, snap);
  return statue->act.state->idle_motion;
}

static void
statue_pose(const MienBody *body, const MienMoment *moment, double *values)
{
  const Statue *statue = (const Statue *)body;
  MienPosture posture = { .look.inks = statue->inks };
  double joints[MIEN_JOINT_COUNT];

  mien_act_pose(&statue->act, moment, &posture.look.face, joints);
  posture.look.shift = joints[MIEN_JOINT_SHIFT];
  posture.look.lift = joints[MIEN_JOINT_LIFT];
  posture.look.squash = joints[MIEN_JOINT_SQUASH];
  if (statue->act.drifts) {
    double phase = MIEN_TAU * mien_moment_cycles(moment, moment->age, SWAY_PERIOD);

    posture.sway[0] = sin(phase);
    posture.sway[1] = cos(phase);
  }
  memcpy(values, &posture, sizeof posture);
}

static double
statue_next_change(const MienBody *body, const MienMoment *moment)
{
  const Statue *statue = (const Statue *)body;

  if (statue->act.drifts || mien_crossfade_count(&statue->noses, moment->age) > 1)
    return 0;
  return mien_act_next_change(&statue->act, moment);
}

/* In a dial, the badge is out of the body's way already. */
static double
room_for_badge(const MienOverlay *overlay, double age)
{
  return mien_overlay_presence(overlay, age, FALSE) *
         (1 - mien_dials_presence(&overlay->dials, age));
}

static MienColor
statue_accent(const double *values)
{
  MienPosture posture;

  memcpy(&posture, values, sizeof posture);
  return posture.look.inks.accent;
}

static gboolean
statue_shows_whole(const MienBody *body, MienView view)
{
  const Statue *statue = (const Statue *)body;

  return !mien_camera_is_portrait(&statue->camera, statue->framing, view);
}

/* Puts the visibility's points in the view's pixels, and returns the map that took them there. */
static MienAxes
project(const Statue *statue, const MienPosture *posture, MienView view, double room)
{
  MienVector *points = statue->visibility->points;
  MienClearance clearance = { room, fmax(posture->look.arms[0], posture->look.arms[1]),
                              MIEN_BOUNDS_EMPTY };

  mien_posture_bend(posture, statue->anatomy, statue->bones);
  mien_render_mesh_skin(statue->render_mesh, statue->bones, points);
  for (guint i = 0; i < statue->render_mesh->vertex_count; i++)
    mien_bounds_add(&clearance.posed, points[i]);

  MienAxes projection = mien_camera_projection(&statue->camera, statue->framing, view, &clearance);
  for (guint i = 0; i < statue->render_mesh->vertex_count; i++)
    points[i] = mien_axes_place(&projection, points[i]);
  return projection;
}

static void
statue_draw(const MienBody *body, const MienMoment *moment, const double *values, MienView view,
            MienScene *scene)
{
  const Statue *statue = (const Statue *)body;
  gboolean fills_disc =
      view.disc > 0 && mien_camera_is_portrait(&statue->camera, statue->framing, view);
  double bleed = fills_disc ? view.disc - view.size / 2 : 0;
  MienBox window = { -bleed, -bleed, view.size + bleed, view.size + bleed };
  MienMatrix to_scene = { 1, 0, 0, -1, 0, view.size };
  MienPosture posture;

  memcpy(&posture, values, sizeof posture);

  MienAxes projection = project(statue, &posture, view, room_for_badge(body->overlay, moment->age));
  MienFaceDecalFrame face = { &posture.look, &statue->noses, moment->age,
                              mien_axes_then(statue->bones[statue->anatomy->head], projection),
                              to_scene };
  MienDepthCue cue = {
    mien_axes_place(&face.head, mien_bounds_centre(statue->anatomy->skull_bounds)).z +
        0.1 * projection.z.z,
    projection.z.z
  };
  guint group = mien_scene_begin_group(scene, posture.look.inks.opacity);

  mien_visibility_update(statue->visibility, window);
  mien_shading_draw(statue->shading, &posture.look.inks, cue, &to_scene, scene);
  mien_face_decal_draw(&statue->face_decal, &face, statue->visibility, scene);
  if (fills_disc)
    mien_view_erase_outside(view, view.disc, scene);
  mien_scene_end_group(scene, group);
}

static MienBox
statue_find_face(const MienBody *body, MienView view)
{
  const Statue *statue = (const Statue *)body;
  MienClearance clearance = { .effect = statue->act.state->effect != NULL,
                              .posed = MIEN_BOUNDS_EMPTY };
  MienAxes projection = mien_camera_projection(&statue->camera, statue->framing, view, &clearance);

  mien_posture_bend(&(MienPosture){ 0 }, statue->anatomy, statue->bones);

  MienAxes head = mien_axes_then(statue->bones[statue->anatomy->head], projection);
  MienBox box = mien_face_decal_bounds(&statue->face_decal, &head);
  return (MienBox){ box.left, view.size - box.bottom, box.right, view.size - box.top };
}

static void
statue_free(MienBody *body)
{
  Statue *statue = (Statue *)body;

  mien_crossfade_clear(&statue->noses);
  mien_shading_free(statue->shading);
  mien_visibility_free(statue->visibility);
  g_free(statue->bones);
  mien_face_decal_clear(&statue->face_decal);
  mien_anatomy_free(statue->anatomy);
  mien_render_mesh_free(statue->render_mesh);
  g_free(statue);
}

/* Unlike a mark, it has a back to show. */
static void
list_parameters(MienParameter *parameters)
{
  memcpy(parameters, mien_look_parameters, sizeof mien_look_parameters);
  parameters[INDEX_OF(look.face.turn)].min = -360;
  parameters[INDEX_OF(look.face.turn)].max = 360;
  parameters[INDEX_OF(sway[0])] = (MienParameter){ "swaySine", -1, 1, 0, .pace = MIEN_PACE_EVEN };
  parameters[INDEX_OF(sway[1])] = (MienParameter){ "swayCosine", -1, 1, 0, .pace = MIEN_PACE_EVEN };
}

MienBody *
mien_lowpoly_body_new(MienSkinnedMesh *skinned_mesh, MienDisplay display)
{
  static const MienBodyClass klass = {
    .direct = statue_direct,
    .pose = statue_pose,
    .next_change = statue_next_change,
    .draw = statue_draw,
    .free = statue_free,
    .overlay_place = MIEN_OVERLAY_BESIDE,
    .accent = statue_accent,
    .shows_whole = statue_shows_whole,
    .find_face = statue_find_face,
  };
  Statue *statue = g_new0(Statue, 1);

  list_parameters(statue->parameters);
  statue->body = (MienBody){ &klass, statue->parameters, MIEN_POSTURE_PARAMETER_COUNT,
                             .is_self_taught = TRUE };
  statue->render_mesh = mien_render_mesh_new(skinned_mesh);
  statue->anatomy = mien_anatomy_new(statue->render_mesh);
  statue->face_decal = mien_face_decal_new(statue->render_mesh, statue->anatomy);
  statue->camera =
      mien_camera_new(statue->render_mesh, statue->anatomy, &statue->face_decal, display);
  mien_crossfade_init(&statue->noses, NULL, NULL);
  statue->bones = g_new(MienAxes, statue->anatomy->limb_count);
  statue->visibility = mien_visibility_new(statue->render_mesh);
  statue->shading = mien_shading_new(statue->visibility);
  return &statue->body;
}

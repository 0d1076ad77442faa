#include "bodies/lowpoly/body.h"

#include <string.h>

#include "bodies/lowpoly/camera.h"
#include "bodies/lowpoly/posture.h"
#include "bodies/lowpoly/shading.h"
#include "bodies/lowpoly/worn-art.h"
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
  MienWornArt *worn_art;

  MienAct act;
  MienFraming framing;
  MienActFades fades;

  /* What a frame is worked out in. */
  MienAxes *bones;
  MienVisibility *visibility;
  MienShading *shading;
} LowpolyBody;

static MienIdleMotion
lowpoly_direct(MienBody *body, const MienDirection *direction, double age, gboolean snap)
{
  LowpolyBody *self = (LowpolyBody *)body;

  self->act = mien_act_new(direction, MIEN_VARIANT_SOLID);
  if (!mien_worn_art_can_show(self->anatomy, self->act.prop))
    self->act.prop = NULL;
  self->framing = direction->settings.framing;
  mien_act_fades_choose(&self->fades, &self->act, direction->look, age, snap);
  return self->act.state->idle_motion;
}

static void
lowpoly_pose(const MienBody *body, const MienMoment *moment, double *values)
{
  const LowpolyBody *self = (const LowpolyBody *)body;
  MienPosture posture = { 0 };

  mien_act_pose(&self->act, moment, &posture.look);
  if (self->act.drifts) {
    double phase = MIEN_TAU * mien_moment_cycles(moment, moment->age, SWAY_PERIOD);

    posture.sway[0] = sin(phase);
    posture.sway[1] = cos(phase);
  }
  memcpy(values, &posture, sizeof posture);
}

static double
lowpoly_next_change(const MienBody *body, const MienMoment *moment)
{
  const LowpolyBody *self = (const LowpolyBody *)body;

  if ((self->act.drifts && !moment->is_resting) ||
      mien_act_fades_are_moving(&self->fades, moment->age))
    return 0;
  return mien_act_next_change(&self->act, moment);
}

/* In a dial, the badge is out of the body's way already. */
static double
room_for_badge(const MienOverlay *overlay, double age)
{
  return mien_overlay_presence(overlay, age, FALSE) *
         (1 - mien_dials_presence(&overlay->dials, age));
}

static MienColor
lowpoly_accent(const double *values)
{
  MienPosture posture;

  memcpy(&posture, values, sizeof posture);
  return posture.look.inks.accent;
}

static gboolean
lowpoly_shows_whole(const MienBody *body, MienView view)
{
  const LowpolyBody *self = (const LowpolyBody *)body;

  return !mien_camera_is_portrait(&self->camera, self->framing, view);
}

/* From 0 to 1: how far a hand is out beside the body. */
static double
room_for_hands(const MienLookValues *look)
{
  double room = 0;

  for (int side = MIEN_LEFT; side <= MIEN_RIGHT; side++) {
    MienHandPose hand = mien_look_values_hand(look, side);

    room = fmax(room, mien_smoothstep(0, 0.9, hand.size) * mien_smoothstep(25, 45, hand.x));
  }
  return room;
}

/* Poses the bones, and puts the frame and the visibility's points in the view's pixels. */
static void
project(const LowpolyBody *self, const MienPosture *posture, MienView view, MienLowpolyFrame *frame)
{
  MienVector *points = self->visibility->points;
  MienClearance clearance = { .effect = room_for_badge(self->body.overlay, frame->moment.age),
                              .arm = room_for_hands(&posture->look),
                              .hop = mien_posture_hop_height(&posture->look, self->anatomy) };

  mien_posture_bend(posture, self->anatomy, self->bones);
  mien_render_mesh_skin(self->render_mesh, self->bones, points);
  mien_worn_art_measure(self->worn_art, frame, &clearance);
  for (guint i = 0; i < self->render_mesh->vertex_count; i++)
    mien_bounds_add(&clearance.posed, points[i]);

  frame->projection = mien_camera_projection(&self->camera, self->framing, view, &clearance);
  frame->head = mien_axes_then(self->bones[self->anatomy->head], frame->projection);
  for (guint i = 0; i < self->render_mesh->vertex_count; i++)
    points[i] = mien_axes_place(&frame->projection, points[i]);
}

static void
lowpoly_draw(const MienBody *body, const MienMoment *moment, const double *values, MienView view,
             MienScene *scene)
{
  const LowpolyBody *self = (const LowpolyBody *)body;
  gboolean is_portrait = mien_camera_is_portrait(&self->camera, self->framing, view);
  gboolean fills_disc = is_portrait && view.disc > 0;
  double bleed = fills_disc ? view.disc - view.size / 2 : 0;
  MienBox window = { -bleed, -bleed, view.size + bleed, view.size + bleed };
  MienPosture posture;
  MienLowpolyFrame frame = { &posture.look,
                             &self->fades,
                             *moment,
                             self->bones,
                             .to_scene = { 1, 0, 0, -1, 0, view.size },
                             .is_portrait = is_portrait };

  memcpy(&posture, values, sizeof posture);
  project(self, &posture, view, &frame);

  MienDepthCue cue = {
    mien_axes_place(&frame.head, mien_bounds_centre(self->anatomy->skull_bounds)).z +
        0.1 * frame.projection.z.z,
    frame.projection.z.z
  };
  guint group = mien_scene_begin_group(scene, posture.look.inks.opacity);

  mien_visibility_update(self->visibility, window);
  mien_shading_fill(self->shading, &posture.look.inks, &frame.to_scene, scene);
  mien_worn_art_draw_skin(self->worn_art, &frame, self->visibility, scene);
  mien_shading_tint(self->shading, &posture.look.inks, cue, &frame.to_scene, scene);
  mien_face_decal_draw(&self->face_decal, &frame, self->visibility, scene);
  mien_worn_art_draw(self->worn_art, &frame, self->visibility, scene);
  if (fills_disc)
    mien_view_erase_outside(view, view.disc, scene);
  mien_scene_end_group(scene, group);
}

static MienBox
lowpoly_find_face(const MienBody *body, const MienMoment *moment, const double *values,
                  MienView view)
{
  const LowpolyBody *self = (const LowpolyBody *)body;
  MienClearance clearance = { .effect = self->act.state->effect != NULL,
                              .worn = MIEN_BOUNDS_EMPTY,
                              .head = MIEN_BOUNDS_EMPTY,
                              .posed = MIEN_BOUNDS_EMPTY };
  MienAxes projection = mien_camera_projection(&self->camera, self->framing, view, &clearance);

  mien_posture_bend(&(MienPosture){ 0 }, self->anatomy, self->bones);

  MienAxes head = mien_axes_then(self->bones[self->anatomy->head], projection);
  MienBox box = mien_face_decal_bounds(&self->face_decal, &head);
  return (MienBox){ box.left, view.size - box.bottom, box.right, view.size - box.top };
}

static void
lowpoly_free(MienBody *body)
{
  LowpolyBody *self = (LowpolyBody *)body;

  mien_act_fades_clear(&self->fades);
  mien_shading_free(self->shading);
  mien_visibility_free(self->visibility);
  g_free(self->bones);
  mien_worn_art_free(self->worn_art);
  mien_face_decal_clear(&self->face_decal);
  mien_anatomy_free(self->anatomy);
  mien_render_mesh_free(self->render_mesh);
  g_free(self);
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
    .direct = lowpoly_direct,
    .pose = lowpoly_pose,
    .next_change = lowpoly_next_change,
    .draw = lowpoly_draw,
    .free = lowpoly_free,
    .overlay_place = MIEN_OVERLAY_BESIDE,
    .accent = lowpoly_accent,
    .shows_whole = lowpoly_shows_whole,
    .find_face = lowpoly_find_face,
  };
  LowpolyBody *self = g_new0(LowpolyBody, 1);

  list_parameters(self->parameters);
  self->body =
      (MienBody){ &klass, self->parameters, MIEN_POSTURE_PARAMETER_COUNT, .has_own_states = TRUE };
  self->render_mesh = mien_render_mesh_new(skinned_mesh);
  self->anatomy = mien_anatomy_new(self->render_mesh);
  self->face_decal = mien_face_decal_new(self->render_mesh, self->anatomy);
  self->camera = mien_camera_new(self->render_mesh, self->anatomy, &self->face_decal, display);
  self->worn_art =
      mien_worn_art_new(self->render_mesh, self->anatomy, &self->face_decal, &self->camera);
  mien_act_fades_init(&self->fades);
  self->bones = g_new(MienAxes, self->anatomy->limb_count);
  self->visibility = mien_visibility_new(self->render_mesh);
  self->shading = mien_shading_new(self->visibility);
  return &self->body;
}

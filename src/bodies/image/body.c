#include "bodies/image/body.h"

#include "face/act.h"
#include "face/catalog.h"
#include "overlay/placement.h"

/* Only the disc squashes, and less than a mark: a real face looks wrong if it stretches. */
#define SQUASH_SHARE 0.25
/* A disc needs less room than a mark to move in, as it has none of the corners that a roll swings.
 */
#define HEADROOM_SHARE 0.4
#define BREATH_GROWTH 0.022
#define TALK_GROWTH 0.02
/* For each degree of a turn or a tilt, in radii: how far the disc moves, and the picture in it. */
#define DISC_SLIDE 0.003
#define PICTURE_SLIDE 0.0035
#define GAZE_DEGREES 4.0
/* It has no hands, so it rocks to wave. */
#define WAVE_DEGREES 9.0
/* A small disc, or one in a dial, has less room to move in. */
#define SHORT_STRIDE 0.5

/* These are in the box's units. */
#define EDGE_MARGIN 1.5
#define BADGE_GAP 1.5
#define RIM_PEN 0.6
/* The ring that shows speech, in radii. It starts after a gap, and widens with the voice. */
#define RING_GAP 0.05
#define RING_PEN 0.045
#define RING_SWELL 0.11

#define RIM_OPACITY 0.3
#define FACE_RADIUS 0.62
/* A cut-out whose outline is lighter than this gets a deep backing, and any other a pale one. */
#define LIGHT_OUTLINE 0.8

static const MienPoint MIDDLE = { MIEN_BOX / 2, MIEN_BOX / 2 };
static const MienColor NIGHT = MIEN_COLOR_HEX(0xa4acd8);
static const MienColor RIM = MIEN_COLOR_HEX(0x808088);

/* Each is from 0 to 1. */
typedef struct {
  double grey, dim, fade;
} Tone;

static const struct {
  const char *state;
  Tone tone;
} TONES[] = {
  { "offline", { .grey = 1, .fade = 0.45 } },
  { "paused", { .grey = 0.85 } },
  { "cancelled", { .grey = 0.6 } },
  { "queued", { .fade = 0.3 } },
  { "sleeping", { .dim = 1 } },
  { "drowsy", { .dim = 0.4 } },
};

typedef struct {
  MienLookValues look;
  Tone tone;
  double whole;     /* how far the crop has widened to all of the picture */
  double speaks;    /* the ring shows even between words */
  double ring_room; /* it may show, so there is room for it */
  double contrast;
} Values;

#define PARAMETER_COUNT (sizeof(Values) / sizeof(double))

static const char *const OWN_IDS[] = { "grey",   "dim",      "fade",    "whole",
                                       "speaks", "ringRoom", "contrast" };
G_STATIC_ASSERT(MIEN_LOOK_PARAMETER_COUNT + G_N_ELEMENTS(OWN_IDS) == PARAMETER_COUNT);

typedef struct {
  MienBody body;
  MienParameter parameters[PARAMETER_COUNT];
  const MienPhoto *photo;
  MienDisplay display;
  MienCrossfade shapes; /* the built-in circle alone, whose size and place it takes */
  MienAct act;
  Values targets; /* but for the look's */
} ImageBody;

/* Where the disc is in the box, as a body sees that. */
typedef struct {
  MienPoint centre;
  double radius;
  double stretch; /* the share of its height that it gains */
  double roll;
  MienPoint slide; /* of the picture in it, in radii */
} Disc;

/* What dimming multiplies colors by. */
static MienColor
light_of(const Tone *tone)
{
  return mien_color_mix((MienColor)MIEN_COLOR_HEX(0xffffff), NIGHT, tone->dim);
}

static Tone
tone_of(const MienState *state)
{
  for (gsize i = 0; i < G_N_ELEMENTS(TONES); i++) {
    if (g_str_equal(TONES[i].state, state->name))
      return TONES[i].tone;
  }
  return (Tone){ 0 };
}

static MienIdleMotion
image_direct(MienBody *body, const MienDirection *direction, double age, gboolean snap)
{
  ImageBody *self = (ImageBody *)body;

  /* What it cannot show must not ask for frames. */
  self->act = mien_act_new(direction, MIEN_VARIANT_SOLID, TRUE);
  self->act.prop = self->act.sign = NULL;
  self->act.wears_moving_art = FALSE;
  for (int i = 0; i < 2; i++)
    self->act.moves[i].regions &= ~(guint)MIEN_REGION_HANDS;

  const MienState *state = self->act.state;
  gboolean speaks = g_str_equal(state->core, "speaking");
  body->is_mirrored = direction->settings.right_to_left;
  self->targets = (Values){ .tone = tone_of(state),
                            .whole = direction->settings.framing == MIEN_FRAMING_WHOLE,
                            .speaks = speaks,
                            .ring_room = speaks || direction->is_lip_synced,
                            .contrast = direction->settings.high_contrast };

  MienIdleMotion idle_motion = state->idle_motion;
  idle_motion.blink_interval = 0;
  return idle_motion;
}

static void
image_pose(const MienBody *body, const MienMoment *moment, double *parameters)
{
  const ImageBody *self = (const ImageBody *)body;
  Values values = self->targets;

  mien_act_pose(&self->act, moment, &values.look);
  memcpy(parameters, &values, sizeof values);
}

static double
image_next_change(const MienBody *body, const MienMoment *moment)
{
  return mien_act_next_change(&((const ImageBody *)body)->act, moment);
}

static double
ring_gap(const MienOptics *optics, double radius)
{
  return fmax(RING_GAP * radius, 0.8 * optics->pixel);
}

static double
ring_pen(const MienOptics *optics, double radius, double voice)
{
  return fmax(RING_PEN * radius, optics->pixel) + RING_SWELL * radius * voice;
}

/* As a mark poses, but that a lean carries it over instead of shearing it. */
static Disc
pose_disc(const MienLookValues *look, MienDisc rest, double stride)
{
  const MienFaceValues *face = &look->face;
  double turn = face->turn + 0.5 * look->body_angles[0] + GAZE_DEGREES * face->gaze_x;
  double tilt = face->tilt + 0.5 * look->body_angles[1] + GAZE_DEGREES * face->gaze_y;
  double lean = look->lean + 0.5 * look->body_angles[2];
  double wave = look->arms[0] * look->hands[0] + look->arms[1] * look->hands[1];
  double radius = rest.radius * (1 + BREATH_GROWTH * look->breath + TALK_GROWTH * face->mouth_open);
  double stretch = -SQUASH_SHARE * look->squash;
  double across = look->shift + rest.radius * (DISC_SLIDE * turn + tan(mien_radians(lean)));
  double up = look->lift + rest.radius * DISC_SLIDE * tilt;

  return (Disc){
    .centre = mien_point(rest.centre.x + stride * across,
                         rest.centre.y + rest.radius - radius * (1 + stretch) - stride * up),
    .radius = radius,
    .stretch = stretch,
    .roll = face->roll + 0.3 * look->body_angles[2] + 0.5 * lean + WAVE_DEGREES * wave,
    .slide = mien_point(PICTURE_SLIDE * turn, -PICTURE_SLIDE * tilt),
  };
}

static double
longest_radius(const Disc *disc)
{
  return disc->radius * (1 + fmax(disc->stretch, -MIEN_SQUASH_WIDTH * disc->stretch));
}

/* One that hops keeps room for that all the time, or the box would hold it down. */
static MienDisc
reserve_hop(MienDisc rest, double height, double margin)
{
  double top = fmax(rest.centre.y - rest.radius, margin + height);
  double bottom = fmin(top + 2 * rest.radius, MIEN_BOX - margin);

  return height > 0
             ? (MienDisc){ mien_point(rest.centre.x, (top + bottom) / 2), (bottom - top) / 2 }
             : rest;
}

/* Moves and shrinks a circle just enough to be in the box and in a dial, and off a badge. */
static MienDisc
confine(MienDisc circle, const MienPlace *place, double margin)
{
  double reach = mien_point_distance(circle.centre, place->ring.centre) + circle.radius;
  double scale =
      mien_lerp(1, mien_clamp(place->ring.radius / reach, 0, 1), place->in_ring * place->in_ring);
  MienPoint centre = mien_point_lerp(place->ring.centre, circle.centre, scale);
  double radius = fmin(scale * circle.radius, MIEN_BOX / 2 - margin);
  double inset = margin + radius;

  centre = mien_point(mien_clamp(centre.x, inset, MIEN_BOX - inset),
                      mien_clamp(centre.y, inset, MIEN_BOX - inset));

  /* As it shrinks towards its far corner, its edge draws back over twice as fast. */
  double clearance = place->badge.radius + fmin(BADGE_GAP, place->badge.radius / 4);
  double loss =
      fmax(clearance + radius - mien_point_distance(centre, place->badge.centre), 0) / 2.2;
  return (MienDisc){ mien_point(centre.x - loss, centre.y + loss), radius - loss };
}

static Disc
place_disc(const ImageBody *self, const MienOverlayFrame *frame, const Values *values)
{
  const MienOptics *optics = &frame->optics;
  const MienShape *circle = mien_crossfade_share(&self->shapes, 0, frame->moment.age).item;
  MienPlace place =
      mien_overlay_place(frame, &self->shapes, HEADROOM_SHARE * values->look.headroom);
  MienDisc rest = { mien_point(MIDDLE.x + place.placement.dx, MIDDLE.y + place.placement.dy),
                    place.placement.scale * mien_box_width(circle->bounds) / 2 };
  double stride =
      place.placement.scale * mien_lerp(1, SHORT_STRIDE, fmax(place.in_ring, optics->smallness));
  double margin = fmax(optics->pixel / 8, EDGE_MARGIN * (1 - optics->smallness));
  double hop = stride * values->look.hop_room * (1 - place.in_ring);
  Disc disc = pose_disc(&values->look, reserve_hop(rest, hop, margin), stride);

  double reach = longest_radius(&disc);
  reach += values->ring_room * (ring_gap(optics, reach) + ring_pen(optics, reach, 1));

  MienDisc confined = confine((MienDisc){ disc.centre, reach }, &place, margin);
  disc.centre = confined.centre;
  disc.radius *= confined.radius / reach;
  return disc;
}

/* From the unit circle. Its place and its pose are mirrored, and the picture never is. */
static MienMatrix
disc_to_scene(const Disc *disc, const MienOverlayFrame *frame)
{
  MienMatrix matrix = { .xx = frame->is_mirrored ? -1 : 1, .yy = 1 };
  double unit = frame->size / MIEN_BOX;

  matrix = mien_matrix_rotate(matrix, disc->roll, mien_point(0, 0));
  matrix = mien_matrix_then(
      matrix, (MienMatrix){ disc->radius * (1 - MIEN_SQUASH_WIDTH * disc->stretch), 0, 0,
                            disc->radius * (1 + disc->stretch), disc->centre.x, disc->centre.y });
  return mien_matrix_then(
      matrix, mien_box_mirror(frame->is_mirrored, (MienMatrix){ .xx = unit, .yy = unit }));
}

/* From the picture's pixels. It grows as far as it slides, and so never uncovers the disc. */
static MienMatrix
picture_to_disc(const ImageBody *self, const Disc *disc, double whole, double bleed)
{
  const MienPhoto *photo = self->photo;
  MienPoint centre = mien_point_lerp(photo->usual.centre, photo->whole.centre, whole);
  double radius = mien_lerp(photo->usual.radius, photo->whole.radius, whole);
  double growth = (1 - whole) * mien_length(disc->slide.x, disc->slide.y);
  double scale = self->display.scale * (1 + bleed + growth) / radius;
  double slide_x = self->body.is_mirrored ? -disc->slide.x : disc->slide.x;

  return (MienMatrix){ .xx = scale,
                       .yy = scale,
                       .x0 = (1 - whole) * slide_x + 2 * self->display.offset_x - scale * centre.x,
                       .y0 = (1 - whole) * disc->slide.y + 2 * self->display.offset_y -
                             scale * centre.y };
}

/* A cut-out stands on the look's color, and what lies round any other goes on from its edge. */
static MienColor
backing_color(const MienPhoto *photo, const Values *values)
{
  MienLch lch = mien_color_to_lch(photo->edge);

  if (photo->is_cut_out) {
    gboolean is_deep = lch.lightness > LIGHT_OUTLINE;

    lch = mien_color_to_lch(mien_inks_body(&values->look.inks));
    lch.lightness = is_deep ? 0.55 : 0.9;
    lch.chroma *= is_deep ? 0.9 : 0.35;
  }
  lch.chroma *= 1 - values->tone.grey;

  MienColor color = mien_color_from_lch(lch);
  MienColor light = light_of(&values->tone);
  return (MienColor){ color.red * light.red, color.green * light.green, color.blue * light.blue,
                      1 };
}

static void
draw_picture(const MienPhoto *photo, const Tone *tone, const MienMatrix *to_scene, MienBox clip,
             MienScene *scene)
{
  static const MienMeshStep steps[] = { { MIEN_MESH_STEP_DRAW, 0 }, { MIEN_MESH_STEP_DRAW, 1 } };
  MienColor light = light_of(tone);
  /* The second is black, so its blend leaves the lightness alone and takes the color. */
  const MienTint tints[] = {
    { .is_active = TRUE,
      .opacity = 1,
      .multiply = { (float)light.red, (float)light.green, (float)light.blue } },
    { .is_active = TRUE, .opacity = (float)tone->grey },
  };
  const MienPoint corners[] = { mien_point(0, 0), mien_point(photo->width, 0),
                                mien_point(photo->width, photo->height),
                                mien_point(0, photo->height) };
  MienMeshFrame frame = { .set = photo->meshes,
                          .textures = photo->textures,
                          .vertices = corners,
                          .mesh_tints = tints,
                          .steps = steps,
                          .step_count = tone->grey > 0 ? 2 : 1 };

  mien_scene_draw_meshes(scene, &frame, to_scene, clip, 1);
}

static MienPathView
circle_of(double radius, MienScene *scene)
{
  MienPath *path = mien_scene_scratch(scene);

  mien_path_add_ellipse(path, mien_point(0, 0), radius, radius);
  return mien_path_view(path);
}

static MienBox
box_round(const MienMatrix *to_scene, double radius)
{
  double across = radius * mien_length(to_scene->xx, to_scene->xy);
  double down = radius * mien_length(to_scene->yx, to_scene->yy);

  return (MienBox){ to_scene->x0 - across, to_scene->y0 - down, to_scene->x0 + across,
                    to_scene->y0 + down };
}

/* The rim keeps a picture apart from a page of its own color, and is the body's silhouette. */
static void
draw_disc(const ImageBody *self, const Disc *disc, const MienOverlayFrame *frame,
          const Values *values, double device_pixel, MienScene *scene)
{
  MienMatrix to_scene = disc_to_scene(disc, frame);
  double pixel = fmin(device_pixel / disc->radius, 0.25);
  Disc unsquashed = { .centre = disc->centre, .radius = longest_radius(disc), .roll = disc->roll };
  MienMatrix picture_to_scene = mien_matrix_then(
      picture_to_disc(self, disc, values->whole, pixel / 2), disc_to_scene(&unsquashed, frame));
  guint inlay = mien_scene_begin_inlay(scene, 1);
  guint clip = mien_scene_begin_clip(scene, circle_of(1, scene), &to_scene, FALSE);

  mien_scene_draw(scene, circle_of(1 + pixel, scene), &to_scene,
                  mien_style_fill(mien_paint_flat(backing_color(self->photo, values)), 1));
  draw_picture(self->photo, &values->tone, &picture_to_scene, box_round(&to_scene, 1 + pixel),
               scene);
  mien_scene_end_group(scene, clip);
  mien_scene_end_group(scene, inlay);

  double pen = fmax(RIM_PEN / disc->radius, pixel) * (1 + values->contrast);
  MienColor color = mien_color_mix(RIM, frame->ink, values->contrast);
  mien_scene_draw(
      scene, circle_of(1 - pen / 2, scene), &to_scene,
      mien_style_stroke(mien_paint_flat(color), mien_lerp(RIM_OPACITY, 1, values->contrast), pen));
}

static void
draw_ring(const Disc *disc, const MienOverlayFrame *frame, const Values *values, MienScene *scene)
{
  MienMatrix to_scene = disc_to_scene(disc, frame);
  double voice = values->look.face.mouth_open;
  double presence = values->ring_room * fmax(values->speaks, mien_smoothstep(0, 0.2, voice));
  double inner = 1 + values->ring_room * ring_gap(&frame->optics, disc->radius) / disc->radius;

  /* A steady line, over a fainter band that is as wide as the voice is loud. */
  for (int is_line = 0; is_line < 2; is_line++) {
    double pen = values->ring_room * ring_pen(&frame->optics, disc->radius, is_line ? 0 : voice) /
                 disc->radius;

    mien_scene_draw(
        scene, circle_of(inner + pen / 2, scene), &to_scene,
        mien_style_stroke(mien_paint_flat(frame->ink), presence * (is_line ? 1 : 0.35), pen));
  }
}

static MienOverlayFrame
make_frame(const MienBody *body, const MienMoment *moment, const Values *values, MienView view)
{
  return (MienOverlayFrame){ body->overlay,
                             *moment,
                             mien_optics_new(view.size),
                             view.size,
                             values->look.inks.accent,
                             values->look.face.line_weight,
                             body->is_mirrored };
}

static void
image_draw(const MienBody *body, const MienMoment *moment, const double *parameters, MienView view,
           MienScene *scene)
{
  const ImageBody *self = (const ImageBody *)body;
  Values values;

  memcpy(&values, parameters, sizeof values);

  MienOverlayFrame frame = make_frame(body, moment, &values, view);
  Disc disc = place_disc(self, &frame, &values);
  mien_overlay_draw_dials(&frame, scene);
  draw_ring(&disc, &frame, &values, scene);

  guint group = mien_scene_begin_group(scene, 1 - values.tone.fade);
  draw_disc(self, &disc, &frame, &values, MIEN_BOX / (view.size * view.scale), scene);
  mien_scene_end_group(scene, group);
  mien_overlay_draw_effects(&frame, scene);
}

static MienBox
image_find_face(const MienBody *body, const MienMoment *moment, const double *parameters,
                MienView view)
{
  Values values;

  memcpy(&values, parameters, sizeof values);

  MienOverlayFrame frame = make_frame(body, moment, &values, view);
  Disc disc = place_disc((const ImageBody *)body, &frame, &values);
  MienMatrix to_scene = disc_to_scene(&disc, &frame);
  return box_round(&to_scene, FACE_RADIUS);
}

static void
image_free(MienBody *body)
{
  mien_crossfade_clear(&((ImageBody *)body)->shapes);
  g_free(body);
}

MienBody *
mien_image_body_new(const MienPhoto *photo, MienDisplay display)
{
  static const MienBodyClass klass = {
    .direct = image_direct,
    .pose = image_pose,
    .next_change = image_next_change,
    .draw = image_draw,
    .find_face = image_find_face,
    .free = image_free,
    .overlay_place = MIEN_OVERLAY_OWN,
  };
  ImageBody *self = g_new0(ImageBody, 1);

  self->body = (MienBody){ &klass, self->parameters, PARAMETER_COUNT, .has_own_states = TRUE };
  self->photo = photo;
  self->display = display;
  memcpy(self->parameters, mien_look_parameters, sizeof mien_look_parameters);
  for (gsize i = 0; i < G_N_ELEMENTS(OWN_IDS); i++)
    self->parameters[MIEN_LOOK_PARAMETER_COUNT + i] =
        (MienParameter){ OWN_IDS[i], 0, 1, 0, .pace = MIEN_PACE_EVEN };

  g_autoptr(MienShape) circle = mien_catalog_find_shape(NULL, "circle", NULL);
  mien_crossfade_init(&self->shapes, (GBoxedCopyFunc)mien_shape_ref,
                      (GDestroyNotify)mien_shape_unref);
  mien_crossfade_choose(&self->shapes, circle, 0, TRUE);
  return &self->body;
}

#include "face/features.h"

#include "face/eye-draw.h"
#include "face/nose.h"
#include "scene/curve.h"

/* Lengths are in eye radii. How far the gaze moves a whole eye, with a pupil and without. */
#define PUPIL_GAZE_REACH 0.14
#define GAZE_REACH 0.5
#define NOSE_Y (-0.15)
#define NOSE_UNIT 0.52
#define SNOUT_TOP 0.45
#define BLUSH_WIDTH 0.58
#define BLUSH_HEIGHT 0.34
#define BROW_REACH 0.22
#define BROW_DEGREES 26
/* The radius of the discs that stand for the edge of an eye. */
#define EYE_PROBE 0.3
/* A wider pen would blot a face out. */
#define WIDEST_PEN 0.95
/* Of glasses, at an eye's anchor. */
#define LENS_RADIUS 1.36
#define ART_UNIT 0.1
/* Between a feature and the edge of its room, in the body's units. */
#define MARGIN 1.2

/* A pixel at 20 px, in the box's units. On a smaller face a sign is only a speck. */
#define COARSEST_FOR_SIGNS 5
#define SIGN_CURVE_STEPS 6

/* In a mouth's own units. */
#define MOUTH_OPEN_REACH 2.0
#define SPREAD_REACH 0.6
#define MOUTH_FORM_REACH 1.05

/* The shares of the gaze that move each feature. */
#define EYES_GAZE 1.0
#define NOSE_GAZE 0.6
#define MOUTH_GAZE 0.5

static const MienColor TOOTH = MIEN_COLOR_HEX(0xffffff);
static const MienColor TONGUE = MIEN_COLOR_HEX(0xff7c98);

static MienPoint
gazed(const MienFaceValues *values, double x, double y, double share)
{
  double reach = share * mien_lerp(GAZE_REACH, PUPIL_GAZE_REACH,
                                   mien_smoothstep(0, 0.5, values->layout.pupil));

  return mien_point(x + reach * values->gaze_x, y - 0.9 * reach * values->gaze_y);
}

MienEye
mien_face_eye(const MienFaceValues *values, int side)
{
  MienEye eye = values->eyes[side];
  double raised = values->brow_y[side];
  double knit = -values->brow_angle[side];
  double smile = values->eye_smile[side];
  double beam = mien_smoothstep(0.45, 0.95, smile);
  double open = values->eye_open[side];

  eye.brow =
      values->has.brows * mien_max(eye.brow, mien_smoothstep(0.05, 0.3, fabs(raised) + fabs(knit)));
  eye.brow_y += BROW_REACH * raised - 0.4 * mien_max(knit, 0);
  eye.brow_angle = eye.brow_angle * mien_max(1 - 2 * fabs(knit), 0) + BROW_DEGREES * knit;
  /* The lids say it too, since not every face has brows. */
  eye.lid = mien_max(eye.lid, (knit > 0 ? 0.34 : 0.22) * mien_smoothstep(0.05, 0.7, fabs(knit)));
  eye.slope = mien_lerp(eye.slope, copysign(0.55, knit), fabs(knit));
  eye.size *= 1 + 0.17 * values->eye_form + 0.1 * raised * (1 - values->has.brows) +
              0.3 * mien_max(open - 1, 0);

  eye.cheek = mien_max(eye.cheek, 0.27 * mien_smoothstep(0, 0.5, smile));
  eye.cross *= 1 - beam;
  eye.angle *= 1 - beam;
  eye.peak *= 1 - beam;
  eye.bow = mien_lerp(eye.bow, 0.75, mien_smoothstep(0.2, 0.6, smile)) *
            mien_smoothstep(0.7, 0, eye.cross);
  eye.shut = 1 - (1 - mien_max(mien_max(eye.shut, beam), mien_smoothstep(0, 0.5, eye.cross))) *
                     mien_min(open, 1);
  return eye;
}

MienLips
mien_face_lips(const MienFaceValues *values)
{
  MienLips lips = values->lips;
  double opened = 1 - mien_smoothstep(0, 0.3, values->mouth_open);

  lips.mouth.bend += MOUTH_FORM_REACH * values->mouth_form;
  /* A mouth that is open already has less far to go. */
  lips.mouth.open += MOUTH_OPEN_REACH * values->mouth_open * mien_max(1 - lips.mouth.open / 3, 0);
  lips.mouth.width *= 1 + SPREAD_REACH * values->mouth_spread;
  lips.mouth.bend *= 1 + mien_min(values->mouth_spread, 0);
  lips.cat *= opened;
  lips.tooth *= opened;
  lips.tongue *= opened;
  return lips;
}

static MienPoint
place_mouth(const MienFeatures *features)
{
  const MienFaceValues *values = features->values;
  const MienOptics *optics = &features->optics;
  double under_snout =
      values->has.snout * (features->snout_height > 0) * (SNOUT_TOP + 0.3 + features->snout_height);
  double without_nose = optics->shows_detail ? 0 : 0.4 * values->has.nose;

  return gazed(
      values, 0,
      mien_max(values->layout.mouth_y - without_nose + 0.15 * optics->smallness, under_snout),
      MOUTH_GAZE);
}

static MienPoint
place_cheek(const MienFaceValues *values, int side)
{
  const MienLayout *layout = &values->layout;

  return gazed(values, (side == MIEN_RIGHT ? 1 : -1) * (0.5 * layout->eye_x + 1.55),
               layout->eye_y + layout->eye_height + 0.44, MOUTH_GAZE);
}

MienFacePlan
mien_features_plan(const MienFeatures *features)
{
  const MienFaceValues *values = features->values;
  const MienLayout *layout = &values->layout;
  const MienOptics *optics = &features->optics;
  double weight = mien_lerp(1, values->line_weight, values->has.strokes);
  /* With some to spare, since the plate foreshortens a pen. */
  double pixel = 1.1 * features->pixel / features->plate.seat.eye_radius;
  double least_pen =
      mien_max(pixel, mien_min(mien_lerp(1, layout->small_pen, optics->smallness) * pixel / 1.1,
                               WIDEST_PEN));
  MienFacePlan plan = {
    .nose = gazed(values, 0, NOSE_Y, NOSE_GAZE),
    .mouth = place_mouth(features),
    .lips = mien_face_lips(values),
    .pen = mien_max(layout->pen * weight, least_pen),
    .pixel = pixel,
    .shut_pen = mien_max(layout->shut_pen * weight, least_pen),
  };

  for (int side = MIEN_LEFT; side <= MIEN_RIGHT; side++) {
    double outwards = side == MIEN_RIGHT ? 1 : -1;
    MienEye *eye = &plan.eyes[side];

    *eye = mien_face_eye(values, side);
    eye->brow *= optics->shows_detail;
    /* Crosses need room from each other, and from the mouth. */
    double apart = 0.2 * eye->cross * optics->smallness;
    plan.eye_centres[side] = gazed(values, outwards * (layout->eye_x + apart) + eye->dx,
                                   layout->eye_y - apart + eye->dy, EYES_GAZE);
    plan.cheeks[side] = place_cheek(values, side);
  }
  return plan;
}

/* Takes a disc from the face's centre. */
static double
search_rim(const MienFeatures *features, const MienRim *rim, double x, double y, double radius)
{
  double distance = mien_length(x, y) + 1e-9;
  /* A notch may come at the disc from the side. */
  double aside = radius / distance;
  double room = mien_min(mien_rim_towards(rim, x, y),
                         mien_min(mien_rim_towards(rim, x - aside * y, y + aside * x),
                                  mien_rim_towards(rim, x + aside * y, y - aside * x)));

  return mien_min(mien_max(room - MARGIN - features->margin, room / 2) / (distance + radius), 1);
}

/* The scale about the face's centre that brings a disc within a rim, or 1. */
static inline double
scale_to_fit(const MienFeatures *features, const MienRim *rim, MienPoint point, double radius)
{
  if (!rim)
    return 1;

  const MienSeat *seat = &features->plate.seat;
  double x = point.x - seat->centre.x;
  double y = point.y - seat->centre.y;
  double clear = mien_max(rim->least - radius - MARGIN - features->margin, 0);

  /* Most points are plainly inside, and need no search. */
  return x * x + y * y < clear * clear ? 1 : search_rim(features, rim, x, y, radius);
}

/* A blink must not change the size of the face, so this takes an eye as wide open. */
static double
scale_to_fit_eye(const MienFeatures *features, const MienFacePlan *plan, int side)
{
  static const MienPoint round[] = { { 0, -1 },        { 0.73F, -0.73F }, { 1, 0 },
                                     { 0.73F, 0.73F }, { 0, 1 },          { -0.73F, -0.73F } };
  const MienLayout *layout = &features->values->layout;
  const MienEye *eye = &plan->eyes[side];
  MienMatrix frame = mien_plate_side_frame(&features->plate, plan->eye_centres[side], side);
  double unit = features->plate.seat.eye_radius;
  double size = eye->size * (1 + 0.15 * mien_max(layout->square, eye->heart + eye->star));
  double width = mien_max(layout->eye_width * size, 0.8 + 0.12 * eye->cross + plan->shut_pen / 2) +
                 0.3 * layout->lash * features->optics.shows_detail;
  double height = mien_max(layout->eye_height * size,
                           0.7 + 0.25 * mien_max(eye->cross, eye->peak) + plan->shut_pen / 2);
  double scale = 1;

  for (gsize i = 0; i < G_N_ELEMENTS(round); i++) {
    MienPoint point = mien_matrix_apply(
        &frame, mien_point((width - EYE_PROBE) * round[i].x, (height - EYE_PROBE) * round[i].y));

    scale = mien_min(scale, scale_to_fit(features, features->room, point,
                                         unit * (EYE_PROBE + 0.15 * features->inks->eye_rim)));
  }
  for (int end = -1; end <= 1 && eye->brow > 0; end += 2) {
    double lift =
        mien_eye_brow_height(layout, eye) + end * 0.5 * sin(mien_radians(eye->brow_angle));
    MienPoint point = mien_matrix_apply(&frame, mien_point(0.08 + end * 0.5, -lift));

    scale = mien_min(
        scale, mien_lerp(1, scale_to_fit(features, features->rim, point, plan->pen * unit / 2),
                         mien_min(2 * eye->brow, 1)));
  }
  return scale;
}

void
mien_features_fit(MienFeatures *features)
{
  MienFacePlan plan = mien_features_plan(features);
  MienSeat *seat = &features->plate.seat;
  double scale = mien_min(scale_to_fit_eye(features, &plan, MIEN_LEFT),
                          scale_to_fit_eye(features, &plan, MIEN_RIGHT));

  *seat = mien_seat_scale(*seat, scale);
}

static double
scale_to_fit_ends(const MienFeatures *features, MienPathView path, double pen)
{
  double scale = 1;

  for (guint i = 0; i < path.length; i++)
    scale = mien_min(scale, scale_to_fit(features, features->room, path.segments[i].to, pen / 2));
  return scale;
}

/* The map to the scene, after a scale about the face's centre. */
static MienMatrix
shrink(const MienFeatures *features, double scale)
{
  return mien_matrix_then(
      mien_matrix_scale(MIEN_IDENTITY, scale, scale, features->plate.seat.centre),
      features->to_scene);
}

/* The map to the scene that draws a stroked path in towards the centre until it is in its room. */
static MienMatrix
confine(const MienFeatures *features, const MienPath *path, double pen)
{
  return shrink(features, scale_to_fit_ends(features, mien_path_view(path), pen));
}

static void
draw_noses(MienFacePainter painter)
{
  const MienFeatures *features = painter.features;
  double opacity = painter.opacity * features->values->has.nose;

  for (guint i = 0; i < mien_crossfade_count(features->noses, features->moment.age); i++) {
    MienShare share = mien_crossfade_share(features->noses, i, features->moment.age);
    MienPath *path = mien_scene_scratch(painter.scene);

    if (!share.item)
      continue;
    painter.opacity = opacity * share.weight;
    mien_nose_add_path(path, share.item, &features->plate, painter.plan.nose, NOSE_UNIT);
    mien_face_paint(&painter, path, &features->to_scene, features->inks->face,
                    painter.plan.pen * features->plate.seat.eye_radius, FALSE);
  }
}

/* A tooth, or the tip of a tongue: a rounded tab that hangs from the lip. */
static void
draw_tab(const MienFacePainter *painter, const MienPlacedMouth *mouth, const MienMatrix *to_scene,
         MienPoint size, double rounding, MienColor color)
{
  MienPoint top = mien_mouth_bottom(mouth);
  MienMatrix frame = mien_matrix_then(mien_plate_frame(mouth->plate, top.x, top.y), *to_scene);
  MienPath *path = mien_scene_scratch(painter->scene);

  mien_path_add_round_box(path, (MienBox){ -size.x, -0.2 * size.y, size.x, size.y },
                          rounding * fminf(size.x, 0.6F * size.y));
  mien_face_paint(painter, path, &frame, color, 0, TRUE);
}

static void
draw_mouth(MienFacePainter painter, double opacity, double size)
{
  const MienFeatures *features = painter.features;
  const MienLips *lips = &painter.plan.lips;
  const MienPlacedMouth mouth = { lips, &features->plate, painter.plan.mouth,
                                  size * features->values->layout.mouth_unit,
                                  features->optics.has_few_pixels };
  double pen = size * painter.plan.pen * features->plate.seat.eye_radius;
  double pink = features->values->has.colors * !painter.erases;
  double tongue = lips->tongue * features->optics.shows_detail;
  double tooth = lips->tooth * features->optics.shows_detail;
  MienPath *path = mien_scene_scratch(painter.scene);
  gboolean is_open = mien_mouth_add_path(path, &mouth);
  MienMatrix to_scene = confine(
      features, path, pen + 1.4 * mien_max(tongue, tooth) * features->plate.seat.eye_radius);

  painter.opacity *= opacity;
  if (tongue > 0)
    draw_tab(&painter, &mouth, &to_scene,
             mien_point(0.34 * mien_min(tongue, 1), 0.2 * mien_min(4 * tongue, 1) + 0.42 * tongue),
             1, mien_color_mix(features->inks->lips, TONGUE, pink));
  if (tooth > 0)
    draw_tab(&painter, &mouth, &to_scene, mien_point(0.36, 0.52 * tooth), 0.55,
             mien_color_mix(features->inks->lips, TOOTH, pink * (1 - features->inks->line_art)));
  /* Those were built in the same scratch path. */
  if (tongue > 0 || tooth > 0)
    mien_mouth_add_path(mien_scene_scratch(painter.scene), &mouth);
  mien_face_paint(&painter, path, &to_scene, features->inks->lips, pen, is_open);

  /* In a small opening, a tongue would leave only a ring of lips. */
  pink *= mien_smoothstep(0.8, 1.1, lips->mouth.open) *
          mien_smoothstep(0.75, 0.95, lips->mouth.width) * features->optics.shows_detail;
  if (pink > 0) {
    path = mien_scene_scratch(painter.scene);
    mien_mouth_add_tongue(path, &mouth);
    mien_face_paint(&painter, path, &to_scene, mien_color_mix(features->inks->lips, TONGUE, pink),
                    0, TRUE);
  }
}

/* As confine(), but the curves of a sign may also bulge past their ends. */
static MienMatrix
confine_sign(const MienFeatures *features, const MienPath *path, double pen)
{
  MienPathView view = mien_path_view(path);
  double scale = scale_to_fit_ends(features, view, pen + 2);

  for (guint i = 0; i < view.length; i++) {
    for (int step = 1; view.segments[i].verb == MIEN_VERB_CURVE && step < SIGN_CURVE_STEPS;
         step++) {
      MienCurve curve = mien_segment_curve(&view.segments[i]);
      MienPoint point = mien_curve_at(&curve, (float)step / SIGN_CURVE_STEPS);

      scale = mien_min(scale, scale_to_fit(features, features->rim, point, pen / 2));
    }
  }
  return shrink(features, scale);
}

/* A sign has its own colors on a face with colors, and else is in the face's ink. */
static void
draw_sign(const MienFacePainter *painter, MienShare share)
{
  const MienFeatures *features = painter->features;
  const MienArt *art = share.item;
  double periods = mien_art_periods(share, &features->moment);
  double colored = features->values->has.colors * (1 - features->inks->line_art);

  for (guint i = 0; i < art->piece_count; i++) {
    const MienPiece *piece = &art->pieces[i];
    double scale =
        mien_art_size(share.weight) * mien_piece_presence(piece, periods) *
        (piece->is_fine ? features->optics.shows_detail * features->values->has.colors : 1);
    MienMatrix anchor = mien_features_anchor(features, piece->anchor);
    double unit = mien_matrix_magnification(&anchor);
    MienPath *path = mien_scene_scratch(painter->scene);

    if (scale <= 0)
      continue;

    double pen = unit * mien_piece_add_path(piece, periods, scale, features->pixel / unit, path);
    MienColor color = piece->has_color ? piece->color : mien_inks_tone(features->inks, piece->tone);
    mien_path_transform(path, 0, &anchor);

    MienMatrix to_scene = confine_sign(features, path, pen);
    mien_face_paint(painter, path, &to_scene, mien_color_mix(features->inks->face, color, colored),
                    pen, piece->is_filled);
  }
}

void
mien_features_draw(const MienFeatures *features, MienScene *scene, gboolean erases, double opacity)
{
  const MienFaceValues *values = features->values;
  double mouth_opacity = values->has.mouth;
  /* A face without a mouth has one while it talks, which grows from nothing. */
  double talking = mien_smoothstep(0, 0.3, values->mouth_open);

  opacity *= values->presence;
  if (opacity <= 0)
    return;

  MienFacePainter painter = { features, mien_features_plan(features), scene, erases, opacity };
  mien_eye_draw(&painter, MIEN_LEFT);
  mien_eye_draw(&painter, MIEN_RIGHT);
  if (values->has.nose > 0 && features->optics.shows_detail)
    draw_noses(painter);
  if (mouth_opacity + talking > 0)
    draw_mouth(painter, mien_lerp(mouth_opacity, 1, mien_min(20 * talking, 1)),
               mien_lerp(talking, 1, mien_min(20 * mouth_opacity, 1)));
  for (guint i = 0; i < mien_crossfade_count(features->signs, features->moment.age); i++) {
    MienShare share = mien_crossfade_share(features->signs, i, features->moment.age);

    if (share.item && features->optics.pixel <= COARSEST_FOR_SIGNS)
      draw_sign(&painter, share);
  }
}

void
mien_features_draw_blush(const MienFeatures *features, MienScene *scene)
{
  const MienFaceValues *values = features->values;
  /* Thin pink turns grey on green and cyan, so less blush is smaller, and never fainter. */
  double size = values->presence * values->has.blush * mien_smoothstep(0, 0.3, values->cheek) *
                mien_lerp(0.4, 1.15, values->cheek);

  if (size <= 0 || !features->optics.shows_detail)
    return;

  MienFacePainter painter = { features, .scene = scene, .opacity = 1 };
  for (int side = MIEN_LEFT; side <= MIEN_RIGHT; side++) {
    MienMatrix frame = mien_plate_side_frame(&features->plate, place_cheek(values, side), side);
    MienPath *path = mien_scene_scratch(scene);

    mien_path_add_ellipse(path, mien_point(0, 0), BLUSH_WIDTH * size, BLUSH_HEIGHT * size);
    mien_path_transform(path, 0, &frame);

    MienMatrix to_scene = confine(features, path, 1);
    mien_face_paint(&painter, path, &to_scene, features->inks->blush, 0, TRUE);
  }
}

MienMatrix
mien_features_anchor(const MienFeatures *features, MienAnchor anchor)
{
  const MienFaceValues *values = features->values;
  const MienLayout *layout = &values->layout;
  /* Glasses hold the eyes if they can, but never overlap. */
  double lens = mien_min(mien_max(mien_max(layout->eye_width, layout->eye_height / 1.14), 0.86),
                         layout->eye_x / (LENS_RADIUS + 0.08));
  MienMatrix scale = { .xx = ART_UNIT, .yy = ART_UNIT };
  MienPoint origin = gazed(values, 0, 0, MOUTH_GAZE);
  int side = anchor == MIEN_ANCHOR_LEFT_EYE ? MIEN_LEFT : MIEN_RIGHT;

  if (anchor == MIEN_ANCHOR_MOUTH) {
    origin = place_mouth(features);
  } else if (anchor == MIEN_ANCHOR_BRIDGE) {
    origin = gazed(values, 0, layout->eye_y, MOUTH_GAZE);
    scale = (MienMatrix){ .xx = ART_UNIT * mien_max(layout->eye_x - LENS_RADIUS * lens, 0.2),
                          .yy = ART_UNIT * lens };
  } else if (anchor != MIEN_ANCHOR_FACE) {
    origin = gazed(values, side == MIEN_RIGHT ? layout->eye_x : -layout->eye_x, layout->eye_y,
                   MOUTH_GAZE);
    scale = (MienMatrix){ .xx = ART_UNIT * lens, .yy = ART_UNIT * lens };
  }
  return mien_matrix_then(scale, mien_plate_side_frame(&features->plate, origin, side));
}

MienMatrix
mien_features_snout_frame(const MienFeatures *features)
{
  MienPoint centre = gazed(features->values, 0, SNOUT_TOP + features->snout_height / 2, NOSE_GAZE);

  return mien_plate_frame(&features->plate, centre.x, centre.y);
}

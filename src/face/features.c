#include "face/features.h"

#include "face/nose.h"

/* Lengths are in eye radii. */
#define PEN 0.62
#define GAZE_REACH_X 1.15
#define GAZE_REACH_Y 0.95
#define SHUT_HEIGHT 0.3
#define MOUTH_OPEN_REACH 1.35
#define MOUTH_FORM_REACH 1.05
#define BROW_REACH 0.3
#define BROW_DEGREES 24
#define SNOUT_Y 0.7
#define NOSE_Y (-0.1)
#define BLUSH_X 5.05
#define BLUSH_Y 1.55

/* The shares of the gaze that move each feature. */
#define EYES_GAZE 1.0
#define NOSE_GAZE 0.6
#define MOUTH_GAZE 0.5

typedef struct {
  double eye_x, eye_y;
  double eye_scale;
  double eye_stretch; /* of the height by which an eye is taller than wide */
  double mouth_y;
} Layout;

static const Layout CUTE_LAYOUT = { 3.25, -0.55, 1, 1, 1.35 };
static const Layout EYES_LAYOUT = { 2.65, -0.15, 1.22, 1.22, 2.2 };
static const Layout LINE_LAYOUT = { 3.05, -1.6, 0.74, 0.2, 2.5 };

static Layout
blend_layouts(Layout from, Layout to, double amount)
{
  return (Layout){
    mien_lerp(from.eye_x, to.eye_x, amount),
    mien_lerp(from.eye_y, to.eye_y, amount),
    mien_lerp(from.eye_scale, to.eye_scale, amount),
    mien_lerp(from.eye_stretch, to.eye_stretch, amount),
    mien_lerp(from.mouth_y, to.mouth_y, amount),
  };
}

static Layout
layout_of(const MienFaceValues *values)
{
  double not_cute = 1 - values->cute_blend;
  double line = not_cute > 0 ? fmin(values->line_blend / not_cute, 1) : 0;

  return blend_layouts(CUTE_LAYOUT, blend_layouts(EYES_LAYOUT, LINE_LAYOUT, line), not_cute);
}

static MienPoint
gazed(const MienFeatures *features, double x, double y, double share)
{
  return mien_point(x + share * GAZE_REACH_X * features->values->gaze_x,
                    y - share * GAZE_REACH_Y * features->values->gaze_y);
}

/* The pen of the nose and mouth, in the body's units. */
static double
pen_of(const MienFeatures *features)
{
  const MienFaceValues *values = features->values;
  double weight = mien_lerp(1, values->line_weight, values->line_blend);

  return fmax(PEN * weight * features->plate.seat.eye_radius, features->least_pen);
}

typedef struct {
  const MienFeatures *features;
  MienScene *scene;
  MienDrawFunc draw;
  MienPaint paint;
  double opacity;
  MienAnchors anchors;
} Painter;

static void
paint_path(const Painter *painter, MienPath *path, double pen, gboolean filled, double opacity)
{
  const MienFeatures *features = painter->features;
  MienMatrix inwards = mien_plate_confine(&features->plate, mien_path_view(path), pen);
  MienStyle style = mien_style_stroke(painter->paint, painter->opacity * opacity, pen);

  style.filled = filled;
  mien_path_transform(path, 0, &inwards);
  painter->draw(painter->scene, mien_path_view(path), &features->to_scene, style);
}

/* A blink squeezes an open eye into a line, and leaves alone one that is a line already. */
static MienEye
blink(MienEye eye, double open)
{
  double shut = 1 - open;
  double travel = fmax(eye.height - SHUT_HEIGHT, 0) * shut;

  eye.height -= travel;
  eye.width += 0.14 * travel;
  eye.dy += 0.25 * travel;
  eye.star *= fmin(open, 1);
  return eye;
}

static MienEye
size_eye(MienEye eye, const Layout *layout, double line_blend)
{
  double stretch = fmax(eye.height - eye.width, 0);

  eye.height = (eye.height - stretch) * layout->eye_scale + stretch * layout->eye_stretch;
  eye.width *= layout->eye_scale;
  eye.star *= layout->eye_scale;
  /* A capsule as short as a dot looks square. */
  eye.oval = mien_lerp(eye.oval, 1, line_blend * mien_smoothstep(0, 0.3, stretch));
  return eye;
}

static void
draw_eye(const Painter *painter, int side)
{
  const MienFeatures *features = painter->features;
  const MienAnchors *anchors = &painter->anchors;
  const MienEye *eye = &anchors->eyes[side];
  MienPoint centre = anchors->eye_centres[side];
  MienMatrix frame = mien_matrix_then((MienMatrix){ .xx = side == MIEN_RIGHT ? 1 : -1, .yy = 1 },
                                      mien_plate_frame(&features->plate, centre.x, centre.y));
  double least_pen = mien_lerp(features->least_pen, anchors->pen, features->values->line_blend);

  MienPath *path = mien_scene_scratch(painter->scene);
  double pen = mien_eye_add_path(path, eye, &frame, least_pen);
  MienPathView skeleton = mien_path_view(path);
  paint_path(painter, path, pen, skeleton.segments[skeleton.length - 1].verb == MIEN_VERB_CLOSE, 1);

  if (eye->brow > 0 && features->shows_brows) {
    path = mien_scene_scratch(painter->scene);
    mien_eye_add_brow(path, eye, anchors->brow_lifts[side], &frame);
    paint_path(painter, path, fmax(0.8 * anchors->pen, features->least_pen), FALSE, eye->brow);
  }
}

static void
draw_noses(const Painter *painter)
{
  const MienFeatures *features = painter->features;
  MienPoint origin = painter->anchors.nose;

  for (guint i = 0; i < mien_crossfade_count(features->noses, features->age); i++) {
    MienShare share = mien_crossfade_share(features->noses, i, features->age);
    MienPath *path = mien_scene_scratch(painter->scene);

    if (!share.item)
      continue;
    mien_nose_add_path(path, share.item, &features->plate, origin.x, origin.y);
    paint_path(painter, path, painter->anchors.pen, FALSE,
               share.weight * features->values->line_blend);
  }
}

static void
draw_mouth(const Painter *painter, double opacity)
{
  const MienAnchors *anchors = &painter->anchors;
  MienPath *path = mien_scene_scratch(painter->scene);
  gboolean is_open = mien_mouth_add_path(path, &anchors->lips, &painter->features->plate,
                                         anchors->mouth.x, anchors->mouth.y);

  paint_path(painter, path, anchors->pen, is_open, opacity);
}

MienEye
mien_face_eye(const MienFaceValues *values, int side)
{
  static const MienEye smiling = { .width = 1.35, .height = 0.34, .bow = 0.92 };
  MienEye eye = values->eyes[side];
  double raised = values->brow_y[side];
  double knit = -values->brow_angle[side];
  /* A face with no brows says the same with its lids, and anger shows in them on any. */
  double lidded = mien_smoothstep(0.05, 0.7, fabs(knit)) * mien_smoothstep(0.4, 0.8, eye.height) *
                  (1 - values->cute_blend * mien_smoothstep(0.75, 0.4, knit));
  double size = 1 + 0.24 * values->eye_form;

  eye.brow_angle = mien_lerp(eye.brow_angle, 0, fmin(2 * fabs(knit), 1)) + BROW_DEGREES * knit;
  eye.lid = mien_lerp(eye.lid, 1, lidded);
  /* A brow would run into a lid, a squeezed eye or a star, which say enough by themselves. */
  eye.brow = fmax(eye.brow * (1 - lidded),
                  values->cute_blend * mien_smoothstep(0.05, 0.3, fabs(raised) + fabs(knit)) *
                      mien_smoothstep(0.7, 0.2, fmax(fmax(eye.lid, eye.peak), eye.star)));
  eye.slope = mien_lerp(eye.slope, 0.62 * knit, lidded);
  eye.height = size * mien_lerp(eye.height, fmin(eye.height, 1.15), lidded) *
               (1 + 0.12 * raised * (1 - values->cute_blend));
  eye.width = size * mien_lerp(eye.width, fmax(eye.width, 1.18), lidded);

  MienEye smiled =
      mien_eye_blend(&eye, &smiling, mien_smoothstep(0.3, 0.95, values->eye_smile[side]));
  smiled.brow_angle = eye.brow_angle;
  return smiled;
}

MienLips
mien_face_lips(const MienFaceValues *values)
{
  MienLips lips = values->lips;

  lips.mouth.bend += MOUTH_FORM_REACH * values->mouth_form;
  lips.mouth.open += MOUTH_OPEN_REACH * values->mouth_open;
  return lips;
}

void
mien_features_draw(const MienFeatures *features, MienScene *scene, MienDrawFunc draw,
                   MienPaint paint, double opacity)
{
  const MienFaceValues *values = features->values;
  double mouth_opacity = fmin(values->cute_blend + values->line_blend, 1);

  if (opacity <= 0)
    return;

  Painter painter = { features, scene, draw, paint, opacity, mien_features_anchors(features) };
  draw_eye(&painter, MIEN_LEFT);
  draw_eye(&painter, MIEN_RIGHT);
  if (values->line_blend > 0 && features->shows_nose)
    draw_noses(&painter);
  if (mouth_opacity > 0)
    draw_mouth(&painter, mouth_opacity);
}

void
mien_features_draw_blush(const MienFeatures *features, MienScene *scene, MienPaint paint)
{
  const MienFaceValues *values = features->values;
  /* Thin pink turns grey on green and cyan, so less blush is smaller, and fades only at the end. */
  double presence = values->cute_blend * mien_smoothstep(0, 0.3, values->cheek);
  double size = mien_lerp(0.66, 1.04, values->cheek) * presence;

  if (presence <= 0)
    return;

  Painter painter = {
    features, scene, mien_scene_draw, paint, fmin(4 * presence, 1), mien_features_anchors(features)
  };
  for (int side = MIEN_LEFT; side <= MIEN_RIGHT; side++) {
    MienPoint centre = painter.anchors.cheeks[side];
    MienMatrix frame = mien_plate_frame(&features->plate, centre.x, centre.y);
    MienPath *path = mien_scene_scratch(scene);

    mien_path_add_ellipse(path, mien_point(0, 0), 1.3 * size, 0.82 * size);
    mien_path_transform(path, 0, &frame);
    paint_path(&painter, path, 0, TRUE, 1);
  }
}

MienAnchors
mien_features_anchors(const MienFeatures *features)
{
  const MienFaceValues *values = features->values;
  Layout layout = layout_of(values);
  double below_snout = features->snout_height * 0.62 * values->cute_blend;
  MienAnchors anchors = {
    .nose = gazed(features, 0, NOSE_Y, NOSE_GAZE),
    .mouth = gazed(features, 0, layout.mouth_y + below_snout, MOUTH_GAZE),
    .lips = mien_face_lips(values),
    .pen = pen_of(features),
  };

  for (int side = MIEN_LEFT; side <= MIEN_RIGHT; side++) {
    double outwards = side == MIEN_RIGHT ? 1 : -1;
    MienEye rest = size_eye(mien_face_eye(values, side), &layout, values->line_blend);
    MienEye eye = blink(rest, values->eye_open[side]);

    anchors.eyes[side] = eye;
    anchors.eye_centres[side] =
        gazed(features, outwards * layout.eye_x + eye.dx, layout.eye_y + eye.dy, EYES_GAZE);
    /* A brow stays where it is while its eye blinks. */
    anchors.brow_lifts[side] = rest.height + eye.dy - rest.dy + BROW_REACH * values->brow_y[side];
    anchors.cheeks[side] = gazed(features, outwards * BLUSH_X, BLUSH_Y, MOUTH_GAZE);
  }
  return anchors;
}

MienMatrix
mien_features_snout_frame(const MienFeatures *features)
{
  MienPoint centre = gazed(features, 0, SNOUT_Y, NOSE_GAZE);

  return mien_plate_frame(&features->plate, centre.x, centre.y);
}

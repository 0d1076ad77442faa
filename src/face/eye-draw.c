#include "face/eye-draw.h"

/* Lengths are in eye radii. */
#define CUT_ROUNDING 0.13
#define LID_SAG 0.16
#define CHEEK_SAG 0.42
#define SHUT_Y 0.15
#define RIM 0.15
#define PUPIL_INWARDS 0.19
#define PUPIL_MARGIN 0.04
#define CATCHLIGHT 0.31
#define BROW_GAP 0.48
#define CROSS_DEGREES 45
/* From here on, an eye is only a stroke. */
#define SHUT 0.995
/* From here on, the lids have met over the pupil. */
#define PUPIL_HIDDEN 0.85

static const MienPoint ORIGIN = { 0, 0 };
static const MienColor WHITE = MIEN_COLOR_HEX(0xffffff);
static const MienColor HEART_RED = MIEN_COLOR_HEX(0xf0325f);
static const MienColor STAR_GOLD = MIEN_COLOR_HEX(0xffe27a);

/* An eye is a skeleton that is filled and stroked, and the pen rounds the corners of its lids. */
typedef struct {
  MienOval oval;
  MienLid upper, lower;
  double radius; /* of the pen */
} Skeleton;

void
mien_face_paint(const MienFacePainter *painter, const MienPath *path, const MienMatrix *to_scene,
                MienColor color, double pen, gboolean filled)
{
  MienStyle style = mien_style(mien_paint_flat(color), painter->opacity, pen, filled);

  (painter->erases ? mien_scene_erase : mien_scene_draw)(painter->scene, mien_path_view(path),
                                                         to_scene, style);
}

MienMatrix
mien_plate_side_frame(const MienPlate *plate, MienPoint centre, int side)
{
  return mien_matrix_then((MienMatrix){ .xx = side == MIEN_RIGHT ? 1 : -1, .yy = 1 },
                          mien_plate_frame(plate, centre.x, centre.y));
}

static double
pupil_presence(const MienLayout *layout)
{
  return mien_smoothstep(0, 0.5, layout->pupil);
}

static MienLid
shut_lid(MienLid lid, const MienLid *arch, double shut)
{
  return (MienLid){ mien_lerp(lid.level, arch->level, shut), lid.slope * (1 - shut),
                    mien_lerp(lid.sag, arch->sag, shut), arch->peak * shut, lid.width };
}

static Skeleton
make_skeleton(const MienFacePainter *painter, const MienEye *eye)
{
  const MienFaceValues *values = painter->features->values;
  const MienLayout *layout = &values->layout;
  double bare = 1 - pupil_presence(layout);
  /* A cheek that bit into an eye with no pupil would leave a tooth, so it only shortens that. */
  double cheek = eye->cheek * (1 - bare);
  double form = bare * mien_min(eye->heart + eye->star, 1);
  double cut = mien_smoothstep(0, 0.1, eye->lid + cheek + fabs(eye->slope) + form);
  /* A dot that the pen draws is never thinner than the pen. */
  double open_radius =
      mien_lerp(CUT_ROUNDING * cut, mien_lerp(painter->plan.pen / 2, CUT_ROUNDING, form),
                values->has.strokes);
  /* The arms of a small cross would run together. */
  double shut_pen =
      painter->plan.shut_pen * (1 - 0.3 * eye->cross * painter->features->optics.smallness);
  double radius =
      mien_lerp(open_radius, mien_max(shut_pen, painter->plan.pixel) / 2, eye->shut * eye->shut);
  double least = values->has.strokes * 0.8 * painter->plan.pen;
  double wide = mien_lerp(0.65 * layout->eye_x, 0.8, values->has.strokes);
  double width = mien_lerp(mien_max(layout->eye_width, least), wide, form) * eye->size;
  double height = mien_lerp(mien_max(layout->eye_height, 1.25 * least), wide, form) * eye->size;
  double shut_width = mien_lerp(0.86, 0.68, values->has.strokes) *
                      (1 + eye->cross * (0.06 + 0.14 * painter->features->optics.smallness));
  MienLid arch = { SHUT_Y * (1 - eye->cross) - 0.55 * eye->bow, 0, eye->bow, eye->peak, 0 };

  width = mien_lerp(mien_max(width - open_radius, 0.02), shut_width, eye->shut);
  height = mien_max(height * (1 - bare * eye->cheek) - open_radius, 0.02);

  double flat = mien_min(width, 1) * (1 - values->has.strokes);
  MienLid upper = { height * (2 * mien_min(eye->lid, 0.85 - cheek) - 1) - 0.2 * form - 1e-3,
                    -eye->slope, LID_SAG * flat, 0, width };
  MienLid lower = { height * (1 - 2 * cheek) + 0.2 * form + 1e-3, 0, CHEEK_SAG * mien_min(width, 1),
                    0, width };
  /* As it shuts, the oval grows behind the lids, to hold the whole of their arch. */
  double shut_cubed = eye->shut * eye->shut * eye->shut;
  double hidden = 5 * shut_cubed * shut_cubed;

  return (Skeleton){ { ORIGIN, width, height + hidden, layout->square * (1 - form),
                       bare * eye->heart, bare * eye->star },
                     shut_lid(upper, &arch, eye->shut),
                     shut_lid(lower, &arch, eye->shut),
                     radius };
}

/* Returns its path, until the next is built. */
static const MienPath *
paint_oval(const MienFacePainter *painter, const Skeleton *skeleton, const MienMatrix *to_scene,
           MienColor color)
{
  MienPath *path = mien_scene_scratch(painter->scene);

  mien_oval_add_path(path, &skeleton->oval, &skeleton->upper, &skeleton->lower);
  mien_face_paint(painter, path, to_scene, color, 2 * skeleton->radius, TRUE);
  return path;
}

static void
draw_shut(const MienFacePainter *painter, const MienEye *eye, const Skeleton *skeleton,
          const MienMatrix *to_scene)
{
  double spread = CROSS_DEGREES * mien_smoothstep(0.5, 1, eye->cross);
  MienPath *path = mien_scene_scratch(painter->scene);

  for (int arm = spread > 0 ? -1 : 1; arm <= 1; arm += 2) {
    MienMatrix turned = mien_matrix_rotate(MIEN_IDENTITY, arm * spread, ORIGIN);
    guint first = mien_path_view(path).length;

    mien_lid_add_path(path, &skeleton->upper, -skeleton->oval.width, skeleton->oval.width);
    mien_path_transform(path, first, &turned);
  }
  mien_face_paint(painter, path, to_scene, painter->features->inks->face, 2 * skeleton->radius,
                  FALSE);
}

/* The lids of the white itself, which cut all that lies on it. */
static Skeleton
within(const Skeleton *white, const MienEye *eye)
{
  Skeleton inner = { .upper = white->upper, .lower = white->lower };
  double gap = white->lower.level - white->upper.level;
  double overhang = mien_lerp(white->radius * (1 - eye->shut) + 0.01, -gap / 2 - 0.1,
                              mien_smoothstep(0.5, PUPIL_HIDDEN, eye->shut));

  inner.upper.level -= overhang;
  inner.lower.level += overhang;
  return inner;
}

static void
draw_catchlights(const MienFacePainter *painter, const MienEye *eye, double outwards,
                 Skeleton light, const MienMatrix *to_scene)
{
  const MienOval pupil = light.oval;
  double shown = painter->features->optics.shows_detail * mien_smoothstep(0.5, 0.7, eye->pupil);
  double radius = pupil.width * mien_lerp(CATCHLIGHT * shown, 0.9, eye->star) * (1 - eye->heart);
  double aside = 1 - eye->star;
  double x = pupil.centre.x - 0.34 * outwards * pupil.width * aside;
  /* It stays out from under a lid for as long as the pupil has room. */
  double y = mien_clamp(mien_lid_at(&light.upper, x) + 1.5 * radius * aside,
                        pupil.centre.y - 0.42 * pupil.height * aside,
                        pupil.centre.y + 0.3 * pupil.height * aside);
  double second = 0.15 * pupil.width * shown * mien_smoothstep(1.02, 1.12, eye->pupil) * aside *
                  (1 - eye->heart);

  light.oval = (MienOval){ mien_point(x, y), radius, radius, .star = eye->star };
  if (radius > 0)
    paint_oval(painter, &light, to_scene, mien_color_mix(WHITE, STAR_GOLD, eye->star));
  light.oval = (MienOval){ mien_point(pupil.centre.x + 0.38 * outwards * pupil.width,
                                      pupil.centre.y + 0.42 * pupil.height),
                           second,
                           second,
                           0,
                           0,
                           0 };
  if (second > 0)
    paint_oval(painter, &light, to_scene, WHITE);
}

static void
draw_pupil(const MienFacePainter *painter, int side, const Skeleton *white,
           const MienMatrix *to_scene)
{
  const MienFeatures *features = painter->features;
  const MienFaceValues *values = features->values;
  const MienLayout *layout = &values->layout;
  const MienEye *eye = &painter->plan.eyes[side];
  double outwards = side == MIEN_RIGHT ? 1 : -1;
  double gaze = mien_length(values->gaze_x, values->gaze_y);
  double width = layout->eye_width * eye->size - PUPIL_MARGIN;
  double height = layout->eye_height * eye->size - PUPIL_MARGIN;
  /* It shrinks as it turns away, and at small sizes, which leaves it further to go. */
  double radius =
      mien_min(layout->eye_width * layout->pupil * eye->pupil * (1 - 0.14 * mien_min(gaze, 1)) *
                   (1 - 0.12 * features->optics.smallness),
               0.88 * width);
  double tall = mien_lerp(radius * mien_min(height / width, 1.3), radius, eye->heart);
  double ahead = mien_max(1 - gaze, 0) * (1 - eye->heart);
  Skeleton pupil = within(white, eye);

  pupil.oval =
      (MienOval){ mien_point(outwards * values->gaze_x / mien_max(gaze, 1) * (width - radius) -
                                 ahead * mien_min(PUPIL_INWARDS, 0.75 * (width - radius)),
                             -values->gaze_y / mien_max(gaze, 1) * (height - tall) - 0.05 * ahead),
                  radius,
                  tall,
                  0.7 * layout->square,
                  eye->heart,
                  0 };
  paint_oval(painter, &pupil, to_scene,
             mien_color_mix(features->inks->deep, HEART_RED, eye->heart));
  draw_catchlights(painter, eye, outwards, pupil, to_scene);
}

static void
draw_open(const MienFacePainter *painter, int side, Skeleton skeleton, const MienMatrix *to_scene)
{
  const MienInks *inks = painter->features->inks;
  const MienEye *eye = &painter->plan.eyes[side];
  double pupil = pupil_presence(&painter->features->values->layout) * !painter->erases;
  double rim = inks->eye_rim * pupil;

  if (pupil * eye->heavy * eye->lid > 0) {
    MienEye lifted = *eye;

    lifted.lid *= 1 - eye->heavy;
    lifted.slope *= 1 - eye->heavy;

    Skeleton lid = make_skeleton(painter, &lifted);
    paint_oval(painter, &lid, to_scene, inks->lid);
  }

  Skeleton ink = skeleton;
  ink.radius += rim * mien_max(RIM, 0.6 * painter->plan.pen - 0.1) * (1 - eye->shut);
  /* On a small face a rim would only muddy the white, which the body's color can hold alone. */
  double bare = painter->features->optics.shows_detail
                    ? 0
                    : rim * (1 - inks->line_art) *
                          mien_smoothstep(1.3, 1.5, mien_color_contrast(inks->ground, WHITE));
  ink.radius = mien_lerp(ink.radius, skeleton.radius, bare);

  const MienPath *outline =
      paint_oval(painter, &ink, to_scene,
                 mien_color_mix(inks->face, WHITE, bare * (1 - eye->shut * eye->shut)));
  if (rim > bare) {
    skeleton.radius *= 1 - eye->shut;
    mien_face_paint(painter, outline, to_scene, mien_color_mix(inks->face, WHITE, rim),
                    2 * skeleton.radius, TRUE);
  }
  if (pupil > 0 && eye->shut < PUPIL_HIDDEN)
    draw_pupil(painter, side, &skeleton, to_scene);
}

static void
add_line(MienPath *path, MienPoint from, MienPoint to, double share)
{
  mien_path_move_to(path, from);
  mien_path_line_to(path, mien_point_lerp(from, to, share));
}

/* The lid of a dot is a stroke of the pen across it. Lashes hang from the outer corner. */
static void
draw_strokes(const MienFacePainter *painter, const MienEye *eye, const Skeleton *skeleton,
             const MienMatrix *to_scene)
{
  const MienFeatures *features = painter->features;
  const MienFaceValues *values = features->values;
  double lidded = values->has.strokes * mien_smoothstep(0.05, 0.2, eye->lid) * (1 - eye->cross);
  double lash = values->layout.lash * features->optics.shows_detail *
                (1 - mien_min(eye->cross + eye->peak + eye->heart + eye->star, 1));

  if (lidded > 0) {
    MienPath *path = mien_scene_scratch(painter->scene);

    mien_lid_add_path(path, &skeleton->upper, -0.68 * lidded, 0.68 * lidded);
    mien_face_paint(painter, path, to_scene, features->inks->face, painter->plan.pen, FALSE);
  }
  if (lash > 0) {
    MienPath *path = mien_scene_scratch(painter->scene);
    double x = 0.8 * skeleton->oval.width;
    double y = mien_max(mien_lid_at(&skeleton->upper, x), -0.55 * skeleton->oval.height);
    double reach = 0.42 + skeleton->radius;

    add_line(path, mien_point(x, y), mien_point(x + reach, y - 0.6 * reach), lash);
    add_line(path, mien_point(x, y + 0.3 * (1 - eye->shut)), mien_point(x + 1.3 * reach, y + 0.22),
             lash);
    mien_face_paint(painter, path, to_scene, features->inks->face,
                    mien_max(0.2 * lash, 0.55 * painter->plan.pen * lash), FALSE);
  }
}

double
mien_eye_brow_height(const MienLayout *layout, const MienEye *eye)
{
  return layout->eye_height * eye->size + BROW_GAP + eye->brow_y;
}

static void
draw_brow(const MienFacePainter *painter, const MienEye *eye, const MienMatrix *to_scene)
{
  MienMatrix matrix = mien_matrix_rotate((MienMatrix){ .xx = eye->brow, .yy = eye->brow },
                                         -eye->brow_angle, ORIGIN);
  MienPath *path = mien_scene_scratch(painter->scene);

  matrix = mien_matrix_move(matrix, 0.08,
                            -mien_eye_brow_height(&painter->features->values->layout, eye));
  matrix = mien_matrix_then(matrix, *to_scene);
  mien_path_move_to(path, mien_point(-0.5, 0.06));
  mien_path_quadratic_to(path, mien_point(0, -0.16), mien_point(0.5, 0.06));
  mien_face_paint(painter, path, &matrix, painter->features->inks->face, painter->plan.pen, FALSE);
}

void
mien_eye_draw(const MienFacePainter *painter, int side)
{
  const MienFeatures *features = painter->features;
  const MienEye *eye = &painter->plan.eyes[side];
  Skeleton skeleton = make_skeleton(painter, eye);
  MienMatrix upright = mien_matrix_then(
      mien_plate_side_frame(&features->plate, painter->plan.eye_centres[side], side),
      features->to_scene);
  MienMatrix to_scene = mien_matrix_then(
      mien_matrix_rotate(MIEN_IDENTITY, -eye->angle * eye->shut * eye->shut, ORIGIN), upright);

  draw_strokes(painter, eye, &skeleton, &to_scene);
  if (eye->shut >= SHUT)
    draw_shut(painter, eye, &skeleton, &to_scene);
  else
    draw_open(painter, side, skeleton, &to_scene);
  if (eye->brow > 0)
    draw_brow(painter, eye, &upright);
}

#include "overlay/dial-paint.h"

#include "face/shape-room.h"
#include "overlay/dial-art.h"

/* The pen of a typical face at a line weight of 1, in a dial's units. The face's own would swell
 * with each breath, and differ between the shapes of one list. */
#define PEN 3.0
#define SMALL_PEN_GROWTH 0.45
/* A pixel at 16 px. A wider pen would leave no room for the body. */
#define WIDEST_PEN 6.25
#define COARSE_PIXEL 2.2

/* Between these sizes in pixels, the dial shrinks to make room for a caption. */
#define CAPTION_ROOM_FROM 80
#define CAPTION_FROM 90
#define CAPTIONED_SCALE 0.84
#define CAPTION_EM 13.0
#define CAPTION_BASELINE 96.4
#define CAPTION_BOX ((MienBox){ 2, 85, 98, 99.6 })

#define EFFECT_RADIUS 11.5
#define EFFECT_MARGIN 0.5
#define EFFECT_GAP 1.8

static gboolean
has_caption(const MienMarkFrame *frame)
{
  return frame->optics.shows_detail && frame->view.size >= CAPTION_FROM;
}

static MienMatrix
dial_to_box(const MienMarkFrame *frame)
{
  double room = frame->optics.shows_detail
                    ? mien_smoothstep(CAPTION_ROOM_FROM, CAPTION_FROM, frame->view.size)
                    : 0;
  double scale = mien_lerp(1, CAPTIONED_SCALE, room);

  return (MienMatrix){ scale, 0, 0, scale, MIEN_BOX / 2, scale * MIEN_BOX / 2 };
}

MienDisc
mien_dials_room(const MienMarkFrame *frame)
{
  const MienCrossfade *fade = &frame->dials->fade;
  MienMatrix to_box = dial_to_box(frame);
  double total = G_MINDOUBLE;
  double radius = 0;
  double y = 0;

  for (guint i = 0; i < mien_crossfade_count(fade, frame->moment.age); i++) {
    MienShare share = mien_crossfade_share(fade, i, frame->moment.age);

    if (share.item) {
      const MienDialArt *art = mien_dial_art(mien_dial_kind(share.item));

      radius += share.weight * art->room_radius;
      y += share.weight * art->room_y;
      total += share.weight;
    }
  }
  return (MienDisc){ mien_matrix_apply(&to_box, mien_point(0, y / total)),
                     to_box.xx * radius / total };
}

/* Where an effect is when there is no dial. */
static MienDisc
own_place(const MienMarkFrame *frame, const MienEffect *effect)
{
  double radius = mien_effect_radius(effect, &frame->optics);
  MienPlacement room = mien_effect_room(radius, frame->optics.smallness);

  return (MienDisc){ mien_point(MIEN_BOX / 2 + room.dx, MIEN_BOX / 2 + room.dy),
                     radius * room.scale };
}

static MienDisc
place_beside_dial(const MienMarkFrame *frame, const MienEffect *effect)
{
  double presence = mien_dials_presence(frame->dials, frame->moment.age);
  MienDisc own = own_place(frame, effect);
  double radius = fmin(own.radius, EFFECT_RADIUS * dial_to_box(frame).xx + frame->optics.smallness);
  MienPoint corner = mien_point(MIEN_BOX - EFFECT_MARGIN - radius, EFFECT_MARGIN + radius);

  return (MienDisc){ mien_point_lerp(own.centre, corner, presence),
                     mien_lerp(own.radius, radius, presence) };
}

MienMatrix
mien_dials_effect_matrix(const MienMarkFrame *frame, const MienEffect *effect)
{
  if (mien_effect_bead(effect))
    return MIEN_IDENTITY;

  MienDisc from = own_place(frame, effect);
  MienDisc to = place_beside_dial(frame, effect);
  double scale = to.radius / from.radius;

  return mien_matrix_move(mien_matrix_scale(MIEN_IDENTITY, scale, scale, from.centre),
                          to.centre.x - from.centre.x, to.centre.y - from.centre.y);
}

static void
cut_gaps_for_effects(const MienMarkFrame *frame, const MienMatrix *box_to_scene, MienScene *scene)
{
  for (guint i = 0; i < mien_crossfade_count(frame->effects, frame->moment.age); i++) {
    MienShare share = mien_crossfade_share(frame->effects, i, frame->moment.age);

    if (!share.item || mien_effect_bead(share.item))
      continue;

    MienDisc place = place_beside_dial(frame, share.item);
    double radius = (place.radius + EFFECT_GAP) * mien_smoothstep(0, 0.8, share.weight);
    MienMatrix to_scene = mien_mark_frame_mirror(frame, *box_to_scene);
    MienPath *path = mien_scene_scratch(scene);

    mien_path_add_ellipse(path, place.centre, radius, radius);
    mien_scene_erase(scene, mien_path_view(path), &to_scene,
                     mien_style_fill(mien_paint_flat(frame->values.inks.accent), 1));
  }
}

/* Centres a line on its baseline, and shrinks and shifts it as far as its ink needs to fit. */
static MienMatrix
fit_caption(MienBox ink)
{
  MienBox box = CAPTION_BOX;
  double em = fmin(CAPTION_EM, fmin((box.right - box.left) / (ink.right - ink.left),
                                    (box.bottom - box.top) / (ink.bottom - ink.top)));
  double baseline =
      mien_clamp(CAPTION_BASELINE, box.top - em * ink.top, box.bottom - em * ink.bottom);

  return (MienMatrix){ em, 0, 0, em, MIEN_BOX / 2 - em * mien_box_centre(ink).x, baseline };
}

static void
draw_caption(const MienTextMemo *text, MienStyle style, const MienMatrix *box_to_scene,
             MienScene *scene)
{
  MienBox ink = mien_lettering_bounds(text->lettering);

  if (ink.left > ink.right)
    return;

  MienMatrix matrix = mien_matrix_then(fit_caption(ink), *box_to_scene);
  mien_lettering_draw(text->lettering, scene, &matrix, style);
}

static double
pen_width(const MienMarkFrame *frame)
{
  const MienOptics *optics = &frame->optics;
  double width = PEN * frame->values.face.line_weight * (1 + SMALL_PEN_GROWTH * optics->smallness);

  return fmin(fmax(width, optics->pixel), WIDEST_PEN);
}

static void
draw_dial(const MienMarkFrame *frame, MienShare share, const MienMatrix *box_to_scene,
          MienScene *scene)
{
  MienReading reading = mien_dial_reading(share.item, frame->moment.age);
  MienDialPen pen = {
    .scene = scene,
    .to_scene = mien_matrix_then(dial_to_box(frame), *box_to_scene),
    .path = mien_scene_scratch(scene),
    .ink = mien_dial_ink(frame->values.inks.accent, &reading),
    .width = pen_width(frame),
    .is_coarse = frame->optics.pixel > COARSE_PIXEL,
  };
  /* It comes late and leaves early, while the body is out of its way. */
  guint group = mien_scene_begin_group(scene, mien_smoothstep(0.3, 1, share.weight));

  mien_dial_art(mien_dial_kind(share.item))->draw(&pen, &reading, &frame->moment);
  /* Two captions never show at once, as neither could be read. */
  if (has_caption(frame))
    draw_caption(mien_dial_caption(share.item, frame->fonts),
                 mien_style_fill(mien_paint_flat(pen.ink), mien_smoothstep(0.5, 0.9, share.weight)),
                 box_to_scene, scene);
  cut_gaps_for_effects(frame, box_to_scene, scene);
  mien_scene_end_group(scene, group);
}

void
mien_dials_paint(const MienMarkFrame *frame, const MienMatrix *box_to_scene, MienScene *scene)
{
  const MienCrossfade *fade = &frame->dials->fade;

  for (guint i = 0; i < mien_crossfade_count(fade, frame->moment.age); i++) {
    MienShare share = mien_crossfade_share(fade, i, frame->moment.age);

    if (share.item)
      draw_dial(frame, share, box_to_scene, scene);
  }
}

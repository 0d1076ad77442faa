#include "bodies/mark/mark.h"

#include <string.h>

#include "bodies/mark/figure.h"
#include "bodies/mark/hand.h"
#include "face/act.h"
#include "face/look.h"

/* Round the eyes of a face, in eye radii: room for brows, blush and the rims of glasses. */
#define FACE_MARGIN 0.45
/* The side in device pixels up to which half of a lip's lines would not show. */
#define FEW_PIXELS 48

/* The ways of drawing a frame. A change from one to another is a cross-fade. */

typedef struct {
  MienVariant variant;
  void (*paint)(const MienMarkFrame *frame, MienScene *scene);
  void (*write)(const MienMarkFrame *frame, GString *text);
} MienSeriesPainter;

static const MienSeriesPainter PAINTERS[] = {
  { MIEN_VARIANT_SOLID, mien_vector_paint, mien_kaomoji_write },
  { MIEN_VARIANT_CRISP, mien_pixel_paint, mien_pixel_write },
  { MIEN_VARIANT_DOT, mien_pixel_paint, mien_pixel_write },
  { MIEN_VARIANT_BLOCK, mien_pixel_paint, mien_pixel_write },
  { MIEN_VARIANT_PLAIN, mien_kaomoji_paint, mien_kaomoji_write },
  { MIEN_VARIANT_BUBBLE, mien_kaomoji_paint, mien_kaomoji_write },
};

/* The vector variants share one, since they blend by their inks. */
static const MienSeriesPainter *
series_painter(MienVariant variant)
{
  for (gsize i = 1; i < G_N_ELEMENTS(PAINTERS); i++) {
    if (PAINTERS[i].variant == variant)
      return &PAINTERS[i];
  }
  return &PAINTERS[0];
}

typedef struct {
  MienBody body;
  MienAct act;
  MienActFades fades;
  int grid;
  MienTextMemo *readout_memo;
  MienCrossfade shapes, series;
} Mark;

static MienIdleMotion
mark_direct(MienBody *body, const MienDirection *direction, double age, gboolean snap)
{
  Mark *mark = (Mark *)body;

  mark->act =
      mien_act_new(direction, mien_look_variant(direction->look),
                   mien_look_choice(direction->look, MIEN_TRAIT_BADGE) == MIEN_BADGE_ALWAYS);
  body->is_mirrored =
      direction->settings.right_to_left &&
      series_painter(mien_look_variant(direction->look))->variant == MIEN_VARIANT_SOLID;
  mark->grid = mien_look_get_grid(direction->look);

  mien_crossfade_choose(&mark->shapes, mien_look_shape(direction->look), age, snap);
  mien_act_fades_choose(&mark->fades, &mark->act, direction->look, age, snap);
  mien_crossfade_choose(&mark->series, series_painter(mien_look_variant(direction->look)), age,
                        snap);
  return mark->act.state->idle_motion;
}

static void
mark_pose(const MienBody *body, const MienMoment *moment, double *values)
{
  const Mark *mark = (const Mark *)body;
  MienLookValues named;

  mien_act_pose(&mark->act, moment, &named);
  memcpy(values, &named, sizeof named);
}

static double
mark_next_change(const MienBody *body, const MienMoment *moment)
{
  const Mark *mark = (const Mark *)body;

  if (mien_crossfade_count(&mark->shapes, moment->age) > 1 ||
      mien_act_fades_are_moving(&mark->fades, moment->age) ||
      mien_crossfade_count(&mark->series, moment->age) > 1)
    return 0;
  return mien_act_next_change(&mark->act, moment);
}

/* A mark is all head, so what is asked of its body becomes a part of its pose. */
static void
name_values(const double *parameters, MienLookValues *values)
{
  memcpy(values, parameters, sizeof *values);
  values->face.turn += 0.5 * values->body_angles[0];
  values->shift += 0.3 * values->body_angles[0];
  values->squash -= 0.006 * values->body_angles[1];
  values->face.roll += 0.3 * values->body_angles[2];
  values->lean += 0.5 * values->body_angles[2];
}

/* Field by field, since an initializer would clear the values and then copy them twice. */
static void
frame_init(MienMarkFrame *frame, const Mark *mark, const MienMoment *moment, const double *values,
           MienView view)
{
  name_values(values, &frame->values);
  frame->moment = *moment;
  frame->state = mark->act.state;
  frame->family = mark->act.family;
  frame->shapes = &mark->shapes;
  frame->fades = &mark->fades;
  frame->overlay = mark->body.overlay;
  frame->variant = MIEN_VARIANT_SOLID;
  frame->is_mirrored = mark->body.is_mirrored;
  frame->grid = mark->grid;
  frame->readout_memo = mark->readout_memo;
  frame->view = view;
  frame->optics = mien_optics_new(view.size);
  frame->optics.has_few_pixels = view.size * view.scale <= FEW_PIXELS;
}

static void
mark_draw(const MienBody *body, const MienMoment *moment, const double *values, MienView view,
          MienScene *scene)
{
  const Mark *mark = (const Mark *)body;
  MienMarkFrame frame;

  frame_init(&frame, mark, moment, values, view);
  for (guint i = 0; i < mien_crossfade_count(&mark->series, moment->age); i++) {
    MienShare share = mien_crossfade_share(&mark->series, i, moment->age);
    const MienSeriesPainter *painter = share.item;
    guint group = mien_scene_begin_group(scene, share.weight * frame.values.inks.opacity);

    frame.variant = painter->variant;
    painter->paint(&frame, scene);
    mien_scene_end_group(scene, group);
  }
}

static MienBox
mark_find_face(const MienBody *body, const MienMoment *moment, const double *values, MienView view)
{
  const Mark *mark = (const Mark *)body;
  const MienSeriesPainter *painter = mien_crossfade_heaviest(&mark->series, moment->age).item;
  MienSeries series = mien_variant_series(painter->variant);

  /* A kaomoji is all face, and would read as one word with a neighbor that came any closer. */
  if (series == MIEN_SERIES_KAOMOJI)
    return (MienBox){ 0, 0, view.size, view.size };

  /* A pixel mark is laid out as a vector one that has a pixel for each cell. */
  MienView layout_view = series == MIEN_SERIES_PIXEL ? (MienView){ mark->grid, 1, 0 } : view;
  MienMarkFrame frame;
  frame_init(&frame, mark, moment, values, layout_view);

  const MienLayout *layout = &frame.values.face.layout;
  double reach = layout->eye_x + layout->eye_width + FACE_MARGIN;
  double top = layout->eye_y - layout->eye_height - FACE_MARGIN;
  double bottom = layout->mouth_y + 2 * FACE_MARGIN;
  MienMatrix to_view = mien_box_mirror(
      frame.is_mirrored, (MienMatrix){ .xx = view.size / MIEN_BOX, .yy = view.size / MIEN_BOX });
  MienBox box = MIEN_BOX_EMPTY;
  MienFigure figure;

  mien_figure_init(&figure, &frame);
  /* The plate is a dome, so the middle of an edge can stand out past its corners. */
  for (int i = 0; i < 9; i++) {
    int column = i % 3;
    int row = i / 3;
    MienPoint point = mien_plate_project(&figure.features.plate, reach * (column - 1),
                                         mien_lerp(top, bottom, row / 2.0));

    mien_box_add(&box, mien_matrix_apply(&to_view, mien_matrix_apply(&figure.to_box, point)), 0);
  }
  /* The glove is how an agent asks for its user, so it must stay in view as a face does. */
  for (const MienHand *hand = figure.hands; hand < figure.hands + 2; hand++) {
    MienMatrix matrix =
        mien_matrix_then(mien_matrix_then(hand->frame, figure.stage_to_box), to_view);

    if (hand->glove * hand->size > 0.5)
      mien_box_add(&box, mien_matrix_apply(&matrix, mien_point(0, 0)),
                   MIEN_HAND_RADIUS * hand->size * mien_matrix_magnification(&matrix));
  }
  return box;
}

static void
mark_write(const MienBody *body, const MienMoment *moment, const double *values, GString *text)
{
  const Mark *mark = (const Mark *)body;
  MienMarkFrame frame;
  const MienSeriesPainter *painter = mien_crossfade_heaviest(&mark->series, moment->age).item;

  frame_init(&frame, mark, moment, values, (MienView){ mark->grid, 1, 0 });
  painter->write(&frame, text);
}

static void
mark_free(MienBody *body)
{
  Mark *mark = (Mark *)body;

  mien_crossfade_clear(&mark->shapes);
  mien_act_fades_clear(&mark->fades);
  mien_crossfade_clear(&mark->series);
  mien_text_memo_clear(mark->readout_memo);
  g_free(mark->readout_memo);
  g_free(mark);
}

MienBody *
mien_mark_new(void)
{
  static const MienBodyClass klass = {
    .direct = mark_direct,
    .pose = mark_pose,
    .next_change = mark_next_change,
    .draw = mark_draw,
    .find_face = mark_find_face,
    .free = mark_free,
    .overlay_place = MIEN_OVERLAY_OWN,
    .can_act = TRUE,
    .write = mark_write,
  };
  static gpointer standards;
  Mark *mark = g_new0(Mark, 1);

  mark->body = (MienBody){ &klass, mien_look_parameters, MIEN_LOOK_PARAMETER_COUNT,
                           .has_own_states = TRUE, .standards = &standards };
  mien_crossfade_init(&mark->shapes, (GBoxedCopyFunc)mien_shape_ref,
                      (GDestroyNotify)mien_shape_unref);
  mark->readout_memo = g_new0(MienTextMemo, 1);
  mien_act_fades_init(&mark->fades);
  mien_crossfade_init(&mark->series, NULL, NULL);
  return &mark->body;
}

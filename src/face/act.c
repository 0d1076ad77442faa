#include "face/act.h"

#include "base/hash.h"
#include "face/look.h"

#define RESTING_BLUSH 0.65
/* What is left of an eye style's resting lids while the face acts, or they would speak for it. */
#define ACTING_LID 0.3
/* The share of an emotion's stance that is added to that of a state other than idle. */
#define SHARED_STANCE 0.45

/* A hop's times in seconds, and its squash for each unit of its height. */
#define CROUCH 0.16
#define FLIGHT 0.36
#define SQUASH_A_UNIT 0.0165
#define PULSE_RAMP 0.26
#define HAT_DELAY 0.06
/* Bursts start within this share of their interval. */
#define BURST_JITTER 0.25
/* With that, one comes every 14 to 23 seconds. */
#define FIDGET_EVERY 18.5

#define STREAM_BURSTS 200
#define STREAM_FIDGETS 201
#define STREAM_MOVES 300

#define EVERY_REGION (MIEN_REGION_FACE | MIEN_REGION_STANCE | MIEN_REGION_HANDS)

static MienPoseConditions
conditions_of(const MienLook *look, const MienLayout *layout)
{
  return (
      MienPoseConditions){ (layout->pupil > 0 ? 0 : MIEN_WHEN_SOBER) |
                               (mien_look_acting(look) == MIEN_ACTING_QUIET ? MIEN_WHEN_QUIET : 0),
                           mien_look_family(look) };
}

static MienLookValues
values_of_look(const MienDirection *direction, MienVariant variant)
{
  const MienLook *look = direction->look;
  const MienFamily *family = mien_look_family(look);
  MienLookValues values = mien_look_values_new();

  values.inks = mien_inks_new_for_variant(look, variant, direction->settings.theme,
                                          direction->settings.high_contrast);
  values.face.presence = family->presence;
  values.face.has = family->has;
  values.face.line_weight = mien_look_get_line_weight(look);
  values.face.layout = mien_layout_new(family, mien_look_eye_style(look));
  values.face.cheek = RESTING_BLUSH;
  return values;
}

/* What the host asks for beats the pose, and the look fills in what both leave. */
static void
finish_face(MienLookValues *values, const MienPose *pose, const MienDirection *direction,
            MienPoseConditions conditions)
{
  const MienEyeStyle *style = mien_look_eye_style(direction->look);
  gboolean is_at_rest = !(pose->regions & MIEN_REGION_FACE) && !direction->settings.eyes;
  MienFaceValues *face = &values->face;

  if (direction->settings.eyes) {
    MienLookValues named = mien_look_values_new();

    mien_pose_apply(mien_table_find(&mien_eyes_table, direction->settings.eyes, NULL), conditions,
                    EVERY_REGION, 1, &named);
    memcpy(face->eyes, named.face.eyes, sizeof face->eyes);
    face->gaze_x = named.face.gaze_x;
    face->gaze_y = named.face.gaze_y;
  }
  if (direction->settings.has_mouth)
    face->lips = (MienLips){ .mouth = direction->settings.mouth };
  else if (!pose->has_mouth)
    face->lips = *mien_look_rest_mouth(direction->look);

  /* Without pupils, a lid is how a face says that it works. */
  double share = (conditions.when & MIEN_WHEN_SOBER) ? 0 : is_at_rest ? 1 : ACTING_LID;
  for (MienEye *eye = face->eyes; eye < face->eyes + 2; eye++) {
    if (eye->size > 1.05 || eye->lid > 0)
      continue;
    eye->lid = share * style->lid;
    eye->slope += share * style->slope;
    eye->heavy = style->slope == 0;
  }
}

/* Moves the features to where those of a drawing were. */
static void
fit_face(MienFaceValues *face, const MienFaceFit *fit)
{
  MienLayout *layout = &face->layout;

  if (fit->eye_x <= 0)
    return;
  layout->mouth_y = fit->mouth_y > 0 ? fit->mouth_y : layout->mouth_y + fit->eye_y - layout->eye_y;
  layout->eye_x = mien_max(fit->eye_x, 1.15 * layout->eye_width);
  layout->eye_y = fit->eye_y;
  face->eyes[MIEN_LEFT].dy += fit->eye_rise;
  face->eyes[MIEN_RIGHT].dy -= fit->eye_rise;
  layout->mouth_unit *= 1 + fit->mouth_growth;
  face->lips.dx += fit->mouth_x / layout->mouth_unit;
  face->has.nose *= !fit->has_nose;
  face->has.mouth *= !fit->hides_mouth;
}

/* A hand that is away waits at the body's side, or it would cross the face on its way there. */
static void
rest_unused_hands(MienLookValues *values)
{
  for (int side = MIEN_LEFT; side <= MIEN_RIGHT; side++) {
    if (values->hand_poses[side].size <= 0)
      values->hand_poses[side] = mien_look_values_new().hand_poses[side];
  }
}

/* How much nearer to a badge, and to the top, the stance and the moves can bring the body. */
static void
measure_room(MienAct *act)
{
  MienLookValues *rest = &act->rest;
  MienLookValues reach = { 0 };

  for (const MienActMoves *part = act->moves; part < act->moves + 2; part++) {
    for (guint i = 0; part->moves && i < part->moves->len; i++) {
      const MienMove *move = &g_array_index(part->moves, MienMove, i);

      *mien_look_value(&reach, move->parameter) += part->weight * fabs(move->amount);
    }
  }
  rest->hop_room = mien_max(rest->lift, 0) + reach.lift;
  rest->headroom = 0.55 * rest->hop_room + 0.4 * (mien_max(rest->shift, 0) + reach.shift) +
                   0.28 * (mien_max(rest->face.roll, -rest->face.roll / 3) + reach.face.roll) +
                   0.5 * (mien_max(rest->lean, 0) + reach.lean) + 15 * reach.squash -
                   (rest->squash > 0 ? 70 : 15) * rest->squash;
}

static gboolean
art_moves(const MienArt *art)
{
  return art && art->period > 0;
}

MienAct
mien_act_new(const MienDirection *direction, MienVariant variant, gboolean has_badge)
{
  const MienState *state = direction->state;
  const MienPose *emotion =
      direction->emotion ? mien_table_find(&mien_emotions_table, direction->emotion, NULL) : NULL;
  MienAct act = { state, mien_look_family(direction->look),
                  .rest = values_of_look(direction, variant),
                  .drifts = direction->settings.breathing };
  MienPoseConditions conditions = conditions_of(direction->look, &act.rest.face.layout);
  guint shown =
      (conditions.when & MIEN_WHEN_QUIET) ? MIEN_REGION_FACE | MIEN_REGION_STANCE : EVERY_REGION;
  gboolean is_busy = (state->pose.regions & MIEN_REGION_HANDS) || state->pose.prop;
  guint taken = !emotion ? 0 : is_busy ? MIEN_REGION_FACE : MIEN_REGION_FACE | MIEN_REGION_HANDS;

  act.moves[0] = (MienActMoves){ state->pose.moves, shown & ~taken, 1 };
  mien_pose_apply(&state->pose, conditions, act.moves[0].regions, 1, &act.rest);
  if (emotion) {
    act.moves[1] = (MienActMoves){ emotion->moves, shown & (taken | MIEN_REGION_STANCE),
                                   (state->pose.regions & MIEN_REGION_STANCE) ? SHARED_STANCE : 1 };
    mien_pose_apply(emotion, conditions, act.moves[1].regions, act.moves[1].weight, &act.rest);
  }

  const MienPose *face = emotion ? emotion : &state->pose;
  finish_face(&act.rest, face, direction, conditions);
  fit_face(&act.rest.face, &mien_look_shape(direction->look)->fit);
  if (shown & MIEN_REGION_HANDS)
    act.prop = is_busy ? state->pose.prop : face->prop;
  if (has_badge && act.prop && act.prop == state->pose.prop && act.prop->repeats_badge)
    act.prop = NULL;
  act.sign = act.prop && act.prop->is_loud && !emotion ? NULL : face->sign;
  /* Those moves were made for the pose's own eyes and mouth. */
  for (int i = 0; i < 2 && (direction->settings.eyes || direction->settings.has_mouth); i++)
    act.moves[i].regions &= ~(guint)MIEN_REGION_FACE;
  act.wears_moving_art =
      art_moves(mien_look_accessory(direction->look)) || art_moves(mien_look_coat(direction->look));
  rest_unused_hands(&act.rest);
  measure_room(&act);
  return act;
}

/* The last burst to have started. The first is at age 0, so that it is a state's entrance. */
static MienTick
find_burst(const MienMoment *moment, double every, double age)
{
  if (every <= 0)
    return (MienTick){ 0, age, HUGE_VAL };

  guint32 seed = mien_hash_split(moment->state_seed, STREAM_BURSTS);
  gint64 index = (gint64)(mien_max(age, 0) / every);
  double starts[3];

  for (int i = 0; i < 3; i++) {
    gint64 slot = index + i - 1;

    starts[i] = slot > 0 ? every * ((double)slot + BURST_JITTER * mien_hash_unit(seed, slot)) : 0;
  }
  if (index > 0 && age < starts[1])
    return (MienTick){ index - 1, age - starts[0], starts[1] - age };
  return (MienTick){ index, age - starts[1], starts[2] - age };
}

/* A smooth bump from 0 up to 1 and back, between two times. */
static double
bump(double from, double to, double time)
{
  if (time <= from || time >= to)
    return 0;

  double sine = sin(G_PI * (time - from) / (to - from));
  return sine * sine;
}

static void
add_hop(double height, double time, MienLookValues *values)
{
  double flight = mien_clamp((time - CROUCH) / FLIGHT, 0, 1);
  double landed = CROUCH + FLIGHT;
  /* The landing rings out at about 3 Hz. */
  double squash =
      0.95 * bump(0, CROUCH + 0.06, time) - 0.8 * bump(CROUCH - 0.03, landed - 0.04, time) +
      bump(landed - 0.06, landed + 0.2, time) - 0.35 * bump(landed + 0.12, landed + 0.36, time) +
      0.12 * bump(landed + 0.3, landed + 0.54, time);

  if (flight > 0 && flight < 1)
    values->lift += height * pow(4 * flight * (1 - flight), 1.3);
  values->squash += height * SQUASH_A_UNIT * squash;
}

/* From -1 to 1, at a time since the burst began. */
static double
burst_at(const MienMove *move, double time)
{
  double length = move->times * move->period;
  double ramp = mien_min(move->period / 2, PULSE_RAMP);

  if (time <= 0 || time >= length)
    return 0;
  if (move->wave == MIEN_WAVE_PULSE) {
    double within = fmod(time, move->period);

    return mien_smoothstep(0, ramp, mien_min(within, move->period - within));
  }

  double envelope = move->wave == MIEN_WAVE_SHAKE
                        ? mien_smoothstep(0, 0.06, time) * pow(1 - time / length, 2)
                        : mien_smoothstep(0, move->period / 3, mien_min(time, length - time));
  return envelope * sin(MIEN_TAU * time / move->period);
}

static void
add_burst(const MienMove *move, double amount, double since, MienLookValues *values)
{
  if (move->wave == MIEN_WAVE_HOP)
    add_hop(amount, since - move->after, values);
  else
    *mien_look_value(values, move->parameter) += amount * burst_at(move, since - move->after);
}

static gboolean
is_playing(const MienAct *act, const MienActMoves *part, const MienMove *move)
{
  return (move->region & part->regions) && (act->drifts || move->wave != MIEN_WAVE_DRIFT);
}

/* Which of an act's moves are sampled, and at what age. */
typedef struct {
  double age;
  gboolean is_for_hat; /* which trails only the lift and the roll */
} Sample;

static gboolean
is_sampled(Sample sample, const MienMove *move)
{
  return !sample.is_for_hat || move->wave == MIEN_WAVE_HOP ||
         move->parameter == MIEN_LOOK_INDEX(lift) || move->parameter == MIEN_LOOK_INDEX(face.roll);
}

/* Every wave is 0 at age 0, so a still shows the plain pose. */
static void
add_moves(const MienAct *act, const MienActMoves *part, const MienMoment *moment, Sample sample,
          MienLookValues *values)
{
  if (!part->moves)
    return;

  /* One tempo for all, so that moves of one period keep in step. */
  double tempo = 0.92 + 0.16 * mien_hash_unit(mien_hash_split(moment->state_seed, STREAM_MOVES), 0);

  for (guint i = 0; i < part->moves->len; i++) {
    const MienMove *move = &g_array_index(part->moves, MienMove, i);

    if (!is_playing(act, part, move) || !is_sampled(sample, move))
      continue;

    double amount = move->amount * (move->region == MIEN_REGION_STANCE ? part->weight : 1);
    double phase = MIEN_TAU * tempo * sample.age / move->period;
    if (move->wave == MIEN_WAVE_DRIFT)
      *mien_look_value(values, move->parameter) +=
          amount * (0.6 * sin(phase) - 0.4 * sin(phase * 0.382));
    else if (move->wave == MIEN_WAVE_SWAY)
      *mien_look_value(values, move->parameter) += amount * sin(phase);
    else
      add_burst(move, amount, find_burst(moment, move->every, sample.age).since, values);
  }
}

/* Fidgets stop with the breath, and an emotion has moves of its own. */
static void
add_fidget(const MienAct *act, const MienMoment *moment, Sample sample, MienLookValues *values)
{
  const GPtrArray *fidgets = act->state->fidgets;

  if (!act->drifts || act->moves[1].moves || fidgets->len == 0)
    return;

  MienTick tick = find_burst(moment, FIDGET_EVERY, sample.age);
  if (tick.index == 0)
    return;

  double draw = mien_hash_unit(mien_hash_split(moment->state_seed, STREAM_FIDGETS), tick.index);
  const GArray *moves = fidgets->pdata[(guint)(draw * fidgets->len)];
  for (guint i = 0; i < moves->len; i++) {
    const MienMove *move = &g_array_index(moves, MienMove, i);

    if ((move->region & act->moves[0].regions) && is_sampled(sample, move))
      add_burst(move, move->amount, tick.since, values);
  }
}

static void
add_all_moves(const MienAct *act, const MienMoment *moment, Sample sample, MienLookValues *values)
{
  add_moves(act, &act->moves[0], moment, sample, values);
  add_moves(act, &act->moves[1], moment, sample, values);
  add_fidget(act, moment, sample, values);
}

void
mien_act_pose(const MienAct *act, const MienMoment *moment, MienLookValues *values)
{
  double age = moment->is_resting ? 0 : moment->state_age;
  /* The delay grows from nothing, so that a hat starts at rest. */
  double delay = HAT_DELAY * mien_smoothstep(0, 3 * HAT_DELAY, age);
  MienLookValues earlier = *values = act->rest;

  add_all_moves(act, moment, (Sample){ age, FALSE }, values);
  add_all_moves(act, moment, (Sample){ age - delay, TRUE }, &earlier);
  values->hat_lift = earlier.lift - values->lift;
  values->hat_roll = earlier.face.roll - values->face.roll;
}

double
mien_act_next_change(const MienAct *act, const MienMoment *moment)
{
  double wait = act->drifts && act->state->fidgets->len > 0 ? 0 : HUGE_VAL;

  if (moment->is_resting)
    return HUGE_VAL;
  if (art_moves(act->prop) || art_moves(act->sign) || act->wears_moving_art)
    return 0;
  for (const MienActMoves *part = act->moves; part < act->moves + 2; part++) {
    for (guint i = 0; part->moves && i < part->moves->len; i++) {
      const MienMove *move = &g_array_index(part->moves, MienMove, i);
      MienTick tick = find_burst(moment, move->every, moment->state_age);

      if (!is_playing(act, part, move))
        continue;
      if (move->wave <= MIEN_WAVE_SWAY || tick.since < mien_move_length(move) + HAT_DELAY)
        return 0;
      wait = mien_min(wait, tick.until);
    }
  }
  return wait;
}

#define EACH_FADE(fades)                                                                           \
  {                                                                                                \
    &(fades)->noses, &(fades)->signs, &(fades)->props, &(fades)->accessories, &(fades)->coats,     \
        NULL                                                                                       \
  }

void
mien_act_fades_init(MienActFades *fades)
{
  for (MienCrossfade **fade = (MienCrossfade *[])EACH_FADE(fades); *fade; fade++)
    mien_crossfade_init_for_entries(*fade);
}

void
mien_act_fades_clear(MienActFades *fades)
{
  for (MienCrossfade **fade = (MienCrossfade *[])EACH_FADE(fades); *fade; fade++)
    mien_crossfade_clear(*fade);
}

void
mien_act_fades_choose(MienActFades *fades, const MienAct *act, const MienLook *look, double age,
                      gboolean snap)
{
  mien_crossfade_choose(&fades->noses, mien_look_nose(look), age, snap);
  mien_crossfade_choose(&fades->signs, act->sign, age, snap);
  mien_crossfade_choose(&fades->props, act->prop, age, snap);
  mien_crossfade_choose(&fades->accessories, mien_look_accessory(look), age, snap);
  mien_crossfade_choose(&fades->coats, mien_look_coat(look), age, snap);
}

gboolean
mien_act_fades_are_moving(const MienActFades *fades, double age)
{
  for (const MienCrossfade **fade = (const MienCrossfade *[])EACH_FADE(fades); *fade; fade++) {
    if (mien_crossfade_count(*fade, age) > 1)
      return TRUE;
  }
  return FALSE;
}

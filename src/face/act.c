#include "face/act.h"

#include "base/hash.h"
#include "face/look.h"
#include "motion/life.h"

#define EYES_CHANGE_SECONDS 0.2
/* Hops and shakes fit in this. A tick can be a third of its period, so theirs are longer. */
#define BURST_SECONDS 0.8
/* A hop's squash for each unit of its height. */
#define SQUASH_A_UNIT 0.016

#define STREAM_EYES 200
#define STREAM_MOVES 300

MienAct
mien_act_new(const MienDirection *direction)
{
  const MienState *state = mien_table_find(&mien_states_table, direction->state, NULL);
  MienFaceStyle style = mien_look_face(direction->look);
  gboolean is_cute = style == MIEN_FACE_CUTE;
  const MienMask *mask = is_cute ? &state->cute : &state->plain;
  MienAct act = {
    .state = state,
    .eyes_count = mask->eyes_count,
    .drifts = direction->settings.breathing,
    .rest = {
      .eye_open = { 1, 1 },
      .cheek = state->blush,
      .cute_blend = is_cute,
      .line_blend = style == MIEN_FACE_LINE,
      .line_weight = mien_look_get_line_weight(direction->look),
      .lips = direction->settings.has_mouth ? (MienLips){ .mouth = direction->settings.mouth } : *mask->lips,
    },
  };

  for (guint i = 0; i < mask->eyes_count; i++)
    act.eyes[i] = mask->eyes[i];
  if (direction->settings.eyes) {
    const MienEyes *eyes = mien_table_find(&mien_eyes_table, direction->settings.eyes, NULL);

    act.eyes[0] = is_cute ? eyes->cute : eyes;
    act.eyes_count = 1;
  }
  return act;
}

static MienTick
eyes_tick(const MienAct *act, const MienMoment *moment)
{
  return mien_tick_at(mien_hash_split(moment->state_seed, STREAM_EYES), act->state->eyes_pace,
                      moment->state_age);
}

static const MienEyes *
eyes_on_turn(const MienAct *act, gint64 turn)
{
  return act->eyes[MAX(turn, 0) % act->eyes_count];
}

/* A smooth bump from 0 up to 1 and back, between two times. */
static double
bump(double from, double to, double time)
{
  double sine = sin(G_PI * mien_clamp((time - from) / (to - from), 0, 1));

  return sine * sine;
}

static void
add_hop(const MienMove *move, double time, double *joints)
{
  double flight = mien_clamp((time - 0.14) / 0.36, 0, 1);
  double squash = 0.7 * bump(0, 0.2, time) - 0.6 * bump(0.12, 0.44, time) + bump(0.42, 0.66, time) -
                  0.25 * bump(0.6, BURST_SECONDS, time);

  joints[move->joint] += move->amount * pow(4 * flight * (1 - flight), 1.3);
  joints[MIEN_JOINT_SQUASH] += move->amount * SQUASH_A_UNIT * squash;
}

static double
shake(double time)
{
  double left = 1 - fmin(time / BURST_SECONDS, 1);

  return sin(MIEN_TAU * time / 0.2) * mien_smoothstep(0, 0.06, time) * left * left;
}

static double
burst_time(const MienMove *move, guint32 seed, double age)
{
  return mien_tick_at(seed, fmax(move->period, 3 * BURST_SECONDS), age).since;
}

/* Every wave is 0 at age 0, so a still shows the state's plain pose. */
static void
add_move(const MienAct *act, const MienMove *move, guint32 seed, double age, double *joints)
{
  double phase = MIEN_TAU * age / (move->period * (0.92 + 0.16 * mien_hash_unit(seed, 0)));

  switch (move->wave) {
  case MIEN_WAVE_DRIFT:
    if (act->drifts)
      joints[move->joint] += move->amount * (0.6 * sin(phase) - 0.4 * sin(phase * 0.382));
    break;
  case MIEN_WAVE_SWAY:
    joints[move->joint] += move->amount * sin(phase);
    break;
  case MIEN_WAVE_HOP:
    add_hop(move, burst_time(move, seed, age), joints);
    break;
  case MIEN_WAVE_SHAKE:
    joints[move->joint] += move->amount * shake(burst_time(move, seed, age));
    break;
  }
}

void
mien_act_pose(const MienAct *act, const MienMoment *moment, MienFaceValues *face, double *joints)
{
  const MienState *state = act->state;
  MienTick tick = eyes_tick(act, moment);
  double arrived = mien_smoothstep(0, EYES_CHANGE_SECONDS, tick.since);

  for (MienJoint joint = 0; joint < MIEN_JOINT_COUNT; joint++)
    joints[joint] = state->pose[joint];
  for (guint i = 0; i < state->move_count; i++)
    add_move(act, &state->moves[i], mien_hash_split(moment->state_seed, STREAM_MOVES + i),
             moment->state_age, joints);

  *face = act->rest;
  face->turn = joints[MIEN_JOINT_TURN];
  face->tilt = joints[MIEN_JOINT_TILT];
  face->roll = joints[MIEN_JOINT_ROLL];
  face->gaze_x = joints[MIEN_JOINT_GAZE_X];
  face->gaze_y = joints[MIEN_JOINT_GAZE_Y];
  for (int side = MIEN_LEFT; side <= MIEN_RIGHT; side++)
    face->eyes[side] = mien_eye_blend(&eyes_on_turn(act, tick.index - 1)->sides[side],
                                      &eyes_on_turn(act, tick.index)->sides[side], arrived);
}

double
mien_act_next_change(const MienAct *act, const MienMoment *moment)
{
  for (guint i = 0; i < act->state->move_count; i++) {
    if (act->drifts || act->state->moves[i].wave != MIEN_WAVE_DRIFT)
      return 0;
  }
  if (act->eyes_count == 1)
    return HUGE_VAL;

  MienTick tick = eyes_tick(act, moment);
  gboolean changes = eyes_on_turn(act, tick.index - 1) != eyes_on_turn(act, tick.index);
  return changes && tick.since < EYES_CHANGE_SECONDS ? 0 : tick.until;
}

#include "bodies/live2d/reach.h"

#include "bodies/live2d/still-pose.h"
#include "bodies/live2d/visibility.h"
#include "motion/parameter.h"

/* These are distances that the face travels, in sides of the close-up. */
#define FARTHEST_ALONE 0.2     /* by one parameter, over its whole range */
#define FARTHEST_TOGETHER 0.27 /* by all, the model's own motion included */
#define LEAST_ROOM 0.05        /* by what Mien adds, wherever that motion has taken it */
#define NEGLIGIBLE_TRAVEL 0.02

/* The share of the room that is used in full. Beyond it, a move eases to a stop. */
#define KNEE 0.7
#define BISECTIONS 6
/* Bounds the work for a manifest that has every parameter blink. */
#define MOST_MEASURED 64

const char *const MIEN_DRIVEN_IDS[] = {
  MIEN_ID_ANGLE_X,    MIEN_ID_ANGLE_Y,      MIEN_ID_ANGLE_Z,
  "ParamBodyAngleX",  "ParamBodyAngleY",    "ParamBodyAngleZ",
  MIEN_ID_BREATH,     MIEN_ID_EYE_BALL_X,   MIEN_ID_EYE_BALL_Y,
  "ParamEyeBallForm", MIEN_ID_EYE_L_OPEN,   MIEN_ID_EYE_R_OPEN,
  "ParamEyeLSmile",   "ParamEyeRSmile",     "ParamBrowLY",
  "ParamBrowRY",      "ParamBrowLAngle",    "ParamBrowRAngle",
  "ParamBrowLForm",   "ParamBrowRForm",     "ParamCheek",
  "ParamMouthForm",   "ParamArmL",          "ParamArmR",
  "ParamHandL",       "ParamHandR",         "ParamMouthUp",
  "ParamMouthDown",   "ParamTear",          "ParamTearL",
  "ParamTearR",       MIEN_ID_MOUTH_OPEN_Y, NULL,
};

/* The farthest that a parameter can go one way with the model whole, and where the face is then. */
typedef struct {
  double value;
  MienPoint shift;
} End;

typedef struct {
  guint parameter;
  double rest;
  End low, high;
  double gain;
  gboolean carries_face;
} Reach;

typedef struct {
  const MienStillPose *rest;
  MienStillPose *moved;
  MienPendulums *pendulums; /* or NULL */
} Probe;

/* Many rigs move the body from the head's angles, through their physics. */
static MienMeshFrame
evaluate(const Probe *probe, int parameter, double value)
{
  double *values = probe->moved->values;

  for (guint i = 0; i < probe->rest->model->rig->parameter_count; i++)
    values[i] = (int)i == parameter ? value : probe->rest->values[i];
  if (probe->pendulums) {
    mien_pendulums_rest(probe->pendulums, values);
    mien_pendulums_apply(probe->pendulums, 1, values);
  }
  return mien_still_pose_evaluate(probe->moved);
}

/* Moves the end to a value, if the model is whole there. */
static gboolean
try_end(const Probe *probe, guint parameter, double value, End *end)
{
  const MienFaceTracker *tracker = probe->rest->model->face_tracker;
  MienMeshFrame frame = evaluate(probe, (int)parameter, value);
  MienFacePlace place = mien_face_tracker_locate(tracker, &frame);

  if (!place.shows || mien_face_tracker_finds_hole(tracker, &frame))
    return FALSE;
  *end = (End){ value, place.shift };
  return TRUE;
}

static End
find_end(const Probe *probe, guint parameter, double limit)
{
  End end = { probe->rest->values[parameter], { 0, 0 } };

  if (limit == end.value || try_end(probe, parameter, limit, &end))
    return end;
  for (int i = 0; i < BISECTIONS; i++) {
    double middle = (end.value + limit) / 2;

    if (!try_end(probe, parameter, middle, &end))
      limit = middle;
  }
  return end;
}

static Reach
measure(const Probe *probe, guint index, const MienParameter *parameter)
{
  /* Eyes are meant to vanish as they shut. */
  End low = parameter->blinks ? (End){ parameter->min, { 0, 0 } }
                              : find_end(probe, index, parameter->min);
  End high = find_end(probe, index, parameter->widest > 0 ? parameter->widest : parameter->max);
  double travel =
      fmax(mien_length(low.shift.x, low.shift.y), mien_length(high.shift.x, high.shift.y));

  return (Reach){ .parameter = index,
                  .rest = probe->rest->values[index],
                  .low = low,
                  .high = high,
                  .gain = FARTHEST_ALONE / fmax(travel, FARTHEST_ALONE),
                  .carries_face = travel > NEGLIGIBLE_TRAVEL };
}

static gboolean *
find_driven(const MienParameter *parameters, guint count)
{
  gboolean *is_driven = g_new(gboolean, count);

  for (guint i = 0; i < count; i++)
    is_driven[i] = parameters[i].blinks || parameters[i].talks;
  for (const char *const *id = MIEN_DRIVEN_IDS; *id; id++) {
    int index = mien_parameter_match(parameters, count, *id);

    if (index >= 0)
      is_driven[index] = TRUE;
  }
  return is_driven;
}

static void
measure_driven(const Probe *probe, GArray *reaches)
{
  guint count = probe->rest->model->rig->parameter_count;
  g_autofree MienParameter *parameters = g_new(MienParameter, count);

  mien_model_list_parameters(probe->rest->model, parameters);

  g_autofree gboolean *is_driven = find_driven(parameters, count);
  for (guint i = 0; i < count && reaches->len < MOST_MEASURED; i++) {
    if (is_driven[i] && !parameters[i].wraps)
      g_array_append_vals(reaches, (Reach[]){ measure(probe, i, &parameters[i]) }, 1);
  }
}

void
mien_model_measure_reach(MienModel *model, const MienClip *idle)
{
  g_autoptr(MienStillPose) rest = mien_still_pose_new(model, idle);
  g_autoptr(MienStillPose) moved = mien_still_pose_copy(rest);
  g_autoptr(MienPendulums) pendulums = model->physics ? mien_pendulums_new(model->physics) : NULL;
  Probe probe = { rest, moved, pendulums };
  MienMeshFrame frame = evaluate(&probe, -1, 0);

  model->face_tracker = mien_face_tracker_new(model, &frame);
  model->reach = g_array_new(FALSE, FALSE, sizeof(Reach));
  measure_driven(&probe, model->reach);
}

/* Takes the face to move in a line from its rest to each end, and the parameters to add up. */
static MienPoint
estimate_shift(const GArray *reaches, const double *values)
{
  double x = 0;
  double y = 0;

  for (guint i = 0; i < reaches->len; i++) {
    const Reach *reach = &g_array_index(reaches, Reach, i);
    double offset = values[reach->parameter] - reach->rest;
    const End *end = offset < 0 ? &reach->low : &reach->high;
    double share = end->value == reach->rest ? 0 : fmin(offset / (end->value - reach->rest), 1);

    x += share * end->shift.x;
    y += share * end->shift.y;
  }
  return mien_point(x, y);
}

/* The share of a distance that fits in the room. */
static double
fit(double distance, double room)
{
  double knee = KNEE * room;

  if (!(distance > knee))
    return 1;
  return (knee + (room - knee) * tanh((distance - knee) / (room - knee))) / distance;
}

/* Leaves a value as it is for a share of 1, with no rounding. */
static void
keep_share(double authored, double share, double *value)
{
  *value -= (1 - share) * (*value - authored);
}

void
mien_model_limit(const MienModel *model, const double *authored, double *values)
{
  const GArray *reaches = model->reach;

  for (guint i = 0; i < reaches->len; i++) {
    const Reach *reach = &g_array_index(reaches, Reach, i);
    double own = authored[reach->parameter];
    double *value = &values[reach->parameter];

    *value = mien_clamp(*value, fmin(reach->low.value, own), fmax(reach->high.value, own));
    keep_share(own, reach->gain, value);
  }

  MienPoint from = estimate_shift(reaches, authored);
  double room = fmax(FARTHEST_TOGETHER - mien_length(from.x, from.y), LEAST_ROOM);
  double share = fit(mien_point_distance(from, estimate_shift(reaches, values)), room);
  for (guint i = 0; i < reaches->len; i++) {
    const Reach *reach = &g_array_index(reaches, Reach, i);

    if (reach->carries_face)
      keep_share(authored[reach->parameter], share, &values[reach->parameter]);
  }
}

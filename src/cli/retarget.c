#include "cli/retarget.h"

#include "base/maths.h"
#include "cli/skeleton.h"
#include "cli/warnings.h"
#include "motion/clip.h"

#define FPS 30
/* Degrees from straight down. A relaxed arm hangs a little away from the body. */
#define HANGING 20
#define RAISED 160
/* How far a thinned curve may be from its samples, as a share of its most. */
#define TOLERANCE 0.005

typedef struct aiMatrix3x3 Turn;
typedef double Measure(const CliSkeleton *skeleton, CliBone bone, double time);

static double
degrees(double radians)
{
  return radians * (180 / G_PI);
}

static Turn
undo_turn(const CliSkeleton *skeleton, CliBone bone, double time)
{
  Turn turn = cli_skeleton_place(skeleton, bone, time).turn;

  aiTransposeMatrix3(&turn);
  return turn;
}

/* The head turns on the chest, and the chest on the hips. */
static Turn
own_turn(const CliSkeleton *skeleton, CliBone bone, double time)
{
  gboolean is_on_chest = bone == CLI_BONE_HEAD && cli_skeleton_has(skeleton, CLI_BONE_CHEST);
  Turn turn = undo_turn(skeleton, is_on_chest ? CLI_BONE_CHEST : CLI_BONE_HIPS, time);
  Turn whole = cli_skeleton_place(skeleton, bone, time).turn;

  aiMultiplyMatrix3(&turn, &whole);
  return turn;
}

/* These three are as the viewer sees them: to the right, up and clockwise. */
static double
measure_turn(const CliSkeleton *skeleton, CliBone bone, double time)
{
  Turn turn = own_turn(skeleton, bone, time);

  return degrees(atan2f(turn.a3, turn.c3));
}

static double
measure_tilt(const CliSkeleton *skeleton, CliBone bone, double time)
{
  return degrees(asin(mien_clamp(own_turn(skeleton, bone, time).b3, -1, 1)));
}

static double
measure_roll(const CliSkeleton *skeleton, CliBone bone, double time)
{
  Turn turn = own_turn(skeleton, bone, time);

  return -degrees(atan2f(turn.b1, turn.b2));
}

/* By where the hand is from the shoulder, so that a T-pose and an A-pose give the same clip. */
static double
measure_raise(const CliSkeleton *skeleton, CliBone hand, double time)
{
  CliBone arm = hand == CLI_BONE_LEFT_HAND ? CLI_BONE_LEFT_ARM : CLI_BONE_RIGHT_ARM;
  struct aiVector3D shoulder = cli_skeleton_place(skeleton, arm, time).position;
  struct aiVector3D reach = cli_skeleton_place(skeleton, hand, time).position;
  Turn upright = undo_turn(skeleton, CLI_BONE_CHEST, time);

  aiVector3Subtract(&reach, &shoulder);
  aiTransformVecByMatrix3(&reach, &upright);

  double angle = degrees(atan2f(hypotf(reach.x, reach.z), -reach.y));
  return mien_clamp((angle - HANGING) / (RAISED - HANGING), 0, 1);
}

typedef struct {
  const char *id;
  CliBone bone, other_bone;
  Measure *measure;
  double most; /* Live2D's standard range, either way from 0 */
} Mapping;

static const Mapping MAPPINGS[] = {
  { "ParamAngleX", CLI_BONE_HEAD, CLI_BONE_HEAD, measure_turn, 30 },
  { "ParamAngleY", CLI_BONE_HEAD, CLI_BONE_HEAD, measure_tilt, 30 },
  { "ParamAngleZ", CLI_BONE_HEAD, CLI_BONE_HEAD, measure_roll, 30 },
  { "ParamBodyAngleX", CLI_BONE_CHEST, CLI_BONE_CHEST, measure_turn, 10 },
  { "ParamBodyAngleY", CLI_BONE_CHEST, CLI_BONE_CHEST, measure_tilt, 10 },
  { "ParamBodyAngleZ", CLI_BONE_CHEST, CLI_BONE_CHEST, measure_roll, 10 },
  { "ParamArmL", CLI_BONE_LEFT_HAND, CLI_BONE_LEFT_ARM, measure_raise, 1 },
  { "ParamArmR", CLI_BONE_RIGHT_HAND, CLI_BONE_RIGHT_ARM, measure_raise, 1 },
};

typedef struct {
  double time, value;
} Sample;

/* NULL if the parameter never leaves the rest pose, so that it stays the state's. */
static GArray *
take_samples(const CliSkeleton *skeleton, const Mapping *mapping, const char *source)
{
  g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(Sample));
  double duration = cli_skeleton_duration(skeleton);
  double rest = mapping->measure(skeleton, mapping->bone, CLI_AT_REST);
  guint steps = (guint)fmax(1, round(duration * FPS));
  double farthest = 0;

  for (guint i = 0; i <= steps; i++) {
    double time = duration * i / steps;
    double value = mapping->measure(skeleton, mapping->bone, time);
    Sample sample = { time, isfinite(value) ? CLAMP(value, -mapping->most, mapping->most) : rest };

    farthest = fmax(farthest, fabs(value - rest));
    g_array_append_val(samples, sample);
  }
  if (farthest > mapping->most * (1 + TOLERANCE))
    cli_warn("%s: %s reaches %.0f degrees, and is held at %.0f", source, mapping->id, farthest,
             mapping->most);
  return farthest > mapping->most * TOLERANCE ? g_steal_pointer(&samples) : NULL;
}

/* The last sample that a straight line from `start` reaches while it passes near all between. */
static guint
find_line_end(const GArray *samples, guint start, double tolerance)
{
  Sample from = g_array_index(samples, Sample, start);
  double least_slope = -INFINITY;
  double most_slope = INFINITY;
  guint next = start + 1;

  for (; next < samples->len; next++) {
    double run = g_array_index(samples, Sample, next).time - from.time;
    double rise = g_array_index(samples, Sample, next).value - from.value;

    if (rise / run < least_slope || rise / run > most_slope)
      break;
    least_slope = fmax(least_slope, (rise - tolerance) / run);
    most_slope = fmin(most_slope, (rise + tolerance) / run);
  }
  return next - 1;
}

static double
rounded(double number)
{
  return round(number * 1000) / 1000 + 0.0;
}

static void
add_sample(cJSON *segments, Sample sample)
{
  cJSON_AddItemToArray(segments, cJSON_CreateNumber(rounded(sample.time)));
  cJSON_AddItemToArray(segments, cJSON_CreateNumber(rounded(sample.value)));
}

/* Returns the number of segments. */
static guint
add_curve(cJSON *curves, const Mapping *mapping, const GArray *samples)
{
  cJSON *curve = cJSON_CreateObject();
  guint count = 0;

  cJSON_AddItemToArray(curves, curve);
  cJSON_AddStringToObject(curve, "Target", "Parameter");
  cJSON_AddStringToObject(curve, "Id", mapping->id);

  cJSON *segments = cJSON_AddArrayToObject(curve, "Segments");
  add_sample(segments, g_array_index(samples, Sample, 0));
  for (guint i = 0; i + 1 < samples->len; count++) {
    i = find_line_end(samples, i, mapping->most * TOLERANCE);
    cJSON_AddItemToArray(segments, cJSON_CreateNumber(MIEN_APPROACH_LINE));
    add_sample(segments, g_array_index(samples, Sample, i));
  }
  return count;
}

static guint
add_curves(cJSON *curves, const CliSkeleton *skeleton, const char *source)
{
  g_autoptr(GString) boneless = g_string_new(NULL);
  guint segment_count = 0;

  for (const Mapping *mapping = MAPPINGS; mapping < MAPPINGS + G_N_ELEMENTS(MAPPINGS); mapping++) {
    gboolean has_bones = cli_skeleton_has(skeleton, mapping->bone) &&
                         cli_skeleton_has(skeleton, mapping->other_bone);
    g_autoptr(GArray) samples = has_bones ? take_samples(skeleton, mapping, source) : NULL;

    if (!has_bones)
      g_string_append_printf(boneless, " %s", mapping->id);
    if (samples)
      segment_count += add_curve(curves, mapping, samples);
  }
  if (boneless->len > 0)
    cli_warn("%s: no bones were found for%s", source, boneless->str);
  return segment_count;
}

/* Mien reads none of the counts, but Live2D's own players need them. */
static cJSON *
describe_motion(const CliSkeleton *skeleton, const char *source)
{
  cJSON *motion = cJSON_CreateObject();

  cJSON_AddNumberToObject(motion, "Version", 3);

  cJSON *meta = cJSON_AddObjectToObject(motion, "Meta");
  cJSON *curves = cJSON_AddArrayToObject(motion, "Curves");
  double segment_count = add_curves(curves, skeleton, source);

  cJSON_AddNumberToObject(meta, "Duration", rounded(cli_skeleton_duration(skeleton)));
  cJSON_AddNumberToObject(meta, "Fps", FPS);
  cJSON_AddFalseToObject(meta, "Loop");
  cJSON_AddNumberToObject(meta, "CurveCount", cJSON_GetArraySize(curves));
  cJSON_AddNumberToObject(meta, "TotalSegmentCount", segment_count);
  cJSON_AddNumberToObject(meta, "TotalPointCount", segment_count + cJSON_GetArraySize(curves));
  return motion;
}

GBytes *
cli_retarget(GBytes *fbx, const char *source, GError **error)
{
  g_autoptr(CliSkeleton) skeleton = cli_skeleton_new(fbx, source, error);

  if (!skeleton)
    return NULL;

  GString *text = g_string_new(NULL);
  cli_append_json(text, describe_motion(skeleton, source));
  cli_skeleton_warn_of_the_rest(skeleton, source);
  return g_string_free_to_bytes(text);
}

#include "cli/retarget.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>
#include <string.h>

#include "base/error.h"
#include "base/limit.h"
#include "base/maths.h"
#include "cli/warnings.h"
#include "motion/clip.h"

#define AT_REST (-1.0) /* as a time */
#define FPS 30
/* Degrees from straight down. A relaxed arm hangs a little away from the body. */
#define HANGING 20
#define RAISED 160
/* How far a thinned curve may be from its samples, as a share of its most. */
#define TOLERANCE 0.005
/* Assimp makes a node of each pivot of a bone, named for the bone with this and more after it. */
#define PIVOT_MARK "_$AssimpFbx$"
/* The cosine of half the least turn that counts as moving, which is two degrees. */
#define STILL 0.99985F
#define MOST_NAMES_SHOWN 4

typedef struct aiNode Node;
typedef struct aiNodeAnim Channel;
typedef struct aiVector3D Vector;

typedef enum {
  BONE_HIPS,
  BONE_CHEST, /* the top of the spine */
  BONE_HEAD,
  BONE_LEFT_ARM,
  BONE_RIGHT_ARM,
  BONE_LEFT_HAND, /* or the forearm, for want of one */
  BONE_RIGHT_HAND,
  BONE_COUNT,
} Bone;

/* In the figure's own axes, whatever the file's: x is to its left, y is up and z is ahead. */
typedef struct {
  struct aiMatrix3x3 turn; /* from the rest pose */
  struct aiVector3D position;
} Transform;

/* The upper body of a humanoid in an FBX file, and its animation. Times are in seconds. */
typedef struct {
  const struct aiScene *scene;
  const struct aiAnimation *animation;
  GHashTable *channels; /* by the name of their node */
  double first_tick, last_tick;
  const Node *bones[BONE_COUNT];
  struct aiMatrix4x4 to_figure; /* from the file's axes */
} Skeleton;

/* The names of Mixamo, VRM and Blender, as fold() spells them, with the best first. */
static const char *const NAMES[BONE_COUNT][10] = {
  [BONE_HIPS] = { "hips", "pelvis" },
  [BONE_CHEST] = { "upperchest", "chest", "spine2", "spine003", "spine1", "spine002", "spine001",
                   "spine" },
  [BONE_HEAD] = { "head", "spine006" },
  [BONE_LEFT_ARM] = { "leftupperarm", "leftarm", "lupperarm", "upperarml" },
  [BONE_RIGHT_ARM] = { "rightupperarm", "rightarm", "rupperarm", "upperarmr" },
  [BONE_LEFT_HAND] = { "lefthand", "lhand", "handl", "leftlowerarm", "leftforearm", "llowerarm",
                       "lowerarml", "forearml" },
  [BONE_RIGHT_HAND] = { "righthand", "rhand", "handr", "rightlowerarm", "rightforearm", "rlowerarm",
                        "lowerarmr", "forearmr" },
};

/* "mixamorig:LeftArm" is "leftarm", and "J_Bip_L_UpperArm" is "lupperarm". */
static char *
fold(const char *name)
{
  static const char *const prefixes[] = { "mixamorig", "jbipc", "jbip", "def" };
  GString *folded = g_string_new(NULL);

  for (; *name; name++) {
    if (*name == ':' || *name == '|')
      g_string_truncate(folded, 0);
    else if (g_ascii_isalnum(*name))
      g_string_append_c(folded, g_ascii_tolower(*name));
  }
  for (gsize i = 0; i < G_N_ELEMENTS(prefixes); i++) {
    if (g_str_has_prefix(folded->str, prefixes[i]))
      g_string_erase(folded, 0, (gssize)strlen(prefixes[i]));
  }
  return g_string_free(folded, FALSE);
}

/* A mesh may be called "Head" as well, so only nodes without one count. */
static GHashTable *
index_nodes(const Node *root)
{
  GHashTable *nodes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  GQueue waiting = G_QUEUE_INIT;

  for (const Node *node = root; node; node = g_queue_pop_head(&waiting)) {
    g_autofree char *name = fold(node->mName.data);

    if (node->mNumMeshes == 0 && !g_hash_table_contains(nodes, name))
      g_hash_table_insert(nodes, g_steal_pointer(&name), (gpointer)node);
    for (guint i = 0; i < node->mNumChildren; i++)
      g_queue_push_tail(&waiting, node->mChildren[i]);
  }
  return nodes;
}

static void
find_bones(Skeleton *skeleton)
{
  g_autoptr(GHashTable) nodes = index_nodes(skeleton->scene->mRootNode);

  for (int bone = 0; bone < BONE_COUNT; bone++) {
    for (const char *const *name = NAMES[bone]; *name && !skeleton->bones[bone]; name++)
      skeleton->bones[bone] = g_hash_table_lookup(nodes, *name);
  }
}

/* Mixamo's files have an empty take before the real one. */
static const struct aiAnimation *
find_longest_animation(const struct aiScene *scene)
{
  const struct aiAnimation *longest = NULL;

  for (guint i = 0; i < scene->mNumAnimations; i++) {
    const struct aiAnimation *next = scene->mAnimations[i];

    if (next->mNumChannels > 0 && next->mTicksPerSecond > 0 &&
        (!longest || next->mDuration > longest->mDuration))
      longest = next;
  }
  return longest;
}

static void
index_channels(Skeleton *skeleton)
{
  skeleton->first_tick = INFINITY;
  skeleton->last_tick = -INFINITY;
  for (guint i = 0; skeleton->animation && i < skeleton->animation->mNumChannels; i++) {
    Channel *channel = skeleton->animation->mChannels[i];
    guint count = channel->mNumRotationKeys;

    if (count > 0)
      g_hash_table_insert(skeleton->channels, channel->mNodeName.data, channel);
    if (count > 1) {
      skeleton->first_tick = fmin(skeleton->first_tick, channel->mRotationKeys[0].mTime);
      skeleton->last_tick = fmax(skeleton->last_tick, channel->mRotationKeys[count - 1].mTime);
    }
  }
}

static struct aiQuaternion
rotation_at(const Channel *channel, double tick)
{
  const struct aiQuatKey *keys = channel->mRotationKeys;
  guint low = 0;
  guint high = channel->mNumRotationKeys - 1;
  struct aiQuaternion rotation;

  if (tick <= keys[low].mTime || tick >= keys[high].mTime)
    return keys[tick <= keys[low].mTime ? low : high].mValue;
  while (high - low > 1) {
    guint middle = (low + high) / 2;

    if (keys[middle].mTime > tick)
      high = middle;
    else
      low = middle;
  }
  aiQuaternionInterpolate(&rotation, &keys[low].mValue, &keys[high].mValue,
                          (float)((tick - keys[low].mTime) / (keys[high].mTime - keys[low].mTime)));
  aiQuaternionNormalize(&rotation);
  return rotation;
}

/* Bones only turn, so a channel's moves and scales are left out. */
static struct aiMatrix4x4
local_matrix(const Skeleton *skeleton, const Node *node, double time)
{
  const Channel *channel = g_hash_table_lookup(skeleton->channels, node->mName.data);
  struct aiMatrix4x4 matrix = node->mTransformation;
  struct aiQuaternion rotation;
  Vector scale;
  Vector position;

  if (!channel || time < 0)
    return matrix;
  aiDecomposeMatrix(&matrix, &scale, &rotation, &position);
  rotation =
      rotation_at(channel, skeleton->first_tick + time * skeleton->animation->mTicksPerSecond);
  aiMatrix4FromScalingQuaternionPosition(&matrix, &scale, &rotation, &position);
  return matrix;
}

/* Its turn is the bone's whole rotation, and not yet that from the rest pose. */
static Transform
node_transform(const Skeleton *skeleton, const Node *node, double time)
{
  struct aiMatrix4x4 world;
  struct aiMatrix4x4 figure = skeleton->to_figure;
  struct aiQuaternion rotation;
  Vector scale;
  Transform transform;

  aiIdentityMatrix4(&world);
  for (; node; node = node->mParent) {
    struct aiMatrix4x4 outer = local_matrix(skeleton, node, time);

    aiMultiplyMatrix4(&outer, &world);
    world = outer;
  }
  aiMultiplyMatrix4(&figure, &world);
  aiDecomposeMatrix(&figure, &scale, &rotation, &transform.position);
  aiMatrix3FromQuaternion(&transform.turn, &rotation);
  return transform;
}

/* A bone that is absent does not turn. */
static Transform
bone_transform(const Skeleton *skeleton, Bone bone, double time)
{
  Transform transform = node_transform(skeleton, skeleton->bones[bone], time);
  Transform rest = node_transform(skeleton, skeleton->bones[bone], AT_REST);

  aiTransposeMatrix3(&rest.turn);
  aiMultiplyMatrix3(&transform.turn, &rest.turn);
  return transform;
}

/* The axis that lies nearest to the way from one bone to another. */
static Vector
find_axis(const Skeleton *skeleton, Bone from, Bone to, Vector fallback)
{
  Vector start = bone_transform(skeleton, from, AT_REST).position;
  Vector way = bone_transform(skeleton, to, AT_REST).position;

  aiVector3Subtract(&way, &start);

  float most = fmaxf(fabsf(way.x), fmaxf(fabsf(way.y), fabsf(way.z)));
  if (!skeleton->bones[from] || !skeleton->bones[to] || !(most > 0))
    return fallback;
  if (fabsf(way.y) == most)
    return (Vector){ 0, way.y / most, 0 };
  return fabsf(way.x) == most ? (Vector){ way.x / most, 0, 0 } : (Vector){ 0, 0, way.z / most };
}

/* Exporters disagree on which way is up and ahead, so the axes come from the rest pose. */
static void
find_axes(Skeleton *skeleton)
{
  Bone base = skeleton->bones[BONE_HIPS] ? BONE_HIPS : BONE_CHEST;
  Vector up = find_axis(skeleton, base, BONE_HEAD, (Vector){ 0, 1, 0 });
  Vector left = find_axis(skeleton, BONE_RIGHT_ARM, BONE_LEFT_ARM, (Vector){ 1, 0, 0 });
  Vector ahead;

  aiVector3CrossProduct(&ahead, &left, &up);
  if (aiVector3Length(&ahead) > 0) {
    struct aiMatrix3x3 rows = {
      left.x, left.y, left.z, up.x, up.y, up.z, ahead.x, ahead.y, ahead.z
    };

    aiMatrix4FromMatrix3(&skeleton->to_figure, &rows);
  }
}

static void
skeleton_free(Skeleton *skeleton)
{
  g_hash_table_unref(skeleton->channels);
  aiReleaseImport(skeleton->scene);
  g_free(skeleton);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Skeleton, skeleton_free)

static double
skeleton_duration(const Skeleton *skeleton)
{
  return (skeleton->last_tick - skeleton->first_tick) / skeleton->animation->mTicksPerSecond;
}

static gboolean
check(const Skeleton *skeleton, const char *source, GError **error)
{
  if (!skeleton->bones[BONE_HEAD] && !skeleton->bones[BONE_CHEST])
    return mien_fail(error, MIEN_ERROR_INVALID_DATA,
                     "%s: not a humanoid: no head or spine has its Mixamo, VRM or Blender name",
                     source);
  if (!(skeleton->last_tick > skeleton->first_tick))
    return mien_fail(error, MIEN_ERROR_INVALID_DATA, "%s: no bone is animated", source);
  if (!(skeleton_duration(skeleton) <= MIEN_MAX_ANIMATION_SECONDS))
    return mien_fail(error, MIEN_ERROR_LIMIT, "%s: over the limit of %d seconds", source,
                     MIEN_MAX_ANIMATION_SECONDS);
  return TRUE;
}

static Skeleton *
skeleton_new(GBytes *fbx, const char *source, GError **error)
{
  gsize length;
  const char *bytes = g_bytes_get_data(fbx, &length);
  const struct aiScene *scene =
      length > 0 ? aiImportFileFromMemory(bytes, (unsigned)length, 0, "fbx") : NULL;

  if (!scene) {
    g_autofree char *quoted = mien_quote(length > 0 ? aiGetErrorString() : "it is empty");

    mien_fail(error, MIEN_ERROR_INVALID_DATA, "%s: cannot be read as FBX: %s", source, quoted);
    return NULL;
  }

  g_autoptr(Skeleton) skeleton = g_new0(Skeleton, 1);
  skeleton->scene = scene;
  skeleton->animation = find_longest_animation(scene);
  skeleton->channels = g_hash_table_new(g_str_hash, g_str_equal);
  aiIdentityMatrix4(&skeleton->to_figure);
  index_channels(skeleton);
  find_bones(skeleton);
  if (!check(skeleton, source, error))
    return NULL;
  find_axes(skeleton);
  return g_steal_pointer(&skeleton);
}

static gboolean
turns(const Channel *channel)
{
  for (guint i = 1; i < channel->mNumRotationKeys; i++) {
    struct aiQuaternion a = channel->mRotationKeys[0].mValue;
    struct aiQuaternion b = channel->mRotationKeys[i].mValue;

    if (fabsf(a.w * b.w + a.x * b.x + a.y * b.y + a.z * b.z) < STILL)
      return TRUE;
  }
  return FALSE;
}

static gboolean
shifts(const Channel *channel)
{
  for (guint i = 1; i < channel->mNumPositionKeys; i++) {
    const Vector *first = &channel->mPositionKeys[0].mValue;

    if (!aiVector3AreEqualEpsilon(first, &channel->mPositionKeys[i].mValue,
                                  0.01F * (1 + aiVector3Length(first))))
      return TRUE;
  }
  return FALSE;
}

static gboolean
leads_to(const char *name, const Node *node)
{
  for (; node; node = node->mParent) {
    if (g_str_equal(node->mName.data, name))
      return TRUE;
  }
  return FALSE;
}

static gboolean
is_carried(const Skeleton *skeleton, const char *name)
{
  for (int bone = BONE_CHEST; bone < BONE_COUNT; bone++) {
    const Node *node = skeleton->bones[bone];

    /* Of a hand, only its place counts. */
    if (node && leads_to(name, bone >= BONE_LEFT_HAND ? node->mParent : node))
      return !leads_to(name, skeleton->bones[BONE_HIPS]);
  }
  return FALSE;
}

static char *
quote_bone(const char *name)
{
  const char *mark = strstr(name, PIVOT_MARK);
  g_autofree char *bone = mark ? g_strndup(name, (gsize)(mark - name)) : g_strdup(name);

  return mien_quote(bone);
}

static void
warn_of_bones(const Skeleton *skeleton, const char *source)
{
  g_autoptr(GHashTable) lost = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GString) names = g_string_new(NULL);

  for (guint i = 0; i < skeleton->animation->mNumChannels; i++) {
    const Channel *channel = skeleton->animation->mChannels[i];
    const char *name = channel->mNodeName.data;

    if (!shifts(channel) && (!turns(channel) || is_carried(skeleton, name)))
      continue;

    g_autofree char *quoted = quote_bone(name);
    if (g_hash_table_add(lost, g_strdup(quoted)) && g_hash_table_size(lost) <= MOST_NAMES_SHOWN)
      g_string_append_printf(names, "%s%s", names->len > 0 ? ", " : "", quoted);
  }
  if (g_hash_table_size(lost) > MOST_NAMES_SHOWN)
    g_string_append_printf(names, " and %u more", g_hash_table_size(lost) - MOST_NAMES_SHOWN);
  if (names->len > 0)
    cli_warn("%s: the motion of %s is not carried over", source, names->str);
}

/* Warns of what moves in the file and has no part in placing the upper body over the hips. */
static void
skeleton_warn_of_the_rest(const Skeleton *skeleton, const char *source)
{
  warn_of_bones(skeleton, source);
  if (skeleton->animation->mNumMorphMeshChannels > 0)
    cli_warn("%s: blend shapes are not carried over", source);
  if (skeleton->scene->mNumAnimations > 1)
    cli_warn("%s: only the longest of its %u animations is carried over", source,
             skeleton->scene->mNumAnimations);
}

typedef struct aiMatrix3x3 Turn;
typedef double Measure(const Skeleton *skeleton, Bone bone, double time);

static double
degrees(double radians)
{
  return radians * (180 / G_PI);
}

static Turn
undo_turn(const Skeleton *skeleton, Bone bone, double time)
{
  Turn turn = bone_transform(skeleton, bone, time).turn;

  aiTransposeMatrix3(&turn);
  return turn;
}

/* The head turns on the chest, and the chest on the hips. */
static Turn
own_turn(const Skeleton *skeleton, Bone bone, double time)
{
  gboolean is_on_chest = bone == BONE_HEAD && skeleton->bones[BONE_CHEST];
  Turn turn = undo_turn(skeleton, is_on_chest ? BONE_CHEST : BONE_HIPS, time);
  Turn whole = bone_transform(skeleton, bone, time).turn;

  aiMultiplyMatrix3(&turn, &whole);
  return turn;
}

/* These three are as the viewer sees them: to the right, up and clockwise. */
static double
measure_turn(const Skeleton *skeleton, Bone bone, double time)
{
  Turn turn = own_turn(skeleton, bone, time);

  return degrees(atan2f(turn.a3, turn.c3));
}

static double
measure_tilt(const Skeleton *skeleton, Bone bone, double time)
{
  return degrees(asin(mien_clamp(own_turn(skeleton, bone, time).b3, -1, 1)));
}

static double
measure_roll(const Skeleton *skeleton, Bone bone, double time)
{
  Turn turn = own_turn(skeleton, bone, time);

  return -degrees(atan2f(turn.b1, turn.b2));
}

/* By where the hand is from the shoulder, so that a T-pose and an A-pose give the same clip. */
static double
measure_raise(const Skeleton *skeleton, Bone hand, double time)
{
  Bone arm = hand == BONE_LEFT_HAND ? BONE_LEFT_ARM : BONE_RIGHT_ARM;
  struct aiVector3D shoulder = bone_transform(skeleton, arm, time).position;
  struct aiVector3D reach = bone_transform(skeleton, hand, time).position;
  Turn upright = undo_turn(skeleton, BONE_CHEST, time);

  aiVector3Subtract(&reach, &shoulder);
  aiTransformVecByMatrix3(&reach, &upright);

  double angle = degrees(atan2f(hypotf(reach.x, reach.z), -reach.y));
  return mien_clamp((angle - HANGING) / (RAISED - HANGING), 0, 1);
}

typedef struct {
  const char *id;
  Bone bone, other_bone;
  Measure *measure;
  double most; /* Live2D's standard range, either way from 0 */
} Mapping;

static const Mapping MAPPINGS[] = {
  { "ParamAngleX", BONE_HEAD, BONE_HEAD, measure_turn, 30 },
  { "ParamAngleY", BONE_HEAD, BONE_HEAD, measure_tilt, 30 },
  { "ParamAngleZ", BONE_HEAD, BONE_HEAD, measure_roll, 30 },
  { "ParamBodyAngleX", BONE_CHEST, BONE_CHEST, measure_turn, 10 },
  { "ParamBodyAngleY", BONE_CHEST, BONE_CHEST, measure_tilt, 10 },
  { "ParamBodyAngleZ", BONE_CHEST, BONE_CHEST, measure_roll, 10 },
  { "ParamArmL", BONE_LEFT_HAND, BONE_LEFT_ARM, measure_raise, 1 },
  { "ParamArmR", BONE_RIGHT_HAND, BONE_RIGHT_ARM, measure_raise, 1 },
};

typedef struct {
  double time, value;
} Sample;

/* NULL if the parameter never leaves the rest pose, so that it stays the state's. */
static GArray *
take_samples(const Skeleton *skeleton, const Mapping *mapping, const char *source)
{
  g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(Sample));
  double duration = skeleton_duration(skeleton);
  double rest = mapping->measure(skeleton, mapping->bone, AT_REST);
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
    cJSON_AddItemToArray(segments, cJSON_CreateNumber(MIEN_INTERPOLATION_LINE));
    add_sample(segments, g_array_index(samples, Sample, i));
  }
  return count;
}

static guint
add_curves(cJSON *curves, const Skeleton *skeleton, const char *source)
{
  g_autoptr(GString) boneless = g_string_new(NULL);
  guint segment_count = 0;

  for (const Mapping *mapping = MAPPINGS; mapping < MAPPINGS + G_N_ELEMENTS(MAPPINGS); mapping++) {
    gboolean has_bones = skeleton->bones[mapping->bone] && skeleton->bones[mapping->other_bone];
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
describe_motion(const Skeleton *skeleton, const char *source)
{
  cJSON *motion = cJSON_CreateObject();

  cJSON_AddNumberToObject(motion, "Version", 3);

  cJSON *meta = cJSON_AddObjectToObject(motion, "Meta");
  cJSON *curves = cJSON_AddArrayToObject(motion, "Curves");
  double segment_count = add_curves(curves, skeleton, source);

  cJSON_AddNumberToObject(meta, "Duration", rounded(skeleton_duration(skeleton)));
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
  g_autoptr(Skeleton) skeleton = skeleton_new(fbx, source, error);

  if (!skeleton)
    return NULL;

  GString *text = g_string_new(NULL);
  cli_append_json(text, describe_motion(skeleton, source));
  skeleton_warn_of_the_rest(skeleton, source);
  return g_string_free_to_bytes(text);
}

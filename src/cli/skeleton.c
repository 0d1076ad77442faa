#include "cli/skeleton.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/limit.h"
#include "cli/bone-names.h"
#include "cli/warnings.h"

/* Assimp makes a node of each pivot of a bone, named for the bone with this and more after it. */
#define PIVOT_MARK "_$AssimpFbx$"
/* The cosine of half the least turn that counts as moving, which is two degrees. */
#define STILL 0.99985F
#define MOST_NAMES_SHOWN 4

typedef struct aiNode Node;
typedef struct aiNodeAnim Channel;
typedef struct aiVector3D Vector;

struct CliSkeleton {
  const struct aiScene *scene;
  const struct aiAnimation *animation;
  GHashTable *channels; /* by the name of their node */
  double first_tick, last_tick;
  const Node *bones[CLI_BONE_COUNT];
  struct aiMatrix4x4 to_figure; /* from the file's axes */
};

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
index_channels(CliSkeleton *skeleton)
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
local_matrix(const CliSkeleton *skeleton, const Node *node, double time)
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
static CliPlacing
place_node(const CliSkeleton *skeleton, const Node *node, double time)
{
  struct aiMatrix4x4 world;
  struct aiMatrix4x4 figure = skeleton->to_figure;
  struct aiQuaternion rotation;
  Vector scale;
  CliPlacing placing;

  aiIdentityMatrix4(&world);
  for (; node; node = node->mParent) {
    struct aiMatrix4x4 outer = local_matrix(skeleton, node, time);

    aiMultiplyMatrix4(&outer, &world);
    world = outer;
  }
  aiMultiplyMatrix4(&figure, &world);
  aiDecomposeMatrix(&figure, &scale, &rotation, &placing.position);
  aiMatrix3FromQuaternion(&placing.turn, &rotation);
  return placing;
}

CliPlacing
cli_skeleton_place(const CliSkeleton *skeleton, CliBone bone, double time)
{
  CliPlacing placing = place_node(skeleton, skeleton->bones[bone], time);
  CliPlacing rest = place_node(skeleton, skeleton->bones[bone], CLI_AT_REST);

  aiTransposeMatrix3(&rest.turn);
  aiMultiplyMatrix3(&placing.turn, &rest.turn);
  return placing;
}

/* The axis that lies nearest to the way from one bone to another. */
static Vector
find_axis(const CliSkeleton *skeleton, CliBone from, CliBone to, Vector fallback)
{
  Vector start = cli_skeleton_place(skeleton, from, CLI_AT_REST).position;
  Vector way = cli_skeleton_place(skeleton, to, CLI_AT_REST).position;

  aiVector3Subtract(&way, &start);

  float most = fmaxf(fabsf(way.x), fmaxf(fabsf(way.y), fabsf(way.z)));
  if (!skeleton->bones[from] || !skeleton->bones[to] || !(most > 0))
    return fallback;
  if (fabsf(way.y) == most)
    return (Vector){ 0, way.y / most, 0 };
  return fabsf(way.x) == most ? (Vector){ way.x / most, 0, 0 } : (Vector){ 0, 0, way.z / most };
}

/* Exporters disagree on which way is up and ahead, so the rest pose is asked. */
static void
find_axes(CliSkeleton *skeleton)
{
  CliBone base = skeleton->bones[CLI_BONE_HIPS] ? CLI_BONE_HIPS : CLI_BONE_CHEST;
  Vector up = find_axis(skeleton, base, CLI_BONE_HEAD, (Vector){ 0, 1, 0 });
  Vector left = find_axis(skeleton, CLI_BONE_RIGHT_ARM, CLI_BONE_LEFT_ARM, (Vector){ 1, 0, 0 });
  Vector ahead;

  aiVector3CrossProduct(&ahead, &left, &up);
  if (aiVector3Length(&ahead) > 0) {
    struct aiMatrix3x3 rows = {
      left.x, left.y, left.z, up.x, up.y, up.z, ahead.x, ahead.y, ahead.z
    };

    aiMatrix4FromMatrix3(&skeleton->to_figure, &rows);
  }
}

static gboolean
check(const CliSkeleton *skeleton, const char *source, GError **error)
{
  if (!skeleton->bones[CLI_BONE_HEAD] && !skeleton->bones[CLI_BONE_CHEST])
    return mien_fail(error, MIEN_ERROR_INVALID_DATA,
                     "%s: not a humanoid: no head or spine has its Mixamo, VRM or Blender name",
                     source);
  if (!(skeleton->last_tick > skeleton->first_tick))
    return mien_fail(error, MIEN_ERROR_INVALID_DATA, "%s: no bone is animated", source);
  if (!(cli_skeleton_duration(skeleton) <= MIEN_MAX_ANIMATION_SECONDS))
    return mien_fail(error, MIEN_ERROR_LIMIT, "%s: over the limit of %d seconds", source,
                     MIEN_MAX_ANIMATION_SECONDS);
  return TRUE;
}

CliSkeleton *
cli_skeleton_new(GBytes *fbx, const char *source, GError **error)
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

  g_autoptr(CliSkeleton) skeleton = g_new0(CliSkeleton, 1);
  skeleton->scene = scene;
  skeleton->animation = find_longest_animation(scene);
  skeleton->channels = g_hash_table_new(g_str_hash, g_str_equal);
  aiIdentityMatrix4(&skeleton->to_figure);
  index_channels(skeleton);
  cli_find_bones(scene->mRootNode, skeleton->bones);
  if (!check(skeleton, source, error))
    return NULL;
  find_axes(skeleton);
  return g_steal_pointer(&skeleton);
}

void
cli_skeleton_free(CliSkeleton *skeleton)
{
  g_hash_table_unref(skeleton->channels);
  aiReleaseImport(skeleton->scene);
  g_free(skeleton);
}

double
cli_skeleton_duration(const CliSkeleton *skeleton)
{
  return (skeleton->last_tick - skeleton->first_tick) / skeleton->animation->mTicksPerSecond;
}

gboolean
cli_skeleton_has(const CliSkeleton *skeleton, CliBone bone)
{
  return skeleton->bones[bone] != NULL;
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
is_carried(const CliSkeleton *skeleton, const char *name)
{
  for (int bone = CLI_BONE_CHEST; bone < CLI_BONE_COUNT; bone++) {
    const Node *node = skeleton->bones[bone];

    /* Of a hand, only its place counts. */
    if (node && leads_to(name, bone >= CLI_BONE_LEFT_HAND ? node->mParent : node))
      return !leads_to(name, skeleton->bones[CLI_BONE_HIPS]);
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
warn_of_bones(const CliSkeleton *skeleton, const char *source)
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

void
cli_skeleton_warn_of_the_rest(const CliSkeleton *skeleton, const char *source)
{
  warn_of_bones(skeleton, source);
  if (skeleton->animation->mNumMorphMeshChannels > 0)
    cli_warn("%s: blend shapes are not carried over", source);
  if (skeleton->scene->mNumAnimations > 1)
    cli_warn("%s: only the longest of its %u animations is carried over", source,
             skeleton->scene->mNumAnimations);
}
